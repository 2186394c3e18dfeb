"""Finding and saving leagues, and looking back over their seasons and champions."""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from bot.leagues.model import OPEN, Edition, Entrant, League, Stage, Title
from bot.leagues.rules import season, work
from bot.leagues.schema import league_entrants as entrants
from bot.leagues.schema import leagues
from bot.runtime.saving import Args, Saved
from bot.settings.store import PeopleStore, ServerStore
from bot.storage.versioned import Values, from_row, values_of
from bot.tables.schema import games
from bot.tables.table import Table
from bot.text import phrase

Rule = Callable[[League, datetime, *Args], object]

_OLDEST_FIRST = (leagues.c.created_at, leagues.c.season)
_NEWEST_FIRST = [column.desc() for column in _OLDEST_FIRST]
_HELD = leagues.c.stage != Stage.CANCELLED


class LeagueStore(Saved[League]):
    kind, table, people = League, leagues, entrants.c.league_key
    gone = phrase("That is no longer here. `/league standings` shows the newest.")

    def set_timer(self, league: League, now: datetime) -> None:
        work.schedule(league, now)

    @classmethod
    def row(cls, league: League) -> Values:
        return values_of(league, leagues) | {"holds_channel": league.held_channel}

    @classmethod
    def people_rows(cls, league: League) -> list[Values]:
        numbered = enumerate(league.entrants)
        return [{"league_key": league.key, "number": n, **vars(each)} for n, each in numbered]

    async def _load(self, query: sa.Executable, **values: Any) -> list[League]:
        found = await super()._load(query, **values)
        for league in found:
            # Read second: should they be newer than the league's row, saving it will conflict.
            theirs = entrants.select().filter_by(league_key=league.key).order_by(entrants.c.number)
            rows = await self._database.read(theirs)
            league.entrants = [from_row(Entrant, entrants, row._mapping) for row in rows]
            self.as_stored(league)
        return found

    def on_ending(self, table: Table, now: datetime) -> list[sa.Executable]:
        """For the transaction in which a table ends, so that no crash can lose its result."""
        update = leagues.update().where(leagues.c.key == table.league)
        due = update.values(unscored=True, due_at=now, version=leagues.c.version + 1)
        return [due] if table.league else []

    async def newest_in(self, channel_id: int) -> League | None:
        """One that is open is newer than any other in its channel."""
        held = leagues.select().filter_by(channel_id=channel_id).where(_HELD)
        query = held.order_by(leagues.c.holds_channel.is_(None), *_NEWEST_FIRST)
        return await self._first(query.limit(1))

    async def open_on(self, guild_id: int) -> list[str]:
        return await self.keys(leagues.c.guild_id == guild_id, leagues.c.stage.in_(OPEN))

    async def going_on(self, guild_id: int) -> list[League]:
        query = leagues.select().where(leagues.c.key.in_(await self.open_on(guild_id)))
        return await self._load(query.order_by(*_OLDEST_FIRST))

    async def keys_in_progress(self) -> list[str]:
        """Every league that is open, or has work left."""
        return await self.keys(leagues.c.stage.in_(OPEN) | leagues.c.due_at.is_not(None))

    async def keys_naming(self, user_id: int) -> list[str]:
        named = sa.union(
            sa.select(entrants.c.league_key).filter_by(user_id=user_id),
            sa.select(entrants.c.league_key).filter_by(removed_by_id=user_id),
            sa.select(leagues.c.key).filter_by(organiser_id=user_id),
            sa.select(leagues.c.key).filter_by(ended_by_id=user_id),
        )
        return [row[0] for row in await self._database.read(named)]

    async def erase_name(self, key: str, user_id: int, instead: str) -> None:
        """Without reading the league."""
        rows = entrants.update().filter_by(league_key=key)
        entered = rows.filter_by(user_id=user_id)
        league = leagues.update().filter_by(key=key)
        for update in (
            entered.values(user_id=None, name=instead, username="", withdrawn=True),
            rows.filter_by(removed_by_id=user_id).values(removed_by_id=None, removed_by=instead),
            league.filter_by(organiser_id=user_id).values(organiser_id=None),
            league.filter_by(ended_by_id=user_id).values(ended_by_id=None, ended_by=instead),
        ):
            await self._database.write(update)

    async def for_showing(self, league: League) -> League:
        """A copy with its players' animals, and without the names of blocked members."""
        accounts = {who for each in league.entrants for who in (each.user_id, each.removed_by_id)}
        accounts.add(league.ended_by_id)
        servers = ServerStore(self._database)
        blocked = await servers.blocked_among(league.guild_id, filter(None, accounts))
        shown = season.without_names(league, blocked)
        named = [each.user_id for each in shown.entrants if each.user_id]
        shown.animals = await PeopleStore(self._database).animals(named)
        return shown

    async def _titles(self, *fitting: sa.ColumnElement[bool]) -> list[Title]:
        query = (
            sa.select(leagues.c.name, leagues.c.season, leagues.c.rounds > 0)
            .add_columns(entrants.c.user_id, entrants.c.name, leagues.c.channel_id)
            .join_from(entrants, leagues)
            .where(entrants.c.champion, *fitting)
            .order_by(*_NEWEST_FIRST, entrants.c.number)
        )
        return [Title(*row) for row in await self._database.read(query)]

    async def titles(self, guild_id: int, user_id: int) -> list[Title]:
        """A member's, the newest first."""
        return await self._titles(entrants.c.user_id == user_id, leagues.c.guild_id == guild_id)

    async def champions(self, keys: Collection[str]) -> list[Title]:
        """Of these seasons, the newest first."""
        return await self._titles(leagues.c.key.in_(keys))

    async def editions(self, channel_id: int) -> list[Edition]:
        """The newest first."""
        query = (
            sa.select(*leagues.c["key", "name", "season"], leagues.c.rounds > 0, leagues.c.follows)
            .where(leagues.c.channel_id == channel_id, _HELD)
            .order_by(*_NEWEST_FIRST)
        )
        return [Edition(*row) for row in await self._database.read(query)]

    async def newest_by_channel(self, guild_id: int) -> dict[int, str]:
        """The key of each channel's newest league."""
        query = sa.select(leagues.c.channel_id, leagues.c.key).filter_by(guild_id=guild_id)
        rows = await self._database.read(query.where(_HELD).order_by(*_OLDEST_FIRST))
        return {row.channel_id: row.key for row in rows}

    async def played_in(self, thread_id: int) -> list[str | None]:
        """The league of each game that a thread has held, or None for an ordinary game."""
        query = sa.select(games.c.league).filter_by(channel_id=thread_id)
        return [row.league for row in await self._database.read(query)]
