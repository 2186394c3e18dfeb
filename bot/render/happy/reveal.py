"""Pulled carrots on cards, each with whoever gets it."""

from collections.abc import Sequence

from bot.engine.happy.pieces import Carrot, Mode, Size
from bot.engine.happy.position import HappyView
from bot.render.art import carrots, scenery
from bot.render.happy import lines, words
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, box
from bot.render.paint.sheet import LEFT, Box, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_face


def draw_cards(sheet: Sheet, view: HappyView, puller: Player, area: Box, on: c.Rgb) -> None:
    """The latest turn's carrots, also those still to pull. Before it, samples of the scoring."""
    shown: Sequence[Carrot | None]
    if view.turns:
        shown = [*(pull.carrot for pull in view.turns[-1].pulls), *[None] * view.owed]
    elif view.mode is Mode.COOPERATIVE:
        shown = [Carrot(Size.LARGE, bitten) for bitten in (True, False)]
    else:
        shown = [Carrot(size, bitten=False) for size in Size]
    pitch = area.width // max(len(shown), 2)
    for n, carrot in enumerate(shown):
        left = area.left + (area.width - pitch * len(shown)) // 2 + n * pitch
        _draw_card(sheet, view, puller, carrot, area._replace(left=left, width=pitch - 6), on)


def _draw_card(
    sheet: Sheet, view: HappyView, puller: Player, carrot: Carrot | None, place: Box, on: c.Rgb
) -> None:
    left, top, width, height = place
    x, foot = left + width // 2, height // 3
    y, foot_y = top + (height - foot) // 2, top + height - foot // 2 - 2
    if carrot is None:
        sheet.paste(piece(_card, width, height, on, c.PAPER_SHADE), left, top)
        sheet.icon(carrots.stem, x, y + 2, height - foot - 8, c.PAPER_SHADE)
        sheet.write("?", x, foot_y, foot * 3 // 4, c.WHITE)
        return
    together = view.mode is Mode.COOPERATIVE
    ground = c.SKY if together and not carrot.bitten else c.GOLD
    sheet.paste(piece(_card, width, height, on, ground), left, top)
    above = 0
    if not view.turns:  # a sample says what it is
        caption, above = words.bite(carrot) if together else words.SIZES[carrot.size], 32
        sheet.write(caption, x, top + 22, 28, ground, room=width - 20)
    long = min(width - 14, (height - foot - above - 8) * 16 // 9)
    sheet.put(
        piece(carrots.just_pulled, long, long * 9 // 16, ground, carrot), x, y + 2 + above // 2
    )
    face, gain = foot - 8, f"+{view.lengths.of(carrot.size)}"
    owner = (lines.BUNNY if carrot.bitten else lines.FARMER) if together else puller
    draw_face(sheet, owner, (x - face * 2 // 3, foot_y), face, c.WHITE)
    sheet.write(gain, x, foot_y, foot * 3 // 4, c.WHITE, room=width // 2 - 8, align=LEFT)


def _card(pen: Pen, width: int, height: int, ground: c.Rgb) -> None:
    foot = height - height // 3
    with pen.inside(box(2, 2, width - 2, height - 2, 18), ground) as face:
        if ground == c.GOLD:
            scenery.rays(face.at(width / 2, foot / 2), width, c.YELLOW)
        face.fill(box(0, foot, width, height, 1), c.WHITE)
