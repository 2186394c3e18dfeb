"""A table, a day and a league owe their posts in one way, so every fault is tried on each."""

import asyncio

import pytest
import sqlalchemy as sa

from bot.daily.schema import days
from bot.daily.service import Daily
from bot.leagues.schema import leagues
from bot.leagues.service import Leagues
from bot.settings.store import ServerStore
from bot.storage.versioned import owed_posts
from bot.tables.schema import games
from tests.stub import Permission
from tests.stub.local import said, screen, until

pytestmark = pytest.mark.usefixtures("quick_par")


class Lobby:
    rows = games

    def __init__(self, local, home):
        self.local, self.home, self.channel = local, home, home.channel

    async def prepare(self):
        pass

    async def cause(self):
        await self.local.run(self.home.ann, self.channel, "/drops new")

    async def meddle(self):
        """What a member does who sees the post, while the bot does not know that it is out."""
        await self.local.press(self.home.bo, self.channel, "Join")

    @property
    def progress(self):
        return sa.select(self.rows.c.outbox, self.rows.c.failures)

    async def owes(self):
        stored = await self.local.services.database.read(self.progress)
        return any(row.outbox != [] for row in stored)

    async def has_failed(self):
        stored = await self.local.services.database.read(self.progress)
        return any(row.failures for row in stored)

    async def until(self, fits, wanted=True):
        async with asyncio.timeout(30):
            while await fits() != wanted:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def settle(self, seconds=0):
        self.local.jump(seconds=seconds)
        self.local.services.alarm.poke()
        await self.until(self.owes, False)


class SignUp(Lobby):
    rows = leagues

    async def cause(self):
        await self.local.run(self.home.ann, self.channel, "/league new", name="Spring")


class Summary(Lobby):
    rows = days

    async def prepare(self):
        servers = self.local.services[ServerStore]
        await servers.update(self.home.guild.id, summary_channel_id=self.channel.id)
        self.result = await self.local.play_daily(self.home.ann, self.channel)

    async def cause(self):
        self.local.jump(days=1)
        self.local.services.alarm.poke()

    async def meddle(self):
        await self.local.press(self.home.bo, self.channel, "Play today's deal")


class Share(Summary):
    async def cause(self):
        return await self.local.press(self.home.ann, self.result, "Share")

    meddle = cause


@pytest.fixture(params=[Lobby, SignUp, Summary, Share])
async def owed(request, local, home):
    kind = request.param(local, home)
    await kind.prepare()
    return kind


def only(*kinds):
    return pytest.mark.parametrize("owed", kinds, indirect=True)


async def test_a_post_whose_answer_is_lost_appears_once_whatever_members_do(owed, local):
    local.stub.faults.drop("create_message", after=True)
    await owed.cause()
    await owed.until(owed.has_failed)
    await owed.meddle()
    await owed.settle(seconds=3)
    notes = [each for each in owed.channel.messages if each.content.startswith("<@")]
    assert len(owed.channel.messages) - len(notes) == 1


async def test_a_restart_cuts_a_retrys_pause_short(owed, local):
    local.stub.faults.fail(429, "create_message", retry_after=600)
    await owed.cause()
    await owed.until(owed.has_failed)
    await local.restart()
    await owed.settle()
    assert len(owed.channel.messages) == 1


async def test_the_metric_counts_a_post_until_it_is_out(owed, local):
    local.stub.faults.fail(429, "create_message", retry_after=600)
    await owed.cause()
    await owed.until(owed.has_failed)
    assert await owed_posts(local.services.database) == 1
    await owed.settle(seconds=601)
    assert await owed_posts(local.services.database) == 0


async def test_a_post_that_a_stop_cut_short_comes_afterwards(owed, local):
    local.services.grace = 0
    held = local.stub.faults.hang("create_message", after=False)
    cause = asyncio.create_task(owed.cause())
    await held.struck()
    await local.restart()
    await cause
    await owed.settle(seconds=16)
    assert len(owed.channel.messages) == 1


@only(Summary, Share)
@pytest.mark.parametrize("taken", [True, False])
async def test_news_appears_once_after_a_stop_that_outlasts_its_nonce(owed, local, taken):
    faults = local.stub.faults
    faults.drop("create_message", after=True) if taken else faults.fail(503, "create_message")
    await owed.cause()
    await owed.until(owed.has_failed)
    await local.stop()
    local.jump(minutes=5)
    local.stub.nonces.clear()
    await local.start()
    await owed.settle()
    assert len(owed.channel.messages) == 1


