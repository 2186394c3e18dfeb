"""A game leaves one picture and a log, and pings nobody who has just pressed."""

import re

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
        assert not message.components and not re.search(r"\n|<@|your turn", message.content)
    return [message.content for message in shrunk]


async def finish(local, channel):
    while "Rematch" not in screen(channel).buttons:
        await local.move(channel)


async def test_six_players_leave_one_picture_and_a_line_a_move_at_one_request_each(local, home):
    others = [home.guild.add_member(name) for name in ("Cy", "Dee", "Eve", "Flo")]
    await local.start_game(home.channel, home.ann, home.bo, *others)
    local.stub.requests.clear()
    movers = []
    while "Rematch" not in screen(home.channel).buttons:
        movers.append(mover(home.channel))
        await local.move(home.channel)
    assert pictures(home.channel) == [screen(home.channel)]
    assert len(movers) == local.stub.count(counted=True) == 30
    for who, line in zip(movers, log(home.channel), strict=True):
        assert line.startswith(who.name) and "row 1" in line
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
    assert len(re.findall(r"row \d|column [A-C]", " ".join(log(channel)))) == 30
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
    typed, reposted, timed_out = log(channel)
    assert first.name in typed and "column B" in typed
    assert "replaced" in reposted and f"{slow.name} (computer, normal)" in timed_out
    assert local.stub.count("create_message") == local.stub.count("edit_message") == 3


async def test_happy_bunny_logs_a_turn_a_line(local, home):
    await local.start_game(home.channel, home.ann, home.bo, game="happy")
    await finish(local, home.channel)
    assert len(pictures(home.channel)) == 1
    assert all(re.match("Ann|Bo", line) for line in log(home.channel))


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
    old, who = screen(home.channel), mover(home.channel)
    local.stub.faults.drop("edit_reply")
    assert not (await local.move(home.channel)).private_replies
    await local.move(home.channel)
    assert old.attachments
    await local.press(who, old, "Row 3")
    assert len((await local.table(home.channel)).moves) == 2
    assert old.content.startswith(who.name) and " · " not in old.content and not old.attachments


async def test_a_user_install_shrinks_what_a_press_can_reach(local):
    cy, dee = (local.stub.add_user(name, has_installed=True) for name in ("Cy", "Dee"))
    channel = local.stub.add_dm(cy, dee)
    await local.start_game(channel, cy, dee)
    await local.move(channel)
    left, who = screen(channel), mover(channel)
    await local.run(who, channel, "/drops take", line="row 2")
    assert (len(log(channel)), len(pictures(channel))) == (1, 2)
    await local.press(who, left, "Row 1")
    assert "row 2" in log(channel)[1] and local.stub.count(to_channel=True) == 0


async def test_what_a_moderator_did_stays_in_the_log(local, home):
    moderator = home.guild.add_member("Mod", permissions=Permission.MANAGE_CHANNELS)
    await local.run(home.ann, home.channel, "/drops new")
    await local.press(home.bo, home.channel, "Join")
    await local.press(moderator, home.channel, "Start")
    await local.move(home.channel)
    assert log(home.channel)[0].startswith("Mod started the game")
