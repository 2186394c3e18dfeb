"""A game night on the loopback stub, whose players answer by themselves."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from random import Random

from tests.server import LINES

PATIENCE = 90
_PRESS_AGAIN = 8
"""Seconds after which a player takes their press for lost."""


class Night:
    def __init__(self, stub, channel, players):
        self.stub, self.channel = stub, channel
        self.people = [channel.guild.add_member(f"Player {n}") for n in range(players)]
        self.presses = []

    async def sign_up(self, rounds):
        asked = self.stub.run(
            self.people[0], self.channel, "/league night", name="Fri", rounds=rounds
        )
        await self.channel.next_message(after=asked, button="Join", within=PATIENCE)
        for person in self.people:
            await self.stub.press(person, self.channel, "Join").private_reply(within=PATIENCE)
            await asyncio.sleep(0.05)

    def start(self):
        return self.stub.press(self.people[0], self.channel, "Start", stale=True)

    @asynccontextmanager
    async def playing(self, answer_in):
        task = asyncio.create_task(self._play(answer_in))
        try:
            yield
        finally:
            assert task.cancel(), task.exception()

    async def _play(self, answer_in):
        chance, pressed_at = Random(0), {}
        while True:
            for thread in self.channel.threads:
                board, now = thread.newest(), time.monotonic()
                if board is None or "Row 1" not in board.buttons:
                    continue
                if now >= pressed_at.get(board.id, board.posted_at + answer_in):
                    mover = self.stub.world.users[int(re.search(r"<@(\d+)>", board.content)[1])]
                    self.presses.append(self.stub.press(mover, board, chance.choice(LINES)))
                    pressed_at[board.id] = now + _PRESS_AGAIN
            await asyncio.sleep(0.03)

    def seatings(self):
        """The message that tells each round's players where they sit."""
        return [m for m in self.channel.messages if m.content.startswith("**Round ")]

    def next_round_at(self):
        """During a break, as a Unix time."""
        standings = self.channel.newest("My games")
        found = standings and re.search(r"next round starts <t:(\d+)", standings.content)
        return found and int(found[1])

    def is_over(self):
        return bool(self.channel.newest("Another night"))
