"""What a server can have in store: limits, missing installs, private threads and time-outs."""

import pytest

from bot.chat.places import invite_link
from bot.settings.store import PeopleStore
from bot.tables.rules.timers import STRANDED_TRIES
from bot.tables.service import Tables
from tests.stub import Permission, Rate
from tests.stub.local import mover, said, screen, until


async def test_an_application_without_user_installs_gets_its_commands(unstarted, home):
    unstarted.stub.user_installs = False
    await unstarted.start()
    await unstarted.start_game(home.channel, home.ann, home.bo)
    assert "Row 1" in screen(home.channel).buttons
    assert unstarted.stub.count("sync_commands") == 1


async def test_commands_arrive_by_themselves_after_a_failed_first_sync(
    unstarted, home, monkeypatch
):
    monkeypatch.setattr("bot.chat.command_sync.FIRST_PAUSE", 0.01)
    unstarted.stub.faults.fail(503, "sync_commands")
    await unstarted.start()
    await until(lambda: unstarted.services.api.command_ids, "the commands")
    assert "lobby is open" in said(await unstarted.run(home.ann, home.channel, "/drops new"))


@pytest.mark.parametrize("has_installed", [False, True])
async def test_a_game_in_the_bots_dm_has_clocks_if_a_server_is_shared(local, home, has_installed):
    home.ann.has_installed = has_installed
    dm = local.stub.dm(home.ann)
    await local.run(home.ann, dm, "/drops new", pace="daily")
    await local.press(home.ann, dm, "Add computer")
    await local.press(home.ann, dm, "Start")
    assert "the computer plays this turn" in screen(dm).content


async def test_threads_open_until_discords_limit_and_then_say_when(local, home):
    local.stub.limiter.threads = Rate(3, 300)
    for _ in range(3):
        reply = await local.run(home.ann, home.channel, "/drops new", thread=True)
        assert "lobby is open" in said(reply)
    refusal = await local.run(home.bo, home.channel, "/drops new", thread=True)
    assert "no more threads just now. Try again <t:" in said(refusal)
    assert len(home.channel.threads) == 3 and local.stub.count(status=429) == 0


async def test_one_member_opens_ten_threads_in_ten_minutes(local, home):
    async def new(member):
        return said(await local.run(member, home.channel, "/drops new", thread=True))

    for _ in range(10):
        await new(home.ann)
        await local.more(home.ann, home.channel.threads[-1], "Leave")
    assert "a lot of threads just now. Try again <t:" in await new(home.ann)
    assert len(home.channel.threads) == 10
    assert "lobby is open" in await new(home.bo)
    local.jump(minutes=10)
    assert "lobby is open" in await new(home.ann)


async def test_one_member_opens_twenty_lobbies_in_ten_minutes(local, home):
    for _ in range(20):
        await local.run(home.ann, home.channel, "/happy new")
        await local.more(home.ann, home.channel, "Leave")
    refusal = await local.run(home.ann, home.channel, "/drops new")
    assert "a lot of games just now. Try again <t:" in said(refusal)
    assert await local.table(home.channel) is None


async def test_a_refused_thread_name_gives_way_to_a_plain_one(local, home):
    home.guild.blocked_words = ["Ann"]
    await local.run(home.ann, home.channel, "/drops new", thread=True)
    (thread,) = home.channel.threads
    assert thread.name == "Bunny Drops" and "Start" in screen(thread).buttons


async def test_a_thread_that_discord_refuses_outright_opens_no_game(local, home):
    home.guild.blocked_words = ["Bunny"]
    refusal = await local.run(home.ann, home.channel, "/drops new", thread=True)
    assert "would not let me open a thread" in said(refusal)
    assert await local.services[Tables].active_on(home.guild.id) == {}


@pytest.mark.parametrize("line", ["/drops new", "/happy new"])
async def test_a_server_with_the_commands_but_not_the_bot_gets_the_invite_link(local, home, line):
    guild = local.stub.add_guild(has_bot=False, has_commands=True)
    channel, ann = guild.add_channel(), guild.add_member(home.ann)
    assert invite_link(local.client.application_id) in said(await local.run(ann, channel, line))
    assert await local.table(channel) is None and local.stub.count(to_channel=True) == 0


async def test_a_private_thread_is_told_to_mention_the_bot_and_then_gets_its_lobby(local, home):
    thread = home.channel.add_private_thread(home.ann)
    assert "Mention me here" in said(await local.run(home.ann, thread, "/drops new"))
    assert "Mention me here" in said(await local.run(home.ann, thread, "/bunny board"))
    lobby = thread.next_message(button="Start")
    thread.mention_bot()
    assert thread.messages == [await lobby]


