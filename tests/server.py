"""A simulated server with the real bot on it, and the things that players do there."""

import io
import json
import re
from contextlib import asynccontextmanager
from datetime import timedelta
from unittest.mock import patch

import discord
import simcord
from simcord import actors
from simcord.results import to_discord_message

from bot.app import create_bot
from bot.chat import rate_limits
from bot.chat.buttons import read_press
from bot.config import Settings
from bot.storage.address import parse_address, sqlite_file
from tests.chance import CHANCE
from tests.empty import make_empty

MINUTE, HOUR, DAY = 60, 3_600, 86_400
LINES = ["Row 1", "Row 2", "Row 3", "Column A", "Column B", "Column C"]
CURRENT = {"Start", "Row 1", "Roll", "Pull for me", "Rematch", "Take my seat back", "More"}
ACTIONS = {
    "Add computer": "add-computer", "Add guest": "add-guest", "Who starts": "first-menu",
    "Choose a hole": "focus", "History": "history", "Nudge": "nudge", "Hint": "hint",
    "Let the computer play for me": "lend", "Take my seat back": "take-back", "My cards": "hand",
    "Offer my seat": "offer-menu", "Leave": "leave-ask", "End game": "end-ask", "Seal": "seal",
    "Remove a player": "eject-menu", "Replay": "replay", "Record": "record",
}  # fmt: skip


def buttons(message):
    """The labels of a message's enabled buttons."""
    message = getattr(message, "message", message)
    items = [item for row in message.components for item in row.children]
    return [item.label for item in items if isinstance(item, discord.Button) and not item.disabled]


def private(result):
    """The private messages that an interaction got."""
    messages = [message for message in (result.response, *result.followups) if message]
    return [message for message in messages if message.ephemeral]


def new_replies(result):
    """Those that are not an edit of the pressed message, whether response or follow-up."""
    return [m for m in private(result) if m.id != result._interaction.source_message_id]


def said(result):
    return "\n".join(message.content for message in private(result))


async def click_id(member, message, custom_id):
    """Press a button that the message had once, or that an earlier release gave it."""
    message = getattr(message, "message", message)
    stored = actors._visible_message(member, message)
    data = {"custom_id": custom_id, "component_type": discord.ComponentType.button.value}
    return await actors._component_interaction(member, stored, data)


async def choose(member, message, label):
    """Pick the menu option with this label."""
    message = getattr(message, "message", message)
    (menu,) = [
        i for r in message.components for i in r.children if isinstance(i, discord.SelectMenu)
    ]
    value = next(option.value for option in menu.options if option.label == label)
    return await member.select(message, [value], custom_id=menu.custom_id)


