"""The games of a season or a game night, its end, and people who drop out of it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from bot.chat.model import Member
from bot.engine.errors import Refusal
from bot.games import Dealer
from bot.leagues.model import OPEN, Fixture, League, LeaguePost, Stage
from bot.leagues.rules import pairings, sign_up, standings
from bot.leagues.rules.sign_up import WEEK, show, show_below
from bot.leagues.rules.terms import terms_of
from bot.runtime import outbox
from bot.settings.model import Pace
from bot.tables.labels import FORGOTTEN
from bot.tables.model import UNFINISHED, Event, Options, Presence, Seat
from bot.tables.rules import endings, lifecycle, opening, seating, turns
from bot.tables.table import Table
from bot.text import phrase

GAME = "drops"
BREAK = timedelta(minutes=1)
"""Between two rounds of a game night."""


def origin(league: League, number: int) -> str:
    return f"league:{league.key}:{number}"


def table_for(league: League, number: int, thread_id: int, now: datetime, dealer: Dealer) -> Table:
    """A fixture's game, dealt. It has no host, since nobody may end it."""
    pace = Pace.NIGHT if league.is_night else Pace.DAILY
    options = Options(pace=pace, language=league.language)
    table = opening.new_table(GAME, options, league.guild_id, thread_id, Member(0, ""), now)
    table.host_id, table.parent_id = None, league.channel_id
    table.league, table.origin = league.key, origin(league, number)
    table.seats = []
    for entrant in (league.entrants[each] for each in league.fixtures[number].entrants):
        gone = Seat(str(FORGOTTEN), entrant.user_id, presence=Presence.LEFT)
        here = Seat(entrant.name, entrant.user_id, entrant.username)
        table.seats.append(gone if entrant.withdrawn else here)
        if entrant.user_id and entrant.removed_by:
            table.remember(table.member(entrant.user_id), Presence.REMOVED)
    table.terms = terms_of(table)
    opening.deal(table, now, dealer)
    lifecycle.count_heads(table, now)
    return table


def note_game(league: League, now: datetime, number: int, table: Table | None) -> None:
    """Take over a table's thread and result. Without a table, the game never opens."""
    fixture = league.fixtures[number]
    if fixture.ended_at is not None:
        return
    was_unopened = fixture.thread_id is None
    if table is not None:
        fixture.thread_id = table.channel_id
    if table is None or table.status not in UNFINISHED:
        if table is not None and any(news.event is Event.CUT_OFF for news in table.news):
            cut_off(league, now)
        fixture.ended_at = now
        league.digest_at = league.digest_at or now + WEEK  # a season begun under schema 0002
        if table is not None and not fixture.cut_off:
            _take_results(league, fixture, table)
        show(league)
    if all(each.ended_at for each in league.fixtures):
        _end_round(league, now)
    elif was_unopened and all(each.thread_id or each.ended_at for each in league.fixtures):
        _announce_games(league, now)


def cut_off(league: League, now: datetime) -> None:
    """Nobody waits out long trouble, so a game night ends with the rounds that are complete."""
    if not league.is_night or league.stage is not Stage.PLAYING:
        return
    league.ends_at = min(league.ends_at, now)
    if not all(fixture.ended_at for fixture in pairings.last_round(league)):
        for fixture in pairings.last_round(league):
            fixture.cut_off, fixture.results = True, ()


def last_rule(fixture: Fixture, table: Table) -> Callable[[Table, datetime], None]:
    """How a game ends that its league can wait for no longer."""
    if fixture.cut_off or table.failures:
        return endings.cut_off
    return endings.end_as_it_stands if table.obstacle else turns.play_out


def _take_results(league: League, fixture: Fixture, table: Table) -> None:
    fixture.results = standings.results_of(table)
    fixture.thread_lost = bool(table.obstacle)
    for seat, number in zip(table.seats, fixture.entrants, strict=True):
        entrant = league.entrants[number]
        if seat.user_id == entrant.user_id and seat.username:
            entrant.name, entrant.username = seat.name, seat.username
        if not seat.by_person and entrant.joined_in < fixture.round:
            entrant.withdrawn = True


def _announce_games(league: League, now: datetime) -> None:
    if league.ends_at <= now:
        return
    if league.round <= 1:
        show_below(league)
    if league.is_night:
        outbox.owe(league, LeaguePost.SEATING)


def end_holdup(league: League) -> None:
    league.holdup, league.refusals, league.threads_at = None, 0, None
    outbox.drop(league, LeaguePost.NOTICE)


def _end_round(league: League, now: datetime) -> None:
    """A season is one round."""
    end_holdup(league)
    outbox.drop(league, LeaguePost.SEATING, LeaguePost.DIGEST)
    if sign_up.has_round_ahead(league, now):  # too few may still be enough after the break
        league.round_at = now + BREAK
    else:
        _finish(league, now)
    if league.is_night:
        show_below(league)
    else:
        outbox.owe(league, LeaguePost.SUMMARY)


