"""A profile, a leaderboard and a person's finished games, as pictures and in words."""

from collections.abc import Collection, Mapping, Sequence

from bot.chat.buttons import Controls
from bot.chat.message import Message, Upload, small_print
from bot.daily.model import DailyHistory
from bot.games import GAMES
from bot.leagues.messages import numbered
from bot.leagues.model import Title
from bot.opponents.levels import Level
from bot.profiles.model import Finish, Profile, Tally, Totals
from bot.profiles.picture import Chart, Tile, draw_profile
from bot.render.art import things
from bot.render.controls import Button
from bot.render.drops.controls import REVIEW
from bot.render.names import Player, readable
from bot.render.plaques import signed
from bot.render.standings import StandingsRow, draw_standings
from bot.tables.labels import LEVEL_NAMES
from bot.tables.messages.options import mode_name
from bot.tables.model import Status
from bot.tables.rules import garden
from bot.tables.rules.ratings import UNSETTLED_GAMES, Rank, marked
from bot.tables.table import Table, link
from bot.text import Text, commas, joined, labelled, lines, listed, phrase, phrase_in, plural
from bot.text.markup import bullet, plain, timestamp
from bot.text.names import for_label, for_message

_TITLES_NAMED = 3
_ACROSS = 5
_RATING = phrase_in("column", "Rating")
_DAILY = phrase("Daily deal")
# Translators: the seasons and game nights that somebody has won.
_TITLES = phrase("Titles")
_NOTHING = phrase("Nothing to show yet.")
_NOT_PLAYED = phrase("Not played yet")
_NO_RATED_GAMES = phrase("No rated games yet.")


def _games(count: int) -> Text:
    return plural("{n} game", "{n} games", count)


def _wins(count: int) -> Text:
    return plural("{n} win", "{n} wins", count)


def _not_won(tally: Tally) -> Text:
    drawn = plural("{n} draw", "{n} draws", tally.drawn) if tally.drawn else None
    return commas([plural("{n} loss", "{n} losses", tally.lost), drawn])


def _tally(tally: Tally) -> Text:
    return commas([_wins(tally.won), _not_won(tally)])


def _level(level: str) -> Text:
    return phrase("Computer ({level})", level=LEVEL_NAMES[Level(level)])


def _totals(totals: Totals) -> Text:
    rules = GAMES[totals.game].rules
    figures = commas(
        [
            _games(totals.played),
            plural("{n} win together", "{n} wins together", totals.won)
            if rules.is_cooperative(totals.mode)
            else _wins(totals.won),
            None if totals.best is None else phrase("best score {score}", score=totals.best),
            plural("{n} left early", "{n} left early", totals.left) if totals.left else None,
        ]
    )
    return labelled(commas([rules.title, mode_name(totals.mode)]), figures)


def _rating(rating: int, games: int) -> Text:
    shown = marked(rating, games)
    return plural("{rating} after {n} game", "{rating} after {n} games", games, rating=shown)


def _rating_now(ratings: Sequence[int]) -> Text:
    return _rating(ratings[-1], len(ratings) - 1)


def _streaks(daily: DailyHistory) -> Text:
    # Translators: days in a row on which they finished the daily deal.
    now = phrase("streak {days}", days=daily.streak)
    best = phrase("best streak {days}", days=daily.best_streak)
    return commas([None if daily.streak is None else now, best if daily.best_streak else None])


def _title(title: Title) -> str:
    if not title.league:  # its reader cannot see where it was won
        return numbered(title.season, title.night)
    if title.night:
        return plain(title.league)
    return phrase("{league} (season {number})", league=plain(title.league), number=title.season)


def _facts(profile: Profile) -> list[Text]:
    """All that the picture shows."""
    facts, ratings, daily = list(map(_totals, profile.totals)), profile.ratings, profile.daily
    if ratings:
        # Translators: of a rating.
        span = phrase("highest {high}, lowest {low}", high=max(ratings), low=min(ratings))
        facts.append(labelled(_RATING, commas([_rating_now(ratings), span])))
    if daily.against_par:
        if figures := commas([_games(daily.played) if daily.played else None, _streaks(daily)]):
            facts.append(labelled(_DAILY, figures))
        # Translators: points above or below par in the latest daily deals.
        latest = phrase("Against par, oldest first")
        facts.append(labelled(latest, commas(map(signed, daily.against_par))))
    facts += (labelled(_level(k), _tally(r)) for k, r in profile.computers.items() if any(r))
    if titles := profile.titles:
        more = "…" if len(titles) > _TITLES_NAMED else None
        named = commas([*map(_title, titles[:_TITLES_NAMED]), more])
        facts.append(labelled(_TITLES, joined(" · ", [str(len(titles)), named])))
    return facts


def _between(profile: Profile, draws: bool = True) -> Text | None:
    if (tally := profile.against_reader) is None:
        return None
    if not any(tally):
        return phrase("You have not played each other.")
    # Translators: before the wins and losses of the profile's member against its reader. Short.
    return labelled(phrase("Against you"), _tally(tally if draws else tally._replace(drawn=0)))


