"""Using the bot through the stub as its players do, while every answer is timed."""

import asyncio
import time
from datetime import timedelta
from typing import NamedTuple

from bot.chat import answering
from bot.chat.buttons import read_press
from bot.chat.request import HANDLERS
from bot.engine.errors import Refusal
from bot.tables.runner import TableRunner
from tests.stub.interactions import REPLY, UPDATE
from tests.stub.lengths import BUTTON
from tests.stub.local import mover, until
from tests.stub.world import Permission

MEMBERS = 20


class Timing(NamedTuple):
    cpu: float
    """Seconds, until all is done. The stub's share and the workers' are included."""
    wait: float
    """Seconds, until something new shows."""
    is_acknowledgement: bool
    has_file: bool


def add_server(stub):
    """Its members, of whom the last is an admin, and the channel that their old games were in."""
    guild = stub.add_guild()
    members = [guild.add_member(f"Member {n}") for n in range(MEMBERS)]
    members.append(guild.add_member("Admin", permissions=Permission.MANAGE_GUILD))
    return members, guild.add_channel()


def refusals_of(monkeypatch):
    """A list that gains each one. To a player, a refusal is a reply like any other."""
    refusals, outcome = [], answering._outcome

    async def watched(request, handle):
        async def noting():
            try:
                return await handle()
            except Exception as error:
                refusals.append(error)
                raise

        return await outcome(request, noting)

    monkeypatch.setattr(answering, "_outcome", watched)
    return refusals


def everything(stub):
    """The names of all commands, and of all buttons' actions."""
    commands = {
        f"/{top['name']} {each['name']}" for top in stub.commands for each in top["options"]
    }
    return commands | set(HANDLERS)


class Visit:
    """One scene, in a channel of its own. Buttons are named by their action."""

    def __init__(self, local, members, old_channel, refusals, lag=lambda name: 0):
        self.local, self.stub, self.members = local, local.stub, members
        self.ann, self.bo, self.cy, *_, self.admin = members
        self.old_channel, self.guild = old_channel, old_channel.guild
        self.channel = self.new_channel()
        self.timings = {}
        """A list for each command or action."""
        self._refusals, self._lag = refusals, lag
        self._since = self.stub.world.ids.latest

    def new_channel(self):
        channel = self.guild.add_channel()
        channel.announce("CHANNEL_CREATE", channel.payload)
        return channel

    @property
    def mover(self):
        return mover(self.channel)

    @property
    def idler(self):
        return self.bo if self.mover is self.ann else self.ann

    async def run(self, user, line, /, *, refused=False, **options):
        await self._time(line, lambda: self.stub.run(user, self.channel, line, **options), refused)

    async def press(self, user, action, *picks, sent_as=None, refused=False):
        """On the newest message that has it, or else under More. In a menu, pick the first.

        `sent_as` is an action that only buttons of an earlier release have.
        """
        if not self.find(user, action):
            await self.press(user, self._more(user, action))
        if not (found := self.find(user, action)):
            raise LookupError(f"{user} has no button for {action!r}, not even under More")
        message, control = found
        custom_id = control["custom_id"]

        def send():
            if sent_as:
                old_id = custom_id.replace(action, sent_as, 1)
                return self.stub.press_unknown(user, message, old_id)
            if control["type"] == BUTTON:
                return self.stub.press(user, message, custom_id)
            chosen = picks or [control["options"][0]["value"]]
            return self.stub.choose(user, message, *chosen, select=custom_id)

        await self._time(sent_as or action, send, refused)

    async def press_old(self, user, custom_id):
        """A button that no message of this release has."""
        message = self.channel.add_message("From an earlier release", {"Old": custom_id})
        action = read_press(custom_id).action
        await self._time(action, lambda: self.stub.press(user, message, "Old"), False)

    async def play_out(self, action, user=None, until="rematch"):
        while not self.find(user or self.ann, until):
            await self.press(user or self.mover, action)

    def find(self, user, action):
        """The message and its control."""
        for message in reversed(self.stub.world.messages.values()):
            if message.id <= self._since:
                break
            is_theirs = not message.private or message.interaction.user is user
            if is_theirs and message.channel is self.channel and not message.deleted:
                for control in message.controls:
                    if control.get("custom_id", "").startswith(f"bb:{action}:"):
                        return message, control
        return None

    def _more(self, user, action):
        more = next((each for each in ("more", "daily-more") if self.find(user, each)), action)
        if more == action:
            raise LookupError(f"{user} has no button for {action!r}")
        return more

    async def wait_for(self, action):
        """For what a timer posts."""
        await until(lambda: self.find(self.ann, action), f"a button for {action!r}")
        await self.local.catch_up()

    async def skip(self, **span):
        self.local.jump(**span)
        await self.local.catch_up()

    async def stall(self, days):
        """As if nobody had moved for so long."""

        def rewind(table, now):
            table.moved_at = table.clock_since = now - timedelta(days=days)

        await self.local.services[TableRunner].change(await self.local.table(self.channel), rewind)
        await self.local.catch_up()

    async def _time(self, name, send, refused):
        self._refusals.clear()
        # Each is slowed only once, or playing a game out would take minutes.
        lag = 0 if name in self.timings else self._lag(name)
        slowness = self.stub.faults.delay(lag, rate=1)
        self.stub.gateway.members_delay = lag
        began, interaction = time.process_time(), send()
        await interaction.acknowledged()
        if in_hand := list(self.local.services.in_hand):
            await asyncio.wait(in_hand)
        cpu = time.process_time() - began
        slowness.cancel()
        if [isinstance(each, Refusal) for each in self._refusals] != [True] * refused:
            raise AssertionError(
                f"{name} was answered with {self._refusals or interaction.replies}"
            )
        shown = self._shown_for(interaction)
        wait = min(shown.values(), default=interaction.acknowledged_at) - interaction.sent_at
        carried = interaction.callback_type in (REPLY, UPDATE)
        timing = Timing(cpu, wait, carried, any(message.attachments for message in shown))
        self.timings.setdefault(name, []).append(timing)

    def _shown_for(self, interaction):
        """When each message that it brought or edited appeared."""
        public = interaction.channel.messages
        messages = filter(None, [*interaction.replies, interaction.message, *public])
        times = {message: message.edited_at or message.posted_at for message in messages}
        return {message: at for message, at in times.items() if at > interaction.sent_at}