def _finish(league: League, now: datetime) -> None:
    league.stage, league.ends_at = Stage.FINISHED, min(league.ends_at, now)
    for winner in standings.winners(league):
        league.entrants[winner].champion = True


def next_round(league: League, now: datetime, chance: Random) -> None:
    """The break is over: seat everyone who is present, or end the night."""
    if league.round_at is None or min(league.round_at, league.ends_at) > now:
        return  # another process came first
    league.round_at = None
    if sign_up.has_round_ahead(league, now) and not sign_up.waiting_for_more(league):
        league.fixtures += pairings.next_fixtures(league, chance)
    else:
        _finish(league, now)
    show(league)


def digest(league: League, now: datetime) -> None:
    """A week has passed. One in which no game ended has no news."""
    if league.digest_at is None or league.digest_at > now:
        return
    since, league.digest_at = league.digest_at - WEEK, now + WEEK
    if any(fixture.ended_at and fixture.ended_at >= since for fixture in league.fixtures):
        outbox.owe(league, LeaguePost.DIGEST)


def note_games(league: League, now: datetime, tables: Iterable[Table]) -> None:
    by_origin = {table.origin: table for table in tables}
    for number in range(len(league.fixtures)):
        if table := by_origin.get(origin(league, number)):
            note_game(league, now, number, table)
    league.unscored = False


def require_may_manage(league: League, now: datetime, user_id: int, moderates: bool) -> None:
    if league.stage not in OPEN or league.ends_at <= now:
        # Translators: a league or a game night.
        raise Refusal(phrase("That has ended already."))
    sign_up.require_organiser(league, user_id, moderates)


def end(league: League, now: datetime, member: Member, moderates: bool) -> None:
    """Bring the end date forward to now."""
    require_may_manage(league, now, member.id, moderates)
    league.ends_at, league.ended_by_id, league.ended_by = now, member.id, member.name
    if league.stage is Stage.SIGN_UP:
        cancel(league, now)


def remove(league: League, now: datetime, user_id: int, by: Member, moderates: bool) -> None:
    """The points that they have earned stay in the table."""
    require_may_manage(league, now, by.id, moderates)
    if (entrant := sign_up.entrant_of(league, user_id)) is None or entrant.removed_by:
        raise Refusal(phrase("That member is not taking part."))
    entrant.removed_by_id, entrant.removed_by = by.id, by.name
    _take_off(league, user_id)


def cancel(league: League, now: datetime) -> None:
    """Close a sign-up whose time is up. The season before can then be followed by another."""
    if league.stage is Stage.SIGN_UP:
        league.stage, league.follows = Stage.CANCELLED, None
        show(league)


def withdraw(league: League, now: datetime, user_id: int) -> None:
    """For someone who is blocked. The points that they have earned stay in the table."""
    _take_off(league, user_id)
    show(league)


def _take_off(league: League, user_id: int) -> None:
    if entrant := sign_up.entrant_of(league, user_id):
        sign_up.take_out(league, entrant)
    if league.organiser_id == user_id:
        # Someone has to be able to start it. A season under way needs no organiser.
        heirs = pairings.present(league) if league.stage is Stage.SIGN_UP else []
        league.organiser_id = league.entrants[heirs[0]].user_id if heirs else None


def unseat(table: Table, now: datetime, user_id: int) -> None:
    """The computer takes a blocked member's seat, and the boards stop naming them."""
    for seat in table.seats_of(user_id):
        seat.name, seat.username = str(FORGOTTEN), ""
    seating.depart(table, now, user_id)


def drop_leavers(league: League, now: datetime, user_ids: Collection[int]) -> None:
    """They have left the server since they signed up."""
    for user_id in user_ids if league.stage is Stage.SIGN_UP else ():
        withdraw(league, now, user_id)


def _hide(league: League, user_ids: Collection[int]) -> None:
    for each in league.entrants:
        if each.user_id in user_ids:
            each.user_id, each.name, each.username = None, str(FORGOTTEN), ""
        if each.removed_by_id in user_ids:
            each.removed_by_id, each.removed_by = None, str(FORGOTTEN)
    if league.ended_by_id in user_ids:
        league.ended_by_id, league.ended_by = None, str(FORGOTTEN)


def without_names(league: League, user_ids: Collection[int]) -> League:
    """A copy for showing, in which these members look as if they were forgotten."""
    shown = replace(league, entrants=[replace(each) for each in league.entrants])
    _hide(shown, user_ids)
    return shown


def forget(league: League, now: datetime, user_id: int) -> None:
    _take_off(league, user_id)
    _hide(league, [user_id])
    if league.stage in OPEN:
        show(league)
