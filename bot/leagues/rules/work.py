"""What a league has to do next and when, and noting how Discord took it.

All of it follows from the stored league, so any process can carry on where another stopped.
"""

from collections.abc import Iterator
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from bot.leagues.model import OPEN, Holdup, League, LeaguePost, Stage
from bot.leagues.rules import season
from bot.leagues.rules.sign_up import show
from bot.runtime import outbox
from bot.runtime.outbox import Failed, Obstacle
from bot.storage.model import LONG_OUTAGE, Post, without_overlap
from bot.tables.table import Table

MAIN_MESSAGE = (LeaguePost.SIGN_UP, LeaguePost.STANDINGS)
"""Both show the league as it stands, in its one message."""
ARCHIVE_AFTER = timedelta(days=1)
"""Buttons can fail in an archived thread, so its players get a day to look at the result."""
_SHORTEST_REST, _LONGEST_REST = timedelta(seconds=2), timedelta(seconds=12)
_FIRST_PAUSE, _LONGEST_PAUSE = 5, 300
"""Seconds between tries at a thread."""
_NIGHT_PAUSE, _NIGHT_REFUSALS = 30, 7
"""A game night tries more often, and goes on without a table after two minutes."""
_NIGHT_TRIES = 24
"""If Discord is failing. They take as long as a long outage."""
_PATIENCE = 3
"""Tries without an answer before the organiser hears of it."""
_MOST_FAILURES = 200
"""Tries at a post, which take about six days."""
_WORTH_SHOWING = timedelta(minutes=1)


class Job(Enum):
    CANCEL = auto()
    FINISH_GAME = auto()
    SCORE = auto()
    POST = auto()
    OPEN_GAME = auto()
    ARCHIVE = auto()
    DELETE = auto()
    GIVE_BACK = auto()
    NEXT_ROUND = auto()
    DIGEST = auto()


class Step(NamedTuple):
    job: Job
    at: datetime
    fixture: int = 0


class HeldUp(NamedTuple):
    """Discord did not open a thread."""

    why: Holdup
    retry_after: float = 0
    channel_gone: bool = False


def unopened(league: League) -> list[int]:
    fixtures = enumerate(league.fixtures)
    return [number for number, each in fixtures if not (each.thread_id or each.ended_at)]


def _steps(league: League, now: datetime) -> Iterator[Step]:
    """The most urgent first."""
    fixtures = list(enumerate(league.fixtures))
    if league.unscored:
        yield Step(Job.SCORE, now)
    if league.outages:
        yield Step(Job.GIVE_BACK, now)
    if league.stage is Stage.SIGN_UP:
        yield Step(Job.CANCEL, league.ends_at)
    yield from (Step(Job.FINISH_GAME, league.ends_at, n) for n, f in fixtures if not f.ended_at)
    if league.round_at:
        yield Step(Job.NEXT_ROUND, min(league.round_at, league.ends_at))
    if league.digest_at and league.stage is Stage.PLAYING and not league.is_night:
        yield Step(Job.DIGEST, league.digest_at)
    if league.outbox:
        yield Step(Job.POST, league.posts_at or now)
    elif league.stage is Stage.CANCELLED:
        yield Step(Job.DELETE, now)
    yield from (Step(Job.OPEN_GAME, league.threads_at or now, n) for n in unopened(league))
    for number, fixture in fixtures:
        if fixture.thread_id and fixture.ended_at and not fixture.archived:
            yield Step(Job.ARCHIVE, fixture.ended_at + ARCHIVE_AFTER, number)


def next_step(league: League, now: datetime) -> Step | None:
    """What to do now."""
    return next((step for step in _steps(league, now) if step.at <= now), None)


def schedule(league: League, now: datetime) -> None:
    """Set the league's timer. While it is leased or at rest, nobody else has anything to do."""
    if not outbox.has_lapsed(league, now):
        league.due_at = league.free_at
    else:
        league.due_at = min((step.at for step in _steps(league, now)), default=None)


def claim(league: League, now: datetime, process: str) -> None:
    """Take or renew the lease while there is work to do now, and give it up afterwards."""
    if next_step(league, now):
        outbox.take_lease(league, now, process)
    elif league.lease_holder == process or outbox.has_lapsed(league, now):
        outbox.release(league)


def rest(league: League, now: datetime, worked_since: datetime) -> None:
    """Leave the processor and Discord's rate limit to other games. A busy bot rests longer."""
    pause = min(max(3 * (now - worked_since), _SHORTEST_REST), _LONGEST_REST)
    outbox.release(league, retry_at=now + pause)


