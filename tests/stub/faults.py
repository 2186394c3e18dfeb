"""Rules that delay, fail or drop requests."""

import asyncio
import math

from tests.stub.errors import ApiError
from tests.stub.rates import too_many
from tests.stub.waiting import PATIENCE, Watched


class Dropped(Exception):
    """The connection is to be reset, with no answer."""


class Blocked(Exception):
    """The request never reaches Discord. Its argument is the `Retry-After`."""


class Rule(Watched):
    def __init__(self, effect, routes, *, after=False, times=None, rate=None, channel=None):
        self.effect = effect
        self.routes = routes
        self.after = after
        self.rate = rate
        self.times = times if times is not None else 1 if rate is None else math.inf
        self.channel = channel
        self.hits = 0

    async def struck(self, *, within=PATIENCE):
        """Wait for the first hit: during a delay, say, to kill the bot at that very point."""
        await self.until(lambda: self.hits, within, f"a request to {self.routes or 'any route'}")

    def cancel(self):
        self.times = 0

    def covers(self, request, after):
        return (
            self.after == after
            and self.hits < self.times
            and (not self.routes or request.route in self.routes)
            and (not self.channel or request.channel_id == self.channel.id)
        )


class Faults:
    """Each call adds a Rule for the named routes (see routes.py), or for all if none is named.

    A rule strikes the next request, or the next `times`; with `rate`, that share of requests until
    it is cancelled. It strikes before the stub acts, or with `after=True` once it has. `channel`
    narrows it to one channel and the interactions there.
    """

    def __init__(self, route_names, rng):
        self._route_names = route_names
        self._rng = rng
        self._rules = []

    def delay(self, seconds, *routes, **when):
        return self._add(lambda: asyncio.sleep(seconds), routes, when)

    def hang(self, *routes, after=True, **when):
        """Act on the request, and never answer. `delay(..., after=True)` answers late."""
        return self._add(lambda: asyncio.Event().wait(), routes, when | {"after": after})

    def fail(self, status, *routes, code=0, retry_after=0.1, scope="shared", **when):
        async def refuse():
            if status == 429:
                raise too_many(retry_after, scope=scope, code=code)
            raise ApiError(code, status=status)

        return self._add(refuse, routes, when)

    def block_address(self, seconds=3_600):
        """As Cloudflare does, to every request, until the rule is cancelled."""

        async def refuse():
            raise Blocked(seconds)

        return self._add(refuse, (), {"rate": 1})

    def drop(self, *routes, **when):
        async def reset():
            raise Dropped

        return self._add(reset, routes, when)

    def clear(self):
        self._rules = []

    def _add(self, effect, routes, when):
        if unknown := set(routes) - set(self._route_names):
            raise LookupError(f"No route {unknown} among {self._route_names}.")
        rule = Rule(effect, routes, **when)
        self._rules = [*(old for old in self._rules if old.hits < old.times), rule]
        return rule

    async def strike(self, request, *, after):
        for rule in self._rules:
            if rule.covers(request, after) and (
                rule.rate is None or self._rng.random() < rule.rate
            ):
                rule.hits += 1
                rule.changed()
                await rule.effect()
