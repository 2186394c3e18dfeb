"""Shrinking a board to one line once the next one is up, so that a game floods no channel."""

from contextlib import suppress

from bot.chat import failures
from bot.chat.api import DiscordApi
from bot.chat.request import Request
from bot.tables.messages.old_boards import shrunk_message
from bot.tables.rules.old_boards import Outdated
from bot.tables.table import Table


class OldBoards:
    def __init__(self, api: DiscordApi) -> None:
        self._api = api

    async def shrink(self, table: Table, old: Outdated, by: Request | None) -> bool:
        """False if it is to stay as it is. A failure loses nothing, so nothing tries again."""
        via = by.ack if by else None
        is_pressed = via and via.is_on(old.message_id)
        # In a user install, only the pressed message is within reach.
        if old.turns is None or not (table.has_timers or is_pressed) or table.keeps_old_boards:
            return False
        parts = shrunk_message(table, old.turns).for_editing()
        with suppress(*failures.FAILURES):
            await self._api.edit(old.channel_id, old.message_id, via, **parts)
        return True
