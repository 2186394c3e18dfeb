"""The plaques beside the Bunny Drops table: every player's needs, from the mover downwards."""

from collections.abc import Sequence
from functools import cache

from PIL import Image

from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import Hand, score
from bot.render.art import bunnies, foods, panels, things, tokens
from bot.render.art.bunnies import Mood
from bot.render.drops import tiles
from bot.render.drops.tiles import LARGE, SIZE, SMALL
from bot.render.drops.wants import Serving, closest_to_fed, hands_so_far, just_fed, wants
from bot.render.names import Player, Players
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, Box, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_face, fit_names, signed
from bot.text import Text, phrase, phrase_in

_EDGE = 680
_LEFT, _RIGHT = _EDGE + 12, SIZE - 12
"""Of what is on a plaque."""
_TAB, _HEAD, _NEEDS, _LINE = 32, 70, 48, 43
_HEIGHTS = {2: 468, 3: 300, 4: 210, 5: 130, 6: 126}
"""Of a waiting player's plaque, by the number of seats. The mover's takes the rest."""
_BARE, _ROOMY = 200, 290
"""Above the first height a plaque has its bunnies, and above the second spare food and drops."""
_NAME_SIZE, _NAME_ROOM = 30, 232
_TABS = (
    (phrase_in("in a picture", "To move"), c.GOLD),
    # Translators: on the plaque of the player whose turn comes after this one.
    (phrase_in("in a picture", "Next"), c.SKY),
)


