"""A profile and a leaderboard, as pictures and in words."""

from collections.abc import Sequence

from bot.chat.message import Upload
from bot.games import GAMES
from bot.leagues.model import Title
from bot.opponents.levels import Level
from bot.profiles.picture import Chart, Tile, draw_profile
from bot.profiles.service import Profile
from bot.profiles.store import DailyHistory, Record, Totals
from bot.render.art import things
from bot.render.names import Player, readable
from bot.render.plaques import signed
from bot.render.standings import StandingsRow, draw_standings
from bot.tables.messages.options import LEVEL_NAMES, mode_name
from bot.tables.rules.ratings import Rank
from bot.text import Text, commas, joined, labelled, lines, phrase, phrase_in, plural
from bot.text.markup import bullet, plain
from bot.text.names import for_label, for_message

_TITLES_NAMED = 3
_RATING = phrase_in("column", "Rating")
_DAILY = phrase("Daily deal")
# Translators: the seasons and game nights that somebody has won.
_TITLES = phrase("League titles")
_NOTHING = phrase("Nothing to show yet.")
_NOT_PLAYED = phrase("Not played yet")
_NO_RATED_GAMES = phrase("No rated games yet.")


def _commas(*parts: str | None) -> Text:
    return commas(parts)


def _games(count: int) -> Text:
    return plural("{n} game", "{n} games", count)


def _wins(count: int) -> Text:
    return plural("{n} win", "{n} wins", count)


def _not_won(record: Record) -> Text:
    drawn = plural("{n} draw", "{n} draws", record.drawn) if record.drawn else None
    return _commas(plural("{n} loss", "{n} losses", record.lost), drawn)


def _record(record: Record) -> Text:
    return _commas(_wins(record.won), _not_won(record))


def _level(level: str) -> Text:
    return phrase("Computer ({level})", level=LEVEL_NAMES[Level(level)])


def _totals(totals: Totals) -> Text:
    rules = GAMES[totals.game].rules
    figures = _commas(
        _games(totals.played),
        plural("{n} win together", "{n} wins together", totals.won)
        if rules.is_cooperative(totals.mode)
        else _wins(totals.won),
        None if totals.best is None else phrase("best score {score}", score=totals.best),
        plural("{n} left early", "{n} left early", totals.left) if totals.left else None,
    )
    return labelled(_commas(rules.title, mode_name(totals.mode)), figures)


def _rating_now(ratings: Sequence[int]) -> Text:
    return plural(
        "{rating} after {n} game", "{rating} after {n} games", len(ratings) - 1, rating=ratings[-1]
    )


def _streaks(daily: DailyHistory) -> Text:
    # Translators: days in a row on which they finished the daily deal.
    now = phrase("streak {days}", days=daily.streak)
    best = phrase("best streak {days}", days=daily.best_streak)
    return _commas(None if daily.streak is None else now, best if daily.best_streak else None)


def _against_par(daily: DailyHistory) -> list[int]:
    return [each.score - each.par for each in daily.latest]


def _title(title: Title) -> str:
    if title.night:
        return plain(title.league)
    return phrase("{league} (season {number})", league=plain(title.league), number=title.season)


def _facts(profile: Profile) -> list[Text]:
    """All that the picture shows."""
    facts, ratings, daily = list(map(_totals, profile.totals)), profile.ratings, profile.daily
    if ratings:
        # Translators: of a rating.
        span = phrase("highest {high}, lowest {low}", high=max(ratings), low=min(ratings))
        facts.append(labelled(_RATING, _commas(_rating_now(ratings), span)))
    if daily.latest:
        if figures := _commas(_games(daily.played) if daily.played else None, _streaks(daily)):
            facts.append(labelled(_DAILY, figures))
        # Translators: points above or below par in the latest daily deals.
        latest = phrase("Against par, oldest first")
        facts.append(labelled(latest, _commas(*map(signed, _against_par(daily)))))
    facts += (labelled(_level(k), _record(r)) for k, r in profile.computers.items() if any(r))
    if titles := profile.titles:
        more = "…" if len(titles) > _TITLES_NAMED else None
        named = _commas(*map(_title, titles[:_TITLES_NAMED]), more)
        facts.append(labelled(_TITLES, joined(" · ", [str(len(titles)), named])))
    return facts


