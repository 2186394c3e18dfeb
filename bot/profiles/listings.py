"""Lists of games: a person's own, those that they could join or watch, and a server's."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import cast

import discord

from bot.chat import failures
from bot.chat.access import known_to_see, require_server, require_unblocked
from bot.chat.buttons import Controls, Press
from bot.chat.message import Message, bullet
from bot.chat.model import Venue
from bot.chat.request import Reply, Request, on_press
from bot.daily.messages import daily_line
from bot.daily.service import Daily
from bot.leagues import messages as league_messages
from bot.leagues.model import League, Stage
from bot.leagues.rules.sign_up import free_seats, has_round_ahead, is_in, was_removed
from bot.leagues.service import Leagues
from bot.render.controls import Button
from bot.settings.handlers import end_holiday
from bot.settings.messages import BACK, away_note
from bot.settings.store import PeopleStore
from bot.storage.model import NO_SERVER
from bot.tables.handlers.finding import is_hidden
from bot.tables.handlers.pairing import PLAY_SOMEONE
from bot.tables.handlers.resuming import may_play_here
from bot.tables.messages.board import PLAY_HERE
from bot.tables.messages.listings import (
    STATES,
    game_line,
    hidden_line,
    lobby_line,
    seats_left,
    state_name,
    waiting_for,
)
from bot.tables.model import ACTIVE, Presence, Status
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.text import Text, joined, lines, phrase, plural

LOBBIES_READ, LOBBIES_SHOWN = 200, 15
WATCHED_SHOWN, WATCHED_WITHIN = 5, timedelta(days=1)
SERVER_GAMES_SHOWN = 40
THREADS_ASKED_ABOUT = 3
"""Each takes a request to Discord, which every game shares a limit on."""
GAMES_SHOWN = 25
"""Outside a server with the bot, Discord allows a reply only five more messages."""
_FIND = Button(phrase("Find a game"), "find")


def more_games(count: int) -> Text | None:
    return plural("…and {n} more game.", "…and {n} more games.", count) if count > 0 else None


def _listing(tables: list[Table], me: int, most: int) -> Text:
    ranked = sorted(tables, key=lambda table: (waiting_for(table, me)[0], table.moved_at))
    shown = (game_line(table, waiting_for(table, me)[1]) for table in ranked[:most])
    return lines(*shown, more_games(len(tables) - most))


async def games(request: Request) -> Message:
    me, services = request.member.id, request.services
    tables = await services[Tables].involving(me)
    most = len(tables) if request.venue is Venue.CHANNEL else GAMES_SHOWN
    in_sight = [table for table in tables if not is_hidden(request, table)]
    listing = lines(
        await services.workers.boards.run(_listing, in_sight, me, most),
        *(hidden_line(table) for table in tables if is_hidden(request, table)),
    )
    if day := await services[Daily].unfinished(request.guild_id, me):
        listing = lines(daily_line(day), listing)
    none = phrase("You have no unfinished games. Try `/drops new` or `/happy new`.")
    away = away_note(await services[PeopleStore].preferences(me), request.now())
    buttons = [
        BACK if away else None,
        *((PLAY_SOMEONE, _FIND) if request.guild_id != NO_SERVER else ()),
        PLAY_HERE if any(may_play_here(request, table) for table in tables) else None,
    ]
    return Message(lines(away, listing or none), Controls([list(filter(None, buttons))]))


@on_press("back")
async def back(request: Request, press: Press) -> Reply:
    """What waits for them is listed, in place of a ping for each game."""
    welcome = await end_holiday(request)
    home = await games(request)
    return replace(home, content=lines(welcome, home.content))


async def _visible(request: Request, tables: list[Table]) -> list[Table]:
    # A thread that has a Join in its parent is as open as that is.
    known = {t.key: known_to_see(request, t.parent_id or t.channel_id) for t in tables}
    api, member = request.services.api, cast(discord.Member, request.interaction.user)
    for table in [table for table in tables if known[table.key] is None][:THREADS_ASKED_ABOUT]:
        with suppress(discord.ClientException, *failures.FAILURES):
            known[table.key] = await api.can_see(await api.channel(table.channel_id), member)
    return [table for table in tables if known[table.key]]


@on_press("find")
async def open_lobbies(request: Request, press: Press) -> Reply:
    require_server(request)
    await require_unblocked(request)
    me, store = request.member.id, request.services[Tables]
    joinable = [
        table
        for table in await store.newest_on(request.guild_id, [Status.LOBBY], LOBBIES_READ)
        if table.free_seats > 0 and table.obstacle is None and me not in table.players
        if not table.has_row(me, Presence.REMOVED)
    ]
    playing = await store.newest_on(request.guild_id, [Status.PLAYING], LOBBIES_READ)
    gardens = [table for table in playing if table.anyone and table.obstacle is None]
    lobbies = await _visible(request, [*joinable, *gardens])
    sign_ups = [
        league
        for league in await request.services[Leagues].going_on(request.guild_id)
        if league.stage is Stage.SIGN_UP or has_round_ahead(league, request.now())
        if free_seats(league) and not is_in(league, me) and not was_removed(league, me)
        if known_to_see(request, league.channel_id)
    ]
    none = phrase("No lobby has a free seat for you. Open one with `/drops new` or `/happy new`.")
    return lines(
        phrase("**Open to join**") if lobbies or sign_ups else none,
        *map(lobby_line, lobbies[:LOBBIES_SHOWN]),
        more_games(len(lobbies) - LOBBIES_SHOWN),
        *map(_league_line, sign_ups),
        await _worth_watching(request, playing),
    )


async def _worth_watching(request: Request, playing: list[Table]) -> Text | None:
    """Other people's games that are moving: the busiest tables first, then the latest moves."""
    me, since = request.member.id, request.now() - WATCHED_WITHIN
    moving = [
        table
        for table in playing
        if table.moved_at > since and table.obstacle is None
        if table.players and me not in table.players
    ]
    moving.sort(key=lambda table: -len(table.accounts(Presence.HERE)))
    shown = (await _visible(request, moving))[:WATCHED_SHOWN]
    listing = await request.services.workers.boards.run(_states, shown)
    return lines(phrase("**Worth watching**"), listing) if shown else None


def _states(tables: list[Table]) -> Text:
    return lines(*(game_line(table, state_name(table)) for table in tables))


async def server_games(request: Request) -> Reply:
    """Managing a server does not open its hidden channels, so their games are only counted."""
    guild_id = require_server(request)
    tables = await request.services[Tables].newest_on(guild_id, ACTIVE, SERVER_GAMES_SHOWN)
    going_on = await request.services[Leagues].going_on(guild_id)
    if not request.interaction.permissions.administrator:
        tables = await _visible(request, tables)
        going_on = [each for each in going_on if known_to_see(request, each.channel_id)]
    unlisted = len(await request.services[Tables].active_on(guild_id)) - len(tables)
    if not (tables or going_on or unlisted):
        return phrase("No game is going on in this server.")
    leagues = lines(*map(_league_line, going_on))
    listing = await request.services.workers.boards.run(_states, tables)
    return lines(phrase("**Games in this server**"), leagues, listing, more_games(unlisted))


def _league_line(league: League) -> Text:
    title = joined(" ", [league_messages.bold_name(league), league_messages.link_to(league)])
    free = seats_left(free_seats(league))
    playing = league_messages.round_name(league) if league.is_night else STATES[Status.PLAYING]
    state = free if league.stage is Stage.SIGN_UP else playing
    return bullet(title, league_messages.season_name(league), state)
