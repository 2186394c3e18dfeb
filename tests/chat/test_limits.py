import asyncio
import time

from bot.chat.rate_limits import RequestLimit


async def test_a_delayed_request_holds_back_the_one_that_reuses_its_turn():
    """Or the two could reach Discord within one second, which draws a 429."""
    pacer, seen = RequestLimit(share=1 / 50), []

    async def request(delay):
        async with pacer.turn():
            await asyncio.sleep(delay)
            seen.append(time.perf_counter())

    await asyncio.gather(request(0), request(0.3), request(0))
    assert seen[2] - seen[1] > 0.9
