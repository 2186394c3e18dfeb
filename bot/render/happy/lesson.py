"""How to play Happy Bunny, in three pages. The engine plays the example."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from bot.engine.happy.pieces import HOLES, Lengths, Mode, read_carrot, read_space
from bot.engine.happy.position import HappyView
from bot.engine.happy.rules import Garden, HappyDeal
from bot.render.art import bunnies, panels, things, tokens
from bot.render.happy import path, reveal, words
from bot.render.happy.lines import draw_line, owners, scale_for, write_owner, write_sum
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, box
from bot.render.paint.sheet import LEFT, RIGHT, WIDTH, Box, Sheet
from bot.render.paint.sprites import backdrop, piece
from bot.render.words import COLOUR_NAMES, LessonPage
from bot.text import lines, phrase, plural
from bot.text.markup import sentences, small

TURN = lines(
    phrase("1. Roll the colour die."),
    phrase("2. The bunny hops forward to the nearest space of that colour."),
    phrase("3. Pull as many carrots as that space shows, from any holes."),
)
COOPERATIVE = phrase(
    "**Cooperative:** bitten carrots go to the bunny, and whole ones to the farmer. "
    "You all win if the bunny's line is longer."
)
COMPETITIVE = phrase("**Competitive:** you keep what you pull, and the longest line wins.")
ENDING = phrase(
    "When the rolled colour is no longer ahead, the bunny hops to the barn and the game ends."
)
SMALL_PRINT = lines(
    phrase(
        "-# In a tie, compare again without the smallest carrots (cooperative) or without the "
        "unbitten ones (competitive)."
    ),
    phrase(
        "-# Our own rulings: 1 to 6 players cooperate and 2 to 6 compete, and the first is drawn "
        "at random unless the host chooses. Carrots are 4, 6 or 8 long. The last space gives no "
        "carrots, and if the garden runs short you pull what is left. A cooperative tie removes "
        "the small carrots, then the medium ones, and is then a draw. In a competitive tie only "
        "the tied players compare again, and may share the win."
    ),
    small(words.CREDITS),
)


_PATH = ("blue 1", "yellow 2", "red 3", "purple 1", "blue 2", "orange 3", "green 2")
_CARROTS = {"B2": "large bitten", "D4": "small", "G1": "medium bitten", "E5": "large bitten"}
_TURNS = (
    ("roll red", "pull B2", "pull D4", "pull G1"),
    ("roll blue", "pull A3", "pull E5"),
    ("roll red",),
)


def after_each_turn(mode: Mode) -> list[HappyView]:
    """Two players take three turns, and the third ends the game."""
    carrots = tuple(read_carrot(_CARROTS.get(hole, "large")) for hole in HOLES)
    garden = Garden(Lengths(4, 6, 8), tuple(map(read_space, _PATH)), carrots)
    position, views = HappyDeal(garden, mode, seats=2).start(), []
    for moves in _TURNS:
        for move in moves:
            position = position.play(move)
        views.append(position.view)
    return views


_NAMES = [phrase("Player {number}", number=seat) for seat in (1, 2)]
_PLAYERS = [Player(name) for name in _NAMES]
_HEIGHT, _MIDDLE, _ROOM = 950, WIDTH // 2, WIDTH - 80
_SPACE_PITCH = 116


@cache
def pages(language: str) -> Sequence[LessonPage]:
    """The pictures are in `language`. The words are Texts, to be translated as they are sent."""
    first, *_, together = after_each_turn(Mode.COOPERATIVE)
    *_, rivals = after_each_turn(Mode.COMPETITIVE)
    return (
        _turn_page(first, language),
        _cooperative_page(together, language),
        _competitive_page(rivals, language),
    )


def _turn_page(view: HappyView, language: str) -> LessonPage:
    turn = view.turns[-1]
    worked = phrase(
        "The die shows {colour}, so the bunny hops to the nearest space of that colour, which "
        "shows {number}.",
        colour=COLOUR_NAMES[turn.colour],
        number=turn.due,
    )
    text = lines(
        phrase("## Happy Bunny: your turn"),
        phrase(
            "Only the stems show, so every carrot is a surprise. Together, you help the bunny to a "
            "longer line of carrots than the farmer's. As rivals, you want the longest line."
        ),
        TURN,
        phrase(
            "🎲 rolls, 🥕 pulls one carrot, and ⏩ does the rest of your turn. "
            "**More** lets you choose a hole."
        ),
    )
    sheet = _page(language, 170, 520)
    width = _heading(sheet, phrase("1. Roll the die"), 88, _ROOM - 160)
    sheet.icon(tokens.die, 130 + width, 88, 136, c.PAPER, turn.colour)
    _heading(sheet, phrase("2. Hop to the next space of that colour"), 222)
    _draw_hop(sheet, view, 436)
    pull = plural(
        "3. It shows {n}, so pull {n} carrot", "3. It shows {n}, so pull {n} carrots", turn.due
    )
    _heading(sheet, pull, 574)
    reveal.draw_cards(sheet, view, _PLAYERS[0], Box(40, 628, 1026, 290), c.PAPER)
    return LessonPage(text, sheet.png(), sentences(worked, words.pulled(view)))


def _cooperative_page(view: HappyView, language: str) -> LessonPage:
    small, medium, large = view.lengths
    lengths = phrase(
        "A small carrot is {small} long, a medium one {medium} and a large one {large}.",
        small=small,
        medium=medium,
        large=large,
    )
    text = lines(phrase("## Happy Bunny: playing together"), COOPERATIVE, lengths)
    key = phrase("Bitten carrots go to the bunny, and whole ones to the farmer.")
    sheet = _page(language, 430)
    _heading(sheet, phrase("A bite decides who gets the carrot"), 62)
    reveal.draw_cards(sheet, replace(view, turns=()), _PLAYERS[0], Box(130, 116, 846, 290), c.PAPER)
    _heading(sheet, phrase("You win if the bunny's line is longer"), 486)
    _draw_sums(sheet, view)
    return LessonPage(text, sheet.png(), sentences(key, _sums(view)))


def _competitive_page(view: HappyView, language: str) -> LessonPage:
    title = phrase("## Happy Bunny: the end, and playing as rivals")
    text = lines(title, ENDING, COMPETITIVE, SMALL_PRINT)
    sheet = _page(language, 430)
    _heading(sheet, phrase("No such colour ahead? Game over"), 62, _ROOM - 110)
    sheet.icon(tokens.die, WIDTH - 90, 74, 110, c.PAPER, view.turns[-1].colour)
    _draw_hop(sheet, view, 330)
    _heading(sheet, phrase("As rivals, you keep what you pull"), 486)
    _draw_sums(sheet, view)
    return LessonPage(text, sheet.png(), sentences(ENDING, _sums(view)))


def _sums(view: HappyView) -> str:
    """As in "Bunny: 8 + 6 = 14. Farmer: 4 + 8 = 12.", and who won."""
    owned = zip(owners(view, _PLAYERS), view.lines, view.totals, strict=True)
    sums = [
        phrase(
            "{name}: {lengths} = {total}.",
            name=owner.name,
            lengths=" + ".join(str(view.lengths.of(carrot.size)) for carrot in line),
            total=total,
        )
        for owner, line, total in owned
    ]
    return sentences(*sums, words.verdict(view, _NAMES))


def _page(language: str, *cuts: int) -> Sheet:
    """Panels of paper one above the other, which part at these heights."""

    def draw(pen: Pen, width: int, height: int) -> None:
        for top, bottom in zip((4, *cuts), (*cuts, height - 4), strict=True):
            pen.shape(box(10, top + 6, width - 10, bottom - 6, 22), c.PAPER)

    return Sheet(backdrop(draw, WIDTH, _HEIGHT, c.GRASS), language)


def _heading(sheet: Sheet, text: str, y: int, room: int = _ROOM) -> int:
    return sheet.write(text, 40, y, 44, c.PAPER, room=room, align=LEFT)


def _draw_hop(sheet: Sheet, view: HappyView, y: int) -> None:
    """The whole of a short path, with an arrow over the spaces that the bunny just passed."""
    sheet.put(piece(panels.patch, _ROOM + 20, 124, c.PAPER, c.SAND), _MIDDLE, y)
    xs = [86 + place * _SPACE_PITCH for place in range(view.last_space + 1)]
    for place, space in enumerate(view.path, 1):
        draw = path.draw_landing if place == view.bunny_at else path.draw_space
        draw(sheet, space, (xs[place], y), 96, c.SAND)
    sheet.icon(tokens.rainbow_space, xs[-1], y, 96, c.SAND)
    if view.to_move is None:
        hero = bunnies.portrait(bunnies.HERO, bunnies.Mood.HAPPY, 92, c.PAPER)
        sheet.put(hero, xs[-1], y - 98)
    start, end = xs[view.turns[-1].start], xs[view.bunny_at] - 56
    paint = tokens.PAINTS[view.turns[-1].colour]
    sheet.paste(piece(things.hop, end - start, 100, c.PAPER, paint), start, y - 164)


def _draw_sums(sheet: Sheet, view: HappyView) -> None:
    """Two lines, with each carrot's length under it and their sum at the end."""
    totals, left, girth = view.totals, 340, 76
    scale = scale_for(view, 560, girth)
    for n, total in enumerate(totals):
        y = 606 + n * 190
        write_owner(sheet, owners(view, _PLAYERS), n, (36, y), left - 48, 42)
        draw_line(sheet, view, n, scale, (left, y), girth, c.PAPER)
        write_sum(sheet, view, n, scale, (left, y + 72), 44)
        sheet.write(f"= {total}", WIDTH - 50, y + 70, 60, c.PAPER, align=RIGHT)
        if total == max(totals):
            sheet.icon(things.crown, WIDTH - 90, y - 4, 84, c.PAPER)
