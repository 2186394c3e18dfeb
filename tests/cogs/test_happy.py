import re

import pytest

from bot.engine.records import read_record, result_of
from bot.games import RULES
from tests.club import buttons, said


def owed(club):
    found = re.search(r"Pull (\d)", club.current().content)
    return int(found[1]) if found else 0


def planted(club):
    return club.current().attachments[0].description.split("left in: ")[1].split(".")[0].split()


async def roll_until_owed(club, least):
    """Play on, in further games if need be, until a roll asks for this many carrots."""
    for _ in range(500):
        if club.is_over():
            await club.start("happy")
        elif owed(club) >= least:
            return
        else:
            await club.move()


@pytest.mark.parametrize("mode", ["cooperative", "competitive"])
async def test_a_whole_game_gives_every_length_in_text(club, mode):
    await club.start("happy", computers=1, mode=mode)
    await club.move()
    await club.restart()
    result = (await club.finish()).content
    record = read_record(await club.record("happy"), RULES)
    expected = result_of(record.replay())
    if mode == "cooperative":
        lengths = {"Bunny": expected["bunny"], "Farmer": expected["farmer"]}
        assert re.search(f"The {expected['outcome']} wins|It is a {expected['outcome']}", result)
    else:
        lengths = {n: s["length"] for n, s in zip(record.players, expected["seats"], strict=True)}
    assert all(f"**{name}: {length}**" in result for name, length in lengths.items())


async def test_one_person_can_play_alone_and_is_not_pinged_by_their_own_moves(club):
    await club.start("happy", [club.ann])
    club.pinged()
    for _ in range(6):
        await club.move()
    assert club.pinged() == []
    assert "is over" in (await club.finish()).content


async def test_each_hole_takes_two_taps_and_the_turn_stays_in_one_message(club):
    await club.start("happy")
    await roll_until_owed(club, 2)
    mover, board, before = club.mover(), club.current().id, planted(club)
    club.pinged()
    holes = before[-owed(club) :]
    for hole in holes:
        assert (club.current().id, club.pinged()) == (board, [])
        await club.press(mover, hole[0])
        await club.press(mover, hole)
    assert club.current().id > board
    assert club.pinged() == [club.mover()] != [mover]
    assert set(before) - set(planted(club)) == set(holes)


async def test_back_returns_to_the_columns_and_only_the_mover_may_choose(club):
    await club.start("happy")
    await club.move()
    columns = buttons(club.current())
    assert "not your turn" in said(await club.press(club.other(), "C"))
    await club.press(club.mover(), "C")
    assert buttons(club.current())[:5] == ["C1", "C2", "C3", "C4", "C5"]
    await club.press(club.mover(), "Back")
    assert buttons(club.current()) == columns


async def test_a_half_finished_turn_survives_a_crash(club):
    await club.start("happy")
    await roll_until_owed(club, 2)
    mover, before, due = club.mover(), planted(club), owed(club)
    await club.run(mover, "happy pull", holes=before[0].lower())
    await club.restart(crash=True)
    assert (club.mover(), owed(club)) == (mover, due - 1)
    await club.press(mover, "Pull for me")
    assert len(planted(club)) == len(before) - due


async def test_a_typed_roll_brings_the_board_down_without_a_ping(club):
    await club.start("happy")
    board = club.current().id
    club.pinged()
    assert "You rolled" in said(await club.run(club.mover(), "happy roll"))
    assert club.current().id > board
    assert club.pinged() == []


async def test_bad_holes_are_refused_and_none_of_them_is_pulled(club):
    await club.start("happy")
    assert "Roll the die first" in said(await club.run(club.mover(), "happy pull", holes="A1"))
    await club.move()
    await club.move()
    await roll_until_owed(club, 2)
    mover, board, left = club.mover(), club.current(), planted(club)
    empty = next((f"{c}{r}" for c in "ABCDEFGH" for r in "12345" if f"{c}{r}" not in left), None)
    refusals = {
        f"{left[0]} J9": "not a hole",
        f"{left[0]}, {left[0]}": "twice",
        " ".join(left[:4]): f"this turn takes only {owed(club)}",
        **({f"{left[0]} {empty}": "already pulled"} if empty else {}),
    }
    for holes, why in refusals.items():
        assert why in said(await club.run(mover, "happy pull", holes=holes))
    assert "already rolled" in said(await club.run(mover, "happy roll"))
    assert (club.current().id, planted(club)) == (board.id, left)
