"""Opening a league, joining it and starting it."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from random import Random

from bot.chat.model import Member
from bot.engine.errors import Refusal
from bot.leagues.model import OPEN, Entrant, League, LeaguePost, Stage
from bot.leagues.rules import pairings
from bot.runtime import outbox
from bot.tables.rules import ratings
from bot.text import Text, phrase, plural
from bot.text.markup import one_line
from bot.text.names import readable_name

MOST_PLAYERS = 100
USUAL_DAYS, MOST_DAYS = 30, 90
LONGEST_NAME = 80
WEEK = timedelta(days=7)
SIGN_UP_LIFE = timedelta(days=14)
LONGEST_NIGHT = timedelta(hours=4)
"""Five rounds in which every turn takes its whole minute are shorter."""


def new_league(
    name: str,
    days: int,
    language: str,
    guild_id: int,
    channel_id: int,
    organiser_id: int,
    now: datetime,
    rounds: int = 0,
) -> League:
    """With `rounds`, it is a game night."""
    name = one_line(name, LONGEST_NAME)
    if readable_name(name, "?") == "?":
        # Translators: for a league or a game night.
        raise Refusal(phrase("Choose a name that people can read."))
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
        rounds=rounds,
    )
    # No later change replaces this post, so a retry keeps its nonce and cannot double it.
    outbox.owe(league, LeaguePost.SIGN_UP)
    return league


def next_season(old: League, language: str, user_id: int, moderates: bool, now: datetime) -> League:
    """Whoever asks for it organises it. Everyone signs up afresh."""
    if old.stage is not Stage.FINISHED:
        # Translators: a season or a game night.
        raise Refusal(phrase("That is not over yet."))
    played = entrant_of(old, user_id) and not was_removed(old, user_id)
    if not (moderates or user_id == old.organiser_id or played):
        raise Refusal(
            # Translators: "the next one" is a season or a game night.
            phrase("Only its players, its organiser or a moderator can open the next one.")
        )
    league = new_league(old.name, old.days, language, old.guild_id, old.channel_id, user_id, now)
    league.season, league.follows = old.season + 1, old.key
    league.rounds = old.rounds
    return league


def show(league: League) -> None:
    """Bring the league's one message up to date: the sign-up, and later the standings."""
    outbox.owe(league, LeaguePost.STANDINGS)


def show_below(league: League) -> None:
    """The same as a new message, since threads or a round's notes have buried the old one."""
    if league.message_id is None:  # it is on its way, and must keep its nonce
        show(league)
        return
    outbox.drop(league, LeaguePost.STANDINGS)
    outbox.owe(league, LeaguePost.SIGN_UP)
    outbox.owe(league, LeaguePost.MOVED, message_id=league.message_id)
    league.message_id = None


def waiting_for_more(league: League) -> Text | None:
    """None if there are enough players."""
    fewest = pairings.FEWEST_PLAYERS if league.is_night else pairings.SEATS
    missing = fewest - len(pairings.present(league))
    waiting = plural("Waiting for {n} more player.", "Waiting for {n} more players.", missing)
    return waiting if missing > 0 else None


def free_seats(league: League) -> int:
    most = pairings.MOST_PLAYERS if league.is_night else MOST_PLAYERS
    return most - len(pairings.present(league))


def is_in(league: League, user_id: int) -> bool:
    return (entrant := entrant_of(league, user_id)) is not None and not entrant.withdrawn


def was_removed(league: League, user_id: int) -> bool:
    return (entrant := entrant_of(league, user_id)) is not None and bool(entrant.removed_by)


def has_round_ahead(league: League, now: datetime) -> bool:
    return league.stage is Stage.PLAYING and league.round < league.rounds and league.ends_at > now


def entrant_of(league: League, user_id: int) -> Entrant | None:
    return next((entrant for entrant in league.entrants if entrant.user_id == user_id), None)


def _require_sign_up(league: League, now: datetime) -> None:
    if league.stage is Stage.PLAYING and not league.is_night:
        raise Refusal(phrase("This league has started already."))
    if league.stage is not Stage.SIGN_UP or league.ends_at <= now:
        raise Refusal(phrase("This sign-up is closed."))


