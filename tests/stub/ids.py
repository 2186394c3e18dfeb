"""Snowflakes, and the times that go with them."""

from datetime import UTC, datetime

EPOCH_MS = 1_420_070_400_000
# A moment in 2024 that every shard count up to 16 divides, so the nth guild is on shard n % count.
ORIGIN = 720_720 * 400_000
BOT_ID = (ORIGIN - 3) << 22


class Ids:
    """Guilds, channels and users get the same ids in every run; the rest follow the clock."""

    def __init__(self, now):
        self._now = now
        self.guilds = iter(range(ORIGIN << 22, 1 << 63, 1 << 22))
        self.channels = iter(range((ORIGIN - 1) << 22, ORIGIN << 22))
        self.users = iter(range((ORIGIN - 2) << 22, (ORIGIN - 1) << 22))
        self.latest = 0

    def fresh(self):
        self.latest = max(self.latest + 1, (int(self._now().timestamp() * 1000) - EPOCH_MS) << 22)
        return self.latest


def timestamp(snowflake):
    return datetime.fromtimestamp(((snowflake >> 22) + EPOCH_MS) / 1000, UTC).isoformat()
