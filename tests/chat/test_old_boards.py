"""A game leaves one picture and a log, and pings nobody who has just pressed."""

import re
from itertools import pairwise

import pytest

from bot.tables.runner import TableRunner
from tests.stub import Permission
from tests.stub.local import mover, screen


def pictures(channel):
    return [message for message in channel.messages if message.attachments]


def log(channel):
    """The boards that have shrunk."""
    shrunk = [m for m in channel.messages if m.versions[0].attachments and not m.attachments]
    for message in shrunk:
        assert not message.components and not re.search("<@|your turn", message.content)
        assert all(len(line) <= 80 for line in message.content.splitlines())
    return [message.content for message in shrunk]


def turns_told(channel):
    """From the top of the channel to its foot."""
    text = "\n".join(message.content for message in channel.messages)
    return re.findall(r"^(.+?)(?: took| rolled|: .* [-+]?\d+\.)", text, re.MULTILINE)


async def finish(local, channel):
    while "Rematch" not in screen(channel).buttons:
        await local.move(channel)


async def test_six_players_leave_one_picture_and_each_turn_once_at_one_request_each(local, home):
    others = [home.guild.add_member(name) for name in ("Cy", "Dee", "Eve", "Flo")]
    await local.start_game(home.channel, home.ann, home.bo, *others)
    local.stub.requests.clear()
    movers = []
    while "Rematch" not in screen(home.channel).buttons:
        movers.append(mover(home.channel))
        await local.move(home.channel)
        assert turns_told(home.channel) == [who.name for who in movers]
        assert screen(home.channel).content.count(" took ") == min(5, len(movers))
    assert pictures(home.channel) == [screen(home.channel)]
    assert len(movers) == local.stub.count(counted=True) == 30
    assert log(home.channel)[:5] == [f"-# It was {who.name}'s turn." for who in movers[:5]]
    assert len(log(home.channel)) == 30 and "\n" not in "".join(log(home.channel))
    assert screen(home.channel).notified == set(movers) - {movers[-1]}
    assert "lobby" in home.channel.messages[0].content


@pytest.mark.parametrize("place", ["channel", "thread", "DM"])
async def test_a_game_against_computers_logs_every_turn_and_pings_nobody(local, home, place):
    places = {"channel": home.channel, "DM": local.stub.dm(home.ann)}
    channel = places.get(place) or home.channel.add_thread()
    await local.run(home.ann, channel, "/drops new")
    for _ in range(5):
        await local.press(home.ann, channel, "Add computer")
    await local.press(home.ann, channel, "Start")
    await finish(local, channel)
    assert len(pictures(channel)) == 1
    assert len(turns_told(channel)) == 30
    assert not any(
        message.notified for message in channel.messages if message.versions[0].attachments
    )
    local.jump(days=2)
    await local.catch_up()
    assert channel.messages[-1] is screen(channel)


async def test_a_turn_that_came_straight_back_still_gets_its_reminder(local, home):
    await local.run(home.ann, home.channel, "/drops new", computer="easy")
    await local.run(home.ann, home.channel, "/drops take", line="row 1")
    board = screen(home.channel)
    assert home.ann.mention in board.content and not board.notified
    await local.catch_up()
    assert home.channel.messages[-1] is board
    local.jump(hours=37)
    await local.catch_up()
    assert home.channel.messages[-1].notified == {home.ann}


async def test_a_board_that_came_late_pings_after_all(local, home):
    await local.run(home.ann, home.channel, "/drops new", computer="easy")
    local.stub.faults.fail(503, "create_message")
    await local.move(home.channel)
    local.jump(seconds=3)
    await local.catch_up()
    assert screen(home.channel).notified == {home.ann} and len(log(home.channel)) == 1


async def test_typed_moves_reposts_and_timeouts_shrink_at_two_requests_each(local, home):
    channel = home.channel
    await local.start_game(channel, home.ann, home.bo, pace="live")
    first = mover(channel)
    local.stub.requests.clear()
    await local.run(first, channel, "/drops take", line="column b")
    await local.run(first, channel, "/bunny board")
    slow = mover(channel)
    table = await local.table(channel)
    await local.services[TableRunner].play_computer(table)  # as its deadline would
    await local.services[TableRunner].change_if_first(table)
    assert turns_told(channel) == [first.name, f"{slow.name} (computer, normal)"]
    assert len(log(channel)) == local.stub.count("edit_message") == 2
    assert (local.stub.count("create_message"), local.stub.count("delete_message")) == (3, 1)


