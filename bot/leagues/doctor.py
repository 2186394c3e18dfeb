"""Checks of the stored leagues: unreadable, held up, stuck or overdue."""

from datetime import datetime

from bot.leagues.model import Holdup, League
from bot.leagues.rules import standings
from bot.leagues.store import LeagueStore
from bot.runtime.findings import STUCK_AFTER, Examination, Finding, is_overdue, problem, warning
from bot.text.english import counted

_UNREADABLE = problem(
    "leagues",
    "unreadable",
    "Correct that row in the database, or delete it from the table leagues.",
)
_STUCK = warning(
    "leagues",
    "with a post that keeps failing",
    "The bot's log gives Discord's reason, after the league's key. Its games go on.",
)
_OVERDUE = warning(
    "leagues",
    "with an overdue timer",
    "Start `bunnybot serve`, for every shard. It carries on where it stopped.",
)
_HELD_UP = {
    holdup: warning("leagues", f"with games waiting to open, as {why}", fix)
    for holdup, why, fix in (
        (Holdup.PERMISSION, "the bot lacks a permission", "Let it open threads and post in them."),
        (Holdup.TOO_FAST, "Discord limits new threads", "Wait a few minutes."),
        (Holdup.TOO_MANY, "the server has too many threads", "Have a moderator close some."),
        (Holdup.REFUSED, "Discord refuses their threads", "The bot's log gives the reason."),
        (Holdup.NO_ANSWER, "Discord does not answer", "The bot keeps trying."),
    )
}


def _trouble_of(league: League, now: datetime) -> Finding | None:
    for group in standings.standings(league):
        _ = [league.entrants[line.entrant] for line in group]  # every player must be there
    if is_overdue(league.due_at, now):
        return _OVERDUE
    if league.holdup:
        return _HELD_UP[league.holdup]
    return _STUCK if league.failures >= STUCK_AFTER else None


examine_leagues = Examination(
    "league",
    LeagueStore,
    lambda league: f"in channel {league.channel_id}",
    _trouble_of,
    unloadable=_UNREADABLE,
    senseless=_UNREADABLE,
    all_well=lambda n: {"leagues": f"Read {counted(n, 'league')} in progress; none is held up."},
).run
