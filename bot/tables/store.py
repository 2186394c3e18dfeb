"""Finding and saving tables. A save succeeds only against the version that was read."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import groupby
from typing import Any, TypeVar

import sqlalchemy as sa

from bot.chat.model import Venue
from bot.settings.model import Preferences
from bot.settings.schema import people, servers
from bot.settings.store import PREFERENCE_COLUMNS
from bot.storage.database import Database
from bot.storage.versioned import Codec, VersionedStore
from bot.tables.model import (
    ACTIVE,
    SEATLESS,
    UNDER_WAY,
    UNFINISHED,
    Presence,
    Seat,
    Status,
    StoredTable,
)
from bot.tables.results import recording
from bot.tables.schema import games, seats

T = TypeVar("T", bound=StoredTable)

GAME_CODEC = Codec(games, StoredTable)
GAME_COLUMNS = GAME_CODEC.columns
SEAT_COLUMNS = tuple(field.name for field in fields(Seat))


def game_row(table: StoredTable) -> dict[str, object]:
    return GAME_CODEC.row(table)


def seat_rows(table: StoredTable) -> list[dict[str, object]]:
    everyone = enumerate([*table.seats, *table.others])
    return [{"game_key": table.key, "number": n, **vars(seat)} for n, seat in everyone]


def build(kind: type[T], rows: Sequence[Sequence[Any]]) -> T:
    """From one row per seat, holding the game's, the seat's and the person's columns in turn."""
    stored = dict(zip(GAME_COLUMNS, rows[0], strict=False))
    table = kind(**GAME_CODEC.fields(stored))
    for row in rows:
        seat = Seat(*row[len(GAME_COLUMNS) : -len(PREFERENCE_COLUMNS)])
        if seat.name is not None:
            seat.presence = Presence(seat.presence)
            (table.others if seat.presence in SEATLESS else table.seats).append(seat)
        if seat.user_id is not None and row[-len(PREFERENCE_COLUMNS)] is not None:
            table.preferences[seat.user_id] = Preferences(*row[-len(PREFERENCE_COLUMNS) :])
    table.as_loaded = stored | {"holds_channel": table.held_channel, "people": seat_rows(table)}
    return table


_OF_SERVER = servers.c.guild_id == games.c.guild_id
# One statement reads a whole table, so it is consistent without a transaction.
_WHOLE = (
    sa.select(*games.c[GAME_COLUMNS], *seats.c[SEAT_COLUMNS], *people.c[PREFERENCE_COLUMNS])
    .select_from(games.outerjoin(seats).outerjoin(people, people.c.id == seats.c.user_id))
    .add_columns(sa.select(servers.c.old_boards).where(_OF_SERVER).scalar_subquery())
    .order_by(games.c.key, seats.c.number)
)
_BY_KEY = _WHOLE.where(games.c.key == sa.bindparam("wanted"))
_BY_CHANNEL = _WHOLE.where(games.c.holds_channel == sa.bindparam("wanted"))
_PUBLIC = games.c.venue != Venue.PRIVATE


