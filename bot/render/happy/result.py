"""The Happy Bunny result: the lines against a ruler, under whoever has cause to cheer."""

from collections.abc import Sequence
from functools import cache, partial
from random import Random

from PIL import Image

from bot.engine.happy.outcome import CompetitiveOutcome, CooperativeOutcome, length
from bot.engine.happy.position import HappyView
from bot.engine.ranking import first_to_last
from bot.render.art import bunnies, farm, foods, scenery, things
from bot.render.art.bunnies import Mood
from bot.render.happy import lines
from bot.render.names import Player, labels
from bot.render.paint import palette as c
from bot.render.paint.outlines import box, oval
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import HEIGHT, LEFT, WIDTH, Sheet
from bot.render.paint.sprites import backdrop
from bot.render.plaques import draw_banner, headline

_TALL_LANE, _GIRTH = 120, 54
_RULER_END = 1050
_RULER_TOP = HEIGHT - 78
_ENDINGS = {
    "bunny": ("The bunny wins, and so do you!", Mood.HAPPY, Mood.SAD),
    "farmer": ("The farmer wins this time", Mood.SAD, Mood.HAPPY),
    "draw": ("It’s a draw", Mood.HOPEFUL, Mood.HOPEFUL),
}
_CONFETTI = (c.RED, c.GOLD, c.WHITE, c.PURPLE, c.ORANGE, c.PINK)


def draw_result(
    view: HappyView, players: Sequence[Player], outcome: CooperativeOutcome | CompetitiveOutcome
) -> Sheet:
    all_lines = view.lines
    if isinstance(outcome, CooperativeOutcome):
        title, *moods = _ENDINGS[outcome.winner]
        order, winners = [0, 1], [n for n in (0, 1) if moods[n] is Mood.HAPPY]
    else:
        title, moods = headline(labels(players), outcome.winners), [Mood.HAPPY, Mood.HAPPY]
        order = first_to_last(outcome.places)
        winners = list(outcome.winners)
    # A few long lines get the whole width, under their names. Many short ones lie beside them.
    pitch, zero = (_TALL_LANE, 48) if len(order) <= 3 else (70, 340)
    top = _RULER_TOP - 20 - pitch * len(order)
    sheet = Sheet(_stage(top, zero, *moods))
    draw_banner(sheet, title, outcome.tie_break, 10, c.SKY)
    scale = lines.scale_for(all_lines, view.lengths, _RULER_END - zero, _GIRTH)
    _draw_ruler(sheet, zero, scale)
    totals = [length(line, view.lengths) for line in all_lines]
    # The longest line's tip, carried down to the ruler past the others.
    for y in range(top + 20, _RULER_TOP - 6, 14):
        sheet.bar(zero + round(max(totals) * scale) - 1, y, 3, 8, c.SAND_SHADE)
    for n, line in enumerate(order):
        y = top + 10 + (n + 1) * pitch - 34
        if pitch == _TALL_LANE:
            label_y = y - 52
            x = 62 + lines.write_owner(sheet, view, players, line, (48, label_y), 560)
        else:
            label_y, x = y, 204
            lines.write_owner(sheet, view, players, line, (26, y), 170)
        x += sheet.write(str(totals[line]), x, label_y - 2, 42, c.PAPER, room=76, align=LEFT)
        if line in winners:
            sheet.icon(things.crown, x + 30, label_y - 4, 50, c.PAPER)
        lines.draw_line(sheet, all_lines[line], view.lengths, scale, (zero, y), _GIRTH)
    return sheet


def _draw_ruler(sheet: Sheet, zero: int, scale: float) -> None:
    step = next(s for s in (1, 2, 5, 10, 20, 50, 100, 200, 500) if s * scale >= 6)
    numbered = next(step * n for n in (5, 10, 20) if step * n * scale >= 64)
    for mark in range(0, int((_RULER_END - zero) / scale) + 1, step):
        x = zero + round(mark * scale)
        sheet.bar(x - 1, _RULER_TOP, 2, 21 if mark % (5 * step) == 0 else 11, c.INK)
        if mark % numbered == 0:
            sheet.write(str(mark), x, _RULER_TOP + 37, 28, c.GOLD, room=56)


@cache
def _stage(top: int, zero: int, bunny_mood: Mood, farmer_mood: Mood) -> Image.Image:
    """The farm down to `top`, then paper and a blank ruler."""
    scene = partial(_scene, top=top, zero=zero, moods=(bunny_mood, farmer_mood))
    return backdrop(scene, WIDTH, HEIGHT, c.GRASS)


def _scene(
    pen: Pen, width: int, height: int, top: int, zero: int, moods: tuple[Mood, Mood]
) -> None:
    size = (top - 104) / 145
    horizon, far = top - round(44 * size), min(2, size * 1.1)
    scenery.landscape(pen, width, horizon)
    scenery.sun(pen.at(62, 60, 0.9))
    for x, y, scale in ((1030, 60, 1), (250, 140, 0.8), (840, 134, 0.7)):
        scenery.cloud(pen.at(x, y, scale))
    if size < 2:  # any larger, and the two in front leave no room
        for side in pen.both_sides(width / 2):
            scenery.fence(side.at(100, horizon + 6), int(450 - 104 * size) // 26)
    scenery.tree(pen.at(20 + 112 * far, horizon + 12, far * 0.8))
    farm.house(pen.at(14, horizon + 26 - 100 * far, far))
    farm.barn(pen.at(width - 14 - 110 * far, horizon + 26 - 110 * far, far * 1.1))
    scenery.meadow(pen, [(30 + n * 87, top - 9 - n % 3 * round(4 * size)) for n in range(13)])
    if moods[0] is Mood.HAPPY:
        wind = Random(3)
        for n, x in enumerate(range(190, 920, 22)):
            scrap = pen.at(x, wind.uniform(100, horizon - 64), turn=wind.uniform(0, 180))
            scrap.fill(box(-7, -4, 7, 4, 2), _CONFETTI[n % len(_CONFETTI)])
    front = pen.bolder(max(1, size * 0.62))
    bunny, farmer = (front.at(width / 2 + x * size, top - 138 * size, size) for x in (-104, 4))
    for figure in (bunny, farmer):
        figure.fill(oval(50, 130, 42, 6), c.GRASS_SHADE)
    bunnies.bunny(bunny, bunnies.HERO, moods[0])
    if moods[0] is Mood.HAPPY:
        foods.carrot(bunny.centred(18, 108, 0.5, -62))
    farm.farmer(farmer, moods[1])
    pen.shape(box(8, top, width - 8, height - 8, 18), c.PAPER)
    pen.shape(box(zero - 26, _RULER_TOP, width - 22, _RULER_TOP + 58, 8), c.GOLD)
