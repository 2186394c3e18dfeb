"""What every game can say and teach, and the names of the colours that they share."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from bot.text import phrase_in

TURN_LINE = 80


class LessonPage(NamedTuple):
    text: str
    picture: bytes
    """A PNG."""
    alt_text: str


ViewT = TypeVar("ViewT", contravariant=True)


class Words(Protocol[ViewT]):
    """All but `alt_text` write Discord markdown, and get names that are already escaped.

    Every string is a `Text`, to be translated when it is sent.
    """

    @property
    def credit(self) -> str:
        """Who designed and published the game."""

    def progress(self, view: ViewT) -> str:
        """How far the game has come, in a few words."""

    def goal(self, view: ViewT) -> str:
        """How the game is won, in one sentence for the first board."""

    def prompt(self, view: ViewT) -> str:
        """What the player to move should know and do."""

    def turn(self, view: ViewT, number: int, name: str) -> str:
        """What happened in a turn, in one line of at most `TURN_LINE` characters."""

    def preview(self, view: ViewT, move: str) -> str | None:
        """What a move would take, if there is anything to confirm. It gives no advice."""

    def describe(self, view: ViewT, names: Sequence[str]) -> str:
        """The whole position."""

    def alt_text(self, view: ViewT, names: Sequence[str]) -> str:
        """Enough to choose a move, the most useful first."""

    def result(self, view: ViewT, names: Sequence[str]) -> str:
        """The winners on the first line, then every score."""


SHAPES = {
    "red": "heart",
    "orange": "triangle",
    "yellow": "star",
    "green": "square",
    "teal": "moon",
    "blue": "circle",
    "purple": "diamond",
    "pink": "flower",
}
"""The shape that goes with a tag or a die's face, so that no meaning rests on colour alone."""

COLOUR_NAMES = {
    "red": phrase_in("colour", "red"),
    "orange": phrase_in("colour", "orange"),
    "yellow": phrase_in("colour", "yellow"),
    "green": phrase_in("colour", "green"),
    "teal": phrase_in("colour", "teal"),
    "blue": phrase_in("colour", "blue"),
    "purple": phrase_in("colour", "purple"),
    "pink": phrase_in("colour", "pink"),
}
