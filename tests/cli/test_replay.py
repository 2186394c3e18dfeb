"""`bunnybot replay`."""

import json
import os
import subprocess
import sysconfig
from dataclasses import replace
from pathlib import Path

import pytest

from bot.engine.records import read_record, write_record
from bot.games import GAMES, RULES
from bot.render.names import Player
from tests.engine.cases import CASES, DROPS, EXPECTED, HAPPY, edited, moves_of, without_extras
from tests.pictures import pixels

SEALED = write_record(replace(read_record(DROPS.read_bytes(), RULES), salt="pepper"))


def test_json_gives_one_line_per_file_in_order(bunnybot):
    names = sorted(EXPECTED, reverse=True)
    run = bunnybot("replay", "--json", *(CASES / name for name in names))
    assert (run.code, run.err) == (0, "")
    results = [without_extras(json.loads(line)) for line in run.out.splitlines()]
    assert results == [EXPECTED[name] for name in names]


@pytest.mark.parametrize(
    ("raw", "said"),
    [
        (edited(DROPS, players=["Ann", "Bo"]), ["Ann 20 6 2 0", "Bo 7 6 4 3", "Ann wins"]),
        (edited(DROPS, players=["Ann", "Bo"], moves=["row 1"]), ["Bo is to move", "no seal"]),
        ((CASES / "drops-tie-most-fed-1.json").read_bytes(), ["Tie-break: most bunnies fed"]),
        ((CASES / "happy-competitive-shared-1.json").read_bytes(), ["share the win", "length"]),
        ((CASES / "happy-cooperative-draw-1.json").read_bytes(), ["farmer", "It is a draw"]),
        (SEALED, [f"matches the seal {json.loads(SEALED)['seal']}"]),
    ],
    ids=["won", "unfinished", "tie-break", "shared", "cooperative", "sealed"],
)
def test_the_report_gives_scores_winners_tie_break_and_seal(bunnybot, save, raw, said):
    report = " ".join(bunnybot("replay", save("game.json", raw)).out.split())
    assert [words for words in said if words not in report] == []


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "empty"),
        (SEALED[:999], "cut short"),
        (edited(DROPS, moves=["row 9"]), "illegal"),
        (edited(DROPS, format=2), "newer format"),
        (b"[" * 9999, "nested too deeply"),
        (SEALED + b" " * 2**20, "1 MB"),
        (SEALED.replace(b"pepper", b"salt"), "seal"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_is_refused_by_file_and_cause(bunnybot, save, raw, cause):
    path = save("game.json", raw)
    run = bunnybot("replay", path, "--json")
    assert (run.code, run.out) == (1, "")
    assert cause in run.err.removeprefix(f"bunnybot: {path}: ")
    assert str(path) in run.err


def test_good_files_are_still_reported_beside_a_missing_one_and_a_folder(bunnybot, tmp_path):
    run = bunnybot("replay", "--json", tmp_path / "lost.json", DROPS, tmp_path, HAPPY)
    lost, drops, folder, happy = map(json.loads, run.out.splitlines())
    assert [*map(without_extras, (drops, happy))] == [EXPECTED[DROPS.name], EXPECTED[HAPPY.name]]
    assert "lost.json" in lost["error"]
    assert run.err == f"bunnybot: {lost['error']}\nbunnybot: {folder['error']}\n"
    assert run.code == 1


def test_names_stay_text_in_the_terminal(bunnybot, save):
    players = ["[bold]Ann[/]", "\x1b]0;Bo\x07\n\ud800" + "o" * 999]
    out = bunnybot("replay", save("game.json", edited(DROPS, players=players))).out
    assert "[bold]Ann[/] wins" in out
    assert all(line.isprintable() and len(line) < 200 for line in out.split("\n"))


@pytest.mark.parametrize("path", [DROPS, HAPPY], ids=["drops", "happy"])
def test_pictures_are_the_start_and_every_move_in_order(bunnybot, save, tmp_path, path):
    raw = edited(path, moves=moves_of(path)[:10])
    assert bunnybot("replay", save("game.json", raw), "--pictures", tmp_path / "a/b").code == 0
    record = read_record(raw, RULES)
    players = [Player(name) for name in record.players]
    drawn = [GAMES[record.game].draw(position.view, players) for position in record.positions()]
    assert len(drawn) == 11
    written = [file.read_bytes() for file in sorted((tmp_path / "a/b").iterdir())]
    assert list(map(pixels, written)) == list(map(pixels, drawn))


def test_files_of_one_name_keep_their_own_pictures_and_a_bad_one_gets_none(
    bunnybot, save, tmp_path
):
    games = {"a": ["row 1"], "b": ["row 2"], "c": ["row 1", "row 9"]}
    files = [save(f"{d}/game.json", edited(DROPS, moves=moves)) for d, moves in games.items()]
    bunnybot("replay", *files, "--pictures", tmp_path / "out")
    assert sorted(file.stem for file in (tmp_path / "out").iterdir()) == [
        f"{file}-game-00{move}" for file in (1, 2) for move in (0, 1)
    ]


def test_pictures_need_a_folder(bunnybot, save):
    run = bunnybot("replay", DROPS, "--pictures", save("taken", b""))
    assert run.code == 1
    assert "taken: it is a file" in run.err


def test_the_installed_command_replays_without_loading_the_server_in_any_terminal(save):
    path = save("game.json", edited(DROPS, players=["うさぎ", "Bo"]))
    run = subprocess.run(
        [Path(sysconfig.get_path("scripts")) / "bunnybot", "replay", path],
        env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1", "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "??? wins" in run.stdout
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert "bot.engine.records" in imported
    # Typer parses arguments with pydantic itself, so the settings stand for our own use of it.
    assert not imported & {"discord", "sqlalchemy", "pydantic_settings"}
