import re

import pytest

from bot.engine.records import read_record, result_of
from bot.games import RULES
from tests.server import buttons, private, said


def owed(server):
    found = re.search(r"Pull (\d)", server.current().content)
    return int(found[1]) if found else 0


def planted(server):
    return server.current().attachments[0].description.split("left in: ")[1].split(".")[0].split()


async def roll_until_owed(server, least):
    """Play on, in further games if need be, until a roll asks for this many carrots."""
    for _ in range(500):
        if server.is_over():
            await server.start("happy")
        elif owed(server) >= least:
            return
        else:
            await server.move()


@pytest.mark.parametrize("mode", ["cooperative", "competitive"])
async def test_a_whole_game_gives_every_length_in_text(server, mode):
    await server.start("happy", computers=1, mode=mode)
    await server.move()
    await server.restart()
    result = (await server.finish()).content
    record = read_record(await server.record(), RULES)
    expected = result_of(record.replay())
    if mode == "cooperative":
        lengths = {"Bunny": expected["bunny"], "Farmer": expected["farmer"]}
        assert re.search(f"The {expected['outcome']} wins|It is a {expected['outcome']}", result)
    else:
        lengths = {n: s["length"] for n, s in zip(record.players, expected["seats"], strict=True)}
    assert all(f"**{name}: {length}**" in result for name, length in lengths.items())


async def test_one_person_can_play_alone_and_is_not_pinged_by_their_own_moves(server):
    await server.start("happy", [server.ann])
    server.pinged()
    for _ in range(6):
        await server.move()
    assert server.pinged() == []
    assert "is over" in (await server.finish()).content


async def test_each_hole_takes_two_taps_and_the_turn_stays_in_one_message(server):
    await server.start("happy")
    await roll_until_owed(server, 2)
    mover, board, before = server.mover(), server.current().id, planted(server)
    server.pinged()
    holes = before[-owed(server) :]
    (picker,) = private(await server.press(mover, "Choose a hole"))
    for hole in holes:
        assert (server.current().id, server.pinged()) == (board, [])
        await mover.click(picker, label=hole[0])
        await mover.click(picker, label=hole)
    assert buttons(picker) == []
    assert server.current().id > board
    assert server.pinged() == [server.mover()] != [mover]
    assert set(before) - set(planted(server)) == set(holes)


async def test_one_tap_pulls_one_carrot_with_no_new_message_and_no_ping(server):
    await server.start("happy")
    await roll_until_owed(server, 3)
    mover, posted, before = server.mover(), len(server.messages()), len(planted(server))
    assert str(server.current().components[0].children[0].emoji) == "🥕"
    assert "not your turn" in said(await server.press(server.other(), "Pull one"))
    server.pinged()
    for pulled in (1, 2):
        assert not said(await server.press(mover, "Pull one"))
        assert (len(planted(server)), owed(server)) == (before - pulled, 3 - pulled)
        assert (len(server.messages()), server.pinged()) == (posted, [])
    await server.press(mover, "Pull one")
    assert len(planted(server)) == before - 3
    assert server.pinged() == [server.mover()] != [mover]


async def test_back_returns_to_the_columns_and_only_the_mover_may_choose(server):
    await server.start("happy")
    await server.move()
    assert "not your turn" in await server.refused(server.other(), "Choose a hole")
    (picker,) = private(await server.press(server.mover(), "Choose a hole"))
    await server.mover().click(picker, label="C")
    assert buttons(picker) == ["C1", "C2", "C3", "C4", "C5", "Back"]
    await server.mover().click(picker, label="Back")
    assert buttons(picker) == list("ABCDEFGH")


async def test_a_half_finished_turn_survives_a_crash(server):
    await server.start("happy")
    await roll_until_owed(server, 2)
    mover, before, due = server.mover(), planted(server), owed(server)
    await server.run(mover, "happy pull", holes=before[0].lower())
    await server.restart(crash=True)
    assert (server.mover(), owed(server)) == (mover, due - 1)
    await server.press(mover, "Pull for me")
    assert len(planted(server)) == len(before) - due


async def test_a_typed_roll_brings_the_board_down_without_a_ping(server):
    await server.start("happy")
    board = server.current().id
    server.pinged()
    assert said(await server.run(server.mover(), "happy roll")) == "Move made."
    assert " rolled " in server.current().content
    assert server.current().id > board
    assert server.pinged() == []


async def test_bad_holes_are_refused_and_none_of_them_is_pulled(server):
    await server.start("happy")
    assert "Roll the die first" in said(await server.run(server.mover(), "happy pull", holes="A1"))
    await server.move()
    await server.move()
    await roll_until_owed(server, 2)
    mover, board, left = server.mover(), server.current(), planted(server)
    empty = next((f"{c}{r}" for c in "ABCDEFGH" for r in "12345" if f"{c}{r}" not in left), None)
    refusals = {
        f"{left[0]} J9": "not a hole",
        f"{left[0]}, {left[0]}": "twice",
        " ".join(left[:4]): f"this turn takes only {owed(server)}",
        **({f"{left[0]} {empty}": "already pulled"} if empty else {}),
    }
    for holes, why in refusals.items():
        assert why in said(await server.run(mover, "happy pull", holes=holes))
    assert "already rolled" in said(await server.run(mover, "happy roll"))
    assert (server.current().id, planted(server)) == (board.id, left)
