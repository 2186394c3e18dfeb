"""Whenever someone comes by a table that could not be posted, trying again or saying why not."""

from datetime import datetime

from bot.chat.posting import places
from bot.chat.requests.request import Request
from bot.storage.models import Obstacle, Venue
from bot.tables import lifecycle, outbox
from bot.tables.table import Table
from bot.text import Text, joined, phrase


def _post_now(table: Table, now: datetime) -> None:
    outbox.release(table)


async def recover(request: Request) -> None:
    table, runner = request.table, request.runner
    if table is None or request.posted or table.channel_id != request.channel_id:
        return
    if table.obstacle is not None and places.problem_here(request.interaction) is None:
        await runner.change(await request.tables.existing(table.key), lifecycle.repost, by=request)
    elif table.venue is Venue.REPLIES and outbox.has_work(table) and not runner.is_busy(table.key):
        # No timer can post here, so this press has to.
        await runner.change(await request.tables.existing(table.key), _post_now, by=request)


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
        return phrase(
            "The game is saved, but Discord did not show my message to everyone. Any press on "
            "the last board brings it; if yours does not, ask another player to try."
        )
    if table.venue is Venue.PRIVATE:
        return phrase("Your move is saved, but Discord did not show it. Press any move to see it.")
    trying = phrase("The game is saved, but Discord did not take my message. I will keep trying.")
    return joined(" ", [trying, advice])


def _why_stranded(request: Request, table: Table) -> Text:
    if problem := places.problem_here(request.interaction):
        return problem
    if table.obstacle is Obstacle.FORBIDDEN and places.is_private_thread(
        request.interaction.channel
    ):
        return phrase("I am not in this private thread yet. Mention me here, and I can post.")
    return phrase("Discord does not let me post here.")
