"""Lost answers, kills, damage and wrong clocks, for what days and leagues owe."""

import asyncio
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from bot.cli.admin import repost_all
from bot.daily.schema import days, plays
from bot.daily.store import DayStore
from bot.leagues.model import Stage
from bot.leagues.schema import leagues
from bot.storage.address import parse_address
from bot.storage.backup import back_up
from bot.storage.schema import heartbeats
from tests.postgres import new_url
from tests.soak.clubs import TURNS, close_soon, nothing_is_owed, open_clubs
from tests.soak.rig import PATIENCE, eventually, short_form_on, sized, together
from tests.soak.season import Season
from tests.storage.databases import file_of, fill
from tests.stub.local import screen


async def until(fits):
    async with asyncio.timeout(PATIENCE):
        while not (found := await fits()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return found


@short_form_on("sqlite")
async def test_a_share_and_a_summary_come_once_through_lost_answers_and_stops(rig):
    stub, bot, (club, *_) = rig.stub, await rig.start(), await open_clubs(rig)
    posts, shares = club.channel.messages, sized(2, 12)
    for number in range(shares):
        member = club.guild.add_member(f"Sharer {number}")
        result = await club.play(member, TURNS)
        if number % 2:
            held = stub.faults.hang("create_message", after=number % 4 == 3)
            stub.press(member, result, "Share")
            await held.struck(within=PATIENCE)
            assert await bot.kill() == -9
            await bot.start()
        else:
            stub.faults.drop("create_message", after=True)
            for _ in range(2):
                await stub.press(member, result, "Share").private_reply(within=PATIENCE)
        await nothing_is_owed(rig)
        assert sum(member.name in post.content for post in posts) == 1

    store = DayStore(rig.database)
    stub.faults.drop("create_message", after=True, times=3)
    await close_soon(rig)
    await until(lambda: rig.database.read(days.select().where(days.c.failures > 0)))
    assert await bot.stop() == 0
    day = await store.numbered(club.guild.id, 1)
    day.outbox[0].unsure_since -= timedelta(minutes=5)  # in place of waiting
    await store.save(day)
    stub.faults.clear()
    stub.nonces.clear()
    await bot.start()
    await nothing_is_owed(rig)
    await rig.stop()
    assert len(club.channel.messages) == shares + 1
    rig.count("shares", shares)
    assert rig.errors() == []


@short_form_on("postgres")
async def test_two_processes_give_no_second_try_and_answer_every_practice(rig):
    stub, guild, rounds = rig.stub, rig.guilds[0], sized(4, 60)
    await together([rig.start(), rig.start()])
    stub.delivery, channel, moved = "random", guild.add_channel(), 0
    for number in range(rounds):
        member = guild.add_member(f"Racer {number}")
        board = await stub.run(member, channel, "/drops daily").reply(within=PATIENCE)
        question = await stub.run(member, channel, "/bunny forget-me").reply(within=PATIENCE)
        forgotten, lag = question.next_edit(within=PATIENCE), rig.chance.uniform(0, 0.15)
        stub.press(member, question, "Forget me")
        await asyncio.sleep(lag * (number % 4) / 3)
        edits, move = board.edits, stub.press(member, board, "Row 1")
        await forgotten
        await eventually(lambda: board.edits > edits or move.private_replies, "an answer")  # noqa: B023
        again = await stub.run(member, channel, "/drops daily").reply(within=PATIENCE)
        has_moved = "Round 2" in board.content
        assert ("had today's try" in again.content) == has_moved
        moved += has_moved

        asked = [stub.run(member, channel, "/drops practice") for _ in range(6)]
        boards = await together(each.reply(within=PATIENCE) for each in asked)
        assert all("Row 1" in board.buttons for board in boards)
    await rig.stop()
    stored = await rig.database.read(plays.select())
    assert len(stored) == rounds - moved
    rig.count("races with forget-me", rounds)
    rig.count("won by the move", moved)
    assert rig.errors() == []


@short_form_on("sqlite")
async def test_a_season_and_a_day_outlast_downtime_a_wrong_clock_and_damage(rig):
    stub, bot, season = rig.stub, await rig.start(), Season(rig, 4)
    write, (club, *_) = rig.database.write, await open_clubs(rig)
    stub.faults.drop("create_message", after=True)
    await season.sign_up()
    assert len(season.channel.messages) == 1
    await season.press(season.organiser, "Start")
    await season.all_open()
    await club.play(club.early, 1)

    async def come_back(span):
        """As if all that is stored had been written `span` from now."""
        assert await bot.kill() == -9
        then = datetime.now(UTC) + span
        await write(heartbeats.update().values(seen_at=then, expected_at=then))
        dates = {"opens_at": then, "closes_at": then + timedelta(days=1)}
        await write(days.update().filter_by(closed=False).values(**dates, due_at=then))
        dates = {"created_at": then, "given_back_until": then, "ends_at": dates["closes_at"]}
        await write(leagues.update().values(**dates))
        await bot.start()

    async def has_a_day_left():
        left = (await season.stored()).ends_at - datetime.now(UTC)
        return timedelta(hours=23) < left < timedelta(hours=25)

    async def is_daily():
        day = await DayStore(rig.database).newest(club.guild.id)
        return timedelta() < day.closes_at - datetime.now(UTC) < timedelta(hours=36)

    await come_back(timedelta(days=-3))
    await until(has_a_day_left)
    await until(is_daily)
    assert (await season.stored()).stage is Stage.PLAYING
    assert all(day.excused for day in await rig.database.read(days.select().filter_by(closed=True)))
    await come_back(timedelta(days=365))
    await until(is_daily)

    await write(leagues.update().values(outbox=sa.text("'[{'"), version=leagues.c.version + 1))
    stub.press(season.organiser, await season.ask_to_end(), "End league")
    await season.all_over()
    await rig.stop()
    assert rig.errors() == []


@short_form_on("postgres")
async def test_a_restore_repeats_no_summary_and_takes_back_final_standings(rig, tmp_path):
    bot, season, (club, *_) = await rig.start(), Season(rig, 4), await open_clubs(rig)
    await season.sign_up()
    await season.press(season.organiser, "Start")
    await season.all_open()
    await club.play(club.early, TURNS)
    await rig.stop()
    await close_soon(rig)
    await back_up(parse_address(rig.database_url), backup := tmp_path / "backup")

    await bot.start()  # the run that will be lost
    await eventually(lambda: club.channel.messages, "the summary")
    await season.reach_end_date()
    await season.all_over()
    await rig.stop()
    standings = season.channel.newest("Next season")

    url = new_url("sqlite" if file_of(rig.database_url) else "postgres", tmp_path, "restored")
    await fill(url, backup)
    assert await repost_all(url, lambda: datetime.now(UTC)) == 4
    rig.stub.nonces.clear()
    await rig.start(database_url=url)
    threads = season.channel.threads
    await eventually(lambda: all("Row 1" in screen(t).buttons for t in threads), "the boards")
    await eventually(lambda: "Next season" not in standings.buttons, "the standings to reopen")
    await club.play(club.early, 0)
    await rig.stop()
    assert "Final" not in standings.content and len(threads) == 4
    assert len(club.channel.messages) == 1
    assert rig.errors() == []
