"""Seats changing hands: lending, offers, votes, hosts, and players who leave the server."""

import discord
import pytest
import simcord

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
from tests.server import DAY, HOUR, MINUTE, buttons, private, said

LEND, TAKE_BACK, HAND_OVER = "Give to the computer", "Take my seat back", "Hand the seat over"


async def offer(server, member, to):
    await server.run(member, "drops seat", to=to)
    return last(server)


def now_reads(server, message):
    """A message's text and buttons, after any edits."""
    (found,) = (each for each in server.messages() if each.id == message.id)
    return found.content, buttons(found)


async def may_end(server, member):
    return "End game" in buttons(private(await server.run(member, "drops end"))[-1])


async def test_the_computer_plays_a_lent_seat_at_once_and_until_it_is_taken_back(server):
    await server.start()
    await turn_to(server, server.bo)
    server.pinged()
    await seat_menu(server, server.bo, LEND)
    await server.move()
    assert server.pinged() == [server.ann]  # not for the turn that came straight back
    assert await seat_choices(server, server.bo) == [TAKE_BACK]
    await seat_menu(server, server.bo, TAKE_BACK)
    await server.move()
    assert server.pinged() == [server.bo]
    assert "not playing" in said(await server.run(server.cy, "drops seat"))


async def test_anothers_seat_changing_hands_neither_notifies_nor_helps_the_mover(server):
    await server.start(pace="live")
    mover, other = server.mover(), server.other()
    server.pinged()
    await server.wait(4 * MINUTE)
    await seat_menu(server, other, LEND)
    await server.press(other, TAKE_BACK)
    await server.wait(MINUTE)
    assert mover not in server.pinged() and await moves_made(server) == 1


async def test_the_last_person_to_lend_a_seat_pauses_the_game(server):
    await server.start(players=(server.ann,), computers=1)
    moves = await moves_made(server)
    await seat_menu(server, server.ann, LEND)
    assert "paused" in server.current().content
    server.pinged()
    await server.press(server.ann, TAKE_BACK)
    assert server.mover() is server.ann and await moves_made(server) == moves
    assert server.pinged() == []


async def test_an_offered_seat_changes_hands_only_when_that_member_accepts(server):
    await server.start(pace="daily")
    await turn_to(server, server.ann)
    server.pinged()
    board, note = server.current(), await offer(server, server.ann, server.cy)
    assert server.pinged() == [server.cy] and link_to(server, board) in note.content
    assert "ask Cy again" in said(await server.run(server.ann, "drops seat", to=server.cy))
    for member in (server.ann, server.bo, server.dee):
        assert "not for you" in said(await member.click(note, label="Accept"))
    await server.restart()
    await idle(server, 17 * HOUR)
    await server.cy.click(note, label="Accept")
    assert server.pinged() == [server.ann]
    assert "Cy has accepted your seat" in server.messages()[-2].content
    await idle(server, 17 * HOUR)  # the newcomer has a whole day
    assert server.mover() is server.cy and server.pinged() == []
    assert "not playing" in said(await server.press(server.ann, "Row 1"))
    assert await may_end(server, server.bo) != await may_end(server, server.cy)
    assert not await may_end(server, server.ann)
    await server.finish()
    assert sorted((await server.exported())["players"]) == ["Bo", "Cy"]


async def test_an_offer_that_fell_in_quiet_hours_can_be_made_again_once(server):
    await server.run(server.cy, "bunny settings", quiet_hours="22-7")
    await server.start()
    server.pinged()
    assert "no pings just now" in said(await server.run(server.ann, "drops seat", to=server.cy))
    assert "already offered" in said(await server.run(server.ann, "drops seat", to=server.cy))
    await idle(server, 8 * HOUR)
    for _ in range(2):
        await offer(server, server.ann, server.cy)
    assert server.pinged() == [server.cy]


@pytest.mark.parametrize("game", ["drops", "happy"])
async def test_a_shelved_game_can_be_left_while_another_holds_its_channel(server, game):
    await server.start()
    await idle(server, 30 * DAY)
    await server.start(game, players=(server.cy, server.dee))
    board = server.current()
    assert "You have left" in said(await server.run(server.ann, "drops leave"))
    assert "no unfinished games" in said(await server.run(server.ann, "bunny games"))
    assert server.current().id == board.id