async def test_happy_bunny_tells_each_turn_once(local, home):
    await local.start_game(home.channel, home.ann, home.bo, game="happy")
    await finish(local, home.channel)
    told = turns_told(home.channel)
    assert len(pictures(home.channel)) == 1
    assert len(told) == len(log(home.channel)) and all(a != b for a, b in pairwise(told))


async def test_typed_play_leaves_a_line_a_turn_and_nothing_else(local, home):
    channel, movers = home.channel, []
    await local.start_game(channel, home.ann, home.bo, game="happy")
    for _ in range(3):
        movers.append(who := mover(channel))
        await local.run(who, channel, "/happy roll")
        while (view := (await local.table(channel)).view).owed:
            typed = await local.run(who, channel, "/happy pull", holes=view.planted[0])
            assert [reply.content for reply in typed.private_replies] == ["Move made."]
    assert turns_told(channel) == [who.name for who in movers]
    assert len(log(channel)) == 3 and len(pictures(channel)) == 1


async def test_a_game_that_is_ended_keeps_its_last_boards_turns(server):
    await server.start()
    first = server.mover()
    await server.move()
    await server.end(server.moderator())
    assert (
        sum(m.content.startswith(f"{first.user.global_name} took") for m in server.messages()) == 1
    )


async def test_kept_boards_do_not_repeat_each_other(local, home):
    admin = home.guild.add_member("Admin", permissions=Permission.MANAGE_GUILD)
    await local.run(admin, home.channel, "/bunny-admin setup", old_boards="keep")
    await local.start_game(home.channel, home.ann, home.bo, admin)
    for _ in range(4):
        await local.move(home.channel)
    assert len(turns_told(home.channel)) == 4


async def test_a_server_can_keep_its_old_boards(local, home):
    admin = home.guild.add_member("Admin", permissions=Permission.MANAGE_GUILD)
    await local.start_game(home.channel, home.ann, home.bo)
    saved = await local.run(admin, home.channel, "/bunny-admin setup", old_boards="keep")
    assert "Old boards: **keep**" in saved.private_replies[0].content
    await local.move(home.channel)
    kept, _ = pictures(home.channel)
    assert kept.buttons == []
    await local.run(admin, home.channel, "/bunny-admin setup", old_boards="shrink")
    await local.move(home.channel)
    assert len(pictures(home.channel)) == 2 and len(log(home.channel)) == 1


async def test_a_failure_to_shrink_loses_nothing_and_a_press_mends_it(local, home):
    await local.start_game(home.channel, home.ann, home.bo)
    first = mover(home.channel)
    await local.move(home.channel)
    old, who = screen(home.channel), mover(home.channel)
    for route in ("callback", "edit_reply"):
        local.stub.faults.drop(route)
    assert not (await local.move(home.channel)).private_replies
    await local.move(home.channel)
    assert old.attachments
    await local.press(who, old, "Row 3")
    assert len((await local.table(home.channel)).moves) == 3
    assert old.content in log(home.channel) and not old.attachments
    assert turns_told(home.channel) == [first.name, who.name, first.name]


async def test_a_user_install_shrinks_what_a_press_can_reach(local):
    cy, dee = (local.stub.add_user(name, has_installed=True) for name in ("Cy", "Dee"))
    channel = local.stub.add_dm(cy, dee)
    await local.start_game(channel, cy, dee)
    await local.move(channel)
    left, who = screen(channel), mover(channel)
    await local.run(who, channel, "/drops take", line="row 2")
    assert (len(log(channel)), len(pictures(channel))) == (1, 2)
    await local.press(who, left, "Row 1")
    assert " took " in log(channel)[1] and local.stub.count(to_channel=True) == 0


async def test_what_a_moderator_did_stays_in_the_log(local, home):
    moderator = home.guild.add_member("Mod", permissions=Permission.MANAGE_CHANNELS)
    await local.run(home.ann, home.channel, "/drops new")
    await local.press(home.bo, home.channel, "Join")
    await local.press(moderator, home.channel, "Start")
    await local.move(home.channel)
    await local.move(home.channel)
    assert log(home.channel)[1].startswith("-# Mod started the game")
