"""Whenever someone comes by a table that could not be posted, trying again or saying why not."""

import asyncio
from datetime import datetime

from bot.chat import answers, places
from bot.chat.model import Venue
from bot.chat.request import Request
from bot.runtime import outbox
from bot.runtime.outbox import Obstacle
from bot.tables.posting.replies import was_made_private
from bot.tables.rules import lifecycle
from bot.tables.table import Table
from bot.text import Text, joined, phrase

_LOOK_AGAIN = 0.25
"""Seconds between looks at a table that another process is posting."""


async def recover(request: Request) -> None:
    table, runner = request.table, request.runner
    if table is None or request.posted or table.channel_id != request.channel_id:
        return
    if table.obstacle is not None and places.problem_here(request.interaction) is None:
        if await answers.is_ours(request.interaction):
            table = await request.tables.existing(table.key)
            await runner.change(table, lifecycle.repost, by=request)
    elif table.venue is Venue.REPLIES and table.has_work and not runner.is_busy(table.key):
        await _post_in_reply(request, table.key)


async def _post_in_reply(request: Request, key: str) -> None:
    """No timer can post here, so this press has to, unless another process gets it done."""
    tables = request.tables

    def is_taken(table: Table, now: datetime) -> bool:
        by_another = table.lease_holder is not None and not tables.holds_lease(table)
        return by_another and not outbox.has_lapsed(table, now)

    def post_now(table: Table, now: datetime) -> None:
        if not is_taken(table, now):
            outbox.release(table)

    while is_taken(table := await tables.existing(key), tables.now()):  # noqa: ASYNC110
        await asyncio.sleep(_LOOK_AGAIN)
    await request.runner.change(table, post_now, by=request)


def trouble(request: Request) -> Text | None:
    """What the member should know of a table that could not be posted."""
    table = request.table
    if table is None:
        return None
    elsewhere = phrase("`/{game} resume` in another channel moves it there.", game=table.game)
    may_move = lifecycle.is_resumable(table) and table.on_server and not table.league
    advice = elsewhere if may_move else None
    if table.obstacle is not None:
        stopped = phrase(
            "The game is saved and its clocks are stopped. Once that is fixed, use "
            "`/{game} board`.",
            game=table.game,
        )
        return joined(" ", [_why_stranded(request, table), stopped, advice])
    if not table.failures:
        return None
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
    interaction = request.interaction
    return places.why_private(interaction) if was_made_private(interaction) else None


def _why_stranded(request: Request, table: Table) -> Text:
    if problem := places.problem_here(request.interaction):
        return problem
    if table.obstacle is Obstacle.FORBIDDEN and places.is_private_thread(
        request.interaction.channel
    ):
        return phrase("I am not in this private thread yet. Mention me here, and I can post.")
    return phrase("Discord does not let me post here.")
