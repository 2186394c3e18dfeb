"""Changing a table for a command or press.

Whenever someone comes by a table that could not be posted, it is tried again, or they hear why not.
"""

import asyncio
from datetime import datetime
from functools import partial

from bot.chat import places
from bot.chat.model import Venue
from bot.chat.request import Request
from bot.runtime import outbox
from bot.runtime.outbox import Obstacle
from bot.runtime.saving import Args
from bot.tables.handlers.language import tip_once
from bot.tables.messages.notes import MOVE_IT
from bot.tables.model import Presence
from bot.tables.rules import clock, lifecycle, seating
from bot.tables.runner import TableRunner
from bot.tables.service import Rule, Tables
from bot.tables.table import Table
from bot.text import Text, joined, phrase

_LOOK_AGAIN = 0.25
"""Seconds between looks at a table that another process is posting."""


def about(request: Request, table: Table) -> Table:
    """Note the table on the request, and have it know the member by their current name."""
    _note(request, table)
    me = request.interaction.user.id
    if any(row.user_id == me for row in table.everyone):  # so their settings were read with it
        request.note_language(table.preferences_of(me).language)
    if table.guild_id == request.guild_id:
        request.renamed |= table.use_name_of(request.member)
    return table


async def come_by(request: Request, table: Table) -> None:
    """`about`, for a request that may go on to another table."""
    await _recover(request, about(request, table))


async def change(request: Request, table: Table, rule: Rule[*Args], *args: *Args) -> Table:
    """Raises the rule's Refusal. Once the change is saved, nothing can fail any more."""
    me = request.interaction.user.id
    was_seated = me in table.accounts(Presence.HERE)
    table = await request.services[Tables].apply(table, rule, *args)
    # Their older games may know a newcomer by another name, or by none.
    request.renamed |= not was_seated and me in table.accounts(Presence.HERE)
    return await _follow_up(request, table)


async def open_table(request: Request, table: Table) -> Table:
    """The same for a new table, or the one that has its origin already. Raises ChannelBusy."""
    table = await request.services[Tables].open(table)
    request.renamed |= table.venue is not Venue.PRIVATE
    return await _follow_up(request, table)


async def check_still_here(request: Request, table: Table, user_id: int | None) -> Table:
    """Replace someone who is waited for, if they have left the server. Discord does not tell us."""
    if user_id is None or user_id == request.member.id:
        return table
    if not await request.services.api.has_left(table.guild_id, user_id):
        return table
    return await change(request, table, seating.depart, user_id)


async def _follow_up(request: Request, table: Table) -> Table:
    table, posted = await request.services[TableRunner].follow_up(table, request)
    request.changed = True
    request.posted |= posted
    _note(request, table)
    return table


def _note(request: Request, table: Table) -> None:
    if person := table.preferences.get(request.interaction.user.id):
        request.note_language(person.language)
    request.afterwards = partial(_recover, request, table)
    if request.interaction.message is not None:
        request.tip = partial(tip_once, request, table.language)
    request.warning = _trouble(request, table) if table.obstacle or table.failures else None


async def _recover(request: Request, table: Table) -> None:
    tables, runner = request.services[Tables], request.services[TableRunner]
    if table.waiting.held and request.member.id in table.players:
        await runner.change_each([table.key], clock.go_on)
    if request.posted or table.channel_id != request.channel_id:
        return
    if table.obstacle is not None and places.problem_here(request.interaction) is None:
        if await request.ack.send():
            await change(request, await tables.existing(table.key), lifecycle.repost)
    elif table.venue is Venue.REPLIES and table.has_work and not runner.is_busy(table.key):
        await _post_in_reply(request, table.key)


async def _post_in_reply(request: Request, key: str) -> None:
    """No timer can post here, so this press has to, unless another process gets it done."""
    tables = request.services[Tables]

    def is_taken(table: Table, now: datetime) -> bool:
        by_another = table.lease_holder is not None and not tables.holds_lease(table)
        return by_another and not outbox.has_lapsed(table, now)

    def post_now(table: Table, now: datetime) -> None:
        if not is_taken(table, now):
            outbox.release(table)

    while is_taken(table := await tables.existing(key), tables.now()):  # noqa: ASYNC110
        await asyncio.sleep(_LOOK_AGAIN)
    await change(request, table, post_now)


def _trouble(request: Request, table: Table) -> Text:
    """What the member should know of a table that could not be posted."""
    may_move = (
        lifecycle.is_resumable(table) and table.on_server and not table.terms.why_it_stays(table)
    )
    advice = MOVE_IT if may_move else None
    if table.obstacle is not None:
        stopped = phrase(
            "The game is saved and its clocks are stopped. Once that is fixed, use `/bunny board`."
        )
        return joined(" ", [_why_stranded(request, table), stopped, advice])
    if table.venue is Venue.REPLIES:
        saved = phrase(
            "The game is saved, but Discord did not show my message to everyone. Any press on "
            "the last board brings it; if yours does not, ask another player to try."
        )
        return joined(" ", [saved, why_unseen(request)])
    if table.venue is Venue.PRIVATE:
        return phrase("Your move is saved, but Discord did not show it. Press any move to see it.")
    trying = phrase("The game is saved, but Discord did not take my message. I will keep trying.")
    return joined(" ", [trying, advice])


def why_unseen(request: Request) -> Text | None:
    """The cause, if Discord has shown this member alone what was meant for everyone."""
    return places.why_private(request.interaction) if request.ack.was_made_private else None


def _why_stranded(request: Request, table: Table) -> Text:
    if problem := places.problem_here(request.interaction):
        return problem
    if table.obstacle is Obstacle.FORBIDDEN and places.is_private_thread(
        request.interaction.channel
    ):
        return phrase("I am not in this private thread yet. Mention me here, and I can post.")
    return phrase("Discord does not let me post here.")