@pytest.mark.parametrize(
    ("owed", "column"),
    [(Lobby, "outbox"), (SignUp, "outbox"), (SignUp, "fixtures"), (Share, "outbox")],
    indirect=["owed"],
)
async def test_a_damaged_row_does_not_stop_forgetting(owed, local, home, column):
    await owed.cause()
    await owed.settle()
    await local.services.database.write(owed.rows.update().values({column: sa.text("'[{'")}))
    (question,) = (await local.run(home.ann, home.channel, "/bunny forget-me")).private_replies
    await local.press(home.ann, question, "Forget me")
    await owed.settle()
    stored = await local.services.database.read(sa.text(f"SELECT * FROM {owed.rows.name}"))
    assert str(home.ann.id) not in repr(stored)


@only(Share)
async def test_forgetting_takes_back_a_share_that_is_still_owed(owed, local, home):
    local.stub.faults.fail(429, "create_message", retry_after=600)
    assert "on its way" in said(await owed.cause())
    await local.services.forget(home.ann.id)
    assert not await owed.owes()


@only(Share)
async def test_a_share_that_discord_refuses_can_be_tried_again(owed, local):
    local.stub.faults.fail(400, "create_message", code=200000)
    assert "does not let me post" in said(await owed.cause())
    assert "It is posted" in said(await owed.cause())
    assert "already" in said(await owed.cause())
    assert len(owed.channel.messages) == 1


@only(Share)
async def test_nothing_is_posted_for_a_member_who_may_not_write(owed, local, home):
    ann, channel = home.ann, home.channel
    await local.start_game(channel, ann, home.bo)
    before, elsewhere = len(channel.messages), home.guild.add_channel()
    lobby, garden = home.guild.add_channel(), home.guild.add_channel()
    await local.run(ann, lobby, "/happy new")
    await local.run(ann, garden, "/happy new", anyone=True)
    ann.permissions &= ~Permission.SEND_MESSAGES
    nudge = f"bb:nudge:{(await local.table(channel)).key}:0:"  # from a More of before
    answers = [
        await local.press(ann, lobby, "Start"),
        await local.press(ann, garden, "Roll and pull"),
        await owed.cause(),
        await local.run(ann, channel, "/bunny board"),
        await local.done(local.stub.press_unknown(ann, screen(channel), nudge)),
        await local.run(ann, elsewhere, "/happy new"),
        await local.run(ann, elsewhere, "/league new", name="Spring"),
    ]
    assert all("You may not write" in said(answer) for answer in answers)
    assert (len(channel.messages), elsewhere.messages) == (before, [])


async def test_a_share_that_discord_made_private_says_so_and_is_not_used_up(local, monkeypatch):
    guild = local.stub.add_guild(has_bot=False)
    cy = guild.add_member(local.stub.add_user("Cy", has_installed=True))
    result = await local.play_daily(cy, channel := guild.add_channel())
    with monkeypatch.context() as unforeseen:  # as with AutoMod, of which Discord gives no sign
        unforeseen.setattr("bot.chat.places.may_reply_in_public", lambda _: True)
        cy.permissions ^= Permission.USE_EXTERNAL_APPS
        answer = said(await local.press(cy, result, "Share"))
    assert "only to you" in answer and "It is posted" not in answer
    cy.permissions ^= Permission.USE_EXTERNAL_APPS
    assert "It is posted" in said(await local.press(cy, result, "Share"))
    assert len(channel.messages) == 1


async def test_of_six_practice_commands_at_once_each_shows_the_one_game(local, home):
    asked = [local.stub.run(home.ann, home.channel, "/drops practice") for _ in range(6)]
    for each in asked:
        await local.done(each)
    boards = [each.private_replies[0] for each in asked]
    assert len({board.content for board in boards}) == 1
    assert all("Row 1" in board.buttons for board in boards)


async def test_a_clock_that_was_a_year_ahead_leaves_no_timer_there(local, home):
    channel, services = home.channel, local.services
    await local.play_daily(home.ann, channel)
    await local.start_game(channel, home.ann, home.bo, pace="daily")
    await local.run(home.ann, elsewhere := home.guild.add_channel(), "/league new", name="Spring")
    await until(lambda: elsewhere.messages, "the sign-up")

    async def dates():
        day = await services[Daily].days.newest(home.guild.id)
        league = await services[Leagues].newest_in(elsewhere.id)
        return [(moment - local.now()).days for moment in (day.closes_at, league.ends_at)]

    for span in (365, -365):
        local.jump(days=span)
        services.alarm.poke()
        await Lobby(local, home).until(dates, [0, 13])
    assert "Streak: 2 days" in (await local.play_daily(home.ann, channel)).content
