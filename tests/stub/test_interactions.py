"""Commands, presses and their answers, through discord.py."""

import asyncio
from typing import Literal

import discord
import pytest
from discord import app_commands

from tests.stub import Permission


@pytest.fixture
async def drops(bot):
    group = app_commands.Group(name="drops", description="A game")

    @group.command(description="Seat someone")
    async def seat(
        interaction,
        who: discord.Member,
        pace: Literal["live", "daily"] = "daily",
        days: app_commands.Range[int, 1, 9] = 1,
        game: str = "",
    ):
        await interaction.response.send_message(f"{who.display_name} {pace} {days}")

    @seat.autocomplete("game")
    async def games(interaction, typed):
        return [app_commands.Choice(name=f"{typed} one", value="1")]

    bot.tree.add_command(group)
    await bot.tree.sync()


async def test_a_subcommand_gets_its_options(stub, drops, channel, ann):
    command = stub.run(ann, channel, "/drops seat", who=ann, pace="live", days=3)
    reply = await command.reply()
    assert reply.content == "Ann live 3"
    assert channel.messages == [reply]
    assert 0 < await command.acknowledged() < 3


async def test_autocomplete_suggests(stub, drops, channel, ann):
    typing = stub.autocomplete(ann, channel, "/drops seat", game="ga")
    assert await typing.suggestions() == {"ga one": "1"}


async def test_what_the_app_would_not_send_is_the_tests_mistake(stub, drops, channel, ann, board):
    for options in ({}, {"who": "Ann"}, {"who": ann, "days": 10}, {"who": ann, "pace": "slow"}):
        with pytest.raises(ValueError, match=r"option|among"):
            stub.run(ann, channel, "/drops seat", **options)
    for line in ("/happy", "/drops", "/drops sit"):
        with pytest.raises(LookupError):
            stub.run(ann, channel, line)
    with pytest.raises(LookupError):
        stub.press(ann, board, "Pull")


async def test_a_press_says_who_where_and_with_what_rights(stub, bot, guild, channel, board):
    boss = guild.add_member("Bo", permissions=Permission.MANAGE_GUILD)
    channel.denied = Permission.ATTACH_FILES
    stub.press(boss, channel, "roll:1")
    heard = await bot.heard()
    assert (heard.user.id, heard.channel.id, heard.message.id) == (boss.id, channel.id, board.id)
    assert heard.permissions.manage_guild and heard.is_guild_integration()
    assert heard.app_permissions.send_messages and not heard.app_permissions.attach_files


async def test_a_late_acknowledgement_is_refused(stub, bot, ann, board, refused):
    stub.ack_window = 0.02
    press = stub.press(ann, board, "Roll")
    heard = await bot.heard()
    with pytest.raises(TimeoutError):
        await press.acknowledged()
    await asyncio.sleep(0.01)
    with refused(10062):
        await heard.response.defer()
    with refused(10015):
        await heard.followup.send("Too late")


async def test_thinking_keeps_its_visibility_and_notifies_nobody(stub, bot, channel, ann, board):
    press = stub.press(ann, board, "Roll")
    heard = await bot.heard()
    assert (await heard.response.defer(thinking=True, ephemeral=True)).is_thinking()
    assert press.private_replies == []
    await heard.followup.send(ann.mention)
    reply = await press.private_reply()
    assert (reply.content, reply.notified, channel.messages) == (ann.mention, set(), [board])
    await heard.followup.send("And in public")
    await heard.edit_original_response(content="Changed")
    assert [(m.content, m.private) for m in press.replies] == [
        ("Changed", True),
        ("And in public", False),
    ]


async def test_after_a_silent_defer_the_original_is_the_board(stub, bot, ann, board):
    stub.press(ann, board, "Roll")
    heard = await bot.heard()
    await heard.response.defer()
    await heard.edit_original_response(content="Rolled")
    assert (board.content, board.buttons) == ("Rolled", ["Roll"])


async def test_a_button_edited_away_can_only_be_pressed_stale(stub, bot, ann, board):
    stub.press(ann, board, "Roll")
    await (await bot.heard()).response.edit_message(view=None)
    with pytest.raises(LookupError):
        stub.press(ann, board, "Roll")
    stub.press(ann, board, "Roll", stale=True)
    assert (await bot.heard()).message.components[0].children[0].custom_id == "roll:1"
    stub.press_unknown(ann, board, "v0:roll")
    assert (await bot.heard()).data["custom_id"] == "v0:roll"


async def test_a_select_takes_labels_or_values(stub, bot, outlet, channel, ann):
    options = [discord.SelectOption(label=hole, value=hole.lower()) for hole in ("A1", "B2", "C3")]
    select = discord.ui.Select(options=options, max_values=2)
    await outlet.send(view=discord.ui.View().add_item(select))
    stub.choose(ann, channel, "A1", "c3")
    assert (await bot.heard()).data["values"] == ["a1", "c3"]
    with pytest.raises(ValueError, match="3 choices"):
        stub.choose(ann, channel, "A1", "B2", "C3")


async def test_a_button_in_a_dm_works(stub, bot, ann):
    press = stub.press(ann, stub.dm(ann).add_message("Hello", {"Stop": "stop"}), "Stop")
    heard = await bot.heard()
    await heard.response.send_message("Stopped")
    assert (heard.guild, heard.user.id) == (None, ann.id)
    assert (await press.reply()).content == "Stopped"
