"""Posting a closed day's summary, once."""

import logging
import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, Protocol

from bot.daily import days
from bot.daily.results import WEEK, WEEKS_LEADERS, Standings, Summary
from bot.storage.daily_models import Day
from bot.storage.daily_play_store import PlayStore
from bot.storage.daily_store import DayStore
from bot.storage.models import ServerSettings
from bot.tables import outbox
from bot.tables.receipts import Failed, Sent

log = logging.getLogger(__name__)

NONCE_LASTS = timedelta(minutes=2)
"""Discord promises "a few minutes", within which a repeated post is not doubled."""
MOST_TRIES = 75
"""They take about a day."""


class SummaryPoster(Protocol):
    """`Any` stands for its kind of message."""

    async def write(self, summary: Summary, language: str) -> Any: ...

    async def post(self, day: Day, channel_id: int, message: Any) -> Sent | Failed: ...


class Summaries:
    def __init__(
        self, store: DayStore, plays: PlayStore, poster: SummaryPoster, now: Callable[[], datetime]
    ) -> None:
        self._store = store
        self._plays = plays
        self._poster = poster
        self._now = now
        self._process = secrets.token_hex(4)

    async def post(self, standings: Standings, server: ServerSettings) -> None:
        """For a day whose lease has lapsed. Raises Conflict if another process came first."""
        day, channel_id = standings.day, server.summary_channel_id
        if channel_id is None or not standings.players:
            return await self._settle(day)
        if self._may_have_been_posted(day):
            log.warning("Daily deal %s: its summary may be out already, so it is dropped", day.key)
            return await self._settle(day)
        week = await self._plays.best_since(day, day.number - WEEK + 1, WEEKS_LEADERS)
        summary = Summary(standings, days.server_streak(day), week)
        message = await self._poster.write(summary, server.language)
        # Only now, so that a lease left behind means a post that was on its way.
        outbox.take_lease(day, self._now(), self._process)
        await self._save(day)
        receipt = await self._poster.post(day, channel_id, message)
        if isinstance(receipt, Failed) and receipt.passing and day.failures < MOST_TRIES:
            outbox.retry_later(day, self._now(), receipt.retry_after)
            return await self._save(day)
        return await self._settle(day)

    def _may_have_been_posted(self, day: Day) -> bool:
        """A process died while posting, too long ago for the nonce to stop a double."""
        if day.lease_holder is None or day.lease_until is None:
            return False
        return self._now() - (day.lease_until - outbox.LEASE) > NONCE_LASTS

    async def _settle(self, day: Day) -> None:
        outbox.settle(day, self._now(), day.outbox[0])
        outbox.release(day)
        await self._save(day)

    async def _save(self, day: Day) -> None:
        days.set_timer(day, self._now())
        await self._store.save(day)
