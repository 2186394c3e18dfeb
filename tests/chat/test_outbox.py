import discord
import pytest

from tests.club import DAY, HOUR, MINUTE, buttons, said

POSTS = "/channels/*/messages"


def boards(club):
    return [message for message in club.messages() if message.attachments]


@pytest.mark.parametrize("status", [503, 429, 400])
async def test_a_move_is_kept_when_discord_fails_and_its_board_comes_later_once(club, status):
    await club.start()
    waiting = club.other()
    club.pinged()
    club.env.inject_error("POST", POSTS, status=status, times=3)
    assert "saved" in said(await club.move())
    assert "on its way" in said(await club.move())
    assert len(boards(club)) == 1
    await club.wait(HOUR)
    assert len(boards(club)) == 2
    assert club.pinged() == [waiting]
    assert [m.id for m in club.messages() if buttons(m)] == [club.current().id]


@pytest.mark.parametrize("crash", [False, True])
async def test_an_owed_board_is_posted_once_after_a_restart(club, crash):
    await club.start()
    club.env.inject_error("POST", POSTS, status=503)
    await club.move()
    await club.restart(crash=crash)
    assert len(boards(club)) == 2
    await club.restart(crash=crash)
    await club.wait(HOUR)
    assert len(boards(club)) == 2


async def test_a_computers_pending_turn_survives_a_restart(club, monkeypatch):
    await club.start(players=[club.ann], computers=1)

    async def never_reached(table, via=None):
        return table

    monkeypatch.setattr(club.env.bot.desk.keeper, "attend", never_reached)
    await club.move()
    await club.restart(crash=True)
    await club.wait(MINUTE)
    assert "Ann took" in club.current().content
    assert "Computer 1 took" in club.current().content


async def test_no_computer_moves_before_the_seal_is_posted(club):
    await club.lobby(players=[club.ann], computers=5)
    club.env.inject_error("POST", POSTS, status=503)
    await club.press(club.ann, "Start")
    assert "move 0 of 0" in said(await club.run(club.ann, "drops history"))
    await club.wait(MINUTE)
    seal, board = club.messages()[-2:]
    assert "seal" in seal.content
    assert "Row 1" in buttons(board)


async def test_a_failed_update_in_place_is_made_later(club):
    await club.start("happy")
    board = club.current().id
    club.env.inject_error("PATCH", "*", status=503)
    await club.move()
    await club.wait(MINUTE)
    assert club.current().id == board
    assert "Pull for me" in buttons(club.current())


async def test_a_move_by_button_costs_one_counted_request(club):
    await club.start()
    before = len(club.env.http_requests)
    await club.move()
    paths = [request.path for request in club.env.http_requests[before:]]
    counted = [path for path in paths if not path.startswith(("/interactions/", "/webhooks/"))]
    assert counted == [f"/channels/{club.channel.id}/messages"]


@pytest.mark.logs_errors
async def test_a_picture_that_cannot_be_drawn_does_not_stall_the_game(club, monkeypatch):
    await club.start()
    monkeypatch.setattr("bot.chat.board_message.Upload", None)
    await club.move()
    assert "took **row 1**" in club.current().content
    assert club.current().attachments == []


async def test_an_update_that_keeps_failing_gives_way_to_a_fresh_board(club):
    await club.start("happy", pace="live")
    mover = club.mover()
    club.env.inject_error("PATCH", "*", status=500, times=None)
    await club.move()
    await club.wait(MINUTE)
    assert (club.mover(), "Pull for me" in buttons(club.current())) == (mover, True)


async def test_a_failing_cosmetic_edit_holds_up_no_reminder(club):
    await club.start(pace="daily")
    club.env.inject_error("PATCH", "*", status=429, code=30046, times=None)
    await club.run(club.other(), "bunny away", days=3)
    club.pinged()
    await club.wait(19 * HOUR)
    assert club.pinged() == [club.mover()]
    assert len(boards(club)) == 1


@pytest.mark.parametrize("pace", ["relaxed", "daily"])
async def test_an_idle_month_wakes_the_bot_far_less_than_hourly(club, monkeypatch, pace):
    await club.start(pace=pace)
    await club.run(club.mover(), "bunny away", days=30)
    timers, beats = club.env.bot.desk.timers, []
    beat = timers.beat
    monkeypatch.setattr(timers, "beat", lambda *a, **k: beats.append(a) or beat(*a, **k))
    await club.wait(25 * DAY)
    assert 25 <= len(beats) <= 25 * 12


async def test_a_board_held_by_a_roles_permissions_comes_when_they_are_back(club):
    await club.start()
    roles = club.env.bot.get_guild(club.guild.id).me.roles
    granted = {role.id: role.permissions.value for role in roles}
    waiting = club.other()

    async def set_roles(mask):
        for role_id, value in granted.items():
            club.env.backend.edit_role(club.guild.id, role_id, {"permissions": value & mask})
        await club.env.settle()

    await set_roles(~discord.Permissions(administrator=True, attach_files=True).value)
    club.pinged()
    assert "Attach Files" in said(await club.move())
    await set_roles(-1)
    assert club.pinged() == [waiting]
