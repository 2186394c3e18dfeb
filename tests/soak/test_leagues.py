"""A league's start and end, under `kill -9` and with two processes racing."""

import asyncio
import re
from collections import Counter
from datetime import UTC, datetime

from bot.leagues.schema import leagues
from bot.leagues.store import LeagueStore
from bot.tables.model import Status
from bot.tables.store import TableStore
from tests.soak.rig import PATIENCE, eventually, short_form_on, sized, together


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

    async def reach_end_date(self):
        now = datetime.now(UTC)
        update = leagues.update().values(ends_at=now, due_at=now, version=leagues.c.version + 1)
        await self.rig.database.write(update)
        self.rig.wake_schedulers()

    def results(self):
        return sum(bool(thread.newest("Rematch")) for thread in self.channel.threads)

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
        assert [table.status for table in tables] == [Status.FINISHED] * count
        for seat in range(4):
            assert {t.seats[seat].user_id for t in tables} == {p.id for p in self.people}
        for thread in self.channel.threads:
            assert sum("** is over." in message.content for message in thread.messages) == 1

        earned = Counter()
        for table in tables:
            # Whoever never moved is last, and gets nothing.
            turns = enumerate(table.view.turns)
            moved = {turn.seat for number, turn in turns if number not in table.credits.computer}
            places = [p if n in moved else 5 for n, p in enumerate(table.view.outcome().places)]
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


def _all_said(interaction):
    return "\n".join(reply.content for reply in interaction.private_replies)


@short_form_on("sqlite")
async def test_kills_at_a_leagues_start_and_end_lose_and_double_nothing(rig):
    stub, bot, season = rig.stub, await rig.start(), Season(rig, sized(5, 45))
    kills = sized(1, 4)

    async def kill_at(route):
        """Discord has acted, and the bot never hears of it."""
        await stub.faults.hang(route).struck(within=PATIENCE)
        assert await bot.kill() == -9

    await season.sign_up()
    stub.press(season.organiser, season.channel, "Start")
    for kill in range(kills):
        await kill_at("create_message" if kill % 2 else "create_thread")
        await bot.start()
    await season.all_open()

    await season.reach_end_date()
    for _ in range(kills):
        before = season.results()
        await eventually(lambda: season.results() > before, "a result")  # noqa: B023
        await asyncio.sleep(rig.chance.uniform(0, 0.05))
        assert await bot.kill() == -9
        await bot.start()
    await season.all_over()
    await season.audit()
    await rig.stop()
    rig.count("kills", 2 * kills)
    assert rig.errors() == []


@short_form_on("postgres")
async def test_two_processes_start_and_end_a_league_once(rig):
    stub, season = rig.stub, Season(rig, sized(9, 45))
    stub.delivery = "random"
    await together([rig.start(), rig.start()])
    await season.sign_up()
    stub.faults.fail(403, "create_thread", code=50013)
    starts = [stub.press(season.organiser, season.channel, "Start", stale=True) for _ in range(6)]

    def outcomes():
        return [re.search("I am opening the games|started already", _all_said(s)) for s in starts]

    await eventually(lambda: all(outcomes()), "an answer to every Start", 3 * PATIENCE)
    assert sum(found[0] == "I am opening the games" for found in outcomes()) == 1
    rig.wake_schedulers()
    await season.all_open()
    assert sum(season.organiser in m.notified for m in season.channel.messages) == 1

    asked = [stub.run(season.organiser, season.channel, "/league end") for _ in range(4)]
    questions = [await each.private_reply(within=PATIENCE) for each in asked]
    for question in questions:
        stub.press(season.organiser, question, "End league")
    rig.wake_schedulers()
    for _ in range(sized(5, 30)):  # players' moves race the computer's
        season.move_in(rig.chance.choice(season.channel.threads))
        await asyncio.sleep(0.05)
    await season.all_over()
    await season.audit()
    await rig.stop()
    assert rig.errors() == []
