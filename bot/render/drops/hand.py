"""One player's cards, and the score that they come to."""

from collections.abc import Sequence

from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import score
from bot.render.art import bunnies, foods, panels, things, tokens
from bot.render.drops import tiles
from bot.render.drops.tiles import SIZE, Box, Style, draw_tile, ink_for
from bot.render.drops.wants import as_scored, feeding, food_must_move, wants
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, RIGHT, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_mark, fit_names, signed, write_name
from bot.text import Text, phrase, phrase_in, translate

NAME_SIZE, NAME_ROOM = 52, 680
_HEAD, _TILE_HEIGHT, _LINE_HEIGHT = 100, 216, 68
_THINGS_LEFT, _THINGS_ROOM = 370, 520
_CORNER = 30


def draw_hand(view: DropsView, players: Sequence[Player], seat: int, language: str) -> bytes:
    """Any seat's cards, during the game or after it. It is never taller than it is wide."""
    hand, player, finished = view.hands[seat], players[seat], view.to_move is None
    name = fit_names(players, NAME_SIZE, NAME_ROOM, language)[seat]
    count, now = len(hand.bunnies), score(hand)
    across, down = (max(2, count), 1) if count <= 4 else (-(-count // 2), 2)
    missing = {} if finished else wants(hand)
    leftovers = feeding(hand).leftovers
    long = tiles.cards_width(leftovers) > _THINGS_ROOM
    first_row, second_row = tiles.in_halves(leftovers) if long else (leftovers, ())
    extras = (missing, first_row, second_row, hand.brooms, now.unswept, hand.bunnies)
    top = _HEAD + down * _TILE_HEIGHT + 8
    sheet = _paper(top + _LINE_HEIGHT * sum(map(bool, extras)) + 20)

    draw_mark(sheet, seat, player, (62, 56), 64, c.PAPER)
    write_name(sheet, name, player, (104, 56), NAME_SIZE, NAME_ROOM, c.PAPER)
    total = signed(now.total, plus="")
    sheet.write(total, SIZE - 30, 56, 72, c.PAPER, align=RIGHT, ink=ink_for(now.total))
    style = Style(language, True, bunnies.Mood.SAD if finished else bunnies.Mood.HOPEFUL)
    area = Box(18, _HEAD, SIZE - 36, down * _TILE_HEIGHT)
    for serving, cell in zip(as_scored(hand).servings, area.cells(across, down), strict=False):
        draw_tile(sheet, serving, cell, style)
    if not count:
        draw_no_bunnies(sheet, area, language)

    rows = iter(range(top + _LINE_HEIGHT // 2, sheet.height, _LINE_HEIGHT))

    def line(label: Text, points: int | None) -> int:
        y = next(rows)
        sheet.bar(28, y - _LINE_HEIGHT // 2, SIZE - 56, 2, c.PAPER_SHADE)
        sheet.write(translate(label, language), 28, y, 32, c.PAPER, room=334, align=LEFT)
        if points is not None:
            sheet.write(signed(points), SIZE - 30, y, 44, c.PAPER, align=RIGHT, ink=ink_for(points))
        return y

    if now.leftover:
        y = line(phrase_in("in a picture", "Leftovers"), -now.leftover)
        tiles.draw_cards(sheet, first_row, _THINGS_LEFT, y, _THINGS_ROOM)
    if second_row:
        tiles.draw_cards(sheet, second_row, _THINGS_LEFT, next(rows) - 10, _THINGS_ROOM)
    if hand.brooms:
        y = line(phrase_in("in a picture", "Swept"), now.swept)
        x = tiles.draw_things(sheet, things.broom, hand.brooms, _THINGS_LEFT, y, 3)
        tiles.draw_things(sheet, foods.drop, now.swept, x + 10, y, 7)
    if now.unswept:
        y = line(phrase_in("in a picture", "Unswept"), -now.unswept)
        tiles.draw_things(sheet, foods.drop, now.unswept, _THINGS_LEFT, y, 10)
    if count:
        y = line(phrase_in("in a picture", "Colour bonus"), now.bonus)
        for n, bunny in enumerate(hand.bunnies):
            sheet.icon(tokens.token, _THINGS_LEFT + 24 + 52 * n, y, 44, c.PAPER, bunny.tag)
    if missing:
        y = line(tiles.needs_label(food_must_move(hand)), None)
        tiles.draw_needs(sheet, missing, _THINGS_LEFT, y)
    return sheet.png()


def draw_no_bunnies(sheet: Sheet, area: Box, language: str) -> None:
    x, y = area.left + area.width // 2, area.top + area.height // 2
    words = translate(phrase("No bunnies"), language)
    sheet.write(words, x, y, 36, c.PAPER, room=area.width, ink=c.FADED_INK)


def _paper(height: int) -> Sheet:
    """Stretched from one short piece, since drawing each height anew would take far longer."""
    short = Sheet(panels.table(SIZE, SIZE).crop((0, 0, SIZE, 3 * _CORNER)))
    short.paste(piece(panels.plaque, SIZE - 12, 3 * _CORNER - 12, c.WOOD, c.PAPER), 6, 6)
    sheet = Sheet(short.image.resize((SIZE, height), box=(0, _CORNER, SIZE, _CORNER + 1)))
    sheet.image.paste(short.image.crop((0, 0, SIZE, _CORNER)))
    sheet.image.paste(short.image.crop((0, 2 * _CORNER, SIZE, 3 * _CORNER)), (0, height - _CORNER))
    return sheet
