"""Telling players that their game has stopped, which its channel cannot hear."""

from contextlib import suppress
from datetime import datetime

from bot.chat import failures
from bot.chat.api import DiscordApi
from bot.settings.rules import hours
from bot.tables.messages.notes import stranded_note
from bot.tables.table import Table


async def tell_players(
    api: DiscordApi, table: Table, now: datetime, but: int | None = None
) -> None:
    """Those who take DMs, and only the first time since the table's last board."""
    if table.stranded_at is not None:
        return
    for seat, user_id in enumerate(table.players):
        person = table.preferences_of(user_id)
        if user_id != but and person.by_dm and hours.is_reachable(person, now):
            note = stranded_note(table, person.language or table.language)
            with suppress(*failures.FAILURES):
                await api.send_privately(user_id, note, f"s{seat}{table.message_id or table.key}")
