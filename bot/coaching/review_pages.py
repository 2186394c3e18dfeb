"""The pages of a review: how the game went, and then one for each mistake."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from bot.chat.buttons import Controls, UnknownButton
from bot.chat.message import Message, Upload
from bot.engine.drops.lines import COLUMNS, LINES, ROWS, Line
from bot.engine.drops.position import DropsView
from bot.games import GAMES
from bot.opponents.drops import review_words as words
from bot.opponents.drops.review import Choice, Comparison, Review
from bot.render.controls import Button, Look, Menu, Rows
from bot.render.drops.review import (
    Highlight,
    Mark,
    draw_course,
    draw_marked_board,
    scores_by_round,
)
from bot.render.names import Player
from bot.text import Text, commas, labelled, lines, phrase, phrase_in
from bot.text.names import for_label, for_message

TRY, ANSWER = "try", "answer"
_PLACE = re.compile(rf"([0-5]),([0-3]),({'|'.join([TRY, ANSWER, *LINES])}|)")


class Place(NamedTuple):
    """Where a reader is. A button's argument holds it, so nothing is stored."""

    seat: int
    page: int = 0
    step: str = ""
    """On a mistake's page: nothing yet, TRY, the line that is tried, or ANSWER."""

    def __str__(self) -> str:
        return f"{self.seat},{self.page},{self.step}"

    @classmethod
    def read(cls, argument: str) -> "Place":
        if not (match := _PLACE.fullmatch(argument)):
            raise UnknownButton
        return cls(int(match[1]), int(match[2]), match[3])


class Played(NamedTuple):
    """A finished game, and one member's part in it."""

    key: str
    action: str
    """Of the buttons that turn its pages."""
    end: DropsView
    turns: dict[int, list[tuple[DropsView, Line, Random]]]
    """By seat, those that the member played. Their own seat comes before their guests'."""
    players: Callable[[DropsView], Sequence[Player]]
    """Who had each seat at a position."""


class Page(NamedTuple):
    """A page whose picture is still to be drawn."""

    text: Text
    controls: Controls | None
    draw: Callable[[str], bytes]
    """Takes the language. It is slow, and can be sent to a worker."""
    alt_text: Text

    def message(self, png: bytes) -> Message:
        return Message(self.text, self.controls, Upload("review.png", png, self.alt_text))


def page_at(game: Played, review: Review, place: Place) -> Page:
    if 0 < place.page <= len(review.mistakes):
        return _mistake(game, review, place)
    return _overview(game, review, Place(place.seat))


def _controls(game: Played, rows: Rows) -> Controls | None:
    return Controls(filled, game.key) if (filled := [row for row in rows if row]) else None


def _paging(game: Played, review: Review, place: Place, look: Look) -> list[Button]:
    steps = (
        (phrase("Previous"), place.page - 1, Look.PLAIN),
        (phrase("Next"), place.page + 1, look),
    )
    return [
        Button(label, game.action, str(Place(place.seat, page)), its_look)
        for label, page, its_look in steps
        if 0 <= page <= len(review.mistakes)
    ]


def _reviewed(game: Played, seat: int) -> Player:
    """The member or their guest, whoever has the seat by the end."""
    return game.players(game.turns[seat][-1][0])[seat]


def _overview(game: Played, review: Review, place: Place) -> Page:
    players, number = list(game.players(game.end)), review.turning_point.view.round
    players[place.seat] = own = _reviewed(game, place.seat)
    caption = (
        phrase_in("in a picture", "Round {round}: your costliest mistake", round=number)
        if review.mistakes
        else phrase_in("in a picture", "Round {round}: your best move", round=number)
    )
    courses = (
        phrase(
            "{name}'s score after each round: {scores}.",
            name=for_label(player.name),
            scores=commas(map(str, scores)),
        )
        for player, scores in zip(players, scores_by_round(game.end), strict=True)
    )
    seats = [(for_label(_reviewed(game, seat).name), str(Place(seat))) for seat in game.turns]
    menu = [Menu(phrase("Review another player"), game.action, seats)] if len(seats) > 1 else []
    return Page(
        lines(phrase("**Review for {name}**", name=for_message(own.name)), words.summary(review)),
        _controls(game, [_paging(game, review, place, Look.MAIN), menu]),
        partial(draw_course, game.end, players, Highlight(place.seat, number, caption)),
        lines(caption, *courses),
    )


def _mistake(game: Played, review: Review, place: Place) -> Page:
    choice = review.mistakes[place.page - 1]
    tried = Line(place.step) if place.step in LINES and place.step != choice.taken else None
    solved = place.step == ANSWER or bool(tried and choice.verdict(tried) is Comparison.BEST)
    marks = {choice.taken: Mark.TAKEN}
    if tried:
        marks[tried] = Mark.TRIED
    if solved:
        marks[choice.best] = Mark.BEST

    def button(label: str, step: str, look: Look = Look.PLAIN) -> Button:
        return Button(label, game.action, str(place._replace(step=step)), look)

    # Translators: a button in a review, to pick another move in the position that is shown.
    again = button(phrase("Try again"), TRY, Look.MAIN)
    # Translators: a button in a review, which shows the move that the computer would have made.
    show = button(phrase("Show the answer"), ANSWER)
    rows: Rows = [[again, show], _paging(game, review, place, Look.PLAIN)]
    if solved:
        rows = [_paging(game, review, place, Look.MAIN)]
    elif place.step == TRY:
        moves = [
            [button(x.label, x, Look.MAIN)._replace(enabled=x is not choice.taken) for x in row]
            for row in (ROWS, COLUMNS)
        ]
        rows = [*moves, [show]]
    text = lines(
        words.mistake(choice),
        phrase("What would you take instead?") if place.step == TRY else None,
        tried and words.verdict(choice, tried),
        words.answer(choice) if solved else None,
    )
    players = game.players(choice.view)
    return Page(
        text,
        _controls(game, rows),
        partial(draw_marked_board, choice.view, players, marks),
        _board_alt_text(choice, players, marks),
    )


def _board_alt_text(choice: Choice, players: Sequence[Player], marks: dict[Line, Mark]) -> Text:
    marked = (labelled(mark.value[0], line.label) for line, mark in marks.items())
    names = [for_label(player.name) for player in players]
    return lines(*marked, GAMES["drops"].words.alt_text(choice.view, names))