def give_back(league: League, now: datetime) -> None:
    """Put off what lies ahead by the time that the bot was down, or end a night."""
    before = league.ends_at
    for start, end in without_overlap(league.outages, league.given_back_until or league.created_at):
        _put_off(league, start, end - start)
        league.given_back_until = end
    if league.given_back_until and league.given_back_until > now + _WORTH_SHOWING:
        _put_off(league, now, now - league.given_back_until)  # the machine's clock was ahead
        league.given_back_until = now
    if any(end - start >= LONG_OUTAGE for start, end in league.outages):
        season.cut_off(league, now)
    league.outages = ()
    if league.round_at or abs(league.ends_at - before) > _WORTH_SHOWING:
        show(league)


def _put_off(league: League, after: datetime, span: timedelta) -> None:
    if league.ends_at > after and league.ended_by is None:
        league.ends_at += span
    if league.round_at and league.round_at > after:
        league.round_at += span


def opened(league: League, now: datetime, number: int, table: Table) -> None:
    season.note_game(league, now, number, table)
    if league.holdup or (league.round > 1 and not unopened(league)):
        show(league)
    season.end_holdup(league)


def held_up(league: League, now: datetime, trouble: HeldUp) -> None:
    """Try again later. The organiser hears of each kind of trouble once in a season."""
    if trouble.channel_gone:
        _abandon(league, now)
        return
    longest = _NIGHT_PAUSE if league.is_night else _LONGEST_PAUSE
    pause = min(_FIRST_PAUSE * 2 ** min(league.refusals, 10), longest)
    league.refusals += 1
    will_pass = trouble.why in (Holdup.NO_ANSWER, Holdup.TOO_FAST)
    if league.is_night and league.refusals >= _NIGHT_REFUSALS and not will_pass:
        for number in unopened(league):
            season.note_game(league, now, number, None)
        return
    if league.refusals >= _NIGHT_TRIES:
        season.cut_off(league, now)
    league.threads_at = now + timedelta(seconds=trouble.retry_after or pause)
    is_a_hiccup = trouble.why is Holdup.NO_ANSWER and league.refusals < _PATIENCE
    if is_a_hiccup or trouble.why is league.holdup or not unopened(league):
        return
    league.holdup = trouble.why
    show(league)
    if trouble.why not in league.holdups_told:
        outbox.owe(league, LeaguePost.NOTICE)


def _abandon(league: League, now: datetime) -> None:
    """A deleted channel takes its threads with it, so there is nothing to wait for."""
    league.ends_at = min(league.ends_at, now)


def posted(
    league: League, now: datetime, post: Post, message_id: int | None, told: Holdup | None
) -> None:
    outbox.settle(league, now, post)
    league.posts_at = None
    if post.kind in MAIN_MESSAGE and not outbox.owes(league, LeaguePost.SIGN_UP):
        league.message_id = message_id
    elif post.kind == LeaguePost.NOTICE and told:
        league.holdups_told.add(told)


def post_failed(league: League, now: datetime, post: Post, failure: Failed) -> None:
    if failure.obstacle is Obstacle.DELETED:
        _abandon(league, now)
        outbox.settle(league, now, post)
    elif failure.message_gone and post.kind in MAIN_MESSAGE:
        league.message_id = None
        outbox.settle(league, now, post)
        # A block edits old standings too, which is no reason to bring them back.
        is_news = league.stage is Stage.FINISHED and now < league.ends_at + ARCHIVE_AFTER
        if league.stage in OPEN or is_news:
            post_afresh(league)
    elif failure.message_gone or league.failures >= _MOST_FAILURES:
        outbox.settle(league, now, post)
    else:
        if post.kind != LeaguePost.SIGN_UP:  # what follows that edits it, or links to it
            league.outbox.sort(key=lambda owed: owed == post)  # the others may get through
        # Only the posts pause: the season goes on.
        league.posts_at = outbox.count_failure(league, now, failure.retry_after)
        outbox.release(league)


def post_afresh(league: League) -> None:
    """Owe the main message as a new one. No change replaces that post, so it keeps its nonce."""
    league.message_id = None
    if not outbox.owes(league, LeaguePost.SIGN_UP):
        outbox.drop(league, LeaguePost.STANDINGS)
        outbox.owe(league, LeaguePost.SIGN_UP)
        league.outbox.insert(0, league.outbox.pop())  # before any post that links to it


def try_again(league: League, now: datetime) -> None:
    """Someone is looking, and may have just mended what was wrong or deleted the message."""
    league.posts_at = None
    if league.holdup is not Holdup.TOO_FAST:
        league.threads_at = None
    (show if league.message_id else post_afresh)(league)


def archived(league: League, now: datetime, number: int) -> None:
    league.fixtures[number].archived = True
