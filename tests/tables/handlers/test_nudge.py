"""Nudge: one reminder a turn from another player."""

import pytest

from tests.days import last, link_to, turn_to


@pytest.mark.parametrize(("game", "title"), [("drops", "Bunny Drops"), ("happy", "Happy Bunny")])
async def test_the_other_players_have_one_nudge_a_turn_between_them(server, game, title):
    await server.start(game, players=(server.ann, server.bo, server.cy))
    for _ in range(2):
        await turn_to(server, server.bo)
        server.pinged()
        await server.press(server.ann, "Nudge")
        assert (
            title in last(server).content
            and link_to(server, server.current()) in last(server).content
        )
        await server.restart()
        await server.run(server.ann, "bunny board")
        for member in (server.ann, server.cy):
            assert "already been nudged" in await server.refused(member, "Nudge")
        assert server.pinged() == [server.bo]


async def test_only_another_player_of_a_started_game_can_nudge(server):
    await server.lobby()
    assert "not started" in await server.refused(server.bo, "Nudge")
    await server.press(server.ann, "Start")
    server.pinged()
    assert "your own turn" in await server.refused(server.mover(), "Nudge")
    assert "not playing" in await server.refused(server.cy, "Nudge")
    assert server.pinged() == []


async def test_a_nudge_goes_by_dm_to_a_player_who_asked_for_that(server):
    await server.start()
    await server.run(server.mover(), "bunny settings", dm=True)
    await server.press(server.other(), "Nudge")
    (nudge,) = server.mover().user.dm_channel.history()
    assert link_to(server, last(server)) in nudge.content
