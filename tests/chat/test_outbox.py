import re

import discord
import pytest

from bot.tables.runner import Outcome, TableRunner
from tests.days import moves_made
from tests.server import DAY, HOUR, MINUTE, buttons, said

POSTS = "/channels/*/messages"


def boards(server):
    """With those that have shrunk."""
    shrunk = re.compile(r"took|It was")
    return [m for m in server.messages() if m.attachments or shrunk.search(m.content)]


@pytest.mark.parametrize("status", [503, 429, 400])
async def test_a_move_is_kept_when_discord_fails_and_its_board_comes_later_once(server, status):
    await server.start()
    waiting = server.other()
    server.pinged()
    server.env.inject_error("POST", POSTS, status=status, times=3)
    assert "saved" in said(await server.move())
    assert "on its way" in said(await server.move())
    assert len(boards(server)) == 1
    await server.wait(HOUR)
    assert len(boards(server)) == 2
    assert server.pinged() == [waiting]
    assert [m.id for m in server.messages() if buttons(m)] == [server.current().id]


@pytest.mark.parametrize("crash", [False, True])
async def test_an_owed_board_is_posted_once_after_a_restart(server, crash):
    await server.start()
    server.env.inject_error("POST", POSTS, status=503)
    await server.move()
    await server.restart(crash=crash)
    assert len(boards(server)) == 2
    await server.restart(crash=crash)
    await server.wait(HOUR)
    assert len(boards(server)) == 2


async def test_a_computers_pending_turn_survives_a_restart(server, monkeypatch):
    await server.start(players=[server.ann], computers=1)

    async def never_reached(table, by=None):
        return Outcome(table, posted=False)

    monkeypatch.setattr(server.env.bot.services[TableRunner], "follow_up", never_reached)
    await server.move()
    await server.restart(crash=True)
    await server.wait(MINUTE)
    assert "Ann took" in server.current().content
    assert "Computer 1 (normal) took" in server.current().content


async def test_no_computer_moves_before_the_game_is_announced(server):
    await server.lobby(players=[server.ann], computers=5)
    server.env.inject_error("POST", POSTS, status=503)
    await server.press(server.ann, "Start")
    assert await moves_made(server) == 0
    await server.wait(MINUTE)
    seal, board = server.messages()[-2:]
    assert "begins" in seal.content
    assert "Row 1" in buttons(board)


async def test_a_failed_update_in_place_is_made_later(server):
    await server.start("happy")
    board = server.current().id
    server.env.inject_error("PATCH", "*", status=503)
    await server.move()
    await server.wait(MINUTE)
    assert server.current().id == board
    assert "Pull for me" in buttons(server.current())


async def test_a_move_by_button_costs_one_counted_request(server):
    await server.start()
    before = len(server.env.http_requests)
    await server.move()
    paths = [request.path for request in server.env.http_requests[before:]]
    counted = [path for path in paths if not path.startswith(("/interactions/", "/webhooks/"))]
    assert counted == [f"/channels/{server.channel.id}/messages"]


@pytest.mark.logs_errors
async def test_a_picture_that_cannot_be_drawn_does_not_stall_the_game(server, monkeypatch):
    await server.start()
    monkeypatch.setattr("bot.tables.messages.board.Upload", None)
    await server.move()
    assert " took " in server.current().content
    assert server.current().attachments == []


async def test_an_update_that_keeps_failing_gives_way_to_a_fresh_board(server):
    await server.start("happy", pace="live")
    mover = server.mover()
    server.env.inject_error("PATCH", "*", status=500, times=None)
    await server.move()
    await server.wait(MINUTE)
    assert (server.mover(), "Pull for me" in buttons(server.current())) == (mover, True)


async def test_a_failing_cosmetic_edit_holds_up_no_reminder(server):
    await server.start(pace="daily")
    server.env.inject_error("PATCH", "*", status=429, code=30046, times=None)
    await server.run(server.other(), "bunny away", days=3)
    server.pinged()
    await server.wait(19 * HOUR)
    assert server.pinged() == [server.mover()]
    assert len(boards(server)) == 1


@pytest.mark.parametrize("pace", ["relaxed", "daily"])
async def test_an_idle_month_wakes_the_bot_far_less_than_hourly(server, monkeypatch, pace):
    await server.start(pace=pace)
    await server.run(server.mover(), "bunny away", days=30)
    timers, beats = server.env.bot.services.outages, []
    beat = timers.beat
    monkeypatch.setattr(timers, "beat", lambda *a, **k: beats.append(a) or beat(*a, **k))
    await server.wait(25 * DAY)
    assert 25 <= len(beats) <= 25 * 12


async def test_a_board_held_by_a_roles_permissions_comes_when_they_are_back(server):
    await server.start()
    roles = server.env.bot.get_guild(server.guild.id).me.roles
    granted = {role.id: role.permissions.value for role in roles}
    waiting = server.other()

    async def set_roles(mask):
        for role_id, value in granted.items():
            server.env.backend.edit_role(server.guild.id, role_id, {"permissions": value & mask})
        await server.env.settle()

    await set_roles(~discord.Permissions(administrator=True, attach_files=True).value)
    server.pinged()
    assert "Attach Files" in said(await server.move())
    await set_roles(-1)
    assert server.pinged() == [waiting]
