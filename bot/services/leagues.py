"""Leagues."""

from collections.abc import Collection
from datetime import datetime

from bot.storage.timer_store import Shards, Timer


class Leagues:
    name = "League"

    def __init__(self, *parts: object) -> None:
        pass

    async def upcoming(self, shards: Shards, skip: Collection[str], most: int) -> list[Timer]:
        return []

    async def wake(self, key: str) -> None:
        pass

    async def postpone(self, key: str, until: datetime) -> None:
        pass

    async def forget(self, user_id: int) -> bool:
        return False

    async def block(self, guild_id: int, user_id: int) -> None:
        pass
