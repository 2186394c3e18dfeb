"""Posting what a day owes: its summary, or a result that a member has shared."""

import logging
from dataclasses import replace

from bot.chat import failures
from bot.chat.api import DiscordApi
from bot.chat.message import Message, Upload
from bot.chat.model import Member
from bot.daily.messages import share_message
from bot.daily.model import Day
from bot.daily.results import Result, Summary
from bot.daily.standings_messages import PICTURE, undrawn_summary
from bot.runtime.outbox import Failed, Sent
from bot.runtime.workers import Workers

log = logging.getLogger(__name__)


class DailyPoster:
    def __init__(self, api: DiscordApi, workers: Workers) -> None:
        self._api = api
        self._workers = workers

    async def write(self, summary: Summary, language: str) -> Message:
        message, draw, alt_text = undrawn_summary(summary, language)
        png = await self._workers.summaries.run(draw)
        return replace(message, upload=Upload(PICTURE, png, alt_text))

    def write_share(self, day: Day, member: Member, result: Result, language: str) -> Message:
        return share_message(day, member, result, language)

    async def post(self, day: Day, channel_id: int, message: Message) -> Sent | Failed:
        try:
            return Sent(await self._api.send(channel_id, message, day.outbox[0].nonce))
        except failures.FAILURES as error:
            log.warning(
                "Daily deal %s: cannot post its %s in channel %d: %s",
                *(day.key, day.outbox[0].kind, channel_id, failures.describe(error)),
            )
            return failures.receipt_for(error)
