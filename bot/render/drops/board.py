"""The Bunny Drops table in play: sixteen cards, the mover's needs and everyone's score."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.engine.drops.lines import CELLS, COLUMNS, LINES, ROWS, Line, crossing
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.render.art import panels
from bot.render.drops import cards
from bot.render.drops.cards import CARD_HEIGHT, CARD_WIDTH
from bot.render.drops.notepad import draw_blank_notepad, draw_notepad
from bot.render.names import Player, labels
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, RIGHT, WIDTH, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import signed, write_name

_LEFT, _TOP, _GAP = 54, 52, 14
_SCORES_TOP, _SCORES_HEIGHT = 746, 68


def _corner(column: int, row: int) -> tuple[int, int]:
    return _LEFT + column * (CARD_WIDTH + _GAP), _TOP + row * (CARD_HEIGHT + _GAP)


_PILE = _corner(0, 0)
_HEADERS = {
    **{line: _corner(0, n) for n, line in enumerate(ROWS, 1)},
    **{line: _corner(n, 0) for n, line in enumerate(COLUMNS, 1)},
}
_GRID = [_corner(1 + cell % 3, 1 + cell // 3) for cell in range(9)]


def draw_board(view: DropsView, players: Sequence[Player], seat: int) -> Sheet:
    taken = view.turns[-1].line if view.turns else None
    sheet = Sheet(_laid_table(taken))
    _draw_pile(sheet, view)
    for line, header in zip(LINES, view.headers, strict=True):
        if header:
            cards.fill_in(sheet, cards.pink_face(header), *_HEADERS[line])
    for corner, green in zip(_GRID, view.grid, strict=True):
        if green:
            cards.fill_in(sheet, cards.green_face(green), *corner)
    if taken:
        _mark_new_cards(sheet, taken)
    names = labels(players)
    draw_notepad(sheet, view, seat, names[seat], players[seat])
    _draw_scores(sheet, view, players, names)
    return sheet


@cache
def _laid_table(taken: Line | None) -> Image.Image:
    """Everything that depends on the last line taken alone."""
    sheet = Sheet(panels.table())
    if taken:
        (left, top), (right, bottom) = _HEADERS[taken], _GRID[CELLS[taken][-1]]
        left, top = (3, top - 13) if taken in ROWS else (left - 13, 2)
        size = (right + CARD_WIDTH + 13 - left, bottom + CARD_HEIGHT + 13 - top)
        sheet.paste(piece(panels.plaque, *size, c.WOOD, c.GOLD), left, top)
    for line, (left, top) in _HEADERS.items():
        x, y = (30, top + CARD_HEIGHT // 2) if line in ROWS else (left + CARD_WIDTH // 2, 29)
        if line is not taken:
            sheet.put(piece(panels.plaque, 48, 48, c.WOOD, c.PAPER), x - 1, y - 1)
        sheet.write(line[-1], x - 1, y - 2, 36, c.GOLD if line is taken else c.PAPER)
        sheet.paste(cards.blank_pink(), left, top)
    for corner in _GRID:
        sheet.paste(cards.blank_green(), *corner)
    draw_blank_notepad(sheet)
    return sheet.image


def _draw_pile(sheet: Sheet, view: DropsView) -> None:
    # The pile sits apart, up and to the left, since it cannot be taken.
    left, top = _PILE[0] - 28, _PILE[1] - 14
    if view.pile_top is None:
        sheet.paste(piece(panels.patch, CARD_WIDTH, CARD_HEIGHT, c.WOOD, c.WOOD_SHADE), left, top)
        middle = (left + CARD_WIDTH // 2, top + CARD_HEIGHT // 2)
        sheet.write("Empty pile", *middle, 30, c.WOOD_SHADE, ink=c.WHITE)
        return
    for depth in reversed(range(min(3, view.pile_size))):
        sheet.paste(cards.blank_pink(), left + 6 * depth, top + 5 * depth)
    cards.fill_in(sheet, cards.pink_face(view.pile_top), left, top)
    sheet.put(piece(panels.plaque, 128, 38, c.WOOD, c.PAPER), left + CARD_WIDTH // 2, top - 15)
    sheet.write(f"Pile {view.pile_size}", left + CARD_WIDTH // 2, top - 15, 28, c.PAPER, room=112)


def _mark_new_cards(sheet: Sheet, taken: Line) -> None:
    headers = [_HEADERS[line] for line in (taken, *crossing(taken))]
    for left, top in (*headers, *(_GRID[cell] for cell in CELLS[taken])):
        sheet.put(cards.new_label(), left + CARD_WIDTH - 36, top - 1)


def _draw_scores(
    sheet: Sheet, view: DropsView, players: Sequence[Player], names: Sequence[str]
) -> None:
    pitch = min(272, (WIDTH - 12) // len(players))
    first = (WIDTH - pitch * len(players)) // 2 + 3
    width, last = pitch - 6, view.turns[-1] if view.turns else None
    for seat, (player, name, hand) in enumerate(zip(players, names, view.hands, strict=True)):
        left, on = first + seat * pitch, c.WHITE if seat == view.to_move else c.PAPER_SHADE
        sheet.paste(piece(panels.plaque, width, _SCORES_HEIGHT, c.WOOD, on), left, _SCORES_TOP)
        middle = _SCORES_TOP + _SCORES_HEIGHT // 2
        total = signed(score(hand).total, plus="")
        room = width - 26 - sheet.write(total, left + width - 10, middle, 36, on, align=RIGHT)
        room -= room % 8  # so that a name is lettered anew only when the score grows a digit
        note = "to move" if seat == view.to_move else ""
        if last and last.seat == seat:
            note = f"took {last.line}".replace("column", "col" if width < 240 else "column")
            # In the gold of the line itself.
            pill = piece(panels.patch, min(room + 8, 164), 26, on, c.GOLD)
            sheet.paste(pill, left + 7, middle + 3)
        if note:
            under = on if seat == view.to_move else c.GOLD
            sheet.write(note, left + 12, middle + 15, 22, under, room=room, align=LEFT)
        write_name(sheet, name, player, (left + 12, middle - 13 * bool(note)), 28, room, on)
