"""Showing a table in each venue, and retiring its old boards."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.chat import failures
from bot.chat.access import follow_up_in_public
from bot.chat.message import Message
from bot.chat.model import Venue
from bot.chat.request import Request
from bot.chat.services import Services
from bot.runtime import outbox
from bot.runtime.outbox import Failed, Obstacle, Sent
from bot.settings.rules import hours
from bot.settings.store import PeopleStore
from bot.storage.model import Post
from bot.tables.leaderboards import Ratings
from bot.tables.messages.board import board_and_shrunk, private_board
from bot.tables.messages.notes import note_for, stranded_note
from bot.tables.messages.story import shrunk_message
from bot.tables.model import TURN_NOTES, PostKind, Status
from bot.tables.rules.receipts import Outdated
from bot.tables.table import Table, Unreadable

log = logging.getLogger(__name__)

BOARDS = (PostKind.BOARD, PostKind.REFRESH)
_IN_PARENT = (PostKind.INVITE, PostKind.INVITE_CLOSED)
_EXTRAS = (*_IN_PARENT, PostKind.OFFER_CLOSED)
"""Posts that the game can do without, so their failure never holds it up."""


class Poster:
    """`by` is the request behind a post. Outside a channel, there can be no post without one."""

    def __init__(self, services: Services) -> None:
        self._api = services.api
        self._drawing = services.workers.drawing
        self._gateway = services.gateway
        self._metrics = services.metrics
        self._now = services.now
        self._people = services[PeopleStore]
        self._ratings = services[Ratings]

    async def post(self, table: Table, post: Post, by: Request | None) -> Sent | Failed:
        try:
            with self._metrics.posting.time():
                if by is None or table.venue is Venue.CHANNEL:
                    return await self._in_channel(table, post, by)
                if table.venue is Venue.REPLIES:
                    return await self._in_reply(table, post, by)
                return await self._privately(table, by)
        except failures.FAILURES as error:
            log.warning(
                "Game %s, move %d: cannot post its %s: %s",
                *(table.key, len(table.moves), post.kind, failures.describe(error)),
            )
            if table.venue is not Venue.CHANNEL:
                return failures.receipt_for(error)
            if self._gateway.is_unavailable(table.guild_id):  # so no refusal can be believed
                return failures.receipt_for(error)._replace(passing=True)
            return Sent() if post.kind in _EXTRAS else await self._failed(table, post, error, by)

    async def retire(self, table: Table, old: Outdated, by: Request | None) -> None:
        """Shrink or delete an old board, so that a game floods no channel, or take its buttons.

        A failure loses nothing, so nothing tries again.
        """
        ack = by.ack if by else None
        is_pressed = ack is not None and ack.is_on(old.message_id)
        parts: dict[str, Any] = {"view": None}
        may_shrink = (table.has_timers or is_pressed) and not table.keeps_old_boards
        if may_shrink and old.turns is not None:
            with suppress(Unreadable):
                ahead = table.shrunk.get((old.turns, old.awaited))
                shrunk = Message(ahead) if ahead else shrunk_message(table, old.turns, old.awaited)
                parts = shrunk.for_editing()
        with suppress(*failures.FAILURES):
            if may_shrink and old.turns is not None and old.is_spare and not is_pressed:
                await self._api.delete(old.channel_id, old.message_id)
            elif table.venue is Venue.CHANNEL:
                await self._api.edit(old.channel_id, old.message_id, ack, **parts)
            elif by and (edit := _editor(by, old.message_id)):
                await edit(**parts)

    async def tell_stranded(self, table: Table, but: int | None = None) -> None:
        """Tell the players who take DMs that their game has stopped, as its channel cannot hear."""
        if table.stranded_at is not None:  # they have been told since its last board
            return
        for seat, user_id in enumerate(table.players):
            person = table.preferences_of(user_id)
            if user_id != but and person.by_dm and hours.is_reachable(person, self._now()):
                note = stranded_note(table, person.language or table.language)
                nonce = f"s{seat}{table.message_id or table.key}"
                with suppress(*failures.FAILURES):
                    await self._api.send_privately(user_id, note, nonce)

    async def _message(self, table: Table, post: Post) -> Message | None:
        """None if the post has lost its point since it was queued."""
        if post.kind not in BOARDS:
            return note_for(table, post, self._now())
        changes = await self._ratings.changes(table)
        board, table.shrunk = await self._drawing.run(board_and_shrunk, table, self._now(), changes)
        return board

    async def _privately(self, table: Table, by: Request) -> Sent:
        """Each command fills in, and each press edits, one private message."""
        message = await self._drawing.run(private_board, table, self._now(), await by.language())
        await by.ack.show_privately(self._api.ready(message))
        return Sent()

    async def _in_reply(self, table: Table, post: Post, by: Request) -> Sent | Failed:
        """Where only a person has installed the app."""
        if (message := await self._message(table, post)) is None:
            return Sent()
        message = self._api.ready(message)
        if post.kind == PostKind.REFRESH and (edit := _editor(by, table.message_id)):
            await edit(**message.for_editing())
            return Sent(table.message_id)
        announced = bool(message.notify)
        if post.kind in BOARDS:
            message, announced = _sparing_presser(table, message, by)
        sent = await follow_up_in_public(by, message)
        if sent.flags.ephemeral:
            return Failed(passing=True)
        return Sent(sent.id, announced)

    async def _in_channel(self, table: Table, post: Post, by: Request | None) -> Sent:
        via = by.ack if by else None
        # An acknowledgement can carry one edit: this one, or the pressed board's as it shrinks.
        is_on_board = via and via.is_on(table.message_id) and post.kind == PostKind.BOARD
        if via and not (is_on_board or post.kind == PostKind.REFRESH):
            via.send()
        if (message := await self._message(table, post)) is None:
            return Sent()
        channel_id = (post.kind in _IN_PARENT and table.parent_id) or table.channel_id
        if edited := table.message_id if post.kind == PostKind.REFRESH else post.message_id:
            await self._api.edit(channel_id, edited, via, **self._api.ready(message).for_editing())
            return Sent(edited)  # an edit notifies nobody
        if post.kind in BOARDS:
            message, announced = _sparing_presser(table, message, by)
            return Sent(await self._api.send(channel_id, message, post.nonce), announced)
        for user_id in () if message.silent else message.notify:
            person = await self._people.preferences(user_id)
            if not hours.is_reachable(person, self._now()):
                message = replace(message, notify=())
            elif person.by_dm and post.kind in TURN_NOTES:
                language = person.language or message.language
                theirs = replace(message, language=language, controls=None)
                if await self._send_dm(user_id, theirs, post):
                    if message.controls is None:
                        return Sent()
                    message = replace(message, notify=())  # its button is for the others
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
            await self.tell_stranded(table, but=by.interaction.user.id if by else None)
        return failures.receipt_for(error, obstacle)


def _editor(by: Request, message_id: int | None) -> Callable[..., Awaitable[object]] | None:
    """Only the pressed message is within reach, and what this request has itself just posted."""
    if by.ack.is_on(message_id):
        return by.ack.edit
    own = by.ack.follow_up
    return own.edit if own and own.id == message_id else None


def _sparing_presser(table: Table, board: Message, by: Request | None) -> tuple[Message, bool]:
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
