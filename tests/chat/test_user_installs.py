"""Games where only one person has installed the app, so that the bot can only answer."""

import re
from types import SimpleNamespace

import pytest

from bot.tables.service import Tables
from tests.shortcuts import first
from tests.stub import Permission
from tests.stub.interactions import FOLLOW_UPS, Interaction
from tests.stub.local import mover, said, screen


def _place(stub, kind):
    """Only Cy has installed the app."""
    cy, dee, eve = stub.add_user("Cy", has_installed=True), *map(stub.add_user, ("Dee", "Eve"))
    if kind == "group DM":
        channel = stub.add_dm(cy, dee, eve)
    else:
        guild = stub.add_guild(has_bot=False)
        channel = guild.add_channel()
        for user in (cy, dee, eve):
            guild.add_member(user)
    return SimpleNamespace(channel=channel, cy=cy, dee=dee, eve=eve)


@pytest.fixture(autouse=True)
def only_answers(unstarted):
    yield
    stub = unstarted.stub
    assert stub.count(to_channel=True) == stub.count("get_member") == 0
    assert stub.count(code=40094) == 0  # one follow-up too many


@pytest.fixture(params=first(1, ["server", "group DM"]))
def anywhere(request, local):
    return _place(local.stub, request.param)


@pytest.fixture
def friends(local):
    return _place(local.stub, "group DM")


@pytest.fixture
def abroad(local):
    return _place(local.stub, "server")


def boards(channel):
    return [message for message in channel.messages if message.versions[0].attachments]


@pytest.mark.parametrize("game", ["drops", "happy"])
async def test_a_whole_game_is_played_by_buttons_through_a_restart(local, anywhere, game):
    channel, cy, dee = anywhere.channel, anywhere.cy, anywhere.dee
    await local.run(cy, channel, f"/{game} new", pace="live")
    assert "Unrated, with no reminders, clocks" in screen(channel).content
    assert "5 minutes" not in screen(channel).content
    await local.press(dee, channel, "Join")
    await local.press(cy, channel, "Start")
    presses = 0
    while "Rematch" not in screen(channel).buttons:
        if (presses := presses + 1) == 3:
            await local.restart()
        local.stub.age_tokens(900)
        before, moved = screen(channel), mover(channel)
        press = await local.move(channel)
        assert said(press) == ""
        if (board := screen(channel)) is not before and "Rematch" not in board.buttons:
            assert board.interaction is press and board.notified == {cy, dee} - {moved}
        assert [message for message in channel.messages if message.controls] == [board]
    assert presses > 3 and screen(channel).notified == {cy, dee} - {moved}

    await local.press(dee, channel, "Rematch")
    await local.press(cy, channel, "Accept")
    assert "your turn" in screen(channel).content
    assert max(each.follow_ups for each in local.stub.interactions.values()) <= FOLLOW_UPS


@pytest.mark.parametrize("label", ["Row 2", "My cards", "How to play", "More"])
async def test_a_board_that_failed_comes_with_any_press_on_the_old_one(local, friends, label):
    channel = friends.channel
    await local.start_game(channel, friends.cy, friends.dee)
    old, moved = screen(channel), mover(channel)
    local.stub.faults.fail(400, "follow_up")
    assert "Any press on the last board" in said(await local.move(channel))
    assert screen(channel) is old
    await local.press(friends.eve, old, label)
    assert len(boards(channel)) == 2 and old.buttons == []
    assert mover(channel) is not moved and screen(channel).notified == {mover(channel)}
    assert len((await local.table(channel)).moves) == 1


async def test_a_board_that_failed_waits_through_a_restart_for_a_press(local, friends):
    channel = friends.channel
    await local.start_game(channel, friends.cy, friends.dee)
    local.stub.faults.drop("follow_up")
    await local.move(channel)
    await local.restart()
    local.jump(days=3)
    await local.catch_up()
    assert len(boards(channel)) == 1
    await local.press(friends.dee, channel, "Row 1")
    assert len(boards(channel)) == 2 and len((await local.table(channel)).moves) == 1


async def test_a_first_board_that_failed_comes_with_a_press_on_the_lobby(local, friends):
    channel = friends.channel
    await local.run(friends.cy, channel, "/drops new")
    await local.press(friends.dee, channel, "Join")
    down = local.stub.faults.drop("follow_up", rate=1)
    await local.press(friends.cy, channel, "Start")
    down.cancel()
    await local.press(friends.dee, channel, "Start")
    seal, board = channel.messages[-2:]
    assert "begins" in seal.content and "Row 1" in board.buttons


