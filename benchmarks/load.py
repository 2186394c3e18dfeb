"""The real bot under load, beside a bare one: python -m benchmarks.load

Both run as processes against the loopback stub. Prints Markdown tables, and exits with 1 if a
target is missed. It needs Linux, a quiet machine and about ten minutes.
"""

import argparse
import asyncio
import gc
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import stages, traffic
from benchmarks.stored_games import build_world, fill
from benchmarks.traffic import spread
from tests.postgres import Postgres
from tests.stub import BotProcess, Stub, bare_bot_command

RATE, OVERLOAD, CROWDED_RATE = 50, 150, 20
SMALL, LARGE = 10_000, 100_000
MOST_CPU, MOST_GROWTH = 5, 1.2
LEAST_RATE, A_BLINK = 48, 0.1
MIB = 2**20


def table(*rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    print(lines[0], "|" + " --- |" * len(rows[0]), *lines[1:], "", sep="\n", flush=True)


async def warm_up(stub, bot, channels):
    await asyncio.sleep(3)  # discord.py calls itself ready two seconds after the last server
    await traffic.play(stub, bot, channels, CROWDED_RATE, 10)


async def start_up_seconds(bot):
    """From launch until the gateway has its servers, the median of five."""
    times = []
    for _ in range(5):
        await bot.stop()
        began = time.monotonic()
        await bot.start()
        times.append(time.monotonic() - began)
    return median(times)


async def crowded(stub, bot, channels, finished, seconds):
    """Moves while one person floods and a crowd asks for replays and history."""
    rng, home = Random(0), channels[0]
    flooder = home.guild.add_member("Flooder")

    async def flood():
        stub.run(flooder, home, "/drops history")

    async def spectate():
        channel = rng.choice(finished)
        user = rng.choice(list(channel.guild.members.values()))
        stub.run(user, channel, rng.choice(("/drops replay", "/drops history")))

    run, *_ = await asyncio.gather(
        traffic.play(stub, bot, channels, CROWDED_RATE, seconds),
        traffic.at_rate(100, seconds, flood),
        traffic.at_rate(20, seconds, spectate),
    )
    return run


async def measure_bunnybot(url, stored, seconds):
    async with Stub() as stub:
        channels = await fill(url, build_world(stub), stored)
        played = set(channels)
        gc.freeze()  # or the stub's own collections would show in the bot's figures
        async with BotProcess(stub, database_url=url) as bot:
            found = {"start": await start_up_seconds(bot)}
            await warm_up(stub, bot, channels)
            found["steady"] = await traffic.play(stub, bot, channels, RATE, seconds)
            found["memory"] = bot.memory() / MIB
            if stored == LARGE:
                finished = list(played - set(channels))
                found["calm"] = await traffic.play(stub, bot, channels, CROWDED_RATE, seconds / 6)
                found["overload"] = await traffic.play(stub, bot, channels, OVERLOAD, seconds / 6)
                found["peak"] = bot.memory(peak=True) / MIB
                found["crowded"] = await crowded(stub, bot, channels, finished, seconds / 6)
            await bot.stop()
    print(f"{stored:,} games: {found['steady'].cpu_ms:.1f} ms of CPU a move", file=sys.stderr)
    return found


async def measure_bare(folder, size, seconds):
    picture = Path(folder, "board.png")
    picture.write_bytes(stages.picture_nearest(size))
    # Unlimited, or 429s would cost it boards and CPU, and flatter the comparison.
    async with Stub(global_rate=None) as stub:
        channels = build_world(stub)
        for channel in channels:
            buttons = {label: label for label in (*traffic.LINES, "My cards", "Describe")}
            channel.add_message(next(iter(channel.guild.members.values())).mention, buttons)
        gc.freeze()
        async with BotProcess(stub, bare_bot_command(picture)) as bot:
            start = await start_up_seconds(bot)
            await warm_up(stub, bot, channels)
            steady = await traffic.play(stub, bot, channels, RATE, seconds)
            return {"start": start, "steady": steady, "memory": bot.memory() / MIB}


def report(bare, small, large):
    runs = [found["steady"] for found in (bare, small, large)]
    table(
        (f"{RATE} presses a second", "Bare bot", f"{SMALL:,} games", f"{LARGE:,} games"),
        ("Moves a second", *(f"{run.rate:.1f}" for run in runs)),
        ("To acknowledgement, ms (median / p99)", *(spread(run.acknowledged) for run in runs)),
        ("To board, ms (median / p99)", *(spread(run.boards) for run in runs)),
        ("Missed the 3 seconds, or refused", *(run.missed + run.refused for run in runs)),
        ("Counted requests a move", *(f"{run.counted / len(run.boards):.2f}" for run in runs)),
        ("Answers of 429", *(run.too_many for run in runs)),
        ("CPU a move, ms", *(f"{run.cpu_ms:.1f}" for run in runs)),
        ("Start-up, s", *(f"{found['start']:.2f}" for found in (bare, small, large))),
        ("Memory, MiB", *(f"{found['memory']:.0f}" for found in (bare, small, large))),
    )
    growth = f"{LARGE:,} games against {SMALL:,}"
    ratios = [
        ("CPU a move against the bare bot", runs[2].cpu_ms / runs[0].cpu_ms, MOST_CPU),
        (f"CPU a move, {growth}", runs[2].cpu_ms / runs[1].cpu_ms, MOST_GROWTH),
        (f"Start-up, {growth}", large["start"] / small["start"], MOST_GROWTH),
        (f"Memory, {growth}", large["memory"] / small["memory"], MOST_GROWTH),
    ]
    table(("Ratio", "Measured", "At most"), *((n, f"{r:.2f}", most) for n, r, most in ratios))
    trials = {
        f"{CROWDED_RATE} presses a second": large["calm"],
        "The same, with a flood and a crowd": large["crowded"],
        f"{OVERLOAD} presses a second": large["overload"],
    }
    table(
        ("Trial", "Moves a second", "Told to wait", "Missed", "To acknowledgement", "To board"),
        *(
            (name, f"{r.rate:.1f}", r.refused, r.missed, spread(r.acknowledged), spread(r.boards))
            for name, r in trials.items()
        ),
    )
    print(f"Peak memory past capacity: {large['peak']:.0f} MiB\n")
    missed = sum(run.missed for run in (*runs[1:], *trials.values()))
    smooth = all(
        run.rate >= LEAST_RATE and not run.refused and run.counted == len(run.boards)
        for run in runs[1:]
    )
    unmoved = not large["crowded"].refused and median(large["crowded"].boards) < A_BLINK
    bounded = large["peak"] <= 2 * large["memory"]
    return (
        smooth
        and unmoved
        and bounded
        and not missed
        and all(ratio <= most for _, ratio, most in ratios)
    )


async def main(seconds, postgres):
    with TemporaryDirectory() as folder, ExitStack() as stack:
        urls = [f"sqlite:///{folder}/{size}.db" for size in (SMALL, LARGE)]
        if postgres:
            cluster = stack.enter_context(Postgres())
            urls = [cluster.new_database() for _ in urls]
        small = await measure_bunnybot(urls[0], SMALL, seconds)
        large = await measure_bunnybot(urls[1], LARGE, seconds)
        bare = await measure_bare(folder, median(large["steady"].sizes), seconds)
        met = report(bare, small, large)
        parts = await stages.measure(urls[1])
        whole = large["steady"].cpu_ms
        parts["What the bare bot does too"] = bare["steady"].cpu_ms
        parts["The rest: retiring the old buttons, hand-overs, logs"] = whole - sum(parts.values())
        table(("A move's CPU", "ms"), *((name, f"{ms:.1f}") for name, ms in parts.items()))
        with suppress(FileNotFoundError):
            size = Path(folder, f"{LARGE}.db").stat().st_size
            print(f"SQLite takes {size / LARGE / 1024:.1f} KiB a game")
    return met


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=120, help="of steady load on each bot")
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    sys.exit(0 if asyncio.run(main(**vars(parser.parse_args()))) else 1)
