"""A league's standings, in words and as a picture."""

from collections.abc import Sequence
from functools import partial
from itertools import starmap, zip_longest

from bot.chat.buttons import Controls
from bot.chat.message import MAX_ALT_TEXT, Message, Undrawn, bullet, small_print
from bot.leagues import messages
from bot.leagues.model import League, Stage
from bot.leagues.rules import pairings, sign_up, standings, work
from bot.leagues.rules.standings import Fate, Standing
from bot.leagues.rules.terms import figure
from bot.render.controls import Button, Look, Menu, Rows
from bot.render.names import Player, readable
from bot.render.standings import MAX_ROWS, Heading, Mark, StandingsRow, draw_standings
from bot.tables.messages.listings import waiting_for
from bot.tables.table import Table
from bot.text import (
    Text,
    commas,
    joined,
    labelled,
    lines,
    listed,
    phrase,
    phrase_in,
    plural,
    translate,
)
from bot.text.markup import bold, timestamp
from bot.text.names import for_label

NEXT_SEASON = Button(phrase("Next season"), "league-next", look=Look.GO)
MY_GAMES = Button(phrase("My games"), "league-games")
_ANOTHER_NIGHT = Button(phrase("Another night"), "league-next", look=Look.GO)
_AS_TEXT = Button(phrase("Show as text"), "league-text")
_LATEST = 3
# Translators: short, after the name of a player who has dropped out of a league or a game night.
_LEFT = phrase_in("in the standings", "left")
# Translators: short, after the name of a player who was sent away from a league or a game night.
_REMOVED = phrase_in("in the standings", "removed")
# Translators: short, after the name of a latecomer, who plays from the next round of a game night.
_LATE = phrase_in("in the standings", "next round")

_MARKS = {Fate.WINNER: Mark.CROWN, Fate.UP: Mark.UP, Fate.DOWN: Mark.DOWN}
_SIGNS = {Fate.WINNER: "👑", Fate.UP: "⬆️", Fate.DOWN: "⬇️"}
_COLUMNS = (
    # Translators: a short column title. Points in a league or a game night, not a game's score.
    phrase_in("league points", "Points"),
    phrase_in("column", "Wins"),
    phrase_in("column", "Score"),
    phrase_in("column", "Games"),
)
# Translators: a short column title. Scores above each table's average, added up.
_MARGIN = phrase_in("column", "Margin")

Groups = Sequence[tuple[int, list[Standing]]]
"""Some of a league's groups, with their numbers."""


def _has_groups(league: League) -> bool:
    return league.fixtures[-1].group > 0


def _progress(league: League) -> Text:
    if league.stage is Stage.FINISHED:
        return phrase("Final standings")
    if league.is_night:
        return messages.round_name(league)
    done = sum(fixture.ended_at is not None for fixture in league.fixtures)
    return phrase("Games finished: {done} of {total}", done=done, total=len(league.fixtures))


def _head(league: League) -> Text:
    title = messages.heading(league, _progress(league))
    if league.stage is Stage.FINISHED:
        return lines(title, *messages.ending_lines(league))
    if league.round_at:
        starts = phrase("The next round starts {when}.", when=timestamp(league.round_at))
        return lines(title, joined(" ", [starts, sign_up.waiting_for_more(league)]))
    opening = joined(" ", [phrase("I am opening the games."), messages.holdup_line(league)])
    return lines(title, opening if work.unopened(league) else None)


def _groups(league: League) -> Groups:
    """During a game night, its latecomers stand at the foot, with no place."""
    groups = standings.standings(league)
    if league.stage is Stage.PLAYING:
        dealt = standings.totals(league)
        late = (each for each in pairings.present(league) if each not in dealt)
        groups[0] += [Standing(each, place=0, halves=0, wins=0, score=0, played=0) for each in late]
    return list(enumerate(groups))


def _note(league: League, line: Standing) -> Text | None:
    if (entrant := league.entrants[line.entrant]).withdrawn:
        return _REMOVED if entrant.removed_by else _LEFT
    return None if line.place else _LATE


def _aside(*parts: Text | None) -> Text | None:
    return joined("", ["(", commas(parts), ")"]) if any(parts) else None


def _comings_and_goings(league: League, groups: Groups) -> Text:
    names, everyone = messages.names(league), [line for _, group in groups for line in group]
    late, left = (
        messages.some_of([names[line.entrant] for line in everyone if _note(league, line) is note])
        for note in (_LATE, _LEFT)
    )
    return lines(
        phrase("Joining the next round: {names}", names=late) if late else None,
        # Translators: {names} have dropped out of a league or a game night.
        phrase("Left: {names}", names=left) if left else None,
    )


