"""Bringing back a game that was shelved or paused, or that lost its channel."""

import discord
from discord import app_commands

from bot.chat.access import require_place
from bot.chat.buttons import MAX_CHOICE
from bot.chat.commands import Choices
from bot.chat.request import Reply, Request
from bot.chat.services import Services
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.tables.handlers.changing import change
from bot.tables.handlers.finding import require_may_sit
from bot.tables.handlers.threads import require_unreserved
from bot.tables.messages.listings import state_name
from bot.tables.model import ACTIVE, Status
from bot.tables.rules import lifecycle
from bot.tables.runner import TableRunner
from bot.tables.service import Tables
from bot.tables.table import Table, link
from bot.text import commas, joined, phrase, plural, translate
from bot.text.markup import clip
from bot.text.names import for_label


def _label(table: Table, language: str) -> str:
    players = commas(for_label(table.label_of(seat)) for seat in table.seated)
    label = joined(" · ", [f"{table.moved_at:%Y-%m-%d}", state_name(table), players])
    return clip(translate(label, language), MAX_CHOICE)


async def _games_of(request: Request, game: str) -> list[Table]:
    """A player's games on this server, those that wait to be resumed first."""
    here = [
        table
        for table in await request.services[Tables].unfinished_of(request.member.id)
        if (table.guild_id, table.game) == (request.guild_id, game)
        and (table.on_server or table.channel_id == request.channel_id)
    ]
    return sorted(here, key=lambda t: (lifecycle.is_resumable(t), t.moved_at), reverse=True)


async def suggest_games(
    services: Services, interaction: discord.Interaction, game: str, typed: str
) -> Choices:
    request = Request(services, interaction)
    tables, language = await _games_of(request, game), await request.language()
    choices = [app_commands.Choice(name=_label(t, language), value=t.key) for t in tables]
    return [choice for choice in choices if typed.lower() in choice.name.lower()]


async def _chosen(request: Request, game: str, chosen: str | None) -> Table:
    tables, language = await _games_of(request, game), await request.language()
    if chosen is not None:
        # Some clients send the suggestion's text, not its value.
        tables = [t for t in tables if chosen.strip() in (t.key, _label(t, language))][:1]
    else:
        waiting = [table for table in tables if lifecycle.is_resumable(table)]
        here = [table for table in waiting if table.channel_id == request.channel_id]
        tables = here or waiting or tables[:1]
    if not tables:
        raise Refusal(
            phrase(
                "You have no such game of {title} on this server. See `/bunny games`.",
                title=GAMES[game].rules.title,
            )
        )
    if len(tables) > 1:
        raise Refusal(
            plural(
                "You have {n} game to resume. Pick one with the `game` option.",
                "You have {n} games to resume. Pick one with the `game` option.",
                len(tables),
            )
        )
    return tables[0]


async def resume(request: Request, game: str, chosen: str | None) -> Reply:
    require_place(request)
    await require_unreserved(request)
    table, runner = await _chosen(request, game, chosen), request.services[TableRunner]
    if table.status is Status.SHELVED:
        await require_may_sit(request)
    looks_well = table.status in ACTIVE and table.has_timers and not lifecycle.is_resumable(table)
    if looks_well and (obstacle := await request.services.api.obstacle_in(table.channel_id)):
        table = await runner.change(table, lifecycle.strand, obstacle, table.channel_id)
    table = await change(request, table, lifecycle.resume, request.member.id, request.channel_id)
    return phrase("The game is back: {link}", link=link(table))
