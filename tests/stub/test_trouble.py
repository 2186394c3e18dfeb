"""Rate limits and injected faults."""

import asyncio

import aiohttp
import discord
import pytest

from tests.stub import Rate, Stub


async def post(stub, channel, times=1):
    """Post with a client that obeys no limit and never retries. Return each status and headers."""
    url = f"{stub.api_base}/channels/{channel.id}/messages"
    answers = []
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {stub.token}"}) as http:
        for _ in range(times):
            async with http.post(url, json={"content": "Hello"}) as answer:
                answers.append((answer.status, answer.headers))
    return answers


async def test_a_sixth_message_in_one_channel_gets_a_429(stub, guild, channel):
    answers = await post(stub, channel, 6)
    assert [status for status, _ in answers] == [200] * 5 + [429]
    assert "".join(headers["X-RateLimit-Remaining"] for _, headers in answers) == "432100"
    assert (await post(stub, guild.add_channel()))[0][0] == 200


async def test_the_global_limit_spares_interactions(stub, bot, channel, ann, board):
    stub.limiter.overall = Rate(1, 60)
    _, (status, headers) = await post(stub, channel, 2)
    assert (status, headers["X-RateLimit-Global"]) == (429, "true")
    counted = stub.count(counted=True)
    press = stub.press(ann, board, "Roll")
    await (await bot.heard()).response.send_message("Rolled")
    assert (press.callback_type, stub.count(counted=True)) == (4, counted)


async def test_discord_py_paces_itself_and_sits_out_a_429(stub, outlet, channel):
    stub.limiter.per_channel = Rate(2, 0.1)
    stub.faults.fail(429, "create_message", retry_after=0.01)
    await asyncio.gather(*(outlet.send("Hello") for _ in range(5)))
    assert (len(channel.messages), stub.count(status=429)) == (5, 1)
    assert channel.messages[-1].posted_at - channel.messages[0].posted_at > 0.15


@pytest.mark.parametrize("after", [False, True])
async def test_a_request_fails_or_drops_before_or_after_acting(stub, outlet, channel, after):
    stub.faults.fail(503, "create_message", after=after)
    with pytest.raises(discord.DiscordServerError):
        await outlet.send("Failed")
    stub.faults.drop("create_message", after=after)
    with pytest.raises(aiohttp.ClientOSError, match="reset"):
        await outlet.send("Dropped")
    await outlet.send("Fine")
    assert [m.content for m in channel.messages] == ["Failed", "Dropped"] * after + ["Fine"]


async def test_a_delayed_request_lands_though_its_sender_is_gone(stub, guild, channel):
    rule = stub.faults.delay(0.2, channel=channel)
    await post(stub, guild.add_channel())
    assert rule.hits == 0
    sender = asyncio.create_task(post(stub, channel))
    await rule.struck()
    sender.cancel()
    assert channel.messages == []
    assert (await channel.next_message()).content == "Hello"


async def test_random_faults_follow_the_seed():
    async def statuses(seed):
        async with Stub(seed=seed, channel_rate=None) as stub:
            stub.faults.fail(500, rate=0.5)
            return [status for status, _ in await post(stub, stub.add_guild().add_channel(), 20)]

    first = await statuses(1)
    assert set(first) == {200, 500}
    assert first == await statuses(1) != await statuses(2)


async def test_a_route_that_the_stub_lacks_fails_the_test():
    with pytest.RaisesGroup(pytest.RaisesExc(NotImplementedError, match="stickers")):
        async with Stub() as stub, aiohttp.ClientSession() as http:
            await http.get(f"{stub.api_base}/stickers/1")


async def test_a_hung_request_is_acted_on_and_never_answered(stub, outlet, channel):
    hang = stub.faults.hang("create_message")
    posting = asyncio.create_task(outlet.send("Your move"))
    await hang.struck()
    await asyncio.sleep(0.05)
    assert (len(channel.messages), posting.done()) == (1, False)
    posting.cancel()


async def test_a_silence_holds_up_requests_and_events_and_resets_nothing(
    stub, bot, outlet, channel, ann, board
):
    stub.network.silence()
    stub.press(ann, board, "Roll")
    posting = asyncio.create_task(outlet.send("Held up"))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(bot.fetch_user(ann.id), 0.1)
    await asyncio.sleep(0.05)
    assert bot.inbox.empty() and channel.messages == [board]
    stub.network.silence(0.01)
    assert (await posting).content == "Held up"
    assert (await bot.heard()).data["custom_id"] == "roll:1"
    assert (stub.count("get_user"), stub.gateway.logins, stub.gateway.resumes) == (0, 1, 0)


async def test_a_bot_in_a_time_out_cannot_post_until_it_runs_out(stub, bot, guild, outlet, refused):
    guild.time_out_bot(600)
    await bot.wait_for("member_update", timeout=5)
    assert bot.get_guild(guild.id).me.is_timed_out()
    with refused(50013):
        await outlet.send("Your move")
    guild.time_out_bot(0.01)
    await asyncio.sleep(0.02)
    await outlet.send("Your move")


async def test_opening_a_dm_can_be_too_fast(stub, bot, ann, refused):
    stub.faults.fail(400, "create_dm", code=40003)
    with refused(40003, "too fast"):
        await bot.create_dm(discord.Object(ann.id))
    assert (await bot.create_dm(discord.Object(ann.id))).id == stub.dm(ann).id
