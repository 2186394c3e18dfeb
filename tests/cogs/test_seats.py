"""Seats changing hands: lending, offers, votes, hosts, and players who leave the server."""

import pytest

from tests.club import DAY, HOUR, MINUTE, buttons, private, said
from tests.days import (
    idle,
    last,
    link_to,
    moves_made,
    seat_choices,
    seat_menu,
    stored,
    turn_to,
)

LEND, TAKE_BACK, HAND_OVER = "Give to the computer", "Take my seat back", "Hand the seat over"


async def offer(club, member, to):
    await club.run(member, "drops seat", to=to)
    return last(club)


async def may_end(club, member):
    return "End game" in buttons(private(await club.run(member, "drops end"))[-1])


async def test_the_computer_plays_a_lent_seat_at_once_and_until_it_is_taken_back(club):
    await club.start()
    await turn_to(club, club.bo)
    club.pinged()
    await seat_menu(club, club.bo, LEND)
    await club.move()
    assert club.pinged() == [club.ann, club.ann]
    assert await seat_choices(club, club.bo) == [TAKE_BACK]
    await seat_menu(club, club.bo, TAKE_BACK)
    await club.move()
    assert club.pinged() == [club.bo]
    assert "not playing" in said(await club.run(club.cy, "drops seat"))


async def test_anothers_seat_changing_hands_neither_notifies_nor_helps_the_mover(club):
    await club.start(pace="live")
    mover, other = club.mover(), club.other()
    club.pinged()
    await club.wait(4 * MINUTE)
    await seat_menu(club, other, LEND)
    await club.press(other, TAKE_BACK)
    await club.wait(MINUTE)
    assert mover not in club.pinged() and await moves_made(club) == 1


async def test_the_last_person_to_lend_a_seat_pauses_the_game(club):
    await club.start(players=(club.ann,), computers=1)
    moves = await moves_made(club)
    await seat_menu(club, club.ann, LEND)
    assert "paused" in club.current().content
    club.pinged()
    await club.press(club.ann, TAKE_BACK)
    assert club.mover() is club.ann and await moves_made(club) == moves
    assert club.pinged() == []


async def test_an_offered_seat_changes_hands_only_when_that_member_accepts(club):
    await club.start(pace="daily")
    await turn_to(club, club.ann)
    club.pinged()
    board, note = club.current(), await offer(club, club.ann, club.cy)
    assert club.pinged() == [club.cy] and link_to(club, board) in note.content
    assert "already offered" in said(await club.run(club.ann, "drops seat", to=club.cy))
    for member in (club.ann, club.bo, club.dee):
        assert "not for you" in said(await member.click(note, label="Accept"))
    await club.restart()
    await idle(club, 17 * HOUR)
    await club.cy.click(note, label="Accept")
    await idle(club, 17 * HOUR)  # the newcomer has a whole day
    assert club.mover() is club.cy and club.pinged() == []
    assert "not playing" in said(await club.press(club.ann, "Row 1"))
    assert await may_end(club, club.bo) != await may_end(club, club.cy)
    assert not await may_end(club, club.ann)
    await club.finish()
    assert sorted((await club.exported())["players"]) == ["Bo", "Cy"]


async def test_an_offer_that_fell_in_quiet_hours_can_be_made_again_once(club):
    await club.run(club.cy, "bunny settings", quiet_hours="22-7")
    await club.start()
    club.pinged()
    assert "no pings just now" in said(await club.run(club.ann, "drops seat", to=club.cy))
    assert "already offered" in said(await club.run(club.ann, "drops seat", to=club.cy))
    await idle(club, 8 * HOUR)
    for _ in range(2):
        await offer(club, club.ann, club.cy)
    assert club.pinged() == [club.cy]


@pytest.mark.parametrize("game", ["drops", "happy"])
async def test_a_shelved_game_can_be_left_while_another_holds_its_channel(club, game):
    await club.start()
    await idle(club, 30 * DAY)
    await club.start(game, players=(club.cy, club.dee))
    board = club.current()
    assert "You have left" in said(await club.run(club.ann, "drops leave"))
    assert "no unfinished games" in said(await club.run(club.ann, "bunny games"))
    assert club.current().id == board.id


