"""Posting a table in a server's channel or in the bot's DM."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

import discord

from bot.chat import failures
from bot.chat.api import DiscordApi
from bot.chat.message import Message
from bot.chat.request import Request
from bot.runtime import outbox
from bot.runtime.metrics import Metrics
from bot.runtime.outbox import Failed, Obstacle, Sent
from bot.settings.rules import hours
from bot.settings.store import PeopleStore
from bot.storage.model import Post
from bot.tables.model import PostKind
from bot.tables.posting import stranded
from bot.tables.posting.writer import (
    BOARDS,
    MessageWriter,
    log_failure,
    sparing_presser,
)
from bot.tables.table import Table

_MAY_GO_BY_DM = (PostKind.TURN, PostKind.REMINDER, PostKind.NUDGE)
_IN_PARENT = (PostKind.INVITE, PostKind.INVITE_CLOSED)
_EXTRAS = (*_IN_PARENT, PostKind.OFFER_CLOSED)
"""Posts that the game can do without, so their failure never holds it up."""


class ChannelPoster:
    def __init__(
        self,
        api: DiscordApi,
        writer: MessageWriter,
        people: PeopleStore,
        metrics: Metrics,
        now: Callable[[], datetime],
    ) -> None:
        self._api = api
        self._writer = writer
        self._people = people
        self._metrics = metrics
        self._now = now

    async def post(self, table: Table, post: Post, by: Request | None) -> Sent | Failed:
        if by and post.kind != PostKind.REFRESH:
            by.ack.send()  # no edit is coming that it could carry
        try:
            with self._metrics.posting.time():
                message = await self._writer.public(table, post)
                return Sent() if message is None else await self._send(table, post, message, by)
        except failures.FAILURES as error:
            log_failure(table, post, error)
            return Sent() if post.kind in _EXTRAS else await self._failed(table, post, error, by)

    async def retire(self, channel_id: int, message_id: int, by: Request | None) -> None:
        with suppress(*failures.FAILURES):
            await self._api.edit(channel_id, message_id, by.ack if by else None, view=None)

    async def _send(self, table: Table, post: Post, message: Message, by: Request | None) -> Sent:
        via = by.ack if by else None
        channel_id = (post.kind in _IN_PARENT and table.parent_id) or table.channel_id
        if edited := table.message_id if post.kind == PostKind.REFRESH else post.message_id:
            await self._api.edit(channel_id, edited, via, **self._api.ready(message).for_editing())
            return Sent(edited)  # an edit notifies nobody
        if post.kind in BOARDS:
            message, announced = sparing_presser(table, message, by)
            return Sent(await self._api.send(channel_id, message, post.nonce), announced)
        for user_id in () if message.silent else message.notify:
            person = await self._people.preferences(user_id)
            if not hours.is_reachable(person, self._now()):
                message = replace(message, notify=())
            elif person.by_dm and post.kind in _MAY_GO_BY_DM:
                theirs = replace(message, language=person.language or message.language)
                if await self._send_dm(user_id, theirs, post):
                    return Sent()
        return Sent(await self._api.send(channel_id, message, post.nonce), bool(message.notify))

    async def _send_dm(self, user_id: int, message: Message, post: Post) -> bool:
        try:
            if await self._api.send_privately(user_id, message, f"d{post.nonce}"):
                return True
            await self._people.update(user_id, by_dm=False)
        except discord.HTTPException as error:
            if failures.is_passing(error):
                raise
        return False

    async def _failed(
        self, table: Table, post: Post, error: Exception, by: Request | None
    ) -> Failed:
        obstacle = failures.obstacle_from(error)
        archived = failures.code_of(error) == failures.THREAD_ARCHIVED
        if archived and post.kind != PostKind.REFRESH:
            obstacle = Obstacle.LOCKED  # a new message reopens any other archived thread
        elif post.kind == PostKind.BOARD and not failures.is_passing(error):
            is_hopeless = outbox.is_hopeless(table) or table.stranded_at is not None
            obstacle = obstacle or (Obstacle.FORBIDDEN if is_hopeless else None)
        if obstacle:
            present = by.interaction.user.id if by else None
            await stranded.tell_players(self._api, table, self._now(), but=present)
        return failures.receipt_for(error, obstacle)
