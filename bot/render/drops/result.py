"""The Bunny Drops result: the podium with the winner's bunnies, and below it the score pad."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image

from bot.engine.drops.scoring import DropsOutcome, Score
from bot.engine.ranking import first_to_last
from bot.render.art import panels, scenery, things, tokens
from bot.render.art.bunnies import Mood
from bot.render.drops import tiles
from bot.render.drops.score_words import parts
from bot.render.drops.tiles import LARGE, SIZE, ink_for
from bot.render.drops.wants import as_scored
from bot.render.names import Players, labels
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import backdrop
from bot.render.plaques import draw_banner, draw_face, fit_names, headline, signed
from bot.text import phrase, phrase_in

_FLOOR, _PAD_TOP = 420, 548
_STEPS = {1: (112, c.GOLD), 2: (84, c.STEEL), 3: (66, c.FAWN)}
"""A step's height and colour, by place."""
_ROWS_TOP, _ROW, _LABELS = 672, 43, 300


class Solo(NamedTuple):
    """A result that is about the first seat, and what it earned of three stars."""

    title: str
    stars: int


def draw_result(players: Players, outcome: DropsOutcome, language: str, solo: Solo | None) -> bytes:
    sheet = Sheet(_scene(), language)
    featured, tie = ((0,), None) if solo else (outcome.winners, outcome.tie_break)
    _draw_podium(sheet, players, outcome, solo)
    title = solo.title if solo else headline(labels(players, language), featured, language)
    draw_banner(sheet, title, tie, 6)
    _draw_party(sheet, [outcome.seats[seat] for seat in featured])
    _draw_sums(sheet, players, outcome)
    return sheet.png()


@cache
def _scene() -> Image.Image:
    scene = backdrop(_meadow, SIZE, SIZE, c.GRASS)
    scene.paste(panels.slab(SIZE - 12, SIZE - _PAD_TOP - 6, c.GRASS, c.PAPER), (6, _PAD_TOP))
    return scene


def _meadow(pen: Pen, width: int, height: int) -> None:
    scenery.landscape(pen, width, _FLOOR - 30)
    scenery.cloud(pen.at(90, 170))
    scenery.sun(pen.at(width - 80, 160))
    scenery.confetti(pen.at(10, 20), width - 20, 290)
    scenery.meadow(pen, [(x, _PAD_TOP - 30 - x % 3 * 34) for x in range(40, width, 83)])


def _draw_podium(sheet: Sheet, players: Players, outcome: DropsOutcome, solo: Solo | None) -> None:
    """The best stands in the middle. Players who share a place stand equally high."""
    places, steps = outcome.places, max(3, len(outcome.winners))
    stayed = [seat for seat in first_to_last(places) if seat not in outcome.forfeits]
    placed = [(0, 1)] if solo else [(seat, places[seat]) for seat in stayed[:steps]]
    width = min(250, (SIZE - 16) // max(1, len(placed)))
    largest = 140 if solo else 180  # stars need more room than a crown
    for n, (seat, place) in enumerate([*placed[1::2][::-1], *placed[::2]]):
        x = (SIZE + (2 * n + 1 - len(placed)) * width) // 2
        (height, colour), size = _STEPS[place], min(width, largest if place == 1 else 116)
        top = _FLOOR - height
        sheet.image.paste(panels.slab(width, height, c.GRASS, colour), (x - width // 2, top))
        points = signed(outcome.scores[seat], plus="")
        sheet.write(points, x, top + height // 2 - 4, height * 2 // 3, colour)
        draw_face(sheet, players[seat], (x, top - size // 2 + 6), size, c.SKY)
        if solo:
            for star, at in enumerate(((x - 110, 144), (x, 134), (x + 110, 144))):
                sheet.icon(tokens.star, *at, 92, c.SKY, star < solo.stars)
        elif place == 1:
            sheet.icon(things.crown, x, top - size - 2, 84, c.SKY)


def _draw_party(sheet: Sheet, winners: Sequence[Score]) -> None:
    """The winners' bunnies, in front of the podium. Those that are fed eat."""
    servings = [each for won in winners for each in as_scored(won.hand).servings][:8]
    for n, serving in enumerate(servings):
        x, y = SIZE // 2 + (2 * n + 1 - len(servings)) * 60, _PAD_TOP - 74
        if serving.lacks:
            sheet.put(tiles.portrait(serving.bunny, Mood.HOPEFUL, LARGE), x, y)
        else:
            tiles.draw_eating(sheet, serving.bunny, (x, y), LARGE)


def _draw_sums(sheet: Sheet, players: Players, outcome: DropsOutcome) -> None:
    """A column for each player. Where names would be cut, every other name goes above its face."""
    order, featured = first_to_last(outcome.places), outcome.winners
    width = (SIZE - _LABELS - 16) // len(order)
    whole = "…" not in "".join(fit_names(players, 28, width - 8, sheet.language))
    staggered = len(order) > 4 and not whole
    if staggered:
        width -= 6  # the last name is wider than its column
    room, size = (176, 50) if staggered else (width - 8, 76)
    names = fit_names(players, 28, room, sheet.language)
    rows = range(_ROWS_TOP + _ROW // 2, SIZE, _ROW)
    for y, (_, label) in zip(rows, parts(outcome.seats[0]), strict=False):
        sheet.write(label, 24, y, 30, c.PAPER, room=_LABELS - 26, align=LEFT)
    foot = _ROWS_TOP + 6 * _ROW
    sheet.write(phrase("Score"), 24, foot + 31, 40, c.PAPER, room=_LABELS - 26, align=LEFT)
    for n, seat in enumerate(order):
        x, on = _LABELS + n * width + width // 2, c.YELLOW if seat in featured else c.PAPER
        if seat in featured:
            band = panels.slab(width - 6, SIZE - _ROWS_TOP - 14, c.PAPER, on, panels.patch)
            sheet.image.paste(band, (x - width // 2 + 3, _ROWS_TOP))
        below = not (staggered and n % 2)
        sheet.write(names[seat], x, _PAD_TOP + (103 if below else 23), 28, c.PAPER, room=room)
        draw_face(sheet, players[seat], (x, _PAD_TOP + 88 - size // 2), size, c.PAPER)
        for y, (points, _) in zip(rows, parts(outcome.seats[seat]), strict=False):
            sheet.write(signed(points) if points else "·", x, y, 34, on, ink=ink_for(points))
        total = signed(outcome.scores[seat], plus="")
        if seat in outcome.forfeits:
            sheet.write(total, x, foot + 20, 32, on, ink=c.FADED_INK)
            # Translators: under the score of a player who gave up. At most 10 letters.
            sheet.write(phrase_in("in a picture", "Gave up"), x, foot + 47, 24, on, room=width)
        else:
            sheet.write(total, x, foot + 31, 48, on)
    for y in rows[:6]:
        sheet.bar(20, y - _ROW // 2, SIZE - 40, 2, c.PAPER_SHADE)
    sheet.bar(20, foot, SIZE - 40, 3, c.INK)
