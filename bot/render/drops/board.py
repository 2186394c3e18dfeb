"""The Bunny Drops table in play: sixteen cards, the mover's bunnies and everyone's score."""

from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image

from bot.engine.drops.cards import Pink
from bot.engine.drops.lines import COLUMNS, LINES, ROWS, Line
from bot.engine.drops.position import DropsView
from bot.render.art import panels, things
from bot.render.drops import cards, notepad
from bot.render.drops.cards import CARD_HEIGHT, CARD_WIDTH
from bot.render.drops.scores import draw_scores
from bot.render.drops.tiles import SIZE
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.sheet import Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import fit_names
from bot.text import ENGLISH, phrase_in, translate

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


def draw_board(
    view: DropsView, players: Sequence[Player], seat: int, language: str = ENGLISH
) -> Sheet:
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
    name = fit_names(players, notepad.NAME_SIZE, notepad.NAME_ROOM, language)[seat]
    notepad.draw_notepad(sheet, view, seat, name, players[seat], language)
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
    notepad.draw_blank_notepad(sheet)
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
