"""The daily deal's rules: when days and weeks end, the game that everyone plays, and par."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime, time, timedelta
from functools import reduce
from random import Random
from statistics import median_low

from bot.daily.model import Day, DayPost, Play
from bot.engine.drops.lines import Line
from bot.engine.drops.position import DropsPosition, DropsView
from bot.engine.drops.rules import DropsDeal, DropsRules
from bot.engine.errors import Refusal
from bot.engine.records import Record, seal_of
from bot.games import Dealer
from bot.opponents.drops.player import choose_line
from bot.opponents.drops.review import Choice, Comparison, judge
from bot.opponents.levels import Level
from bot.runtime import outbox
from bot.settings.model import MAX_AWAY_DAYS
from bot.settings.rules.hours import zone_of
from bot.storage.model import NO_SERVER, pack, unpack, without_overlap
from bot.text import phrase

GAME = DropsRules.name
SEATS = 2
"""The member goes first, and the computer second."""
PAR_GAMES = 5
TOP = 10
"""The places that standings show."""
MOST_SHARED = 12
"""How many more a result shows, of those who have shared theirs. They fill a message."""

SHORTEST = timedelta(hours=12)
"""After a change of zone, a midnight that would come sooner than this is passed over."""
WHOLE = timedelta(hours=22)
"""No change to summer time makes a day shorter than this."""
WATCH = timedelta(hours=1)
"""While a day is open, the heartbeat comes this often, so that a crash is timed well enough."""
EXCUSED_AFTER = timedelta(hours=2)
"""A day on which the bot was down for this long breaks no streak."""
LATE = timedelta(minutes=10)
"""No two machines' clocks are this far apart, unless one is wrong."""
GRACE = timedelta(minutes=10)
"""How long after the close a try that is under way may still be finished, for its streak."""
WATCHED_IDLE_DAYS = 2 * MAX_AWAY_DAYS
"""After so many days without a player, a server's timer stops until somebody comes."""


Think = Callable[[DropsView, Random], Awaitable[str]]
"""Chooses `hard`'s move, from no more than a player sees."""


class Damaged(Refusal):
    """The cause could quote a hidden card, so it is left out."""

    def __init__(self) -> None:
        super().__init__(phrase("That day's saved data is damaged. Each day brings a new deal."))


def midnight_after(moment: datetime, zone: str) -> datetime:
    """Where summer time skips midnight, the first moment of the new date."""
    tomorrow = moment.astimezone(zone_of(zone)).date() + timedelta(days=1)
    return datetime.combine(tomorrow, time(), zone_of(zone)).astimezone(UTC)


def first_day(guild_id: int, now: datetime, zone: str) -> Day:
    key, closes_at = secrets.token_hex(8), midnight_after(now, zone)
    return Day(guild_id=guild_id, number=1, key=key, opens_at=now, closes_at=closes_at)


def is_open(day: Day, now: datetime) -> bool:
    return not day.closed and day.opens_at - LATE <= now < day.closes_at


def takes_moves(day: Day, play: Play, now: datetime) -> bool:
    in_grace = bool(play.moves) and day.closes_at <= now <= day.closes_at + GRACE
    return not play.is_finished and (is_open(day, now) or in_grace)


def server_streak(day: Day) -> int:
    """The days in a row on which somebody played, up to the close of this one."""
    if day.played:
        return day.streak_before + 1
    return day.streak_before if day.excused else 0


def _next_day(day: Day, zone: str) -> Day:
    closes_at = midnight_after(day.closes_at + SHORTEST, zone)
    return Day(
        guild_id=day.guild_id,
        number=day.number + 1,
        key=secrets.token_hex(8),
        opens_at=day.closes_at,
        closes_at=closes_at,
        excused=closes_at - day.closes_at < WHOLE,
        streak_before=server_streak(day),
        idle_before=0 if day.played else day.idle_before + (not day.excused),
        outages=tuple(each for each in day.outages if each[1] > day.closes_at),
    )


def _time_down(day: Day) -> timedelta:
    """An outage that took the day's end, and so its last chance, counts in full."""
    outages = without_overlap(day.outages, day.opens_at)
    return sum((end - start for start, end in outages if start < day.closes_at), timedelta())


def catch_up(day: Day, now: datetime, zone: str) -> list[Day]:
    """Let time pass for a day: owe the posts that are due, and return the days opened since."""
    if day.closed:
        return []
    if now < day.opens_at - LATE:  # it was opened by a clock that was ahead
        day.opens_at, day.closes_at = now, midnight_after(now, zone)
        day.excused, day.outages = True, ()
    following = []
    while day.closes_at <= now:
        day.closed = True
        day.excused |= _time_down(day) >= EXCUSED_AFTER or is_damaged(day)
        if day.played and day.guild_id != NO_SERVER:
            outbox.owe(day, DayPost.SUMMARY)
        following.append(day := _next_day(day, zone))
    return following


