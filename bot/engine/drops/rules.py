"""Bunny Drops as the engine's protocol sees it: the deck, the deal and their JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from bot.engine.drops.cards import Bunny, Card, read_card
from bot.engine.drops.position import ROUNDS, DropsPosition, cards_needed
from bot.engine.errors import BadData
from bot.engine.fields import items
from bot.engine.protocol import Json
from bot.text import plural
from bot.text.bunny_names import NAMES

MAX_CARDS = 500
FIVE_PLUS = 5
SEATS = range(min(ROUNDS), max(ROUNDS) + 1)


@dataclass(frozen=True)
class DropsDeal:
    deck: tuple[Card, ...] = field(repr=False)
    """The shuffled pile, top first."""
    seats: int

    def __post_init__(self) -> None:
        if self.seats not in SEATS:
            raise BadData(
                plural(
                    "Bunny Drops is for {fewest} to {n} player, not {seats}",
                    "Bunny Drops is for {fewest} to {n} players, not {seats}",
                    SEATS[-1],
                    fewest=SEATS[0],
                    seats=self.seats,
                )
            )
        if len(self.deck) < (needed := cards_needed(self.seats)):
            raise BadData(
                plural(
                    "too few cards: {n} player needs {needed}, and the deck has {cards} for them",
                    "too few cards: {n} players need {needed}, and the deck has {cards} for them",
                    self.seats,
                    needed=needed,
                    cards=len(self.deck),
                )
            )

    def start(self) -> DropsPosition:
        return DropsPosition.lay_out(self.deck, self.seats)

    def as_json(self) -> Json:
        return {"deck": [card.as_json() for card in self.deck]}


@dataclass(frozen=True)
class Deck:
    cards: tuple[tuple[Card, bool], ...]
    """Each card, and whether it is marked 5+."""

    def for_players(self, seats: int) -> list[Card]:
        return [card for card, five_plus in self.cards if seats >= FIVE_PLUS or not five_plus]

    def deal(self, seats: int, mode: str | None, rng: Random) -> DropsDeal:
        # The sides are shuffled apart, so the deck file tells nobody what lies under a header.
        cards = self.for_players(seats)
        pinks, greens = [card.pink for card in cards], [card.green for card in cards]
        rng.shuffle(pinks)
        rng.shuffle(greens)
        return DropsDeal(tuple(map(Card, pinks, greens)), seats)

    def as_json(self) -> Json:
        return {"deck": [card.as_json() | {"five_plus": marked} for card, marked in self.cards]}


class DropsRules:
    name = "drops"
    title = "Bunny Drops"
    modes = ()

    def seat_range(self, mode: str | None) -> range:
        return SEATS

    def is_cooperative(self, mode: str | None) -> bool:
        return False

    def read_components(self, data: Mapping[str, Any]) -> Deck:
        def read(entry: Any) -> tuple[Card, bool]:
            return read_card(entry), entry.get("five_plus") is True

        return Deck(items(data, "deck", read, most=MAX_CARDS))

    def read_deal(self, record: Mapping[str, Any], seats: int) -> DropsDeal:
        deck = items(record, "deck", read_card, most=MAX_CARDS)
        names = {card.pink.name for card in deck if isinstance(card.pink, Bunny)}
        if record.get("own") or not names <= NAMES.keys():
            deck = tuple(map(_as_own, deck))
        return DropsDeal(deck, seats)


def _as_own(card: Card) -> Card:
    pink = card.pink
    return Card(pink._replace(own=True), card.green) if isinstance(pink, Bunny) else card
