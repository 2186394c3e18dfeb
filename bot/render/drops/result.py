"""The Bunny Drops result: every bunny with what it ate, and the rest of each score."""

from collections.abc import Sequence

from bot.engine.drops.cards import WILD, Bunny, Food, FoodCard, Green, Special
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import UNFED_PENALTY, DropsOutcome, Hand, Score
from bot.engine.ranking import first_to_last
from bot.render.art import bunnies, foods, panels, things, tokens
from bot.render.names import Player, labels
from bot.render.paint import palette as c
from bot.render.paint.sheet import CENTRE, HEIGHT, LEFT, RIGHT, WIDTH, Sheet
from bot.render.paint.sprites import Drawing, piece
from bot.render.plaques import draw_banner, headline, signed, write_name

_TOP = 92
_BUNNIES_LEFT, _BUNNIES_WIDTH = 196, 620
_DINERS = ((88, 46), (68, 38), (56, 34))
"""Widths of a bunny and of each thing that it ate, from roomy to tight."""
_TALLY_LEFT, _TALLY_WIDTH = 822, 260


def draw_result(view: DropsView, players: Sequence[Player], outcome: DropsOutcome) -> Sheet:
    sheet, names = Sheet(panels.table()), labels(players)
    draw_banner(sheet, headline(names, outcome.winners), outcome.tie_break, 8, c.WOOD)
    pitch, places = (HEIGHT - _TOP - 4) // len(players), outcome.places
    height = pitch - 4
    for n, seat in enumerate(first_to_last(places)):
        top, won, points = _TOP + n * pitch, places[seat] == 1, outcome.seats[seat]
        on = c.GOLD if won else c.PAPER_SHADE
        sheet.paste(piece(panels.ticket, WIDTH - 16, height, c.WOOD, 180, on), 8, top)
        middle = top + height // 2
        write_name(sheet, names[seat], players[seat], (22, middle - 28), 32, 160, on)
        width = sheet.write(signed(points.total, plus=""), 22, middle + 22, 60, on, align=LEFT)
        if won:
            sheet.icon(things.crown, 22 + width + 32, middle + 18, 56, on)
        _draw_bunnies(sheet, view.hands[seat], points, top + 4, height - 8)
        _draw_tally(sheet, points, top + 4, height - 8)
    return sheet


