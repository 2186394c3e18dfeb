"""The one wrapper around every command and press: acknowledge, act, and always answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Concatenate

import discord

from bot.chat import places
from bot.chat.ask import Ask
from bot.chat.desk import Desk
from bot.chat.message import Message, split
from bot.engine.errors import BadData, IllegalMove, Refusal
from bot.render.markup import escape
from bot.storage.database import DatabaseDown
from bot.tables import outbox
from bot.tables.service import P

log = logging.getLogger(__name__)

Reply = Message | str | None
"""Always private. None is for a press whose effect shows in the channel."""

_NO_DATABASE = (
    "I cannot reach my database just now, so that may not have gone through. "
    "Your game is safe: look at the board and try again in a minute."
)
_OUR_FAULT = "Something went wrong on my side, and it is in my log. Your game is safe: try again."


async def answer(
    desk: Desk,
    interaction: discord.Interaction,
    handler: Callable[Concatenate[Ask, P], Awaitable[Reply]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    task = asyncio.current_task()
    assert task is not None
    try:
        try:
            if desk.closing:
                raise Refusal("I am restarting, so nothing was done. Try again in a moment.")
            ask = Ask(desk, interaction)
            with desk.door.admit(interaction.user.id, desk.tables.now()):
                desk.in_hand.add(task)
                if await _acknowledge(interaction):
                    await _act(ask, lambda: handler(ask, *args, **kwargs))
        except Refusal as refusal:
            await interaction.response.send_message(str(refusal), ephemeral=True)
    except places.FAILURES as error:
        log.warning("Cannot answer an interaction: %s", _describe(error))
    finally:
        desk.in_hand.discard(task)


def _describe(error: Exception) -> str:
    # aiohttp's own messages can hold the address, and with it the interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


async def _acknowledge(interaction: discord.Interaction) -> bool:
    """False if another process has answered, or it is too late: then nothing may be done."""
    is_press = interaction.type is discord.InteractionType.component
    for second_try in (False, True):
        try:
            await interaction.response.defer(ephemeral=not is_press, thinking=not is_press)
        except places.FAILURES as error:
            if places.code_of(error) == places.ALREADY_ACKNOWLEDGED:
                log.info("An interaction had been acknowledged already")
                return second_try  # if so, by our own first try, whose answer was lost
            if second_try or not places.is_passing(error):
                raise
        else:
            break
    return True


async def _act(ask: Ask, handle: Callable[[], Awaitable[Reply]]) -> None:
    interaction, done = ask.interaction, False
    try:
        reply, done = await handle(), True
    except (IllegalMove, BadData) as refusal:
        reply = escape(str(refusal))  # the engine quotes users' text, and knows no markup
    except Refusal as refusal:
        reply = str(refusal)
    except DatabaseDown as error:
        log.error("The database failed: %s", error)
        # The write may have landed all the same, and then its posts are owed.
        ask.desk.scheduler.expect(ask.tables.now() + outbox.LEASE)
        reply = _NO_DATABASE
    except places.FAILURES as error:
        log.warning("Discord failed while answering: %s", _describe(error))
        reply = "Discord did not answer me just now. Please try again."
    except Exception:
        data = dict(interaction.data or {})
        log.exception("Cannot answer %r", data.get("custom_id") or data.get("name"))
        reply = _OUR_FAULT

    message = reply if isinstance(reply, Message) else Message(reply or "")
    text = "\n".join(filter(None, (message.content, ask.footnote)))
    if not text:
        return
    first, *rest = split(text)
    pressed = interaction.message
    # A command's placeholder is filled in, and a private menu gives way to what came of it.
    if pressed is None or (done and pressed.flags.ephemeral):
        await interaction.edit_original_response(**replace(message, content=first).for_editing())
    else:
        parts = replace(message, content=first).for_sending()
        await interaction.followup.send(ephemeral=True, **parts)
    for page in rest:
        await interaction.followup.send(page, ephemeral=True)
