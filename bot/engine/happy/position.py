"""The Happy Bunny garden, and what a roll or a pull does to it."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.engine.errors import IllegalMove, game_over, quoted
from bot.engine.happy.outcome import CarrotLine, CompetitiveOutcome, CooperativeOutcome, length
from bot.engine.happy.pieces import HOLES, Carrot, Colour, Lengths, Mode, Space, parse_hole
from bot.engine.text import folded
from bot.text import phrase, plural

SAND = 0
_MOVE = re.compile(r"(roll|pull)\s*(.*)", re.DOTALL)


class Pull(NamedTuple):
    hole: str
    carrot: Carrot


class HappyTurn(NamedTuple):
    seat: int
    colour: Colour
    start: int
    end: int
    """Places count from the sand, 0, so place n is `path[n - 1]`."""
    due: int
    """How many carrots this turn pulls in all."""
    pulls: tuple[Pull, ...] = ()


@dataclass(frozen=True)
class HappyView:
    mode: Mode
    seats: int
    lengths: Lengths
    path: tuple[Space, ...]
    planted: tuple[str, ...] = HOLES
    """The holes that still hold a carrot."""
    turns: tuple[HappyTurn, ...] = ()
    forfeits: frozenset[int] | None = None
    """Set by `ended`."""

    @property
    def last_space(self) -> int:
        """The place of the multicoloured space by the barn."""
        return len(self.path) + 1

    @property
    def bunny_at(self) -> int:
        return self.turns[-1].end if self.turns else SAND

    @property
    def owed(self) -> int:
        """How many carrots the player to move has yet to pull."""
        return self.turns[-1].due - len(self.turns[-1].pulls) if self.turns else 0

    @property
    def turns_done(self) -> int:
        return len(self.turns) - bool(self.owed)

    @property
    def to_move(self) -> int | None:
        goes_on = self.bunny_at != self.last_space and self.forfeits is None
        return self.turns_done % self.seats if goes_on else None

    @property
    def lines(self) -> tuple[CarrotLine, ...]:
        """The bunny's and the farmer's lines when cooperating; otherwise one for each seat."""
        pulled = [(turn.seat, pull.carrot) for turn in self.turns for pull in turn.pulls]
        if self.mode is Mode.COOPERATIVE:
            return tuple(tuple(c for _, c in pulled if c.bitten is b) for b in (True, False))
        return tuple(tuple(c for s, c in pulled if s == seat) for seat in range(self.seats))

    @property
    def totals(self) -> list[int]:
        """The length of each of `lines`."""
        return [length(line, self.lengths) for line in self.lines]

    def landing(self, colour: Colour) -> int:
        """Where a roll of `colour` takes the bunny."""
        ahead = range(self.bunny_at + 1, self.last_space)
        return next((n for n in ahead if self.path[n - 1].colour is colour), self.last_space)

    def legal_moves(self) -> tuple[str, ...]:
        if self.to_move is None:
            return ()
        return tuple(f"pull {hole}" for hole in self.planted) if self.owed else ("roll",)

    def outcome(self) -> CooperativeOutcome | CompetitiveOutcome | None:
        return self.outcome_so_far() if self.to_move is None else None

    def outcome_so_far(self) -> CooperativeOutcome | CompetitiveOutcome:
        if self.mode is Mode.COOPERATIVE:
            bunny, farmer = self.lines
            return CooperativeOutcome(bunny, farmer, self.lengths, self.seats)
        return CompetitiveOutcome(self.lines, self.lengths, forfeits=self.forfeits or frozenset())

    def ended(self, forfeits: frozenset[int]) -> "HappyView":
        return replace(self, forfeits=forfeits)


@dataclass(frozen=True)
class HappyPosition:
    view: HappyView
    # Secrets stay out of the repr, and so out of any log.
    garden: tuple[Carrot, ...] = field(repr=False)
    rolls: tuple[Colour, ...] | None = field(repr=False)
    """None for a record that has its rolls in its moves alone."""

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(
            move
            for turn in self.view.turns
            for move in (f"roll {turn.colour}", *(f"pull {pull.hole}" for pull in turn.pulls))
        )

    def play(self, move: str) -> "HappyPosition":
        seat = self.view.to_move
        if seat is None:
            raise game_over()
        match = _MOVE.fullmatch(folded(move))
        if match is None:
            raise IllegalMove(f'{quoted(move)} is not a move. Use "roll red" or "pull B3".')
        verb, rest = match.groups()
        view = self._roll(seat, rest) if verb == "roll" else self._pull(parse_hole(rest))
        return HappyPosition(view, self.garden, self.rolls)

    def _roll(self, seat: int, claimed: str) -> HappyView:
        view = self.view
        if view.owed:
            # Translators: {n} is how many carrots are still to be pulled.
            raise IllegalMove(
                plural(
                    "The die is already rolled. Pull {n} more first.",
                    "The die is already rolled. Pull {n} more first.",
                    view.owed,
                )
            )
        colour = self._next_roll(claimed)
        end = view.landing(colour)
        due = 0 if end == view.last_space else min(view.path[end - 1].carrots, len(view.planted))
        return replace(view, turns=(*view.turns, HappyTurn(seat, colour, view.bunny_at, end, due)))

    def _next_roll(self, claimed: str) -> Colour:
        """Only a record names a colour, so no player sees these refusals."""
        if self.rolls is None:
            if claimed not in tuple(Colour):
                raise IllegalMove(f"A roll names its colour: {', '.join(Colour)}.")
            return Colour(claimed)
        number = len(self.view.turns)
        if number >= len(self.rolls) or claimed not in ("", self.rolls[number]):
            raise IllegalMove("That is not the roll that was dealt under the seal.")
        return self.rolls[number]

    def _pull(self, hole: str) -> HappyView:
        view = self.view
        if not view.owed:
            raise IllegalMove(phrase("There is no carrot to pull yet. Roll the die first."))
        if hole not in view.planted:
            raise IllegalMove(
                phrase("The carrot in {hole} is already pulled. Pick another hole.", hole=hole)
            )
        *earlier, turn = view.turns
        pulls = (*turn.pulls, Pull(hole, self.garden[HOLES.index(hole)]))
        return replace(
            view,
            planted=tuple([other for other in view.planted if other != hole]),
            turns=(*earlier, turn._replace(pulls=pulls)),
        )
