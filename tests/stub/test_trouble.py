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
