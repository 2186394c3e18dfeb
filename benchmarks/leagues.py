"""Other games' presses while a league of 100 starts and ends: python -m benchmarks.leagues

The real bot runs against the loopback stub. Prints a Markdown table, and exits with 1 if the
target is missed. It needs Linux, a quiet machine and about three minutes.
"""

import argparse
import asyncio
import gc
import sys
import time
from functools import partial
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks import traffic
from benchmarks.load import table
from benchmarks.stored_games import build_world, fill
from bot.leagues.rules.sign_up import MOST_PLAYERS
from tests.stub import BotProcess, Stub

STORED, SLICE = 10_000, 3
MOST_MEDIAN, MOST_NINTH_DECILE = 1.5, 3
"""Times as long to a press's board as with no league."""
PATIENCE = 600


async def sign_up(stub, channel):
    people = [channel.guild.add_member(f"Entrant {n}") for n in range(MOST_PLAYERS)]
    asked = stub.run(people[0], channel, "/league new", name="Spring")
    await channel.next_message(after=asked, button="Join")
    for person in people:
        await stub.press(person, channel, "Join").private_reply()
        await asyncio.sleep(0.05)
    return people[0]


async def play_until(play, is_done):
    """The presses of one run after another, and how long it took for `is_done` to hold."""
    whole, began = traffic.Run(), time.monotonic()
    while not is_done():
        if time.monotonic() - began > PATIENCE:
            raise TimeoutError(f"The league was not done in {PATIENCE} seconds.")
        run = await play(SLICE)
        whole.boards += run.boards
        whole.acknowledged += run.acknowledged
        whole.missed += run.missed + run.refused
        whole.too_many += run.too_many
    whole.seconds = time.monotonic() - began
    return whole


async def measure(stub, play):
    home = stub.add_guild().add_channel()

    def every_thread_has(button):
        return sum(bool(thread.newest(button)) for thread in home.threads) == MOST_PLAYERS

    async def calm(seconds):
        until = time.monotonic() + seconds
        return await play_until(play, lambda: time.monotonic() > until)

    await calm(5)  # to warm up
    organiser = await sign_up(stub, home)
    gc.freeze()  # or the stub's own collections would show in the bot's figures
    before = await calm(15)
    stub.press(organiser, home, "Start")
    start = await play_until(play, lambda: every_thread_has("Row 1"))
    after = await calm(15)
    menu = await stub.press(organiser, home, "Manage").private_reply()
    stub.press(organiser, menu, "End")
    await play_until(play, lambda: "End league" in menu.buttons)
    stub.press(organiser, menu, "End league")
    end = await play_until(play, lambda: home.newest("Next season"))
    return {"Before": before, "The league starts": start, "After": after, "The league ends": end}


def report(runs, rate):
    # Before and after together, because a shared machine's speed drifts.
    calm = runs["Before"].boards + runs["After"].boards

    def ratios(run):
        ninth, calm_ninth = (quantiles(boards, n=10)[-1] for boards in (run.boards, calm))
        return median(run.boards) / median(calm), ninth / calm_ninth

    titles = ("Seconds", "To acknowledgement", "To board, ms (median / p99)", "Against no league")
    table(
        (f"{rate} presses a second", *titles, "Missed or refused", "Answers of 429"),
        *(
            (
                *(name, f"{run.seconds:.0f}"),
                *(traffic.spread(run.acknowledged), traffic.spread(run.boards)),
                "{:.2f} at the median, {:.2f} at p90".format(*ratios(run)),
                *(run.missed, run.too_many),
            )
            for name, run in runs.items()
        ),
    )
    print(f"Target for the start: at most {MOST_MEDIAN} and {MOST_NINTH_DECILE}, with none missed.")
    middle, ninth = ratios(runs["The league starts"])
    none_missed = not any(run.missed for run in runs.values())
    return middle <= MOST_MEDIAN and ninth <= MOST_NINTH_DECILE and none_missed


async def main(rate):
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/games.db"
        # Without Discord's limit on new threads, which would only spread the league's work out.
        async with Stub(thread_rate=None) as stub:
            channels = await fill(url, build_world(stub), STORED)
            async with BotProcess(stub, database_url=url) as bot:
                await asyncio.sleep(3)  # discord.py is ready two seconds after the last server
                play = partial(traffic.play, stub, bot, channels, rate)
                return report(await measure(stub, play), rate)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rate", type=int, default=20, help="presses a second in other games")
    sys.exit(0 if asyncio.run(main(parser.parse_args().rate)) else 1)