def _to_try(profile: Profile) -> Text | None:
    """One next step, for whoever has not done everything yet."""
    if profile.is_empty:
        return phrase(
            "No finished games yet. Learn with `/drops practice`, then try `/drops daily`."
        )
    if not profile.daily.against_par:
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
    for level, tally in profile.computers.items():
        figures = (_wins(tally.won), _not_won(tally)) if any(tally) else ("–", _NOT_PLAYED)
        tiles.append(Tile(things.robot, _level(level), *figures))
    return tiles


def profile_picture(profile: Profile, own: bool, language: str) -> Upload:
    """Slow: call it off the event loop."""
    member, ratings, daily = profile.member, profile.ratings, profile.daily
    unrated = phrase("Play a friend on a server to get a rating.") if own else _NO_RATED_GAMES
    line = Chart(_RATING, _rating_now(ratings) if ratings else unrated, ratings)
    bars = Chart(_DAILY, _streaks(daily), daily.against_par)
    if not daily.against_par:
        unplayed = phrase("Play today's deal to start a streak.") if own else _NOTHING
        bars = Chart(_DAILY, unplayed)
    subtitle = _between(profile, draws=False) or phrase("Profile")
    player = Player(member.name, member.username, animal=profile.animal)
    png = draw_profile(player, subtitle, line, bars, _tiles(profile), language)
    facts = _facts(profile) or [_NOTHING]
    about = joined(" · ", [for_label(member.name), _between(profile), *facts])
    return Upload("profile.png", png, about)


def leaderboard_text(title: str, board: Sequence[Rank]) -> Text:
    def line(rank: Rank) -> Text:
        figures = labelled(for_message(rank.name), _rating(rank.rating, rank.games))
        return joined(" ", [f"`{rank.place}`", figures])

    ranked = lines(*map(line, board)) or _NO_RATED_GAMES
    return lines(leaderboard_heading(title), ranked, small_print(_legend(board)))


def _legend(board: Sequence[Rank]) -> Text | None:
    # Translators: explains the question mark after a new rating, as in "1005?".
    legend = phrase("? marks a rating for its first five games.")
    return legend if any(rank.games <= UNSETTLED_GAMES for rank in board) else None


def leaderboard_heading(title: str) -> Text:
    return phrase("**{title} leaderboard**", title=title)


def leaderboard_picture(
    title: str, board: Sequence[Rank], animals: Mapping[int, str], language: str
) -> Upload:
    """Slow: call it off the event loop."""
    rows = [
        StandingsRow(
            s.place,
            Player(s.name, s.username, animal=animals.get(s.user_id, "")),
            [marked(s.rating, s.games), str(s.games)],
        )
        for s in board
    ]
    columns, name = [_RATING, phrase_in("column", "Games")], phrase("Leaderboard")
    footer = (_legend(board) or "") if board else _NO_RATED_GAMES
    png = draw_standings(title, rows, columns, subtitle=name, footer=footer, language=language)
    leaders = (
        joined(" ", [f"{s.place}.", for_label(s.name), marked(s.rating, s.games)]) for s in board
    )
    return Upload("leaderboard.png", png, labelled(name, commas(leaders) or footer))


def _outcome(table: Table, finish: Finish) -> Text:
    if finish.place is None:
        return phrase_in("your result", "left early")
    if finish.won:
        # Translators: how a game went for the reader, as in "Bunny Drops: won".
        return phrase_in("your result", "**won**")
    if table.kind.rules.is_cooperative(table.options.mode):
        # Translators: a cooperative game that the farmer won, or that was a draw.
        return phrase_in("your result", "no win")
    return phrase("place {place} of {players}", place=finish.place, players=len(table.seats))


def _players(table: Table) -> Text:
    if table.anyone:
        return plural("{n} player", "{n} players", len(garden.helpers(table)))
    names = table.names
    if table.kind.rules.is_cooperative(table.options.mode) or table.status is not Status.FINISHED:
        return listed(names)
    ranked = sorted(zip(table.seats, names, strict=True), key=lambda each: each[0].place or 0)
    return joined(" · ", (labelled(name, signed(s.score or 0, plus="")) for s, name in ranked))


def finished_message(games: Sequence[tuple[Table, Finish]], hidden: Collection[str]) -> Message:
    """The `hidden` ones were played in a channel that their player can no longer see."""
    if not games:
        return Message(phrase("You have no finished games yet. Try `/drops new` or `/happy new`."))
    told, reviews = [phrase("**Your latest games**")], []
    for number, (table, finish) in enumerate(games, 1):
        heading = labelled(table.title, _outcome(table, finish))
        when = f"({timestamp(table.moved_at)})"
        if table.key in hidden:
            told.append(joined(" ", [f"`{number}`", heading, when]))
            continue
        told += joined(" ", [f"`{number}`", heading, when, link(table)]), _players(table)
        if table.kind.skill and table.status is Status.FINISHED:
            label = joined(" ", [REVIEW.label, str(number)])
            reviews.append(Button(label, REVIEW.action, table.key))
    rows = [reviews[n : n + _ACROSS] for n in range(0, len(reviews), _ACROSS)]
    return Message(lines(*told), Controls(rows))
