"""Finding and saving tables. A save succeeds only against the version that was read."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from bot.chat.model import Member, Venue
from bot.settings.model import Preferences
from bot.settings.schema import people, servers
from bot.storage.database import Database
from bot.storage.versioned import Statements, Values, VersionedStore, from_row, values_of
from bot.tables.labels import FORGOTTEN
from bot.tables.model import (
    ACTIVE,
    SEATLESS,
    UNFINISHED,
    Options,
    Presence,
    RatedPlace,
    Seat,
    Status,
)
from bot.tables.results import recording
from bot.tables.schema import games, results, seats
from bot.tables.table import Table, Terms

_OF_SERVER = servers.c.guild_id == games.c.guild_id
_OLD_BOARDS = sa.select(servers.c.old_boards).where(_OF_SERVER).label("old_boards")
_other = games.alias()
_HAS_OTHERS = sa.exists().where(
    _other.c.waits_for == games.c.waits_for, _other.c.key != games.c.key
)
# One statement reads a whole table, so it is consistent without a transaction.
_WHOLE = (
    sa.select(games, seats, people, _OLD_BOARDS, _HAS_OTHERS.label("has_others"))
    .select_from(games.outerjoin(seats).outerjoin(people, people.c.id == seats.c.user_id))
    .order_by(games.c.key, seats.c.number)
)
_BY_KEY = _WHOLE.where(games.c.key == sa.bindparam("wanted"))
_BY_CHANNEL = _WHOLE.where(games.c.holds_channel == sa.bindparam("wanted"))
_OPEN = seats.c.closed == sa.false()
_HOLDS_CHANNEL = games.c.holds_channel > 0  # IS NOT NULL would read every game of the server
_WAITING = games.select().where(
    games.c.waits_for == sa.bindparam("who"), games.c.key != sa.bindparam("but")
)
_PUBLIC = games.c.venue != Venue.PRIVATE
_RATED = (games.c.status == Status.FINISHED) & games.c.rated


def _open_games(user_id: int) -> sa.Select[str]:
    return sa.select(seats.c.game_key).where(seats.c.user_id == user_id, _OPEN)


def _rated_on(guild_id: int, game: str, until: datetime | None) -> sa.ColumnElement[bool]:
    rated = (games.c.guild_id == guild_id) & (games.c.game == game) & _RATED
    return rated if until is None else rated & (games.c.moved_at <= until)


def _without_seats(row: sa.RowMapping) -> Table:
    table = from_row(Table, games, row)
    table.options = from_row(Options, games, row)
    return table


def _build(rows: Sequence[sa.RowMapping]) -> Table:
    """From one row for each seat."""
    table = _without_seats(rows[0])
    table.keeps_old_boards = rows[0]["old_boards"] == "keep"
    table.mover_has_others = rows[0]["has_others"]
    for row in rows:
        if row[seats.c.name] is not None:
            seat = from_row(Seat, seats, row)
            (table.others if seat.presence in SEATLESS else table.seats).append(seat)
        if (user_id := row[people.c.id]) is not None:
            table.preferences[user_id] = from_row(Preferences, people, row)
    return table


def _involves(table: Table, user_id: int) -> bool:
    if user_id in table.players:
        return table.status is not Status.ENDED
    is_asked = user_id in (*table.invited, *(seat.offered_to for seat in table.seats))
    # A league game still counts for someone who has left it.
    has_left = bool(table.league and table.seats_of(user_id))
    may_return = has_left and not table.has_row(user_id, Presence.REMOVED)
    return table.status in ACTIVE and (is_asked or table.anyone or may_return)


class Organiser:
    """A feature that opens tables of its own overrides these."""

    def terms_of(self, table: Table) -> Terms:
        return table.terms

    def on_ending(self, table: Table, now: datetime) -> Sequence[sa.Executable]:
        """What else to write in the transaction in which a table ends."""
        return ()

    async def has_stake(self, table: Table, user_id: int) -> bool:
        """Whether this table's result matters to someone, even if they do not sit at it."""
        return False

    async def note_return(self, table: Table, user_id: int) -> None:
        """A player has taken their seat back."""

    async def note_removal(self, table: Table, user_id: int, moderator: Member) -> None:
        """A player has been sent away for good."""

    async def require_thread_free(self, parent_id: int, thread_id: int) -> None:
        """Refuse if it needs this thread for a later table."""


