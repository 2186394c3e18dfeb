"""What SimCord lacks for languages: members whose Discord is not in English."""

from contextlib import contextmanager
from unittest.mock import patch

from simcord import interactions

from bot.chat.buttons import read_press
from tests.pseudo import pseudo_language
from tests.server import private

MADE_UP = "fi"
"""The pseudo-language, under a code that Discord knows."""


@contextmanager
def discord_in(locale):
    """Meanwhile, every command and press comes from a client in this locale."""
    real = interactions.base_payload

    def localised(*args, **kwargs):
        record, payload = real(*args, **kwargs)
        return record, payload | {"locale": locale}

    with patch.object(interactions, "base_payload", localised):
        yield


@contextmanager
def offering_pseudo_language(server):
    """Each `language` option takes it too. The bot's own choices were fixed on import."""
    for group in server.env.backend.commands[None].values():
        for command in group.get("options") or ():
            for option in command.get("options") or ():
                if option["name"] == "language":
                    option["choices"] = [*option["choices"], {"name": "?", "value": MADE_UP}]
    with pseudo_language(MADE_UP) as language:
        yield language


def controls(message):
    message = getattr(message, "message", message)
    return [item for row in message.components for item in row.children]


def ids_of(message, action):
    """Of the enabled buttons or menus that do this, whatever their labels say."""
    enabled = (item.custom_id for item in controls(message) if not item.disabled)
    return [custom_id for custom_id in enabled if read_press(custom_id).action == action]


async def press(member, message, action):
    return await member.click(message, custom_id=ids_of(message, action)[0])


async def press_more(member, message, action):
    return await press(member, private(await press(member, message, "more"))[-1], action)
