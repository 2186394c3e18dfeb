"""`nudge`: one reminder a turn from another player."""

import pytest

from tests.club import said
from tests.days import last, link_to, turn_to


@pytest.mark.parametrize(("game", "title"), [("drops", "Bunny Drops"), ("happy", "Happy Bunny")])
async def test_the_other_players_have_one_nudge_a_turn_between_them(club, game, title):
    await club.start(game, players=(club.ann, club.bo, club.cy))
    for _ in range(2):
        await turn_to(club, club.bo)
        club.pinged()
        await club.run(club.ann, f"{game} nudge")
        assert title in last(club).content and link_to(club, club.current()) in last(club).content
        await club.restart()
        await club.run(club.ann, f"{game} board")
        for member in (club.ann, club.cy):
            assert "already been nudged" in said(await club.run(member, f"{game} nudge"))
        assert club.pinged() == [club.bo]


async def test_a_roll_does_not_earn_another_nudge(club):
    await club.start("happy")
    await club.run(club.other(), "happy nudge")
    await club.move()
    assert "already been nudged" in said(await club.run(club.other(), "happy nudge"))


async def test_only_another_player_of_a_started_game_can_nudge(club):
    await club.lobby()
    assert "not started" in said(await club.run(club.bo, "drops nudge"))
    await club.press(club.ann, "Start")
    club.pinged()
    assert "your own turn" in said(await club.run(club.mover(), "drops nudge"))
    assert "not playing" in said(await club.run(club.cy, "drops nudge"))
    assert club.pinged() == []


@pytest.mark.parametrize(
    ("command", "options", "why"),
    [
        ("bunny settings", {"quiet_hours": "22-7"}, "quiet hours"),
        ("bunny settings", {"reminders": False}, "reminders off"),
        ("bunny away", {"days": 2}, "is away"),
    ],
)
async def test_a_nudge_respects_the_players_settings(club, command, options, why):
    await club.start()
    club.pinged()
    await club.run(club.mover(), command, **options)
    assert why in said(await club.run(club.other(), "drops nudge"))
    assert club.pinged() == []


async def test_a_nudge_goes_by_dm_to_a_player_who_asked_for_that(club):
    await club.start()
    await club.run(club.mover(), "bunny settings", dm=True)
    await club.run(club.other(), "drops nudge")
    (nudge,) = club.mover().user.dm_channel.history()
    assert link_to(club, last(club)) in nudge.content
