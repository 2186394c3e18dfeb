"""A league's season on the real process, and its audit."""

import re
from collections import Counter
from datetime import UTC, datetime

from bot.leagues.schema import leagues
from bot.leagues.store import LeagueStore
from bot.tables.model import Status
from bot.tables.store import TableStore
from tests.soak.rig import PATIENCE, eventually, together


class Season:
    def __init__(self, rig, players):
        self.rig, self.stub = rig, rig.stub
        self.channel = rig.guilds[0].add_channel()
        self.people = [self.channel.guild.add_member(f"Player {n}") for n in range(players)]
        self.organiser = self.people[0]

    async def stored(self):
        return await LeagueStore(self.rig.database).newest_in(self.channel.id)

    async def press(self, who, label):
        return await self.stub.press(who, self.channel, label, stale=True).private_reply(
            within=PATIENCE
        )

    async def sign_up(self):
        self.stub.run(self.organiser, self.channel, "/league new", name="Spring")
        await eventually(lambda: self.channel.newest("Join"), "the sign-up")
        await together(self.press(person, "Join") for person in self.people)

    async def all_open(self):
        def boards():
            return sum(bool(thread.newest("Row 1")) for thread in self.channel.threads)

        await eventually(lambda: boards() == len(self.people), "every game's board", 3 * PATIENCE)

    def move_in(self, thread):
        if board := thread.newest("Row 1"):
            mover = self.stub.world.users[int(re.search(r"<@(\d+)>", board.content)[1])]
            self.stub.press(mover, board, "Row 1")

    async def play_first_round(self, thread):
        """Only then has a game a result when its season ends."""
        for _ in range(4):
            board = thread.newest("Row 1")
            self.move_in(thread)
            await eventually(lambda old=board: thread.newest("Row 1") not in (old, None), "a board")

    async def ask_to_end(self):
        stub, organiser = self.rig.stub, self.organiser
        menu = await stub.press(organiser, self.channel, "Manage").private_reply(within=PATIENCE)
        stub.press(organiser, menu, "End")
        await eventually(lambda: "End league" in menu.buttons, "the question", PATIENCE)
        return menu

    async def reach_end_date(self):
        now = datetime.now(UTC)
        update = leagues.update().values(ends_at=now, due_at=now, version=leagues.c.version + 1)
        await self.rig.database.write(update)
        self.rig.wake_schedulers()

    def results(self):
        return sum(bool(_endings(thread)) for thread in self.channel.threads)

    def summaries(self):
        return [m for m in self.channel.messages if "Final standings: " in m.content]

    async def all_over(self):
        def over():
            final = self.channel.newest("Next season") and self.summaries()
            return final and self.results() == len(self.people)

        await eventually(over, "every result and the final standings", 3 * PATIENCE)

    async def audit(self):
        """One thread, game and result for each fixture, and the points that the games call for."""
        league, count = await self.stored(), len(self.people)
        tables = await TableStore(self.rig.database).of_league(league.key)
        assert sorted(t.channel_id for t in tables) == sorted(t.id for t in self.channel.threads)
        ends = [Status.FINISHED if len(table.moves) >= 4 else Status.ENDED for table in tables]
        assert [table.status for table in tables] == ends and len(tables) == count
        for seat in range(4):
            assert {t.seats[seat].user_id for t in tables} == {p.id for p in self.people}
        for thread in self.channel.threads:
            assert len(_endings(thread)) == 1

        earned = Counter(dict.fromkeys((seat.name for t in tables for seat in t.seats), 0))
        for table in (each for each in tables if each.status is Status.FINISHED):
            # Whoever never moved is last, and gets nothing.
            turns = enumerate(table.view.turns)
            moved = {turn.seat for number, turn in turns if number not in table.credits.computer}
            by_score = table.position.view.outcome().places
            places = [p if n in moved else 5 for n, p in enumerate(by_score)]
            for seat, mine in zip(table.seats, places, strict=True):
                points = sum(p > mine for p in places) + (places.count(mine) - 1) / 2
                earned[seat.name] += points if mine < 5 else 0
        asked = self.stub.run(self.organiser, self.channel, "/league standings")
        await eventually(lambda: "Ties go to wins" in _all_said(asked), "the standings")
        shown = re.findall(r"^`\d+` (.+): ([\d.]+) point", _all_said(asked), re.M)
        assert {name: float(points) for name, points in shown} == earned
        assert len(self.summaries()) == 1
        assert sum(bool(m.controls) for m in self.channel.messages) == 1
        self.rig.count("league games", count)


def _endings(thread):
    return [m for m in thread.messages if re.search(r"\*\* is over\.|with no result", m.content)]


def _all_said(interaction):
    return "\n".join(reply.content for reply in interaction.private_replies)
