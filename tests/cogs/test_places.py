"""A board, a channel, a permission or the whole server is lost."""

import pytest
from simcord.backend import serializers

from tests.club import DAY, HOUR, MINUTE, said
from tests.days import idle, last, moves_made, pass_turn, requests, stored, thread_in


def remove_bot(club):
    """Returns the way to add it again. SimCord's own removal would destroy the channels."""
    backend = club.env.backend
    guild = backend.guilds.pop(club.guild.id)
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})

    def add_again():
        backend.guilds[guild.id] = guild
        backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, guild))

    return add_again


def unheard(club, happening):
    """Let something happen of which the gateway tells the bot nothing."""
    backend = club.env.backend
    listeners, backend.subscribers = backend.subscribers, []
    result = happening()
    backend.subscribers = listeners
    return result


@pytest.mark.parametrize("started", [False, True], ids=["lobby", "board"])
async def test_a_deleted_board_is_posted_again_by_board(club, started):
    await (club.start() if started else club.lobby())
    old = club.current()
    club.env.backend.delete_message(club.channel.id, old.id)
    club.pinged()
    await club.run(club.cy, "drops board")
    assert club.current().content == old.content and club.pinged() == []


async def test_a_deleted_board_stops_no_clock(club):
    await club.start(pace="live")
    other = club.other()
    club.env.backend.delete_message(club.channel.id, club.current().id)
    await club.run(other, "bunny away", days=1)  # an edit with nothing to edit
    await club.wait(5 * MINUTE)
    assert club.mover() is other


LOSSES = {
    "deleted": lambda club: club.env.backend.delete_channel(club.channel.id),
    "no sending": lambda club: club.deny(send_messages=True),
    "no pictures": lambda club: club.deny(attach_files=True),
    "hidden": lambda club: club.deny(view_channel=True),
}


@pytest.mark.parametrize("heard", [True, False], ids=["heard", "while down"])
@pytest.mark.parametrize("loss", LOSSES)
async def test_a_game_that_loses_its_channel_waits_and_can_be_resumed_in_another(club, loss, heard):
    second = club.guild.create_text_channel("second")
    await club.start(pace="live")
    await club.move()
    mover = club.mover()
    if heard:
        LOSSES[loss](club)
    else:
        unheard(club, lambda: LOSSES[loss](club))
        await club.restart()
    club.pinged()
    await idle(club, HOUR)
    before = requests(club)
    await idle(club, 20 * DAY)
    assert requests(club) == before and club.pinged() == []
    assert "`/drops resume` moves it" in said(await club.run(club.ann, "bunny games", second))
    assert "no such game" in said(await club.run(club.cy, "drops resume", second))
    await club.run(club.ann, "drops resume", second)
    await club.wait(5 * MINUTE - 1)
    assert club.mover(second) is mover and await moves_made(club, second) == 1
    assert await stored(club) is None


async def test_a_game_can_be_resumed_before_the_bot_has_noticed_the_loss(club):
    thread = await thread_in(club, club.channel)
    await club.start(channel=thread)
    unheard(club, lambda: club.env.backend.delete_channel(thread.id))
    await club.restart()
    assert "is back" in said(await club.run(club.ann, "drops resume"))


async def test_a_game_stays_on_its_server(club):
    await club.start()
    elsewhere = club.env.create_guild()
    channel, ann = elsewhere.create_text_channel("games"), elsewhere.add_member(club.ann.user)
    key = (await stored(club)).key
    club.env.backend.delete_channel(club.channel.id)
    assert "no such game" in said(await club.run(ann, "drops resume", channel, game=key))


async def test_a_move_made_without_permission_to_post_is_kept_and_shown_once_it_is_back(club):
    await club.start(pace="daily")
    other = club.other()
    club.deny(send_messages=True)
    club.pinged()
    assert "Send Messages" in said(await club.move())
    await idle(club, 5 * DAY)
    assert "cannot post a nudge" in said(await club.run(club.mover(), "drops nudge"))
    assert "Hand" not in said(await club.run(club.mover(), "drops seat"))
    club.deny()
    await idle(club, 17 * HOUR)
    assert club.mover() is other and club.pinged() == [other]


async def test_a_result_that_could_not_be_posted_can_be_fetched_to_another_channel(club):
    second = club.guild.create_text_channel("second")
    await club.start()
    for _ in range(15):
        await pass_turn(club)
    club.deny(send_messages=True)
    await club.move()
    await club.run(club.ann, "drops resume", second)
    assert club.is_over(second) and len((await club.exported(channel=second))["moves"]) == 16


async def test_a_stranded_game_is_shelved_in_silence_and_frees_its_channel(club):
    await club.start()
    club.deny(send_messages=True)
    await idle(club, 30 * DAY)
    assert await stored(club) is None
    club.deny()
    await club.run(club.bo, "drops resume")
    await club.move()
    assert await moves_made(club) == 1


async def test_games_wait_for_a_bot_that_is_removed_and_added_again(club):
    await club.start(pace="live")
    add_again = remove_bot(club)
    await club.env.settle()
    before = requests(club)
    await idle(club, 29 * DAY)
    assert requests(club) == before
    add_again()
    await idle(club, HOUR)
    await club.run(club.ann, "drops board")
    await club.move()
    await idle(club, 10 * DAY)  # past the day on which the server would have been erased
    assert "paused" in last(club).content


@pytest.mark.parametrize("heard", [True, False], ids=["heard", "while down"])
async def test_a_servers_games_are_erased_thirty_days_after_the_bot_is_removed(club, heard):
    elsewhere = club.env.create_guild()
    channel, ann = elsewhere.create_text_channel("games"), elsewhere.add_member(club.ann.user)
    await club.start("happy")
    await club.finish()
    await club.start()
    await club.start("happy", players=(ann,), channel=channel)
    add_again = remove_bot(club) if heard else unheard(club, lambda: remove_bot(club))
    for seconds in (0, 15 * DAY):
        await idle(club, seconds)
        await club.restart()
    await idle(club, 15 * DAY - 1)
    assert "Bunny Drops" in said(await club.run(ann, "bunny games", channel))
    await club.wait(1)
    (kept,) = said(await club.run(ann, "bunny games", channel)).split("\n")
    assert "Happy Bunny" in kept
    file = club.env.bot.desk.database.file
    assert club.guild.id.to_bytes(8) not in file.read_bytes()
    assert elsewhere.id.to_bytes(8) in file.read_bytes()
    add_again()
    assert "No finished games" in said(await club.run(club.ann, "bunny stats"))


async def test_a_server_that_the_bot_is_in_is_never_erased(club):
    await club.start()
    desk = club.env.bot.desk
    await desk.timers.note_removal(club.guild.id, club.env.now())
    with club.env._bot_scope():
        desk.scheduler.erasures_changed()
    await club.wait(HOUR)
    assert "Bunny Drops" in said(await club.run(club.ann, "bunny games"))


async def test_a_server_that_added_the_bot_again_while_it_was_down_is_not_erased(club):
    await club.start()
    add_again = remove_bot(club)
    await idle(club, DAY)
    unheard(club, add_again)
    await club.restart(40 * DAY)
    assert "is back" in said(await club.run(club.ann, "drops resume"))
