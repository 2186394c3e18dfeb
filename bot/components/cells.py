"""What people write in a deck file's cells: colours, foods, backs, brooms, yes and no."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from bot.engine.drops.cards import DROP, GREENS, MAX_NEEDS, WILD, Food, FoodCard, Green, Tag
from bot.engine.errors import BadData, quoted
from bot.engine.text import folded

MAX_CELL = 200

_FOODS = {
    **{food + ending: food for food in Food for ending in ("", "s")},
    "berries": Food.BERRY,
    "radishes": Food.RADISH,
}
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_BLANK = {"", "-", "–", "—", "none", "n/a", "na", "null"}
# A spreadsheet writes TRUE and FALSE in its own language.
_YES = {"yes", "y", "true", "t", "x", "1", "1.0", "5+", "✓", "✔", "✔\ufe0f", "✅", "☑"}
_YES |= {"wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"}
_NO = {"no", "n", "false", "f", "0", "0.0", "☐", "falsch", "faux", "falso", "onwaar"} | _BLANK

_BROOM = re.compile(r"brooms?|(?:brooms? ?(?:&|&amp;|and|'?n'?|[+/,-])? ?)?dust ?pans?")
_WILD = re.compile(r"(?:1 )?wild(?: ?card)?s?")
_DROP = re.compile(r"(?:1 )?(?:bunny[ _-]?)?drops?")
_BETWEEN_FOODS = re.compile(r"[,;+&/|]|\band\b")
_COUNT_BEHIND = re.compile(r"([a-z]{2,}?) ?(?:[x×*] ?|\([x×]?|(?=\d+$))(\d+)\)?")
_TIMES = re.compile(r"(?<=\d) ?[x×*-]")


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANK


def names_a_broom(cell: str) -> bool:
    return _BROOM.fullmatch(cell.lower()) is not None


def read_yes_or_no(cell: str) -> bool:
    word = _folded(cell)
    if word not in _YES | _NO:
        raise BadData(f"five_plus is {quoted(cell)}; write yes or no")
    return word in _YES


def read_tag(cell: str) -> Tag:
    if is_blank(cell):
        raise BadData(f"the bunny has no colour; use {', '.join(Tag)}")
    try:
        return Tag(_folded(cell))
    except ValueError:
        raise _unknown(cell, "colour", Tag) from None


def read_needs(cell: str) -> tuple[Food, ...]:
    """`carrot carrot apple`, `2 carrots, apple` and `carrot x2 + apple` are all the same."""
    counted = [] if is_blank(cell) else _counted_foods(cell, "food", Food)
    total = sum(count for _, count in counted)
    if not 1 <= total <= MAX_NEEDS:
        raise BadData(f"a bunny needs 1 to {MAX_NEEDS} foods, and this one has {total}")
    return tuple(food for food, count in counted for _ in range(count))


def read_back(cell: str) -> Green:
    advice = 'write one to three of one food, as in "2 berry", or "wild" or "drop"'
    if is_blank(cell):
        raise BadData(f"the card has no back; {advice}")
    text = _folded(cell)
    if _WILD.fullmatch(text):
        return WILD
    if _DROP.fullmatch(text):
        return DROP
    if not re.search(r"\b(?:wild|drop)s?\b", text):
        counted = _counted_foods(cell, "food, wild or drop", (*Food, WILD, DROP))
        if len({food for food, _ in counted}) == 1:
            card = FoodCard(counted[0][0], sum(count for _, count in counted))
            if card in GREENS.values():
                return card
    raise BadData(f"{quoted(cell)} is not a back; {advice}")


def _counted_foods(cell: str, what: str, choices: Iterable[str]) -> list[tuple[Food, int]]:
    counted = []
    for part in _BETWEEN_FOODS.split(_folded(cell)):
        counts_first = _TIMES.sub(" ", _COUNT_BEHIND.sub(r" \2 \1 ", part.strip()))
        count = None
        for word in re.findall(r"\d+|[^\s\d]+", counts_first):
            if number := int(word) if word.isdecimal() else _COUNTS.get(word):
                if count is not None:
                    raise _stray_number(cell)
                count = number
            elif word in _FOODS:
                counted.append((_FOODS[word], count or 1))
                count = None
            else:
                raise _unknown(word, what, choices)
        if count is not None:
            raise _stray_number(cell)
    return counted


def _folded(cell: str) -> str:
    if len(cell) > MAX_CELL:
        raise BadData(f"{quoted(cell)} is over {MAX_CELL} characters long; is a quote left open?")
    return folded(cell)


def _stray_number(cell: str) -> BadData:
    return BadData(f'{quoted(cell)} has a number with no food after it; write it like "2 carrot"')


def _unknown(word: str, what: str, choices: Iterable[str]) -> BadData:
    known = [str(choice) for choice in choices]
    near = get_close_matches(word.lower(), known, n=1, cutoff=0.4)
    advice = f'did you mean "{near[0]}"?' if near else f"use {', '.join(known)}"
    return BadData(f"{quoted(word)} is not a {what}; {advice}")
