"""Guests: extra seats played from their owner's account."""

import re

from tests.days import idle, last, pass_turn, stored
from tests.server import DAY, HOUR, MINUTE, buttons, private, said


async def lobby_with_guest(server, owner, game="drops", **options):
    await server.lobby(game, **options)
    await server.press(owner, "Add guest")


async def start_with_guest(server, owner, game="drops", **options):
    await lobby_with_guest(server, owner, game, **options)
    await server.press(server.ann, "Start")


async def names(server):
    return sorted(seat.name for seat in (await stored(server)).seats)


async def turn_to_guest(server):
    while not re.search("your guest's turn: .*Guest Fox", server.current().content):
        await pass_turn(server)


async def test_a_guest_has_a_made_up_label_and_is_played_only_by_its_owner(server):
    await start_with_guest(server, server.bo)
    await turn_to_guest(server)
    assert server.mover() is server.bo
    assert "not your turn" in said(await server.press(server.ann, "Row 1"))
    assert "Guest Fox" in said(await server.press(server.bo, "My cards"))
    server.pinged()
    await idle(server, 36 * HOUR)
    assert server.pinged() == [server.bo]


async def test_whoever_adds_a_guest_may_then_pick_an_animal_that_is_free(server):
    await server.lobby("happy")
    (anns,) = private(await server.press(server.ann, "Add guest"))
    (bos,) = private(await server.press(server.bo, "Add guest"))
    assert "Fox" not in buttons(bos)
    assert "Another guest" in said(await server.ann.click(anns, label="Frog"))
    await server.ann.click(anns, label="Owl")
    assert "🦉 Guest Owl (played by Ann)" in server.current().content
    await server.press(server.ann, "Add guest")
    assert await names(server) == ["Ann", "Bo", "Guest Fox", "Guest Frog", "Guest Owl"]
    await server.press(server.ann, "Start")
    assert "already started" in said(await server.bo.click(bos, label="Lion"))


async def test_people_who_share_a_screen_are_not_notified_of_each_others_turns(server):
    await start_with_guest(server, server.ann, "happy", players=(server.ann,), mode="competitive")
    server.pinged()
    await server.finish()
    assert server.pinged() == []
    assert sorted((await server.exported())["players"]) == ["Ann", "Guest Fox"]


async def test_a_guest_whose_owner_has_quit_the_server_is_replaced_too(server):
    await start_with_guest(server, server.bo)
    await turn_to_guest(server)
    server.guild.remove_member(server.bo)
    await idle(server, 36 * HOUR)
    await server.move()
    assert server.mover() is server.ann


async def test_a_guest_shares_its_owners_holiday_and_goes_to_the_computer_with_them(server):
    await start_with_guest(server, server.bo, players=(server.ann, server.bo, server.cy))
    await turn_to_guest(server)
    await server.run(server.bo, "bunny away", days=1)
    assert "is away" in await server.refused(server.ann, "Nudge")
    await idle(server, 4 * DAY)
    await server.press(server.ann, "Let the computer play for Bo")
    warm = [seat.name for seat in (await stored(server)).seats if not seat.by_person]
    assert sorted(warm) == ["Bo", "Guest Fox"]


async def test_a_game_pauses_when_its_only_owner_has_missed_three_turns_in_each_seat(server):
    await start_with_guest(server, server.ann, players=(server.ann,), pace="live")
    await idle(server, 30 * MINUTE)
    assert "paused" in server.current().content
    await server.press(server.ann, "Take my seat back")
    await turn_to_guest(server)


async def test_an_owner_who_gave_their_seat_away_plays_on_for_the_guest(server):
    await start_with_guest(server, server.ann, "happy")
    await server.offer_seat(server.ann, server.cy)
    await server.cy.click(last(server), label="Accept")
    await turn_to_guest(server)
    assert server.mover() is server.ann
    await server.finish()
    await server.press(server.ann, "Rematch")
    assert await names(server) == ["Ann", "Bo", "Cy"]


async def test_a_guest_joins_a_rematch_with_its_owner(server):
    await start_with_guest(server, server.bo, "happy")
    await server.finish()
    await server.press(server.ann, "Rematch")
    assert "Guest" not in server.current().content
    await server.press(server.bo, "Accept")
    assert sorted(await names(server)) == ["Ann", "Bo", "Guest Fox"]
