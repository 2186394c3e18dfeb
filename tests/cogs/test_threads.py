"""Games in threads and forum posts."""

import discord
import pytest

from tests.club import DAY, said
from tests.days import idle, last, moves_made, requests, set_thread, stamps, thread_in


async def test_one_channel_holds_many_games_each_in_its_own_thread(club):
    await club.run(club.ann, "drops new", thread=True)
    await club.run(club.ann, "happy new", thread=True)
    await club.start()
    for thread, title in zip(club.channel.threads, ("Bunny Drops", "Happy Bunny"), strict=True):
        assert title in thread.name and title in club.current(thread).content
        await club.press(club.cy, "Join", thread)
        await club.press(club.ann, "Start", thread)
        await club.move(thread)
        assert await moves_made(club, thread) == 1
    assert await moves_made(club) == 0


async def test_new_in_a_busy_channel_or_thread_offers_a_thread_with_the_same_options(club):
    await club.lobby()
    place = club.channel
    for _ in range(2):
        refusal = await club.run(club.cy, "happy new", place, mode="competitive", pace="daily")
        await club.confirm(club.cy, refusal, "Open in a thread")
        place = club.channel.threads[-1]
        assert "competitive" in club.current(place).content
        assert "Daily pace" in club.current(place).content
    assert len(club.channel.threads) == 2


async def test_a_missing_permission_for_threads_is_named(club):
    club.deny(create_public_threads=True)
    assert "Create Public Threads" in said(await club.run(club.ann, "drops new", thread=True))
    assert club.channel.threads == []


@pytest.mark.parametrize("parent", ["text", "forum"])
async def test_an_archived_thread_or_post_keeps_its_reminders_clock_and_buttons(club, parent):
    forum = club.guild.create_forum_channel("forum")
    thread = await thread_in(club, forum if parent == "forum" else club.channel)
    await club.start(pace="daily", channel=thread)
    await set_thread(club, thread, archived=True)
    assert not isinstance(club.env.bot.get_channel(thread.id), discord.Thread)
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083, times=None)
    await idle(club, DAY - 1)
    assert "reminder" in last(club, thread).content
    await club.wait(1)
    await club.move(thread)
    assert await moves_made(club, thread) == 2


async def test_a_forum_post_cannot_open_a_thread_and_says_what_to_do(club):
    post = await thread_in(club, club.guild.create_forum_channel("forum"))
    assert "make a new post" in said(await club.run(club.ann, "drops new", post, thread=True))


async def test_a_locked_thread_stops_the_clock_until_it_is_unlocked(club):
    thread = await thread_in(club, club.channel)
    await club.start(pace="daily", channel=thread)
    await idle(club, DAY - 1)
    await club.run(club.mover(thread), "bunny settings", reminders=True)
    await set_thread(club, thread, locked=True, archived=True)
    club.pinged()
    before = requests(club)
    await idle(club, 10 * DAY)
    assert requests(club) == before and await moves_made(club, thread) == 0
    await set_thread(club, thread, locked=False, archived=False)
    (deadline,) = stamps(club.current(thread))
    assert (deadline - club.env.now()).total_seconds() == DAY and club.pinged() == []


async def test_a_game_in_a_locked_thread_can_move_and_no_new_one_opens_there(club):
    thread = await thread_in(club, club.channel)
    await club.start(channel=thread)
    await set_thread(club, thread, locked=True)
    assert "locked" in said(await club.run(club.bo, "drops resume", thread))
    await club.run(club.bo, "drops resume")
    await club.move()
    assert await moves_made(club) == 1
    assert "has moved" in said(await club.press(club.ann, "Row 1", thread))
    assert "locked" in said(await club.run(club.cy, "drops new", thread))
