"""Logins, shards, resuming and two processes at once."""

import discord
import pytest


async def test_a_wrong_token_cannot_log_in(connect):
    with pytest.raises(discord.LoginFailure):
        await connect("wrong")


async def test_each_shard_hears_only_its_own_guilds(stub, connect):
    guilds = [stub.add_guild() for _ in range(4)]
    bots = [await connect(shard_count=2, shard_ids=[shard]) for shard in (0, 1)]
    for number, guild in enumerate(guilds):
        board = guild.add_channel().add_message("Board", {"Roll": "roll"})
        stub.press(guild.add_member("Ann"), board, "Roll")
        heard = await bots[number % 2].heard()
        assert (heard.guild.id, heard.guild.shard_id) == (guild.id, number % 2)
    assert [len(bot.guilds) for bot in bots] == [2, 2]


async def test_a_bot_takes_the_recommended_shards(stub, connect):
    stub.shards = 3
    assert sorted((await connect()).shards) == [0, 1, 2]


@pytest.mark.parametrize("cut", ["drop", "ask_to_reconnect"])
async def test_resuming_replays_only_what_was_missed(stub, bot, ann, board, cut):
    stub.press(ann, board, "Roll")
    await bot.heard()
    getattr(stub.gateway, cut)()
    missed = stub.press(ann, board, "Roll")
    await stub.gateway.ready()
    assert (missed.deliveries, (await bot.heard()).id) == (0, missed.id)
    assert (stub.gateway.logins, stub.gateway.resumes, bot.inbox.empty()) == (1, 1, True)


async def test_a_lost_session_means_a_new_login(stub, bot, ann, board):
    stub.gateway.drop(resumable=False)
    stub.press(ann, board, "Roll")
    await stub.gateway.ready()
    later = stub.press(ann, board, "Roll")
    assert ((await bot.heard()).id, stub.gateway.logins) == (later.id, 2)


async def test_two_processes_share_a_shard_as_the_test_chooses(stub, connect, ann, board, refused):
    old, new = await connect(), await connect()
    press = stub.press(ann, board, "Roll")
    assert ((await new.heard()).id, press.deliveries) == (press.id, 1)

    stub.delivery = "both"
    stub.press(ann, board, "Roll")
    await (await old.heard()).response.defer()
    with refused(40060):
        await (await new.heard()).response.defer()

    stub.delivery = "random"
    presses = [stub.press(ann, board, "Roll") for _ in range(10)]
    assert {press.deliveries for press in presses} == {1}
    assert (await old.heard()).id != (await new.heard()).id
