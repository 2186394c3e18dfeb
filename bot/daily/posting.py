"""Posting what a day owes: its summary, or a result that a member has shared."""

from dataclasses import replace

from bot.chat.api import DiscordApi
from bot.chat.message import Message, Upload
from bot.chat.model import Member
from bot.daily.messages import share_message
from bot.daily.model import Day
from bot.daily.results import Result, Summary
from bot.daily.standings_messages import PICTURE, undrawn_summary
from bot.runtime.outbox import Failed, Sent
from bot.runtime.workers import Workers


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
        return await self._api.post(f"Daily deal {day.key}", channel_id, message, day.outbox[0])
