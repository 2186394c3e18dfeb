"""Posting to channels, threads and DMs, through discord.py."""

import io

import discord
import pytest
from PIL import Image

from tests.stub import Permission


def buttons(*custom_ids, label="Go"):
    view = discord.ui.View()
    for custom_id in custom_ids:
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
    return view


async def test_a_picture_is_measured_and_a_record_is_kept(outlet, channel):
    png = io.BytesIO()
    Image.new("RGB", (30, 20)).save(png, "PNG")
    files = [
        discord.File(io.BytesIO(png.getvalue()), "board.png", description="A board"),
        discord.File(io.BytesIO(b"{}"), "game.json"),
    ]
    coming = channel.next_message(button="Go")
    await outlet.send("Not this one")
    sent = await outlet.send(files=files, view=buttons("go"))
    message = await coming
    picture, record = message.attachments
    assert (picture.size, picture.pixels, picture.data) == (png.tell(), (30, 20), None)
    assert (picture.description, record.data) == ("A board", b"{}")
    await sent.edit(attachments=sent.attachments[:1], view=None)
    assert (message.attachments, message.buttons) == ([picture], [])


async def test_only_allowed_mentions_in_new_messages_notify(outlet, guild, channel, ann):
    bo = guild.add_member("Bo")
    both = f"{ann.mention} {bo.mention}"
    only_ann = discord.AllowedMentions(everyone=False, users=[discord.Object(ann.id)])
    await outlet.send(f"{both} @everyone", allowed_mentions=only_ann)
    await outlet.send("@everyone")
    await outlet.send(both, silent=True)
    await (await outlet.send("Soon")).edit(content=both)
    assert [m.notified for m in channel.messages] == [{ann}, {ann, bo}, set(), set()]


async def test_a_nonce_holds_for_its_window(stub, outlet, channel, refused):
    first = await outlet.send("Board", nonce="n")
    assert (await outlet.send("Board", nonce="n")).id == first.id
    channel.newest().delete()
    with refused(10008):
        await outlet.send("Board", nonce="n")
    stub.nonce_window = 0
    assert (await outlet.send("Board", nonce="n")).id != first.id


@pytest.mark.parametrize(
    ("field", "most", "build"),
    [
        ("content", 2000, lambda text: {"content": text}),
        ("nonce", 25, lambda text: {"content": "Hi", "nonce": text}),
        ("label", 80, lambda text: {"view": buttons("go", label=text)}),
        ("custom_id", 100, lambda text: {"view": buttons(text)}),
        ("title", 256, lambda text: {"embed": discord.Embed(title=text)}),
        ("embeds", 3000, lambda text: {"embeds": [discord.Embed(description=text)] * 2}),
        (
            "description",
            1024,
            lambda text: {"file": discord.File(io.BytesIO(b"x"), "x.png", description=text)},
        ),
    ],
)
async def test_one_character_too_many_is_refused(outlet, channel, refused, field, most, build):
    await outlet.send(**build("x" * most))
    with refused(50035, match=field):
        await outlet.send(**build("x" * (most + 1)))
    assert len(channel.messages) == 1


async def test_empty_messages_twin_buttons_and_huge_files_are_refused(outlet, refused):
    with refused(50006):
        await outlet.send(" ")
    with refused(50035, match="duplicated"):
        await outlet.send(view=buttons("go", "go"))
    with refused(40005):
        await outlet.send(file=discord.File(io.BytesIO(bytes(10 * 2**20 + 1)), "x.png"))


async def test_an_archived_thread_reopens_unless_locked(bot, channel, refused):
    made = await bot.get_channel(channel.id).create_thread(
        name="Game", type=discord.ChannelType.public_thread
    )
    (thread,) = channel.threads
    sent = await made.send("First")
    thread.archive()
    with refused(50083):
        await sent.edit(content="Edited")
    await made.send("Second")
    await sent.edit(content="Edited")
    thread.archive(locked=True)
    with refused(160005):
        await made.send("Third")
    assert [m.content for m in thread.messages] == ["Edited", "Second"]


async def test_a_message_starts_one_thread(bot, channel, refused):
    sent = await bot.get_channel(channel.id).send("Lobby")
    assert (await sent.create_thread(name="Game")).id == sent.id
    with refused(160004):
        await sent.create_thread(name="Again")


async def test_lost_rights_and_lost_channels_have_their_codes(outlet, channel, refused):
    for denied, code in ((Permission.SEND_MESSAGES, 50013), (Permission.VIEW_CHANNEL, 50001)):
        channel.denied = denied
        with refused(code):
            await outlet.send("Hello")
    channel.delete()
    with refused(10003):
        await outlet.send("Hello")


async def test_a_member_can_close_dms_or_leave(stub, bot, guild, ann, refused):
    member = await bot.get_guild(guild.id).fetch_member(ann.id)
    await member.send("Your turn")
    assert stub.dm(ann).newest().notified == {ann}
    ann.accepts_dms = False
    with refused(50007):
        await member.send("Your turn")
    guild.remove_member(ann)
    with refused(10007):
        await member.guild.fetch_member(ann.id)
