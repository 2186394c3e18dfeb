"""Servers that play the daily deal up to its close."""

import asyncio
import re
from datetime import UTC, datetime, timedelta

from bot.daily.schema import days, plays
from bot.settings.store import ServerStore
from tests.soak.rig import PATIENCE, sized, together

LINES = ["Row 1", "Row 2", "Row 3", "Column A", "Column B", "Column C"]
TURNS = 8


class Club:
    """A server with a member who finishes each day in good time, and some who cut it fine."""

    def __init__(self, rig, guild):
        self.rig, self.guild, self.channel = rig, guild, guild.add_channel()
        self.early = guild.add_member(f"Early {guild.id % 1000}")
        self.late = [guild.add_member(f"Late {guild.id % 1000} {n}") for n in range(sized(2, 4))]
        self.boards = []

    async def play(self, member, turns):
        board = await self.rig.stub.run(member, self.channel, "/drops daily").reply(within=PATIENCE)
        for _ in range(turns):
            edit = board.next_edit(within=PATIENCE)
            self.rig.stub.press(member, board, self.rig.chance.choice(LINES))
            await edit
        self.boards.append((member, board))
        return board

    async def play_up_to_the_close(self):
        await together(
            [self.play(self.early, TURNS), *(self.play(m, TURNS - 1) for m in self.late)]
        )

    async def race(self, closes_at):
        """Last moves, and first looks at the next day. A killed bot may answer none of them."""
        stub, waiting = self.rig.stub, [each for each in self.boards if each[0] is not self.early]

        async def around_the_close(act, *args):
            wait = (closes_at - datetime.now(UTC)).total_seconds()
            await asyncio.sleep(wait + self.rig.chance.uniform(-0.2, 0.05))
            act(*args)

        await together(
            [
                *(around_the_close(stub.press, *w, "Row 1") for w in waiting[-len(self.late) :]),
                *(around_the_close(stub.run, m, self.channel, "/drops daily") for m in self.late),
            ]
        )

    async def audit(self, closed):
        """Returns how many of the last-moment moves were in time."""
        read, here = self.rig.database.read, {"guild_id": self.guild.id}
        stored = await read(days.select().filter_by(**here).order_by(days.c.number))
        assert [(day.number, day.closed) for day in stored] == [
            (number, number <= closed) for number in range(1, closed + 2)
        ]
        results = await read(plays.select().filter_by(**here).where(plays.c.score.is_not(None)))
        streaks = sorted(row.streak for row in results if row.user_id == self.early.id)
        assert streaks == list(range(1, closed + 1))

        assert len(self.channel.messages) == closed
        for number, summary in enumerate(self.channel.messages, 1):
            players = sum(row.number == number for row in results)
            assert summary.content.startswith(f"**Daily deal, day {number}**")
            assert f" {players} player" in summary.attachments[0].description
            assert f"streak: {number} day" in summary.content
            assert summary.attachments and not summary.notified

        scores = {(row.user_id, row.number): row.score for row in results}
        for member, board in self.boards:
            if "Share" in board.buttons:
                number = int(re.search(r"day (\d+)", board.content)[1])
                assert f"**{scores[member.id, number]} point" in board.content
        return len(results) - closed


async def open_clubs(rig):
    clubs = [Club(rig, guild) for guild in rig.guilds[: sized(1, 2)]]
    for club in clubs:
        await ServerStore(rig.database).update(club.guild.id, summary_channel_id=club.channel.id)
    return clubs


async def close_soon(rig):
    closes_at = datetime.now(UTC) + timedelta(seconds=0.7)
    update = days.update().filter_by(closed=False)
    await rig.database.write(
        update.values(closes_at=closes_at, due_at=closes_at, version=days.c.version + 1)
    )
    rig.wake_schedulers()
    return closes_at


async def nothing_is_owed(rig):
    async with asyncio.timeout(PATIENCE):
        while await rig.database.read(days.select().where(days.c.outbox != [])):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
