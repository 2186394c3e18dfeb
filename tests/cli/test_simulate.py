"""`bunnybot simulate`."""

import json
import re
import sys
from itertools import count

import pytest


def records_in(folder):
    return [json.loads(path.read_bytes()) for path in sorted(folder.iterdir())]


def replayed(bunnybot, folder):
    run = bunnybot("replay", "--json", *sorted(folder.iterdir()))
    return [json.loads(line) for line in run.out.splitlines()]


def rates(out):
    """The first percentage on each line."""
    return [float(rate) for rate in re.findall(r"^[^%\n]*?(\d+\.\d)%", out, re.MULTILINE)]


@pytest.mark.parametrize("game", [["drops"], ["happy", "--mode", "competitive"]])
def test_win_rates_are_those_of_the_saved_records(bunnybot, tmp_path, game):
    run = bunnybot("simulate", *game, "--seats=easy,easy,easy", "--games=50", "--records", tmp_path)
    winners = [result["winners"] for result in replayed(bunnybot, tmp_path)]
    assert (run.code, len(winners)) == (0, 50)
    shares = [sum(2 / len(won) for won in winners if seat in won) for seat in range(3)]
    assert rates(run.out) == pytest.approx(shares, abs=0.06)


def test_a_cooperative_run_counts_the_bunny_the_farmer_and_draws(bunnybot, tmp_path):
    run = bunnybot("simulate", "happy", "--seats=hard", "--games=50", "--records", tmp_path)
    outcomes = [result["outcome"] for result in replayed(bunnybot, tmp_path)]
    assert rates(run.out) == [2 * outcomes.count(side) for side in ("bunny", "farmer", "draw")]


@pytest.mark.parametrize(("seats", "strong"), [("normal,easy", 0), ("Easy, NORMAL", 1)])
def test_seats_play_in_the_order_given(bunnybot, seats, strong):
    assert rates(bunnybot("simulate", "drops", "--seats", seats, "--games=10").out)[strong] > 60


def test_a_seed_repeats_its_games_and_gives_any_levels_the_same_deals(bunnybot, tmp_path):
    folders = (tmp_path / str(n) for n in count())

    def run(seed, seats="easy,easy"):
        folder = next(folders)
        bunnybot(
            "simulate", "drops", "--games=2", "--seed", seed, "--seats", seats, "--records", folder
        )
        return records_in(folder)

    first = run(7)
    assert run(7) == first != run(8)
    assert first[0]["deck"] != first[1]["deck"]
    assert [r["deck"] for r in run(7, "normal,easy")] == [r["deck"] for r in first]


def test_a_terminal_gets_a_progress_bar_on_standard_error(bunnybot, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    run = bunnybot("simulate", "happy", "--seats=easy", "--games=5")
    assert "Playing" in run.err
    assert "Playing" not in run.out


def test_a_log_gets_progress_only_on_long_runs(bunnybot, monkeypatch):
    command = ("simulate", "happy", "--seats=easy", "--games=4")
    assert bunnybot(*command).err == ""
    monkeypatch.setattr("bot.cli.simulate.monotonic", count(step=60).__next__)
    assert "Played 2 of 4 games (50%)" in bunnybot(*command).err


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("chess --seats easy,easy", '"chess" is not a game'),
        ("drops --seats easy,genius", '"genius" is not a level; use easy, normal, hard'),
        ("drops --seats easy", "for 2 to 6 players, and --seats names 1"),
        ("happy --seats easy --mode competitive", "for 2 to 6 players"),
        ("happy --seats " + "easy," * 7, "for 1 to 6 players, and --seats names 7"),
        ("happy --seats easy --mode solo", '"solo" is not a mode'),
        ("drops --seats easy,easy --mode competitive", "has no modes"),
        ("drops --seats easy,easy --games 0", "--games"),
        ("drops --seats easy,easy --games 1000001", "1000000"),
    ],
)
def test_bad_options_are_refused_with_the_cause(bunnybot, args, cause):
    run = bunnybot("simulate", *args.split())
    assert run.code != 0
    assert cause in run.err
    assert run.out == ""
