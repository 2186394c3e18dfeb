"""Opening a league, joining it and starting it."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from bot.engine.errors import Refusal
from bot.leagues import groups
from bot.storage.league_models import Entrant, League, Stage
from bot.storage.models import PostKind
from bot.tables import outbox, ratings
from bot.tables.table import Member
from bot.text import phrase, plural
from bot.text.markup import one_line
from bot.text.names import readable_name

FEWEST_PLAYERS, MOST_PLAYERS = groups.SEATS, 100
USUAL_DAYS, MOST_DAYS = 30, 90
LONGEST_NAME = 80
SIGN_UP_LIFE = timedelta(days=14)


def new_league(
    name: str,
    days: int,
    language: str,
    guild_id: int,
    channel_id: int,
    organiser_id: int,
    now: datetime,
) -> League:
    name = one_line(name, LONGEST_NAME)
    if readable_name(name, "?") == "?":
        raise Refusal(phrase("Give the league a name that people can read."))
    league = League(
        key=secrets.token_hex(8),
        guild_id=guild_id,
        channel_id=channel_id,
        name=name,
        days=days,
        language=language,
        organiser_id=organiser_id,
        created_at=now,
        ends_at=now + SIGN_UP_LIFE,
    )
    # No later change replaces this post, so a retry keeps its nonce and cannot double it.
    outbox.owe(league, PostKind.SIGN_UP)
    return league


def next_season(old: League, language: str, user_id: int, moderates: bool, now: datetime) -> League:
    """Whoever asks for it organises it. Everyone signs up afresh."""
    if old.stage is not Stage.FINISHED:
        raise Refusal(phrase("This season is not over yet."))
    if not (moderates or user_id == old.organiser_id or entrant_of(old, user_id)):
        raise Refusal(
            phrase("Only this league's players, its organiser or a moderator can open a season.")
        )
    league = new_league(old.name, old.days, language, old.guild_id, old.channel_id, user_id, now)
    league.season, league.follows = old.season + 1, old.key
    return league


def show(league: League) -> None:
    """Bring the league's one message up to date: the sign-up, and later the standings."""
    outbox.owe(league, PostKind.STANDINGS)


def entrant_of(league: League, user_id: int) -> Entrant | None:
    return next((entrant for entrant in league.entrants if entrant.user_id == user_id), None)


def _require_sign_up(league: League, now: datetime) -> None:
    if league.stage is Stage.PLAYING:
        raise Refusal(phrase("This season has started already."))
    if league.stage is not Stage.SIGN_UP or league.ends_at <= now:
        raise Refusal(phrase("This sign-up is closed. `/league new` opens another."))


def join(league: League, now: datetime, member: Member) -> None:
    _require_sign_up(league, now)
    if entrant_of(league, member.id):
        raise Refusal(phrase("You have joined this league already."))
    if len(league.entrants) >= MOST_PLAYERS:
        raise Refusal(
            plural(
                "This league is full, with {n} player.",
                "This league is full, with {n} players.",
                MOST_PLAYERS,
            )
        )
    league.entrants.append(Entrant(*member))
    league.organiser_id = league.organiser_id or member.id  # in place of one who has gone
    show(league)


def leave(league: League, now: datetime, user_id: int) -> None:
    """The organiser stays the organiser."""
    _require_sign_up(league, now)
    if (entrant := entrant_of(league, user_id)) is None:
        raise Refusal(phrase("You have not joined this league."))
    league.entrants.remove(entrant)
    show(league)


def require_may_start(league: League, now: datetime, user_id: int, moderates: bool) -> None:
    _require_sign_up(league, now)
    if user_id != league.organiser_id and not moderates:
        raise Refusal(phrase("Only the organiser or a moderator can start the league."))
    if (missing := FEWEST_PLAYERS - len(league.entrants)) > 0:
        raise Refusal(
            plural(
                "The league needs {n} more player before it can start.",
                "The league needs {n} more players before it can start.",
                missing,
            )
        )


def start(
    league: League,
    now: datetime,
    user_id: int,
    moderates: bool,
    language: str,
    ladder: Sequence[int | None],
    rated: Mapping[int | None, int],
) -> None:
    """Last season's players come first, by its `ladder`, and then newcomers by their rating."""
    require_may_start(league, now, user_id, moderates)

    def rank(entrant: Entrant) -> tuple[int, int]:
        rung = ladder.index(entrant.user_id) if entrant.user_id in ladder else len(ladder)
        return rung, -rated.get(entrant.user_id, ratings.START)

    league.entrants.sort(key=rank)
    league.fixtures = groups.fixtures_for(len(league.entrants))
    league.stage, league.language = Stage.PLAYING, language
    league.ends_at = now + timedelta(days=league.days)
    show(league)
