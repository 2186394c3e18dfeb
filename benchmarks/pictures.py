"""How fast and how small the pictures are: python -m benchmarks.pictures

Prints Markdown tables, and exits with 1 if a target is missed. Memory is read from Linux's /proc.

It draws every position of seeded games for 2 to 6 players, with new names in each game. The CPU
time of scoring, drawing and compressing is set against Pillow's default PNG save of the picture.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from itertools import count, islice
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import mean
from time import process_time

from PIL import Image

from benchmarks.contact_sheet import draw
from benchmarks.playing import play
from bot.components.shipped import shipped_deck, shipped_garden
from bot.engine.drops.scoring import score
from bot.opponents.levels import Level, any_move
from bot.render.animation import animate
from bot.render.drops.hand import draw_hand
from bot.render.names import Player

GAMES = {"Bunny Drops": shipped_deck, "Happy Bunny": shipped_garden}
MOST_KIB, MOST_GROWTH = 150, 1.1
MOST_TIME, MOST_TIME_FOR_A_BOARD = 1 / 3, 0.1
"""As shares of the time that Pillow's default save takes."""
SEASONED = 200
"""Games after which a process has drawn nearly every bunny in every mood and size."""


def game(title, seed):
    """Every position of a random game for 2 to 6, whose players' names no other game has."""
    rng, seats = Random(seed), 2 + seed % 5
    players = [
        Player("".join(rng.choices("aeioubcdhklmnrst", k=rng.randint(3, 16))).title())
        for _ in range(seats)
    ]
    mode = "competitive" if title == "Happy Bunny" and seed % 2 else None
    views = play(GAMES[title](), [Level.EASY] * seats, seed, any_move, mode)
    return [(view, players) for view in views]


def timed(call, *arguments):
    start = process_time()
    made = call(*arguments)
    return made, (process_time() - start) * 1000


def sample(view, players, seat=None):
    """The board or result, or with `seat` that player's hand."""
    png, ours = (
        timed(draw, view, players) if seat is None else timed(draw_hand, view, players, seat, "en")
    )
    _, pillow = timed(Image.open(BytesIO(png)).convert("RGB").save, BytesIO(), "PNG")
    return ours, pillow, len(png) / 1024


def speed(title, games):
    """In a fresh process: ten games to warm up, `games` more, then results alone."""
    runs, hands = [], []
    for seed in range(10 + games):
        positions = game(title, seed)
        score.cache_clear()  # the board must work out its own scores
        runs.append([sample(*position) for position in positions])
        if title == "Bunny Drops" and seed >= 10:
            hands += [sample(view, players, view.to_move or 0) for view, players in positions[::4]]
    for seed in range(len(runs), SEASONED):
        draw(*game(title, seed)[-1])
    return runs[0][0][0], {
        "boards": [each for run in runs[10:] for each in run[:-1]],
        "all, first ten games after a start": [each for run in runs[:10] for each in run],
        "results, the next games": [run[-1] for run in runs[10:]],
        **({"hands": hands} if hands else {}),
        f"results, after {SEASONED} games": [
            sample(*game(title, SEASONED + seed)[-1]) for seed in range(games)
        ],
    }


def memory(marks):
    """Resident MiB after each number of pictures, of both games by turns."""
    positions = (each for seed in count() for title in GAMES for each in game(title, seed))
    found = []
    for number, position in enumerate(islice(positions, marks[-1]), 1):
        draw(*position)
        if number in marks:
            status = Path("/proc/self/status").read_text()
            found.append(int(status.partition("VmRSS:")[2].split()[0]) / 1024)
    return found


def afresh(call, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(call, *arguments).result()


def main(games, boards):
    met, notes = True, []
    print("| Pictures | Count | Draw and encode | Pillow's save alone | Ratio | Largest |")
    print("| --- | --- | --- | --- | --- | --- |")
    for title in GAMES:
        first, groups = afresh(speed, title, games)
        for kind, samples in groups.items():
            ours, pillow, sizes = zip(*samples, strict=True)
            ratio = sum(ours) / sum(pillow)
            most = MOST_TIME_FOR_A_BOARD if kind == "boards" else MOST_TIME
            met &= max(sizes) <= MOST_KIB and ratio <= most
            print(
                f"| {title}, {kind} | {len(samples)} | {mean(ours):.1f} ms "
                f"| {mean(pillow):.1f} ms | {ratio:.3f} | {max(sizes):.0f} KiB |"
            )
        frames = [draw(*position) for position in game(title, 4)]
        gif, took = timed(animate, frames, 10 * 2**20)
        notes.append(
            f"{title}: the first picture in a process takes {first:.0f} ms. "
            f"A GIF of {len(frames)} pictures takes {took:.0f} ms and {len(gif) / 2**20:.1f} MiB."
        )
    before, after = afresh(memory, (boards // 10, boards))
    notes.append(
        f"Memory: {before:.1f} MiB after {boards // 10:,} pictures, "
        f"{after:.1f} MiB after {boards:,} ({after / before - 1:+.1%})."
    )
    print("", *notes, sep="\n")
    return met and after / before <= MOST_GROWTH


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="of each kind, to time")
    parser.add_argument("--boards", type=int, default=10_000, help="to draw for the memory check")
    sys.exit(0 if main(**vars(parser.parse_args())) else 1)
