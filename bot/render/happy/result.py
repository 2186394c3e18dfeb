"""The Happy Bunny result: the lines against a ruler, under whoever has cause to cheer."""

from collections.abc import Sequence

from bot.engine.happy.outcome import CooperativeOutcome
from bot.engine.happy.pieces import Mode
from bot.engine.happy.position import HappyView
from bot.engine.ranking import first_to_last
from bot.render.art import panels, scenery, things, tokens
from bot.render.art.bunnies import Mood
from bot.render.happy import lines
from bot.render.names import Players, fit, labels
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, box
from bot.render.paint.sheet import LEFT, RIGHT, WIDTH, Sheet
from bot.render.paint.sprites import kept_backdrop, piece
from bot.render.plaques import draw_banner, draw_face, headline
from bot.text import phrase, phrase_in

_RULER_TOP, _RULER_END = WIDTH - 78, 1050
_GAVE_UP = phrase_in("in a picture", "Gave up")
_ENDINGS: dict[str, tuple[str, Mood, Mood]] = {
    "bunny": (phrase("You and the bunny win!"), Mood.HAPPY, Mood.SAD),
    "farmer": (phrase("The farmer wins this time"), Mood.SAD, Mood.HAPPY),
    "draw": (phrase("It’s a draw"), Mood.HOPEFUL, Mood.HOPEFUL),
}


def draw_result(view: HappyView, players: Players, language: str) -> bytes:
    outcome = view.outcome_so_far()
    if isinstance(outcome, CooperativeOutcome):
        title, *moods = _ENDINGS[outcome.winner]
        order, winners = [0, 1], [n for n in (0, 1) if moods[n] is Mood.HAPPY]
        sheet = Sheet(kept_backdrop(_duel, WIDTH, WIDTH, c.GRASS, *moods), language)
        _draw_team(sheet, players)
    else:
        names = labels(players, language)
        order, winners = first_to_last(outcome.places), list(outcome.winners)
        title = headline(names, winners, language)
        sheet = Sheet(kept_backdrop(_podium, WIDTH, WIDTH, c.GRASS), language)
        _draw_winners(sheet, players, names, winners)
    # The roll that ended the game lies in front of the barn.
    sheet.icon(tokens.die, WIDTH - 54, 466, 84, c.GRASS, view.turns[-1].colour)
    draw_banner(sheet, title, outcome.tie_break, 10)
    _draw_lines(sheet, view, lines.owners(view, players), order, winners)
    return sheet.png()


def _draw_team(sheet: Sheet, players: Players) -> None:
    """The players stand on the grass, on the bunny's side."""
    size = 96 if len(players) <= 2 else 72 if len(players) == 3 else 54
    across = 3
    for seat, player in enumerate(players):
        x = 20 + size // 2 + seat % across * (size + 6)
        y = 464 if len(players) <= across else 434 + seat // across * (size + 1)
        draw_face(sheet, player, (x, y), size, c.GRASS)


