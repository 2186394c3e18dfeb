"""Rate limits: one for the whole bot, and one for each route in each channel or guild."""

import math
import time
from typing import NamedTuple

from tests.stub.errors import ApiError


class Rate(NamedTuple):
    requests: int
    seconds: float


def too_many(retry_after, *, scope="user", code=0, headers=None):
    headers = {"Retry-After": str(math.ceil(retry_after)), "X-RateLimit-Scope": scope} | (
        headers or {}
    )
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    fields = {
        "message": "You are being rate limited.",
        "retry_after": retry_after,
        "global": scope == "global",
    }
    return ApiError(code, status=429, headers=headers, **fields)


class Limiter:
    """Counts in windows that open with their first request. A rate of None is no limit."""

    def __init__(self, overall, per_channel, threads):
        self.overall = overall
        self.per_channel = per_channel
        self.threads = threads  # for opening them, in each channel
        self._windows = {}

    def admit(self, route, resource):
        """Count one request, and return its rate-limit headers or raise its 429."""
        if self.overall:
            left, wait = self._take("global", self.overall)
            if left < 0:
                raise too_many(wait, scope="global")
        rate = self.per_channel
        if route.startswith("create_thread"):
            route, rate = "create_thread", self.threads
        if not (rate and resource):
            return {}
        left, wait = self._take((route, resource), rate)
        headers = {
            "X-RateLimit-Limit": str(rate.requests),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
            "X-RateLimit-Bucket": route,
        }
        if left < 0:
            raise too_many(wait, headers=headers)
        return headers

    def _take(self, key, rate):
        now = time.monotonic()
        used, closes = self._windows.get(key, (0, now))
        if now >= closes:
            used, closes = 0, now + rate.seconds
        self._windows[key] = used + 1, closes
        return rate.requests - used - 1, math.ceil((closes - now) * 1000) / 1000
