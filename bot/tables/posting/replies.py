"""Posting a table where only a person has installed the app: as follow-ups of a press."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat import answers, failures
from bot.chat.api import DiscordApi
from bot.chat.message import Message
from bot.runtime.metrics import Metrics
from bot.runtime.outbox import Failed, Sent
from bot.storage.model import Post
from bot.tables.model import PostKind
from bot.tables.posting.writer import (
    BOARDS,
    Answerable,
    MessageWriter,
    log_failure,
    sparing_presser,
)
from bot.tables.table import Table
from bot.text import phrase, translate

_LAST_FOLLOW_UP = "last follow-up"
_Edit = Callable[..., Awaitable[object]]


def _editor(by: Answerable, message_id: int | None) -> _Edit | None:
    """Only the pressed message is within reach, and what this request has itself just posted."""
    if (pressed := by.interaction.message) and pressed.id == message_id:
        return partial(answers.edit, by.interaction)
    own: discord.WebhookMessage | None = by.interaction.extras.get(_LAST_FOLLOW_UP)
    return own.edit if own and own.id == message_id else None


class ReplyPoster:
    def __init__(self, api: DiscordApi, writer: MessageWriter, metrics: Metrics) -> None:
        self._api = api
        self._writer = writer
        self._metrics = metrics

    async def post(self, table: Table, post: Post, by: Answerable) -> Sent | Failed:
        try:
            with self._metrics.posting.time():
                return await self._post(table, post, by)
        except failures.FAILURES as error:
            log_failure(table, post, error)
            return failures.receipt_for(error)

    async def retire(self, channel_id: int, message_id: int, by: Answerable | None) -> None:
        if by and (edit := _editor(by, message_id)):
            with suppress(*failures.FAILURES):
                await edit(view=None)

    async def _post(self, table: Table, post: Post, by: Answerable) -> Sent | Failed:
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


async def follow_up_in_public(by: Answerable, message: Message) -> discord.WebhookMessage:
    if by.interaction.message is None:
        # Otherwise the first follow-up of a command would only fill in its private placeholder.
        wait = translate(phrase("One moment…"), await by.language())
        await by.interaction.edit_original_response(content=wait)
    await answers.is_ours(by.interaction)
    sent: discord.WebhookMessage = await by.interaction.followup.send(
        wait=True, **message.for_sending()
    )
    by.interaction.extras[_LAST_FOLLOW_UP] = sent
    return sent


def was_made_private(interaction: discord.Interaction) -> bool:
    """Its last public follow-up, by Discord. `places.why_private` has the causes."""
    sent = interaction.extras.get(_LAST_FOLLOW_UP)
    return bool(sent and sent.flags.ephemeral)
