"""What people write in a deck file's cells: colours, foods, backs, brooms, counts, yes and no.

A file's own words are English in every language, so messages get them as values.
"""

import re
from collections.abc import Callable
from difflib import get_close_matches

from bot.engine.drops.cards import DROP, GREENS, MAX_NEEDS, WILD, Food, FoodCard, Green, Tag
from bot.engine.drops.rules import MAX_CARDS
from bot.engine.errors import BadData, quoted
from bot.engine.text import folded
from bot.text import Text, phrase, plural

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
_YES |= {"истина", "ja", "j", "oui", "sí", "si", "sim", "s", "да", "д", "はい", "○", "◯", "〇"}
_YES |= {"v", "真", "有", "有り", "あり", "верно"}
_NO = {"no", "n", "false", "f", "0", "0.0", "☐", "falsch", "faux", "falso", "onwaar"} | _BLANK
_NO |= {"ложь", "nein", "non", "não", "nao", "нет", "н", "いいえ"}
_NO |= {"❌", "偽", "無", "無し", "なし", "неверно"}
# Excel saves Russian and Japanese in code pages of their own. Read as Windows-1252, the words
# above look like this.
_YES |= set(map(folded, ("èñòèíà", "äà", "ä", "âåðíî", "‚Í‚¢", "—L", "—L‚è")))
_NO |= set(map(folded, ("ëîæü", "íåò", "í", "íåâåðíî", "‚¢‚¢‚¦", "‹U", "–³", "–³‚µ", "‚È‚µ")))

_BROOM = re.compile(r"brooms?|(?:brooms? ?(?:&|&amp;|and|'?n'?|[+/,-])? ?)?dust ?pans?")
_WILD = re.compile(r"(?:1 )?wild(?: ?card)?s?")
_DROP = re.compile(r"(?:1 )?(?:bunny[ _-]?)?drops?")
_BETWEEN_FOODS = re.compile(r"[,;+&/|]|\band\b")
_COUNT_BEHIND = re.compile(r"([a-z]{2,}?) ?(?:[x×*] ?|\([x×]?|(?=\d+$))(\d+)\)?")
_TIMES = re.compile(r"(?<=\d) ?[x×*-]")
_COPIES = re.compile(r"[x×]? ?(\d+)(?:[.,]0{1,2})? ?[x×]?")


def is_blank(cell: str) -> bool:
    return cell.lower() in _BLANK


def names_a_broom(cell: str) -> bool:
    return _BROOM.fullmatch(cell.lower()) is not None


def read_yes_or_no(cell: str) -> bool:
    word = _folded(cell)
    if word not in _YES | _NO:
        raise BadData(
            phrase(
                "{column} is {cell}; write {yes} or {no}",
                column="five_plus",
                cell=quoted(cell),
                yes="yes",
                no="no",
            )
        )
    return word in _YES


def read_copies(cell: str) -> int:
    """An empty cell means one card."""
    word = _folded(cell) or "1"
    copies = int(match[1]) if (match := _COPIES.fullmatch(word)) else _COUNTS.get(word)
    if copies is None or copies > MAX_CARDS:
        raise BadData(
            phrase(
                "{cell} is not a number of copies; write a whole number from 0 to {most}",
                cell=quoted(cell),
                most=MAX_CARDS,
            )
        )
    return copies


def read_tag(cell: str) -> Tag:
    if is_blank(cell):
        raise BadData(phrase("the bunny has no colour; use {choices}", choices=", ".join(Tag)))
    try:
        return Tag(_folded(cell))
    except ValueError:
        fault = phrase("{word} is not a colour", word=quoted(cell))
        raise _with_advice(fault, cell, [*Tag]) from None


def read_needs(cell: str) -> tuple[Food, ...]:
    """`carrot carrot apple`, `2 carrots, apple` and `carrot x2 + apple` are all the same."""
    counted = [] if is_blank(cell) else _counted_foods(cell, _not_a_food)
    total = sum(count for _, count in counted)
    if not 1 <= total <= MAX_NEEDS:
        raise BadData(
            plural(
                "a bunny needs 1 to {n} food, and this one has {total}",
                "a bunny needs 1 to {n} foods, and this one has {total}",
                MAX_NEEDS,
                total=total,
            )
        )
    return tuple(food for food, count in counted for _ in range(count))


def read_back(cell: str) -> Green:
    advice = phrase(
        'write one to three of one food, as in "{food}", or "{wild}" or "{drop}"',
        food="2 berry",
        wild=WILD,
        drop=DROP,
    )
    if is_blank(cell):
        raise BadData(phrase("the card has no back; {advice}", advice=advice))
    text = _folded(cell)
    if _WILD.fullmatch(text):
        return WILD
    if _DROP.fullmatch(text):
        return DROP
    if not re.search(r"\b(?:wild|drop)s?\b", text):
        counted = _counted_foods(cell, _not_on_a_back)
        if len({food for food, _ in counted}) == 1:
            card = FoodCard(counted[0][0], sum(count for _, count in counted))
            if card in GREENS.values():
                return card
    raise BadData(phrase("{cell} is not a back; {advice}", cell=quoted(cell), advice=advice))


def _counted_foods(cell: str, unknown: Callable[[str], BadData]) -> list[tuple[Food, int]]:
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
                raise unknown(word)
        if count is not None:
            raise _stray_number(cell)
    return counted


def _folded(cell: str) -> str:
    if len(cell) > MAX_CELL:
        raise BadData(
            plural(
                "{cell} is over {n} character long; is a quote left open?",
                "{cell} is over {n} characters long; is a quote left open?",
                MAX_CELL,
                cell=quoted(cell),
            )
        )
    return folded(cell)


def _stray_number(cell: str) -> BadData:
    return BadData(
        phrase(
            '{cell} has a number with no food after it; write it like "{example}"',
            cell=quoted(cell),
            example="2 carrot",
        )
    )


def _not_a_food(word: str) -> BadData:
    return _with_advice(phrase("{word} is not a food", word=quoted(word)), word, [*Food])


def _not_on_a_back(word: str) -> BadData:
    # Translators: "wild" and "drop" are typed in a deck file, and stay English.
    fault = phrase("{word} is not a food, wild or drop", word=quoted(word))
    return _with_advice(fault, word, [*Food, WILD, DROP])


def _with_advice(fault: Text, word: str, known: list[str]) -> BadData:
    # Only for a slip of the finger: "brown" is no mistyped "green".
    jumbled = [each for each in known if sorted(each) == sorted(word.lower())]
    if near := jumbled or get_close_matches(word.lower(), known, n=1, cutoff=0.75):
        return BadData(phrase('{fault}; did you mean "{word}"?', fault=fault, word=near[0]))
    return BadData(phrase("{fault}; use {choices}", fault=fault, choices=", ".join(known)))
