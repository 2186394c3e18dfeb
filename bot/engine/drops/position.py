"""The Bunny Drops table, and what a turn does to it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.engine.drops.cards import BROOM, GREENS, Bunny, Card, Green, Pink
from bot.engine.drops.lines import CELLS, COLUMNS, LINES, ROWS, Line, crossing, parse_line
from bot.engine.drops.scoring import DropsOutcome, Hand, score
from bot.engine.errors import game_over

ROUNDS = {2: 8, 3: 7, 4: 6, 5: 5, 6: 5}
CARDS_ON_TABLE = 15
CARDS_PER_REFILL = 4


def cards_needed(seats: int) -> int:
    return CARDS_ON_TABLE + CARDS_PER_REFILL * (seats * ROUNDS[seats] - 1)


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
    forfeits: frozenset[int] | None = None
    """Set by `ended`."""

    @property
    def rounds(self) -> int:
        return ROUNDS[len(self.hands)]

    @property
    def round(self) -> int:
        return min(len(self.turns) // len(self.hands) + 1, self.rounds)

    @property
    def is_last_round(self) -> bool:
        return self.round == self.rounds

    @property
    def turns_done(self) -> int:
        return len(self.turns)

    @property
    def turns_left(self) -> int:
        return self.rounds * len(self.hands) - len(self.turns)

    @property
    def to_move(self) -> int | None:
        goes_on = self.turns_left and self.forfeits is None
        return len(self.turns) % len(self.hands) if goes_on else None

    def cards_in(self, line: Line) -> tuple[Pink, tuple[Green, ...]]:
        header = self.headers[LINES.index(line)]
        if header is None:
            raise game_over()
        return header, tuple([card for cell in CELLS[line] if (card := self.grid[cell])])

    def hand_after(self, line: Line) -> Hand:
        """That of the player to move, if they take `line`."""
        return self.hands[self.to_move or 0].plus(*self.cards_in(line))

    def legal_moves(self) -> tuple[Line, ...]:
        return () if self.to_move is None else LINES

    def outcome(self) -> DropsOutcome | None:
        return self.outcome_so_far() if self.to_move is None else None

    def outcome_so_far(self) -> DropsOutcome:
        return DropsOutcome(tuple(map(score, self.hands)), forfeits=self.forfeits or frozenset())

    def ended(self, forfeits: frozenset[int]) -> "DropsView":
        return replace(self, forfeits=forfeits)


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
        view, seat = self.view, self.view.to_move
        if seat is None:
            raise game_over()
        line = parse_line(move)

        # Take the line: its header and its three green cards.
        header, greens = view.cards_in(line)
        hands = list(view.hands)
        hands[seat] = hands[seat].plus(header, greens)
        headers, grid = dict(zip(LINES, self.header_cards, strict=True)), list(view.grid)
        pile, flipped = list(self.pile), []

        if is_last_turn := view.turns_left == 1:
            for cell in CELLS[line]:
                grid[cell] = None
        else:
            # The headers of the crossing lines turn over into the gap.
            for cell, other in zip(CELLS[line], crossing(line), strict=True):
                flipped.append(headers[other].pink)
                grid[cell] = headers[other].green
            # Deal new headers from the pile, the columns' first.
            for gap in (*COLUMNS, line) if line in ROWS else (line, *ROWS):
                headers[gap] = pile.pop(0)

        after = DropsView(
            headers=tuple(
                [None if is_last_turn and at is line else card.pink for at, card in headers.items()]
            ),
            grid=tuple(grid),
            pile_top=pile[0].pink if pile else None,
            pile_size=len(pile),
            hands=tuple(hands),
            turns=(*view.turns, DropsTurn(seat, line, header, greens, tuple(flipped))),
            sides=view.sides,
        )
        return DropsPosition(after, tuple(headers.values()), tuple(pile))


def _sides(deck: tuple[Card, ...]) -> Sides:
    bunnies = sorted([card.pink for card in deck if isinstance(card.pink, Bunny)])
    greens = sorted([card.green for card in deck], key=_GREEN_ORDER.__getitem__)
    return Sides((*bunnies, *[BROOM] * (len(deck) - len(bunnies))), tuple(greens))
