"""A private game against the computer."""

from bot.chat.access import require_unblocked
from bot.chat.buttons import Press, UnknownButton
from bot.chat.model import Venue
from bot.chat.request import Reply, Request, on_press
from bot.daily.model import Day
from bot.daily.service import Daily
from bot.engine.errors import Refusal
from bot.opponents.levels import Level
from bot.tables.handlers import finding
from bot.tables.handlers.changing import about, change, open_table
from bot.tables.handlers.finding import on_table_press
from bot.tables.handlers.opening import Wishes, apart, new_game
from bot.tables.model import Options, Status
from bot.tables.rules import lifecycle, opening
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.text import phrase

GAME = "drops"


async def own_practice(request: Request) -> Table | None:
    return await request.services[Tables].by_origin(
        opening.practice_origin(GAME, request.member.id)
    )


async def _plays_here(request: Request) -> bool:
    """A lobby, or the game of others, leaves a member's typed commands to their private games."""
    here = await request.services[Tables].active_in(request.channel_id)
    if here is None or here.game != GAME or here.status is Status.LOBBY:
        return False
    return bool(here.seats_of(request.member.id))


async def practice_in_hand(request: Request) -> Table | None:
    """What a typed command is about, unless the member is playing this game in the channel."""
    return None if await _plays_here(request) else await own_practice(request)


async def daily_in_hand(request: Request) -> Day | None:
    """The same for an unfinished daily deal."""
    if await _plays_here(request):
        return None
    return await request.services[Daily].unfinished(request.guild_id, request.member.id)


async def game_to_move_in(request: Request) -> Table:
    table = await practice_in_hand(request)
    if table and table.status is Status.PLAYING:
        return about(request, table)
    if await daily_in_hand(request):
        raise Refusal(phrase("Play the daily deal by its buttons. `/drops daily` shows them."))
    return await finding.current(request, GAME)


async def practice(request: Request, afresh: bool = False) -> None:
    """Show the member's game where it stands, or deal one."""
    await require_unblocked(request)
    table = await own_practice(request)
    if table and table.status is Status.PLAYING and not afresh:
        await change(request, table, lifecycle.repost)
        return
    if table:
        await request.services[Tables].delete(table)
    new = opening.practice(GAME, request.member, request.now(), request.services.dealers[GAME])
    if (first := await open_table(request, new)).key != new.key:  # another request came first
        await change(request, first, lifecycle.repost)


@on_press("practice")
async def practise_by_button(request: Request, press: Press) -> None:
    await practice(request)


@on_table_press("show")
async def show_again(request: Request, table: Table, press: Press) -> None:
    if table.venue is not Venue.PRIVATE:
        raise UnknownButton
    await change(request, table, lifecycle.repost)


@on_press("computer")
async def against_computer(request: Request, press: Press) -> Reply:
    """A game of Bunny Drops. The argument is the computer's level."""
    if press.argument not in tuple(Level):
        raise UnknownButton
    return apart(await new_game(request, GAME, Options(), Wishes(), Level(press.argument)))