async def test_a_roll_that_was_not_shown_comes_with_the_next_press(local, friends):
    channel = friends.channel
    await local.start_game(channel, friends.cy, friends.dee, game="happy")
    local.stub.faults.drop("edit_reply")
    await local.move(channel)
    await local.move(channel)
    assert "Pull for me" in screen(channel).buttons
    assert len((await local.table(channel)).moves) == 1


async def test_a_result_that_failed_comes_with_a_press_on_the_last_board(local, friends):
    channel = friends.channel
    await local.start_game(channel, friends.cy, friends.dee)
    for _ in range(15):
        await local.move(channel)
    local.stub.faults.fail(400, "follow_up")
    await local.move(channel)
    await local.move(channel)
    assert "Rematch" in screen(channel).buttons


async def test_a_lobby_that_failed_leaves_the_channel_free(local, friends):
    local.stub.faults.fail(400, "follow_up")
    assert "no game was opened" in said(await local.run(friends.cy, friends.channel, "/drops new"))
    await local.run(friends.cy, friends.channel, "/drops new")
    assert [message.buttons[0] for message in friends.channel.messages] == ["Join"]


CAUSES = {
    "Use External Apps": Permission.USE_EXTERNAL_APPS,
    "Send Messages": Permission.SEND_MESSAGES,
    "Attach Files": Permission.ATTACH_FILES,
    "slow mode": None,
}


def hinder(channel, user, cause):
    if CAUSES[cause]:
        user.permissions &= ~CAUSES[cause]
    else:
        channel.slow_mode = 30


@pytest.mark.parametrize("cause", CAUSES)
async def test_no_game_opens_or_starts_where_replies_would_be_private(local, abroad, cause):
    channel, cy = abroad.channel, abroad.cy
    await local.run(cy, channel, "/drops new")
    await local.press(abroad.dee, channel, "Join")
    elsewhere = channel.guild.add_channel()
    for place in (channel, elsewhere):
        hinder(place, cy, cause)
    refusal = said(await local.run(cy, elsewhere, "/drops new"))
    assert "only to you" in refusal and cause in refusal
    assert elsewhere.messages == [] and await local.table(elsewhere) is None
    assert cause in said(await local.press(cy, channel, "Start"))
    assert (await local.table(channel)).deal is None


@pytest.mark.parametrize("cause", ["Attach Files", "slow mode"])
async def test_a_board_that_discord_made_private_names_the_cause(local, abroad, cause):
    await local.start_game(abroad.channel, abroad.cy, abroad.dee)
    hinder(abroad.channel, mover(abroad.channel), cause)
    assert cause in said(await local.move(abroad.channel))


async def test_a_lobby_made_private_for_no_known_cause_says_what_can_do_that(
    local, abroad, monkeypatch
):
    monkeypatch.setattr(Interaction, "_may_reply_in_public", lambda *_: False)
    refusal = said(await local.run(abroad.cy, abroad.channel, "/drops new"))
    assert "no game was opened" in refusal and "AutoMod" in refusal


async def test_a_board_that_only_its_presser_saw_comes_with_anothers_press(local, abroad):
    channel = abroad.channel
    await local.start_game(channel, abroad.cy, abroad.dee)
    mover(channel).permissions &= ~Permission.USE_EXTERNAL_APPS
    assert "ask another player" in said(await local.move(channel))
    await local.press(abroad.eve, channel, "More")
    assert len(boards(channel)) == 2


async def test_a_thread_is_not_opened_and_the_lobby_says_so(local, abroad):
    await local.run(abroad.cy, abroad.channel, "/drops new", thread=True)
    assert abroad.channel.threads == [] and "threads" in screen(abroad.channel).content


async def test_a_seat_cannot_be_offered_where_the_bot_sees_no_members(local, friends):
    await local.start_game(friends.channel, friends.cy, friends.dee)
    offered = await local.offered(friends.cy, friends.channel)
    assert "Leave" in offered and "Offer my seat" not in offered


async def test_the_game_is_listed_with_a_link_that_leads_to_it(local, anywhere, home):
    channel = anywhere.channel
    await local.start_game(channel, anywhere.cy, anywhere.dee)
    server = channel.guild.id if channel.guild else "@me"
    link = f"https://discord.com/channels/{server}/{channel.id}/{screen(channel).id}"
    assert link in said(await local.run(anywhere.cy, channel, "/bunny games"))
    home.guild.add_member(anywhere.dee)
    assert link in said(await local.run(anywhere.dee, home.channel, "/bunny games"))


