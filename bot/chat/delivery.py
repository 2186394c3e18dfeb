"""Delivering the first post in a table's outbox, and noting how that went."""

import logging
from dataclasses import dataclass, field, replace
from datetime import datetime

import discord

from bot.chat import places
from bot.chat.board_message import table_message
from bot.chat.courier import Courier
from bot.chat.notes import note_for
from bot.services.workers import Workers
from bot.storage.models import Obstacle, Post, PostKind
from bot.storage.people_store import PeopleStore
from bot.tables import hours, lifecycle, outbox
from bot.tables.service import Tables
from bot.tables.table import Table

log = logging.getLogger(__name__)

_EDIT_TRIES = 3
_MAY_GO_BY_DM = (PostKind.TURN, PostKind.REMINDER, PostKind.NUDGE)


@dataclass
class Errand:
    """One spell of work on a table."""

    via: discord.Interaction | None = None
    """The press or command that caused it."""
    outdated: list[tuple[int, int]] = field(default_factory=list)
    """Channels and ids of the messages whose buttons should go."""


class Delivery:
    def __init__(
        self, tables: Tables, people: PeopleStore, courier: Courier, workers: Workers
    ) -> None:
        self._tables = tables
        self._people = people
        self._courier = courier
        self._workers = workers

    async def deliver(self, table: Table, errand: Errand) -> Table:
        post = table.outbox[0]
        try:
            if post.kind in (PostKind.BOARD, PostKind.REFRESH):
                return await self._show(table, post, errand)
            await self._tell(table, post)
        except places.FAILURES as error:
            return await self._failed(table, post, errand, error)
        return await self._tables.change(table, outbox.settle, post)

    async def _show(self, table: Table, post: Post, errand: Errand) -> Table:
        message = await self._workers.boards.run(table_message, table, self._tables.now())
        channel_id, message_id = table.channel_id, table.message_id
        if post.kind is PostKind.REFRESH and message_id is not None:
            await self._courier.edit(channel_id, message_id, errand.via, **message.for_editing())
            notified = False  # an edit notifies nobody
        else:
            message_id = await self._courier.send(channel_id, message, post.nonce)
            notified = bool(message.notify)
        shown = outbox.showing(table, message_id, notified)

        def note(table: Table, now: datetime) -> None:
            if (older := outbox.shown(table, now, post, shown)) is not None:
                errand.outdated.append((channel_id, older))

        return await self._tables.change(table, note)

    async def _tell(self, table: Table, post: Post) -> None:
        now = self._tables.now()
        if (message := note_for(table, post, now)) is None:
            return
        for user_id in message.notify:
            person = await self._people.preferences(user_id)
            if not hours.is_reachable(person, now):
                message = replace(message, notify=())
            elif person.by_dm and post.kind in _MAY_GO_BY_DM:
                if await self._courier.send_privately(user_id, message, f"d{post.nonce}"):
                    return
                await self._people.update(user_id, by_dm=False)
        await self._courier.send(table.channel_id, message, post.nonce)

    async def _failed(self, table: Table, post: Post, errand: Errand, error: Exception) -> Table:
        log.warning(
            "Game %s, move %d: cannot post its %s: %s",
            *(table.key, len(table.moves), post.kind, places.describe(error)),
        )
        code, change = places.code_of(error), self._tables.change
        obstacle = places.obstacle_from(error)
        if code == places.THREAD_ARCHIVED and post.kind is not PostKind.REFRESH:
            obstacle = Obstacle.LOCKED  # a new message reopens any other archived thread
        if obstacle:
            return await change(table, lifecycle.strand, obstacle, table.channel_id)
        passing = places.is_passing(error)
        if post.kind is PostKind.REFRESH and (not passing or table.failures >= _EDIT_TRIES):
            # An edit must not hold up the clocks: show what is new afresh, or do without.
            awaited = errand.via is not None or (passing and outbox.edit_is_needed(table))
            if awaited:
                return await change(table, lifecycle.repost)
        elif passing or (post.kind is PostKind.BOARD and code != places.UNKNOWN_MESSAGE):
            return await change(table, outbox.retry_later, getattr(error, "retry_after", 0))
        return await change(table, outbox.settle, post)
