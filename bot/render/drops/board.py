"""The Bunny Drops table in play: sixteen cards, the last move below them, the players beside."""

from collections.abc import Mapping
from functools import cache

from PIL import Image

from bot.engine.drops.cards import Bunny
from bot.engine.drops.lines import COLUMNS, LINES, ROWS, Line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.render.art import bunnies, panels, things, tokens
from bot.render.drops import cards, sidebar, tiles
from bot.render.drops.cards import TRAY
from bot.render.drops.result import Solo, draw_result
from bot.render.drops.tiles import SIZE, SMALL
from bot.render.drops.wants import hands_so_far, just_fed
from bot.render.names import Players, with_faces
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, Box, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_face, fit_names, signed
from bot.text import phrase, phrase_in
from bot.text.catalogues import ENGLISH

_LEFTS, _TOPS = (38, 250, 393, 536), (38, 318, 502, 686)
"""Of the headers, then of each column and row of the grid."""
_RIGHT, _BOTTOM = _LEFTS[-1] + cards.GREEN[0], _TOPS[-1] + cards.GREEN[1]
_ROW, _COLUMN = (_RIGHT - _LEFTS[0], cards.WIDE[1]), (cards.TALL[0], _BOTTOM - _TOPS[0])
BOXES = {
    **{line: Box(_LEFTS[0], _TOPS[n], *_ROW) for n, line in enumerate(ROWS, 1)},
    **{line: Box(_LEFTS[n], _TOPS[0], *_COLUMN) for n, line in enumerate(COLUMNS, 1)},
}
"""Around the four cards of each."""
_LAST_Y = 936


def draw(
    view: DropsView, players: Players, language: str = ENGLISH, solo: Solo | None = None
) -> bytes:
    """A PNG. The same input gives the same pixels, from any thread. `solo` is for a result."""
    players = with_faces(players)
    if outcome := view.outcome():
        return draw_result(players, outcome, language, solo)
    return draw_board(view, players, language, {}).png()


def draw_board(
    view: DropsView, players: Players, language: str, frames: Mapping[Line, c.Rgb]
) -> Sheet:
    sheet = Sheet(_laid_table(), language)
    _draw_corner(sheet, view)
    for line, header in zip(LINES, view.headers, strict=True):
        if header:
            size = cards.WIDE if line in ROWS else cards.TALL
            sheet.image.paste(cards.pink(header, size, language), BOXES[line][:2])
    for cell, side in enumerate(view.grid):
        if side:
            corner = _LEFTS[1 + cell % 3], _TOPS[1 + cell // 3]
            sheet.image.paste(cards.green(side, language), corner)
    for line, colour in frames.items():
        left, top, width, height = BOXES[line]
        sheet.paste(piece(panels.frame, width + 12, height + 12, c.WOOD, colour), left - 6, top - 6)
    if view.turns:
        _draw_last_move(sheet, view, players)
    else:
        hero = bunnies.portrait(bunnies.HERO, bunnies.Mood.HOPEFUL, 80, TRAY)
        sheet.put(hero, 60, _LAST_Y)
        prompt = phrase("Take a row or a column.")
        sheet.write(prompt, 390, _LAST_Y, 44, TRAY, room=550, ink=c.PAPER)
    sidebar.draw_players(sheet, view, players)
    return sheet


@cache
def _laid_table() -> Image.Image:
    """Everything that is the same on every board."""
    sheet = Sheet(panels.table(SIZE, SIZE))
    for line, (left, top, width, height) in BOXES.items():
        if line in ROWS:
            sheet.put(piece(panels.pointer, 44, 76, c.WOOD, False), 22, top + height // 2)
            sheet.write(line[-1], 18, top + height // 2, 40, c.BERRY, ink=c.WHITE)
        else:
            sheet.put(piece(panels.pointer, 84, 46, c.WOOD, True), left + width // 2, 23)
            sheet.write(line[-1], left + width // 2, 20, 34, c.BERRY, ink=c.WHITE)
    sheet.image.paste(panels.slab(262, 330, c.WOOD, TRAY), (-20, -20))
    sheet.image.paste(panels.slab(_RIGHT + 22, 150, c.WOOD, TRAY), (-20, _BOTTOM + 5))
    return sheet.image


def _draw_corner(sheet: Sheet, view: DropsView) -> None:
    round_ = phrase("Round {round} of {rounds}", round=view.round, rounds=view.rounds)
    sheet.write(round_, 118, 34, 34, TRAY, room=226, ink=c.GOLD)
    # Translators: above the draw pile, with the number of cards in it.
    pile = phrase_in("in a picture", "Pile: {count}", count=view.pile_size)
    sheet.write(pile, 118, 92, 28, TRAY, room=226, ink=c.PAPER)
    if view.pile_top:
        dull = cards.pink(view.pile_top, cards.WIDE, sheet.language, on_pile=True)
        sheet.image.paste(dull, (14, 114))


def _draw_last_move(sheet: Sheet, view: DropsView, players: Players) -> None:
    """Who took which four cards, for how many points, and a bunny that it fed."""
    turn, language, y = view.turns[-1], sheet.language, _LAST_Y
    players = [each.last_played_by for each in players]
    before, after = hands_so_far(view, turn.seat)[-2:]
    # Translators: a short heading beside the four cards that the last player took.
    heading = phrase_in("in a picture", "Last move")
    sheet.write(heading, 8, y - 42, 26, TRAY, room=156, align=LEFT, ink=c.PAPER_SHADE)
    name = fit_names(players, 30, 156, language)[turn.seat]
    sheet.write(name, 8, y - 8, 30, TRAY, room=156, align=LEFT, ink=c.WHITE)
    sheet.put(piece(panels.patch, 54, 50, TRAY, c.PAPER), 35, y + 36)
    draw_face(sheet, players[turn.seat], (35, y + 36), 48, c.PAPER)
    points = signed(score(after).total - score(before).total)
    sheet.write(points, 70, y + 38, 44, TRAY, align=LEFT, ink=c.GOLD)

    fed, on = just_fed(before, after), c.PINK_CARD
    x, width = 166, 116 if fed else 186
    sheet.put(piece(panels.plaque, width, 116, TRAY, on), x + width // 2, y)
    middle = x + width // 2
    if isinstance(turn.header, Bunny):
        sheet.put(tiles.portrait(turn.header, bunnies.Mood.HOPEFUL, SMALL), middle + 20, y + 12)
        sheet.icon(tokens.token, middle - 32, y + 24, 42, on, turn.header.tag)
    else:
        sheet.icon(things.broom, middle, y + 14, 76, on)
    sheet.write(tiles.pink_title(turn.header, language), middle, y - 39, 24, on, room=width - 14)
    x, width = x + width + 2, 80 if fed else 104
    for n, side in enumerate(turn.greens):
        card = cards.green(side, language, (width, 116), TRAY)
        sheet.image.paste(card, (x + n * (width + 2), y - 58))
    if fed:
        # The arrow sets it apart from the cards, or it would pass for a fifth.
        sheet.put(piece(panels.pointer, 34, 50, TRAY, False, c.GOLD), 550, y)
        sheet.put(piece(panels.burst, 104, 104, TRAY), 620, y - 8)
        tiles.draw_eating(sheet, after.bunnies[fed[0]], (620, y - 17), SMALL, turn.greens)
        # Translators: said by a bunny that has just been fed. At most 7 letters.
        yum = phrase_in("in a picture", "Yum!")
        sheet.put(piece(panels.plaque, 112, 40, TRAY, c.GOLD), 620, y + 43)
        sheet.write(yum, 620, y + 42, 26, c.GOLD, room=100)
