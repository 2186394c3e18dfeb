"""A board, a channel, a permission or the whole server is lost."""

import discord
import pytest
from simcord.backend import serializers
from simcord.backend.models import Overwrite

from bot.runtime.erasure import RemovalStore
from bot.tables.service import Tables
from tests.days import idle, last, moves_made, pass_turn, requests, stored, thread_in
from tests.server import DAY, HOUR, MINUTE, buttons, click_id, private, said
from tests.shortcuts import first


def remove_bot(server):
    """Returns the way to add it again. SimCord's own removal would destroy the channels."""
    backend = server.env.backend
    guild = backend.guilds.pop(server.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})

    def add_again():
        backend.guilds[guild.id] = guild
        backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))

    return add_again


def unheard(server, happening):
    """Let something happen of which the gateway tells the bot nothing."""
    backend = server.env.backend
    listeners, backend.subscribers = backend.subscribers, []
    result = happening()
    backend.subscribers = listeners
    return result


@pytest.mark.parametrize("started", [False, True], ids=["lobby", "board"])
async def test_a_deleted_board_is_posted_again_by_board(server, started):
    await (server.start() if started else server.lobby())
    old = server.current()
    server.env.backend.delete_message(server.channel.id, old.id)
    server.pinged()
    await server.run(server.cy, "bunny board")
    assert server.current().content == old.content and server.pinged() == []


async def test_a_deleted_board_stops_no_clock(server):
    await server.start(pace="live")
    other = server.other()
    server.env.backend.delete_message(server.channel.id, server.current().id)
    await server.run(other, "bunny away", days=1)  # an edit with nothing to edit
    await server.wait(5 * MINUTE)
    assert server.mover() is other


LOSSES = {
    "deleted": lambda server: server.env.backend.delete_channel(server.channel.id),
    "no sending": lambda server: server.deny(send_messages=True),
    "no pictures": lambda server: server.deny(attach_files=True),
    "hidden": lambda server: server.deny(view_channel=True),
}


@pytest.mark.parametrize("heard", [True, False], ids=["heard", "while down"])
@pytest.mark.parametrize("loss", LOSSES)
async def test_a_game_that_loses_its_channel_waits_and_can_be_resumed_in_another(
    server, loss, heard
):
    second = server.guild.create_text_channel("second")
    await server.start(pace="live")
    await server.move()
    mover = server.mover()
    if heard:
        LOSSES[loss](server)
    else:
        unheard(server, lambda: LOSSES[loss](server))
        await server.restart()
    server.pinged()
    await idle(server, HOUR)
    before = requests(server)
    await idle(server, 20 * DAY)
    assert requests(server) == before and server.pinged() == []
    listing = said(await server.run(server.ann, "bunny games", second))
    assert "I cannot post in its channel" in listing
    assert "Play it here" not in buttons(
        private(await server.run(server.cy, "bunny games", second))[0]
    )
    await server.from_games(server.ann, "Play it here", second)
    await server.wait(5 * MINUTE - 1)
    assert server.mover(second) is mover and await moves_made(server, second) == 1
    assert await stored(server) is None


async def test_a_game_can_be_resumed_before_the_bot_has_noticed_the_loss(server):
    thread = await thread_in(server, server.channel)
    await server.start(channel=thread)
    unheard(server, lambda: server.env.backend.delete_channel(thread.id))
    await server.restart()
    assert "is back" in said(await server.from_games(server.ann, "Play it here"))


async def test_a_game_stays_on_its_server(server):
    await server.start()
    elsewhere = server.env.create_guild()
    channel, ann = elsewhere.create_text_channel("games"), elsewhere.add_member(server.ann.user)
    key = (await stored(server)).key
    server.env.backend.delete_channel(server.channel.id)
    (listing,) = private(await server.run(ann, "bunny games", channel))
    assert "Play it here" not in buttons(listing)
    assert "None of your games" in said(await click_id(ann, listing, f"bb:resume::0:{key}"))


async def test_a_move_made_without_permission_to_post_is_kept_and_shown_once_it_is_back(server):
    await server.start(pace="daily")
    other = server.other()
    server.deny(send_messages=True)
    server.pinged()
    assert "Send Messages" in said(await server.move())
    await idle(server, 5 * DAY)
    assert "cannot post a nudge" in await server.refused(server.mover(), "Nudge")
    assert f"Let the computer play for {other.name.title()}" not in await server.offered(
        server.mover()
    )
    server.deny()
    await idle(server, 17 * HOUR)
    assert server.mover() is other and server.pinged() == [other]


