"""Write assets/deck.csv from a recipe: python -m benchmarks.make_deck

Change the recipe, run this, and check the result with benchmarks.balance. Then refit `hard` with
`benchmarks.fit_forecast --refit --games 6000`, and run benchmarks.opponents and benchmarks.review.
Games that are already dealt keep their cards.
"""

import csv
from itertools import combinations, cycle, islice
from random import Random
from typing import NamedTuple

from bot.engine.drops.cards import BROOM, BROOM_NAME, DROP, WILD, Bunny, Card, Food, FoodCard, Tag
from bot.engine.drops.rules import Deck
from bot.paths import ASSETS


class Recipe(NamedTuple):
    """How many sides of each kind a set of cards has. Foods are spread evenly."""

    brooms: int
    appetites: dict[str, int]
    """Bunnies by the pattern of their needs: "aab" is two of one food and one of another."""
    tags: tuple[int, ...]
    """Bunnies of each colour, in the order of COLOURS."""
    drops: int
    wilds: int
    portions: tuple[int, int, int]
    """Food cards that show one, two and three items."""


# Hungry bunnies and few wilds keep some bunnies unfed, but five foods crowd a card on a phone.
# Most need four, since fewer are nearly always met.
# With eight colours, players who take only five bunnies would nearly always earn the colour bonus.
# A broom has no tag, so plenty of them keep that bonus within reach over eight rounds.
COLOURS = (Tag.RED, Tag.ORANGE, Tag.YELLOW, Tag.GREEN, Tag.BLUE, Tag.PURPLE)
BASE = Recipe(
    brooms=20,
    appetites={"a": 3, "aa": 2, "ab": 3, "aab": 10, "abc": 5}
    | {"aabc": 20, "aabb": 15, "aaab": 10, "aabbc": 10, "aaabb": 5, "aaabc": 5},
    tags=(15, 15, 15, 15, 14, 14),
    drops=25,
    wilds=3,
    portions=(65, 10, 5),
)
FIVE_PLUS = Recipe(
    brooms=0,
    appetites={"a": 2, "ab": 2, "aab": 5, "aabc": 10, "aabbc": 5},
    tags=(4, 4, 4, 4, 4, 4),
    drops=2,
    wilds=2,
    portions=(15, 5, 0),
)

NAMES = """
    Clover Biscuit Pip Hazel Mochi Nutmeg Pebble Willow Truffle Poppy Waffle Juniper Button Maple
    Dumpling Fern Toffee Bramble Noodle Daisy Crumpet Acorn Velvet Pickle Marigold Scone Thistle
    Muffin Bluebell Ginger Doodle Parsnip Cocoa Sprout Nibbles Primrose Fudge Tumble Basil Snowdrop
    Pretzel Wiggles Olive Pudding Dandelion Socks Peanut Tulip Bumble Custard Moss Twinkle Bagel
    Posy Smudge Cinnamon Puddle Barley Mittens Saffron Hopscotch Tofu Buttercup Ziggy Praline Wren
    Pancake Sorrel Bobbin Honey Flurry Chestnut Dot Marzipan Rascal Lupin Popcorn Whiskers Sesame
    Comet Nougat Fennel Jellybean Tuft Caramel Breezy Turnip Pompom Quince Scamper Brioche Ivy
    Cobble Sherbet Freckles Yarrow Gumdrop Cricket Butterbean Misty Strudel Thimble Pumpkin Skip
    Tansy Crumble Domino Meadow Churro Zigzag Pistachio Snuggles Cashew Blossom Frolic Wasabi
    Inky Tapioca Sunny Bonbon Heather Pogo Gnocchi Dimple Sage Rusk Patches Fig Echo Taffy Nettle
    Bean
"""


def spread_needs(appetites):
    """Needs for each pattern, going round the foods so that all are wanted equally."""
    foods = list(Food)
    first = cycle(range(len(foods)))
    for pattern, count in appetites.items():
        others = list(combinations(range(1, len(foods)), len(set(pattern)) - 1))
        for number in range(count):
            start, steps = next(first), (0, *others[number // len(foods) % len(others)])
            yield tuple(foods[(start + steps["abcde".index(x)]) % len(foods)] for x in pattern)


def deal_tags(counts):
    """The tags, each spaced evenly through the list, so that no colour has the easy bunnies."""
    sizes = zip(COLOURS, counts, strict=True)
    places = [((i + 0.5) / n, tag) for tag, n in sizes for i in range(n)]
    return [tag for _, tag in sorted(places)]


def make_cards(recipe, names, rng):
    needs = list(spread_needs(recipe.appetites))
    tags = deal_tags(recipe.tags)
    bunnies = [Bunny(next(names), *bunny) for bunny in zip(tags, needs, strict=True)]
    foods = cycle(Food)
    greens = [DROP] * recipe.drops + [WILD] * recipe.wilds
    for amount, count in enumerate(recipe.portions, 1):
        greens += [FoodCard(food, amount) for food in islice(foods, count)]
    rng.shuffle(greens)
    return [Card(*sides) for sides in zip(bunnies + [BROOM] * recipe.brooms, greens, strict=True)]


def make_deck(base=BASE, five_plus=FIVE_PLUS):
    names, rng = iter(NAMES.split()), Random(0)
    sets = ((base, False), (five_plus, True))
    return Deck(tuple((c, mark) for r, mark in sets for c in make_cards(r, names, rng)))


def main():
    with (ASSETS / "deck.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file, lineterminator="\n")
        rows.writerow(["bunny", "colour", "needs", "back", "five_plus"])
        for (pink, green), marked in make_deck().cards:
            front = [BROOM_NAME, "", ""] if pink is BROOM else [*pink[:2], " ".join(pink.needs)]
            rows.writerow([*front, green, "yes" if marked else "no"])


if __name__ == "__main__":
    main()
