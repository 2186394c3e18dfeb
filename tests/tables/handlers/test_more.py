"""More offers exactly what its presser may do, and keeps every message's buttons few."""

import pytest
import sqlalchemy as sa

from tests.days import idle, stored, turn_to
from tests.server import ACTIONS, DAY, buttons, choose, click_id, private, said

LOOKING = ["Describe", "History", "Seal"]
OWN_SEAT = ["Let the computer play for me", "Offer my seat", "Leave"]


async def test_in_a_lobby_it_depends_on_who_asks(server):
    await server.lobby()
    managing = ["Remove a player", "End game"]
    assert await server.offered(server.ann) == ["Add guest", "Who starts", "Leave", *managing]
    assert await server.offered(server.bo) == ["Add guest", "Leave"]
    assert await server.offered(server.moderator()) == managing
    nothing = await server.more(server.cy)
    assert buttons(nothing) == [] and "nothing more" in nothing.content


async def test_on_a_board_and_a_result_too(server):
    await server.start()
    await turn_to(server, server.ann)
    assert await server.offered(server.ann) == [*LOOKING, *OWN_SEAT, "End game"]
    assert await server.offered(server.bo) == ["Nudge", *LOOKING, *OWN_SEAT]
    assert await server.offered(server.cy) == LOOKING
    assert await server.offered(server.moderator()) == [*LOOKING, "Remove a player", "End game"]
    await server.finish()
    assert await server.offered(server.cy) == [*LOOKING, "Replay", "Record"]


@pytest.mark.parametrize("game", ["drops", "happy"])
@pytest.mark.parametrize("who", ["ann", "bo", "cy"])
async def test_what_it_does_not_offer_is_refused_and_changes_nothing(server, game, who):
    member = getattr(server, who)
    await server.start(game)
    before, offered = (await stored(server)).version, await server.offered(member)
    for label in ACTIONS.keys() - {*offered, *buttons(server.current()), "My cards"}:
        assert await server.refused(member, label), label
    assert (await stored(server)).version == before


@pytest.mark.parametrize(
    ("game", "options", "most"),
    [("drops", {}, 9), ("drops", {"hints": True}, 10), ("happy", {}, 4)],
)
async def test_no_lobby_board_or_result_has_more_buttons_than_its_limit(
    server, game, options, most
):
    def count():
        assert "More" in buttons(server.current())
        return sum(len(row.children) for row in server.current().components)

    await server.lobby(game, (server.ann, server.bo, server.cy), computers=1, **options)
    assert count() <= 5
    await server.press(server.ann, "Start")
    await server.press(server.cy, "Let the computer play for me")
    while not server.is_over():
        assert count() <= most
        await server.move()
    assert count() <= 4


async def test_a_private_game_has_it_too_and_keeps_its_board(server):
    (board,) = private(await server.run(server.ann, "drops practice"))
    assert buttons(private(await server.ann.click(board, label="More"))[-1]) == LOOKING
    while "Row 1" in buttons(board):
        await server.ann.click(board, label="Row 1")
    assert len(buttons(board)) == 4
    more = private(await server.ann.click(board, label="More"))[-1]
    assert buttons(more) == [*LOOKING, "My cards", "Record"]


async def test_a_moderator_can_remove_a_player_from_a_shelved_game(server):
    moderator = server.moderator()
    await server.start()
    await idle(server, 30 * DAY)
    assert await server.offered(server.bo) == ["Play it here", *LOOKING, "My cards", "Leave"]
    await choose(moderator, private(await server.press(moderator, "Remove a player"))[0], "Bo")
    assert await server.offered(server.bo) == [*LOOKING, "My cards"]


async def test_board_stands_in_for_it_where_no_board_can_be_posted(server):
    await server.start()
    server.env.backend.delete_message(server.channel.id, server.current().id)
    server.deny(send_messages=True)
    answer = await server.run(server.ann, "bunny board")
    assert "Send Messages" in said(answer)
    assert {"History", "My cards", "Leave", "End game"} < set(buttons(private(answer)[0]))


@pytest.mark.parametrize("deal", [b"damaged", None])
async def test_a_game_that_cannot_be_read_can_be_ended_from_it_and_from_board(server, deal):
    await server.start()
    damage = sa.text("UPDATE games SET deal = :deal").bindparams(deal=deal)
    await server.env.bot.services.database.write(damage)
    assert await server.offered(server.ann) == ["End game"]
    assert await server.offered(server.bo) == []
    answer = await server.run(server.ann, "bunny board")
    assert "damaged" in said(answer)
    await server.confirm(
        server.ann, await server.confirm(server.ann, answer, "End game"), "End game"
    )
    assert await stored(server) is None
    assert "No game is" in said(await server.run(server.bo, "bunny board"))


async def test_the_buttons_that_it_replaced_still_work_where_they_were_posted(server):
    await server.start("happy")
    await server.move()
    board, mover, key = server.current(), server.mover(), (await stored(server)).key
    menu = private(await click_id(mover, board, f"bb:seat-menu:{key}:1:"))[-1]
    assert "Let the computer play for me" in buttons(menu)
    holes = private(await click_id(mover, board, f"bb:focus:{key}:1:C"))[-1]
    assert "C1" in buttons(holes) and len(buttons(server.current())) == 4