class TableStore(VersionedStore[T]):
    def __init__(self, database: Database, kind: type[T]) -> None:
        super().__init__(database, GAME_CODEC, seats.c.game_key)
        self._kind = kind

    async def _load(self, query: sa.Executable, **values: Any) -> list[T]:
        rows = await self._database.read(query, values)
        return [self._build(list(its)) for _, its in groupby(rows, lambda row: row[0])]

    def _build(self, rows: Sequence[Sequence[Any]]) -> T:
        table = build(self._kind, [row[:-1] for row in rows])
        table.keeps_old_boards = rows[0][-1] == "keep"
        return table

    async def get(self, key: str) -> T | None:
        return next(iter(await self._load(_BY_KEY, wanted=key)), None)

    async def active_in(self, channel_id: int) -> T | None:
        return next(iter(await self._load(_BY_CHANNEL, wanted=channel_id)), None)

    async def by_origin(self, origin: str) -> T | None:
        return next(iter(await self._load(_WHOLE.where(games.c.origin == origin))), None)

    async def of_league(self, league: str) -> list[T]:
        return await self._load(_WHOLE.where(games.c.league == league))

    async def newest_on(self, guild_id: int, statuses: Iterable[Status], most: int) -> list[T]:
        """A server's active tables of these statuses, the most recently played first."""
        keys = (
            sa.select(games.c.key)
            .where(games.c.guild_id == guild_id, games.c.holds_channel.is_not(None))
            .where(games.c.status.in_(statuses))
            .order_by(games.c.moved_at.desc())
            .limit(most)
        )
        tables = await self._load(_WHOLE.where(games.c.key.in_(keys)))
        return sorted(tables, key=lambda table: table.moved_at, reverse=True)

    async def last_in(self, channel_id: int, game: str, statuses: Iterable[Status]) -> T | None:
        """The most recently played game of these statuses. A lobby that never started is none."""
        keys = await self._database.read(
            sa.select(games.c.key)
            .where(games.c.channel_id == channel_id, games.c.game == game)
            .where(games.c.status.in_(statuses), games.c.deal.is_not(None), _PUBLIC)
            .order_by(games.c.moved_at.desc(), games.c.message_id.desc().nulls_last())
            .limit(1)
        )
        return await self.get(keys[0].key) if keys else None

    async def unfinished_of(self, user_id: int) -> list[T]:
        """Also a finished game whose result could not be posted."""
        mine = sa.select(seats.c.game_key).where(
            seats.c.user_id == user_id, seats.c.presence.in_((Presence.HERE, Presence.ABSENT))
        )
        untold = (games.c.status == Status.FINISHED) & games.c.obstacle.is_not(None)
        return await self._load(
            _WHOLE.where(games.c.key.in_(mine), games.c.status.in_(UNFINISHED) | untold)
        )

    async def left_in_leagues(self, user_id: int) -> list[T]:
        """The league games that this account has left. They still count, so it may want back."""
        mine = sa.select(seats.c.game_key).filter_by(user_id=user_id)
        left, removed = (mine.filter_by(presence=p) for p in (Presence.LEFT, Presence.REMOVED))
        theirs = _WHOLE.where(games.c.key.in_(left), games.c.key.not_in(removed))
        return await self._load(
            theirs.where(games.c.league.is_not(None), games.c.status.in_(UNDER_WAY))
        )

    async def gardens_of(self, user_id: int) -> list[T]:
        """The open gardens going on that this account has opened or helped in."""
        mine = sa.select(seats.c.game_key).filter_by(user_id=user_id)
        return await self._load(
            _WHOLE.where(games.c.key.in_(mine), games.c.anyone, games.c.status.in_(ACTIVE))
        )

    async def inviting(self, user_id: int) -> list[T]:
        """The tables that have invited this account to a rematch, or offer it a seat."""
        invited = (seats.c.user_id == user_id) & (seats.c.presence == Presence.INVITED)
        keys = sa.select(seats.c.game_key).where(invited | (seats.c.offered_to == user_id))
        return await self._load(_WHOLE.where(games.c.key.in_(keys), games.c.status.in_(ACTIVE)))

    async def count_seats(self, user_id: int, statuses: Iterable[Status]) -> int:
        query = (
            sa.select(sa.func.count())
            .select_from(seats.join(games))
            .where(seats.c.user_id == user_id, seats.c.presence == Presence.HERE, ~seats.c.guest)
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
            games.c.guild_id == guild_id, games.c.holds_channel.is_not(None)
        )
        return {row.channel_id: row.key for row in await self._database.read(query)}

    async def save(self, table: T, together_with: Sequence[sa.Executable] = ()) -> None:
        """Raises Conflict if it was changed meanwhile, or its channel or origin is taken."""
        also = (*recording(table), *together_with)
        await self._save(table, seat_rows(table), [(statement, {}) for statement in also])

    async def delete(self, table: T) -> None:
        await self._delete(table)
