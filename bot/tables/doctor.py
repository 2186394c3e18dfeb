"""Checks of the stored games: unreadable, stuck, overdue or stranded."""

from datetime import datetime

from bot.runtime.findings import Examination, Finding, is_overdue, post_trouble, problem, warning
from bot.runtime.outbox import Obstacle
from bot.tables.model import Status
from bot.tables.store import TableStore
from bot.tables.table import Table
from bot.text.english import counted

_RESUME = "player can carry on elsewhere with Play it here, in `/bunny games`."
_UNREADABLE = problem(
    "games", "unreadable", "Its host or a moderator can end it from `/bunny board` in its channel."
)
_FOREIGN = problem(
    "games",
    "with a status, pace or seat that Bunnybot does not know",
    "Correct that row in the database, or delete it from the table games.",
)
_STUCK = problem(
    "posts",
    "with a stuck post that keeps failing",
    "The bot's log gives Discord's reason, after the game's key. A restart tries again at once.",
)
_UNSENT = warning(
    "posts",
    "with a post waiting to be sent",
    "No move is lost. It goes out once `bunnybot serve` runs and Discord takes it.",
)
_OVERDUE = warning(
    "games",
    "with an overdue timer",
    "Start `bunnybot serve`, for every shard. Players get the lost time back.",
)
_STRANDED = {
    obstacle: warning("posts", f"stranded, as {why}", fix)
    for obstacle, why, fix in (
        (Obstacle.DELETED, "the channel was deleted", f"A {_RESUME}"),
        (Obstacle.LOCKED, "the thread is locked", f"Unlock it, or a {_RESUME}"),
        (Obstacle.FORBIDDEN, "the bot lacks a permission", f"Let it post there, or a {_RESUME}"),
        (Obstacle.REMOVED, "the bot was removed", "Invite it back within 30 days."),
    )
}


def _trouble_of(table: Table, now: datetime) -> Finding | None:
    if table.status not in (Status.LOBBY, Status.ENDED):
        _ = table.position  # replays every move
    if table.obstacle is not None:
        return None if table.status is Status.ENDED else _STRANDED[table.obstacle]
    # Where the bot can only answer, a post waits for the next press, and no operator can help.
    if table.has_timers and (trouble := post_trouble(table, now, _STUCK, _UNSENT)):
        return trouble
    return _OVERDUE if is_overdue(table.due_at, now) else None


examine_games = Examination(
    "game",
    TableStore,
    lambda table: f"in channel {table.channel_id}",
    _trouble_of,
    unloadable=_FOREIGN,
    senseless=_UNREADABLE,
    all_well=lambda read: {
        "games": f"Read {counted(read, 'unfinished game')}; none is damaged.",
        "posts": "None is stuck.",
    },
).run