class Server:
    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("games")
        self.members = {}
        self.ann, self.bo, self.cy, self.dee = map(self.member, ("Ann", "Bo", "Cy", "Dee"))
        self.pings = []
        """(time, user id, message id), noted as messages are created: edits notify nobody."""
        env.backend.subscribers.append(self._note_pings)

    def _note_pings(self, event, payload):
        if event == "MESSAGE_CREATE":
            stored = self.env.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            assert not stored.ping_role_ids and not stored.mention_everyone
            is_silent = stored.flags & discord.MessageFlags.suppress_notifications.flag
            rung = () if is_silent else stored.ping_user_ids
            self.pings += [(self.env.now(), who, stored.id) for who in rung]

    def member(self, name, **options):
        user = self.env.create_user(name.lower(), global_name=name)
        member = self.guild.add_member(user, **options)
        self.members[member.id] = member
        return member

    def moderator(self):
        role = self.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
        return self.member("Mod", roles=[role])

    def pinged(self):
        """Who has been notified since the last call."""
        pings, self.pings = self.pings, []
        return [self.members[who] for _, who, _ in pings]

    def messages(self, channel=None):
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral]

    def current(self, channel=None):
        """The newest lobby, board or result."""
        # Not `messages`: making every older message too would take longer than the bot's move.
        stored = self.env.backend.messages[(channel or self.channel).id]
        newest_first = (
            to_discord_message(self.env, stored[id_]) for id_ in sorted(stored, reverse=True)
        )
        return next(m for m in newest_first if not m.flags.ephemeral and CURRENT & set(buttons(m)))

    def mover(self, channel=None):
        (who,) = re.findall(r"<@(\d+)>", self.current(channel).content)
        return self.members[int(who)]

    def other(self):
        return self.bo if self.mover() is self.ann else self.ann

    def is_over(self, channel=None):
        return bool({"Rematch", "Review"} & {*buttons(self.current(channel))})

    async def run(self, member, command, channel=None, /, **options):
        return await member.slash(channel or self.channel, command, **options)

    async def press(self, member, label, channel=None):
        """A button on the current message, or else under its More."""
        message = self.current(channel)
        if label not in buttons(message):
            message = await self.more(member, channel)
        return await member.click(message, label=label)

    async def more(self, member, channel=None):
        return private(await member.click(self.current(channel), label="More"))[-1]

    async def offered(self, member, channel=None):
        return buttons(await self.more(member, channel))

    async def refused(self, member, label, channel=None):
        """More does not offer this. Returns the answer to a More that still did."""
        assert label not in await self.offered(member, channel)
        board = self.current(channel)
        press = read_press(board.components[0].children[0].custom_id)
        stale = press._replace(action=ACTIONS[label], argument="")
        return said(await click_id(member, board, stale.custom_id))

    async def offer_seat(self, member, to, channel=None):
        (menu,) = private(await self.press(member, "Offer my seat", channel))
        return await member.select(menu, [to])

    async def end(self, member, channel=None):
        return await self.confirm(member, await self.press(member, "End game", channel), "End game")

    async def from_games(self, member, label, channel=None):
        """Press a button of `/bunny games`."""
        listing = private(await self.run(member, "bunny games", channel))[0]
        return await member.click(listing, label=label)

    async def confirm(self, member, result, label):
        """Press a button on a private reply."""
        return await member.click(private(result)[-1], label=label)

    async def lobby(self, game="drops", players=None, computers=0, channel=None, **options):
        host, *others = players or (self.ann, self.bo)
        await self.run(host, f"{game} new", channel, **options)
        for member in others:
            await self.press(member, "Join", channel)
        for _ in range(computers):
            await self.press(host, "Add computer", channel)
        return host

    async def start(self, game="drops", players=None, computers=0, channel=None, **options):
        host = await self.lobby(game, players, computers, channel, **options)
        self.pinged()
        await self.press(host, "Start", channel)

    async def move(self, channel=None):
        """One press by the player to move."""
        labels = buttons(self.current(channel))
        label = next(label for label in ("Row 1", "Roll", "Pull for me") if label in labels)
        return await self.press(self.mover(channel), label, channel)

    async def finish(self, channel=None):
        for _ in range(120):
            if self.is_over(channel):
                return self.current(channel)
            await self.move(channel)
        raise AssertionError("the game does not end")

    async def record(self, channel=None):
        (reply,) = private(await self.press(self.ann, "Record", channel))
        return await reply.attachments[0].read()

    async def exported(self, channel=None):
        return json.load(io.BytesIO(await self.record(channel)))

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def wait_until(self, moment):
        await self.wait((moment - self.env.now()) / timedelta(seconds=1))

    async def restart(self, down_for=0, *, crash=False):
        """A crash gives the old process no chance to say goodbye."""
        old = self.env.bot
        if crash:
            self.env.backend.advance_clock(down_for)
            await self.env._detach_bot()
            await old.services.database.close()
        else:
            with self.env._bot_scope():
                await old.services.close()
            await self.wait(down_for)
        await self.env.restart_bot(create_bot(self.settings, chance=CHANCE))

    def deny(self, channel=None, **permissions):
        """Set the bot's own overwrite in a channel."""
        overwrite = simcord.backend.models.Overwrite(
            self.guild.me.id, 1, allow=0, deny=discord.Permissions(**permissions).value
        )
        self.env.backend.set_overwrite((channel or self.channel).id, overwrite)


class PatientEnv(simcord.Env):
    """SimCord allows a starting bot 5 seconds, which a busy machine can exceed.

    It also takes 50 ms to notice that a task sleeps again, at each of the scheduler's many looks.
    """

    async def _settle_internal(self, **options):
        await super()._settle_internal(**options | {"timeout": self.settle_timeout, "idle": 0.005})


@asynccontextmanager
async def open_server(database_url, **settings):
    if (file := sqlite_file(parse_address(database_url))) and not file.exists():
        await make_empty(database_url)
    settings = Settings(database_url=database_url, **settings)
    # The request limit counts real seconds, and a simulated day passes in one. A post that waited
    # for its turn would hold its table's lock, and SimCord stops its clock for whoever is next.
    with patch.object(rate_limits, "REQUESTS_A_SECOND", 2_000):
        # Not simcord.run, which must be entered and left in one task, as a fixture is not.
        env = PatientEnv(create_bot(settings, chance=CHANCE), shard_count=1, settle_timeout=120)
        await env.start()
        try:
            server = Server(env, settings)
            await env.settle()
            yield server
        finally:
            with env._bot_scope():
                await env.bot.services.close()
            await env.shutdown()
    env.raise_errors()