def join(league: League, now: datetime, member: Member) -> None:
    """During a game night this is for the next round, also for someone who has lost their seat."""
    if league.is_night and league.stage is Stage.PLAYING:
        if not has_round_ahead(league, now):
            raise Refusal(phrase("The last round has begun."))
    else:
        _require_sign_up(league, now)
    entrant = entrant_of(league, member.id)
    if entrant and entrant.removed_by:
        # Translators: from a league or a game night.
        raise Refusal(phrase("You were removed, so you cannot join again."))
    if entrant and league.stage is Stage.SIGN_UP:
        raise Refusal(phrase("You have joined already."))
    if not free_seats(league) and not is_in(league, member.id):
        raise Refusal(
            plural(
                "The sign-up is full, with {n} player.",
                "The sign-up is full, with {n} players.",
                len(pairings.present(league)),
            )
        )
    if entrant is None:
        league.entrants.append(entrant := Entrant(*member))
    entrant.withdrawn, entrant.joined_in = False, league.round
    if league.stage is Stage.SIGN_UP:
        league.organiser_id = league.organiser_id or member.id  # in place of one who has gone
    show(league)


def come_back(league: League, now: datetime, user_id: int) -> None:
    """Whoever takes their seat back is in again, though no missed turn is excused by it."""
    entrant = entrant_of(league, user_id)
    if entrant and entrant.withdrawn and not entrant.removed_by and free_seats(league):
        entrant.withdrawn = False
        show(league)


def take_out(league: League, entrant: Entrant) -> None:
    """Someone who has been dealt a game stays in the standings, and a removal is remembered."""
    number = league.entrants.index(entrant)
    # Fixtures name entrants by number, and those who wait for their first game come last.
    is_counted = any(each >= number for fixture in league.fixtures for each in fixture.entrants)
    if is_counted or entrant.removed_by:
        entrant.withdrawn = True
    else:
        del league.entrants[number]
    if league.stage in OPEN:
        show(league)


def require_may_leave(league: League, now: datetime, user_id: int) -> Entrant:
    if not (league.is_night and league.stage is Stage.PLAYING):
        _require_sign_up(league, now)
    if (entrant := entrant_of(league, user_id)) is None or entrant.withdrawn:
        raise Refusal(phrase("You have not joined."))
    return entrant


def leave(league: League, now: datetime, user_id: int) -> None:
    """The organiser stays the organiser."""
    take_out(league, require_may_leave(league, now, user_id))


def require_organiser(league: League, user_id: int, moderates: bool) -> None:
    if user_id != league.organiser_id and not moderates:
        raise Refusal(phrase("Only the organiser or a moderator can do that."))


def require_may_start(league: League, now: datetime, user_id: int, moderates: bool) -> None:
    _require_sign_up(league, now)
    require_organiser(league, user_id, moderates)
    if too_few := waiting_for_more(league):
        raise Refusal(too_few)


def start(
    league: League,
    now: datetime,
    user_id: int,
    moderates: bool,
    language: str,
    ladder: Sequence[int | None],
    rated: Mapping[int | None, int],
    chance: Random,
) -> None:
    """Last season's players come first, by its `ladder`, and then newcomers by their rating."""
    require_may_start(league, now, user_id, moderates)

    def rank(entrant: Entrant) -> tuple[bool, int, int]:
        rung = ladder.index(entrant.user_id) if entrant.user_id in ladder else len(ladder)
        return entrant.withdrawn, rung, -rated.get(entrant.user_id, ratings.START)

    league.stage, league.language = Stage.PLAYING, language
    if league.is_night:
        league.fixtures = pairings.next_fixtures(league, chance)
        league.ends_at = now + LONGEST_NIGHT
    else:
        league.entrants.sort(key=rank)
        league.fixtures = pairings.fixtures_for(len(pairings.present(league)))
        league.ends_at, league.digest_at = now + timedelta(days=league.days), now + WEEK
    show(league)
