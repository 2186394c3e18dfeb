"""The daily deal outside a server, and a summary that Discord does not take."""

import re

import pytest

from bot.settings.store import ServerStore
from tests.stub.local import said, until

pytestmark = pytest.mark.usefixtures("quick_par")


def seal_on(board):
    return re.search("[0-9a-f]{64}", board.content)[0]


@pytest.mark.thorough
async def test_everyone_outside_a_server_shares_one_deal_and_sees_no_names(local, home):
    stub = local.stub
    cy, bo = stub.add_user("Cy", has_installed=True), home.bo
    friends, counted = stub.add_dm(cy, bo), stub.count(counted=True)
    places = (bo, stub.dm(bo)), (cy, friends), (home.ann, home.channel)
    seals = [seal_on(*(await local.run(*at, "/drops daily")).private_replies) for at in places]
    assert seals[0] == seals[1] != seals[2]
    await local.play_daily(bo, stub.dm(bo))
    second = await local.play_daily(cy, friends)
    assert "Place 1 of 2 so far" in second.content

    await local.press(cy, second, "Share")
    (shared,) = friends.messages
    assert "already" in said(await local.press(cy, second, "Share"))
    assert "Place 1 of 2" in said(await local.press(bo, shared, "Play today's deal"))
    assert stub.count(counted=True) == counted

    local.jump(days=1)
    (standings,) = (await local.run(cy, friends, "/drops daily", day=1)).private_replies
    assert "Someone" in standings.content and "Bo" not in standings.content
    assert len(standings.attachments) == 2


@pytest.mark.thorough
async def test_a_summary_whose_answer_is_lost_appears_once(local, home):
    await local.services[ServerStore].update(home.guild.id, summary_channel_id=home.channel.id)
    await local.play_daily(home.ann, home.channel)
    local.stub.faults.drop("create_message", after=True)
    local.jump(days=1)
    local.services.alarm.poke()
    await until(lambda: local.stub.count("create_message") == 2, "the second try")
    (summary,) = home.channel.messages
    assert "Ann" in summary.content and not summary.notified
