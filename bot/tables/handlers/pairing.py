"""`Play someone`: a seat beside whoever has waited longest, or else a lobby to wait in."""

from contextlib import suppress
from itertools import count
from typing import cast

import discord

from bot.chat import places
from bot.chat.access import known_to_see, require_server
from bot.chat.buttons import Controls, Press
from bot.chat.message import Message
from bot.chat.request import Reply, Request, on_press
from bot.engine.errors import Refusal
from bot.render.controls import Button, Look
from bot.settings.messages import BACK, away_note
from bot.settings.store import PeopleStore
from bot.tables.handlers.finding import require_may_sit
from bot.tables.handlers.lobby import has_begun, take_seat
from bot.tables.handlers.opening import Wishes, apart, find_room, with_defaults
from bot.tables.model import Options, Status
from bot.tables.rules import timers
from bot.tables.service import Tables
from bot.tables.table import Table, link
from bot.text import Text, phrase

# Translators: a button that finds another member to play against.
PLAY_SOMEONE = Button(phrase("Play someone"), "someone", look=Look.MAIN)
GAME = "drops"
_WAITING = "waiting:"
"""How the origin of a lobby that this button has opened begins."""
_LOBBIES_READ = 500
_TRIES = 5


@on_press("someone")
async def play_someone(request: Request, press: Press) -> Reply:
    guild_id, me, services = require_server(request), request.member.id, request.services
    await require_may_sit(request)
    if away := away_note(await services[PeopleStore].preferences(me), request.now()):
        return Message(away, Controls([[BACK]]), apart=True)
    # The database settles a race. Taking turns only spares its loser an empty thread.
    async with services[Tables].turn_to_pair(guild_id):
        for _ in range(_TRIES):
            if answer := await _pair_or_wait(request):
                return apart(answer)
    raise Refusal(Tables.busy)


async def _pair_or_wait(request: Request) -> Text | None:
    """None if another press came first."""
    me, guild_id = request.member.id, request.guild_id
    usual, thread = await with_defaults(request, Options(players=2), Wishes())
    lobbies = await request.services[Tables].newest_on(guild_id, [Status.LOBBY], _LOBBIES_READ)
    waiting = [t for t in reversed(lobbies) if _is_waiting(request, t, usual)]
    for table in [table for table in waiting if table.host_id != me][:_TRIES]:
        with suppress(Refusal):  # its host has gone, or has removed us, or the seat is taken
            return has_begun(await take_seat(request, table))
    mine = next((table for table in waiting if table.host_id == me), None)
    if mine is None:
        # Two presses at once choose the same origin, so only one of them opens a lobby.
        taken = {table.origin for table in lobbies}
        origin = next(each for n in count() if (each := f"{_WAITING}{guild_id}:{n}") not in taken)
        mine = await find_room(request, GAME, usual, thread, origin=origin)
    if mine.host_id != me:
        return None
    return phrase("You are waiting for another player: {link}", link=link(mine))


def _is_waiting(request: Request, table: Table, usual: Options) -> bool:
    """Whether it has one member, who is at hand, for the ordinary game."""
    host, *others = table.seats
    is_usual = table.options == usual or (table.origin or "").startswith(_WAITING)
    return (
        table.game == GAME
        and is_usual
        and not (others or host.starts or table.obstacle or table.rematch_of)
        and not (table.is_away(host, request.now()) or timers.has_expired(table, request.now()))
        and _may_play_at(request, table)
    )


def _may_play_at(request: Request, table: Table) -> bool:
    if table.channel_id == request.channel_id:
        return places.member_may_post(request.interaction)
    # An idle thread leaves the cache, and is as open as its parent.
    guild, place_id = request.interaction.guild, table.parent_id or table.channel_id
    if not (guild and known_to_see(request, place_id)):
        return False
    if (place := guild.get_channel_or_thread(place_id)) is None:
        return False
    granted = place.permissions_for(cast(discord.Member, request.interaction.user))
    in_thread = table.parent_id or isinstance(place, discord.Thread)
    return granted.send_messages_in_threads if in_thread else granted.send_messages
