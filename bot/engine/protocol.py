"""The questions that every game answers.

A game is its deal plus its moves. Moves cross this boundary in the notation of game records
(`row 1`, `pull B3`), so that storage, buttons and files all speak one language.
"""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, Protocol

Json = dict[str, Any]


class Outcome(Protocol):
    """How a finished game came out."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won: all or none of them in a cooperative game."""

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's points or length."""

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place after tie-breaks, from 1. Level seats share a place."""

    def as_json(self) -> Json: ...


class Turn(Protocol):
    """What everyone saw one player do."""

    @property
    def seat(self) -> int: ...


class View(Protocol):
    """All that is public. Pictures, text and computer players get nothing else."""

    @property
    def to_move(self) -> int | None:
        """The seat to move, or None once the game is over."""

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Every turn begun so far. The last may be half finished."""

    @property
    def turns_done(self) -> int: ...

    def legal_moves(self) -> tuple[str, ...]: ...

    def outcome(self) -> Outcome | None: ...

    def outcome_so_far(self) -> Outcome:
        """How the game would come out if it ended now."""

    def ended(self, forfeits: frozenset[int]) -> "View":
        """The game, over as it stands. Among rivals, these seats are last whatever they scored."""


class Position(Protocol):
    """A view together with the secrets that lie under it."""

    @property
    def view(self) -> View: ...

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves that led here, as a record spells them."""

    def play(self, move: str) -> "Position":
        """The position after `move`, however it is spelled. Raises IllegalMove."""


class Deal(Protocol):
    """The components themselves, in the order that chance put them, die rolls included."""

    def start(self) -> Position: ...

    def as_json(self) -> Json:
        """The keys that this deal adds to a record."""


class Components(Protocol):
    """What comes in the box, before it is shuffled."""

    def deal(self, seats: int, mode: str | None, rng: Random) -> Deal:
        """Draw all of a game's chance. Raises BadData if there is too little for `seats`."""

    def as_json(self) -> Json: ...


class Rules(Protocol):
    """One game."""

    @property
    def name(self) -> str:
        """Its word in commands and records."""

    @property
    def title(self) -> str: ...

    @property
    def modes(self) -> tuple[str, ...]:
        """Its ways to play, the default first; empty if there is only one."""

    def seat_range(self, mode: str | None) -> range: ...

    def is_cooperative(self, mode: str | None) -> bool: ...

    def read_components(self, data: Mapping[str, Any]) -> Components:
        """The inverse of `Components.as_json`. Raises BadData."""

    def read_deal(self, record: Mapping[str, Any], seats: int) -> Deal:
        """The inverse of `Deal.as_json`. Raises BadData."""


def play_all(position: Position, moves: Iterable[str]) -> Position:
    for move in moves:
        position = position.play(move)
    return position
