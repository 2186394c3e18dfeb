"""Which language each message is in, and what stays the same in all of them."""

import json

import discord
import pytest

from bot.settings.store import ServerStore
from bot.text import phrase, translate
from bot.text.catalogues import language_name
from tests.chance import CHANCE
from tests.days import moves_made, stored
from tests.locales import (
    MADE_UP,
    controls,
    discord_in,
    ids_of,
    offering_pseudo_language,
    press,
    press_more,
)
from tests.pseudo import english_words
from tests.server import private, said

NAMES = ("Ann", "Bo", "Cy")


@pytest.fixture(autouse=True)
def _pseudo_language(server):
    with offering_pseudo_language(server):
        yield


def is_english(text):
    assert text
    return bool(english_words(text, NAMES))


async def lobby_in(server, name, member=None, **options):
    channel = server.guild.create_text_channel(name)
    await server.run(member or server.ann, "drops new", channel, **options)
    return server.messages(channel)[-1]


async def test_private_replies_follow_discord_unless_the_person_has_chosen(server):
    async def reads_english(locale):
        with discord_in(locale):
            return is_english(said(await server.run(server.ann, "bunny board")))

    assert [await reads_english(code) for code in ("en-GB", "ko", MADE_UP)] == [True, True, False]
    await server.run(server.ann, "bunny settings", language="en")
    assert await reads_english(MADE_UP)
    assert not is_english(
        said(await server.run(server.ann, "bunny settings", language=MADE_UP)).splitlines()[0]
    )
    assert not await reads_english("en-US")
    await server.run(server.ann, "bunny settings", language="auto")
    assert [await reads_english(code) for code in ("en-US", MADE_UP)] == [True, False]


async def test_a_game_is_in_its_options_language_else_the_servers_else_english(server):
    role = server.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    with discord_in(MADE_UP):
        first = await lobby_in(server, "first")
    assert is_english(first.content)
    assert not is_english((await lobby_in(server, "chosen", language=MADE_UP)).content)
    await server.run(server.member("Admin", roles=[role]), "bunny-admin setup", language=MADE_UP)
    assert not is_english((await lobby_in(server, "default")).content)
    assert is_english((await lobby_in(server, "english", language="en")).content)
    await press(server.bo, first, "join")
    joined = server.current(server.guild.channels["first"]).content
    assert "Bo" in joined and is_english(joined)
    assert language_name(MADE_UP) in said(await server.from_games(server.cy, "Find a game"))


async def test_a_server_follows_its_discord_language_until_setup_chooses(server):
    guild = server.env.create_guild(preferred_locale="de")
    role = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = guild.add_member(server.env.create_user("admin"), roles=[role])

    async def language_after(name, **setup):
        channel = guild.create_text_channel(name)
        await admin.slash(channel, "bunny-admin setup", **setup)
        await admin.slash(channel, "drops new")
        return (await stored(server, channel)).language

    assert await language_after("first", pace="live") == "de"
    assert await language_after("second", language="en") == "en"


async def test_outside_a_server_a_game_is_in_its_openers_language(server):
    user = server.env.create_user("loner")
    with discord_in("pt-BR"):
        await user.slash("drops new")
    assert (await stored(server, user.dm_channel)).language == "pt-BR"


async def test_whoever_opens_a_game_in_another_language_is_told_once_how_to_change_it(server):
    async def is_told(member, locale, **options):
        channel = server.guild.create_text_channel(f"new-{len(server.guild.channels)}")
        with discord_in(locale):
            reply = said(await server.run(member, "happy new", channel, **options))
        return "</happy new:" in reply

    ann, bo = server.ann, server.bo
    assert [await is_told(ann, code) for code in ("en-GB", "de", "de")] == [False, True, False]
    await server.env.bot.services[ServerStore].update(server.guild.id, language="fr")
    assert not await is_told(bo, "de", language="ja")
    assert [await is_told(bo, code) for code in ("ko", "en-US")] == [False, True]


async def test_an_english_reply_to_a_press_in_a_translated_game_says_once_how_to_change_it(server):
    async def is_told(member, message, locale="en-US"):
        with discord_in(locale):
            reply = said(await press(member, message, "how-to-play"))
        assert reply
        return "</bunny settings:" in reply and language_name(MADE_UP) in reply

    abroad, english = (
        await lobby_in(server, "abroad", language=MADE_UP),
        await lobby_in(server, "here"),
    )
    assert not await is_told(server.cy, english)
    assert not await is_told(server.cy, abroad, "de")
    assert [await is_told(server.cy, abroad) for _ in range(2)] == [True, False]
    assert await is_told(server.ann, abroad, "ko")
    await server.run(server.dee, "bunny settings", language="en")
    assert not await is_told(server.dee, abroad)


async def test_a_refusal_is_in_its_readers_language_and_not_the_games(server):
    lobby = await lobby_in(server, "abroad", language=MADE_UP)
    assert is_english(said(await press(server.cy, lobby, "start")))
    await server.start()
    with discord_in(MADE_UP):
        assert not is_english(said(await server.press(server.other(), "Row 1")))
        await server.move()
    assert "your turn" in server.current().content


async def test_a_busy_channels_thread_keeps_the_language_asked_for(server):
    await server.lobby()
    await server.run(server.cy, "drops new", language=MADE_UP)
    assert (await stored(server, server.channel.threads[0])).language == MADE_UP


async def test_help_tells_someone_how_to_get_their_language(server):
    async def names_it(locale):
        with discord_in(locale):
            return language_name(MADE_UP) in said(await server.run(server.ann, "bunny help"))

    assert [await names_it(code) for code in ("en-US", "ko", MADE_UP)] == [False, False, True]
    await server.run(server.ann, "bunny settings", language="en")
    assert await names_it(MADE_UP)


async def test_moves_are_typed_in_english_or_in_the_games_language(server):
    lobby = await lobby_in(server, "abroad", language=MADE_UP)
    channel = server.guild.channels["abroad"]
    await press_more(server.ann, lobby, "add-guest")
    await press(server.ann, lobby, "start")
    column = translate(phrase("Column {letter}", letter="B"), MADE_UP)
    for typed in (column, "row 2", column.upper()):
        await server.run(server.ann, "drops take", channel, line=typed)
    assert list((await stored(server, channel)).moves) == ["column B", "row 2", "column B"]

    await server.start()
    assert "not a row or column" in said(
        await server.run(server.mover(), "drops take", line=column)
    )
    assert await moves_made(server) == 0


async def test_records_seals_and_button_ids_do_not_change_with_language(server, monkeypatch):
    async def play(language):
        CHANCE.seed(1)
        lobby = await lobby_in(server, language, language=language)
        channel = server.guild.channels[language]
        key = (await stored(server, channel)).key
        with discord_in(language):
            await press_more(server.ann, lobby, "add-guest")
            await press(server.ann, lobby, "start")
            boards = [lobby, server.messages(channel)[-1]]
            while ids_of(boards[-1], "move"):
                await press(server.ann, boards[-1], "move")
                boards.append(server.messages(channel)[-1])
            (export,) = private(await press_more(server.ann, boards[-1], "record"))
        record = json.loads(await export.attachments[0].read())
        assert record["seal"] in said(await press_more(server.ann, boards[-1], "seal"))
        return record, [item.custom_id.replace(key, "") for b in boards for item in controls(b)]

    assert await play("en") == await play(MADE_UP)


async def test_help_has_no_language_tip_where_games_are_in_the_readers_language_anyway(server):
    with discord_in(MADE_UP):
        assert language_name(MADE_UP) not in said(await server.ann.user.slash("bunny help"))
