"""`/bunny-admin`: a server's settings, its blocks, and what is going on."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import places
from bot.chat.access import require_place
from bot.chat.answering import answer
from bot.chat.buttons import Controls, Press
from bot.chat.commands import (
    LANGUAGE,
    LANGUAGES,
    PACE,
    TIMEZONE,
    Choices,
    Typed,
    choices_of,
    command,
    option,
)
from bot.chat.message import Message, bullet, small_print
from bot.chat.model import Member
from bot.chat.request import Reply, Request, member_of, on_press
from bot.chat.services import Services
from bot.chat.translator import localised
from bot.cogs import listings
from bot.cogs.game import PACES
from bot.engine.errors import Refusal
from bot.leagues.service import Leagues
from bot.render.controls import Button
from bot.settings import handlers, typed_settings
from bot.settings.store import ServerStore
from bot.storage.model import NO_SERVER
from bot.tables.messages.listings import game_line, league_line, state_name
from bot.tables.messages.options import PACE_CHOICES, on_or_off
from bot.tables.model import ACTIVE
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.text import Text, joined, lines, phrase, phrase_in
from bot.text.catalogues import language_name
from bot.text.markup import plain

GAMES_SHOWN = 40
_ABOUT = localised(phrase("This server's settings, blocks and games"))
_MEMBER = phrase_in("option name", "member")
_OLD_BOARDS = {
    # Translators: an old board shrinks to one line of text, or is kept with its picture.
    "shrink": phrase_in("old boards", "shrink"),
    "keep": phrase_in("old boards", "keep"),
}


# Discord enforces the permission, and a server's admins may grant the command to others.
@app_commands.default_permissions(manage_guild=True)
# Each False is needed: what is not named here is taken from the tree, which allows it.
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
class Admin(commands.GroupCog, name="bunny-admin", group_description=_ABOUT):
    def __init__(self, services: Services) -> None:
        self.services = services

    @command(phrase_in("command name", "setup"), phrase("See or change this server's settings"))
    @option(phrase_in("option name", "channel"), phrase("Where the daily deal's summary goes"))
    @option(TIMEZONE, phrase("Where the day turns at midnight"))
    @option(LANGUAGE, phrase("The language of new games and of summaries"), LANGUAGES)
    @option(PACE, phrase("The pace of new games"), PACES)
    @option(phrase_in("option name", "threads"), phrase("Open new games in threads"))
    @option(
        phrase_in("option name", "decks"),
        phrase("Allow uploaded decks, whose card names I will repeat"),
    )
    @option(
        phrase_in("option name", "old_boards"),
        phrase("What becomes of a board once the next one is up"),
        choices_of(_OLD_BOARDS),
    )
    async def setup(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        timezone: Typed | None = None,
        language: str | None = None,
        pace: str | None = None,
        threads: bool | None = None,
        decks: bool | None = None,
        old_boards: str | None = None,
    ) -> None:
        plain_options = {
            "language": language,
            "pace": pace,
            "threads": threads,
            "decks": decks,
            "old_boards": old_boards,
        }
        await answer(self.services, interaction, _setup, channel, timezone, plain_options)

    @setup.autocomplete("timezone")
    async def _suggest_zones(self, interaction: discord.Interaction, typed: str) -> Choices:
        return handlers.zone_choices(interaction, typed, self.services.now())

    @command(
        phrase_in("command name", "block"), phrase("Keep a member out of all play on this server")
    )
    @option(_MEMBER, phrase("The computer takes their seats"))
    async def block(self, interaction: discord.Interaction, member: discord.User) -> None:
        await answer(self.services, interaction, _block, member)

    @command(phrase_in("command name", "unblock"), phrase("Let a blocked member play again"))
    @option(_MEMBER, phrase("Who may play again"))
    async def unblock(self, interaction: discord.Interaction, member: discord.User) -> None:
        await answer(self.services, interaction, _unblock, member)

    @command(
        phrase_in("command name", "games"),
        phrase("List the games that are going on in this server"),
    )
    async def games(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, _games)


def _server(request: Request) -> int:
    if request.guild_id == NO_SERVER:
        require_place(request)  # which gives the link that adds the bot
        raise Refusal(phrase("That works only in a server that has added me."))
    return request.guild_id


async def _setup(
    request: Request, channel: discord.TextChannel | None, zone: str | None, options: dict[str, Any]
) -> Reply:
    changes = {name: value for name, value in options.items() if value is not None}
    if zone is not None:
        changes["time_zone"] = typed_settings.read_zone(zone, await request.language())
    if channel is not None:
        if places.obstacle_in(channel):
            raise Refusal(
                phrase(
                    "I cannot post in {channel}. I need to view it, post and attach files.",
                    channel=channel.mention,
                )
            )
        changes["summary_channel_id"] = channel.id
    return await _save(request, changes)


@on_press("summary-off")
async def stop_summaries(request: Request, press: Press) -> Reply:
    if not request.interaction.permissions.manage_guild:
        raise Refusal(phrase("That takes the Manage Server permission."))
    return await _save(request, {"summary_channel_id": None})


async def _save(request: Request, changes: dict[str, Any]) -> Reply:
    guild_id, services = _server(request), request.services
    if changes:
        await services[ServerStore].update(guild_id, **changes)
    server = await services[ServerStore].settings(guild_id)
    channel = server.summary_channel_id
    summary = f"<#{channel}>" if channel else phrase("none until you choose a `channel`")
    if channel and (obstacle := await services.api.obstacle_in(channel)):
        summary = joined(" ", [summary, places.why_not_there(obstacle)])
    reading, games_language = await request.language(), await request.public_language()
    zone = typed_settings.describe_zone(server.time_zone, request.now(), reading)
    # Translators: "it" is the server's new time zone.
    later = phrase("It applies from the next daily deal.") if "time_zone" in changes else None
    text = lines(
        phrase("**This server's settings, saved**")
        if changes
        else phrase("**This server's settings**"),
        bullet(phrase("Daily summary: {channel}", channel=summary)),
        bullet(joined(" ", [phrase("Time zone: {zone}", zone=zone), later])),
        bullet(phrase("Language: **{language}**", language=language_name(games_language))),
        bullet(phrase("Pace: **{pace}**", pace=PACE_CHOICES[server.pace])),
        bullet(phrase("Games open in threads: **{state}**", state=on_or_off(server.threads))),
        bullet(phrase("Uploaded decks: **{state}**", state=on_or_off(server.decks))),
        bullet(phrase("Old boards: **{choice}**", choice=_OLD_BOARDS[server.old_boards])),
        small_print(
            phrase(
                "A game keeps the settings that it began with. To limit my commands to some "
                "channels, use Integrations in Discord's server settings."
            )
        ),
    )
    stop = [Button(phrase("Stop the daily summary"), "summary-off")] if channel else []
    return Message(text, Controls([stop]))


async def _block(request: Request, member: discord.User) -> Reply:
    guild_id, services = _server(request), request.services
    if member.bot or member.id == request.member.id:
        raise Refusal(phrase("You can block only another person."))
    await services[ServerStore].block(guild_id, member.id)
    await services.rename(guild_id, Member(member.id, ""))
    for feature in reversed(services.features):
        await feature.block(guild_id, member.id, request.member)
    return phrase(
        "{name} is blocked from all play here, and the computer has taken any seats of theirs. "
        "`/bunny-admin unblock` lifts it.",
        name=plain(member_of(member).name),
    )


async def _unblock(request: Request, member: discord.User) -> Reply:
    name = plain(member_of(member).name)
    if not await request.services[ServerStore].unblock(_server(request), member.id):
        raise Refusal(phrase("{name} is not blocked.", name=name))
    for feature in request.services.features:
        await feature.unblock(request.guild_id, member_of(member))
    return phrase("{name} may play again.", name=name)


def _listing(tables: list[Table]) -> Text:
    return lines(*(game_line(table, state_name(table)) for table in tables))


async def _games(request: Request) -> Reply:
    guild_id = _server(request)
    tables = await request.services[Tables].newest_on(guild_id, ACTIVE, GAMES_SHOWN)
    leagues = lines(*map(league_line, await request.services[Leagues].going_on(guild_id)))
    if not tables and not leagues:
        return phrase("No game is going on in this server.")
    listing = await request.services.workers.boards.run(_listing, tables)
    unlisted = len(await request.services[Tables].active_on(guild_id)) - len(tables)
    return lines(
        phrase("**Games in this server**"), leagues, listing, listings.more_games(unlisted)
    )