@pytest.mark.parametrize("who", ["cy", "ann"], ids=["declined", "withdrawn"])
async def test_either_side_can_call_an_offer_off(server, who):
    await server.start()
    note = await offer(server, server.ann, server.cy)
    assert "not for you" in said(await server.bo.click(note, label="Decline"))
    server.pinged()
    await getattr(server, who).click(note, label="Decline")
    assert now_reads(server, note)[1] == []
    assert server.pinged() == ([server.ann] if who == "cy" else [])
    assert all(seat.offered_to is None for seat in (await stored(server)).seats)


async def test_an_offer_lapses_with_a_newer_one_or_when_its_maker_leaves(server):
    await server.start()
    to_cy, to_dee = (
        await offer(server, server.ann, server.cy),
        await offer(server, server.ann, server.dee),
    )
    withdrawn = ("The offer of a seat was withdrawn.", [])
    assert now_reads(server, to_cy) == withdrawn != now_reads(server, to_dee)
    assert "offer of it is withdrawn" in said(await server.run(server.ann, "drops leave"))
    assert now_reads(server, to_dee) == withdrawn


async def test_nobody_gets_two_seats_by_offers_and_no_bot_gets_one(server):
    await server.start()
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    assert "A bot cannot" in said(await server.run(server.ann, "drops seat", to=robot))
    assert "already has a seat" in said(await server.run(server.ann, "drops seat", to=server.bo))
    assert "not playing" in said(await server.run(server.cy, "drops seat", to=server.dee))
    first, second = (
        await offer(server, server.ann, server.cy),
        await offer(server, server.bo, server.cy),
    )
    server.pinged()
    await server.cy.click(first, label="Accept")
    assert now_reads(server, second) == ("The offer of a seat has lapsed.", [])
    assert server.pinged() == [server.ann, server.bo]


async def test_a_seat_is_not_offered_to_someone_who_cannot_see_the_channel(server):
    await server.start()
    hidden = discord.Permissions(view_channel=True).value
    overwrite = simcord.backend.models.Overwrite(server.cy.id, 1, allow=0, deny=hidden)
    server.env.backend.set_overwrite(server.channel.id, overwrite)
    await server.env.settle()
    assert "cannot see this channel" in said(
        await server.run(server.ann, "drops seat", to=server.cy)
    )
    assert "Accept" not in buttons(last(server))
    assert not any(seat.offered_to for seat in (await stored(server)).seats)


async def stalled_by_dee(server):
    await server.start(players=(server.ann, server.bo, server.cy, server.dee))
    await turn_to(server, server.dee)
    await idle(server, 3 * DAY)


async def test_most_of_the_others_can_hand_over_a_seat_that_has_waited_three_days(server):
    await stalled_by_dee(server)
    server.pinged()
    await seat_menu(server, server.ann, HAND_OVER)
    ballot = last(server)
    assert "already voted" in said(await server.ann.click(ballot, label=HAND_OVER))
    for member in (server.dee, server.member("Eve")):
        assert "other players" in said(await member.click(ballot, label=HAND_OVER))
    assert server.mover() is server.dee and server.pinged() == []
    await server.restart()
    await server.bo.click(ballot, label=HAND_OVER)
    assert server.pinged() == [server.mover()] != [server.dee]
    assert [buttons(message) for message in server.messages() if message.id == ballot.id] == [[]]
    await server.press(server.dee, TAKE_BACK)
    await turn_to(server, server.dee)


async def test_a_holiday_protects_a_seat_and_does_not_count_towards_the_three_days(server):
    await server.start()
    await idle(server, DAY)
    await server.run(server.mover(), "bunny away", days=10)
    await idle(server, 5 * DAY)
    assert "is away" in said(await server.run(server.other(), "drops seat"))
    await idle(server, 7 * DAY - 1)
    assert HAND_OVER not in await seat_choices(server, server.other())
    await server.wait(1)
    await seat_menu(server, server.other(), HAND_OVER)
    assert await moves_made(server) == 1


