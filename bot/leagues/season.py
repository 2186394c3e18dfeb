"""A season's games, its end, and people who drop out of it."""

from collections.abc import Iterable
from datetime import datetime

from bot.engine.errors import Refusal
from bot.engine.protocol import Components
from bot.leagues import standings
from bot.leagues.sign_up import entrant_of, show
from bot.storage.league_models import OPEN, League, Stage
from bot.storage.models import UNFINISHED, Event, Pace, PostKind, Presence, Seat
from bot.tables import endings, lifecycle, opening, outbox, ratings, turns
from bot.tables.labels import FORGOTTEN
from bot.tables.table import Member, Table, Unreadable
from bot.text import phrase

GAME = "drops"


def origin(league: League, number: int) -> str:
    return f"league:{league.key}:{number}"


def table_for(
    league: League, number: int, thread_id: int, now: datetime, components: Components
) -> Table:
    """A fixture's game, dealt. It has no host, since nobody may end it."""
    options = opening.Options(pace=Pace.DAILY, language=league.language)
    table = opening.new_table(GAME, options, league.guild_id, thread_id, Member(0, ""), now)
    table.host_id, table.parent_id = None, league.channel_id
    table.league, table.origin = league.key, origin(league, number)
    table.seats = []
    for entrant in (league.entrants[each] for each in league.fixtures[number].entrants):
        presence = Presence.LEFT if entrant.withdrawn else Presence.HERE
        table.seats.append(Seat(entrant.name, entrant.user_id, entrant.username, presence=presence))
    opening.deal(table, now, components)
    lifecycle.count_heads(table, now)
    return table


def play_out(table: Table, now: datetime) -> None:
    """The season is over. Nobody is rated on a game that the computer played almost alone."""
    table.rated = ratings.is_binding(table)
    try:
        turns.play_out(table, now)
    except Unreadable:
        endings.close(table, now, Event.ENDED)


def note_game(league: League, now: datetime, number: int, table: Table | None) -> None:
    """Take over a table's thread and result. Without a table, the game never opens."""
    fixture = league.fixtures[number]
    if fixture.ended_at is not None:
        return
    if table is not None:
        fixture.thread_id = table.channel_id
        if table.status in UNFINISHED:
            return
        fixture.results = standings.results_of(table)
        _follow_renames(league, table)
    fixture.ended_at = now
    show(league)
    if all(each.ended_at for each in league.fixtures):
        league.stage, league.ends_at = Stage.FINISHED, min(league.ends_at, now)
        league.holdup = None
        outbox.drop(league, PostKind.NOTICE)
        outbox.owe(league, PostKind.SUMMARY)


def _follow_renames(league: League, table: Table) -> None:
    for seat in table.seats:
        if seat.user_id is not None and (entrant := entrant_of(league, seat.user_id)):
            entrant.name, entrant.username = seat.name, seat.username


def note_games(league: League, now: datetime, tables: Iterable[Table]) -> None:
    by_origin = {table.origin: table for table in tables}
    for number in range(len(league.fixtures)):
        if table := by_origin.get(origin(league, number)):
            note_game(league, now, number, table)
    league.unscored = False


def require_may_end(league: League, now: datetime, user_id: int, moderates: bool) -> None:
    if league.stage not in OPEN or league.ends_at <= now:
        raise Refusal(phrase("This league has ended already."))
    if user_id != league.organiser_id and not moderates:
        raise Refusal(phrase("Only the organiser or a moderator can end the league."))


def end(league: League, now: datetime, member: Member, moderates: bool) -> None:
    """Bring the end date forward to now."""
    require_may_end(league, now, member.id, moderates)
    league.ends_at, league.ended_by_id, league.ended_by = now, member.id, member.name
    if league.stage is Stage.SIGN_UP:
        cancel(league, now)


def cancel(league: League, now: datetime) -> None:
    """Close a sign-up whose time is up. The season before can then be followed by another."""
    if league.stage is Stage.SIGN_UP:
        league.stage, league.follows = Stage.CANCELLED, None
        show(league)


def withdraw(league: League, now: datetime, user_id: int) -> None:
    """For someone who is blocked. The points that they have earned stay in the table."""
    entrant, organises = entrant_of(league, user_id), league.organiser_id == user_id
    if entrant and league.stage is Stage.SIGN_UP:
        league.entrants.remove(entrant)
    elif entrant:
        entrant.withdrawn = True
    if organises:
        # Someone has to be able to start it. A season under way needs no organiser.
        heirs = league.entrants if league.stage is Stage.SIGN_UP else []
        league.organiser_id = heirs[0].user_id if heirs else None
    if league.stage is Stage.SIGN_UP and (entrant or organises):
        show(league)


def forget(league: League, now: datetime, user_id: int) -> None:
    withdraw(league, now, user_id)
    if entrant := entrant_of(league, user_id):
        entrant.user_id, entrant.name, entrant.username = None, str(FORGOTTEN), ""
    if league.ended_by_id == user_id:
        league.ended_by_id, league.ended_by = None, str(FORGOTTEN)
    if league.stage in OPEN:
        show(league)
