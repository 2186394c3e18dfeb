"""One game as its players play it: they see only the channel, and try again if nothing happens."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from itertools import cycle
from random import Random

from bot.chat.buttons import read_press
from tests.soak.rig import PATIENCE

TRY_AGAIN_AFTER = (2, 3, 5, *[8] * 10)
"""Seconds, where presses are meant to get lost. Elsewhere one press must be enough."""
LINEUPS = (
    ("drops", 2, 0),
    ("happy", 2, 0),
    ("drops", 1, 1),
    ("happy", 1, 1),
    ("drops", 2, 1, "hard"),
    ("happy", 1, 0),
)
"""The game, and how many people and computers play it, and the first computer's level."""


def assorted(rig):
    """New matches without end: both games, with and without computers, on both servers."""
    for game, people, computers, *level in cycle(LINEUPS):
        options = {"pace": rig.chance.choice(["relaxed", "daily"])}
        if game == "happy" and people + computers > 1:
            options["mode"] = rig.chance.choice(["cooperative", "competitive"])
        yield Match(rig, game, people, computers, *level, **options)


def press_of(controls):
    """Any button of a lobby, board or result carries the game's key and the move's number."""
    return read_press(controls[0]["custom_id"])


class Match:
    def __init__(
        self, rig, game="drops", people=2, computers=0, level=None, *, channel=None, **options
    ):
        self.stub = rig.stub
        self._waits = TRY_AGAIN_AFTER if rig.loses_presses else (PATIENCE,)
        self.chance = Random(rig.chance.random())
        self.channel = channel or self.chance.choice(rig.guilds).add_channel()
        self.game, self.computers, self.options = game, computers, options
        self.level = level
        names = ("Ann", "Bo", "Cy")[:people]
        self.people = [self.channel.guild.add_member(name) for name in names]
        self.host = self.people[0]
        self.pressed = defaultdict(set)  # by move number: the moves asked for, or "finish"
        self.typed = []  # move numbers and moves
        self.mores, self.exports = [], []

    def __repr__(self):
        shown = [(m.content[:200], m.buttons) for m in self.channel.messages[-3:]]
        return f"<{self.game} in {self.channel}, ending with {shown}>"

    @property
    def screen(self):
        """The newest message with buttons."""
        return next((m for m in reversed(self.channel.messages) if m.controls), None)

    @property
    def buttons(self):
        return self.screen.buttons if self.screen else []

    @property
    def key(self):
        return press_of(self.screen.controls).key

    @property
    def number(self):
        return press_of(self.screen.controls).number

    @property
    def mover(self):
        return next(who for who in self.people if who.mention in self.screen.content)

    @property
    def menu(self):
        """What More on the screen has offered the host."""
        asks = (ask for ask in self.mores if ask.message is self.screen)
        return next((m for ask in asks for m in ask.private_replies if m.controls), None)

    @property
    def record(self):
        shown = (m for ask in self.exports for m in (ask.message, *ask.replies))
        files = (file for m in shown for file in m.attachments)
        return next((file.data for file in files), None)

    def said(self, words):
        """The messages that say so, or did before they shrank or were deleted."""
        messages = self.channel.ever_posted
        return [each for each in messages if any(words in v.content for v in each.versions)]

    def press(self, label, who=None):
        control = next(c for c in self.screen.controls if c.get("label") == label)
        press = read_press(control["custom_id"])
        self.pressed[press.number].add(press.argument if press.action == "move" else press.action)
        return self.stub.press(who or self.mover, self.screen, label)

    def move_labels(self):
        labels = [
            control["label"]
            for control in self.screen.controls
            if read_press(control["custom_id"]).action in ("move", "finish")
        ]
        assert labels, f"no move is offered by {self}"
        return labels

    def act(self):
        """Do the next thing that the channel calls for."""
        if self.screen is None:
            # A second try would otherwise open a second lobby, in a thread.
            line = f"/{self.game} new"
            return self.stub.run(self.host, self.channel, line, thread=False, **self.options)
        if "Start" in self.buttons:
            return self._fill_lobby()
        if "Rematch" in self.buttons:
            return self._export() if self.menu else self._open_more()
        label = self.chance.choice(self.move_labels())
        if "Pull for me" in self.buttons and self.chance.random() < 0.5:
            label = "Pull for me"
        # A typed move names no position, so it is typed only where it cannot pass for the next.
        if self.game == "drops" and len(self.people) > 1 and self.chance.random() < 0.2:
            self.typed.append((self.number, label.lower()))
            return self.stub.run(self.mover, self.channel, "/drops take", line=label)
        return self.press(label)

    def _open_more(self):
        self.mores.append(self.stub.press(self.host, self.screen, "More"))
        return self.mores[-1]

    def _export(self):
        self.exports.append(self.stub.press(self.host, self.menu, "Record"))
        return self.exports[-1]

    def _fill_lobby(self):
        for person in self.people:
            if f"- {person.name}" not in self.screen.content:
                return self.press("Join", person)
        short = self.screen.content.count("- Computer") < self.computers
        if self.level and not short and f"({self.level})" not in self.screen.content:
            if not self.menu:
                return self._open_more()
            return self.stub.choose(self.host, self.menu, f"Computer 1: {self.level}")
        return self.press("Add computer" if short else "Start", self.host)

    def sight(self):
        screen = self.screen
        return screen and (screen.id, screen.content, screen.components, self.menu, self.record)

    async def changes(self, before, within=PATIENCE):
        """Wait until the players see something other than the sight `before`."""
        await self.channel.until(lambda: self.sight() != before, within, f"a change in {self}")

    async def step(self):
        """Act, as often as it takes to see a change. Patience starts afresh with each process."""
        before, logins = self.sight(), None
        while self.sight() == before:
            await self.stub.gateway.ready(within=PATIENCE)
            if logins != self.stub.gateway.logins:
                logins, waits = self.stub.gateway.logins, list(self._waits)
            if self.sight() == before:
                assert waits, f"{self} has stalled"
                self.act()
                with suppress(TimeoutError):
                    await self.changes(before, waits.pop(0))

    async def start(self):
        while self.screen is None or "Start" in self.buttons:
            await self.step()
        return self

    async def finish(self, pause=0):
        """Play to the end, thinking for up to `pause` seconds a step, and export the record."""
        while True:
            await asyncio.sleep(self.chance.uniform(0, pause))
            if self.record:
                return self
            await self.step()
