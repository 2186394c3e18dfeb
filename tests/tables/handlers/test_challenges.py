"""Starting in one step: challenging a member, or playing the computer."""

from datetime import timedelta

import pytest

from bot.settings.store import ServerStore
from bot.tables.service import Tables
from bot.text.markup import timestamp
from tests.days import stored
from tests.server import DAY, HOUR, buttons, choose, private, said


async def challenge(server, game="drops", member=None, channel=None, **options):
    options["with"] = member or server.bo
    return await server.run(server.ann, f"{game} new", channel, **options)


def newest(server, channel=None):
    return server.messages(channel)[-1]


@pytest.mark.parametrize("game", ["drops", "happy"])
async def test_a_challenge_pings_one_member_once_and_only_their_accept_deals_it(server, game):
    ann, bo, cy = server.ann, server.bo, server.cy
    await challenge(server, game)
    await server.run(ann, "bunny board")
    await server.restart(HOUR)
    assert server.pinged() == [bo]
    assert buttons(newest(server)) == ["Accept", "Decline", "How to play", "Withdraw", "More"]
    assert ("(cooperative)!" in newest(server).content) == (game == "happy")
    assert "you are challenged" in said(await server.run(bo, "bunny games"))
    assert "waiting for Bo" in said(await server.run(ann, "bunny games"))
    assert "discord.com" not in said(await server.from_games(cy, "Find a game"))
    for member, label in ((cy, "Accept"), (cy, "Decline"), (ann, "Accept")):
        assert "Only Bo can" in said(await member.click(newest(server), label=label))
    asked = newest(server)
    await bo.click(asked, label="Accept")
    table = await stored(server)
    assert (sorted(table.players), table.rated) == (sorted([ann.id, bo.id]), game == "drops")
    assert server.current().attachments
    assert not any("Accept" in buttons(message) for message in server.messages())
    elsewhere = server.guild.create_text_channel("elsewhere")
    assert "is posted" in said(await challenge(server, game, channel=elsewhere))


async def test_a_refusal_is_told_and_forget_me_does_not_end_the_days_wait(server):
    ann, bo = server.ann, server.bo
    await challenge(server)
    elsewhere = server.guild.create_text_channel("elsewhere")
    assert "already challenged Bo" in said(await challenge(server, "happy", channel=elsewhere))
    key = (await stored(server)).key
    await bo.click(newest(server), label="Decline")
    assert server.pinged() == [bo, ann]
    assert "declined" in newest(server).content
    assert not any(map(buttons, server.messages()))
    for member in (ann, bo):
        await server.confirm(member, await server.run(member, "bunny forget-me"), "Forget me")
    await server.restart(23 * HOUR)
    assert "ask Bo again" in said(await challenge(server, "happy", thread=True))
    assert (server.pinged(), server.channel.threads) == ([], [])
    await server.wait(HOUR + 1)
    assert await server.env.bot.services[Tables].get(key) is None
    await challenge(server)
    assert server.pinged() == [bo]


async def test_a_withdrawal_and_a_lapse_cost_a_day_with_that_member_only(server):
    await challenge(server)
    await server.ann.click(newest(server), label="Withdraw")
    assert "withdrawn" in newest(server).content
    assert "ask Bo again" in said(await challenge(server))
    await challenge(server, member=server.cy)
    await server.wait(7 * DAY + 1)
    assert "lapsed" in newest(server).content and not buttons(newest(server))
    assert "ask Cy again" in said(await challenge(server, member=server.cy))
    assert server.pinged() == [server.bo, server.cy]


async def test_quiet_hours_hold_the_ping_back(server):
    hour = server.env.now().hour
    await server.run(server.bo, "bunny settings", quiet_hours=f"{hour}-{(hour + 3) % 24}")
    await challenge(server)
    await server.wait(HOUR)
    assert server.pinged() == []
    await server.wait(DAY)
    assert server.pinged() == [server.bo]


async def test_what_cannot_be_a_challenge_is_refused_and_posts_nothing(server):
    await server.run(server.cy, "bunny settings", challenges=False)
    await server.env.bot.services[ServerStore].block(server.guild.id, server.dee.id)
    for why, options in {
        "does not take challenges": {"member": server.cy},
        "may not play here": {"member": server.dee},
        "only another person": {"member": server.ann},
        "one opponent": {"computer": "easy"},
        "for everyone": {"game": "happy", "anyone": True},
    }.items():
        assert why in said(await challenge(server, **options))
    assert server.messages() == []


async def test_a_busy_channel_opens_a_thread_with_the_same_opponent(server):
    await server.lobby(players=[server.cy])
    for options in ({"with": server.bo}, {"computer": "easy"}):
        await server.run(server.ann, "drops new", **options)
    first, second = server.channel.threads
    assert (first.name, second.name) == (
        "Bunny Drops: Ann and Bo",
        "Bunny Drops: Ann and Computer 1",
    )
    assert (await stored(server, first)).invited == [server.bo.id]
    assert "Row 1" in buttons(newest(server, second))
    assert sum("Join" in buttons(message) for message in server.messages()) == 1  # Cy's lobby


async def test_the_computer_option_deals_a_game_at_that_level_at_once(server):
    hour = server.env.now().hour
    await server.run(
        server.ann, "bunny settings", quiet_hours=f"{(hour + 5) % 24}-{(hour + 7) % 24}"
    )
    await server.run(server.ann, "drops new", computer="easy", pace="daily")
    table = await stored(server)
    assert timestamp(table.clock_since + timedelta(hours=26)) in server.current().content
    assert server.pinged() == []
    assert [seat.level for seat in table.seats if seat.user_id is None] == ["easy"]
    assert server.mover() is server.ann and "Computer 1 (easy)" in server.messages()[0].content
    assert not any("Start" in buttons(message) for message in server.messages())


async def test_the_host_chooses_who_starts_and_the_game_is_unrated(server):
    ann, bo = server.ann, server.bo
    await server.lobby(players=[ann, bo, server.cy])
    assert "Only the host" in await server.refused(bo, "Who starts")
    await choose(ann, private(await server.press(ann, "Who starts"))[-1], "Bo")
    assert "Bo · starts" in server.current().content
    assert "Unrated: the host chose who starts" in server.current().content
    await server.press(ann, "Start")
    assert server.mover() is bo
    assert not (await stored(server)).rated
    assert "Order of play: Bo, Cy and Ann" in server.messages()[-2].content


async def test_a_moderators_ending_a_challenge_is_a_withdrawal_and_no_refusal(server):
    await challenge(server)
    await server.end(server.moderator())
    assert ["withdrawn" in message.content for message in server.messages()] == [True]
    assert "ask Bo again" in said(await challenge(server))


async def test_only_the_challenger_is_told_to_move_a_challenge_that_lost_its_channel(server):
    gone = server.guild.create_text_channel("gone")
    await challenge(server, channel=gone)
    server.env.backend.delete_channel(gone.id)
    await server.env.settle()
    assert "Play it here" in buttons(private(await server.run(server.ann, "bunny games"))[0])
    assert "stopped" in said(await server.run(server.bo, "bunny games"))
