"""A game night, as its players see it."""

import re

import pytest

from bot.tables.service import Tables
from tests.days import forget, idle, set_thread
from tests.leagues.playing import NIGHT, League, Night
from tests.server import DAY, MINUTE, buttons, choose, private, said
from tests.storage.databases import rows_of


@pytest.fixture
def night(server):
    return Night(server)


async def test_a_night_from_sign_up_to_the_podium(server, night):
    await night.start(rounds=2)
    (thread,) = night.threads
    assert thread.name == "Friday · Game night 1 · Table 1"
    assert night.seated == set(night.players) and f"<#{thread.id}>" in night.seatings[0].content
    assert "Round 1 of 2" in said(await server.from_games(server.dee, "Find a game"))
    assert "next round" in await night.press(server.dee, "Join")
    assert "next round" in await night.press(server.dee, "My games")
    result = (await server.finish(thread)).content
    assert f"See <#{server.channel.id}>" in result and "**Join**" not in result
    assert "Points for the night" in result
    assert "next round starts" in night.message.content and night.message == server.messages()[-1]
    assert "Rematch" not in buttons(server.current(thread)) + await server.offered(
        server.ann, thread
    )
    assert "game night" in said(await server.run(server.ann, "happy new", thread))

    await server.wait(MINUTE - 1)
    assert len(night.seatings) == 1
    server.pinged()
    await server.restart(crash=True, down_for=8 * MINUTE)
    for _ in range(7):
        await server.wait(10 * (len(night.seatings) == 1))
    assert len(night.seatings) == 2 and len(night.threads) == 1
    assert night.seated == set(server.pinged()) == {*night.players, server.dee}
    mover = server.mover(thread)
    await server.restart(crash=True, down_for=8 * MINUTE)
    await server.wait(30)
    assert server.mover(thread) is mover

    await server.move(thread)
    await night.end()
    assert "👑" in night.message.content
    assert night.message.attachments and sum(bool(buttons(m)) for m in server.messages()) == 1
    await night.press(server.bo, NIGHT)
    assert "Game night 2" in night.message.content and "2 rounds" in night.message.content
    assert "👑 Game night 1" in said(await server.run(server.bo, "league standings"))


async def test_a_rounds_seating_names_whoever_is_away_but_does_not_notify_them(server, night):
    await server.run(server.bo, "bunny away", days=1)
    await server.run(server.cy, "bunny settings", reminders=False)
    await night.start()
    assert night.seated == set(night.players)
    assert set(server.pinged()) == {server.ann, server.cy}


async def test_a_nights_refusals_speak_of_no_league(server, night):
    await server.run(server.ann, "league night", name="Friday")
    await night.press(server.ann, "Join")
    for member, label, why in (
        (server.ann, "Join", "You have joined already."),
        (server.ann, "Start", "Waiting for 2 more players."),
        (server.bo, "Leave", "You have not joined."),
        (server.bo, "Start", "Only the organiser or a moderator can do that."),
    ):
        assert await night.press(member, label) == why


async def test_whoever_is_out_can_join_again_and_too_few_end_the_night(server, night):
    await night.start()
    (thread,) = night.threads
    await night.leave(server.bo)
    assert "the computer has your seat" in await night.press(server.bo, "My games")
    await server.wait(3 * MINUTE + 5)  # the first of the other two has missed two turns
    for member in night.players:
        await night.press(member, "Join")
    await server.finish(thread)
    await server.wait(MINUTE + 5)
    assert len(night.seatings) == 2 and night.seated == set(night.players)
    await forget(server, server.cy)
    await server.wait(6 * MINUTE)
    assert "Too few players" in night.message.content
    assert server.is_over(thread) and "Cy" not in await night.press(server.bo, "Show as text")


async def test_a_needless_join_does_not_excuse_the_turns_missed_after_it(server, night):
    await night.start()
    for member in night.players:
        assert await night.press(member, "Join") == "You have joined already."
    await server.wait(9 * MINUTE)
    assert len(night.seatings) == 1
    assert "Too few players" in night.message.content and "Nobody won" in night.message.content


@pytest.mark.parametrize("trouble", ["deleted", "locked"])
async def test_a_table_that_cannot_be_posted_to_is_finished_and_replaced(server, night, trouble):
    await night.start(rounds=2)
    (thread,) = night.threads
    if trouble == "deleted":
        server.env.backend.delete_channel(thread.id)
    else:
        await set_thread(server, thread, locked=True)
    await server.wait(100)
    assert "next round" not in night.message.content
    await server.wait(25)
    assert "next round starts" in night.message.content
    await server.wait(MINUTE)
    assert night.threads[-1].id != thread.id and "Row 1" in buttons(
        server.current(night.threads[-1])
    )
    assert night.seated == set(night.players)


async def test_an_outage_of_discord_costs_no_turn_and_ends_no_table(server, night):
    await night.start()
    (thread,) = night.threads
    for method in ("GET", "POST", "PATCH"):
        server.env.inject_error(method, "/channels/*", status=503, times=None)
    await server.move(thread)
    await server.wait(3 * MINUTE)
    server.env.backend.faults.clear()
    await server.wait(20)
    assert len((await server.env.bot.services[Tables].active_in(thread.id)).moves) == 1
    assert "Row 1" in buttons(server.messages(thread)[-1])


