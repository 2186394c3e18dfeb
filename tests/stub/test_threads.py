"""Opening, joining and archiving threads, through discord.py."""

import discord
import pytest

from tests.stub import Permission, Rate


@pytest.fixture
def open_thread(bot, channel):
    def open_thread(name="Game", type=discord.ChannelType.public_thread):
        return bot.get_channel(channel.id).create_thread(name=name, type=type)

    return open_thread


async def test_threads_have_a_long_window_that_trips_discord_pys_bound(stub, connect, channel):
    assert stub.limiter.threads == Rate(50, 300)
    bot = await connect(max_ratelimit_timeout=30)
    sent = await bot.get_channel(channel.id).send("Lobby")
    await sent.create_thread(name="Game")
    with pytest.raises(discord.RateLimited, match=r"in (29\d|300)\."):
        await sent.create_thread(name="Game")


async def test_a_blocked_word_refuses_a_name(guild, open_thread, refused):
    guild.blocked_words = ["drops"]
    with refused(200001):
        await open_thread("Bunny Drops")
    assert (await open_thread("Game")).name == "Game"


async def test_a_private_thread_takes_its_own_permission(channel, open_thread, refused):
    with refused(50013):
        await open_thread(type=discord.ChannelType.private_thread)
    channel.granted = Permission.CREATE_PRIVATE_THREADS
    assert (await open_thread(type=discord.ChannelType.private_thread)).is_private()


async def test_a_private_thread_is_closed_to_the_bot_until_it_is_mentioned(
    stub, bot, channel, ann, refused
):
    thread = channel.add_private_thread(ann)
    stub.press(ann, thread.add_message("Hello", {"Roll": "roll"}), "Roll")
    assert (await bot.heard()).channel.is_private() and bot.get_channel(thread.id) is None
    with refused(50001):
        await bot.get_partial_messageable(thread.id).send("Your move")
    thread.mention_bot()
    await bot.get_partial_messageable(thread.id).send("Your move")
    assert thread.newest().content == "Your move"


async def test_the_bot_may_archive_only_its_own_threads_and_lock_none(
    bot, channel, ann, open_thread, refused
):
    ours = await open_thread()
    with refused(50013):
        await ours.edit(locked=True)
    await ours.edit(archived=True)
    with refused(50083):
        await ours.edit(name="Over")
    anns = await bot.fetch_channel(channel.add_thread(owner=ann).id)
    with refused(50013):
        await anns.edit(archived=True)
    assert [thread.archived for thread in channel.threads] == [True, False]
