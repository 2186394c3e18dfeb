"""A game night, as its players see it."""

import pytest

from bot.tables.service import Tables
from tests.days import forget, idle, set_thread
from tests.leagues.playing import NIGHT, Night
from tests.server import DAY, MINUTE, buttons, private, said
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
    assert "game night" in said(await server.press(server.ann, "Rematch", thread))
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
    asked = await server.run(server.ann, "league end")
    await server.confirm(server.ann, asked, "End league")
    assert "👑" in night.message.content
    assert night.message.attachments and sum(bool(buttons(m)) for m in server.messages()) == 1
    await server.press(server.ann, "Rematch", thread)
    assert "Live pace" in server.current(thread).content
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
    await night.press(server.bo, "Leave")
    assert "the computer has your seat" in await night.press(server.bo, "My games")
    await server.wait(3 * MINUTE + 5)  # the first of the other two has missed two turns
    for member in night.players:
        await night.press(member, "Join")
    await server.finish(thread)
    await server.wait(MINUTE + 5)
    assert len(night.seatings) == 2 and night.seated == set(night.players)
    await forget(server, server.cy)
    await server.wait(5 * MINUTE)
    assert "Too few players" in night.message.content
    assert "press **Join** there" in server.current(thread).content
    assert server.is_over(thread) and "Cy" not in await night.press(server.bo, "Show as text")


async def test_a_needless_join_does_not_excuse_the_turns_missed_after_it(server, night):
    await night.start()
    for member in night.players:
        assert await night.press(member, "Join") == "You have joined already."
    await server.wait(8 * MINUTE)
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
