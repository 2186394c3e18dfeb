"""The help text, and the welcome that a new server gets."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import failures, places
from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message, Upload, small_print
from bot.chat.request import Reply, Request, discord_language, on_press
from bot.chat.services import Services
from bot.components.shipped import DECK_FILE
from bot.games import GAMES
from bot.opponents.levels import Level
from bot.render.controls import HOW_TO_PLAY, Button, Look
from bot.render.welcome import draw_welcome
from bot.settings.store import ServerStore
from bot.storage.model import NO_SERVER
from bot.tables.handlers.language import how_to_play_in, how_to_read_in
from bot.tables.handlers.lessons import lesson
from bot.tables.handlers.pairing import PLAY_SOMEONE
from bot.text import Text, lines, listed, phrase
from bot.text.catalogues import ENGLISH

_HOW_TO_BEGIN = lines(
    phrase("Two small board games, played a turn at a time."),
    phrase("**Bunny Drops**, with cards: `/drops new`"),
    phrase("**Happy Bunny**, with a die: `/happy new`"),
    phrase("**Today's deal:** `/drops daily`"),
)


def _ways_in(on_server: bool) -> Controls:
    someone = [PLAY_SOMEONE] if on_server else []
    computer = Button(phrase("Play the computer"), "computer", Level.NORMAL)
    practise = Button(phrase("Practise now"), "practice", look=Look.GO)
    rules = HOW_TO_PLAY._replace(action="rules", argument="drops")
    return Controls([[*someone, computer], [practise, rules]])


async def _language_tip(request: Request) -> Text | None:
    """For someone who reads a language of ours, where games are in another."""
    reading, spoken = await request.language(), discord_language(request.interaction)
    if spoken not in (reading, ENGLISH):
        return how_to_read_in(spoken)
    is_default = reading == await request.public_language()
    return None if is_default else how_to_play_in(reading, request, "drops")


def _privacy_policy(request: Request) -> Text | None:
    """The one in the Developer Portal, which Discord's terms want within reach from the app."""
    application = request.interaction.client.application
    if not (application and application.privacy_policy_url):
        return None
    return phrase("Privacy policy: {link}", link=f"<{application.privacy_policy_url}>")


async def help(request: Request) -> Reply:
    contact = request.services.settings.operator_contact
    text = lines(
        _HOW_TO_BEGIN,
        phrase("**Your games:** `/bunny games`"),
        phrase("**For a club:** `/league new` · `/league night`"),
        phrase("**More**, under any board, has everything else."),
        small_print(await _language_tip(request)),
        small_print(
            phrase("I store your id, name, settings and games; `/bunny forget-me` removes you.")
        ),
        small_print(_privacy_policy(request)),
        small_print(
            phrase("Problems and questions: {contact}", contact=contact)
            if contact
            else phrase("Problems and questions: ask whoever added me.")
        ),
        small_print(phrase("Bunnybot is unofficial. Its cards, path and art are its own.")),
    )
    return Message(text, _ways_in(request.guild_id != NO_SERVER))


@on_press("commands")
async def help_by_button(request: Request, press: Press) -> Reply:
    return await help(request)


@on_press("rules")
async def rules(request: Request, press: Press) -> Reply:
    """Away from any table, so the first page also leads to the other games."""
    if (game := press.argument) not in GAMES:
        raise UnknownButton
    page = await lesson(request, game)
    others = [
        Button(kind.rules.title, "rules", name) for name, kind in GAMES.items() if name != game
    ]
    assert page.controls is not None
    return replace(page, controls=Controls([*page.controls.rows, others]))


@on_press("deck-template")
async def deck_template(request: Request, press: Press) -> Reply:
    text = phrase(
        "These are the cards that I come with. Change them in a spreadsheet, save as CSV, and "
        "attach the file to the `deck` option of `/drops new`."
    )
    return Message(text, upload=Upload("deck.csv", DECK_FILE.read_bytes()), apart=True)


async def welcome(services: Services, guild: discord.Guild) -> None:
    """Once, in the channel that the server keeps for greetings or else the first that is open."""
    channels = filter(None, [guild.system_channel, *guild.text_channels])
    public = (c for c in channels if c.permissions_for(guild.default_role).view_channel)
    channel = next((c for c in public if places.obstacle_in(c) is None), None)
    if channel is None or not await services[ServerStore].claim_welcome(guild.id):
        return
    text = lines(
        phrase("Hello! I am Bunnybot."),
        _HOW_TO_BEGIN,
        small_print(
            phrase(
                "`/bunny help` has more. Admins can choose a language with `/bunny-admin setup`."
            )
        ),
    )
    language = (await services[ServerStore].settings(guild.id)).language
    games = [(game.rules.title, game.icon) for game in GAMES.values()]
    titles = listed(title for title, _ in games)
    about = phrase("A meadow with signs for {games}.", games=titles)
    picture = Upload("welcome.png", await services.workers.boards.run(draw_welcome, games), about)
    with suppress(*failures.FAILURES):
        message = Message(text, _ways_in(on_server=True), picture, language=language)
        await services.api.send(channel.id, message, f"w{guild.id}")
