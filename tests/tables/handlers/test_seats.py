"""Seats changing hands: lending, offers, silence, hosts, and players who leave the server."""

import discord
import pytest
import simcord
import sqlalchemy as sa

from bot.runtime import outbox
from bot.tables.runner import TableRunner
from tests.days import (
    idle,
    last,
    link_to,
    moves_made,
    stored,
    turn_to,
)
from tests.server import DAY, HOUR, MINUTE, buttons, click_id, said

LEND, TAKE_BACK = "Let the computer play for me", "Take my seat back"
FOR_DEE = "Let the computer play for Dee"


async def offer(server, member, to):
    await server.offer_seat(member, to)
    return last(server)


def now_reads(server, message):
    """A message's text and buttons, after any edits."""
    (found,) = (each for each in server.messages() if each.id == message.id)
    return found.content, buttons(found)


async def may_end(server, member):
    return "End game" in await server.offered(member)


async def test_the_computer_plays_a_lent_seat_at_once_and_until_it_is_taken_back(server):
    await server.start()
    await turn_to(server, server.bo)
    server.pinged()
    await server.press(server.bo, LEND)
    await server.move()
    assert server.pinged() == [server.ann]  # not for the turn that came straight back
    assert {LEND, TAKE_BACK} & set(await server.offered(server.bo)) == {TAKE_BACK}
    await server.press(server.bo, TAKE_BACK)
    await server.move()
    assert server.pinged() == [server.bo]
    assert "not playing" in await server.refused(server.cy, LEND)


async def test_anothers_seat_changing_hands_neither_notifies_nor_helps_the_mover(server):
    await server.start(pace="live")
    mover, other = server.mover(), server.other()
    server.pinged()
    await server.wait(4 * MINUTE)
    await server.press(other, LEND)
    await server.press(other, TAKE_BACK)
    await server.wait(MINUTE)
    assert mover not in server.pinged() and await moves_made(server) == 1


async def test_the_last_person_to_lend_a_seat_pauses_the_game(server):
    await server.start(players=(server.ann,), computers=1)
    moves = await moves_made(server)
    await server.press(server.ann, LEND)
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
    assert "ask Cy again" in said(await server.offer_seat(server.ann, server.cy))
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
    assert "no pings just now" in said(await server.offer_seat(server.ann, server.cy))
    assert "already offered" in said(await server.offer_seat(server.ann, server.cy))
    await idle(server, 8 * HOUR)
    for _ in range(2):
        await offer(server, server.ann, server.cy)
    assert server.pinged() == [server.cy]


@pytest.mark.parametrize("game", ["drops", "happy"])
async def test_a_shelved_game_can_be_left_while_another_holds_its_channel(server, game):
    await server.start()
    await idle(server, 30 * DAY)
    shelved = server.current()
    await server.start(game, players=(server.cy, server.dee))
    board = server.current()
    more = await server.ann.click(shelved, label="More")
    assert "You have left" in said(await server.confirm(server.ann, more, "Leave"))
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


@pytest.mark.thorough
async def test_an_offer_lapses_with_a_newer_one_or_when_its_maker_leaves(server):
    await server.start()
    to_cy, to_dee = (
        await offer(server, server.ann, server.cy),
        await offer(server, server.ann, server.dee),
    )
    withdrawn = ("Ann's offer of a seat was withdrawn.", [])
    assert now_reads(server, to_cy) == withdrawn != now_reads(server, to_dee)
    assert "offer of it is withdrawn" in said(await server.press(server.ann, "Leave"))
    assert now_reads(server, to_dee) == withdrawn


async def test_nobody_gets_two_seats_by_offers_and_no_bot_gets_one(server):
    await server.start()
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    assert "A bot cannot" in said(await server.offer_seat(server.ann, robot))
    assert "already has a seat" in said(await server.offer_seat(server.ann, server.bo))
    assert "not playing" in await server.refused(server.cy, "Offer my seat")
    first, second = (
        await offer(server, server.ann, server.cy),
        await offer(server, server.bo, server.cy),
    )
    server.pinged()
    await server.cy.click(first, label="Accept")
    assert now_reads(server, second) == ("Bo's offer of a seat has lapsed.", [])
    assert server.pinged() == [server.ann, server.bo]


async def test_a_seat_is_not_offered_to_someone_who_cannot_see_the_channel(server):
    await server.start()
    hidden = discord.Permissions(view_channel=True).value
    overwrite = simcord.backend.models.Overwrite(server.cy.id, 1, allow=0, deny=hidden)
    server.env.backend.set_overwrite(server.channel.id, overwrite)
    await server.env.settle()
    assert "cannot see this channel" in said(await server.offer_seat(server.ann, server.cy))
    assert "Accept" not in buttons(last(server))
    assert not any(seat.offered_to for seat in (await stored(server)).seats)


async def stalled_by_dee(server):
    await server.start(players=(server.ann, server.bo, server.cy, server.dee))
    await turn_to(server, server.dee)
    await idle(server, 3 * DAY)