def _latest(league: League) -> Text | None:
    """Who won the games that ended last."""
    names = messages.names(league)
    ended = [
        (fixture.ended_at, number)
        for number, fixture in enumerate(league.fixtures)
        if fixture.ended_at and fixture.round == league.round
        if any(result.won for result in fixture.results)
    ]

    def line_of(number: int) -> Text:
        fixture = league.fixtures[number]
        seated = zip(fixture.entrants, fixture.results, strict=True)
        won = listed(names[entrant] for entrant, result in seated if result.won)
        return bullet(f"<#{fixture.thread_id}>", joined(" ", ["🏆", won]))

    told = [line_of(number) for _, number in sorted(ended, reverse=True)[:_LATEST]]
    return lines(phrase("Latest results:"), *told) if told else None


def _foot(league: League) -> Text:
    voided = sum(bool(each.ended_at) and not each.results for each in league.fixtures)
    no_result = plural("{n} game had no result.", "{n} games had no result.", voided)
    scoring = (
        phrase(
            "Up to 3 points a game. Ties go to wins, rounds played, then margin over the average."
        )
        if league.is_night
        else phrase("A point for each player beaten. Ties go to wins, then to total score.")
    )
    has_end_date = league.stage is Stage.PLAYING and not league.is_night
    ends = messages.ends_line(league) if has_end_date else None
    terms = small_print(joined(" ", [scoring, no_result if voided else None, ends]))
    return lines(messages.removals_line(league), terms)


def _in_words(league: League, groups: Groups) -> list[Text]:
    """One text for each group, with a line for each player."""
    names = messages.names(league)

    def line_of(line: Standing, below: Standing | None) -> Text:
        # In backticks, because Discord would renumber a list in which places are shared.
        who = joined(" ", [f"`{line.place or '–'}`", names[line.entrant]])
        sign = _SIGNS[line.fate] if line.fate else None
        rule = messages.tie_break(league, line, below) if below else None
        aside = _aside(rule, _note(league, line))
        return joined(" ", [labelled(who, messages.points(line.halves)), sign, aside])

    def heading(group: int) -> Text | None:
        return bold(messages.group_name(group)) if _has_groups(league) else None

    return [
        lines(heading(number), *starmap(line_of, zip_longest(group, group[1:])))
        for number, group in groups
    ]


def _score(league: League, line: Standing) -> str:
    if not league.is_night:
        return str(line.score)
    whole, tenth = divmod(round(10 * abs(line.score) / standings.SIXTIETHS), 10)
    # Translators: a number such as 7.3. Use your language's decimal mark.
    margin = phrase("{whole}.{tenth}", whole=whole, tenth=tenth) if tenth else str(whole)
    return joined("", ["-" if line.score < 0 else "+" * bool(line.score), margin])


def _alt_line(league: League, line: Standing, label: str) -> Text:
    who = {"place": line.place, "name": for_label(label), "points": messages.points(line.halves)}
    values = who | {"wins": line.wins, "score": _score(league, line), "games": line.played}
    if league.is_night:
        # Translators: use the word of the column "Margin".
        return phrase(
            "{place}. {name}: {points}, wins {wins}, margin {score}, games {games}.", **values
        )
    return phrase("{place}. {name}: {points}, wins {wins}, score {score}, games {games}.", **values)


def _alt_text(league: League, groups: Groups, language: str) -> str:
    """With the tie-breaks, for as many players as it has room for."""
    labels = standings.labels(league)
    # Translators: {league} is the name of a league or of a game night.
    parts: list[str] = [phrase("Standings of {league}.", league=league.name)]
    for number, group in groups:
        parts += [joined("", [messages.group_name(number), ":"])] if _has_groups(league) else []
        parts += (_alt_line(league, line, labels[line.entrant]) for line in group if line.place)
    text = " ".join(translate(part, language) for part in parts)
    return text if len(text) <= MAX_ALT_TEXT else f"{text[: MAX_ALT_TEXT - 1].rpartition('. ')[0]}…"


