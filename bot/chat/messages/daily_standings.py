"""A closed day as messages: its standings, its summary and its best game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.chat.messages.buttons import Controls
from bot.chat.messages.daily import PLAY_TODAY, heading, result_lines, title
from bot.chat.messages.message import Message, Upload, small_print
from bot.daily import game
from bot.daily.results import Result, Standings, Summary, places_of
from bot.render.controls import Button
from bot.render.names import Player
from bot.render.standings import Mark, Row, draw_standings
from bot.storage.daily_models import Entry
from bot.text import Text, joined, lines, phrase, phrase_in, plural
from bot.text.names import distinct, for_label, for_message

# Translators: stands for a player's name where no names are shown.
SOMEONE = phrase("Someone")
_BEST_GAME = Button(phrase("Replay the best game"), "daily-best")
PICTURE = "daily.png"
_IN_A_SUMMARY = 3
"""The places that a summary's text names. Its picture and alt text have the rest."""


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


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _picture(standings: Standings, names: dict[int, str], footer: str, language: str) -> Upload:
    draw, alt_text = _undrawn(standings, names, footer, language)
    return Upload(PICTURE, draw(), alt_text)


def _undrawn(
    standings: Standings, names: dict[int, str], footer: str, language: str
) -> tuple[Callable[[], bytes], str]:
    ranked = list(zip(places_of(standings.top), standings.top, strict=True))
    rows = [
        Row(
            place,
            Player(names[entry.user_id], entry.username),
            [str(entry.points), _signed(entry.points - standings.par)],
            Mark.CROWN if place == 1 else None,
        )
        for place, entry in ranked
    ]
    # Translators: the second column has how far a score is above or below par.
    columns = [phrase_in("column", "Points"), phrase_in("column", "To par")]
    name, turnout = title(standings.day), _turnout(standings)
    draw = partial(
        draw_standings, name, rows, columns, subtitle=turnout, footer=footer, language=language
    )
    each = (
        joined(" ", [f"{place}.", for_label(names[entry.user_id]), str(entry.points)])
        for place, entry in ranked
    )
    return draw, joined(" · ", [name, turnout, joined(", ", each), footer])


def standings_message(
    standings: Standings, own: Result | None, record: Upload | None, language: str
) -> Message:
    """For one member, with their own result and record. Slow: call it off the event loop."""
    day, names = standings.day, labels(standings.top)
    yours = None
    if own:
        yours = lines(phrase("**Your game**"), result_lines(day, own))
    elif record:
        yours = phrase("You did not finish this day's game.")
    check = phrase(
        "Your record is attached. `bunnybot replay` plays it again and checks it against its seal."
    )
    text = lines(
        joined(" · ", [heading(day), _turnout(standings)]),
        lines(*_places(standings.top, names)) or phrase("Nobody finished this day's game."),
        yours,
        small_print(check if record else None),
        small_print(phrase("The deal's seal: {seal}", seal=f"`{game.seal(day)}`")),
    )
    return Message(
        text,
        Controls([[_BEST_GAME, PLAY_TODAY] if standings.top else [PLAY_TODAY]], day.key),
        _picture(standings, names, "", language) if standings.top else None,
        more_uploads=[record] if record else [],
    )


def summary_message(summary: Summary, language: str) -> Message:
    """Slow: call it off the event loop."""
    message, draw, alt_text = undrawn_summary(summary, language)
    return replace(message, upload=Upload(PICTURE, draw(), alt_text))


def undrawn_summary(summary: Summary, language: str) -> tuple[Message, Callable[[], bytes], str]:
    """With how to draw its picture, which another process can do, and the alt text."""
    standings, day = summary.standings, summary.standings.day
    names = labels([*standings.top, *summary.week])
    streak = plural(
        "This server's streak: {n} day", "This server's streak: {n} days", summary.streak
    )
    text = lines(
        joined(" · ", [heading(day), _turnout(standings)]),
        *_places(standings.top, names)[:_IN_A_SUMMARY],
        phrase("**The week's leaders**, over the last seven days"),
        *_places(summary.week, names),
        streak,
        small_print(phrase("The daily deal is our own way to play Bunny Drops.")),
    )
    buttons = [PLAY_TODAY, Button(phrase("Standings and my record"), "daily-standings")]
    message = Message(text, Controls([buttons], day.key), language=language)
    return message, *_undrawn(standings, names, streak, language)
