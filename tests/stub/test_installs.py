"""User installs, DMs and servers without the bot, through discord.py."""

import io

import discord
import pytest
from discord import app_commands

from tests.stub import Permission

OWNERS = "authorizing_integration_owners"


@pytest.fixture
async def play(bot):
    """Two commands that leave their interactions for the test to answer."""

    @bot.tree.command(description="Play anywhere")
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    async def play(interaction, friend: discord.User | None = None):
        pass

    @bot.tree.command(description="Only in servers")
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True)
    async def league(interaction):
        pass

    await bot.tree.sync()


@pytest.fixture
def cy(stub):
    return stub.add_user("Cy", has_installed=True, locale="ja")


@pytest.fixture
def abroad(stub, ann, cy):
    """A channel in a server that has nothing of the app."""
    guild = stub.add_guild(has_bot=False)
    guild.add_member(ann)
    guild.add_member(cy)
    return guild.add_channel()


def with_button():
    view = discord.ui.View().add_item(discord.ui.Button(label="Roll", custom_id="roll"))
    view.stop()
    return view


async def test_an_install_type_that_is_off_fails_the_sync(stub, bot, play, refused):
    assert (await bot.application_info()).user_integration_config
    stub.user_installs = False
    assert not (await bot.application_info()).user_integration_config
    with refused(50035, "integration_types"):
        await bot.tree.sync()


async def test_a_command_is_offered_only_where_it_is_installed(stub, play, ann, cy, abroad):
    friends = stub.add_dm(ann, cy)
    for user, channel, line in (
        (ann, abroad, "/play"),
        (ann, friends, "/play"),
        (cy, abroad, "/league"),
        (ann, stub.dm(ann), "/league"),
    ):
        with pytest.raises(ValueError, match="not offered"):
            stub.run(user, channel, line)


@pytest.mark.parametrize(("others", "kind"), [(0, discord.DMChannel), (1, discord.GroupChannel)])
async def test_between_people_the_bot_can_only_answer(
    stub, bot, play, ann, cy, refused, others, kind
):
    friends = stub.add_dm(cy, ann, *[stub.add_user("Di")] * others)
    command = stub.run(cy, friends, "/play", friend=ann)
    heard = await bot.heard()
    assert isinstance(heard.channel, kind) and heard.context.private_channel
    assert (type(heard.user), heard.guild_id, heard.locale.value) == (discord.User, None, "ja")
    assert heard.is_user_integration() and not heard.is_guild_integration()
    assert heard.app_permissions.attach_files and not heard.app_permissions.view_channel
    await heard.response.send_message(ann.mention)
    assert (await command.reply()).notified == {ann}
    assert stub.count(to_channel=True) == 0
    with refused(50001):
        await bot.get_partial_messageable(friends.id).send("Hello")
    assert stub.count(to_channel=True) == 1


async def test_the_bots_own_dm_needs_a_shared_server_or_an_install(stub, bot, play, ann, cy):
    for user, owners in ((ann, {"0": "0"}), (cy, {"1": str(cy.id)})):
        command = stub.run(user, stub.dm(user), "/play")
        heard = await bot.heard()
        assert heard.context.dm_channel and heard.app_permissions.external_emojis
        assert command.payload()[OWNERS] == owners


async def test_anyone_can_press_a_follow_up_and_the_installer_stays_its_owner(
    stub, bot, play, ann, cy, abroad
):
    stub.run(cy, abroad, "/play")
    heard = await bot.heard()
    await heard.response.send_message("Lobby")
    await heard.followup.send("Board", view=with_button())
    press = stub.press(ann, abroad, "Roll")
    heard = await bot.heard()
    assert (heard.user.id, bot.get_guild(heard.guild_id)) == (ann.id, None)
    assert press.payload()[OWNERS] == {"1": str(cy.id)}
    await heard.response.defer()
    await heard.edit_original_response(view=None)
    assert [(m.content, m.buttons) for m in abroad.messages] == [("Lobby", []), ("Board", [])]


async def test_only_a_user_install_is_held_to_five_follow_ups(
    stub, bot, play, guild, channel, cy, abroad, refused
):
    guild.add_member(cy)
    for where in (channel, abroad):
        stub.run(cy, where, "/play")
        heard = await bot.heard()
        await heard.response.defer()
        for number in range(6):  # the first fills the placeholder in
            await heard.followup.send(str(number))
        if where is channel:
            await heard.followup.send("One more")
    with refused(40094):
        await heard.followup.send("One more")
    await heard.edit_original_response(content="Edits do not count")
    assert (len(channel.messages), len(abroad.messages)) == (7, 6)


@pytest.mark.parametrize("lacking", [Permission.USE_EXTERNAL_APPS, Permission.SEND_MESSAGES])
async def test_replies_are_private_for_someone_without_the_right(
    stub, bot, play, cy, abroad, lacking
):
    cy.permissions &= ~lacking
    stub.run(cy, abroad, "/play")
    heard = await bot.heard()
    assert (await heard.response.defer()).is_ephemeral()
    await heard.followup.send("Lobby")
    assert (await heard.followup.send("Board")).flags.ephemeral
    assert abroad.messages == []


async def test_a_server_can_have_the_commands_without_the_bot(stub, bot, play, ann, refused):
    guild = stub.add_guild(has_bot=False, has_commands=True)
    channel = guild.add_channel()
    stub.run(guild.add_member(ann), channel, "/league")
    heard = await bot.heard()
    assert heard.is_guild_integration() and bot.get_guild(guild.id) is None
    with refused(50001):
        await bot.get_partial_messageable(channel.id).send("Hello")
    guild.system_channel = channel
    await bot.wait_until_ready()  # until then, discord.py takes a new server for an old one
    guild.add_bot()
    joined = await bot.wait_for("guild_join", timeout=5)
    await joined.system_channel.send("Hello")
    assert channel.newest().content == "Hello"


async def test_a_private_picture_outlives_its_token_through_presses(
    stub, bot, play, channel, ann, refused
):
    def picture(name):
        return discord.File(io.BytesIO(b"picture"), name)

    command = stub.run(ann, channel, "/play")
    first = await bot.heard()
    await first.response.send_message(file=picture("1.png"), view=with_button(), ephemeral=True)
    page = await command.private_reply()
    stub.age_tokens(14 * 60)
    await first.edit_original_response(content="Still in time")
    stub.age_tokens(60)
    with refused(50027):
        await first.edit_original_response(content="Too late")
    edited = page.next_edit()
    stub.press(ann, page, "Roll")
    heard = await bot.heard()
    assert heard.message.flags.ephemeral
    await heard.response.defer()
    await heard.edit_original_response(attachments=[picture("2.png")])
    assert [upload.filename for upload in (await edited).attachments] == ["2.png"]
    with refused(10008):
        await bot.get_partial_messageable(channel.id).get_partial_message(page.id).edit(content="!")
