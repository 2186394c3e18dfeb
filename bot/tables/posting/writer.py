"""Gathering what a post needs, and making its message away from the event loop."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from bot.chat import failures
from bot.chat.message import Message
from bot.chat.request import Request
from bot.runtime.workers import Workers
from bot.storage.model import Post
from bot.tables.leaderboards import Ratings
from bot.tables.messages.notes import note_for
from bot.tables.messages.translated import private_board, public_board
from bot.tables.model import PostKind, Status
from bot.tables.table import Table

log = logging.getLogger(__name__)

BOARDS = (PostKind.BOARD, PostKind.REFRESH)


class MessageWriter:
    def __init__(self, ratings: Ratings, workers: Workers, now: Callable[[], datetime]) -> None:
        self._ratings = ratings
        self._workers = workers
        self._now = now

    async def public(self, table: Table, post: Post) -> Message | None:
        """None if the post has lost its point since it was queued."""
        if post.kind not in BOARDS:
            return note_for(table, post, self._now())
        changes = await self._ratings.changes(table)
        return await self._workers.drawing.run(public_board, table, self._now(), changes)

    async def private(self, table: Table, language: str) -> Message:
        return await self._workers.drawing.run(private_board, table, self._now(), language)


def sparing_presser(table: Table, board: Message, by: Request | None) -> tuple[Message, bool]:
    """The board with no ping for whoever has just brought it, and whether its turn is announced."""
    # An id tells its time, so a greater one is of someone who has moved since.
    if not by or by.channel_id != table.channel_id or (table.last_press or 0) > by.interaction.id:
        return board, bool(board.notify)
    presser = by.interaction.user.id
    others = [who for who in board.notify if who != presser]
    comes_back = table.status is Status.PLAYING and table.mover.user_id == presser
    # In the bot's DM any message notifies, with a mention or without.
    silent = table.has_timers and not table.on_server
    return replace(board, notify=others, silent=silent), comes_back or bool(others)


def log_failure(table: Table, post: Post, error: BaseException) -> None:
    log.warning(
        "Game %s, move %d: cannot post its %s: %s",
        *(table.key, len(table.moves), post.kind, failures.describe(error)),
    )
