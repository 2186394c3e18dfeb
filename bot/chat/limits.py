"""How much the bot takes from one person and from everyone."""

from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from bot.engine.errors import Refusal
from bot.text import joined, phrase
from bot.text.markup import timestamp

BURST = 80
"""Commands and presses that one person may make at once. One more comes free each second."""
EARNED_BY_PLAY = 5
MOST_EACH = 10
MOST_IN_ALL = 250
"""Commands and presses in hand at one time."""
REMEMBERED = 5_000
_TOO_MANY = phrase("You have had me post a lot just now.")


class AdmissionLimit:
    """Lets interactions in, or refuses them before they cost anything."""

    def __init__(self) -> None:
        self._spent: OrderedDict[int, tuple[float, datetime]] = OrderedDict()
        self._inside: Counter[int] = Counter()
        self._crowd = 0

    def _spend(self, user_id: int, now: datetime, cost: int) -> bool:
        spent, then = self._spent.pop(user_id, (0.0, now))
        spent = max(0.0, spent - max(0.0, (now - then).total_seconds()))
        allowed = spent + cost <= BURST
        self._spent[user_id] = (spent + cost * allowed, now)
        if len(self._spent) > REMEMBERED:
            self._spent.popitem(last=False)
        return allowed

    def reward(self, user_id: int, now: datetime) -> None:
        """Someone who moves a game on is playing, not flooding."""
        self._spend(user_id, now, -EARNED_BY_PLAY)

    @contextmanager
    def admit(self, user_id: int, now: datetime) -> Iterator[None]:
        if self._inside[user_id] >= MOST_EACH or not self._spend(user_id, now, 1):
            raise Refusal(
                phrase("Slow down a little: that is too many commands. Wait a few seconds.")
            )
        if self._crowd >= MOST_IN_ALL:
            raise Refusal(
                phrase("I am very busy right now, so nothing was done. Try again in a moment.")
            )
        self._inside[user_id] += 1
        self._crowd += 1
        try:
            yield
        finally:
            self._crowd -= 1
            self._inside[user_id] -= 1
            if not self._inside[user_id]:
                del self._inside[user_id]


class Allowance:
    """So many uses in any ten minutes, for each member or table."""

    WINDOW = timedelta(minutes=10)

    def __init__(self, most: int) -> None:
        self._most = most
        self._uses: OrderedDict[Hashable, list[datetime]] = OrderedDict()

    def next_at(self, who: Hashable, now: datetime) -> datetime | None:
        """When there is another use, or None if there is one now."""
        uses = self._uses.get(who, [])
        if len(uses) < self._most or uses[0] + self.WINDOW <= now:
            return None
        return uses[0] + self.WINDOW

    def use(self, who: Hashable, now: datetime) -> None:
        self._uses[who] = [*self._uses.pop(who, []), now][-self._most :]
        if len(self._uses) > REMEMBERED:
            self._uses.popitem(last=False)

    def spend(self, who: Hashable, now: datetime, too_many: str = _TOO_MANY) -> None:
        """Use one, or refuse and say when to try again."""
        if when := self.next_at(who, now):
            again = phrase("Try again {when}.", when=timestamp(when))
            raise Refusal(joined(" ", [too_many, again]))
        self.use(who, now)


class Allowances:
    """For what puts a message or a thread in front of everyone."""

    def __init__(self) -> None:
        self.lobbies = Allowance(20)
        self.threads = Allowance(10)
        self.showings = Allowance(10)
        """Boards, replays and results that one member posts."""
        self.bystanders = Allowance(1)
        """Boards of one table that members who do not play in it post."""
