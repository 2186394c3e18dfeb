"""The middle of the board: the carrots just pulled, whom each one helps, and who leads."""

from collections.abc import Sequence

from bot.engine.happy.pieces import Carrot, Mode, Size
from bot.engine.happy.position import HappyView
from bot.render.art import carrots, scenery, tokens
from bot.render.happy import lines, terms
from bot.render.names import Player, fit, labels
from bot.render.paint import palette as c
from bot.render.paint.outlines import box
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import LEFT, RIGHT, Sheet
from bot.render.paint.sprites import piece
from bot.render.shapes import COLOUR_NAMES
from bot.text import joined, phrase, translate

PANEL = (154, 412, 946, 760)
CARD_HEIGHT = 232
_STRIP = 56
"""The foot of a card, which names who gets the carrot."""
_WIDEST_CARD, _GAP = 380, 6


def draw_reveal(sheet: Sheet, view: HappyView, players: Sequence[Player], language: str) -> None:
    left, top, right, bottom = PANEL
    middle, room = (left + right) // 2, right - left - 24
    names = fit(labels(players, language), 40, 340)
    if view.turns:
        _write_roll(sheet, view, names, language)
        draw_pulls(sheet, view, players, (middle, top + 60), room, language)
    else:
        title = translate(phrase("What will you pull?"), language)
        sheet.write(title, middle, top + 32, 38, c.PAPER, room=room)
        draw_key(sheet, view, players, (middle, top + 60), room, language)
    lead = translate(terms.lead(view, names), language)
    sheet.write(lead, middle, bottom - 32, 40, c.PAPER, room=room)


def draw_pulls(
    sheet: Sheet,
    view: HappyView,
    players: Sequence[Player],
    at: tuple[int, int],
    room: int,
    language: str,
) -> None:
    """A card for each carrot of the latest turn. `at` is the middle of their top edge."""
    turn, (middle, top) = view.turns[-1], at
    if not turn.due:
        empty = translate(phrase("The garden is empty."), language)
        sheet.write(empty, middle, top + CARD_HEIGHT // 2, 44, c.PAPER, room=room)
        return
    width, lefts = _spread(turn.due, middle, room)
    for left, (hole, carrot) in zip(lefts, turn.pulls, strict=False):
        caption = translate(joined(" · ", [hole, terms.bite(carrot)]), language)
        _draw_card(sheet, view, carrot, caption, (left, top), width)
        _write_helped(
            sheet, view, players, lines.line_for(view, carrot), (left, top), width, language
        )
    for left in lefts[len(turn.pulls) :]:
        sheet.paste(piece(_hidden_card, width, CARD_HEIGHT, c.PAPER), left, top)
        sheet.write("?", left + width // 2, top + CARD_HEIGHT - _STRIP // 2 - 2, 48, c.WHITE)


def draw_key(
    sheet: Sheet,
    view: HappyView,
    players: Sequence[Player],
    at: tuple[int, int],
    room: int,
    language: str,
) -> None:
    """Sample carrots that show how the game scores. `at` is the middle of their top edge."""
    middle, top = at
    if view.mode is Mode.COOPERATIVE:
        width, lefts = _spread(2, middle, room)
        for line, left in enumerate(lefts):
            carrot = Carrot(Size.LARGE, bitten=line == 0)
            _draw_card(
                sheet, view, carrot, translate(terms.bite(carrot), language), (left, top), width
            )
            _write_helped(sheet, view, players, line, (left, top), width, language)
        return
    width, lefts = _spread(len(Size), middle, room)
    yours = translate(phrase("for you"), language)
    for size, left in zip(Size, lefts, strict=True):
        caption = translate(terms.SIZES[size], language)
        _draw_card(sheet, view, Carrot(size, bitten=False), caption, (left, top), width)
        y = top + CARD_HEIGHT - _STRIP // 2 - 2
        sheet.write(yours, left + width // 2, y, 34, c.WHITE, room=width - 24)


def _write_roll(sheet: Sheet, view: HappyView, names: Sequence[str], language: str) -> None:
    left, top, right, _ = PANEL
    turn = view.turns[-1]
    colour = COLOUR_NAMES[turn.colour]
    # One seat may be a whole channel's, and then its name is not that of whoever rolled.
    if view.seats == 1:
        news = phrase("The die shows {colour}.", colour=colour)
    else:
        news = phrase("{name} rolled {colour}.", name=names[turn.seat], colour=colour)
    width = sheet.write(
        translate(news, language), (left + right) // 2 + 30, top + 32, 38, c.PAPER, room=700
    )
    sheet.icon(tokens.die, (left + right - width) // 2 - 4, top + 32, 56, c.PAPER, turn.colour)


def _spread(cards: int, middle: int, room: int) -> tuple[int, list[int]]:
    """The width of each card, and their left edges."""
    pitch = min(_WIDEST_CARD, room // cards)
    first = middle - (pitch * cards - _GAP) // 2
    return pitch - _GAP, [first + n * pitch for n in range(cards)]


def _draw_card(
    sheet: Sheet, view: HappyView, carrot: Carrot, caption: str, at: tuple[int, int], width: int
) -> None:
    left, top = at
    welcome = carrot.bitten or view.mode is Mode.COMPETITIVE
    ground = c.GOLD if welcome else c.SKY
    sheet.paste(piece(_card, width, CARD_HEIGHT, c.PAPER, ground), left, top)
    sheet.put(piece(carrots.just_pulled, 232, 132, ground, carrot), left + width // 2, top + 100)
    sheet.write(caption, left + 14, top + 24, 30, ground, room=width - 28, align=LEFT)
    gain = f"+{view.lengths.of(carrot.size)}"
    size = 52 if len(gain) == 2 else 36
    sheet.write(gain, left + width - 10, top + 152, size, ground, align=RIGHT)


def _write_helped(
    sheet: Sheet,
    view: HappyView,
    players: Sequence[Player],
    line: int,
    card: tuple[int, int],
    width: int,
    language: str,
) -> None:
    at = (card[0] + 14, card[1] + CARD_HEIGHT - _STRIP // 2)
    lines.write_owner(sheet, view, players, line, at, width - 24, c.WHITE, language, 32)


def _card(pen: Pen, width: int, height: int, ground: c.Rgb) -> None:
    with pen.inside(box(2, 2, width - 2, height - 2, 18), ground) as face:
        if ground == c.GOLD:
            scenery.rays(face.at(width / 2, 100), width, c.YELLOW)
        face.fill(box(0, height - _STRIP, width, height, 1), c.WHITE)


def _hidden_card(pen: Pen, width: int, height: int) -> None:
    _card(pen, width, height, c.PAPER_SHADE)
    carrots.stem(pen.centred(width / 2, 92, 1.6))