class TableStore(VersionedStore[Table]):
    kind, table, people = Table, games, seats.c.game_key

    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self.organiser = Organiser()

    @classmethod
    def row(cls, table: Table) -> Values:
        stored = values_of(table, games) | values_of(table.options, games)
        return stored | {"holds_channel": table.held_channel}

    @classmethod
    def people_rows(cls, table: Table) -> list[Values]:
        everyone = enumerate(table.everyone)
        closed = table.status not in UNFINISHED and table.obstacle is None
        of_game = {"game_key": table.key, "closed": closed}
        return [{**of_game, "number": n, **vars(seat)} for n, seat in everyone]

    async def _load(self, query: sa.Executable, **values: Any) -> list[Table]:
        rows = (row._mapping for row in await self._database.read(query, values))
        tables = [_build(list(its)) for _, its in groupby(rows, lambda row: row[games.c.key])]
        for table in tables:
            table.terms = self.organiser.terms_of(table)
            self.as_stored(table)
        return tables

    async def get(self, key: str) -> Table | None:
        return await self._first(_BY_KEY, wanted=key)

    async def active_in(self, channel_id: int) -> Table | None:
        return await self._first(_BY_CHANNEL, wanted=channel_id)

    async def waiting_for(self, user_id: int, but: str) -> list[Table]:
        """Without their seats, as a move asks only where they are and how urgent."""
        rows = await self._database.read(_WAITING, {"who": user_id, "but": but})
        return [_without_seats(row._mapping) for row in rows]

    async def by_origin(self, origin: str) -> Table | None:
        return await self._first(_WHOLE.where(games.c.origin == origin))

    async def of_league(self, league: str) -> list[Table]:
        return await self._load(_WHOLE.where(games.c.league == league))

    async def newest_on(self, guild_id: int, statuses: Iterable[Status], most: int) -> list[Table]:
        """A server's active tables of these statuses, the most recently played first."""
        keys = (
            sa.select(games.c.key)
            .where(games.c.guild_id == guild_id, _HOLDS_CHANNEL)
            .where(games.c.status.in_(statuses))
            .order_by(games.c.moved_at.desc())
            .limit(most)
        )
        tables = await self._load(_WHOLE.where(games.c.key.in_(keys)))
        return sorted(tables, key=lambda table: table.moved_at, reverse=True)

    async def last_in(self, channel_id: int, statuses: Iterable[Status]) -> Table | None:
        """The most recently played game of these statuses. A lobby that never started is none."""
        keys = await self._database.read(
            sa.select(games.c.key)
            .where(games.c.channel_id == channel_id)
            .where(games.c.status.in_(statuses), games.c.deal.is_not(None), _PUBLIC)
            .order_by(games.c.moved_at.desc(), games.c.message_id.desc().nulls_last())
            .limit(1)
        )
        return await self.get(keys[0].key) if keys else None

    async def unfinished_of(self, user_id: int) -> list[Table]:
        """Also a finished game whose result could not be posted."""
        mine = _open_games(user_id).where(seats.c.presence.in_((Presence.HERE, Presence.ABSENT)))
        untold = (games.c.status == Status.FINISHED) & games.c.obstacle.is_not(None)
        return await self._load(
            _WHOLE.where(games.c.key.in_(mine), games.c.status.in_(UNFINISHED) | untold)
        )

    async def involving(self, user_id: int) -> list[Table]:
        """Those too that ask this account to play, or in which it has helped or may want back."""
        offering = sa.select(seats.c.game_key).where(seats.c.offered_to == user_id)
        query = _WHOLE.where(games.c.key.in_(_open_games(user_id).union(offering)))
        return [table for table in await self._load(query) if _involves(table, user_id)]

    async def count_seats(self, user_id: int, statuses: Iterable[Status]) -> int:
        query = (
            sa.select(sa.func.count())
            .select_from(seats.join(games))
            .where(seats.c.user_id == user_id, _OPEN)
            .where(seats.c.presence == Presence.HERE, ~seats.c.guest)
            .where(games.c.status.in_(statuses), _PUBLIC)
        )
        return int((await self._database.read(query))[0][0])

    async def keys_naming(self, user_id: int) -> list[str]:
        """Every table that holds this account's id. A host always has a row."""
        named = (seats.c.user_id == user_id) | (seats.c.offered_to == user_id)
        rows = await self._database.read(sa.select(seats.c.game_key).where(named).distinct())
        return [row.game_key for row in rows]

    async def active_on(self, guild_id: int) -> dict[int, str]:
        """The keys of a server's active tables, by channel."""
        query = sa.select(games.c.channel_id, games.c.key).where(
            games.c.guild_id == guild_id, _HOLDS_CHANNEL
        )
        return {row.channel_id: row.key for row in await self._database.read(query)}

    async def count_by_status(self) -> dict[Status, int]:
        """This reads every game. An index would mislead SQLite's plans for the other queries."""
        counts = (sa.func.count().filter(games.c.status == status) for status in Status)
        [row] = await self._database.read(sa.select(*counts).select_from(games))
        return dict(zip(Status, row, strict=True))

    async def keys_in_progress(self) -> list[str]:
        """The games that are unfinished or still owe a post, or whose status makes no sense."""
        closed = games.c.status.in_(set(Status) - set(UNFINISHED))
        return await self.keys(~closed | (games.c.outbox != []))

    async def save(self, table: Table, together_with: Statements = ()) -> None:
        """Raises Conflict if it was changed meanwhile, or its channel or origin is taken."""
        await super().save(table, [*((each, {}) for each in recording(table)), *together_with])

    async def forget_results(self, user_id: int) -> bool:
        """Take a person out of all closed games at once, and delete their private ones."""
        theirs = games.c.key.in_(sa.select(seats.c.game_key).where(seats.c.user_id == user_id))
        closed = games.c.status.not_in(UNFINISHED)
        seatless = seats.c.presence.in_(SEATLESS)
        anonymous = {
            "user_id": None,
            "username": "",
            "name": sa.case((seats.c.guest, seats.c.name), else_=str(FORGOTTEN)),
            "presence": sa.case((seatless, seats.c.presence), else_=Presence.LEFT.value),
        }
        in_closed_game = sa.exists().where(games.c.key == seats.c.game_key, closed)
        statements = (
            # First, so that a save waits for us, and then cannot write back the seats that it read.
            games.update().where(theirs).values(version=games.c.version + 1),
            results.delete().where(results.c.user_id == user_id),
            games.delete().where(theirs, games.c.venue == Venue.PRIVATE),
            games.update().where(theirs, closed, games.c.host_id == user_id).values(host_id=None),
            seats.update().where(seats.c.user_id == user_id, in_closed_game).values(anonymous),
        )

        def write(connection: sa.Connection) -> bool:
            return sum(connection.execute(each).rowcount for each in statements) > 0

        return await self._database.run(write, atomic=True)

    async def rename(self, user_id: int, guild_id: int, name: str, username: str) -> bool:
        """Whether any game knew them by another name. Nicknames belong to one server."""
        outdated = (seats.c.name != name) | (seats.c.username != username)
        here = sa.exists().where(games.c.key == seats.c.game_key, games.c.guild_id == guild_id)
        theirs = seats.update().where(seats.c.user_id == user_id, ~seats.c.guest, outdated, here)
        return bool(await self._database.write(theirs.values(name=name, username=username)))

    async def count_rated(self, guild_id: int, game: str, until: datetime | None) -> int:
        query = sa.select(sa.func.count()).where(_rated_on(guild_id, game, until))
        return int((await self._database.read(query))[0][0])

    async def rated_places(
        self, guild_id: int, game: str, most: int, until: datetime | None = None
    ) -> list[RatedPlace]:
        """The rated players of a server's last `most` rated games, oldest first."""
        recent = (
            sa.select(games.c.key, games.c.moved_at, games.c.message_id)
            .where(_rated_on(guild_id, game, until))
            .order_by(games.c.moved_at.desc())
            .limit(most)
            .subquery()
        )
        query = (
            sa.select(*seats.c[RatedPlace._fields])
            .join(recent, recent.c.key == seats.c.game_key)
            .where(seats.c.rated)
            .order_by(recent.c.moved_at, recent.c.message_id, seats.c.game_key, seats.c.number)
        )
        return [RatedPlace(*row) for row in await self._database.read(query)]

    async def names_in(self, game_keys: Collection[str]) -> dict[tuple[str, int], tuple[str, str]]:
        """Nicknames and usernames, by game and account."""
        query = sa.select(*seats.c["game_key", "user_id", "name", "username"])
        rows = await self._database.read(query.where(seats.c.game_key.in_(game_keys)))
        return {(key, who): (name, username) for key, who, name, username in rows}