def needs_par(day: Day) -> bool:
    return day.deal is not None and day.par is None and not is_damaged(day)


def set_timer(day: Day, now: datetime) -> None:
    is_watched = day.deal is not None or day.idle_before <= WATCHED_IDLE_DAYS
    times = [day.closes_at] if is_watched and not day.closed else []
    times += [now] if needs_par(day) and not day.closed else []
    times += [day.free_at or now] if day.outbox else []
    day.due_at = min(times, default=None)


def noon_of(closes_at: datetime, zone: str) -> datetime:
    """For the day that closes then. Its noon keeps its date through most changes of zone."""
    return (closes_at - timedelta(hours=12)).astimezone(zone_of(zone))


def monday_of(closes_at: datetime, zone: str) -> datetime:
    noon = noon_of(closes_at, zone)
    return datetime.combine(noon.date() - timedelta(days=noon.weekday()), time(12), noon.tzinfo)


def ends_a_week(closes_at: datetime, zone: str) -> bool:
    return monday_of(midnight_after(closes_at + SHORTEST, zone), zone) > monday_of(closes_at, zone)


def is_uncrowned(last_told: Day, day: Day, zone: str) -> bool:
    """Whether the week of the last summary ended before `day`, with no summary on its Sunday."""
    is_earlier = monday_of(last_told.closes_at, zone) < monday_of(day.closes_at, zone)
    return is_earlier and not ends_a_week(last_told.closes_at, zone)


def deal(day: Day, dealer: Dealer) -> None:
    day.deal = pack(dealer.components.deal(SEATS, None, dealer.chance).as_json())
    day.salt = dealer.chance.randbytes(32).hex()


def dealt(day: Day) -> DropsDeal:
    try:
        return DropsRules().read_deal(unpack(day.deal or b""), SEATS)
    except Refusal:
        raise Damaged from None


def is_damaged(day: Day) -> bool:
    if day.deal is None:
        return False
    try:
        dealt(day)
    except Damaged:
        return True
    return False


def seal(day: Day) -> str:
    return seal_of(dealt(day), day.salt or "")


def position_after(day: Day, moves: Sequence[str]) -> DropsPosition:
    try:
        return reduce(DropsPosition.play, moves, dealt(day).start())
    except Refusal:
        raise Damaged from None


def take(day: Day, position: DropsPosition, line: str) -> DropsPosition:
    """A member's move and the reply, which is the same for all who move alike."""
    position = position.play(line)
    tie_breaks = Random(f"{day.salt}:{','.join(position.moves)}")
    return position.play(choose_line(position.view, Level.NORMAL, tie_breaks))


async def work_out_par(day: Day, think: Think) -> int:
    """The median of `hard`'s games in the member's seat. It is the same whoever works it out."""
    scores, start = [], dealt(day).start()
    for game in range(PAR_GAMES):
        position = start
        while (outcome := position.view.outcome()) is None:
            guesses = Random(f"{day.salt}:par:{game}:{len(position.moves)}")
            position = take(day, position, await think(position.view, guesses))
        scores.append(outcome.scores[0])
    return median_low(scores)


def record(day: Day, moves: tuple[str, ...], players: Sequence[str]) -> Record:
    assert day.closed, "a record holds the whole deal"
    return Record(GAME, tuple(map(str, players)), dealt(day), moves, day.salt)


def own_turns(day: Day, moves: Sequence[str]) -> list[tuple[DropsView, Line, Random]]:
    """For Review. They hold views alone, so they give away no card that the member did not see."""
    position, turns = dealt(day).start(), []
    for number, turn in enumerate(position_after(day, moves).view.turns):
        if turn.seat == 0:
            turns.append((position.view, turn.line, Random(f"{day.key}:{number}")))
        position = position.play(turn.line)
    return turns


def squares(turns: Sequence[tuple[DropsView, Line, Random]]) -> str:
    """One for each turn, as Review judges it: as good as the best, nearly so, or a mistake."""

    def square(choice: Choice) -> str:
        best = (Comparison.BEST, Comparison.AS_GOOD_AS_BEST)
        return "🟥" if choice.is_mistake else "🟩" if choice.verdict(choice.taken) in best else "🟨"

    return "".join(square(judge(*turn)) for turn in turns)
