"""The real bot under load, beside a bare one: python -m benchmarks.load

Both run as processes against the loopback stub. Prints Markdown tables, and exits with 1 if a
target is missed. It needs Linux, a quiet machine and about a quarter of an hour.

The stub has 2,000 servers, and a tenth of the stored games are unfinished. Presses are offered at
a fixed rate, each in another game, whether or not the earlier ones are done. The bare bot only
acknowledges a press and posts a ready-made picture of the same size. It is spared Discord's limit
and discord.py's sweep of its rate-limit records, which would make it look slower. The CPU target is
for the main process, as that is the one that can fill a core; boards are drawn in another.
"""

import argparse
import asyncio
import gc
import sys
import time
from contextlib import AsyncExitStack, ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory

from benchmarks import memory, stages, traffic
from benchmarks.stored_games import build_world, fill
from benchmarks.traffic import Run, spread
from bot.chat.buttons import read_press
from tests.postgres import Postgres
from tests.stub import BotProcess, Stub, bare_bot_command
from tests.stub.local import screen

RATE, OVERLOAD, CROWDED_RATE = 50, 150, 20
SMALL, LARGE = 10_000, 100_000
MOST_CPU, MOST_GROWTH = 4, 1.2
LEAST_RATE, A_BLINK = 48, 0.1
TURNS = 8