async def test_a_result_that_could_not_be_posted_can_be_fetched_to_another_channel(server):
    second = server.guild.create_text_channel("second")
    await server.start()
    for _ in range(15):
        await pass_turn(server)
    server.deny(send_messages=True)
    await server.move()
    await server.from_games(server.ann, "Play it here", second)
    assert server.is_over(second) and len((await server.exported(channel=second))["moves"]) == 16


async def test_a_stranded_game_is_shelved_in_silence_and_frees_its_channel(server):
    await server.start()
    server.deny(send_messages=True)
    await idle(server, 30 * DAY)
    assert await stored(server) is None
    server.deny()
    await server.from_games(server.bo, "Play it here")
    await server.move()
    assert await moves_made(server) == 1


async def test_games_wait_for_a_bot_that_is_removed_and_added_again(server):
    await server.start(pace="live")
    add_again = remove_bot(server)
    await server.env.settle()
    before = requests(server)
    await idle(server, 29 * DAY)
    assert requests(server) == before
    add_again()
    await idle(server, HOUR)
    await server.run(server.ann, "bunny board")
    await server.move()
    await idle(server, 10 * DAY)  # past the day on which the server would have been erased
    assert "paused" in last(server).content


@pytest.mark.parametrize("heard", [True, False], ids=["heard", "while down"])
async def test_a_servers_games_are_erased_thirty_days_after_the_bot_is_removed(server, heard):
    elsewhere = server.env.create_guild()
    channel, ann = elsewhere.create_text_channel("games"), elsewhere.add_member(server.ann.user)
    await server.start("happy")
    await server.finish()
    await server.start()
    await server.start("happy", players=(ann,), channel=channel)
    add_again = remove_bot(server) if heard else unheard(server, lambda: remove_bot(server))
    for seconds in (0, 15 * DAY):
        await idle(server, seconds)
        await server.restart()
    await idle(server, 15 * DAY - 1)
    assert "Bunny Drops" in said(await server.run(ann, "bunny games", channel))
    await server.wait(1)
    (kept,) = said(await server.run(ann, "bunny games", channel)).split("\n")
    assert "Happy Bunny" in kept
    file = server.env.bot.services.database.file
    assert server.guild.id.to_bytes(8) not in file.read_bytes()
    assert elsewhere.id.to_bytes(8) in file.read_bytes()
    add_again()
    assert "No finished games" in said(await server.run(server.ann, "bunny stats"))


async def test_a_server_that_the_bot_is_in_is_never_erased(server):
    await server.start()
    services = server.env.bot.services
    await RemovalStore(services.database).note_removal(server.guild.id, server.env.now())
    with server.env._bot_scope():
        services.alarm.poke()
    await idle(server, 31 * DAY)
    assert "Bunny Drops" in said(await server.run(server.ann, "bunny games"))


@pytest.mark.parametrize("how", first(1, ["stopped", "crashed", "frozen"]))
async def test_only_time_in_which_the_bot_was_up_counts_toward_erasing_a_server(server, how):
    await server.start()
    tables, key = Tables(server.env.bot.services.database, None), (await stored(server)).key
    remove_bot(server)
    await idle(server, 2 * DAY)
    if how == "frozen":
        server.env.backend.advance_clock(40 * DAY)
    else:
        await server.restart(40 * DAY, crash=how == "crashed")
    await idle(server, 28 * DAY - 1)
    assert await tables.get(key) is not None
    await idle(server, 12 * HOUR + 1)
    assert await tables.get(key) is None


async def test_a_server_that_added_the_bot_again_while_it_was_down_is_not_erased(server):
    await server.start()
    add_again = remove_bot(server)
    await idle(server, DAY)
    unheard(server, add_again)
    await server.restart(40 * DAY)
    assert "is back" in said(await server.from_games(server.ann, "Play it here"))


async def test_the_menu_of_games_to_bring_back_names_nobody_from_a_hidden_channel(server):
    club = server.guild.create_text_channel("club")
    await server.start(channel=club, players=[server.ann, server.cy])
    await server.start()
    await idle(server, 31 * DAY)
    unseen = Overwrite(server.ann.id, 1, allow=0, deny=discord.Permissions(view_channel=True).value)
    server.env.backend.set_overwrite(club.id, unseen)
    await server.env.settle()
    (asked,) = private(await server.from_games(server.ann, "Play it here"))
    labels = [option.label for option in asked.message.components[0].children[0].options]
    assert len(labels) == 2 and "Bo" in "".join(labels) and "Cy" not in "".join(labels)
