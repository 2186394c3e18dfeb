"""The scheduler's sleep. Whoever sets a timer cuts it short, if it would last too long."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

# A crash is seen only as a missed heartbeat, so these come closer together as a deadline nears.
WATCH, IN_SIGHT = timedelta(hours=1), timedelta(days=2)
HEARTBEAT, NEAR = timedelta(seconds=30), timedelta(minutes=5)
GLANCE = timedelta(seconds=10)
"""In a turn's last half minute, so that no silence or freeze can take what is left of it."""


def next_look(deadline: datetime, now: datetime) -> datetime:
    """When to wake next on the way to a deadline."""
    if deadline - now > IN_SIGHT:
        return deadline - IN_SIGHT
    if deadline - now <= HEARTBEAT:
        return min(deadline, now + GLANCE)
    return min(deadline - HEARTBEAT, now + WATCH, max(now + HEARTBEAT, deadline - NEAR))


class Alarm:
    longest_sleep = timedelta(hours=6)

    def __init__(
        self,
        sleep: Callable[[float], Awaitable[None]],
        interrupt: Callable[[], None],
        now: Callable[[], datetime],
    ) -> None:
        self._sleep = sleep
        self._interrupt = interrupt
        self._now = now
        self._wake_at: datetime | None = None
        """None while the scheduler is awake."""
        self._poked = False

    def expect(self, due_at: datetime | None) -> None:
        """Make sure to be awake for a timer that was just set."""
        now = self._now()
        if due_at and next_look(due_at, now) < (self._wake_at or now + self.longest_sleep):
            self.poke()

    def poke(self) -> None:
        """Have the scheduler look at the timers again."""
        self._poked = True
        if self._wake_at is not None:
            self._interrupt()

    def forget_pokes(self) -> None:
        self._poked = False

    async def sleep_until(self, wake_at: datetime) -> None:
        if not self._poked:
            self._wake_at = wake_at
            await self._sleep(max((wake_at - self._now()).total_seconds(), 0.001))
            self._wake_at = None
        self._poked = False
