"""Our uses of discord.py's private parts, on a real client against the stub."""

# ruff: noqa: F811

import asyncio
import time
from types import SimpleNamespace

import discord
import pytest
import simcord
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat import internals, rate_limits
from tests.stub import Rate
from tests.stub.conftest import Client, ann, board, bot, channel, connect, guild, outlet, stub  # noqa: F401
from tests.stub.stub import NONCE_WINDOW


@pytest.fixture(autouse=True)
def tuned(monkeypatch):
    async def setup_hook(client):
        internals.tune_requests(client, rate_limits.Gate(), lambda request, send: send(request))

    monkeypatch.setattr(Client, "setup_hook", setup_hook)
    monkeypatch.setattr(DiscordWebSocket, "log_receive", DiscordWebSocket.log_receive)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(internals, "REQUEST_TIMEOUT", 0.4)
    monkeypatch.setattr(internals, "PROBE_EVERY", 0)


@pytest.fixture
def skip(monkeypatch):
    """Call it to move on the clock that our own code reads."""
    skipped = []
    clock = SimpleNamespace(
        monotonic=lambda: time.monotonic() + sum(skipped), perf_counter=time.perf_counter
    )
    monkeypatch.setattr(internals, "time", clock)
    monkeypatch.setattr(rate_limits, "time", clock)
    return skipped.append


def open_thread(bot, channel):
    public = discord.ChannelType.public_thread
    return bot.get_channel(channel.id).create_thread(name="Game", type=public)


async def test_all_fifty_threads_open_and_only_the_next_is_refused(stub, bot, channel):
    stub.limiter.overall = None
    async with asyncio.timeout(10):
        for _ in range(50):
            await open_thread(bot, channel)
        with pytest.raises(discord.RateLimited) as refusal:
            await open_thread(bot, channel)
    assert 280 < refusal.value.retry_after <= 300
    assert (len(channel.threads), stub.count(status=429)) == (50, 0)


async def test_of_sixty_threads_at_once_ten_are_refused_without_asking(stub, bot, channel):
    stub.limiter.overall = None
    opening = asyncio.gather(
        *(open_thread(bot, channel) for _ in range(60)), return_exceptions=True
    )
    kinds = [type(outcome) for outcome in await asyncio.wait_for(opening, 10)]
    assert kinds == [discord.Thread] * 50 + [discord.RateLimited] * 10
    assert stub.count(status=429) == 0


async def test_a_short_limit_is_waited_out(stub, outlet, channel):
    stub.limiter.per_channel = Rate(3, 0.2)
    await asyncio.gather(*(outlet.send(str(number)) for number in range(8)))
    assert (len(channel.messages), stub.count(status=429)) == (8, 0)


async def test_the_last_request_of_a_window_returns_at_once(stub, outlet, channel):
    stub.limiter.per_channel = Rate(1, 25)
    sent = await asyncio.wait_for(outlet.send("Your move"), 10)
    assert sent.id == channel.newest().id


async def test_a_429_is_waited_out_only_if_it_is_short(stub, outlet, channel):
    stub.faults.fail(429, "create_message", retry_after=0.05)
    await outlet.send("First")
    stub.faults.fail(429, "create_message", retry_after=31)
    with pytest.raises(discord.RateLimited):
        await outlet.send("Second")
    assert [message.content for message in channel.messages] == ["First"]


async def test_a_queue_behind_a_hung_request_gives_up(stub, outlet, monkeypatch):
    monkeypatch.setattr(rate_limits, "LONGEST_WAIT", 0.1)
    hang = stub.faults.hang("create_message")
    first = asyncio.create_task(outlet.send("First"))
    await hang.struck()
    with pytest.raises(discord.RateLimited):
        await outlet.send("Second")
    first.cancel()


async def test_idle_buckets_are_swept_but_not_for_each_new_channel(skip, bot, monkeypatch):
    monkeypatch.setattr(rate_limits, "IDLE_AFTER", 0)
    for number in range(300):
        bot.http.get_ratelimit(f"channel {number}")
    assert len(bot.http._buckets) >= 300
    skip(internals.SWEEP_EVERY)
    bot.http.get_ratelimit("another")
    assert list(bot.http._buckets) == ["another"]


