"""Sending the slash commands and their translations, against the stub."""

# ruff: noqa: F811

import asyncio
from types import SimpleNamespace

import discord
import pytest
import simcord
from babel.messages import Catalog
from babel.messages.pofile import write_po
from discord import app_commands
from discord.ext import commands

from bot.chat import command_sync
from bot.chat.command_sync import allows_user_install, keep_syncing, sync_commands
from bot.chat.commands import CatalogueTranslator, localised
from bot.text import catalogues, phrase, phrase_in
from tests.stub.conftest import stub  # noqa: F401

SPANISH = {
    ("command name", "farm"): "granja",
    ("command name", "new"): "nueva",
    ("option name", "pace"): "ritmo",
    (None, "A game"): "Un juego",
    (None, "Open a lobby"): "Abre una sala",
    (None, "How fast"): "Con qué prisa",
    (None, "Live"): "En directo",
}


@app_commands.allowed_installs(guilds=True, users=True)
@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
class Farm(
    commands.GroupCog,
    group_name=localised(phrase_in("command name", "farm")),
    group_description=localised(phrase("A game")),
):
    @app_commands.command(
        name=localised(phrase_in("command name", "new")),
        description=localised(phrase("Open a lobby")),
    )
    @app_commands.rename(
        pace=localised(phrase_in("option name", "pace")),
        bots=localised(phrase_in("option name", "bots")),
    )
    @app_commands.describe(pace=localised(phrase("How fast")), bots="Live")
    @app_commands.choices(pace=[app_commands.Choice(name=localised(phrase("Live")), value=0)])
    async def new(
        self,
        interaction,
        pace: int = 1,
        bots: app_commands.Range[int, 0, 5] = 0,
        where: discord.TextChannel | None = None,
    ):
        await interaction.response.send_message("Opened")


@app_commands.command(description="Set things up")
@app_commands.default_permissions(manage_guild=True)
async def admin(interaction):
    await interaction.response.send_message("Done")


class Bot(commands.Bot):
    def __init__(self):
        super().__init__(commands.when_mentioned, intents=discord.Intents(guilds=True))

    async def setup_hook(self):
        await self.add_cog(Farm())
        self.tree.add_command(admin)
        await self.tree.set_translator(CatalogueTranslator())


@pytest.fixture(autouse=True)
def spanish(monkeypatch, tmp_path):
    """Spanish is the only catalogue. Call this to change some of its entries."""

    def forget():
        catalogues.languages.cache_clear()
        catalogues.catalogue.cache_clear()

    def write(changes):
        catalogue = Catalog("es", fuzzy=False)
        for (context, message), translation in (SPANISH | changes).items():
            catalogue.add(message, translation, context=context)
        with (tmp_path / "es.po").open("wb") as file:
            write_po(file, catalogue)
        forget()

    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    write({})
    yield write
    forget()


@pytest.fixture
async def bot(stub):
    stub.limiter.overall = None
    async with Bot() as bot:
        await bot.login(stub.token)
        yield bot


@pytest.fixture
def pauses(monkeypatch):
    """The pauses between tries, which take no time."""
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    monkeypatch.setattr(command_sync, "asyncio", SimpleNamespace(sleep=sleep))
    return pauses


def parts(stub):
    """What Discord holds, by name."""
    farm, admin = stub.commands
    (new,) = farm["options"]
    options = {option["name"]: option for option in new["options"]}
    return options | {
        "farm": farm,
        "admin": admin,
        "new": new,
        "Live": options["pace"]["choices"][0],
    }


def in_spanish(text):
    return {"es-ES": text, "es-419": text}


@pytest.mark.parametrize("user_installs", [True, False])
async def test_an_unchanged_tree_is_sent_once_and_its_ids_come_back(stub, bot, user_installs):
    stub.user_installs = user_installs
    first, second = await sync_commands(bot, bot.tree), await sync_commands(bot, bot.tree)
    assert first == second == {each["name"]: int(each["id"]) for each in stub.commands}
    assert (list(first), stub.count("sync_commands")) == (["farm", "admin"], 1)


async def test_user_installs_are_sent_only_while_they_are_switched_on(stub, bot):
    for on, types, contexts in ((False, [0], [0, 1]), (True, [0, 1], [0, 1, 2])):
        stub.user_installs = on
        assert await allows_user_install(bot) is on
        await sync_commands(bot, bot.tree)
        farm = parts(stub)["farm"]
        assert (farm["integration_types"], farm["contexts"]) == (types, contexts)


