"""Noting on a table how a post went, and which old board it outdates."""

import math
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.engine.protocol import play_all
from bot.runtime import outbox
from bot.runtime.outbox import Failed
from bot.storage.model import Post
from bot.tables.model import Event, PostKind, Status
from bot.tables.rules import clock, lifecycle
from bot.tables.table import Table

_EDIT_TRIES = 3
_WATCHED_PAUSE = 15
"""Seconds between tries, at the most, while players sit and wait."""
_SLOW = timedelta(seconds=10)
"""A board that took this long to appear shows too early a deadline."""


class Showing(NamedTuple):
    """What a lobby, board or result showed when it was posted."""

    channel_id: int
    message_id: int
    status: Status
    moves: int
    told: tuple[int, int] | None
    notified: bool


class Outdated(NamedTuple):
    channel_id: int
    message_id: int
    turns: range | None
    """Those that it told of and the next one does not. None for a lobby, which keeps its text."""
    awaited: int = 0
    """The turn that was to be played from it."""
    is_spare: bool = False
    """A newer message shows the same turn, and tells all that this one did."""


def _since_mover(table: Table, done: int, told_until: int) -> int:
    return min(told_until, max(0, done - len(table.seats) + 1))


def first_untold(table: Table) -> int:
    """The first turn that a board should tell of: all since the mover's last, and none unseen."""
    done = table.view.turns_done
    if table.told_until == done:
        return table.told_from
    if table.keeps_old_boards:  # they tell the earlier ones
        return table.told_until
    return _since_mover(table, done, table.told_until)


def showing(table: Table, message_id: int, notified: bool) -> Showing:
    has_board = table.status in (Status.PLAYING, Status.PAUSED, Status.FINISHED)
    told = (first_untold(table), table.view.turns_done) if has_board else None
    # A result or an invitation is announced once, even if nobody could be notified.
    notified = notified or table.status is not Status.PLAYING
    return Showing(table.channel_id, message_id, table.status, len(table.moves), told, notified)


def to_log(table: Table, until: int) -> range:
    """The turns that the current board keeps, once a newer one tells of those from `until` on."""
    first = table.told_from if table.logged_until is None else table.logged_until
    return range(first, max(first, until))


def shown(table: Table, now: datetime, post: Post, showed: Showing) -> Outdated | None:
    """Note a posted board, and return the message that it outdates."""
    # A game that release 1.1.0 began has had boards, but no log.
    had_board = table.logged_until is not None or table.told_until > 0
    awaited = table.told_until
    logged = to_log(table, showed.told[0] if showed.told else awaited)
    older = _replaced(table, now, post, showed)
    if older == showed.message_id:  # a newer one was quicker
        turns = range(0) if showed.told else None
        return Outdated(showed.channel_id, older, turns, awaited, is_spare=True)
    if had_board or showed.told:
        table.logged_until = logged.stop if older else logged.start
    if older is None:
        return None
    is_spare = not logged and showed.told is not None and showed.told[1] == awaited
    return Outdated(showed.channel_id, older, logged if had_board else None, awaited, is_spare)


def _replaced(table: Table, now: datetime, post: Post, showed: Showing) -> int | None:
    """The table may have moved on while the message was on its way."""
    outbox.settle(table, now, post)
    if (table.status, len(table.moves)) == (showed.status, showed.moves):
        table.waiting.notified |= showed.notified
        _start_clock(table, now)
    if showed.channel_id != table.channel_id or showed.message_id < (table.message_id or 0):
        return showed.message_id
    table.told_from, table.told_until = showed.told or (table.told_from, table.told_until)
    older, table.message_id, table.stranded_at = table.message_id, showed.message_id, None
    return older if older != showed.message_id else None


def _start_clock(table: Table, now: datetime) -> None:
    """A turn's time runs from when its board appears."""
    if table.status is Status.PLAYING and table.waiting.unseen:
        if now - table.clock_since > _SLOW and clock.TIMINGS[table.options.pace].limit:
            outbox.owe(table, PostKind.REFRESH)
        table.clock_since, table.waiting.unseen = now, False


def told(table: Table, now: datetime, post: Post, message_id: int | None) -> None:
    """Note any other post. One with buttons may have lost its point on the way."""
    still_owed = post in table.outbox
    outbox.settle(table, now, post)
    if message_id is None:
        return
    if post.kind == PostKind.OFFER and still_owed:
        table.seats[post.seat or 0].offer_message_id = message_id
    elif post.kind == PostKind.OFFER:
        outbox.owe(table, PostKind.OFFER_CLOSED, post.seat, Event.WITHDRAWN, message_id)
    elif post.kind == PostKind.INVITE and still_owed:
        table.invite_id = message_id
    elif post.kind == PostKind.INVITE:
        outbox.owe(table, PostKind.INVITE_CLOSED, message_id=message_id)


def edit_is_needed(table: Table) -> bool:
    """Whether players may be unable to go on from the message as it was before the edit."""
    return table.mid_turn if table.status is Status.PLAYING else table.status is Status.LOBBY


def failed(
    table: Table, now: datetime, post: Post, failure: Failed, channel_id: int, awaited: bool
) -> None:
    """`awaited` says that someone has just pressed, and is looking for the outcome."""
    passing = failure.passing
    if failure.obstacle:
        lifecycle.strand(table, now, failure.obstacle, channel_id)
    elif post.kind == PostKind.REFRESH and (not passing or table.failures >= _EDIT_TRIES):
        # An edit must not hold up the clocks: show what is new afresh, or do without.
        if awaited or (passing and edit_is_needed(table)):
            lifecycle.repost(table, now)
        else:
            outbox.settle(table, now, post)
    elif passing or (post.kind == PostKind.BOARD and not failure.message_gone):
        longest = _WATCHED_PAUSE if clock.is_watched(table) else math.inf
        outbox.retry_later(table, now, failure.retry_after, longest)
    else:
        outbox.settle(table, now, post)


def left_over(table: Table, message_id: int, number: int) -> Outdated:
    """A board that was left as it was after `number` moves. Each person's turn has one."""
    awaited = play_all(table.dealt.start(), table.moves[:number]).view.turns_done
    done = table.view.turns_done
    by_people = [turn for turn in range(done) if table.holder_in(turn).by_person or table.anyone]
    before = max((turn for turn in by_people if turn < awaited), default=0)
    after = min((turn for turn in by_people if turn > awaited), default=done)
    turns = range(_since_mover(table, awaited, before), _since_mover(table, after, awaited))
    return Outdated(table.channel_id, message_id, turns, awaited)
