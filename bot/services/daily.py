"""The daily deal."""

from collections.abc import Collection
from datetime import datetime

from bot.storage.timer_store import Shards, Timer


class Daily:
    name = "Daily deal"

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

    async def note_away(self, user_id: int, now: datetime, until: datetime) -> None:
        pass
