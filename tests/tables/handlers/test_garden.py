"""An open garden: Happy Bunny for a whole channel."""

import json
from itertools import cycle

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from tests.days import forget, idle, moves_made, stored
from tests.server import DAY, HOUR, MINUTE, buttons, said

TURN = "Roll and pull"


@pytest.fixture
async def garden(server):
    await server.run(server.ann, "happy new", anyone=True, pace="live")
    return server


async def is_refused(server, member, label):
    before = await moves_made(server)
    why = said(await server.press(member, label))
    assert bool(why) == (await moves_made(server) == before)
    return why


async def test_everyone_helps_unpinged_and_is_thanked_and_the_record_replays(garden, tmp_path):
    helpers = cycle((garden.bo, garden.cy, garden.dee))
    while not garden.is_over():
        assert garden.current().attachments and "Join" not in buttons(garden.current())
        assert not said(await garden.press(next(helpers), TURN))
    result = garden.current().content
    assert "Thank you for helping, Bo, Cy and Dee!" in result
    assert garden.pinged() == [] and not any("<@" in m.content for m in garden.messages())

    (file := tmp_path / "garden.json").write_bytes(await garden.record())
    replayed = json.loads(CliRunner().invoke(app, ["replay", str(file), "--json"]).stdout)
    assert f"Bunny: {replayed['bunny']}" in result and f"Farmer: {replayed['farmer']}" in result

    await garden.press(garden.cy, "Rematch")
    assert not await is_refused(garden, garden.cy, TURN)


async def test_nobody_takes_two_turns_running_within_an_hour(garden):
    await garden.press(garden.ann, TURN)
    await garden.restart(HOUR - MINUTE)
    for label in (TURN, "Roll"):
        assert "You took the last turn" in await is_refused(garden, garden.ann, label)
    assert "You took the last turn" in said(await garden.run(garden.ann, "happy roll"))
    await garden.wait(MINUTE)
    for member in (garden.ann, garden.bo, garden.ann):
        assert not await is_refused(garden, member, TURN)


async def test_anyone_may_finish_a_half_turn_after_ten_minutes(garden):
    await garden.press(garden.ann, "Roll")
    await garden.wait(10 * MINUTE - 5)
    assert "Ann is in the middle" in await is_refused(garden, garden.bo, "Pull for me")
    assert "Ann is in the middle" in said(await garden.run(garden.bo, "happy pull", holes="A1"))
    await garden.wait(5)
    assert not await is_refused(garden, garden.bo, "Pull for me")
    assert "Ann (finished by Bo) rolled" in garden.current().content
    assert "Ann (finished by Bo) rolled" in said(await garden.press(garden.cy, "History"))
    await garden.press(garden.cy, "Roll")
    assert not await is_refused(garden, garden.cy, "Pull for me")


async def test_it_has_no_clock_or_reminder_and_closes_after_a_month(garden):
    await garden.press(garden.bo, "Roll")
    posted = len(garden.messages())
    await idle(garden, 30 * DAY - MINUTE)
    assert (len(garden.messages()), await moves_made(garden)) == (posted, 1)
    await idle(garden, 2 * MINUTE)
    assert await stored(garden) is None and garden.pinged() == []


async def test_it_has_no_seats_and_only_its_host_ends_it(garden):
    await garden.press(garden.bo, TURN)
    for label in ("Leave", "Offer my seat", "Nudge"):
        assert "no seats" in await garden.refused(garden.bo, label)
    assert "Only" in await garden.refused(garden.bo, "End game")
    await garden.end(garden.ann)
    assert await stored(garden) is None


async def test_a_helper_who_is_forgotten_is_named_no_more(garden):
    await garden.press(garden.dee, TURN)
    await forget(garden, garden.dee)
    assert "Dee" not in said(await garden.press(garden.bo, "History"))
    assert not await is_refused(garden, garden.bo, TURN)


async def test_it_is_listed_for_its_host_and_helpers_and_open_to_all(garden):
    await garden.press(garden.bo, TURN)
    for member in (garden.ann, garden.bo):
        listed = said(await garden.run(member, "bunny games"))
        assert "open garden" in listed and "Everyone" not in listed
    assert "no unfinished games" in said(await garden.run(garden.cy, "bunny games"))
    assert "open garden" in said(await garden.from_games(garden.cy, "Find a game"))


async def test_a_forgotten_host_is_followed_by_the_latest_helper_or_the_next(garden):
    await forget(garden, garden.ann)
    for member in (garden.bo, garden.cy, garden.dee):
        await garden.press(member, TURN)
    assert (await stored(garden)).host_id == garden.bo.id
    await forget(garden, garden.bo)
    assert "Only" in await garden.refused(garden.cy, "End game")
    await garden.end(garden.dee)
    assert await stored(garden) is None


async def test_it_is_cooperative_and_needs_company(server):
    rivals = await server.run(server.ann, "happy new", anyone=True, mode="competitive")
    assert "is cooperative" in said(rivals) and server.messages() == []
    assert "needs other people" in said(await server.ann.user.slash("happy new", anyone=True))


async def test_a_busy_channel_gives_it_a_thread(server):
    await server.lobby()
    await server.run(server.cy, "happy new", anyone=True)
    assert TURN in buttons(server.current(server.channel.threads[0]))
