"""An answer does not wait for its acknowledgement, and no promise is the weaker for it."""

import asyncio
from collections import Counter
from contextlib import nullcontext

import pytest

from bot.storage.database import long_transaction
from bot.tables.model import ACTIVE
from bot.tables.service import Tables
from tests.stub.interactions import DEFER, REPLY, UPDATE
from tests.stub.local import LocalBot, mover, said, screen, until
from tests.stub.messages import EPHEMERAL

PRIVATE_GAMES = ["/drops practice", "/drops daily"]


@pytest.fixture(autouse=True)
def patient(local):
    """A busy machine must not pass for a slow link."""
    local.services.link.hold = local.services.link.slow = 20


@pytest.fixture
async def second(local):
    """Another process on the same shard and database."""
    other = LocalBot(local.stub, local.database_url)
    await other.start()
    other.services.link.hold = other.services.link.slow = 20
    yield other
    await other.stop()


async def private_game(local, home, command):
    return (await local.run(home.ann, home.channel, command)).private_replies[0]


def number_of(board):
    return int(board.controls[0]["custom_id"].split(":")[3])


def posted_boards(channel):
    return [message for message in channel.messages if message.versions[0].attachments]


def hold(stub, *routes, **when):
    """Keep the next such request waiting until the returned event is set."""
    go, rule = asyncio.Event(), stub.faults.delay(0, *routes, **when)
    rule.effect = go.wait
    return go, rule


async def test_a_board_does_not_wait_for_the_acknowledgement_but_shrinking_does(local, home):
    await local.start_game(home.channel, home.ann, home.bo)
    old, (go, _) = screen(home.channel), hold(local.stub, "callback")
    press = local.stub.press(mover(home.channel), old, "Row 1")
    await home.channel.next_message(after=press, button="Row 1")
    assert press.callback_type is None and old.attachments
    go.set()
    await local.done(press)
    assert not old.attachments and local.stub.count(status=404) == 0


async def test_the_old_board_shrinks_in_the_acknowledgement_once_the_new_one_is_up(local, home):
    await local.start_game(home.channel, home.ann, home.bo)
    old, (go, post) = screen(home.channel), hold(local.stub, "create_message")
    local.stub.requests.clear()
    press = local.stub.press(mover(home.channel), old, "Row 1")
    await post.struck()
    assert press.callback_type is None and old.attachments
    go.set()
    await local.done(press)
    assert (press.callback_type, local.stub.count()) == (UPDATE, 2) and not old.attachments


async def test_a_move_is_acknowledged_while_its_board_is_slow(local, home):
    await local.start_game(home.channel, home.ann, home.bo)
    old, (go, _) = screen(home.channel), hold(local.stub, "create_message")
    local.services.link.hold = 0.05
    press = local.stub.press(mover(home.channel), old, "Row 1")
    await press.acknowledged()
    assert press.callback_type == DEFER and old.attachments
    go.set()
    await local.done(press)
    assert screen(home.channel) is not old and not old.attachments


async def test_a_move_stands_if_its_acknowledgement_comes_too_late(local, home):
    await local.start_game(home.channel, home.ann, home.bo)
    local.stub.faults.fail(404, "callback", code=10062)
    press = local.stub.press(mover(home.channel), home.channel, "Row 1")
    await home.channel.next_message(after=press, button="Row 1")
    await until(lambda: not local.services.in_hand, "the end of the answer")
    table = await local.table(home.channel)
    assert len(table.moves) == 1 and not table.outbox


@pytest.mark.parametrize("command", PRIVATE_GAMES)
async def test_a_private_board_is_the_acknowledgement(local, home, command):
    board = await private_game(local, home, command)
    local.stub.requests.clear()
    press = await local.press(home.ann, board, "Row 1")
    assert (press.callback_type, local.stub.count()) == (UPDATE, 1)
    assert number_of(board) == 2 and board.attachments[0].size


