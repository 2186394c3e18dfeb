"""Other games' presses while 5,000 servers close their day: python -m benchmarks.midnight

The real bot runs against the loopback stub. Prints a Markdown table, and exits with 1 if a
target is missed. It needs Linux, a quiet machine and about five minutes.

Every summary must come once, in at most 1.5 times as long as the requests that games leave over
allow.
"""

import argparse
import asyncio
import gc
import sys
import time
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import traffic
from benchmarks.daily import history
from benchmarks.leagues import play_until
from benchmarks.load import table
from benchmarks.stored_games import build_world, fill
from bot.chat.rate_limits import REQUESTS_A_SECOND
from bot.daily import schema
from bot.daily.store import DayStore
from bot.settings.model import ServerSettings
from bot.settings.schema import servers
from bot.storage.database import Database, long_transaction
from tests.stub import BotProcess, Stub

STORED, PLAYERS = 20_000, 5
MOST_MEDIAN = 1.5
"""Times as long to a press's board as on a calm evening."""
MOST_TIME = 1.5
"""Times as long as the summaries would take if they used every request that games leave over."""


async def fill_days(database, channels):
    """Each server has an open day, which five members have finished."""
    ((day,), moves), rows = history(0, 0), {}
    for channel in channels:
        here = {"guild_id": channel.guild.id}
        settings = asdict(ServerSettings(summary_channel_id=channel.id, welcomed=True))
        rows.setdefault(servers, []).append(here | settings)
        theirs = replace(day, key=f"{channel.id:x}", due_at=day.closes_at, **here)
        rows.setdefault(schema.days, []).append(DayStore.row(theirs))
        for n in range(1, PLAYERS + 1):
            who, score = here | {"user_id": n}, (channel.id + 7 * n) % 40
            named = {"name": f"Member {channel.id % 9973} {n}", "username": f"member{n}"}
            played = {"number": 1, "moves": moves, "score": score, "streak": 1, "shared": False}
            rows.setdefault(schema.names, []).append(who | named)
            rows.setdefault(schema.plays, []).append(who | played | {"finished_at": day.opens_at})
    async with long_transaction(database.url) as connection:
        for into, values in rows.items():
            await connection.execute(into.insert(), values)


async def measure(stub, database, play, channels, calm_for):
    async def calm(seconds):
        until = time.monotonic() + seconds
        return await play_until(play, lambda: time.monotonic() > until)

    await calm(calm_for / 2)  # to warm up
    gc.freeze()  # or the stub's own collections would show in the bot's figures
    before = await calm(calm_for)
    midnight, days = datetime.now(UTC) + timedelta(seconds=1), schema.days
    closing = days.update().values(closes_at=midnight, due_at=midnight, version=days.c.version + 1)
    await database.write(closing)
    stub.add_guild().remove_bot()  # which makes the bot read its timers afresh
    await asyncio.sleep((midnight - datetime.now(UTC)).total_seconds())
    began = time.monotonic()
    during = await play_until(play, lambda: all(channel.messages for channel in channels))
    took = max(channel.messages[0].posted_at for channel in channels) - began
    return {"Before": before, "Midnight": during, "After": await calm(calm_for)}, took


def report(runs, took, channels, rate):
    # Before and after together, because a shared machine's speed drifts.
    calm, during = median(runs["Before"].boards + runs["After"].boards), runs["Midnight"]
    titles = ("Seconds", "To board, ms (median / p99)", "Against calm", "Missed or refused")
    table(
        (f"{rate} presses a second", *titles, "Answers of 429"),
        *(
            (
                *(name, f"{run.seconds:.0f}", traffic.spread(run.boards)),
                *(f"{median(run.boards) / calm:.2f}", run.missed, run.too_many),
            )
            for name, run in runs.items()
        ),
    )
    allowed = len(channels) / (REQUESTS_A_SECOND - during.rate)
    once = sum(len(channel.messages) == 1 for channel in channels)
    print(
        f"{once:,} of {len(channels):,} summaries came once, in {took:.0f} s: "
        f"{took / allowed:.2f} times what the requests left over allow."
    )
    print(f"Targets: at most {MOST_MEDIAN} against calm, and {MOST_TIME} for the summaries.")
    in_time = median(during.boards) / calm <= MOST_MEDIAN and took / allowed <= MOST_TIME
    return in_time and once == len(channels) and not any(run.missed for run in runs.values())


async def main(count, rate, calm_for):
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/games.db"
        async with Stub() as stub:
            world = build_world(stub)
            playing = await fill(url, world, min(STORED, 10 * count))
            guilds = list(dict.fromkeys(channel.guild for channel in world))[:count]
            guilds += [stub.add_guild() for _ in range(count - len(guilds))]
            channels, database = [guild.add_channel() for guild in guilds], Database(url)
            try:
                await fill_days(database, channels)
                async with BotProcess(stub, database_url=url) as bot:
                    await asyncio.sleep(3)  # discord.py is ready two seconds after the last server
                    play = partial(traffic.play, stub, bot, playing, rate)
                    runs, took = await measure(stub, database, play, channels, calm_for)
            finally:
                await database.close()
            return report(runs, took, channels, rate)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--servers", type=int, default=5_000, help="that close their day at once")
    parser.add_argument("--rate", type=int, default=20, help="presses a second in other games")
    parser.add_argument("--calm", type=int, default=15, help="seconds, before and after")
    given = parser.parse_args()
    sys.exit(0 if asyncio.run(main(given.servers, given.rate, given.calm)) else 1)
