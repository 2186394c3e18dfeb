"""A game night of 60 beside other games' presses: python -m benchmarks.night

The real bot runs against the loopback stub, and every player answers in three seconds. Prints a
Markdown table, and exits with 1 if a target is missed. It needs Linux, a quiet machine and about
five minutes.
"""

import argparse
import asyncio
import gc
import sys
import time
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import traffic
from benchmarks.leagues import MOST_MEDIAN, STORED, play_until
from benchmarks.load import table
from benchmarks.stored_games import build_world, fill
from bot.leagues.rules.pairings import MOST_PLAYERS
from tests.nights import Night
from tests.stub import BotProcess, Stub

MOST_LATE = 10
"""Seconds from a round's time until its last table has a board and its players are told."""


async def missed(presses):
    """Those that were not acknowledged in time, or were refused."""
    answers = await asyncio.gather(*(p.acknowledged() for p in presses), return_exceptions=True)
    paired = zip(presses, answers, strict=True)
    return sum(isinstance(answer, Exception) or bool(p.private_replies) for p, answer in paired)


async def measure(night, play, options):
    async def calm(seconds):
        until = time.monotonic() + seconds
        return await play_until(play, lambda: time.monotonic() > until)

    await calm(5)  # to warm up
    await night.sign_up(rounds=2)
    gc.freeze()  # or the stub's own collections would show in the bot's figures
    runs = {"Before": await calm(options.calm)}
    async with night.playing(options.answer_in):
        night.start()
        runs["Round 1"] = await play_until(play, night.next_round_at)
        due = night.next_round_at() - time.time() + time.monotonic()
        runs["The break"] = await calm(due - time.monotonic() - 4)
        runs["Round 2"] = await play_until(play, night.is_over)
    # The seating goes out once every table is open, and perhaps just before the last one's board.
    boards = (
        next(m for m in t.messages if m.posted_at > due and m.versions[0].attachments)
        for t in night.channel.threads
    )
    return runs, max(message.posted_at for message in (night.seatings()[1], *boards)) - due


def report(runs, late, night_missed, presses):
    # Before and in the break together, because a shared machine's speed drifts.
    calm = median(runs["Before"].boards + runs["The break"].boards)
    ratios = {name: median(run.boards) / calm for name, run in runs.items()}
    table(
        ("Other games", "Seconds", "To board, ms (median / p99)", "Against no round", "Missed"),
        *(
            (
                name,
                f"{run.seconds:.0f}",
                traffic.spread(run.boards),
                f"{ratios[name]:.2f}",
                run.missed,
            )
            for name, run in runs.items()
        ),
    )
    print(
        f"The night missed {night_missed} of {presses} presses, and dealt round 2 in {late:.1f} s."
    )
    print(f"Targets: at most {MOST_MEDIAN} times, none missed, and {MOST_LATE} seconds.")
    none_missed = not night_missed and not any(run.missed for run in runs.values())
    return (
        none_missed
        and late <= MOST_LATE
        and max(ratios["Round 1"], ratios["Round 2"]) <= MOST_MEDIAN
    )


async def main(options):
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/games.db"
        async with Stub() as stub:
            channels = await fill(url, build_world(stub), options.stored)
            night = Night(stub, stub.add_guild().add_channel(), options.players)
            async with BotProcess(stub, database_url=url) as bot:
                await asyncio.sleep(3)  # discord.py is ready two seconds after the last server
                play = partial(traffic.play, stub, bot, channels, options.rate)
                runs, late = await measure(night, play, options)
                return report(runs, late, await missed(night.presses), len(night.presses))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rate", type=int, default=20, help="presses a second in other games")
    parser.add_argument("--players", type=int, default=MOST_PLAYERS)
    parser.add_argument("--stored", type=int, default=STORED, help="other games in the database")
    parser.add_argument("--answer-in", type=float, default=3, help="seconds for a night's turn")
    parser.add_argument("--calm", type=int, default=15, help="seconds measured before the night")
    sys.exit(0 if asyncio.run(main(parser.parse_args())) else 1)
