"""`nudge`: one reminder a turn from another player."""

import pytest

from tests.days import last, link_to, turn_to
from tests.server import said


@pytest.mark.parametrize(("game", "title"), [("drops", "Bunny Drops"), ("happy", "Happy Bunny")])
async def test_the_other_players_have_one_nudge_a_turn_between_them(server, game, title):
    await server.start(game, players=(server.ann, server.bo, server.cy))
    for _ in range(2):
        await turn_to(server, server.bo)
        server.pinged()
        await server.run(server.ann, f"{game} nudge")
        assert (
            title in last(server).content
            and link_to(server, server.current()) in last(server).content
        )
        await server.restart()
        await server.run(server.ann, f"{game} board")
        for member in (server.ann, server.cy):
            assert "already been nudged" in said(await server.run(member, f"{game} nudge"))
        assert server.pinged() == [server.bo]


async def test_only_another_player_of_a_started_game_can_nudge(server):
    await server.lobby()
    assert "not started" in said(await server.run(server.bo, "drops nudge"))
    await server.press(server.ann, "Start")
    server.pinged()
    assert "your own turn" in said(await server.run(server.mover(), "drops nudge"))
    assert "not playing" in said(await server.run(server.cy, "drops nudge"))
    assert server.pinged() == []


async def test_a_nudge_goes_by_dm_to_a_player_who_asked_for_that(server):
    await server.start()
    await server.run(server.mover(), "bunny settings", dm=True)
    await server.run(server.other(), "drops nudge")
    (nudge,) = server.mover().user.dm_channel.history()
    assert link_to(server, last(server)) in nudge.content
