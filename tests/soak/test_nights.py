"""A game night between its rounds and in one, under `kill -9` and with two processes racing."""

import asyncio
from collections import Counter
from datetime import UTC, datetime

import pytest

from bot.leagues.rules import pairings, standings
from bot.leagues.schema import leagues
from bot.leagues.store import LeagueStore
from bot.tables.model import Status
from bot.tables.store import TableStore
from tests.nights import Night
from tests.soak.rig import FULL, HURRIED, PATIENCE, eventually, short_form_on, sized, together

ROUNDS = sized(2, 3)


async def signed_up(rig, players):
    night = Night(rig.stub, rig.guilds[0].add_channel(), players)
    await night.sign_up(ROUNDS)
    return night


async def end_break(rig):
    now = datetime.now(UTC)
    update = leagues.update().values(round_at=now, due_at=now, version=leagues.c.version + 1)
    await rig.database.write(update.where(leagues.c.round_at.is_not(None)))
    rig.wake_schedulers()


async def until_seated(night, round_):
    await eventually(lambda: len(night.seatings()) >= round_, f"the tables of round {round_}")
    await eventually(lambda: not night.next_round_at(), "the end of the break")


async def tables_of(rig, night):
    league = await LeagueStore(rig.database).newest_in(night.channel.id)
    return await TableStore(rig.database).of_league(league.key)


async def audit(rig, night):
    """Everyone played each round once, all their own turns, and every message came once."""
    channel, sizes = night.channel, pairings.table_sizes(len(night.people))
    await eventually(lambda: sum(bool(m.controls) for m in channel.messages) == 1, "one standings")
    league = await LeagueStore(rig.database).newest_in(channel.id)
    tables = await tables_of(rig, night)
    assert [table.status for table in tables] == [Status.FINISHED] * ROUNDS * len(sizes)
    assert Counter(t.channel_id for t in tables) == {each.id: ROUNDS for each in channel.threads}
    seated = Counter(seat.user_id for table in tables for seat in table.seats)
    assert seated == {person.id: ROUNDS for person in night.people}
    assert [table.credits.computer for table in tables] == [set()] * len(tables)

    everyone = sorted(person.id for person in night.people)
    assert [sorted(p.id for p in m.notified) for m in night.seatings()] == [everyone] * ROUNDS
    # The sign-up, the standings below the threads, and a seating and standings for each round.
    assert len(channel.messages) == 2 + 2 * ROUNDS
    for thread in channel.threads:
        assert (
            sum("Points for the night" in message.content for message in thread.messages) == ROUNDS
        )
    earned = Counter()
    for table in tables:
        for seat, result in zip(table.seats, standings.results_of(table), strict=True):
            earned[seat.user_id] += result.halves
    (lines,) = standings.standings(league)
    assert {league.entrants[line.entrant].user_id: line.halves for line in lines} == earned
    rig.count("tables at a game night", len(tables))


@short_form_on("sqlite")
async def test_kills_in_a_round_and_between_rounds_cost_no_turn_and_double_no_table(rig):
    bot, kills = await rig.start(), 0
    night = await signed_up(rig, sized(3, 14))

    async def kill(rule=None):
        """With a rule, once Discord has acted and before the bot hears of it."""
        nonlocal kills
        if rule:
            await rule.struck(within=PATIENCE)
        assert await bot.kill() == -9
        await bot.start()
        kills += 1

    opening = rig.stub.faults.hang("create_thread")
    night.start()
    await kill(opening)
    async with night.playing(answer_in=0.05):
        for round_ in range(1, ROUNDS):
            await until_seated(night, round_)
            await asyncio.sleep(rig.chance.uniform(0.1, 0.5))
            await kill()
            await eventually(night.next_round_at, "the break")
            await kill()
            where = night.channel if round_ % 2 == 0 else night.channel.threads[-1]
            dealing = rig.stub.faults.hang("create_message", channel=where)
            await end_break(rig)
            await kill(dealing)
        await eventually(night.is_over, "the podium", 3 * PATIENCE)
    await audit(rig, night)
    await rig.stop()
    rig.count("kills", kills)
    assert rig.errors() == []


@short_form_on("postgres")
async def test_two_processes_deal_each_round_once(rig):
    rig.stub.delivery = "random"
    await together([rig.start(), rig.start()])
    night = await signed_up(rig, sized(3, 21))
    for _ in range(4):
        night.start()
    async with night.playing(answer_in=0):
        for round_ in range(1, ROUNDS):
            await until_seated(night, round_)
            await eventually(night.next_round_at, "the break")
            await end_break(rig)
            # They race the deal.
            for person in night.people:
                rig.stub.press(person, night.channel, "Join", stale=True)
        await eventually(night.is_over, "the podium", 3 * PATIENCE)
    await audit(rig, night)
    await rig.stop()
    assert rig.errors() == []


@short_form_on("sqlite")
async def test_failing_posts_finish_no_table_however_often_players_ask(rig):
    await rig.start()
    night = await signed_up(rig, 3)
    night.start()
    await until_seated(night, 1)
    (thread,) = night.channel.threads
    down = rig.stub.faults.fail(503, "create_message", channel=thread, rate=1)
    async with night.playing(answer_in=0):
        await down.struck(within=PATIENCE)
        for person in night.people * 2:
            await rig.stub.run(person, thread, "/bunny board").private_reply()
        await asyncio.sleep(sized(0, 55))
        down.cancel()
        if not FULL:  # spares the wait for the next try
            rig.stub.run(night.people[0], thread, "/bunny board")
        await eventually(night.next_round_at, "the break")
    (table,) = await tables_of(rig, night)
    assert down.hits > 5 and (table.status, table.credits.computer) == (Status.FINISHED, set())


@short_form_on("sqlite")
@pytest.mark.parametrize("trouble", ["unavailable server", *["downtime"] * FULL])
async def test_long_trouble_ends_a_night_with_its_complete_rounds(rig, trouble):
    """Long is three seconds here."""
    bot = await rig.start(command=HURRIED, env={"LONG_OUTAGE": "3"})
    night = await signed_up(rig, 3)
    night.start()
    async with night.playing(answer_in=0):
        await eventually(night.next_round_at, "the break")
    await end_break(rig)
    await until_seated(night, 2)
    if trouble == "downtime":
        await bot.stop()
        await asyncio.sleep(3)
        await bot.start()
    else:
        night.channel.guild.go_down()
        await asyncio.sleep(4)
        night.channel.guild.come_back()
    await eventually(night.is_over, "the podium")
    ended = {(table.status, table.rated) for table in await tables_of(rig, night)}
    assert ended == {(Status.FINISHED, True), (Status.ENDED, False)}
