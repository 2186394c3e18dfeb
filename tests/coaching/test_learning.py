"""How a newcomer learns: the welcome, help, lessons and their own cards."""

import re
import textwrap

import discord
import pytest
from simcord.backend import serializers

from tests.locales import controls
from tests.server import buttons, new_replies, private, said

CLICKABLE = r"</([a-z-]+ [a-z-]+):\d+>"


async def is_described_picture(message):
    (picture,) = message.attachments
    return (await picture.read()).startswith(b"\x89PNG") and len(picture.description) > 15


async def join(server, guild):
    """SimCord's new servers have no channels, so the bot is told of this one afresh."""
    backend = server.env.backend
    backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await server.env.settle()
    payload = serializers.guild_create_payload(backend, backend.get_guild(guild.id))
    del payload["unavailable"]  # which is how discord.py tells a join from an outage's end
    backend.emit("GUILD_CREATE", payload)
    await server.env.settle()


async def test_a_new_server_is_told_once_how_to_begin(server):
    for _ in range(2):
        await join(server, server.guild)
        await server.restart()
    (welcome,) = server.messages()
    assert re.findall(CLICKABLE, welcome.content)[:2] == ["drops new", "happy new"]
    assert "Bunny Drops" in welcome.content and "Happy Bunny" in welcome.content
    assert await is_described_picture(welcome)
    (game,) = private(await server.ann.click(welcome, label="Practise now"))
    assert "Row 1" in buttons(game)
    assert [(m.id, m.content) for m in server.messages()] == [(welcome.id, welcome.content)]


async def test_the_welcome_goes_where_everyone_may_read_and_the_bot_may_post(server):
    hidden = {server.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden[server.guild.me] = discord.PermissionOverwrite(view_channel=True)
    staff = server.guild.create_text_channel("staff", overwrites=hidden)
    server.deny(send_messages=True)
    await join(server, server.guild)
    assert server.messages() == server.messages(staff) == []
    general = server.guild.create_text_channel("general")
    await join(server, server.guild)
    assert len(server.messages(general)) == 1


async def test_help_is_one_message_that_leads_with_three_ways_to_begin(server):
    (help_,) = private(await server.run(server.ann, "bunny help"))
    named = re.findall(CLICKABLE, help_.content)
    assert named[:4] == ["drops new", "happy new", "drops daily", "bunny games"]
    assert {"Practise now", "How to play"} < set(buttons(help_))
    unclickable = re.findall(r"`/([a-z-]+ [a-z-]+)`", help_.content)
    assert not set(unclickable) & set(server.ann.available_commands(server.channel))
    shown = re.sub(r"<(/[^:]+):\d+>|[*`]|-# ", r"\1", help_.content).splitlines()
    assert sum(len(textwrap.wrap(line, 38)) for line in shown) <= 20, "one screen of a phone"


async def test_a_button_of_help_deals_a_game_against_the_computer_and_help_stays(server):
    (help_,) = private(await server.run(server.ann, "bunny help"))
    text = help_.content
    await server.ann.click(help_, label="Play the computer")
    assert server.mover() is server.ann and "Computer 1 (normal)" in server.messages()[0].content
    again = await server.ann.click(help_, label="Play the computer")
    assert f"<#{server.channel.threads[0].id}>" in new_replies(again)[-1].content
    assert help_.content == text


@pytest.mark.parametrize(
    ("game", "designer"), [("drops", "Megan Staley"), ("happy", "Peggy Brown")]
)
async def test_the_lesson_is_three_private_pictures_from_lobby_board_and_help(
    server, game, designer
):
    await server.lobby(game)
    lessons = [await server.press(server.cy, "How to play")]
    await server.press(server.ann, "Start")
    posted = len(server.messages())
    lessons.append(await server.press(server.cy, "How to play"))
    lessons.append(
        await server.confirm(server.cy, await server.run(server.cy, "bunny help"), "How to play")
    )
    if game == "happy":
        lessons[-1] = await server.confirm(server.cy, lessons[-1], "Happy Bunny")
    (first,) = {said(lesson) for lesson in lessons}

    page, pages = private(lessons[0])[0], [first]
    while "Next" in buttons(page):
        await server.cy.click(page, label="Next")
        assert await is_described_picture(page)
        pages.append(page.content)
    assert len(set(pages)) == 3
    assert all(designer in text for text in pages) and "Our own rulings" in pages[-1]
    for _ in range(2):
        await server.cy.click(page, label="Previous")
    assert (page.content, buttons(page)) == (first, ["Next"])
    assert await is_described_picture(page) and len(server.messages()) == posted


async def test_anyone_sees_any_players_cards_as_a_picture_during_and_after_the_game(server):
    await server.start()
    await server.move()
    (watching,) = private(await server.press(server.cy, "My cards"))
    assert watching.content.startswith(f"**{server.mover().user.global_name}: score 0")
    result = await server.finish()
    for member, name in ((server.ann, "Ann"), (server.bo, "Bo")):
        (score,) = re.findall(rf"\*\*{name}: (-?\d+)\*\*", result.content)
        (option,) = (o for o in controls(watching)[0].options if o.label == name)
        await server.cy.select(watching, [option.value])
        (pressed,) = private(await server.press(member, "My cards"))
        for cards in (watching, pressed):
            assert cards.content.startswith(f"**{name}: score {score}**")
            assert await is_described_picture(cards) and name in cards.attachments[0].description


async def test_there_are_no_cards_to_show_before_the_deal(server):
    await server.lobby()
    assert "not started" in await server.refused(server.ann, "My cards")
