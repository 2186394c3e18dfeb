"""What each bunny of a hand has and lacks, and what the hand needs and has to spare."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.engine.drops.cards import WILD, Bunny, Food, FoodCard, Green, Special
from bot.engine.drops.feeding import Feeding, best_plan
from bot.engine.drops.groups import UNFED_PENALTY
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import Hand, score

_Amounts = tuple[int, ...]
"""Cards of one food, by how many items each shows."""


class Serving(NamedTuple):
    bunny: Bunny
    has: tuple[Food | Special, ...]
    """The symbols that are met, with WILD for each that a wild meets."""
    lacks: tuple[Food, ...]

    @property
    def points(self) -> int:
        return -UNFED_PENALTY if self.lacks else len(self.bunny.needs)


class Sharing(NamedTuple):
    """A hand's food, shared among its bunnies."""

    servings: tuple[Serving, ...]
    """In the order of the bunnies."""
    spare: tuple[Green, ...]

    @property
    def missing(self) -> list[Food]:
        lacks = [food for serving in self.servings for food in serving.lacks]
        return sorted(lacks, key=list(Food).index)


def wants(hand: Hand) -> Counter[Food]:
    """The fewest single cards that would feed every bunny, with every card free to move."""
    return Counter(closest_to_fed(hand).missing)


@lru_cache(maxsize=1024)
def feeding(hand: Hand) -> Feeding:
    return score(hand).feeding


@lru_cache(maxsize=512)
def as_scored(hand: Hand) -> Sharing:
    """The fed bunnies keep their meals, and the hungry ones share the leftovers."""
    meals, leftovers = feeding(hand)
    diners = list(zip(hand.bunnies, meals, strict=True))
    hungry, spare = _share([bunny for bunny, meal in diners if not meal], leftovers)
    waiting = iter(hungry)
    return Sharing(tuple(_fed(b, meal) if meal else next(waiting) for b, meal in diners), spare)


@lru_cache(maxsize=512)
def closest_to_fed(hand: Hand) -> Sharing:
    """The sharing that leaves the least missing. It is `as_scored` unless food has to move.

    A bunny that needs one lettuce is fed by a card of two. But if another needs three, the card
    goes further there, and two more lettuces feed both.
    """
    scored = as_scored(hand)
    if not scored.missing or len(scored.missing) == hand.items_short:
        return scored
    return _share(hand.bunnies, hand.food, [not each.lacks for each in scored.servings])


def food_must_move(hand: Hand) -> bool:
    return closest_to_fed(hand) != as_scored(hand)


def hands_so_far(view: DropsView, seat: int) -> list[Hand]:
    """A seat's cards at the start, and after each of its turns."""
    hands = [Hand()]
    for turn in view.turns:
        if turn.seat == seat:
            hands.append(hands[-1].plus(turn.header, turn.greens))
    return hands


@lru_cache(maxsize=64)
def just_fed(before: Hand, after: Hand) -> Sequence[int]:
    """Which of the bunnies a turn has fed, by their place in the hand."""
    was, now = (best_plan(hand.bunnies, hand.food).fed for hand in (before, after))
    return [place for place in now if place not in was]


def _fed(bunny: Bunny, meal: Sequence[Green]) -> Serving:
    return _with_wilds(_serving(bunny, meal), meal.count(WILD))


def _serving(bunny: Bunny, cards: Iterable[Green]) -> Serving:
    items = [card.food for card in cards if isinstance(card, FoodCard) for _ in range(card.amount)]
    has, lacks = [], []
    for food in sorted(bunny.needs, key=bunny.needs.index):
        if food in items:
            has.append(items.pop(items.index(food)))
        else:
            lacks.append(food)
    return Serving(bunny, tuple(has), tuple(lacks))


def _with_wilds(serving: Serving, wilds: int) -> Serving:
    return Serving(serving.bunny, serving.has + (WILD,) * wilds, serving.lacks[wilds:])


def _share(bunnies: Sequence[Bunny], food: Sequence[Green], fed: Sequence[bool] = ()) -> Sharing:
    """Leave the least missing. Where it is all one, those already `fed` are served first."""
    order = sorted(range(len(bunnies)), key=lambda n: not (fed and fed[n]))
    plates: list[list[Green]] = [[] for _ in bunnies]
    spare = list(food)
    for kind in dict.fromkeys(card.food for card in food if isinstance(card, FoodCard)):
        eaters = [n for n in order if kind in bunnies[n].needs]
        needs = tuple(bunnies[n].needs.count(kind) for n in eaters)
        amounts = sorted(c.amount for c in food if isinstance(c, FoodCard) and c.food is kind)
        for n, portion in zip(eaters, _portions(needs, tuple(amounts)).cards, strict=True):
            plates[n] += [spare.pop(spare.index(FoodCard(kind, amount))) for amount in portion]
    servings = list(map(_serving, bunnies, plates))
    for n in sorted(order, key=lambda n: (not (fed and fed[n]), len(servings[n].lacks))):
        wilds = min(spare.count(WILD), len(servings[n].lacks))
        servings[n] = _with_wilds(servings[n], wilds)
        for _ in range(wilds):
            spare.remove(WILD)
    return Sharing(tuple(servings), tuple(spare))


class _Portions(NamedTuple):
    """The fields are in order of importance, so the least of these is the best."""

    missing: int
    gaps: tuple[int, ...]
    items_used: int
    cards: tuple[_Amounts, ...]


@lru_cache(maxsize=4096)
def _portions(needs: tuple[int, ...], amounts: _Amounts) -> _Portions:
    """The best way to hand out the cards of one food to bunnies with these `needs` of it."""
    if not needs:
        return _Portions(0, (), 0, ())
    ways = []
    for portion, left in _helpings(needs[0], amounts):
        gap, rest = max(0, needs[0] - sum(portion)), _portions(needs[1:], left)
        used = sum(portion) + rest.items_used
        ways.append(_Portions(gap + rest.missing, (gap, *rest.gaps), used, (portion, *rest.cards)))
    return min(ways)


def _helpings(need: int, amounts: _Amounts, most: int = 3) -> Iterable[tuple[_Amounts, _Amounts]]:
    """Each set of cards that one bunny might get, largest card first, and what that leaves."""
    yield (), amounts
    if need > 0:
        for amount in range(1, most + 1):
            if amount in amounts:
                at = amounts.index(amount)
                others = amounts[:at] + amounts[at + 1 :]
                for more, left in _helpings(need - amount, others, amount):
                    yield (amount, *more), left