async def test_a_thread_opened_from_a_private_one_is_private_or_refused(local, home):
    secret = home.channel.add_private_thread(home.ann)
    secret.mention_bot()
    refusal = await local.run(home.ann, secret, "/drops new", thread=True)
    assert "Create Private Threads" in said(refusal) and home.channel.threads == [secret]

    home.channel.granted = Permission.CREATE_PRIVATE_THREADS
    await local.run(home.ann, secret, "/drops new", thread=True)
    opened = home.channel.threads[-1]
    assert opened.type == secret.type and "Start" in screen(opened).buttons
    assert home.channel.messages == []  # no invitation gives it away


async def test_a_game_goes_on_by_itself_after_the_bots_time_out(local, home):
    channel = home.channel
    await local.start_game(channel, home.ann, home.bo, pace="live")
    waiting, old = mover(channel), screen(channel)
    await local.run(home.bo, channel, "/bunny settings", dm=True)
    note = local.stub.dm(home.bo).next_message()
    home.guild.time_out_bot(600)
    assert "its clocks are stopped" in (await note).content
    assert "timed me out" in said(await local.press(waiting, old, "More"))

    local.jump(minutes=7)
    await local.catch_up()
    assert screen(channel) is old
    home.guild.end_time_out_unheard()
    local.jump(minutes=9)
    await local.catch_up()
    assert screen(channel) is not old and screen(channel).notified == {waiting}
    assert (await local.table(channel)).moves == ()
    assert len(local.stub.dm(home.bo).messages) == 1 and home.ann.dm is None


async def test_a_stranded_game_tries_seldom_and_not_for_ever(local, home):
    await local.start_game(home.channel, home.ann, home.bo)
    refusals = local.stub.faults.fail(403, "create_message", code=50013, rate=1)
    assert "does not let me post" in said(await local.move(home.channel))
    for hours in (*[0.05] * 10, *[1] * 30, *[24] * 20):
        local.jump(hours=hours)
        await local.catch_up()
    assert refusals.hits == 1 + len(STRANDED_TRIES) <= 10


async def test_a_game_whose_boards_are_refused_can_be_resumed_elsewhere(local, home):
    channel, other = home.channel, home.guild.add_channel()
    await local.start_game(channel, home.ann, home.bo)
    (listing,) = (await local.run(home.bo, other, "/bunny games")).private_replies
    assert "Play it here" not in listing.buttons
    local.stub.faults.fail(400, "create_message", code=200000, rate=1, channel=channel)
    await local.move(channel)
    for _ in range(2):
        local.jump(seconds=10)
        await local.catch_up()
    assert "in another channel can move it" in said(await local.move(channel))
    assert "is back" in (await local.from_games(home.bo, other, "Play it here")).message.content
    await local.move(other)
    assert len((await local.table(other)).moves) == 2


async def test_a_board_that_is_always_refused_is_not_tried_for_ever(local, home, monkeypatch):
    monkeypatch.setattr("bot.runtime.outbox._PAUSES", (2, 5, 15))
    await local.start_game(home.channel, home.ann, home.bo)
    refusals = local.stub.faults.fail(400, "create_message", code=200000, rate=1)
    await local.move(home.channel)
    for days in (*[0.01] * 4, *[1] * 10):
        local.jump(days=days)
        await local.catch_up()
    tries = refusals.hits
    for _ in range(3):
        local.jump(days=20)
        await local.catch_up()
    assert 4 < refusals.hits == tries


@pytest.mark.parametrize(
    ("route", "status", "code", "stays_on"),
    [
        ("create_dm", 400, 40003, True),
        ("create_message", 403, 50013, True),
        ("create_message", 403, 50007, False),
        ("create_message", 403, 50278, False),
    ],
)
async def test_only_closed_dms_switch_the_setting_off(local, home, route, status, code, stays_on):
    channel = home.channel
    await local.start_game(channel, home.ann, home.bo)
    slow = mover(channel)
    await local.run(slow, channel, "/bunny settings", dm=True)
    local.stub.faults.fail(status, route, code=code)
    await local.more(home.ann if slow is home.bo else home.bo, channel, "Nudge")
    assert "nudge" in channel.newest().content and channel.newest().notified == {slow}
    assert (await local.services[PeopleStore].preferences(slow.id)).by_dm is stays_on