async def test_a_night_ends_even_if_no_thread_can_be_opened(server, night):
    server.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    await night.start(rounds=1)
    await server.wait(3 * MINUTE)
    assert NIGHT in buttons(night.message) and night.seatings == []
    (reply,) = private(await server.run(server.bo, "league standings"))
    assert "1 game had no result" in reply.content


async def test_a_night_leaves_no_trace_of_a_forgotten_player_or_an_erased_server(server, night):
    async def tables_naming(id_):
        rows = await rows_of(server.settings.database_url)
        return {table for table in rows if str(id_) in repr(rows[table])}

    await night.start()
    assert "league_entrants" in await tables_naming(server.bo.id)
    await forget(server, server.bo)
    assert await tables_naming(server.bo.id) == set()
    server.env.backend.remove_guild(server.guild.id)
    await server.wait(10 * MINUTE)
    assert "leagues" in await tables_naming(server.guild.id)
    await idle(server, 31 * DAY)
    assert await tables_naming(server.guild.id) == set()


async def test_leave_says_its_cost_first_and_taking_the_seat_back_rejoins(server, night):
    await night.start()
    (thread,) = night.threads
    warned = await night.press(server.bo, "Leave")
    assert "no points" in warned and "no further round" in warned
    assert "Left" not in night.message.content
    await night.leave(server.bo)
    assert "Left: Bo" in night.message.content
    await server.press(server.bo, "Take my seat back", thread)
    assert "Left" not in night.message.content
    await server.finish(thread)
    await server.wait(MINUTE + 5)
    assert len(night.seatings) == 2 and night.seated == set(night.players)


async def test_the_standings_mark_latecomers_and_leavers(server, night):
    await night.start()
    await night.press(server.dee, "Join")
    await night.leave(server.bo)
    assert "Joining the next round: Dee\nLeft: Bo" in night.message.content
    text = await night.press(server.ann, "Show as text")
    assert "Bo: 0 points (left)" in text and "`–` Dee: 0 points (next round)" in text


@pytest.mark.parametrize("comes_back", [True, False])
async def test_too_few_players_still_get_the_break(server, night, comes_back):
    await night.start()
    (thread,) = night.threads
    await server.press(server.bo, "Let the computer play for me", thread)
    await server.finish(thread)
    assert "Waiting for 1 more player" in night.message.content
    assert "Left: Bo" in night.message.content
    if comes_back:
        await night.press(server.bo, "Join")
    await server.wait(MINUTE + 5)
    assert len(night.seatings) == 1 + comes_back
    assert ("Too few players" in night.message.content) != comes_back


@pytest.mark.parametrize("where", ["standings", "table"])
async def test_a_removal_sticks_and_names_who_did_it(server, night, where):
    night.players.append(server.dee)
    await night.start()
    (thread,), moderator = night.threads, server.moderator()
    if where == "table":
        asked = await server.press(moderator, "Remove a player", thread)
        await choose(moderator, private(asked)[-1], "Dee")
    else:
        await night.remove(moderator, "Dee")
    assert "Removed: Dee (by Mod)" in night.message.content
    assert "You were removed" in await night.press(server.dee, "Join")
    assert "Friday" not in said(await server.from_games(server.dee, "Find a game"))
    assert "Take my seat back" not in await server.offered(server.dee, thread)
    await server.finish(thread)
    await server.wait(MINUTE + 5)
    assert len(night.seatings) == 2 and night.seated == {server.ann, server.bo, server.cy}
    await forget(server, moderator)
    assert "(by Former player)" in night.message.content
    assert str(moderator.id) not in repr(await rows_of(server.settings.database_url))


async def test_an_organiser_cannot_win_a_rated_game_by_removing_a_rival(server, night):
    await night.start()
    (thread,) = night.threads
    for _ in night.players:
        await server.move(thread)
    await night.remove(server.ann, "Bo")
    assert "Let the computer play for me" in await server.offered(server.bo, thread)
    await server.finish(thread)
    assert "(removed)" in await night.press(server.ann, "Show as text")


async def test_a_night_hides_none_of_its_channels_seasons(server, night):
    league = League(server)
    await league.start()
    await league.end()
    await night.start()
    (reply,) = private(await server.run(server.bo, "league standings", season=1))
    assert "**Spring** · Season 1" in reply.content
    assert "Round 1 of 3" in said(await choose(server.bo, reply, "Friday · Game night 1"))


async def test_a_night_is_never_called_a_league(server, night):
    await night.start()
    (thread,) = night.threads
    asked = await night.manage(server.ann, "End")
    told = [
        *buttons(private(asked)[-1]),
        said(asked),
        said(await server.run(server.bo, "league night", name="Mine")),
        (await server.more(server.bo, thread)).content,
        await server.refused(server.bo, "End game", thread),
        await server.refused(server.bo, "Offer my seat", thread),
        await night.end(),
        said(await server.confirm(server.ann, asked, "End game night")),
        *(message.content for each in (thread, None) for message in server.messages(each)),
    ]
    assert [text for text in told if re.search("(?<!/)league|season", text, re.I)] == []
