"""How to play Bunny Drops, in three pages. The engine plays and scores the example."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from bot.engine.drops.cards import BROOM, DROP, GREENS, Bunny, Card, Food, Tag
from bot.engine.drops.lines import ROWS, Line
from bot.engine.drops.position import DropsPosition, DropsView, cards_needed
from bot.engine.drops.rules import DropsDeal
from bot.engine.drops.scoring import score
from bot.render.art import panels
from bot.render.drops import board, cards, words
from bot.render.drops.hand import draw_hand
from bot.render.drops.score_words import terms
from bot.render.drops.tiles import SIZE, draw_tile, ink_for
from bot.render.drops.wants import as_scored
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, RIGHT, Box, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import signed
from bot.render.words import LessonPage
from bot.text import joined, lines, phrase
from bot.text.markup import small

RULINGS = phrase(
    "**Our own rulings:** the bot feeds your bunnies in the best possible way. A bunny takes no "
    "card that it could do without, and an unfed bunny takes none. Unused wilds are leftovers; "
    "unused brooms score nothing. The colour bonus needs a bunny. The first player is drawn at "
    "random, unless the host picks one."
)
LENGTH = phrase("The game lasts 8, 7, 6, 5 or 5 rounds for 2, 3, 4, 5 or 6 players.")
CARDS = phrase(
    "- **Pink:** a bunny, with a colour tag and the food it needs, or a broom.\n"
    "- **Green:** food, a wild (any one food) or a drop, which a broom sweeps up."
)
SCORING = phrase(
    "`+1` each food symbol on a fed bunny\n"
    "`-2` each bunny that is not completely fed\n"
    "`-1` each leftover food card\n"
    "`+1` each swept drop (a broom sweeps three)\n"
    "`-1` each unswept drop\n"
    "`+3` if no tag colour repeats among your bunnies"
)
WINNING = phrase(
    "The highest score wins. Ties go to most bunnies fed, then fewest leftover cards, then fewest "
    "unswept drops, and are then shared."
)
REFILL = phrase("Three other pink cards then flip over to fill the gap.")
OUR_OWN = phrase("The daily deal and leagues are our own ways to play, and not in the rulebook.")
WHOLE_CARDS = phrase("A card feeds one bunny and is never split.")


_NAME = "Ann"
_PLAYERS = (Player(_NAME), Player("Bo"))
_STEP_HEIGHT = 496


@lru_cache(maxsize=16)
def pages(language: str) -> Sequence[LessonPage]:
    start, first, second, last = _example()
    return (
        _taking(start, language),
        _feeding(first, second, language),
        _scoring(last, language),
    )


def _example() -> list[DropsView]:
    """The table at the start, and after each of Ann's turns. She takes the rows in order."""

    def bunny(name: str, tag: Tag, needs: str) -> Bunny:
        return Bunny(name, tag, tuple(map(Food, needs.split())))

    headers = (
        bunny("Pip", Tag.PINK, "apple"),
        bunny("Hazel", Tag.YELLOW, "berry lettuce"),
        bunny("Fern", Tag.ORANGE, "carrot lettuce apple"),
        bunny("Clover", Tag.BLUE, "carrot carrot berry apple"),
        BROOM,
        bunny("Mochi", Tag.RED, "radish radish berry"),
    )
    grid = ("2 carrot", "berry", "drop", "drop", "wild", "lettuce", "radish", "drop", "drop")
    pile = [Card(bunny("Pebble", Tag.GREEN, "lettuce apple"), DROP)] * cards_needed(2)
    deck = (*(Card(h, DROP) for h in headers), *(Card(BROOM, GREENS[g]) for g in grid), *pile)
    # Bo takes each row again after her, which leaves the others as they were dealt.
    moves = [row for row in ROWS for _ in _PLAYERS]
    start = DropsDeal(deck[: cards_needed(2)], 2).start()
    views = [at.view for at in accumulate(moves, DropsPosition.play, initial=start)]
    return [views[0], *views[1::2]]


