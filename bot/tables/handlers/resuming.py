"""Bringing back a game that was shelved or paused, or that lost its channel."""

from bot.chat import places
from bot.chat.access import require_place
from bot.chat.buttons import Controls, Press
from bot.chat.message import Message
from bot.chat.model import Venue
from bot.chat.request import Reply, Request, on_press
from bot.engine.errors import Refusal
from bot.render.controls import Menu
from bot.tables.handlers.changing import change
from bot.tables.handlers.finding import is_hidden, require_may_sit
from bot.tables.handlers.threads import require_unreserved
from bot.tables.messages.listings import state_name
from bot.tables.model import ACTIVE, Status
from bot.tables.rules import lifecycle
from bot.tables.runner import TableRunner
from bot.tables.service import Tables
from bot.tables.table import Table, link
from bot.text import Text, commas, joined, phrase
from bot.text.names import for_label


def _is_within_reach(request: Request, table: Table) -> bool:
    if table.guild_id != request.guild_id or table.venue is Venue.PRIVATE:
        return False
    may_move = table.on_server and not table.terms.why_it_stays(table)
    return may_move or table.channel_id == request.channel_id


def may_play_here(request: Request, table: Table) -> bool:
    if request.member.id not in table.players or not _is_within_reach(request, table):
        return False
    if lifecycle.is_resumable(table):
        return True
    if table.channel_id == request.channel_id or table.status not in ACTIVE:
        return False
    # Its channel may have gone while the bot was down, which the press finds out.
    channel = request.interaction.client.get_channel(table.channel_id)
    return channel is None or places.obstacle_in(channel) is not None


def _label(request: Request, table: Table) -> Text:
    shown = [] if is_hidden(request, table) else table.seated
    players = commas(for_label(table.label_of(seat)) for seat in shown)
    return joined(" · ", [table.title, f"{table.moved_at:%Y-%m-%d}", state_name(table), players])


@on_press("resume")
async def resume(request: Request, press: Press) -> Reply:
    """Under a list of games, the button names none."""
    require_place(request)
    await require_unreserved(request)
    store, me = request.services[Tables], request.member.id
    if key := press.argument or press.key:
        tables = [await store.existing(key)]
    else:
        tables = [table for table in await store.unfinished_of(me) if may_play_here(request, table)]
    if len(tables) > 1:
        tables.sort(key=lambda t: (lifecycle.is_resumable(t), t.moved_at), reverse=True)
        choices = [(_label(request, table), table.key) for table in tables]
        which = phrase("Which of your games")
        return Message(which, Controls([[Menu(which, "resume", choices)]]))
    if not tables or tables[0].guild_id != request.guild_id:
        raise Refusal(phrase("None of your games can be brought back here."))
    return await _resume(request, tables[0])


async def _resume(request: Request, table: Table) -> Reply:
    table.require_player(request.member.id)
    if table.status is Status.SHELVED:
        await require_may_sit(request)
    looks_well = table.status in ACTIVE and table.has_timers and not lifecycle.is_resumable(table)
    if looks_well and (obstacle := await request.services.api.obstacle_in(table.channel_id)):
        runner = request.services[TableRunner]
        table = await runner.change(table, lifecycle.strand, obstacle, table.channel_id)
    table = await change(request, table, lifecycle.resume, request.member.id, request.channel_id)
    return phrase("The game is back: {link}", link=link(table))