def table(*rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    print(lines[0], "|" + " --- |" * len(rows[0]), *lines[1:], "", sep="\n", flush=True)


def all_met(targets):
    """Names each target that is missed."""
    for name, is_met in targets.items():
        if not is_met:
            print(f"Missed: {name}\n")
    return all(targets.values())


@dataclass
class Subject:
    """A bot with a Discord of its own, and what has been found out about it."""

    stub: Stub
    bot: BotProcess
    channels: list
    steady: Run | None = None
    memory: float = 0
    starts: list = field(default_factory=list)
    turns: list = field(default_factory=list)

    @property
    def cpu_ms(self):
        return fmean(run.cpu_ms for run in self.turns)

    @property
    def by_turn(self):
        return " ".join(f"{run.cpu_ms:.1f}" for run in self.turns)

    @property
    def tree_cpu_ms(self):
        return fmean(run.tree_cpu_ms for run in self.turns)

    @property
    def start(self):
        return median(self.starts)

    async def play(self, rate, seconds):
        gc.freeze()  # or the stub's own collections would show in the bot's figures
        return await traffic.play(self.stub, self.bot, self.channels, rate, seconds)

    async def run_steadily(self, seconds):
        await asyncio.sleep(3)  # discord.py calls itself ready two seconds after the last server
        await self.play(CROWDED_RATE, 10)
        self.steady = await self.play(RATE, seconds)
        self.memory = sum(memory.sizes(self.bot.pid))

    async def restart(self):
        """Timed from launch until the gateway has its servers."""
        await self.bot.stop()
        began = time.monotonic()
        await self.bot.start()
        self.starts.append(time.monotonic() - began)


async def bunnybot(stack, url, stored):
    stub = await stack.enter_async_context(Stub())
    channels = await fill(url, build_world(stub), stored)
    bot = await stack.enter_async_context(BotProcess(stub, database_url=url))
    return Subject(stub, bot, channels)


async def bare_bot(stack, folder, size):
    picture = Path(folder, "board.png")
    picture.write_bytes(stages.picture_nearest(size))
    # Unlimited, or 429s would cost it boards and CPU, and flatter the comparison.
    stub = await stack.enter_async_context(Stub(global_rate=None))
    channels = build_world(stub)
    for channel in channels:
        buttons = {label: label for label in (*traffic.LINES, "My cards", "How to play", "More")}
        channel.add_message(next(iter(channel.guild.members.values())).mention, buttons)
    bot = await stack.enter_async_context(BotProcess(stub, bare_bot_command(picture)))
    return Subject(stub, bot, channels)


async def crowded(subject, finished, seconds):
    """Moves while one person floods and a crowd asks for replays and history."""
    rng, stub, home = Random(0), subject.stub, subject.channels[0]
    flooder = home.guild.add_member("Flooder")

    def look_back(user, channel, action):
        """The press of that button under More."""
        board = screen(channel)
        press = read_press(board.controls[0]["custom_id"])._replace(action=action, argument="")
        stub.press_unknown(user, board, press.custom_id)

    async def flood():
        look_back(flooder, home, "history")

    async def spectate():
        channel = rng.choice(finished)
        user = rng.choice(list(channel.guild.members.values()))
        look_back(user, channel, rng.choice(("replay", "history")))

    run, *_ = await asyncio.gather(
        subject.play(CROWDED_RATE, seconds),
        traffic.at_rate(100, seconds, flood),
        traffic.at_rate(20, seconds, spectate),
    )
    return run


def compare(bare, small, large):
    subjects = (bare, small, large)
    runs = [subject.steady for subject in subjects]
    table(
        (f"{RATE} presses a second", "Bare bot", f"{SMALL:,} games", f"{LARGE:,} games"),
        ("Moves a second", *(f"{run.rate:.1f}" for run in runs)),
        ("To acknowledgement, ms (median / p99)", *(spread(run.acknowledged) for run in runs)),
        ("To board, ms (median / p99)", *(spread(run.boards) for run in runs)),
        ("Missed or refused", *(run.missed + run.refused for run in runs)),
        ("Counted requests a move", *(f"{run.counted / len(run.boards):.4f}" for run in runs)),
        ("Answers of 429", *(run.too_many for run in runs)),
        ("Memory of all its processes, MiB", *(f"{subject.memory:.0f}" for subject in subjects)),
        ("CPU a move, main process, ms", *(f"{subject.cpu_ms:.1f}" for subject in subjects)),
        ("The same, turn by turn", *(each.by_turn for each in subjects)),
        ("CPU a move, all processes, ms", *(f"{each.tree_cpu_ms:.1f}" for each in subjects)),
        ("Start-up, s", *(f"{subject.start:.2f}" for subject in subjects)),
    )
    growth = f"{LARGE:,} games against {SMALL:,}"
    ratios = [
        ("The main process's CPU against the bare bot's", large.cpu_ms / bare.cpu_ms, MOST_CPU),
        (f"CPU a move, {growth}", large.cpu_ms / small.cpu_ms, MOST_GROWTH),
        (f"Start-up, {growth}", large.start / small.start, MOST_GROWTH),
        (f"Memory, {growth}", large.memory / small.memory, MOST_GROWTH),
    ]
    table(("Ratio", "Measured", "At most"), *((n, f"{r:.2f}", most) for n, r, most in ratios))
    whole = large.tree_cpu_ms / bare.tree_cpu_ms
    print(f"All processes together take {whole:.2f} times the bare bot's CPU.\n")
    ours, turns = runs[1:], [run for subject in subjects for run in subject.turns]
    return all_met(
        {
            f"{LEAST_RATE} moves a second": all(run.rate >= LEAST_RATE for run in ours),
            "One counted request a move": all(run.counted == len(run.boards) for run in ours),
            "No press missed or refused": not any(r.missed + r.refused for r in (*ours, *turns)),
            **{name: ratio <= most for name, ratio, most in ratios},
        }
    )


async def strain(subject, finished, seconds):
    calm = await subject.play(CROWDED_RATE, seconds)
    overloading = asyncio.create_task(subject.play(OVERLOAD, seconds))
    peak = sum(await memory.peak_during(overloading, subject.bot.pid))
    overload = overloading.result()
    crowd = await crowded(subject, finished, seconds)
    trials = {
        f"{CROWDED_RATE} presses a second": calm,
        "The same, with a flood and a crowd": crowd,
        f"{OVERLOAD} presses a second": overload,
    }
    table(
        ("Trial", "Moves a second", "Told to wait", "Missed", "To acknowledgement", "To board"),
        *(
            (name, f"{r.rate:.1f}", r.refused, r.missed, spread(r.acknowledged), spread(r.boards))
            for name, r in trials.items()
        ),
    )
    print(f"Peak memory past capacity: {peak:.0f} MiB\n")
    return all_met(
        {
            "A flood disturbs no move": not crowd.refused and median(crowd.boards) < A_BLINK,
            "At most twice the memory past capacity": peak <= 2 * subject.memory,
            "No press missed under strain": not any(run.missed for run in trials.values()),
        }
    )


async def measure(folder, urls, seconds):
    """Returns whether the targets are met, and the CPU a move of the bare bot and of ours."""
    async with AsyncExitStack() as stack:
        small = await bunnybot(stack, urls[0], SMALL)
        await small.run_steadily(seconds)
        large = await bunnybot(stack, urls[1], LARGE)
        played = set(large.channels)
        await large.run_steadily(seconds)
        bare = await bare_bot(stack, folder, median(large.steady.sizes))
        await bare.run_steadily(seconds)
        # By turns, because a shared machine's speed drifts from one minute to the next.
        for subject in (bare, small, large) * TURNS:
            subject.turns.append(await subject.play(RATE, seconds / 24))
        met = await strain(large, list(played - set(large.channels)), seconds / 6)
        for subject in (bare, small, large) * TURNS:
            await subject.restart()
        return compare(bare, small, large) and met, bare.cpu_ms, large.tree_cpu_ms


async def main(seconds, postgres):
    with TemporaryDirectory() as folder, ExitStack() as stack:
        urls = [f"sqlite:///{folder}/{size}.db" for size in (SMALL, LARGE)]
        if postgres:
            cluster = stack.enter_context(Postgres())
            urls = [cluster.new_database() for _ in urls]
        met, bare, whole = await measure(folder, urls, seconds)
        parts = await stages.measure(urls[1]) | {"What the bare bot does too": bare}
        parts["The rest: shrinking the old board, hand-overs, logs"] = whole - sum(parts.values())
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