@pytest.mark.parametrize("who", ["cy", "ann"], ids=["declined", "withdrawn"])
async def test_either_side_can_call_an_offer_off(club, who):
    await club.start()
    note = await offer(club, club.ann, club.cy)
    assert "not for you" in said(await club.bo.click(note, label="Decline"))
    await getattr(club, who).click(note, label="Decline")
    assert buttons(last(club)) == []
    assert all(seat.offered_to is None for seat in (await stored(club)).seats)


async def test_an_offer_lapses_with_a_newer_one_or_when_its_maker_leaves(club):
    await club.start()
    to_cy, to_dee = await offer(club, club.ann, club.cy), await offer(club, club.ann, club.dee)
    assert "no longer stands" in said(await club.cy.click(to_cy, label="Accept"))
    await club.run(club.ann, "drops leave")
    assert "no longer stands" in said(await club.dee.click(to_dee, label="Accept"))


async def test_nobody_gets_two_seats_by_offers_and_no_bot_gets_one(club):
    await club.start()
    robot = club.guild.add_member(club.env.create_user("robot", bot=True))
    assert "A bot cannot" in said(await club.run(club.ann, "drops seat", to=robot))
    assert "already has a seat" in said(await club.run(club.ann, "drops seat", to=club.bo))
    assert "not playing" in said(await club.run(club.cy, "drops seat", to=club.dee))
    first, second = await offer(club, club.ann, club.cy), await offer(club, club.bo, club.cy)
    await club.cy.click(first, label="Accept")
    assert "already have a seat" in said(await club.cy.click(second, label="Accept"))


async def test_accepting_a_seat_wakes_a_paused_game(club):
    await club.start(players=(club.ann,), computers=1)
    await seat_menu(club, club.ann, LEND)
    await club.cy.click(await offer(club, club.ann, club.cy), label="Accept")
    assert club.mover() is club.cy


async def stalled_by_dee(club):
    await club.start(players=(club.ann, club.bo, club.cy, club.dee))
    await turn_to(club, club.dee)
    await idle(club, 3 * DAY)


async def test_most_of_the_others_can_hand_over_a_seat_that_has_waited_three_days(club):
    await stalled_by_dee(club)
    club.pinged()
    await seat_menu(club, club.ann, HAND_OVER)
    ballot = last(club)
    assert "already voted" in said(await club.ann.click(ballot, label=HAND_OVER))
    for member in (club.dee, club.member("Eve")):
        assert "other players" in said(await member.click(ballot, label=HAND_OVER))
    assert club.mover() is club.dee and club.pinged() == []
    await club.restart()
    await club.bo.click(ballot, label=HAND_OVER)
    assert club.pinged() == [club.mover()] != [club.dee]
    assert [buttons(message) for message in club.messages() if message.id == ballot.id] == [[]]
    await club.press(club.dee, TAKE_BACK)
    await turn_to(club, club.dee)


async def test_a_holiday_protects_a_seat_and_does_not_count_towards_the_three_days(club):
    await club.start()
    await idle(club, DAY)
    await club.run(club.mover(), "bunny away", days=10)
    await idle(club, 5 * DAY)
    assert "is away" in said(await club.run(club.other(), "drops seat"))
    await idle(club, 7 * DAY - 1)
    assert HAND_OVER not in await seat_choices(club, club.other())
    await club.wait(1)
    await seat_menu(club, club.other(), HAND_OVER)
    assert await moves_made(club) == 1


async def test_going_away_stops_a_vote_that_has_begun(club):
    await stalled_by_dee(club)
    await seat_menu(club, club.ann, HAND_OVER)
    await club.run(club.dee, "bunny away", days=1)
    assert "is away" in said(await club.bo.click(last(club), label=HAND_OVER))


async def test_votes_do_not_carry_over_to_a_later_turn(club):
    await stalled_by_dee(club)
    await seat_menu(club, club.ann, HAND_OVER)
    ballot = last(club)
    await turn_to(club, club.dee)
    await idle(club, 3 * DAY)
    assert "in the meantime" in said(await club.cy.click(ballot, label=HAND_OVER))
    await seat_menu(club, club.bo, HAND_OVER)
    assert club.mover() is club.dee