async def test_an_unanswered_post_times_out_and_its_retry_is_no_double(
    impatient, stub, outlet, channel
):
    stub.faults.hang("create_message")
    posting = asyncio.create_task(outlet.send("Your move", nonce="7"))
    await asyncio.wait([posting], timeout=5)
    assert isinstance(posting.exception(), TimeoutError)
    again = await outlet.send("Your move", nonce="7")
    assert [message.id for message in channel.messages] == [again.id]


def test_a_request_times_out_well_inside_the_nonce_window():
    assert internals.REQUEST_TIMEOUT <= NONCE_WINDOW / 10


async def test_an_unanswered_reply_to_a_press_times_out(impatient, stub, bot, ann, board):
    stub.faults.hang("callback")
    stub.press(ann, board, "Roll")
    deferring = asyncio.create_task((await bot.heard()).response.defer())
    await asyncio.wait([deferring], timeout=5)
    assert isinstance(deferring.exception(), TimeoutError)


async def test_a_quiet_gateway_outlives_the_request_timeout(impatient, stub, bot):
    await asyncio.sleep(2 * internals.REQUEST_TIMEOUT)
    assert await internals.answers(bot, 0)
    assert (stub.gateway.logins, stub.gateway.resumes) == (1, 0)


async def test_closing_does_not_wait_for_a_silent_gateway(stub, bot):
    stub.network.silence()
    closing = asyncio.create_task(bot.close())
    await asyncio.wait([closing], timeout=5)
    assert closing.done()


async def test_a_shard_answers_only_while_it_hears_discord(impatient, stub, connect):
    bot = await connect(shard_count=3, shard_ids=[0, 1])
    assert [await internals.answers(bot, shard) for shard in range(3)] == [True, True, False]
    stub.network.silence()
    assert not await internals.answers(bot, 0, within=0.1)
    disconnected = asyncio.create_task(bot.wait_for("shard_disconnect", timeout=5))
    await asyncio.sleep(0)
    stub.gateway.drop(0)
    await disconnected
    assert not await internals.answers(bot, 0)
    stub.network.restore()
    await stub.gateway.ready(shards=[0, 1])
    assert await internals.answers(bot, 0)


async def test_many_questions_share_one_heartbeat(stub, bot, monkeypatch):
    assert internals.PROBE_EVERY >= 1
    monkeypatch.setattr(internals, "PROBE_EVERY", 60)
    before = stub.gateway.heartbeats
    assert all(await asyncio.gather(*(internals.answers(bot, 0) for _ in range(200))))
    assert all([await internals.answers(bot, 0) for _ in range(200)])
    assert stub.gateway.heartbeats == before + 1


async def test_a_question_is_not_taken_for_a_late_heartbeat(stub, bot):
    bot._get_websocket(shard_id=0)._keep_alive._last_send -= 40
    assert await internals.answers(bot, 0)
    assert bot.latency < 40


async def test_a_user_install_is_seen_whoever_presses(stub, bot, ann):
    @bot.tree.command(description="Play anywhere")
    @discord.app_commands.allowed_installs(guilds=True, users=True)
    async def play(interaction):
        await interaction.response.send_message("Hello")

    await bot.tree.sync()
    cy = stub.add_user("Cy", has_installed=True)
    message = await stub.run(cy, stub.add_dm(cy, ann), "/play").reply()
    await bot.heard()
    stub.press_unknown(ann, message, "join")
    installs = internals.installs_behind(await bot.heard())
    assert (installs.user, installs.guild) == (True, False)


async def test_another_server_gets_the_requests_and_the_websocket(stub, monkeypatch):
    # The stub notes a path that it lacks, so a setting that had no effect fails the test.
    monkeypatch.setattr(discord.http.Route, "BASE", f"{stub.world.origin}/wrong")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"{stub.gateway.url}/wrong"))
    internals.use_api_base(stub.api_base + "/")
    async with Client(shard_count=1) as client:
        await client.login(stub.token)
        await internals.use_gateway_of(client)
        connecting = asyncio.create_task(client.connect())
        await stub.gateway.ready()
        connecting.cancel()
    assert stub.gateway.logins == 1


async def test_simcord_is_never_silent():
    client = Client(shard_count=1)
    async with simcord.run(client):
        assert await internals.answers(client, 0)
