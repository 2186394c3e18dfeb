"""The Bunny Drops table in play: sixteen cards, the mover's bunnies and everyone's score."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image

from bot.engine.drops.cards import Pink
from bot.engine.drops.lines import COLUMNS, LINES, ROWS, Line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import DROPS_PER_BROOM, Hand, score
from bot.render.art import bunnies, foods, panels, things
from bot.render.drops import cards, tiles
from bot.render.drops.card_words import MOST_NAMED
from bot.render.drops.cards import CARD_HEIGHT, CARD_WIDTH
from bot.render.drops.result import draw_result
from bot.render.drops.tiles import LARGE_PORTRAIT, SIZE, Box, Style, draw_tile
from bot.render.drops.wants import closest_to_fed, food_must_move, wants
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, RIGHT, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_mark, fit_names, signed, write_name
from bot.text import Text, phrase, phrase_in, translate
from bot.text.catalogues import ENGLISH

TABLE_HEIGHT = 650
"""The part that holds the cards."""
_LEFT, _TOP, _GAP_ACROSS, _GAP_DOWN = 62, 50, 9, 7
_PILE = (22, 38)


def _corner(column: int, row: int) -> tuple[int, int]:
    return _LEFT + column * (CARD_WIDTH + _GAP_ACROSS), _TOP + row * (CARD_HEIGHT + _GAP_DOWN)


HEADERS = {
    **{line: _corner(0, n) for n, line in enumerate(ROWS, 1)},
    **{line: _corner(n, 0) for n, line in enumerate(COLUMNS, 1)},
}
"""The top left corner of each."""
_GRID = [_corner(1 + cell % 3, 1 + cell // 3) for cell in range(9)]


def draw(
    view: DropsView, players: Sequence[Player], language: str = ENGLISH, title: str = ""
) -> bytes:
    """A PNG. The same input gives the same pixels, from any thread. `title` is for a result."""
    if outcome := view.outcome():
        return draw_result(view, players, outcome, language, title).png()
    return draw_board(view, players, view.to_move or 0, language).png()


def draw_board(view: DropsView, players: Sequence[Player], seat: int, language: str) -> Sheet:
    sheet = Sheet(_laid_table())
    _draw_pile(sheet, view, language)
    for line, header in zip(LINES, view.headers, strict=True):
        if header:
            cards.fill_in(sheet, cards.pink_face(header, language), *HEADERS[line])
    for corner, green in zip(_GRID, view.grid, strict=True):
        if green:
            cards.fill_in(sheet, cards.green_face(green, language), *corner)
    if view.turns:
        _mark_last_line(sheet, view.turns[-1].line)
    name = fit_names(players, NAME_SIZE, NAME_ROOM, language)[seat]
    draw_notepad(sheet, view, seat, name, players[seat], language)
    draw_scores(sheet, view, players, language)
    return sheet


@cache
def _laid_table() -> Image.Image:
    """Everything that is the same on every board."""
    sheet = Sheet(panels.table(SIZE, SIZE))
    for corner in _GRID:
        sheet.paste(cards.blank_green(), *corner)
    for line, (left, top) in HEADERS.items():
        sheet.paste(cards.blank_pink(), left, top)
        if line in ROWS:
            y = top + CARD_HEIGHT // 2
            sheet.put(piece(panels.pointer, 62, 76, c.WOOD, False), 35, y)
            sheet.write(line[-1], 30, y, 48, c.BERRY, ink=c.WHITE)
        else:
            x = left + CARD_WIDTH // 2
            sheet.put(piece(panels.pointer, 92, 54, c.WOOD, True), x, 29)
            sheet.write(line[-1], x, 24, 44, c.BERRY, ink=c.WHITE)
    # The pile lies in a dark tray, out of line with the cards that can be taken.
    sheet.paste(piece(panels.patch, 300, 210, c.WOOD, c.SOIL_SHADE), -30, -18)
    draw_blank_notepad(sheet)
    return sheet.image


def _draw_pile(sheet: Sheet, view: DropsView, language: str) -> None:
    # Translators: above the draw pile, with the number of cards in it.
    title = phrase_in("in a picture", "Pile: {count}", count=view.pile_size)
    x = _PILE[0] + CARD_WIDTH // 2
    sheet.write(translate(title, language), x, 19, 26, c.SOIL_SHADE, room=250, ink=c.PAPER)
    if view.pile_top:
        sheet.image.paste(_shaded(view.pile_top, language), _PILE)


@lru_cache(maxsize=160)
def _shaded(side: Pink, language: str) -> Image.Image:
    """The card as it looks in the shade of the tray."""
    card = Sheet(Image.new("P", (CARD_WIDTH, CARD_HEIGHT), c.index(c.SOIL_SHADE)))
    card.paste(cards.blank_pink(on=c.SOIL_SHADE), 0, 0)
    cards.fill_in(card, cards.pink_face(side, language), 0, 0)
    return Image.frombytes("P", card.image.size, card.image.tobytes().translate(_shades()))


@cache
def _shades() -> bytes:
    """For each entry of the palette, the one that it becomes: pink and white turn to sand."""
    dull = {c.PINK_CARD: c.SAND_SHADE, c.WHITE: c.PAPER_SHADE}
    entries = [c.index(dull[x]) if x in dull else n for n, x in enumerate(c.colours())]
    return bytes(entries).ljust(256, b"\0")


def _mark_last_line(sheet: Sheet, taken: Line) -> None:
    """With a paw print, and no more: the choice to come matters, and this one is past."""
    left, top = HEADERS[taken]
    x, y = (32, top + 126) if taken in ROWS else (left + 186, 27)
    sheet.icon(things.paw, x, y, 40, c.WOOD, c.SOIL_SHADE)


NAME_SIZE, NAME_ROOM = 36, 176
_PAD = Box(6, 651, 988, 280)
_TILES = Box(12, 656, 976, 218)
_TOTALS_Y = 900


def draw_blank_notepad(sheet: Sheet) -> None:
    sheet.paste(piece(panels.plaque, _PAD.width, _PAD.height, c.WOOD, c.PAPER), *_PAD[:2])


def draw_notepad(
    sheet: Sheet, view: DropsView, seat: int, name: str, player: Player, language: str
) -> None:
    hand = view.hands[seat]
    count = len(hand.bunnies)
    title, *cells = _cells(count)
    y = title.top + title.height // 2
    draw_mark(sheet, seat, player, (title.left + 30, y - 4), 52, c.PAPER)
    x = title.left + 62
    to_move = translate(phrase_in("in a picture", "To move"), language)
    sheet.write(to_move, x, y - 36, 24, c.PAPER, room=NAME_ROOM, align=LEFT, ink=c.FADED_INK)
    write_name(sheet, name, player, (x, y - 3), NAME_SIZE, NAME_ROOM, c.PAPER)
    round_ = phrase("Round {round} of {rounds}", round=view.round, rounds=view.rounds)
    sheet.write(
        translate(round_, language), title.left + 8, y + 36, 28, c.PAPER, room=230, align=LEFT
    )
    for serving, cell in zip(closest_to_fed(hand).servings, cells, strict=False):
        draw_tile(sheet, serving, cell, Style(language))
    if not count:
        _draw_welcome(sheet, hand, language)
    _draw_totals(sheet, hand, language)


def _cells(count: int) -> list[Box]:
    """The title's, then the bunnies'. Nobody has an eighth bunny before the game is over."""
    if count > 6:
        return _TILES.cells(4, 2)
    title = _TILES._replace(width=_TILES.width // 4)
    rest = _TILES._replace(left=title.left + title.width, width=_TILES.width - title.width)
    return [title, *rest.cells(2 if count in (1, 2, 4) else 3, 2 if count > MOST_NAMED else 1)]


def _draw_welcome(sheet: Sheet, hand: Hand, language: str) -> None:
    y = _TILES.top + _TILES.height // 2
    sheet.put(bunnies.portrait(bunnies.HERO, bunnies.Mood.HOPEFUL, LARGE_PORTRAIT, c.PAPER), 320, y)
    for words, size, dy in (
        (phrase("Take a row or a column."), 40, -24),
        (phrase("Your bunnies will wait here for food."), 30, 26),
    ):
        sheet.write(translate(words, language), 390, y + dy, size, c.PAPER, room=590, align=LEFT)


def _draw_totals(sheet: Sheet, hand: Hand, language: str) -> None:
    """Needs, spare cards and sweeping. Labels give way first when the row is full."""

    def label(words: Text, x: int, room: int = 170, align: float = LEFT) -> int:
        text = translate(words, language)
        return sheet.write(text, x, _TOTALS_Y, 28, c.PAPER, room=room, align=align, ink=c.FADED_INK)

    x, right = _TILES.left + 8, _TILES.left + _TILES.width - 2
    if missing := wants(hand):
        x += label(tiles.needs_label(food_must_move(hand)), x, 320) + 10
        x = tiles.draw_needs(sheet, missing, x, _TOTALS_Y) + 14
    spare, sweeps = closest_to_fed(hand).spare, DROPS_PER_BROOM * hand.brooms - hand.drops
    if sweeps:
        right -= tiles.COUNTED
        drawing = things.broom if sweeps > 0 else foods.drop
        tiles.draw_counted(sheet, drawing, abs(sweeps), right, _TOTALS_Y)
        if right - x - (140 + tiles.cards_width(spare) if spare else 0) >= 190:
            words = (
                # Translators: before the number of further drops that the brooms can sweep.
                phrase_in("in a picture", "Can sweep")
                if sweeps > 0
                else phrase_in("in a picture", "Unswept")
            )
            right -= label(words, right - 6, align=RIGHT) + 6
    if spare:
        if right - x >= min(280, 140 + tiles.cards_width(spare)):
            # Translators: before the food cards that no bunny of this player can use.
            x += label(phrase_in("in a picture", "Spare"), x, 130) + 10
        tiles.draw_cards(sheet, spare, x, _TOTALS_Y, right - x - 8)


_SCORES_TOP, _SCORES_HEIGHT = 932, 67
_MOST_ON_ONE_LINE = 3
"""With more seats than this, a name needs its plaque's whole width, and the score goes under it."""