async def test_voters_who_have_gone_cannot_block_a_vote(club):
    await stalled_by_dee(club)
    await seat_menu(club, club.ann, HAND_OVER)
    ballot = last(club)
    await club.run(club.bo, "drops leave")
    club.guild.remove_member(club.cy)
    await club.ann.click(ballot, label=HAND_OVER)
    assert club.mover() is club.ann


async def test_a_player_who_has_just_rolled_cannot_be_voted_out(club):
    await club.start("happy")
    await idle(club, 4 * DAY)
    await club.move()
    assert HAND_OVER not in await seat_choices(club, club.other(), "happy")
    await idle(club, 3 * DAY)
    other = club.other()
    await seat_menu(club, other, HAND_OVER, "happy")
    assert club.mover() is other


@pytest.mark.parametrize("how", ["leaves", "lends", "misses three turns", "quits the server"])
async def test_the_hosts_role_passes_on_when_the_host_goes(club, how):
    await club.start(pace="live")
    assert not await may_end(club, club.bo)
    if how == "leaves":
        await club.run(club.ann, "drops leave")
    elif how == "lends":
        await seat_menu(club, club.ann, LEND)
    elif how == "quits the server":
        club.guild.remove_member(club.ann)
    else:
        await turn_to(club, club.ann)
        for _ in range(3):
            await club.wait(5 * MINUTE)
            await club.move()
    assert await may_end(club, club.bo)


async def test_a_lobby_whose_host_has_quit_the_server_can_still_start(club):
    await club.lobby(players=(club.ann, club.bo, club.cy))
    club.guild.remove_member(club.ann)
    await club.press(club.bo, "Start")
    assert sorted(seat.name for seat in (await stored(club)).seats) == ["Bo", "Cy"]


@pytest.mark.parametrize(
    ("pace", "within"), [("relaxed", DAY), ("daily", 18 * HOUR), ("live", 5 * MINUTE)]
)
async def test_a_player_who_has_quit_the_server_is_replaced_not_reminded(club, pace, within):
    await club.start(pace=pace)
    gone, other = club.mover(), club.other()
    club.pinged()
    club.guild.remove_member(gone)
    await idle(club, within)
    assert "left, so the computer plays" in club.current().content
    await club.move()
    assert club.pinged() == [other, other]


@pytest.mark.parametrize("noticed_by", ["nudge", "board", "seat", "time"])
async def test_a_departure_is_noticed_after_the_reminders_have_run_out(club, noticed_by):
    await club.start()
    gone, other = club.mover(), club.other()
    await idle(club, 4 * DAY)
    club.guild.remove_member(gone)
    await (idle(club, 3 * DAY) if noticed_by == "time" else club.run(other, f"drops {noticed_by}"))
    assert club.mover() is other


async def test_a_failed_look_up_is_not_taken_for_a_departure(club):
    await club.start()
    club.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    await idle(club, DAY)
    assert await moves_made(club) == 0 and "reminder" in last(club).content


async def test_a_game_whose_people_have_all_quit_the_server_frees_its_channel(club):
    await club.start()
    for member in (club.ann, club.bo):
        club.guild.remove_member(member)
    await idle(club, 2 * DAY)
    assert "Everyone has left" in last(club).content
    assert "lobby is open" in said(await club.run(club.cy, "drops new"))


async def test_a_rematch_leaves_out_whoever_left_and_frees_the_seats_of_no_shows(club):
    await club.start("happy", players=(club.ann, club.bo, club.cy))
    await club.run(club.cy, "happy leave")
    await club.finish()
    assert "Only this game's players" in said(await club.press(club.cy, "Rematch"))
    club.pinged()
    await club.press(club.bo, "Rematch")
    await club.run(club.bo, "happy board")
    await idle(club, 6 * DAY)
    assert club.pinged() == [club.ann]
    await club.press(club.dee, "Join")
    await club.press(club.bo, "Start")
    assert [seat.name for seat in (await stored(club)).seats] == ["Bo", "Dee"]