def _draw_winners(
    sheet: Sheet, players: Players, names: Sequence[str], winners: Sequence[int]
) -> None:
    """Their faces stand crowned on the podium, which has room for two names."""
    left, top, right, bottom = PODIUM
    pitch = (right - left) // max(len(winners), 1)
    size, name_size = min(210, pitch - 6), 64 if len(winners) == 1 else 44
    for n, seat in enumerate(winners):
        x = left + n * pitch + pitch // 2
        draw_face(sheet, players[seat], (x, top - size * 0.46), size, c.SKY)
        sheet.icon(things.crown, x, top - size * 1.12, size * 2 // 3, c.SKY)
        if len(winners) <= 2:
            name = fit(names, name_size, pitch - 24)[seat]
            sheet.write(name, x, (top + bottom) // 2, name_size, c.GOLD, room=pitch - 24)


def _draw_lines(
    sheet: Sheet, view: HappyView, owners: Players, order: Sequence[int], winners: Sequence[int]
) -> None:
    top, totals = GROUND + 12, view.totals
    pitch = (_RULER_TOP - 8 - top) // len(order)
    # A few long lines get the whole width, under their names. Many short ones lie beside them.
    under = len(order) <= 3
    zero, girth = (48, min(84, pitch - 84)) if under else (470, 54)
    scale = lines.scale_for(view, _RULER_END - zero, girth)
    _draw_ruler(sheet, zero, scale)
    with_sums = len(order) == 2 and all(n * scale >= 20 * (len(str(n)) + 1) for n in view.lengths)
    # The longest line's tip, carried down to the ruler past the others.
    for y in range(top + pitch // 2, _RULER_TOP - 6, 14):
        sheet.bar(zero + round(max(totals) * scale) - 1, y, 3, 8, c.SAND_SHADE)
    for n, line in enumerate(order):
        y, total = top + n * pitch + pitch // 2, str(totals[line])
        gave_up = view.mode is Mode.COMPETITIVE and line in (view.forfeits or ())
        if under:
            y += 12 if with_sums else 36
            name_y = y - girth // 2 - 38
            x = 66 + lines.write_owner(sheet, owners, line, (48, name_y), 640, 48)
            crown = x + 40 + sheet.write(total, x, name_y, 60, c.PAPER, align=LEFT)
            if gave_up:
                sheet.write(_GAVE_UP, crown - 20, name_y + 4, 40, c.PAPER, align=LEFT)
        else:
            name_y = y
            lines.write_owner(sheet, owners, line, (24, y), 290, 36)
            crown = zero - 42 - sheet.write(total, zero - 14, y, 46, c.PAPER, room=90, align=RIGHT)
            if gave_up:
                sheet.write(_GAVE_UP, zero - 14, y + 30, 24, c.PAPER, room=160, align=RIGHT)
        if line in winners:
            sheet.icon(things.crown, crown, name_y - 3, 60 if under else 48, c.PAPER)
        lane = c.GOLD if line in winners else c.SKY
        sheet.bar(zero, y - girth // 2, round(totals[line] * scale), girth, lane)
        lines.draw_line(sheet, view, line, scale, (zero, y), girth, lane)
        if with_sums:
            lines.write_sum(sheet, view, line, scale, (zero, y + 58), 32)


def _draw_ruler(sheet: Sheet, zero: int, scale: float) -> None:
    sheet.paste(
        piece(panels.plaque, WIDTH - zero + 10, 62, c.PAPER, c.GOLD), zero - 28, _RULER_TOP - 2
    )
    step = next(s for s in (1, 2, 5, 10, 20, 50, 100, 200, 500) if s * scale >= 6)
    numbered = next(step * n for n in (5, 10, 20) if step * n * scale >= 64)
    for mark in range(0, int((_RULER_END - zero) / scale) + 1, step):
        x = zero + round(mark * scale)
        sheet.bar(x - 1, _RULER_TOP, 2, 21 if mark % (5 * step) == 0 else 11, c.INK)
        if mark % numbered == 0:
            sheet.write(str(mark), x, _RULER_TOP + 37, 28, c.GOLD, room=56)


PODIUM = (290, 408, WIDTH - 290, 504)
GROUND = 520
"""Below this there is paper, for the lines."""


def _duel(pen: Pen, width: int, height: int, bunny_mood: Mood, farmer_mood: Mood) -> None:
    _countryside(pen, width, height, festive=bunny_mood is Mood.HAPPY)
    scenery.standing_bunny(pen.at(width / 2 - 292, 128, 2.8).bolder(1.7), bunny_mood)
    farmer = pen.at(width / 2 + 12, 128, 2.8).bolder(1.7)
    scenery.shadow(farmer)
    scenery.farmer(farmer, farmer_mood)


def _podium(pen: Pen, width: int, height: int) -> None:
    """Empty, between the bunny and the farmer, who both cheer."""
    _countryside(pen, width, height, festive=True)
    scenery.standing_bunny(pen.at(108, 276, 1.75).bolder(1.2), Mood.HAPPY)
    scenery.farmer(pen.at(width - 280, 276, 1.75).bolder(1.2), Mood.HAPPY)
    pen.shape(box(*PODIUM, 14), c.GOLD)


def _countryside(pen: Pen, width: int, height: int, festive: bool) -> None:
    pen.fill(box(-9, -9, width + 9, 400, 1), c.SKY)
    if festive:
        scenery.rays(pen.at(width / 2, 300), width, c.PAPER)
        pen.fill(box(-9, 400, width + 9, height + 9, 1), c.GRASS)
    else:
        scenery.sun(pen.at(66, 64))
        for x, y, scale in ((1030, 60, 1), (250, 150, 0.8), (860, 144, 0.7)):
            scenery.cloud(pen.at(x, y, scale))
    scenery.hills(pen.at(0, 396))
    for side in pen.both_sides(width / 2):
        scenery.fence(side.at(150, 402), 6)
    scenery.tree(pen.at(204, 404, 1.4))
    scenery.house(pen.at(8, 250, 1.6))
    scenery.barn(pen.at(width - 186, 232, 1.8))
    scenery.meadow(pen, [(30 + n * 87, GROUND - 14 - n % 3 * 16) for n in range(13)])
    if festive:
        scenery.confetti(pen.at(30, 104), width - 50, 150)
    pen.shape(box(8, GROUND, width - 8, height - 8, 18), c.PAPER)