def draw_scores(sheet: Sheet, view: DropsView, players: Sequence[Player], language: str) -> None:
    sheet.image.paste(_blank_scores(len(players), view.to_move), (0, _SCORES_TOP))
    plaques, y = _plaques(len(players)), _SCORES_TOP + _SCORES_HEIGHT // 2
    width, stacked = plaques[0].width, len(players) > _MOST_ON_ONE_LINE
    size, room = (26, width - 20) if stacked else (32, width - 130)
    names = fit_names(players, size, room, language)
    for seat, (player, hand, plaque) in enumerate(zip(players, view.hands, plaques, strict=True)):
        on, total = _colour(seat, view.to_move), signed(score(hand).total, plus="")
        mark = (plaque.left + 27, y + 13 * stacked)
        draw_mark(sheet, seat, player, mark, 32 if stacked else 40, on)
        at = (plaque.left + 11, y - 16) if stacked else (plaque.left + 52, y)
        write_name(sheet, names[seat], player, at, size, room, on)
        sheet.write(total, plaque.left + width - 12, y + 12 * stacked, size + 6, on, align=RIGHT)


def _plaques(seats: int) -> list[Box]:
    pitch = min(330, (SIZE - 8) // seats)
    first = (SIZE - pitch * seats) // 2 + 2
    return [Box(first + seat * pitch, 0, pitch - 4, _SCORES_HEIGHT) for seat in range(seats)]


def _colour(seat: int, to_move: int | None) -> c.Rgb:
    return c.WHITE if seat == to_move else c.PAPER_SHADE


@cache
def _blank_scores(seats: int, to_move: int | None) -> Image.Image:
    row = Sheet(panels.table(SIZE, SIZE).crop((0, _SCORES_TOP, SIZE, SIZE)))
    for seat, (left, top, width, height) in enumerate(_plaques(seats)):
        on = _colour(seat, to_move)
        row.paste(piece(panels.plaque, width, height, c.WOOD, on), left, top)
    return row.image