def _draw_bunnies(sheet: Sheet, hand: Hand, points: Score, top: int, height: int) -> None:
    if not hand.bunnies:
        x = _BUNNIES_LEFT + _BUNNIES_WIDTH // 2
        sheet.write("No bunnies", x, top + height // 2, 32, c.PAPER, ink=c.FADED_INK)
        return
    diners = sorted(zip(hand.bunnies, points.feeding.meals, strict=True), key=lambda d: not d[1])
    rows = 2 if height > 220 and len(diners) > (4 if height > 300 else 5) else 1
    across = -(-len(diners) // rows)
    width, tall = min(190, _BUNNIES_WIDTH // across), height // rows
    if height < 160:
        width = min(width, _BUNNIES_WIDTH // 5)  # thin strips look best with columns in line
    margin = 0 if height < 160 else (_BUNNIES_WIDTH - width * across) // 2
    for n, (bunny, meal) in enumerate(diners):
        left = _BUNNIES_LEFT + margin + n % across * width
        _draw_diner(sheet, bunny, meal, (left, top + n // across * tall), (width, tall))


def _draw_diner(
    sheet: Sheet, bunny: Bunny, meal: Sequence[Green], at: tuple[int, int], size: tuple[int, int]
) -> None:
    (left, top), (width, height), on = at, size, c.PAPER
    figure, food = next(
        (fit for fit in _DINERS if fit[0] + 40 <= width and fit[0] * 1.35 + fit[1] <= height + 2),
        _DINERS[-1],
    )
    tall, middle = round(figure * bunnies.TALL), left + width // 2
    plates = 2 if tall + 2 * food <= height else 1
    top += (height - tall - plates * food) // 2 + 2
    left += (width - figure - 40) // 2
    mood = bunnies.Mood.HAPPY if meal else bunnies.Mood.SAD
    sheet.paste(bunnies.portrait(bunnies.look_of(bunny.name), mood, figure, on), left, top)
    beside = left + figure + 18
    sheet.icon(tokens.token, beside, top + tall - 52, 30, on, bunny.tag)
    earned = len(bunny.needs) if meal else -UNFED_PENALTY
    sheet.write(signed(earned), beside, top + tall - 18, 28, on, ink=_ink(earned))
    dishes = [foods.DRAWINGS[kind] for kind in _eaten(bunny, meal)] if meal else [things.empty_bowl]
    first = -(-len(dishes) // plates) if len(dishes) * food > width - 12 else len(dishes)
    for n, plate in enumerate((dishes[:first], dishes[first:])):
        _draw_row(sheet, plate, middle, top + tall + food // 2 - 3 + n * food, food, width - 12)


def _eaten(bunny: Bunny, meal: Sequence[Green]) -> list[Food | Special]:
    """The bunny's needs, with a basket for each that a wild met."""
    served = [card for card in meal if isinstance(card, FoodCard)]
    eaten: list[Food | Special] = []
    for food in dict.fromkeys(bunny.needs):
        amount = sum(card.amount for card in served if card.food is food)
        eaten += [food] * min(amount, bunny.needs.count(food))
    return eaten + [WILD] * meal.count(WILD)


def _draw_tally(sheet: Sheet, points: Score, top: int, height: int) -> None:
    leftovers = [
        foods.DRAWINGS[card.food if isinstance(card, FoodCard) else card]
        for card in points.feeding.leftovers
    ]
    entries: list[tuple[str, int, list[Drawing]]] = [
        ("Leftovers", -points.leftover, leftovers),
        ("Swept", points.swept, [things.broom, *[foods.drop] * points.swept]),
        ("Unswept", -points.unswept, [foods.drop] * points.unswept),
        ("Bonus", points.bonus, [things.rosette]),
    ]
    entries = [entry for entry in entries if entry[1]]
    sheet.bar(_TALLY_LEFT - 4, top + 8, 3, height - 16, c.PAPER_SHADE)
    pitch = min(82, (height - 4) // max(1, len(entries)))
    top += (height - pitch * len(entries)) // 2
    for n, (title, earned, items) in enumerate(entries):
        left, right, y = _TALLY_LEFT + 8, _TALLY_LEFT + _TALLY_WIDTH, top + n * pitch + pitch // 2
        large = 36 if pitch >= 70 else 28
        sheet.write(signed(earned), right, y, large, c.PAPER, align=RIGHT, ink=_ink(earned))
        if pitch >= 70:
            sheet.write(title, left, y - 22, 26, c.PAPER, align=LEFT)
            _draw_row(sheet, items, left, y + 16, 46, 196, align=LEFT)
        else:
            sheet.write(title, left, y, 22, c.PAPER, align=LEFT)
            size = 38 if pitch >= 38 else 26
            _draw_row(sheet, items, left + 110, y, size, 94, align=LEFT)


def _draw_row(
    sheet: Sheet,
    items: Sequence[Drawing],
    x: int,
    y: int,
    size: int,
    room: int,
    align: float = CENTRE,
) -> None:
    """Items side by side, overlapping if they must. The points say how many there are."""
    items = items[: 1 + (room - size) * 5 // (size * 2)]
    step = min(size, (room - size) // max(1, len(items) - 1))
    x += size // 2 - int((size + step * (len(items) - 1)) * align)
    for n, item in enumerate(items):
        sheet.icon(item, x + n * step, y, size, c.PAPER)


def _ink(points: int) -> c.Rgb:
    return c.APPLE_SHADE if points < 0 else c.INK