async def test_an_idle_game_is_shelved_and_never_erased_with_its_server(local, anywhere):
    channel = anywhere.channel
    await local.start_game(channel, anywhere.cy, anywhere.dee)
    await local.move(channel)
    for _ in range(2):
        await local.restart()  # which is when the bot looks for servers that have removed it
        local.jump(days=31)
        await local.catch_up()
    assert await local.table(channel) is None
    assert (
        "is back" in (await local.from_games(anywhere.cy, channel, "Play it here")).message.content
    )
    await local.move(channel)
    assert len((await local.table(channel)).moves) == 2


async def test_a_lobby_expires_and_says_so_at_the_next_press(local, friends):
    channel = friends.channel
    await local.run(friends.cy, channel, "/drops new")
    local.jump(days=7)
    await local.catch_up()
    assert await local.table(channel) is None
    assert said(await local.press(friends.dee, channel, "Join"))
    assert screen(channel) is None


async def test_forget_me_covers_these_games_and_the_others_play_on(local, friends):
    channel, cy, dee = friends.channel, friends.cy, friends.dee
    await local.start_game(channel, cy, dee)
    if mover(channel) is dee:
        await local.move(channel)
    (question,) = (await local.run(cy, channel, "/bunny forget-me")).private_replies
    await local.press(cy, question, "Forget me")
    assert await local.services[Tables].keys_naming(cy.id) == []
    await local.press(dee, channel, "More")
    assert mover(channel) is dee and not re.search(rf"\bCy\b|{cy.id}", screen(channel).content)


async def test_the_bots_own_dm_is_answered_too_if_no_server_is_shared(local, friends):
    dm = local.stub.dm(friends.cy)
    await local.run(friends.cy, dm, "/drops new")
    await local.press(friends.cy, dm, "Add computer")
    await local.press(friends.cy, dm, "Start")
    await local.move(dm)
    assert len(boards(dm)) == 2


async def test_a_silent_host_without_commands_cannot_lock_a_dm(local, friends):
    channel, cy, dee = friends.channel, friends.cy, friends.dee
    await local.start_game(channel, cy, dee)
    await local.more(cy, channel, "Leave")
    question = (await local.more(cy, channel, "End game")).message
    await local.press(cy, question, "End game")
    assert "lobby is open" in said(await local.run(cy, channel, "/drops new"))


async def test_a_player_without_commands_can_lend_their_seat(local, friends):
    channel, cy, dee = friends.channel, friends.cy, friends.dee
    await local.start_game(channel, cy, dee)
    await local.more(dee, channel, "Let the computer play for me")
    assert mover(channel) is cy and "Take my seat back" in await local.offered(dee, channel)


async def test_a_player_without_commands_can_unstick_a_game_and_look_back(local, anywhere):
    channel, cy, dee = anywhere.channel, anywhere.cy, anywhere.dee
    await local.start_game(channel, cy, dee)
    if mover(channel) is dee:
        await local.move(channel)
    await local.more(dee, channel, "Nudge")
    assert channel.messages[-1].notified == {cy}
    local.jump(days=3)
    await local.more(dee, channel, "Let the computer play for Cy")
    while "Rematch" not in screen(channel).buttons:
        await local.press(dee, channel, "Row 1")
    for label in ("History", "Record"):
        assert (await local.more(dee, channel, label)).message.attachments
    await local.more(dee, channel, "Replay")
    assert channel.messages[-1].attachments[0].filename.endswith(".gif")


async def test_a_challenge_is_answered_by_someone_who_has_no_app(local, anywhere):
    channel, cy, dee, eve = anywhere.channel, anywhere.cy, anywhere.dee, anywhere.eve
    await local.run(cy, channel, "/drops new", **{"with": eve})
    await local.press(eve, channel, "Decline")
    assert screen(channel) is None and channel.messages[-1].notified == {cy}
    await local.run(cy, channel, "/drops new", **{"with": dee})
    assert screen(channel).notified == {dee}
    await local.press(dee, channel, "Accept")
    await local.move(channel)
    assert len((await local.table(channel)).moves) == 1


async def test_a_join_before_discord_has_confirmed_the_lobby_does_not_double_it(local, friends):
    channel = friends.channel
    local.stub.faults.delay(0.5, "follow_up", after=True)
    opened = local.stub.run(friends.cy, channel, "/drops new")
    lobby = await channel.next_message(after=opened, button="Join")
    await local.press(friends.dee, lobby, "Join")
    assert [message for message in channel.messages if message.controls] == [lobby]
    assert "- Dee" in lobby.content
