"""A closed day as messages: its standings and its summary."""

from collections.abc import Sequence
from functools import partial

from bot.chat.buttons import Controls
from bot.chat.message import Message, Undrawn, Upload, small_print
from bot.daily.messages import PLAY_TODAY, heading, late_lines, result_lines, title
from bot.daily.model import Entry, Play, Scorecard, Standings, Summary, Week
from bot.daily.rules import places_of
from bot.render.controls import Button
from bot.render.drops.controls import REVIEW
from bot.render.names import Player
from bot.render.plaques import signed
from bot.render.standings import Mark, StandingsRow, draw_standings
from bot.text import Text, commas, joined, labelled, lines, listed, phrase, phrase_in, plural
from bot.text.names import distinct, for_label, for_message

# Translators: stands for a player's name where no names are shown.
SOMEONE = phrase("Someone")
_BEST_GAME = Button(phrase("Replay the best game"), "daily-best")
_WEEKS_LEADERS = 3


def labels(entries: Sequence[Entry]) -> dict[int, str]:
    """By account: names that tell everyone in one message apart."""
    named = {each.user_id: (each.name, each.username) for each in entries if each.name}
    nameless: dict[int, str] = {each.user_id: SOMEONE for each in entries}
    return nameless | dict(zip(named, distinct(list(named.values())), strict=True))


def _places(entries: Sequence[Entry], names: dict[int, str]) -> list[Text]:
    return [
        plural(
            "`{place}` {name}: {n} point",
            "`{place}` {name}: {n} points",
            entry.points,
            place=place,
            name=for_message(names[entry.user_id]),
        )
        for place, entry in zip(places_of(entries), entries, strict=True)
    ]


def _turnout(standings: Standings) -> Text:
    players = plural("{n} player", "{n} players", standings.players)
    return joined(" · ", [phrase("Par {par}", par=standings.par), players])


def _best_of(standings: Standings, names: dict[int, str]) -> Text:
    """Without it, the week's leaders would read as the day's."""
    best = (each for each in standings.top if each.points == standings.top[0].points)
    return phrase(
        "Best of the day: {names}", names=listed(for_message(names[each.user_id]) for each in best)
    )


def _crown(leaders: Sequence[Entry], names: dict[int, str]) -> Text | None:
    won = [each for each in leaders if each.points == leaders[0].points]
    if not won:
        return None
    values = {
        "names": listed(for_message(names[each.user_id]) for each in won),
        "points": signed(won[0].points),
    }
    # Translators: {points} is such as +12 or -3.
    alone = phrase("👑 **{names}** won the week, with {points} against par!", **values)
    shared = phrase("👑 **{names}** share the week's win, with {points} against par!", **values)
    return alone if len(won) == 1 else shared


def _week(week: Week, names: dict[int, str]) -> Text:
    top = week.leaders[:_WEEKS_LEADERS]
    places = (
        joined(" ", [f"`{place}`", labelled(for_message(names[each.user_id]), signed(each.points))])
        for place, each in zip(places_of(top), top, strict=True)
    )
    # Translators: each member's best five days of the week count, against par.
    leaders = phrase("**The week's leaders** (best five days against par)")
    crown = _crown(week.leaders, names) if week.is_over else None
    return lines(_crown(week.earlier, names), leaders, *places, crown)


def _with_picture(message: Message, standings: Standings, names: dict[int, str]) -> Undrawn:
    ranked = list(zip(places_of(standings.top), standings.top, strict=True))
    rows = [
        StandingsRow(
            place,
            Player(names[entry.user_id], entry.username),
            [signed(entry.points, plus=""), signed(entry.points - standings.par)],
            Mark.CROWN if place == 1 else None,
        )
        for place, entry in ranked
    ]
    # Translators: the second column has how far a score is above or below par.
    columns = [phrase_in("column", "Points"), phrase_in("column", "To par")]
    name, turnout = title(standings.day), _turnout(standings)
    draw = partial(draw_standings, name, rows, columns, subtitle=turnout, language=message.language)
    each = (
        joined(" ", [f"{place}.", for_label(names[entry.user_id]), str(entry.points)])
        for place, entry in ranked
    )
    return Undrawn(message, "daily.png", draw, joined(" · ", [name, turnout, commas(each)]))


def standings_message(
    standings: Standings,
    own: Scorecard | None,
    record: Upload | None,
    language: str,
    play: Play | None = None,
) -> Message:
    """For one member, with their own result and record. Slow: call it off the event loop."""
    day, names = standings.day, labels(standings.top)
    yours = None
    if own:
        yours = lines(phrase("**Your game**"), result_lines(day, own))
    elif play and play.is_finished:
        yours = late_lines(play)
    elif record:
        yours = phrase("You did not finish this day's game.")
    text = lines(
        joined(" · ", [heading(day), _turnout(standings)]),
        lines(*_places(standings.top, names)) or phrase("Nobody finished this day's game."),
        yours,
        small_print(phrase("Your record is attached.") if record else None),
    )
    buttons = [PLAY_TODAY, _BEST_GAME] if standings.top else [PLAY_TODAY]
    buttons += [REVIEW._replace(action="daily-review")] if play and play.is_finished else []
    controls, uploads = Controls([buttons], day.key), [record] if record else []
    message = Message(text, controls, language=language, more_uploads=uploads)
    if not standings.top:
        return message
    undrawn = _with_picture(message, standings, names)
    return undrawn.with_picture(undrawn.draw())


def summary_message(summary: Summary, language: str) -> Undrawn:
    standings, day, week = summary.standings, summary.standings.day, summary.week
    names = labels([*standings.top, *week.leaders, *week.earlier])
    streak = plural(
        "This server's streak: {n} day", "This server's streak: {n} days", summary.streak
    )
    # The day's other places are in the picture, and their text is behind a button.
    text = lines(heading(day), _best_of(standings, names), _week(week, names), small_print(streak))
    buttons = [PLAY_TODAY, Button(phrase("Standings and my record"), "daily-standings")]
    message = Message(text, Controls([buttons], day.key), language=language)
    return _with_picture(message, standings, names)
