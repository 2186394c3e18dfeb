"""Nobody is pestered, whether by challenges or by offers of a seat."""

import discord
import pytest

from tests.server import DAY, buttons, said
from tests.storage.databases import rows_of


async def challenge(server, member, to, **options):
    return said(await server.run(member, "drops new", thread=True, **{"with": to}, **options))


async def offer(server, to):
    return said(await server.offer_seat(server.ann, to))


async def test_whoever_takes_no_challenges_is_offered_no_seat(server):
    await server.run(server.cy, "bunny settings", challenges=False)
    await server.run(server.ann, "drops new", computer="easy")
    assert "does not take challenges" in await offer(server, server.cy)
    assert server.cy not in server.pinged()


@pytest.mark.parametrize("who", ["cy", "ann"], ids=["declined", "withdrawn"])
async def test_an_offer_that_is_not_accepted_costs_a_days_wait_for_any_invitation(server, who):
    await server.run(server.ann, "drops new", computer="easy")
    await offer(server, server.cy)
    await getattr(server, who).click(server.messages()[-1], label="Decline")
    await server.move()
    await server.restart(DAY - 60)
    assert "ask Cy again" in await offer(server, server.cy)
    assert "ask Cy again" in await challenge(server, server.ann, server.cy)
    assert server.pinged().count(server.cy) == 1
    await server.wait(61)
    assert len((await rows_of(server.settings.database_url))["games"]) == 1
    assert "I have asked Cy" in await offer(server, server.cy)


async def test_a_declined_challenge_holds_off_an_offer_of_a_seat(server):
    await server.run(server.ann, "drops new", computer="easy")
    await challenge(server, server.ann, server.cy)
    await server.cy.click(server.messages(server.channel.threads[0])[-1], label="Decline")
    assert "ask Cy again" in await offer(server, server.cy)


async def test_an_accepted_offer_costs_no_wait(server):
    await server.run(server.ann, "drops new", computer="easy")
    await offer(server, server.cy)
    await server.cy.click(server.messages()[-1], label="Accept")
    assert "is posted" in await challenge(server, server.ann, server.cy)


async def test_challenging_a_challenger_points_to_their_challenge(server):
    await challenge(server, server.ann, server.bo)
    (thread,) = server.channel.threads
    told = await challenge(server, server.bo, server.ann)
    assert "Ann has already challenged you" in told and str(thread.id) in told
    assert len(server.channel.threads) == 1


@pytest.mark.parametrize("turned", [False, True])
async def test_a_challenge_whose_thread_was_deleted_blocks_nothing(server, turned):
    await challenge(server, server.ann, server.bo)
    server.env.backend.delete_channel(server.channel.threads[0].id)
    pair = (server.bo, server.ann) if turned else (server.ann, server.bo)
    assert "is posted" in await challenge(server, *pair)
    assert "Accept" in buttons(server.messages(server.channel.threads[-1])[-1])


@pytest.mark.parametrize("game", ["drops", "happy"])
async def test_who_starts_warns_of_the_rating_only_where_there_is_one(server, game):
    await server.lobby(game)
    asked = said(await server.press(server.ann, "Who starts"))
    assert ("unrated" in asked) == (game == "drops")


async def test_a_withdrawn_invitation_still_names_its_sender(server):
    await server.run(server.ann, "drops new", computer="easy")
    await offer(server, server.cy)
    await server.ann.click(server.messages()[-1], label="Decline")
    assert server.messages()[-1].content == "Ann's offer of a seat was withdrawn."
    await challenge(server, server.ann, server.bo)
    (thread,) = server.channel.threads
    await server.ann.click(server.messages(thread)[-1], label="Withdraw")
    assert server.messages(thread)[-1].content.startswith("Ann's challenge")


async def test_a_rematch_does_not_ping_whoever_takes_no_challenges(server):
    await server.run(server.bo, "bunny settings", challenges=False)
    await server.start()
    await server.finish()
    server.pinged()
    await server.press(server.ann, "Rematch")
    assert server.pinged() == []


async def test_a_blocked_member_is_offered_no_seat(server):
    await server.start(players=(server.ann, server.bo, server.cy))
    role = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    await server.run(server.member("Root", roles=[role]), "bunny-admin block", member=server.cy)
    assert "Take my seat back" not in await server.offered(server.cy)
    await server.finish()
    await server.press(server.ann, "Rematch")
    assert str(server.cy.id) not in server.messages()[-1].content
