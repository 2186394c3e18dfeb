"""Lobbies that deal themselves, rematches, and how long a live lobby waits."""

import pytest

from bot.tables.model import Status
from tests.days import idle, last, stored
from tests.server import DAY, MINUTE, buttons, said


async def test_a_lobby_with_players_deals_at_the_last_join_and_calls_no_host(server):
    await server.run(server.ann, "drops new", players=3)
    await server.press(server.bo, "Join")
    assert "1 more player" in server.current().content and server.pinged() == []
    await server.press(server.cy, "Join")
    assert server.pinged() == [who for who in [server.mover()] if who is not server.cy]
    assert (await stored(server)).rated


@pytest.mark.parametrize("label", ["Join", "Add computer", "Add guest", "Join in the parent"])
async def test_however_it_fills_its_message_and_its_invitation_close(server, label):
    await server.run(server.ann, "drops new", players=2, thread=True)
    (thread,) = server.channel.threads
    if label == "Join in the parent":
        await server.bo.click(last(server), label="Join")
    else:
        await server.press(server.bo if label == "Join" else server.ann, label, thread)
    lobby, invitation = server.messages(thread)[0], last(server)
    assert "has become a game" in lobby.content and "closed" in invitation.content
    assert buttons(lobby) == buttons(invitation) == []
    assert "Row 1" in buttons(server.current(thread))


async def test_a_game_for_one_is_dealt_at_once(server):
    assert "has begun" in said(await server.run(server.ann, "happy new", players=1))
    assert "Roll" in buttons(server.current())


async def test_a_size_that_cannot_be_played_is_refused_with_its_cause(server):
    for command, options, why in [
        ("drops new", {"players": 1}, "from 2 to 6"),
        ("drops new", {"players": 2**40}, "from 2 to 6"),
        ("happy new", {"players": 0}, "from 1 to"),
        ("happy new", {"players": 1, "mode": "competitive"}, "from 2 to"),
        ("drops new", {"players": 2, "with": server.bo}, "`players` or `with`"),
        ("drops new", {"players": 2, "computer": "easy"}, "`players` or `computer`"),
        ("happy new", {"players": 2, "anyone": True}, "`players` or `anyone`"),
    ]:
        assert why in said(await server.run(server.ann, command, thread=True, **options))
    assert server.messages() == server.channel.threads == []


async def asked_for_a_rematch(server, *players):
    await server.start(players=players or None)
    result = await server.finish()
    server.pinged()
    await server.ann.click(result, label="Rematch")
    return result


async def test_a_rematch_is_for_the_same_people_and_deals_when_all_have_accepted(server):
    await asked_for_a_rematch(server, server.ann, server.bo, server.cy)
    assert buttons(server.current()) == ["Accept", "Decline", "Start", "How to play", "More"]
    assert "only for those" in said(await server.press(server.dee, "Accept"))
    assert "no seat" in said(await server.press(server.dee, "Decline"))
    assert "No lobby" in said(await server.from_games(server.dee, "Find a game"))
    assert "Add guest" not in await server.offered(server.ann)
    assert "Nobody has accepted" in said(await server.press(server.ann, "Start"))
    await server.press(server.bo, "Accept")
    assert (await stored(server)).status is Status.LOBBY
    await server.press(server.cy, "Accept")
    table = await stored(server)
    assert (table.status, len(table.players)) == (Status.PLAYING, 3)


@pytest.mark.parametrize(("who", "label"), [("ann", "Start"), ("cy", "Decline")])
async def test_a_rematch_goes_on_with_those_who_have_accepted(server, who, label):
    await asked_for_a_rematch(server, server.ann, server.bo, server.cy)
    await server.press(server.bo, "Accept")
    await server.press(getattr(server, who), label)
    table = await stored(server)
    assert (table.status, {*table.players}) == (Status.PLAYING, {server.ann.id, server.bo.id})


async def test_a_declined_rematch_frees_the_channel_and_costs_a_days_wait(server):
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.start(channel=elsewhere)
    other_result = await server.finish(elsewhere)
    await asked_for_a_rematch(server)
    assert "have left" not in said(await server.press(server.bo, "Decline"))
    assert "was declined" in last(server).content and await stored(server) is None
    challenge = {"with": server.bo}
    assert "ask Bo again" in said(await server.run(server.ann, "drops new", **challenge))
    server.pinged()
    await server.ann.click(other_result, label="Rematch")
    assert server.pinged() == [] and server.bo.mention in server.current(elsewhere).content
    await server.press(server.bo, "Accept", elsewhere)
    assert "is posted" in said(await server.run(server.ann, "drops new", **challenge))


@pytest.mark.parametrize("challenges", [False, True], ids=["lobby", "challenge"])
@pytest.mark.parametrize(("pace", "lasts"), [("live", 15 * MINUTE), ("daily", 7 * DAY)])
async def test_only_at_live_pace_it_lapses_after_15_minutes(server, challenges, pace, lasts):
    await server.run(
        server.ann, "drops new", pace=pace, **{"with": server.bo} if challenges else {}
    )
    await idle(server, lasts - 1)
    assert await stored(server)
    await idle(server, 1)
    how = "lapsed" if challenges else "15 minutes" if pace == "live" else "7 days"
    assert await stored(server) is None and how in last(server).content