async def test_after_three_days_one_press_on_the_reminder_unsticks_a_game(server):
    await stalled_by_dee(server)
    early, reminder = server.messages()[-2:]
    assert (buttons(early), buttons(reminder)) == ([], [FOR_DEE])
    server.pinged()
    for member in (server.dee, server.member("Eve")):
        assert "who is waiting" in said(await member.click(reminder, label=FOR_DEE))
        assert FOR_DEE not in await server.offered(member)
    assert server.mover() is server.dee and server.pinged() == []
    await server.restart()
    await server.bo.click(reminder, label=FOR_DEE)
    assert server.pinged() == [server.mover()] != [server.dee]
    assert [seat.name for seat in (await stored(server)).seats if not seat.by_person] == ["Dee"]
    assert now_reads(server, reminder)[1] == []
    await server.press(server.dee, TAKE_BACK)
    await turn_to(server, server.dee)


async def test_the_others_get_that_button_even_if_the_reminder_goes_by_dm(server):
    await server.run(server.dee, "bunny settings", dm=True)
    await stalled_by_dee(server)
    assert [buttons(dm) for dm in server.dee.user.dm_channel.history()] == [[], []]
    assert buttons(last(server)) == [FOR_DEE]
    assert not server.env.backend.get_message(server.channel.id, last(server).id).ping_user_ids


async def test_a_player_called_me_is_not_taken_for_the_presser(server):
    me = server.member("me")
    await server.start(players=(server.ann, me))
    await turn_to(server, me)
    await idle(server, 3 * DAY)
    assert (await server.offered(server.ann)).count(LEND) == 1


async def test_a_holiday_protects_a_seat_and_does_not_count_towards_the_three_days(server):
    await server.start()
    await turn_to(server, server.bo)
    await idle(server, DAY)
    await server.run(server.bo, "bunny away", days=10)
    await idle(server, 5 * DAY)
    assert "is away" in (await server.more(server.ann)).content
    await idle(server, 7 * DAY - 1)
    assert "Let the computer play for Bo" not in await server.offered(server.ann)
    await server.wait(1)
    await server.press(server.ann, "Let the computer play for Bo")
    assert server.mover() is server.ann


async def test_a_reminder_whose_turn_has_been_played_loses_its_button_when_pressed(server):
    await stalled_by_dee(server)
    reminder = last(server)
    await server.move()
    assert "in the meantime" in said(await server.cy.click(reminder, label=FOR_DEE))
    assert now_reads(server, reminder)[1] == []


async def test_a_vote_that_an_earlier_release_began_is_settled_by_its_next_press(server):
    await stalled_by_dee(server)
    table, services = await stored(server), server.env.bot.services
    half_done = '{"notified": true, "reminders": 2, "votes": [0]}'
    await services.database.write(sa.text("UPDATE games SET waiting = :w").bindparams(w=half_done))
    with server.env._bot_scope():
        await services[TableRunner].change(
            await stored(server), lambda table, now: outbox.owe(table, "vote", table.to_move)
        )
    assert (await stored(server)).waiting.reminders == 2 and not (await stored(server)).outbox
    answer = await click_id(server.bo, last(server), f"bb:vote:{table.key}:{len(table.moves)}:")
    assert "playing Dee's seat" in said(answer) and server.mover() is not server.dee


@pytest.mark.parametrize("how", ["leaves", "lends", "misses three turns", "quits the server"])
async def test_the_hosts_role_passes_on_when_the_host_goes(server, how):
    await server.start(pace="live" if how == "misses three turns" else "relaxed")
    assert not await may_end(server, server.bo)
    if how == "leaves":
        await server.press(server.ann, "Leave")
    elif how == "lends":
        await server.press(server.ann, LEND)
    elif how == "quits the server":
        server.guild.remove_member(server.ann)
        await idle(server, HOUR)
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


@pytest.mark.parametrize("noticed_by", ["nudge", "board", "time"])
async def test_a_departure_is_noticed_after_the_reminders_have_run_out(server, noticed_by):
    await server.start()
    await turn_to(server, server.bo)
    gone, other = server.bo, server.ann
    await idle(server, 4 * DAY)
    server.guild.remove_member(gone)
    if noticed_by == "time":
        await idle(server, 3 * DAY)
    else:
        await (
            server.press(other, "Nudge")
            if noticed_by == "nudge"
            else server.run(other, "bunny board")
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


async def test_a_rematch_leaves_out_whoever_left_and_can_start_without_no_shows(server):
    await server.start("happy", players=(server.ann, server.bo, server.cy))
    await server.press(server.cy, "Leave")
    await server.finish()
    assert "Only this game's players" in said(await server.press(server.cy, "Rematch"))
    server.pinged()
    await server.press(server.bo, "Rematch")
    await server.run(server.bo, "bunny board")
    await idle(server, 6 * DAY)
    assert server.pinged() == [server.ann]
    await server.press(server.bo, "Start")
    assert [seat.name for seat in (await stored(server)).seats] == ["Bo"]