async def test_a_roll_is_the_acknowledgement(local, home):
    await local.start_game(home.channel, home.ann, home.bo, game="happy")
    local.stub.requests.clear()
    press = await local.press(mover(home.channel), home.channel, "Roll")
    assert (press.callback_type, local.stub.count()) == (UPDATE, 1)


@pytest.mark.parametrize("command", PRIVATE_GAMES)
@pytest.mark.parametrize("after", [False, True], ids=["upload", "answer"])
async def test_a_slow_edit_gives_way_and_the_next_is_not_risked(local, home, command, after):
    board = await private_game(local, home, command)
    local.services.link.slow = 0.2
    local.stub.faults.hang("callback", after=after)
    await local.press(home.ann, board, "Row 1")
    assert number_of(board) == 2 and board.attachments[0].pixels
    assert (await local.press(home.ann, board, "Row 1")).callback_type == DEFER
    assert number_of(board) == 4


async def test_slow_work_is_acknowledged_first(local, home):
    board = await private_game(local, home, "/drops practice")
    local.services.link.hold = 0.05
    async with long_transaction(local.services.database.url):
        press = local.stub.press(home.ann, board, "Row 1")
        await press.acknowledged()
    await local.done(press)
    assert press.callback_type == DEFER and number_of(board) == 2


@pytest.mark.parametrize("command", PRIVATE_GAMES)
async def test_a_private_board_that_cannot_be_edited_comes_as_a_new_one(local, home, command):
    board = await private_game(local, home, command)
    board.delete()
    (new,) = (await local.press(home.ann, board, "Row 1")).private_replies
    assert number_of(new) == 2 and new.attachments[0].pixels


async def test_a_press_during_the_last_ones_post_pings_and_shrinks_for_itself(local, home):
    await local.start_game(home.channel, home.ann, home.bo)
    first, (go, _) = mover(home.channel), hold(local.stub, "create_message", after=True)
    local.stub.requests.clear()
    board = await home.channel.next_message(after=local.stub.press(first, home.channel, "Row 1"))
    saved = local.services[Tables].moves_saved
    quick = local.stub.press(mover(home.channel), board, "Row 2")
    await until(lambda: local.services[Tables].moves_saved > saved, "the second move")
    go.set()
    await local.done(quick)
    assert screen(home.channel).notified == {first}
    assert " took " in board.content and local.stub.count(counted=True) == 2


@pytest.mark.parametrize("private", [False, True])
async def test_a_press_whose_move_another_process_made_is_not_out_of_date(local, home, private):
    stub, channel = local.stub, home.channel
    if private:
        who, board = home.ann, await private_game(local, home, "/drops practice")
    else:
        await local.start_game(channel, home.ann, home.bo)
        who, board = mover(channel), screen(channel)
    # The first to hear it wins the save but not the acknowledgement, and the second the reverse.
    lost = stub.faults.fail(400, "callback", code=40060)
    press = stub.press(who, board, "Row 1")
    payload = press.payload()
    await lost.struck()
    await until(lambda: not local.services.in_hand, "the move")
    stub.gateway.deliver(home.guild, payload, "newest")
    assert said(await local.done(press)) == ""
    assert len(posted_boards(channel)) == (0 if private else 2)


async def test_a_double_press_in_a_group_dm_gives_one_board_with_two_processes(local, second):
    stub = local.stub
    cy, dee = stub.add_user("Cy", has_installed=True), stub.add_user("Dee")
    channel = stub.add_dm(cy, dee, stub.add_user("Eve"))
    await second.start_game(channel, cy, dee)
    who, old, (go, slow) = mover(channel), screen(channel), hold(stub, "follow_up")
    stub.press(who, old, "Row 1")
    await slow.struck()
    stub.delivery = "random"
    tables, looks = local.services[Tables], Counter()
    existing = tables.existing
    tables.existing = lambda key: looks.update([asyncio.current_task()]) or existing(key)
    others = [stub.press(who, old, "Row 1") for _ in range(6)]
    await until(lambda: max(looks.values(), default=0) > 3, "the other process to wait its turn")
    go.set()
    for press in others:
        assert "out of date" in (await press.private_reply()).content
    await until(lambda: not local.services.in_hand | second.services.in_hand, "every answer")
    assert len(posted_boards(channel)) == 2


