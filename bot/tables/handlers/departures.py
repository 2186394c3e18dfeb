"""Noticing that someone has left the server, of which Discord does not tell us."""

from bot.chat.request import Request
from bot.tables.rules import seating
from bot.tables.table import Table


async def check_still_here(request: Request, table: Table, user_id: int | None) -> Table:
    """Replace someone who is being waited for, if they have gone."""
    if user_id is None or user_id == request.member.id:
        return table
    if not await request.services.api.has_left(table.guild_id, user_id):
        return table
    return await request.runner.change(table, seating.depart, user_id, by=request)
