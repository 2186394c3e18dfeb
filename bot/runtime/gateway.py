"""What the services need to know of the connection to Discord. `bot.chat` provides it."""

from typing import Protocol


class Gateway(Protocol):
    @property
    def shard_count(self) -> int: ...

    def has_server(self, guild_id: int) -> bool: ...

    def silent_for(self, shard_id: int) -> float:
        """Seconds since this shard last heard Discord."""

    async def answers(self, shard_id: int) -> bool:
        """Whether Discord can be heard right now."""

    async def sleep(self, seconds: float) -> None:
        """Until `interrupt` is called, or for this long."""

    def interrupt(self) -> None: ...
