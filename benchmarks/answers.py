"""Every command and button, on a small database and a large one: python -m benchmarks.answers

The real bot runs against the loopback stub, in this process. All the stored games are on one
server, and two of its members have played every one. Two more rounds hold each request 150 ms.
The first tour, on a large database, also fills this process's caches of pictures and scores. Growth
is therefore taken from the two tours after it, small and large, which both find those caches full.

Prints a Markdown table, worst first. Exits with 1 if a target is missed, or if a command or button
is in no scene of answer_cases.py.
"""

import argparse
import asyncio
import gc
import sys
from collections import defaultdict
from functools import partial
from statistics import median
from typing import NamedTuple

import pytest

from benchmarks import answer_cases, daily, profile, round_trips
from benchmarks.answer_cases import SCENES
from benchmarks.load import table
from benchmarks.visits import Visit, add_server, everything, refusals_of
from tests.chance import CHANCE
from tests.stub.local import open_local_bot

SMALL, LARGE = 100, 10_000
MOST_CPU, MOST_GROWTH = 0.25, 2


class Row(NamedTuple):
    name: str
    scene: str
    first: float
    small: float
    large: float
    trips: float
    """As a share of the bare bot's two."""
    is_acknowledgement: bool
    has_file: bool

    @property
    def gap(self):
        """The worst of its figures, as a multiple of that figure's target."""
        gaps = [max(self.first, self.small, self.large) / MOST_CPU]
        if self.name not in answer_cases.TOUCH_EVERY_GAME:
            gaps.append(self.large / self.small / MOST_GROWTH)
        if not answer_cases.may_wait(self.name, self.scene):
            if not self.is_acknowledgement:
                gaps.append(1 / round_trips.MOST)
            elif not self.has_file and self.name not in answer_cases.ASK_DISCORD:
                gaps.append(self.trips / round_trips.MOST)
        return max(gaps)


def lag_for(lag, scene, name):
    return 0 if answer_cases.may_wait(name, scene) else lag


async def tour(url, games, scenes, lags):
    """The timings of each round by name and scene, and the names that no scene has."""
    rounds = defaultdict(list)
    with pytest.MonkeyPatch.context() as monkeypatch:
        async with open_local_bot(url, monkeypatch, thread_rate=None) as local:
            members, channel = add_server(local.stub)
            await profile.fill_games(url, channel, members[:-1], games, local.now())
            await local.start()
            refusals = refusals_of(monkeypatch)
            for number, lag in enumerate(lags):
                for scene in scenes:
                    CHANCE.seed(f"{scene} {number}")
                    gc.freeze()  # or collecting the stub's world would show in the figures
                    visit = Visit(local, members, channel, refusals, partial(lag_for, lag, scene))
                    await visit.skip(days=1)  # which renews every allowance
                    await SCENES[scene](visit)
                    for name, timings in visit.timings.items():
                        rounds[name, scene].append(timings)
            return rounds, everything(local.stub) - {name for name, _ in rounds}


def cpu_of(rounds):
    """The slowest use in a round, such as a game's last move, in the least disturbed round."""
    return min(max(timing.cpu for timing in timings) for timings in rounds)


async def main(scenes, rounds, postgres, most):
    quick, slow = [0] * rounds, [round_trips.ADDED] * 2
    bare = median(await round_trips.bare_trips())
    with daily.two_databases(postgres) as urls, daily.two_databases(postgres) as (another, _):
        first, missing = await tour(another, LARGE, scenes or SCENES, quick + slow)
        small, _ = await tour(urls[0], SMALL, scenes or SCENES, quick)
        large, _ = await tour(urls[1], LARGE, scenes or SCENES, quick)
    rows = []
    for key, its in first.items():
        firsts = [timings[0] for timings in its]
        trips = min(timing.wait for timing in firsts[rounds:]) / bare
        is_acknowledgement = any(timing.is_acknowledgement for timing in firsts)
        figures = cpu_of(its[:rounds]), cpu_of(small[key]), cpu_of(large[key]), trips
        rows.append(Row(*key, *figures, is_acknowledgement, firsts[0].has_file))
    rows.sort(key=lambda row: row.gap, reverse=True)
    report(rows[:most])
    if missing and not scenes:
        print(f"In no scene: {', '.join(sorted(missing))}")
        return False
    return rows[0].gap <= 1


def report(rows):
    sizes = ("CPU at first, ms", *(f"With {games:,} games" for games in (SMALL, LARGE)))
    lines = [("Answer", "Scene", *sizes, "Growth", "Of the bare bot's trips", "Of its target")]
    for row in rows:
        cpu = (f"{1000 * seconds:.0f}" for seconds in (row.first, row.small, row.large))
        notes = ["deferred"] * (not row.is_acknowledgement) + ["with a file"] * row.has_file
        trips = ", ".join([f"{row.trips:.2f}", *notes])
        trips = "" if answer_cases.may_wait(row.name, row.scene) else trips
        growth = f"{row.large / row.small:.1f}"
        lines.append((f"`{row.name}`", row.scene, *cpu, growth, trips, f"{row.gap:.2f}"))
    table(*lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", dest="scenes", nargs="+", choices=SCENES, help="these scenes")
    parser.add_argument("--rounds", type=int, default=3, help="on each database")
    parser.add_argument("--worst", dest="most", type=int, help="show only so many answers")
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    sys.exit(0 if asyncio.run(main(**vars(parser.parse_args()))) else 1)
