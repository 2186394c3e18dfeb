"""All that a press in the daily deal needs to know, in one query."""

from typing import NamedTuple

import sqlalchemy as sa

from bot.daily.day_store import DayStore
from bot.daily.model import Day, Play
from bot.daily.play_store import streak_as_it_opened
from bot.daily.schema import days, names, plays
from bot.settings.model import Preferences
from bot.settings.schema import blocks, people
from bot.settings.store import PREFERENCE_COLUMNS, member_hash
from bot.storage.database import Database
from bot.storage.versioned import from_row

_WHO = sa.bindparam("who", type_=sa.BigInteger)
_SAME_DAY = (plays.c.guild_id == days.c.guild_id) & (plays.c.number == days.c.number)
_IS_BLOCKED = sa.exists().where(
    blocks.c.guild_id == days.c.guild_id, blocks.c.member_hash == sa.bindparam("hash")
)
_VISIT = (
    sa.select(days, plays, names.c.name, names.c.username, *people.c[PREFERENCE_COLUMNS])
    .add_columns(_IS_BLOCKED.label("blocked"), streak_as_it_opened(_WHO).label("own_streak"))
    .select_from(days)
    .outerjoin(plays, _SAME_DAY & (plays.c.user_id == _WHO))
    .outerjoin(names, (names.c.guild_id == days.c.guild_id) & (names.c.user_id == _WHO))
    .outerjoin(people, people.c.id == _WHO)
    .where(days.c.key == sa.bindparam("wanted"), days.c.guild_id == sa.bindparam("server"))
)


class Visit(NamedTuple):
    day: Day
    play: Play | None
    streak: int
    """The member's, as the day opened."""
    person: Preferences
    blocked: bool
    known_as: tuple[str, str] | None
    """Their nickname and username in the standings."""


async def read_visit(database: Database, key: str, guild_id: int, user_id: int) -> Visit | None:
    """None unless the day is this server's."""
    values = {"wanted": key, "server": guild_id, "who": user_id}
    rows = await database.read(_VISIT, values | {"hash": member_hash(guild_id, user_id)})
    if not rows:
        return None
    row = rows[0]._mapping
    settings = [row[column] for column in people.c[PREFERENCE_COLUMNS]]
    return Visit(
        DayStore.as_stored(from_row(Day, days, row)),
        None if row[plays.c.user_id] is None else from_row(Play, plays, row),
        row["own_streak"],
        Preferences() if settings[0] is None else Preferences(*settings),
        row["blocked"],
        None if row["name"] is None else (row["name"], row["username"]),
    )