def _between(profile: Profile, draws: bool = True) -> Text | None:
    if (record := profile.readers_record) is None:
        return None
    if not any(record):
        return phrase("You have not played each other.")
    # Like every other figure of a profile, these are its member's.
    theirs = record._replace(won=record.lost, lost=record.won, drawn=record.drawn if draws else 0)
    # Translators: before the wins and losses of the profile's member against its reader. Short.
    return labelled(phrase("Against you"), _record(theirs))


def _to_try(profile: Profile) -> Text | None:
    """One next step, for whoever has not done everything yet."""
    if profile.is_empty:
        return phrase(
            "No finished games yet. Learn with `/drops practice`, then try `/drops daily`."
        )
    if not profile.daily.latest:
        return phrase("Start a streak with `/drops daily`.")
    return None


def profile_text(profile: Profile, own: bool) -> Text:
    return lines(
        _between(profile), *map(bullet, _facts(profile)), _to_try(profile) if own else None
    )


def _tiles(profile: Profile) -> list[Tile]:
    tiles = []
    for name, game in GAMES.items():
        its = [totals for totals in profile.totals if totals.game == name]
        played, won = sum(t.played for t in its), sum(t.won for t in its)
        figures = (_games(played), _wins(won)) if played else ("–", _NOT_PLAYED)
        tiles.append(Tile(game.icon, game.rules.title, *figures))
    newest = readable(profile.titles[0].league) if profile.titles else ""
    tiles.append(Tile(things.crown, _TITLES, str(len(profile.titles) or "–"), newest))
    for level, record in profile.computers.items():
        figures = (_wins(record.won), _not_won(record)) if any(record) else ("–", _NOT_PLAYED)
        tiles.append(Tile(things.robot, _level(level), *figures))
    return tiles


def profile_picture(profile: Profile, own: bool, language: str) -> Upload:
    """Slow: call it off the event loop."""
    member, ratings, daily = profile.member, profile.ratings, profile.daily
    unrated = phrase("Play a friend on a server to get a rating.") if own else _NO_RATED_GAMES
    line = Chart(_RATING, _rating_now(ratings) if ratings else unrated, ratings)
    bars = Chart(_DAILY, _streaks(daily), _against_par(daily))
    if not daily.latest:
        unplayed = phrase("Play today's deal to start a streak.") if own else _NOTHING
        bars = Chart(_DAILY, unplayed)
    subtitle = _between(profile, draws=False) or phrase("Profile")
    player = Player(member.name, member.username)
    png = draw_profile(player, subtitle, line, bars, _tiles(profile), language)
    facts = _facts(profile) or [_NOTHING]
    about = joined(" · ", [for_label(member.name), _between(profile), *facts])
    return Upload("profile.png", png, about)


def leaderboard_text(title: str, board: Sequence[Rank]) -> Text:
    def line(rank: Rank) -> Text:
        figures = plural(
            "{name}: {rating} after {n} game",
            "{name}: {rating} after {n} games",
            rank.games,
            name=for_message(rank.name),
            rating=rank.rating,
        )
        return joined(" ", [f"`{rank.place}`", figures])

    return lines(leaderboard_heading(title), lines(*map(line, board)) or _NO_RATED_GAMES)


def leaderboard_heading(title: str) -> Text:
    return phrase("**{title} leaderboard**", title=title)


def leaderboard_picture(title: str, board: Sequence[Rank], language: str) -> Upload:
    """Slow: call it off the event loop."""
    rows = [
        StandingsRow(s.place, Player(s.name, s.username), [str(s.rating), str(s.games)])
        for s in board
    ]
    columns, name = [_RATING, phrase_in("column", "Games")], phrase("Leaderboard")
    footer = "" if board else _NO_RATED_GAMES
    png = draw_standings(title, rows, columns, subtitle=name, footer=footer, language=language)
    leaders = (joined(" ", [f"{s.place}.", for_label(s.name), str(s.rating)]) for s in board)
    return Upload("leaderboard.png", png, labelled(name, commas(leaders) or footer))
