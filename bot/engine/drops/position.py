"""The Bunny Drops table, and what a turn does to it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.drops.cards import BROOM, GREENS, Bunny, Card, Green, Pink
from bot.engine.drops.lines import CELLS, COLUMNS, LINES, ROWS, Line, crossing, parse_line
from bot.engine.drops.scoring import DropsOutcome, Hand, score
from bot.engine.errors import IllegalMove

ROUNDS = {2: 8, 3: 7, 4: 6, 5: 5, 6: 5}
CARDS_ON_TABLE = 15
CARDS_PER_REFILL = 4


def cards_needed(seats: int) -> int:
    return CARDS_ON_TABLE + CARDS_PER_REFILL * (seats * ROUNDS[seats] - 1)


class _Places(NamedTuple):
    """Where a turn takes and puts cards. Headers are numbered in the order of LINES."""

    line: Line
    header: int
    flips: tuple[tuple[int, int], ...]
    """Each cell of the line, with the header that flips into it."""
    gaps: tuple[int, ...]
    """The headers to deal, in order."""


_PLACES: dict[str, _Places] = {
    line: _Places(
        line,
        LINES.index(line),
        tuple(zip(CELLS[line], map(LINES.index, crossing(line)), strict=True)),
        tuple(map(LINES.index, (*COLUMNS, line) if line in ROWS else (line, *ROWS))),
    )
    for line in LINES
}
_GREEN_ORDER = {green: place for place, green in enumerate(GREENS.values())}


class DropsTurn(NamedTuple):
    seat: int
    line: Line
    header: Pink
    greens: tuple[Green, ...]
    flipped: tuple[Pink, ...]
    """The headers that turned over into the gap: none after the last turn."""


class Sides(NamedTuple):
    """All the deck's pink sides and all its green sides, sorted so that they tell no order."""

    pinks: tuple[Pink, ...]
    greens: tuple[Green, ...]


@dataclass(frozen=True)
class DropsView:
    headers: tuple[Pink | None, ...]
    """In the order of LINES. Only the last turn leaves a gap, here and in the grid."""
    grid: tuple[Green | None, ...]
    """Row by row."""
    pile_top: Pink | None
    pile_size: int
    hands: tuple[Hand, ...]
    turns: tuple[DropsTurn, ...]
    sides: Sides = field(repr=False)

    @property
    def rounds(self) -> int:
        return ROUNDS[len(self.hands)]

    @property
    def round(self) -> int:
        return min(len(self.turns) // len(self.hands) + 1, self.rounds)

    @property
    def turns_done(self) -> int:
        return len(self.turns)

    @property
    def turns_left(self) -> int:
        return self.rounds * len(self.hands) - len(self.turns)

    @property
    def to_move(self) -> int | None:
        return len(self.turns) % len(self.hands) if self.turns_left else None

    def cards_in(self, line: Line) -> tuple[Pink, tuple[Green, ...]]:
        header = self.headers[_PLACES[line].header]
        if header is None:
            raise IllegalMove("The game is over.")
        return header, tuple([card for cell in CELLS[line] if (card := self.grid[cell])])

    def legal_moves(self) -> tuple[Line, ...]:
        return LINES if self.turns_left else ()

    def outcome(self) -> DropsOutcome | None:
        return None if self.turns_left else self.outcome_so_far()

    def outcome_so_far(self) -> DropsOutcome:
        return DropsOutcome(tuple(map(score, self.hands)))


@dataclass(frozen=True)
class DropsPosition:
    view: DropsView
    # Secrets stay out of the repr, and so out of any log.
    header_cards: tuple[Card, ...] = field(repr=False)
    pile: tuple[Card, ...] = field(repr=False)

    @classmethod
    def lay_out(cls, deck: tuple[Card, ...], seats: int) -> "DropsPosition":
        headers = deck[3:6] + deck[:3]  # the columns' headers are dealt first
        pile = deck[CARDS_ON_TABLE:]
        view = DropsView(
            headers=tuple(card.pink for card in headers),
            grid=tuple(card.green for card in deck[6:CARDS_ON_TABLE]),
            pile_top=pile[0].pink,
            pile_size=len(pile),
            hands=(Hand(),) * seats,
            turns=(),
            sides=_sides(deck),
        )
        return cls(view, headers, pile)

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(turn.line.value for turn in self.view.turns)

    def play(self, move: str) -> "DropsPosition":
        view, turns_left = self.view, self.view.turns_left
        if not turns_left:
            raise IllegalMove("The game is over.")
        line, taken, flips, gaps = _PLACES.get(move) or _PLACES[parse_line(move)]
        seat = len(view.turns) % len(view.hands)
        header, greens = view.cards_in(line)
        hands = list(view.hands)
        hands[seat] = hands[seat].plus(header, greens)

        cards, headers, grid = list(self.header_cards), list(view.headers), list(view.grid)
        pile, flipped = self.pile, []
        if turns_left == 1:
            headers[taken] = None
            for cell, _ in flips:
                grid[cell] = None
        else:
            for cell, other in flips:
                pink, grid[cell] = cards[other]
                flipped.append(pink)
            for place, gap in enumerate(gaps):
                cards[gap], headers[gap] = pile[place], pile[place].pink
            pile = pile[CARDS_PER_REFILL:]

        turns = (*view.turns, DropsTurn(seat, line, header, greens, tuple(flipped)))
        top = pile[0].pink if pile else None
        after = DropsView(
            tuple(headers), tuple(grid), top, len(pile), tuple(hands), turns, view.sides
        )
        return DropsPosition(after, tuple(cards), pile)


def _sides(deck: tuple[Card, ...]) -> Sides:
    bunnies = sorted([card.pink for card in deck if isinstance(card.pink, Bunny)])
    greens = sorted([card.green for card in deck], key=_GREEN_ORDER.__getitem__)
    return Sides((*bunnies, *[BROOM] * (len(deck) - len(bunnies))), tuple(greens))
