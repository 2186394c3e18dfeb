"""Games in threads and forum posts."""

import asyncio

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.tables.rules.timers import STRANDED_TRIES
from tests.days import idle, last, moves_made, requests, set_thread, stamps, stored, thread_in
from tests.server import DAY, buttons, said


async def test_one_channel_holds_many_games_each_in_its_own_thread(server):
    await server.run(server.ann, "drops new", thread=True)
    await server.run(server.ann, "happy new", thread=True)
    await server.start()
    for thread, title in zip(server.channel.threads, ("Bunny Drops", "Happy Bunny"), strict=True):
        assert title in thread.name and title in server.current(thread).content
        await server.press(server.cy, "Join", thread)
        await server.press(server.ann, "Start", thread)
        await server.move(thread)
        assert await moves_made(server, thread) == 1
    assert await moves_made(server) == 0


async def test_new_in_a_busy_channel_or_thread_opens_a_thread_with_the_same_options(server):
    await server.lobby()
    place = server.channel
    for _ in range(2):
        reply = await server.run(server.cy, "happy new", place, mode="competitive", pace="daily")
        place = server.channel.threads[-1]
        assert f"<#{place.id}>" in said(reply)
        assert "competitive" in server.current(place).content
        assert "Daily pace" in server.current(place).content
    assert len(server.channel.threads) == 2


async def test_a_busy_channel_says_why_it_gives_no_thread(server):
    await server.lobby()
    server.deny(create_public_threads=True)
    refusal = said(await server.run(server.cy, "drops new"))
    assert "already has a game" in refusal and "Create Public Threads" in refusal


async def test_a_stranded_game_shows_itself_again_when_new_passes_it_by(server):
    await server.start()
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await server.move()
    assert (await stored(server)).obstacle
    await server.run(server.cy, "drops new")
    assert (await stored(server)).obstacle is None and len(server.channel.threads) == 1
    await server.move()
    assert await moves_made(server) == 2


def renames(server, thread):
    path = f"/channels/{thread.id}"
    return sum(r.method == "PATCH" and r.path.endswith(path) for r in server.env.http_requests)


async def test_a_thread_is_named_after_its_players_once_at_the_deal(server):
    await server.run(server.ann, "happy new", thread=True)
    (thread,) = server.channel.threads
    await server.press(server.bo, "Join", thread)
    assert (thread.name, renames(server, thread)) == ("Happy Bunny: Ann", 0)
    await server.press(server.ann, "Start", thread)
    assert thread.name in ("Happy Bunny: Ann and Bo", "Happy Bunny: Bo and Ann")
    await server.end(server.ann, thread)
    await server.start(players=[server.cy, server.dee], channel=thread)
    assert renames(server, thread) == 1


async def test_a_name_that_someone_has_given_a_thread_stays(server):
    theirs = await thread_in(server, server.channel)
    await server.start(channel=theirs)
    await server.run(server.ann, "happy new", thread=True)
    ours = server.channel.threads[-1]
    server.env.backend.edit_channel(ours.id, {"name": "the final"})
    await server.press(server.ann, "Start", ours)
    assert (theirs.name, ours.name) == ("our game", "the final")


async def test_nothing_waits_for_a_rename(server, monkeypatch):
    asked = []

    async def never_answered(thread, name):
        asked.append(name)
        await asyncio.sleep(DAY)

    monkeypatch.setattr(server.env.bot.services.api, "rename_thread", never_answered)
    await server.run(server.ann, "drops new", thread=True, players=2)
    assert "You have a seat" in said(await server.bo.click(last(server), label="Join"))
    await server.move(thread := server.channel.threads[0])
    assert len(asked) == 1 and await moves_made(server, thread) == 1


async def test_a_missing_permission_for_threads_is_named(server):
    server.deny(create_public_threads=True)
    assert "Create Public Threads" in said(await server.run(server.ann, "drops new", thread=True))
    assert server.channel.threads == []


@pytest.mark.parametrize("parent", ["text", "forum"])
async def test_an_archived_thread_or_post_keeps_its_reminders_clock_and_buttons(server, parent):
    forum = server.guild.create_forum_channel("forum")
    thread = await thread_in(server, forum if parent == "forum" else server.channel)
    await server.start(pace="daily", channel=thread)
    await set_thread(server, thread, archived=True)
    assert not isinstance(server.env.bot.get_channel(thread.id), discord.Thread)
    server.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083, times=None)
    await idle(server, DAY - 1)
    assert "reminder" in last(server, thread).content
    await server.wait(1)
    await server.move(thread)
    assert await moves_made(server, thread) == 2


async def test_a_forum_post_cannot_open_a_thread_and_says_what_to_do(server):
    post = await thread_in(server, server.guild.create_forum_channel("forum"))
    assert "make a new post" in said(await server.run(server.ann, "drops new", post, thread=True))


async def test_a_locked_thread_stops_the_clock_until_it_is_unlocked(server):
    thread = await thread_in(server, server.channel)
    await server.start(pace="daily", channel=thread)
    await idle(server, DAY - 1)
    await server.run(server.mover(thread), "bunny settings", reminders=True)
    await set_thread(server, thread, locked=True, archived=True)
    server.pinged()
    before = requests(server)
    await idle(server, 10 * DAY)
    looks = [request.method for request in server.env.http_requests[before:]]
    assert looks == ["GET"] * len(STRANDED_TRIES) and await moves_made(server, thread) == 0
    await set_thread(server, thread, locked=False, archived=False)
    (deadline,) = stamps(server.current(thread))
    assert (deadline - server.env.now()).total_seconds() == DAY and server.pinged() == []


async def test_a_game_in_a_locked_thread_can_move_and_no_new_one_opens_there(server):
    thread = await thread_in(server, server.channel)
    await server.start(channel=thread)
    await set_thread(server, thread, locked=True)
    assert "locked" in said(await server.from_games(server.bo, "Play it here", thread))
    await server.from_games(server.bo, "Play it here")
    await server.move()
    assert await moves_made(server) == 1
    assert "has moved" in said(await server.press(server.ann, "Row 1", thread))
    assert "locked" in said(await server.run(server.cy, "drops new", thread))


async def test_a_lobby_in_a_members_thread_has_a_join_in_the_channel_while_it_has_room(server):
    thread = await thread_in(server, server.channel)
    await server.lobby(players=[server.ann], computers=4, channel=thread)
    await server.bo.click(last(server), label="Join")
    assert "It is full" in last(server).content and buttons(last(server)) == []
    invitation = last(server).id
    await server.press(server.bo, "Leave", thread)
    assert (last(server).id, buttons(last(server))) == (invitation, ["Join"])
    await server.press(server.ann, "Start", thread)
    assert (last(server).id, buttons(last(server))) == (invitation, [])


async def test_a_member_has_me_post_in_a_thread_or_its_channel_only_if_they_may_write(server):
    def deny(member, **permissions):
        denied = Overwrite(member.id, 1, allow=0, deny=discord.Permissions(**permissions).value)
        server.env.backend.set_overwrite(server.channel.id, denied)

    thread = await thread_in(server, server.channel)
    deny(server.ann, send_messages=True)
    deny(server.bo, send_messages_in_threads=True)
    await server.env.settle()
    assert "Send Messages**" in said(await server.run(server.ann, "drops new", thread, thread=True))
    assert "in Threads**" in said(await server.run(server.bo, "drops new", thread=True))
    assert "is open" in said(await server.run(server.ann, "drops new", thread))
    assert not any(map(buttons, server.messages())) and len(server.channel.threads) == 1