@pytest.mark.parametrize(
    ("part", "key", "old"),
    [
        ("farm", "name_localizations", {}),
        ("farm", "contexts", [0]),
        ("farm", "integration_types", [0]),
        ("farm", "default_member_permissions", "0"),
        ("admin", "default_member_permissions", "8"),
        ("admin", "name", "older"),
        ("new", "description_localizations", in_spanish("Otra cosa")),
        ("pace", "required", True),
        ("Live", "name_localizations", None),
        ("bots", "min_value", None),
        ("where", "channel_types", [2]),
    ],
)
async def test_any_difference_is_sent(stub, bot, part, key, old):
    await sync_commands(bot, bot.tree)
    wanted = parts(stub)[part][key]
    parts(stub)[part][key] = old
    await sync_commands(bot, bot.tree)
    assert parts(stub)[part][key] == wanted


async def test_the_order_of_contexts_is_no_difference(stub, bot):
    await sync_commands(bot, bot.tree)
    parts(stub)["farm"]["contexts"].reverse()
    await sync_commands(bot, bot.tree)
    assert stub.count("sync_commands") == 1


async def test_a_failed_sync_is_tried_with_growing_pauses_until_it_works(stub, bot, pauses):
    stub.faults.fail(503, "sync_commands", times=10)
    assert await sync_commands(bot, bot.tree) is None
    results = []
    await keep_syncing(bot, bot.tree, results.append)
    assert results == [await sync_commands(bot, bot.tree)]
    assert pauses == [2, 4, 8, 16, 32, 64, 128, 256, 300, 300]


async def test_a_long_rate_limit_is_obeyed(stub, bot, pauses):
    bot.http.max_ratelimit_timeout = 30
    stub.faults.fail(429, "sync_commands", retry_after=900)
    await keep_syncing(bot, bot.tree, lambda ids: None)
    assert (pauses, len(stub.commands)) == ([2, 900], 2)


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (403, 50001)])
async def test_a_refusal_is_logged_and_not_repeated(stub, bot, pauses, caplog, status, code):
    stub.faults.fail(status, "sync_commands", code=code, rate=1)
    await asyncio.wait_for(keep_syncing(bot, bot.tree, pytest.fail), 5)
    assert stub.count("sync_commands") == 1
    assert f"refuses the slash commands: {status}" in caplog.text


async def test_names_descriptions_and_choices_are_translated(stub, bot):
    await sync_commands(bot, bot.tree)
    sent = parts(stub)
    names = {"farm": "granja", "new": "nueva", "pace": "ritmo", "Live": "En directo"}
    for name, translation in names.items():
        assert sent[name]["name_localizations"] == in_spanish(translation)
    descriptions = {"farm": "Un juego", "new": "Abre una sala", "pace": "Con qué prisa"}
    for name, translation in descriptions.items():
        assert sent[name]["description_localizations"] == in_spanish(translation)
    # Its name has no translation, and its description is a plain string.
    assert not sent["bots"].keys() & {"name_localizations", "description_localizations"}


@pytest.mark.parametrize("name", ["ペース", "темп", "größe", "गति", "ความเร็ว", "a-b_2"])
async def test_a_name_may_be_in_any_script(stub, bot, spanish, name):
    spanish({("option name", "pace"): name})
    await sync_commands(bot, bot.tree)
    assert parts(stub)["pace"]["name_localizations"] == in_spanish(name)


@pytest.mark.parametrize(
    ("entry", "translation", "part", "key"),
    [
        (("command name", "new"), "Nueva", "new", "name"),
        (("command name", "new"), "otra más", "new", "name"),
        (("command name", "new"), "¿nueva?", "new", "name"),
        (("command name", "farm"), "g" * 33, "farm", "name"),
        (("command name", "farm"), "admin", "farm", "name"),
        (("option name", "pace"), "bots", "pace", "name"),
        (("option name", "bots"), "ritmo", "bots", "name"),
        ((None, "Open a lobby"), "a" * 101, "new", "description"),
        ((None, "How fast"), " ", "pace", "description"),
        ((None, "Live"), "a" * 101, "Live", "name"),
    ],
)
async def test_a_translation_that_discord_would_refuse_is_left_out(
    stub, bot, spanish, entry, translation, part, key
):
    spanish({entry: translation})
    assert await sync_commands(bot, bot.tree)
    assert not parts(stub)[part].get(f"{key}_localizations")


async def test_it_works_in_simcord(caplog):
    caplog.set_level("INFO", command_sync.log.name)
    bot = Bot()
    async with simcord.run(bot, strict_sync=False):
        first, second = await sync_commands(bot, bot.tree), await sync_commands(bot, bot.tree)
    assert first == second and list(first) == ["farm", "admin"]
    assert caplog.messages.count("Sent the slash commands to Discord") == 1
