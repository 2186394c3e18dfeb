"""Showing a private table: each command fills in, and each press edits, one private message."""

from bot.chat import failures
from bot.chat.api import DiscordApi
from bot.chat.request import Request
from bot.runtime.metrics import Metrics
from bot.runtime.outbox import Failed, Sent
from bot.storage.model import Post
from bot.tables.posting.writer import MessageWriter, log_failure
from bot.tables.table import Table


class PrivatePoster:
    def __init__(self, api: DiscordApi, writer: MessageWriter, metrics: Metrics) -> None:
        self._api = api
        self._writer = writer
        self._metrics = metrics

    async def post(self, table: Table, post: Post, by: Request) -> Sent | Failed:
        try:
            with self._metrics.posting.time():
                message = await self._writer.private(table, await by.language())
                await by.ack.show_privately(self._api.ready(message))
        except failures.FAILURES as error:
            log_failure(table, post, error)
            return failures.receipt_for(error)
        return Sent()

    async def retire(self, channel_id: int, message_id: int, by: Request | None) -> None:
        """No message outlives its turn here."""
