"""The two venues in which the bot posts only in answer to someone, without Discord."""

from datetime import UTC, datetime, timedelta
from itertools import count
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bot.chat.model import Member, Venue
from bot.runtime.erasure import Erasure, RemovalStore
from bot.runtime.outbox import Failed, Obstacle, Sent
from bot.runtime.scheduler import TimerSource
from bot.runtime.workers import Workers
from bot.settings.model import Pace
from bot.storage.database import Database
from bot.storage.model import NO_SERVER
from bot.storage.versioned import Shards
from bot.tables.feature import TableTimers
from bot.tables.model import Options, PostKind, Status
from bot.tables.rules import lifecycle, lobby, opening, timers, turns
from bot.tables.runner import TableRunner
from bot.tables.service import ChannelBusy, Tables
from tests.chance import dealer_of
from tests.empty import make_empty

ANN, BO = Member(1, "Ann"), Member(2, "Bo")
CHANNEL = 77
ALL_SHARDS = Shards(1, frozenset({0}))


class Poster:
    """Notes each post, with the cause that it answered and the moves that it showed."""

    def __init__(self):
        self.posts = []
        self.fails = False
        self._ids = count(1)

    async def post(self, table, post, by):
        if self.fails:
            return Failed(passing=True)
        self.posts.append(SimpleNamespace(kind=post.kind, by=by, moves=len(table.moves)))
        return Sent(next(self._ids))

    async def retire(self, table, old, by):
        pass


class Bot:
    """It cannot call Discord, so a try fails."""

    def __init__(self, database):
        self.time = datetime(2026, 1, 1, tzinfo=UTC)
        self.poster, self.workers = Poster(), Workers()
        self.tables = tables = Tables(database, lambda: self.time)
        self.runner = runner = TableRunner(tables, self.poster, self.workers, Mock())
        self.timers = TimerSource("Game", tables, TableTimers(tables, runner, api=None).wake)
        in_no_server = Mock(has_server=lambda guild_id: False)
        self.erasure = Erasure(RemovalStore(database), [], in_no_server, Mock(), lambda: self.time)

    async def wait(self, span):
        self.time += span
        for source in (self.timers, self.erasure.timers):
            for timer in await source.store.upcoming(ALL_SHARDS, (), 10):
                if timer.due_at <= self.time:
                    await source.wake(timer.key)

    async def open(self, table):
        return (await self.runner.follow_up(await self.tables.open(table), Mock())).table

    async def change(self, table, rule, *args, by=None):
        saved = await self.tables.apply(table, rule, *args)
        return (await self.runner.follow_up(saved, by or Mock())).table

    async def lobby(self):
        options = Options(pace=Pace.RELAXED)
        table = opening.new_table("drops", options, NO_SERVER, CHANNEL, ANN, self.time)
        table.venue, table.outside_guild_id = Venue.REPLIES, 1 << 30
        return await self.open(table)

    async def game(self):
        table = await self.change(await self.lobby(), lobby.join, BO)
        return await self.change(table, lobby.start, ANN.id, dealer_of(), None)

    async def practice(self, player=ANN):
        table = opening.practice("drops", player, self.time, dealer_of())
        return await self.open(table)

    async def move(self, table, by):
        mover = ANN if table.mover.user_id == ANN.id else BO
        number = len(table.moves)
        return await self.change(table, turns.play, mover, number, ["row 1"], False, by=by)


@pytest.fixture
async def bot(sqlite_url, caplog):
    database = Database(sqlite_url)
    await make_empty(sqlite_url)
    yield (bot := Bot(database))
    await bot.workers.close()
    await database.close()
    assert [record.getMessage() for record in caplog.get_records("call")] == []


async def test_each_board_answers_the_press_that_caused_it(bot):
    table = await bot.game()
    assert [post.kind for post in bot.poster.posts[-2:]] == [PostKind.SEAL, PostKind.BOARD]
    assert not table.rated
    while table.status is Status.PLAYING:
        bot.poster.posts.clear()
        table = await bot.move(table, press := Mock())
        (post,) = bot.poster.posts
        assert (post.kind, post.moves) == (PostKind.BOARD, len(table.moves)) and post.by is press


async def test_a_failed_board_waits_for_a_press_and_not_for_a_timer(bot):
    table = await bot.game()
    bot.poster.fails = True
    table = await bot.move(table, Mock())
    bot.poster.fails, bot.poster.posts = False, []
    await bot.wait(timedelta(days=1))
    assert bot.poster.posts == [] and table.due_at == table.moved_at + timers.SHELVE_AFTER
    await bot.change(table, lifecycle.repost)
    assert [(post.kind, post.moves) for post in bot.poster.posts] == [(PostKind.BOARD, 1)]


async def test_a_game_of_replies_holds_its_channel_until_it_is_shelved_in_silence(bot):
    table = await bot.game()
    bot.poster.posts.clear()
    await bot.wait(timers.SHELVE_AFTER - timedelta(seconds=1))
    with pytest.raises(ChannelBusy):
        await bot.lobby()
    await bot.wait(timedelta(seconds=1))
    assert (await bot.tables.get(table.key)).status is Status.SHELVED
    assert bot.poster.posts == [] and await bot.tables.active_in(CHANNEL) is None


async def test_a_lobby_of_replies_expires_and_is_later_deleted(bot):
    table = await bot.lobby()
    await bot.wait(timers.LOBBY_LIFE)
    assert (await bot.tables.get(table.key)).status is Status.ENDED
    await bot.wait(timers.KEEP_ENDED)
    assert await bot.tables.get(table.key) is None


async def test_a_private_game_shows_the_computers_reply_in_the_same_post(bot):
    table = await bot.practice()
    await bot.move(table, Mock())
    shown = [(post.kind, post.moves) for post in bot.poster.posts]
    assert shown == [(PostKind.BOARD, 0), (PostKind.BOARD, 2)]


async def test_private_games_hold_no_channel_and_each_person_has_one(bot):
    first, again, other = await bot.practice(), await bot.practice(), await bot.practice(BO)
    assert first.key == again.key != other.key
    assert await bot.tables.active_in(first.channel_id) is None


async def test_an_idle_private_game_is_deleted_in_silence(bot):
    table = await bot.practice()
    bot.poster.posts.clear()
    await bot.wait(timers.PRIVATE_LIFE)
    assert await bot.tables.get(table.key) is None and bot.poster.posts == []


@pytest.mark.parametrize("opened", [Bot.game, Bot.practice])
async def test_neither_is_stranded_or_taken_for_a_server_that_removed_the_bot(bot, opened):
    table = await opened(bot)
    await bot.erasure.catch_up(ALL_SHARDS)
    assert await bot.erasure.timers.store.upcoming(ALL_SHARDS, (), 1) == []
    await bot.runner.change_each([table.key], lifecycle.strand, Obstacle.REMOVED, table.channel_id)
    assert (await bot.tables.get(table.key)).obstacle is None