def draw_players(sheet: Sheet, view: DropsView, players: Players) -> None:
    seats = len(players)
    sheet.image.paste(_blank(seats), (_EDGE, 0))
    names = fit_names(players, _NAME_SIZE, _NAME_ROOM, sheet.language)
    for n, (_, top, _, height) in enumerate(_plaques(seats)):
        seat, on = ((view.to_move or 0) + n) % seats, c.PAPER if n else c.WHITE
        if n < min(len(_TABS), view.turns_left):
            label, colour = _TABS[n]
            sheet.put(piece(panels.plaque, 240, 42, c.WOOD, colour), _EDGE + 160, top - 12)
            sheet.write(label, _EDGE + 160, top - 13, 28, colour, room=220)
        hand, y = view.hands[seat], top + _HEAD
        _draw_head(sheet, players[seat], names[seat], hand, top, on)
        _draw_needs(sheet, hand, y + _NEEDS // 2 + 2, on)
        y += _NEEDS
        if height > _ROOMY:
            y = _draw_spare_and_sweeping(sheet, hand, y, on)
        if hand.bunnies and height > _BARE:
            before = hands_so_far(view, seat)[-2:][0]  # its latest turn, if it has had one
            eating = just_fed(before, hand)
            _draw_bunnies(sheet, hand, eating, y, top + height - 6)


def _plaques(seats: int) -> list[Box]:
    """The first two have a tab above them."""
    others = _HEIGHTS[seats]
    mover = SIZE - 2 * _TAB - others * (seats - 1)
    waiting = Box(0, SIZE - others * (seats - 1), SIZE - _EDGE, others * (seats - 1))
    return [waiting._replace(top=_TAB, height=mover), *waiting.cells(1, seats - 1)]


@cache
def _blank(seats: int) -> Image.Image:
    column = panels.table(SIZE, SIZE).crop((_EDGE, 0, SIZE, SIZE))
    for n, (left, top, width, height) in enumerate(_plaques(seats)):
        column.paste(panels.slab(width, height, c.WOOD, c.PAPER if n else c.WHITE), (left, top))
        if height > _BARE:
            lawn = panels.slab(width - 22, 49, c.PAPER, c.GREEN_CARD, panels.patch)
            column.paste(lawn, (left + 11, top + height - 57))
    return column


def _draw_head(sheet: Sheet, player: Player, name: str, hand: Hand, top: int, on: c.Rgb) -> None:
    draw_face(sheet, player, (_LEFT + 28, top + 39), 62, on)
    sheet.write(name, _LEFT + 64, top + 24, _NAME_SIZE, on, room=_NAME_ROOM, align=LEFT)
    # On a dark badge, so that nobody takes it for a count of food.
    sheet.put(piece(panels.patch, 62, 34, c.PAPER, c.INK), _RIGHT - 27, top + 58)
    total = signed(score(hand).total, plus="")
    sheet.write(total, _RIGHT - 27, top + 58, 32, c.INK, room=58, ink=c.WHITE)
    step = min(33, 166 // max(1, len(hand.bunnies)))
    for n, bunny in enumerate(hand.bunnies):
        sheet.icon(tokens.token, _LEFT + 80 + n * step, top + 58, 31, c.PAPER, bunny.tag)


def _write_label(sheet: Sheet, label: Text, y: int, room: int, on: c.Rgb) -> int:
    """Returns where the things that it names begin."""
    return _LEFT + 6 + sheet.write(label, _LEFT, y, 26, on, room=room, align=LEFT, ink=c.FADED_INK)


def _draw_needs(sheet: Sheet, hand: Hand, y: int, on: c.Rgb) -> None:
    if not (missing := wants(hand)):
        # Translators: says that none of a player's bunnies is hungry.
        label = phrase_in("in a picture", "All fed") if hand.bunnies else phrase("No bunnies")
        _write_label(sheet, label, y, _RIGHT - _LEFT, on)
        return
    x = _LEFT
    if len(missing) <= 3:  # or else the food takes the whole line
        # Translators: a label of at most 8 letters, before the food that a player's bunnies lack.
        label = phrase_in("in a picture", "Needs")
        x = _write_label(sheet, label, y, 130 if len(missing) < 3 else 92, on)
    step = min(84, (_RIGHT + 6 - x) // len(missing))
    size = min(45, step - 23)
    for food, count in missing.items():
        sheet.icon(foods.DRAWINGS[food], x + size // 2, y, size, c.PAPER)
        sheet.write(str(count), x + size + 1, y, 36, on, room=34, align=LEFT)
        x += step


def _draw_spare_and_sweeping(sheet: Sheet, hand: Hand, top: int, on: c.Rgb) -> int:
    """Returns where they end."""
    if spare := closest_to_fed(hand).spare:
        # Translators: before the food cards that no bunny of this player can use.
        x = _write_label(sheet, phrase_in("in a picture", "Spare"), top + _LINE // 2, 130, on)
        tiles.draw_cards(sheet, spare, x, top + _LINE // 2, _RIGHT - x, 40)
        top += _LINE
    if sweeps := hand.sweeps_left:
        label, drawing = (
            # Translators: before the number of further drops that the brooms can sweep.
            (phrase_in("in a picture", "Can sweep"), things.broom)
            if sweeps > 0
            else (phrase_in("in a picture", "Unswept"), foods.drop)
        )
        x = _write_label(sheet, label, top + _LINE // 2, 200, on)
        tiles.draw_counted(sheet, drawing, abs(sweeps), x, top + _LINE // 2, on)
        top += _LINE
    return top


_WISH = 38
"""The size of a food in the bubble beside a hungry bunny."""


def _flow(servings: Sequence[Serving], size: int) -> list[tuple[int, int]]:
    """Each bunny's left edge and row, when they fill the plaque like words on a page."""
    spots, x, row = [], _LEFT - 4, 0
    for serving in servings:
        width = size * 7 // 8 + (_bubble(serving)[0] + 4 if serving.lacks else 0)
        if x + width > _RIGHT:
            x, row = _LEFT - 4, row + 1
        spots.append((x, row))
        x += width
    return spots


def _bubble(serving: Serving) -> tuple[int, int]:
    count = len(serving.lacks)
    return -(-count // 2) * _WISH + 10, min(2, count) * _WISH + 8


def _draw_bunnies(sheet: Sheet, hand: Hand, eating: Sequence[int], top: int, foot: int) -> None:
    """As many as fit: the hungry with what each lacks, those just fed, and then the rest."""
    shared = closest_to_fed(hand).servings
    order = sorted(range(len(shared)), key=lambda n: (not shared[n].lacks, n not in eating))
    servings = [shared[n] for n in order]
    for size in (LARGE, SMALL):
        spots, height = _flow(servings, size), int(size * bunnies.TALL)
        wanted, rows = spots[-1][1] + 1, (foot - top) // height
        if wanted <= rows:
            rows = wanted
            break
    for n, serving, (left, row) in zip(order, servings, spots, strict=True):
        x, y = left + size // 2, foot - (rows - row) * height + height // 2
        if row == rows:
            break
        if serving.lacks:
            sheet.put(tiles.portrait(serving.bunny, Mood.HOPEFUL, size), x, y)
            width, _ = bubble = _bubble(serving)
            x += (size + width) // 2 - 2
            sheet.put(piece(panels.plaque, *bubble, c.PAPER, c.WHITE), x, y)
            spread = tiles.places(len(serving.lacks), width // _WISH, _WISH - 2)
            for food, (dx, dy) in zip(serving.lacks, spread, strict=True):
                sheet.icon(foods.DRAWINGS[food], x + dx, y + dy, _WISH, c.WHITE)
        elif n in eating:
            tiles.draw_eating(sheet, serving.bunny, (x, y), size)
        else:
            sheet.put(tiles.portrait(serving.bunny, Mood.HAPPY, size), x, y)
