"""Guests: extra seats played from their owner's account."""

from tests.club import DAY, MINUTE, said
from tests.days import idle, last, pass_turn, seat_menu, stored


async def lobby_with_guest(club, owner, game="drops", **options):
    await club.lobby(game, **options)
    await club.press(owner, "Add guest")


async def start_with_guest(club, owner, game="drops", **options):
    await lobby_with_guest(club, owner, game, **options)
    await club.press(club.ann, "Start")


async def names(club):
    return sorted(seat.name for seat in (await stored(club)).seats)


async def turn_to_guest(club):
    while "Guest Acorn's turn" not in club.current().content:
        await pass_turn(club)


async def test_a_guest_has_a_made_up_label_and_is_played_only_by_its_owner(club):
    await start_with_guest(club, club.bo)
    await turn_to_guest(club)
    assert club.mover() is club.bo
    assert "not your turn" in said(await club.press(club.ann, "Row 1"))
    assert "Guest Acorn" in said(await club.press(club.bo, "My cards"))
    club.pinged()
    await idle(club, DAY)
    assert club.pinged() == [club.bo]


async def test_people_who_share_a_screen_are_not_notified_of_each_others_turns(club):
    await start_with_guest(club, club.ann, "happy", players=(club.ann,), mode="competitive")
    club.pinged()
    await club.finish()
    assert club.pinged() == [club.ann]  # the result
    assert sorted((await club.exported("happy"))["players"]) == ["Ann", "Guest Acorn"]


async def test_only_players_add_guests_and_only_while_there_is_room(club):
    await club.lobby()
    assert "Join the game first" in said(await club.press(club.cy, "Add guest"))
    for _ in range(4):
        await club.press(club.bo, "Add guest")
    assert len(set(await names(club))) == 6
    assert "full" in said(await club.press(club.ann, "Add guest"))
    await club.press(club.bo, "Leave")
    assert await names(club) == ["Ann"]


async def test_guests_go_and_come_back_with_their_owner(club):
    await start_with_guest(club, club.bo)
    await club.run(club.bo, "drops leave")
    club.pinged()
    await club.move()
    assert club.pinged() == [club.ann]
    await seat_menu(club, club.bo, "Take my seat back")
    await turn_to_guest(club)


async def test_a_guest_whose_owner_has_quit_the_server_is_replaced_too(club):
    await start_with_guest(club, club.bo)
    await turn_to_guest(club)
    club.guild.remove_member(club.bo)
    await idle(club, DAY)
    await club.move()
    assert club.mover() is club.ann


async def test_a_guest_shares_its_owners_holiday_and_has_no_vote(club):
    await start_with_guest(club, club.bo, players=(club.ann, club.bo, club.cy))
    await turn_to_guest(club)
    await club.run(club.bo, "bunny away", days=1)
    assert "is away" in said(await club.run(club.ann, "drops nudge"))
    while club.mover() is not club.ann:
        await club.move()
    await idle(club, 3 * DAY)
    await seat_menu(club, club.bo, "Hand the seat over")
    assert club.mover() is club.ann


async def test_a_game_pauses_when_its_only_owner_has_missed_three_turns_in_each_seat(club):
    await start_with_guest(club, club.ann, players=(club.ann,), pace="live")
    await idle(club, 30 * MINUTE)
    assert "paused" in club.current().content
    await club.press(club.ann, "Take my seat back")
    await turn_to_guest(club)


async def test_an_owner_who_gave_their_seat_away_plays_on_for_the_guest(club):
    await start_with_guest(club, club.ann, "happy")
    await club.run(club.ann, "happy seat", to=club.cy)
    await club.cy.click(last(club), label="Accept")
    await turn_to_guest(club)
    assert club.mover() is club.ann
    await club.finish()
    await club.press(club.ann, "Rematch")
    assert await names(club) == ["Ann", "Bo", "Cy"]


async def test_a_guest_joins_a_rematch_with_its_owner(club):
    await start_with_guest(club, club.bo, "happy")
    await club.finish()
    await club.press(club.ann, "Rematch")
    assert "Guest" not in club.current().content
    await club.press(club.bo, "Join")
    assert "Guest Acorn (played by Bo)" in club.current().content