async def test_what_only_shows_something_is_the_acknowledgement(local, home):
    await local.start_game(home.channel, home.ann, home.bo)
    idle = home.bo if mover(home.channel) is home.ann else home.ann
    local.stub.requests.clear()
    answers = [
        await local.run(home.ann, home.channel, "/bunny help"),
        await local.run(idle, home.channel, "/drops take", line="row 1"),
        await local.press(idle, home.channel, "Row 1"),
        await local.press(idle, home.channel, "My cards"),
    ]
    assert [answer.callback_type for answer in answers] == [REPLY] * 4
    assert all(map(said, answers)) and local.stub.count() == 4


async def test_a_join_is_the_acknowledgement(local, home):
    await local.run(home.ann, home.channel, "/drops new")
    press = await local.press(home.bo, home.channel, "Join")
    assert press.callback_type == UPDATE and "Bo" in press.message.content


async def test_a_typed_move_is_not_saved_before_its_acknowledgement(local, home):
    await local.start_game(home.channel, home.ann, home.bo)
    lost = local.stub.faults.fail(400, "callback", code=40060)
    local.stub.run(mover(home.channel), home.channel, "/drops take", line="row 1")
    await lost.struck()
    await until(lambda: not local.services.in_hand, "the end of the answer")
    assert not (await local.table(home.channel)).moves


async def test_what_two_processes_hear_is_done_and_answered_once(local, second, home):
    local.stub.delivery = "both"
    for line, options in (("/bunny help", {}), ("/drops new", {"thread": True})):
        command = await local.run(home.ann, home.channel, line, **options)
        await until(lambda: not second.services.in_hand, "the other answer")
        assert len(command.replies) == 1
    assert local.stub.count("create_thread") == 1


async def test_a_lobby_is_edited_although_another_process_has_replied(local, home):
    await local.run(home.ann, home.channel, "/drops new")
    lobby, (go, held) = screen(home.channel), hold(local.stub, "callback")
    press = local.stub.press(home.bo, lobby, "Join")
    await held.struck()
    press.acknowledge(REPLY, {"content": "You have a seat already.", "flags": EPHEMERAL}, {})
    go.set()
    await local.done(press)
    assert "Bo" in lobby.content and said(press) == "You have a seat already."


@pytest.mark.parametrize("twice", [False, True], ids=["two members", "one member twice"])
@pytest.mark.parametrize("processes", [1, 2])
async def test_two_presses_of_play_someone_at_once_make_one_table(
    local, home, monkeypatch, processes, twice
):
    tables, members = local.services[Tables], (home.ann, home.ann if twice else home.bo)
    if processes == 2:  # which share no lock
        monkeypatch.setattr(tables, "turn_to_pair", lambda guild_id: nullcontext())
    places = (home.channel, home.guild.add_channel())
    places[1].announce("CHANNEL_CREATE", places[1].payload)
    helps = [await local.run(*each, "/bunny help") for each in zip(members, places, strict=True)]
    # Neither can save until both have looked, and found nobody waiting.
    go, held = hold(local.stub, "callback", times=processes)
    presses = [local.stub.press(h.user, h.private_replies[0], "Play someone") for h in helps]
    await until(lambda: (len(local.services.in_hand), held.hits) == (2, processes), "both presses")
    go.set()
    for press in presses:
        await local.done(press)
    (table,) = await tables.newest_on(home.guild.id, ACTIVE, 9)
    assert {*table.players} == {member.id for member in members}
    assert (table.deal is None) == twice
