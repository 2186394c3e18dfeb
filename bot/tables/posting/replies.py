"""Posting a table where only a person has installed the app: as follow-ups of a press."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.chat import failures
from bot.chat.api import DiscordApi
from bot.chat.request import Request
from bot.chat.sharing import follow_up_in_public
from bot.runtime.metrics import Metrics
from bot.runtime.outbox import Failed, Sent
from bot.storage.model import Post
from bot.tables.model import PostKind
from bot.tables.posting.writer import (
    BOARDS,
    MessageWriter,
    log_failure,
    sparing_presser,
)
from bot.tables.table import Table

_Edit = Callable[..., Awaitable[object]]


def _editor(by: Request, message_id: int | None) -> _Edit | None:
    """Only the pressed message is within reach, and what this request has itself just posted."""
    if by.ack.is_on(message_id):
        return by.ack.edit
    own = by.ack.follow_up
    return own.edit if own and own.id == message_id else None


class ReplyPoster:
    def __init__(self, api: DiscordApi, writer: MessageWriter, metrics: Metrics) -> None:
        self._api = api
        self._writer = writer
        self._metrics = metrics

    async def post(self, table: Table, post: Post, by: Request) -> Sent | Failed:
        try:
            with self._metrics.posting.time():
                return await self._post(table, post, by)
        except failures.FAILURES as error:
            log_failure(table, post, error)
            return failures.receipt_for(error)

    async def retire(self, channel_id: int, message_id: int, by: Request | None) -> None:
        if by and (edit := _editor(by, message_id)):
            with suppress(*failures.FAILURES):
                await edit(view=None)

    async def _post(self, table: Table, post: Post, by: Request) -> Sent | Failed:
        if (message := await self._writer.public(table, post)) is None:
            return Sent()
        message = self._api.ready(message)
        if post.kind == PostKind.REFRESH and (edit := _editor(by, table.message_id)):
            await edit(**message.for_editing())
            return Sent(table.message_id)
        announced = bool(message.notify)
        if post.kind in BOARDS:
            message, announced = sparing_presser(table, message, by)
        sent = await follow_up_in_public(by, message)
        if sent.flags.ephemeral:
            return Failed(passing=True)
        return Sent(sent.id, announced)