async def test_a_ballot_whose_turn_has_been_played_loses_its_button_when_pressed(server):
    await stalled_by_dee(server)
    await seat_menu(server, server.ann, HAND_OVER)
    ballot = last(server)
    await server.move()
    assert "in the meantime" in said(await server.cy.click(ballot, label=HAND_OVER))
    assert now_reads(server, ballot)[1] == []


async def test_voters_who_have_gone_cannot_block_a_vote(server):
    await stalled_by_dee(server)
    await seat_menu(server, server.ann, HAND_OVER)
    ballot = last(server)
    await server.run(server.bo, "drops leave")
    server.guild.remove_member(server.cy)
    await server.ann.click(ballot, label=HAND_OVER)
    assert server.mover() is server.ann


@pytest.mark.parametrize("how", ["leaves", "lends", "misses three turns", "quits the server"])
async def test_the_hosts_role_passes_on_when_the_host_goes(server, how):
    await server.start(pace="live")
    assert not await may_end(server, server.bo)
    if how == "leaves":
        await server.run(server.ann, "drops leave")
    elif how == "lends":
        await seat_menu(server, server.ann, LEND)
    elif how == "quits the server":
        server.guild.remove_member(server.ann)
    else:
        await turn_to(server, server.ann)
        for _ in range(3):
            await server.wait(5 * MINUTE)
            await server.move()
    assert await may_end(server, server.bo)


async def test_a_lobby_whose_host_has_quit_the_server_can_still_start(server):
    await server.lobby(players=(server.ann, server.bo, server.cy))
    server.guild.remove_member(server.ann)
    await server.press(server.bo, "Start")
    assert sorted(seat.name for seat in (await stored(server)).seats) == ["Bo", "Cy"]


@pytest.mark.parametrize(
    ("pace", "within"), [("relaxed", 36 * HOUR), ("daily", 18 * HOUR), ("live", 5 * MINUTE)]
)
async def test_a_player_who_has_quit_the_server_is_replaced_not_reminded(server, pace, within):
    await server.start(pace=pace)
    gone, other = server.mover(), server.other()
    server.pinged()
    server.guild.remove_member(gone)
    await idle(server, within)
    assert "left, so the computer plays" in server.current().content
    await server.move()
    assert server.pinged() == [other]  # not for the turn that came straight back


@pytest.mark.parametrize("noticed_by", ["nudge", "board", "seat", "time"])
async def test_a_departure_is_noticed_after_the_reminders_have_run_out(server, noticed_by):
    await server.start()
    gone, other = server.mover(), server.other()
    await idle(server, 4 * DAY)
    server.guild.remove_member(gone)
    await (
        idle(server, 3 * DAY) if noticed_by == "time" else server.run(other, f"drops {noticed_by}")
    )
    assert server.mover() is other


async def test_a_failed_look_up_is_not_taken_for_a_departure(server):
    await server.start()
    server.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    await idle(server, 36 * HOUR)
    assert await moves_made(server) == 0 and "reminder" in last(server).content


async def test_a_game_whose_people_have_all_quit_the_server_frees_its_channel(server):
    await server.start()
    for member in (server.ann, server.bo):
        server.guild.remove_member(member)
    await idle(server, 3 * DAY)
    assert "Everyone has left" in last(server).content
    assert "lobby is open" in said(await server.run(server.cy, "drops new"))


async def test_a_rematch_leaves_out_whoever_left_and_frees_the_seats_of_no_shows(server):
    await server.start("happy", players=(server.ann, server.bo, server.cy))
    await server.run(server.cy, "happy leave")
    await server.finish()
    assert "Only this game's players" in said(await server.press(server.cy, "Rematch"))
    server.pinged()
    await server.press(server.bo, "Rematch")
    await server.run(server.bo, "happy board")
    await idle(server, 6 * DAY)
    assert server.pinged() == [server.ann]
    await server.press(server.dee, "Join")
    await server.press(server.bo, "Start")
    assert [seat.name for seat in (await stored(server)).seats] == ["Bo", "Dee"]
