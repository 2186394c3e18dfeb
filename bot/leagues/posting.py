"""Posting a league's messages, and opening and archiving its threads."""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress

import discord

from bot.chat import failures, places
from bot.chat.message import Message, Undrawn
from bot.chat.services import Services
from bot.engine.errors import Refusal
from bot.leagues import messages
from bot.leagues.model import Holdup, League, LeaguePost, Stage
from bot.leagues.rules.work import MAIN_MESSAGE, HeldUp
from bot.leagues.standings_messages import standings_message
from bot.runtime.outbox import LEASE, Failed, Obstacle, Sent
from bot.runtime.workers import Queue, Worker
from bot.settings.store import PeopleStore
from bot.storage.model import Post

log = logging.getLogger(__name__)

_TOO_MANY_THREADS = 160006
_THREAD_PATIENCE = LEASE.total_seconds() - 3
"""A thread has no nonce, so the wait for one must end before another process takes over."""


def _holdup_from(error: BaseException) -> HeldUp:
    if isinstance(error, discord.RateLimited):
        return HeldUp(Holdup.TOO_FAST, error.retry_after)
    if failures.code_of(error) == _TOO_MANY_THREADS:
        return HeldUp(Holdup.TOO_MANY)
    if obstacle := failures.obstacle_from(error):
        return HeldUp(Holdup.PERMISSION, channel_gone=obstacle is Obstacle.DELETED)
    if isinstance(error, discord.HTTPException) and error.status == 429:
        return HeldUp(Holdup.TOO_FAST)
    return HeldUp(Holdup.NO_ANSWER if failures.is_passing(error) else Holdup.REFUSED)


async def drawn(standings: Undrawn, worker: Worker | Queue) -> Message:
    try:
        return standings.with_picture(await worker.run(standings.draw))
    except Refusal:
        raise
    except Exception:
        # A button gives them as text, so a season need not stall for want of a picture.
        log.exception("Cannot draw a league's standings")
        return standings.message


class LeaguePoster:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._api = services.api

    async def _reachable(self, user_ids: Iterable[int | None]) -> list[int]:
        people, now = self._services[PeopleStore], self._services.now()
        return await people.reachable_among([who for who in user_ids if who], now)

    async def _message_for(self, league: League, post: Post) -> Message | None:
        if post.kind == LeaguePost.NOTICE:
            return messages.holdup_notice(league, await self._reachable([league.organiser_id]))
        if post.kind == LeaguePost.SUMMARY:
            return messages.summary_message(league)
        if post.kind == LeaguePost.SEATING:
            everyone = (each.user_id for each in league.entrants)
            return messages.seating_message(league, await self._reachable(everyone))
        if post.kind == LeaguePost.DIGEST:
            return messages.digest_message(league)
        if post.kind == LeaguePost.MOVED:
            return messages.moved_message(league)
        if league.stage is Stage.CANCELLED:
            return messages.cancelled_message(league)
        worker = self._services.workers.boards
        if league.stage is Stage.SIGN_UP:
            return await worker.run(messages.sign_up_message, league)
        return await drawn(await worker.run(standings_message, league), worker)

    async def post(self, league: League, post: Post) -> Sent | Failed:
        message = await self._message_for(league, post)
        if message is None:
            return Sent()
        edited = league.message_id if post.kind in MAIN_MESSAGE else post.message_id
        return await self._api.post(
            f"League {league.key}", league.channel_id, message, post, edited
        )

    async def _threads(self, league: League) -> Sequence[discord.Thread]:
        """The gateway tells us of every active thread, so this costs no request."""
        parent = await self._api.channel(league.channel_id)
        return parent.threads if isinstance(parent, discord.TextChannel) else ()

    async def find_thread(self, league: League, number: int) -> int | None:
        """The newest with this game's name, as a try whose answer got lost leaves one."""
        endings = messages.thread_names(league, number)[1], messages.thread_tag(league, number)
        with suppress(*failures.FAILURES):
            ours = (t for t in await self._threads(league) if t.owner_id == t.guild.me.id)
            return max(
                (thread.id for thread in ours if thread.name.endswith(endings)), default=None
            )
        return None

    async def open_thread(self, league: League, number: int) -> int | HeldUp:
        try:
            if self._lacks_permission(await self._api.channel(league.channel_id)):
                return HeldUp(Holdup.PERMISSION)
            names: Sequence[str] = messages.thread_names(league, number)
            if any(thread.name == names[0] for thread in await self._threads(league)):
                names = [f"{name} {messages.thread_tag(league, number)}" for name in names]
            async with asyncio.timeout(_THREAD_PATIENCE):
                return (await self._api.open_thread(league.channel_id, *names)).id
        except failures.FAILURES as error:
            why = failures.describe(error)
            log.warning("League %s, game %d: no thread yet: %s", league.key, number + 1, why)
            return _holdup_from(error)

    @staticmethod
    def _lacks_permission(parent: object) -> bool:
        """Discord would open a thread in which we then could not post."""
        if not isinstance(parent, discord.TextChannel) or not parent.guild.me:
            return False
        granted = parent.permissions_for(parent.guild.me)
        return places.missing_permissions(granted, places.NEW_THREAD) is not None
