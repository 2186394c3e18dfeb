"""Made-up days, leagues and leaderboards for the contact sheet, drawn by the bot's own code."""

from datetime import UTC, datetime, timedelta
from random import Random

from bot.daily import standings_messages
from bot.daily.model import Day, Entry, Standings, Summary, Week
from bot.leagues import standings_messages as league_standings
from bot.leagues.model import Earnings, Entrant, Fixture, League, Stage
from bot.profiles import messages
from bot.tables.rules.ratings import Rank

NAMES = ("Ann", "Bo", "Wilhelmina Wolkenwanderer-Mümmel", "さくら", "Дмитрий", "Di", "Eve", "Flo")
NOW = datetime(2026, 9, 30, tzinfo=UTC)


def name_of(number):
    return NAMES[number] if number < len(NAMES) else f"Ann {number}"


def daily(players, language):
    day = Day(guild_id=1, number=123, key="", opens_at=NOW, closes_at=NOW + timedelta(1))
    top = [
        Entry(n, name_of(n), "", n // 2 * 2 + 1, 31 - 3 * (n // 2 * 2), 2)
        for n in range(min(players, 10))
    ]
    summary = Summary(
        standings=Standings(day, 23, players, top), week=Week(NOW, top[:3], False), streak=players
    )
    return standings_messages.summary_message(summary, language).draw()


def league(groups, stage, language):
    """Groups of four, in which every game has been played."""
    rng, fixtures = Random(groups), []
    for group in range(groups):
        for _ in range(4):
            halves = rng.sample((6, 3, 3, 0), 4)
            results = tuple(Earnings(n, n == 6, 4 * n + rng.randint(-3, 3)) for n in halves)
            seated = tuple(range(4 * group, 4 * group + 4))
            fixtures.append(Fixture(group, seated, 1, NOW, results))
    season = League(
        **{"key": "", "guild_id": 1, "channel_id": 1, "organiser_id": 1, "days": 30},
        name="Warren Cup" if groups > 1 else "🐰",
        language=language,
        created_at=NOW,
        ends_at=NOW,
        stage=stage,
        entrants=[Entrant(n + 1, name_of(n)) for n in range(4 * groups)],
        fixtures=fixtures,
    )
    return league_standings.standings_message(season).draw()


def leaderboard(players, language):
    board = [
        Rank(place=n + 1, user_id=n, name=name_of(n), username="", rating=1240 - 35 * n, games=21)
        for n in range(players)
    ]
    return messages.leaderboard_picture("Bunny Drops", board, {}, language).data


def every_standings(language):
    """PNGs by title."""
    return {
        "standings of a day, one player": daily(1, language),
        "standings of a day, many players": daily(21, language),
        "standings of a league, one group": league(1, Stage.PLAYING, language),
        "standings of a league, final": league(2, Stage.FINISHED, language),
        "standings of a league, many groups": league(9, Stage.PLAYING, language),
        "standings by rating": leaderboard(5, language),
        "standings by rating, empty": leaderboard(0, language),
    }
