"""A player's cards, and the pages of a review: how the game went, and then each mistake."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from bot.chat.buttons import Controls, UnknownButton
from bot.chat.message import Message, Undrawn, Upload
from bot.engine.drops.lines import COLUMNS, LINES, ROWS, Line
from bot.engine.drops.position import DropsView
from bot.games import GAMES
from bot.opponents.drops import review_words as words
from bot.opponents.drops.review import Choice, Comparison, Review
from bot.render.controls import Button, Look, Menu, Rows
from bot.render.drops.hand import draw_hand
from bot.render.drops.review import Highlight, Mark, draw_course, draw_marked_board, scores_by_round
from bot.render.drops.words import hand_alt_text, hand_text
from bot.render.names import Player
from bot.text import Text, commas, labelled, lines, phrase, phrase_in
from bot.text.names import for_label, for_message

_PICTURE = "review.png"
TRY, ANSWER = "try", "answer"
_BOOKMARK = re.compile(rf"([0-5]),([0-3]),({'|'.join([TRY, ANSWER, *LINES])}|)")


class Bookmark(NamedTuple):
    """Where a reader is. A button's argument holds it, so nothing is stored."""

    seat: int
    page: int = 0
    step: str = ""
    """On a mistake's page: nothing yet, TRY, the line that is tried, or ANSWER."""

    def __str__(self) -> str:
        return f"{self.seat},{self.page},{self.step}"

    @classmethod
    def read(cls, argument: str) -> "Bookmark":
        if not (match := _BOOKMARK.fullmatch(argument)):
            raise UnknownButton
        return cls(int(match[1]), int(match[2]), match[3])


class Reviewed(NamedTuple):
    """A finished game, and one member's part in it."""

    key: str
    action: str
    """Of the buttons that turn its pages."""
    end: DropsView
    turns: dict[int, list[tuple[DropsView, Line, Random]]]
    """By seat, those that the member played. Their own seat comes before their guests'."""
    players: Callable[[DropsView], Sequence[Player]]
    """Who had each seat at a position."""
    gave_up: Sequence[int] = ()
    """These seats could not win, whatever they scored."""


def page_at(game: Reviewed, review: Review, at: Bookmark, language: str) -> Undrawn:
    if 0 < at.page <= len(review.mistakes):
        return _mistake(game, review, at, language)
    return _overview(game, review, Bookmark(at.seat), language)


def _controls(game: Reviewed, rows: Rows) -> Controls | None:
    return Controls(filled, game.key) if (filled := [row for row in rows if row]) else None


def _paging(game: Reviewed, review: Review, at: Bookmark, look: Look) -> list[Button]:
    steps = (
        (phrase("Previous"), at.page - 1, Look.PLAIN),
        (phrase("Next"), at.page + 1, look),
    )
    return [
        Button(label, game.action, str(Bookmark(at.seat, page)), its_look)
        for label, page, its_look in steps
        if 0 <= page <= len(review.mistakes)
    ]


def _player(game: Reviewed, seat: int) -> Player:
    """The member or their guest, whoever has the seat by the end."""
    return game.players(game.turns[seat][-1][0])[seat]


def _overview(game: Reviewed, review: Review, at: Bookmark, language: str) -> Undrawn:
    players, number = list(game.players(game.end)), review.turning_point.view.round
    players[at.seat] = own = _player(game, at.seat)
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
    seats = [(for_label(_player(game, seat).name), str(Bookmark(seat))) for seat in game.turns]
    menu = [Menu(phrase("Review another player"), game.action, seats)] if len(seats) > 1 else []
    text = lines(phrase("**Review for {name}**", name=for_message(own.name)), words.summary(review))
    message = Message(text, _controls(game, [_paging(game, review, at, Look.MAIN), menu]))
    draw = partial(draw_course, game.end, players, Highlight(at.seat, number, caption), language)
    return Undrawn(message, _PICTURE, draw, lines(caption, *courses))


def _mistake(game: Reviewed, review: Review, at: Bookmark, language: str) -> Undrawn:
    choice = review.mistakes[at.page - 1]
    tried = Line(at.step) if at.step in LINES and at.step != choice.taken else None
    solved = at.step == ANSWER or bool(tried and choice.verdict(tried) is Comparison.BEST)
    marks = {choice.taken: Mark.TAKEN}
    if tried:
        marks[tried] = Mark.TRIED
    if solved:
        marks[choice.best] = Mark.BEST

    def button(label: str, step: str, look: Look = Look.PLAIN) -> Button:
        return Button(label, game.action, str(at._replace(step=step)), look)

    # Translators: a button in a review, to pick another move in the position that is shown.
    again = button(phrase("Try again"), TRY, Look.MAIN)
    # Translators: a button in a review, which shows the move that the computer would have made.
    show = button(phrase("Show the answer"), ANSWER)
    rows: Rows = [[again, show], _paging(game, review, at, Look.PLAIN)]
    if solved:
        rows = [_paging(game, review, at, Look.MAIN)]
    elif at.step == TRY:
        moves = [
            [button(x.label, x, Look.MAIN)._replace(enabled=x is not choice.taken) for x in row]
            for row in (ROWS, COLUMNS)
        ]
        rows = [*moves, [show]]
    text = lines(
        words.mistake(choice),
        phrase("What would you take instead?") if at.step == TRY else None,
        tried and words.verdict(choice, tried),
        words.answer(choice) if solved else None,
    )
    players = game.players(choice.view)
    message = Message(text, _controls(game, rows))
    draw = partial(draw_marked_board, choice.view, players, marks, language)
    return Undrawn(message, _PICTURE, draw, _board_alt_text(choice, players, marks))


def _board_alt_text(choice: Choice, players: Sequence[Player], marks: dict[Line, Mark]) -> Text:
    marked = (labelled(mark.value[0], line.label) for line, mark in marks.items())
    names = [for_label(player.name) for player in players]
    return lines(*marked, GAMES["drops"].words.alt_text(choice.view, names))


def cards_message(
    view: DropsView,
    players: Sequence[Player],
    labels: Sequence[str],
    seats: Sequence[int],
    language: str,
) -> Message:
    """A picture of the first of `seats`, and the sums of all. Slow: call it off the event loop."""
    over, first = view.to_move is None, seats[0]
    sums = (hand_text(view.hands[seat], for_message(labels[seat]), over) for seat in seats)
    about = hand_alt_text(view.hands[first], for_label(labels[first]), over)
    upload = Upload("cards.png", draw_hand(view, players, first, language), about)
    return Message(lines(*sums), upload=upload)
