"""One player's cards, and the score that they come to."""

from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.render.art import bunnies, foods, panels, things, tokens
from bot.render.drops import tiles
from bot.render.drops.tiles import SIZE, draw_tile, ink_for
from bot.render.drops.wants import as_scored, feeding
from bot.render.names import Players
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, RIGHT, Box, Sheet
from bot.render.plaques import draw_face, fit_names, signed
from bot.text import Text, phrase

NAME_SIZE, NAME_ROOM = 52, 680
_HEAD, _TILE_HEIGHT, _LINE_HEIGHT = 100, 216, 68
_THINGS_LEFT, _THINGS_ROOM = 370, 520


def draw_hand(view: DropsView, players: Players, seat: int, language: str) -> bytes:
    """Any seat's cards, during the game or after it. It is never taller than it is wide."""
    hand, player, finished = view.hands[seat], players[seat], view.to_move is None
    name = fit_names(players, NAME_SIZE, NAME_ROOM, language)[seat]
    count, now = len(hand.bunnies), score(hand)
    across, down = (max(2, count), 1) if count <= 4 else (-(-count // 2), 2)
    extras = (now.leftover, hand.brooms, now.unswept, count)
    top = _HEAD + down * _TILE_HEIGHT + 8
    height = top + _LINE_HEIGHT * sum(map(bool, extras)) + 20
    sheet = Sheet(panels.slab(SIZE, height, c.WOOD, c.PAPER), language)

    draw_face(sheet, player, (60, 54), 76, c.PAPER)
    sheet.write(name, 108, 56, NAME_SIZE, c.PAPER, room=NAME_ROOM, align=LEFT)
    total = signed(now.total, plus="")
    sheet.write(total, SIZE - 30, 56, 72, c.PAPER, align=RIGHT, ink=ink_for(now.total))
    hungry = bunnies.Mood.SAD if finished else bunnies.Mood.HOPEFUL
    area = Box(18, _HEAD, SIZE - 36, down * _TILE_HEIGHT)
    for serving, cell in zip(as_scored(hand).servings, area.cells(across, down), strict=False):
        draw_tile(sheet, serving, cell, hungry)
    if not count:
        sheet.write(phrase("No bunnies"), SIZE // 2, _HEAD + 108, 36, c.PAPER, ink=c.FADED_INK)

    rows = iter(range(top + _LINE_HEIGHT // 2, sheet.height, _LINE_HEIGHT))

    def line(label: Text, points: int) -> int:
        y = next(rows)
        sheet.bar(28, y - _LINE_HEIGHT // 2, SIZE - 56, 2, c.PAPER_SHADE)
        sheet.write(label, 28, y, 32, c.PAPER, room=334, align=LEFT)
        sheet.write(signed(points), SIZE - 30, y, 44, c.PAPER, align=RIGHT, ink=ink_for(points))
        return y

    if now.leftover:
        y = line(phrase("Leftovers"), -now.leftover)
        tiles.draw_cards(sheet, feeding(hand).leftovers, _THINGS_LEFT, y, _THINGS_ROOM, 52)
    if hand.brooms:
        y = line(phrase("Swept drops"), now.swept)
        tiles.draw_counted(sheet, things.broom, hand.brooms, _THINGS_LEFT, y, c.PAPER)
        tiles.draw_counted(sheet, foods.drop, now.swept, _THINGS_LEFT + 110, y, c.PAPER)
    if now.unswept:
        y = line(phrase("Unswept drops"), -now.unswept)
        tiles.draw_counted(sheet, foods.drop, now.unswept, _THINGS_LEFT, y, c.PAPER)
    if count:
        y = line(phrase("Colour bonus"), now.bonus)
        for n, bunny in enumerate(hand.bunnies):
            sheet.icon(tokens.token, _THINGS_LEFT + 24 + 52 * n, y, 44, c.PAPER, bunny.tag)
    return sheet.png()
