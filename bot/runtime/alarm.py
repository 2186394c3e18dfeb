"""The scheduler's sleep. Whoever sets a timer cuts it short, if it would last too long."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

WATCH, IN_SIGHT, GLANCE = timedelta(hours=1), timedelta(days=2), timedelta(seconds=5)


def next_look(deadline: datetime, now: datetime) -> datetime:
    """Halfway to a deadline, so that trouble which no look sees leaves more time than it took."""
    if deadline - now > IN_SIGHT:
        return deadline - IN_SIGHT
    return min(deadline, now + WATCH, now + max((deadline - now) / 2, GLANCE))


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