def _taking(view: DropsView, language: str) -> LessonPage:
    line = Line.ROW_1
    sheet = board.draw_board(view, _PLAYERS, language, {line: c.GOLD})
    text = lines(
        phrase("## Take a row or a column"),
        phrase("Feed your bunnies and sweep up after them. For 2 to 6 players."),
        phrase("On your turn, take all four cards of a row or a column. The pile cannot be taken."),
        joined("", [CARDS, "\n"]),  # a blank line ends the list
        small(REFILL, phrase("The board shows what each player's bunnies need.")),
    )
    alt_text = phrase(
        "Three rows and three columns of green cards, each with a pink card at its head. "
        "Row 1 is framed: {cards}.",
        cards=words.line_text(view, line),
    )
    return LessonPage(text, sheet.png(), alt_text)


def _feeding(first: DropsView, second: DropsView, language: str) -> LessonPage:
    sheet = Sheet(panels.table(SIZE, SIZE).crop((0, 0, SIZE, 2 * _STEP_HEIGHT)), language)
    for n, view in enumerate((first, second)):
        _draw_turn(sheet, view, n * _STEP_HEIGHT + 6)
    text = lines(
        phrase("## Feed your bunnies"),
        phrase(
            "A bunny eats only once you hold **all** of its food, so scores dip at first. "
            "Red frames show what it lacks, and ticks what it has. The bot does the feeding."
        ),
        WHOLE_CARDS,
    )
    alt_text = phrase(
        "Two turns. After the first: {first} After the second: {second}",
        first=words.hand_alt_text(first.hands[0], _NAME),
        second=words.hand_alt_text(second.hands[0], _NAME),
    )
    return LessonPage(text, sheet.png(), alt_text)


def _draw_turn(sheet: Sheet, view: DropsView, top: int) -> None:
    """The cards that Ann just took, and below them her bunny and her score."""
    turn, hand = view.turns[-1], view.hands[0]
    caption = phrase(
        "Round {round}: {name} takes {line}",
        round=view.round,
        name=_NAME,
        line=turn.line.in_sentence,
    )
    sheet.paste(piece(panels.plaque, 934, 66, c.WOOD, c.GOLD), 33, top)
    sheet.write(caption, SIZE // 2, top + 33, 36, c.GOLD, room=910)
    sheet.image.paste(cards.pink(turn.header, cards.WIDE, sheet.language), (173, top + 72))
    for n, side in enumerate(turn.greens):
        sheet.image.paste(cards.green(side, sheet.language), (391 + n * 149, top + 72))
    top += 78 + cards.GREEN[1]
    sheet.image.paste(panels.slab(934, 222, c.WOOD, c.PAPER), (33, top))
    draw_tile(sheet, as_scored(hand).servings[0], Box(43, top + 9, 390, 204))
    now = score(hand)
    for n, (points, label) in enumerate(terms(now)):
        y = top + 30 + 36 * n
        sheet.write(label, 452, y, 30, c.PAPER, room=420, align=LEFT)
        sheet.write(signed(points), 948, y, 32, c.PAPER, align=RIGHT, ink=ink_for(points))
    sheet.bar(448, top + 161, 504, 3, c.INK)
    total, y = signed(now.total, plus=""), top + 190
    sheet.write(total, 948, y, 48, c.PAPER, align=RIGHT, ink=ink_for(now.total))
    sheet.write(phrase("Score"), 452, y, 36, c.PAPER, room=400, align=LEFT)


def _scoring(view: DropsView, language: str) -> LessonPage:
    text = lines(
        phrase("## Score at the end"),
        SCORING,
        WINNING,
        *(small(note) for note in (LENGTH, RULINGS, OUR_OWN, words.CREDITS)),
    )
    picture = draw_hand(view, _PLAYERS, 0, language)
    return LessonPage(text, picture, words.hand_alt_text(view.hands[0], _NAME))