def _with_picture(message: Message, league: League, groups: Groups, language: str) -> Undrawn:
    """Of as many whole groups as stay readable on a phone."""
    labels, rows, drawn = standings.labels(league), list[StandingsRow | Heading](), 0
    for number, group in groups:
        if rows and len(rows) + 1 + len(group) > MAX_ROWS:
            break
        drawn += 1
        rows += [Heading(messages.group_name(number))] if _has_groups(league) else []
        has_places = any(line.played for line in group)  # or everyone would get a gold medal
        for line in group:
            place = line.place if has_places and line.place else None
            entrant = league.entrants[line.entrant]
            animal = league.animals.get(entrant.user_id or 0, "")
            player = Player(labels[line.entrant], entrant.username, animal=animal)
            figures = [figure(line.halves), str(line.wins), _score(league, line), str(line.played)]
            mark, note = line.fate and _MARKS[line.fate], _note(league, line)
            figures = figures if line.place else [""] * len(figures)
            rows.append(StandingsRow(place, player, figures, mark, _aside(note) or ""))
    draw = partial(
        draw_standings,
        readable(league.name) or messages.season_name(league),
        rows,
        (*_COLUMNS[:2], _MARGIN, _COLUMNS[3]) if league.is_night else _COLUMNS,
        subtitle=joined(" · ", [messages.season_name(league), _progress(league)]),
        footer=messages.more_players(sum(len(group) for _, group in groups[drawn:])) or "",
        language=language,
        podium=league.is_night and bool(standings.winners(league)),
    )
    return Undrawn(message, "standings.png", draw, _alt_text(league, groups[:drawn], language))


def _controls(league: League, *more: Button) -> Controls:
    if league.stage is Stage.FINISHED:
        first = [_ANOTHER_NIGHT if league.is_night else NEXT_SEASON]
    else:
        more = (*more, messages.MANAGE)
        first = [messages.JOIN] if league.round < league.rounds else []
        first += [messages.LEAVE] if league.is_night else []
    rows: list[list[Button | Menu]] = [[*first, MY_GAMES, *more]]
    if _has_groups(league):
        choices = [(messages.group_name(n), str(n)) for n in range(league.fixtures[-1].group + 1)]
        rows.append([Menu(phrase("Show one group"), "league-group", choices)])
    return Controls(rows, league.key)


def standings_message(league: League) -> Undrawn:
    """For the channel, as a picture. Its text is one press away."""
    groups = _groups(league)
    news = lines(_comings_and_goings(league, groups), _latest(league))
    text = lines(_head(league), news if league.stage is Stage.PLAYING else None, _foot(league))
    message = Message(text, _controls(league, _AS_TEXT), language=league.language)
    return _with_picture(message, league, groups, league.language)


def standings_reply(
    league: League, user_id: int, language: str, champions: Text | None = None, others: Rows = ()
) -> Undrawn:
    """With every player, over several messages if need be."""
    groups = _groups(league)
    text = lines(_head(league), *_in_words(league, groups), champions, _foot(league))
    theirs = [
        (number, group)
        for number, group in groups
        if any(league.entrants[line.entrant].user_id == user_id for line in group)
    ]
    all_fit = len(groups) + len(league.entrants) <= MAX_ROWS
    drawn = groups if all_fit else theirs or groups
    controls = Controls([*_controls(league).rows, *others], league.key)
    return _with_picture(Message(text, controls), league, drawn, language)


def group_reply(league: League, group: int, language: str) -> Undrawn:
    groups = [(group, standings.standings(league)[group])]
    text = lines(_head(league), *_in_words(league, groups))
    return _with_picture(Message(text, apart=True), league, groups, language)


def games_reply(league: League, user_id: int, unfinished: Sequence[Table]) -> Message:
    """A player's games, with a link to each thread. Slow, as it replays them."""
    by_thread = {table.channel_id: table for table in unfinished}
    # Translators: {league} is the name of a league or of a game night.
    told = [phrase("Your games in {league}:", league=messages.bold_name(league))]
    for number, fixture in enumerate(league.fixtures):
        accounts = [league.entrants[each].user_id for each in fixture.entrants]
        if user_id not in accounts:
            continue
        if fixture.results:
            state = messages.points(fixture.results[accounts.index(user_id)].halves)
        elif fixture.ended_at:
            state = phrase_in("league game", "no result")
        elif fixture.thread_id in by_thread:
            _, state = waiting_for(by_thread[fixture.thread_id], user_id)
        elif fixture.thread_id:
            state = phrase_in("league game", "going on")
        else:
            state = phrase_in("league game", "not open yet")
        thread = f"<#{fixture.thread_id}>" if fixture.thread_id else None
        told.append(bullet(thread or messages.game_name(league, number), state))
    return Message(lines(*told), apart=True)
