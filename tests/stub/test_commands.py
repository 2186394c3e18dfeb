"""Translated commands: which are taken, how they are listed, and how they are typed."""

import pytest


def command(**changes):
    options = [
        {
            "type": 3,
            "name": "pace",
            "description": "How fast",
            "name_localizations": {"de": "tempo"},
        },
        {"type": 3, "name": "deck", "description": "Which cards"} | changes,
    ]
    names = {"name": "play", "name_localizations": {"de": "spielen"}}
    return {"type": 1, "description": "Play", "options": options, **names}


@pytest.fixture
def sync(bot):
    return lambda payload: bot.http.bulk_upsert_global_commands(bot.application_id, [payload])


@pytest.mark.parametrize(
    "changes",
    [
        {"name_localizations": {"de": "Stapel"}},
        {"name_localizations": {"de": "zwei worte"}},
        {"name_localizations": {"de": "s" * 33}},
        {"name_localizations": {"de": "tempo"}},
        {"name_localizations": {"fr": "pace"}},
        {"name_localizations": {"es": "mazo"}},
        {"description_localizations": {"de": "k" * 101}},
        {"choices": [{"name": "Ours", "value": "ours", "name_localizations": {"de": ""}}]},
    ],
)
async def test_a_bad_translation_is_refused(sync, refused, changes):
    with refused(50035):
        await sync(command(**changes))


async def test_translations_are_not_listed_unasked(stub, bot, sync):
    await sync(command())
    assert "tempo" in str(stub.commands)
    assert "localizations" not in str(await bot.http.get_global_commands(bot.application_id))


async def test_a_command_typed_in_german_arrives_in_english(stub, bot, sync, channel, ann):
    await sync(command())
    with pytest.raises(LookupError):
        stub.run(ann, channel, "/spielen")
    ann.locale, channel.guild.locale = "de", "fr"
    stub.run(ann, channel, "/spielen", tempo="live")
    heard = await bot.heard()
    assert (heard.data["name"], heard.data["options"][0]["name"]) == ("play", "pace")
    assert (heard.locale.value, heard.guild_locale.value) == ("de", "fr")
