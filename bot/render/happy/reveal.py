"""The middle of the board: the latest roll, and its carrots with whoever gets each one."""

from collections.abc import Sequence

from bot.engine.happy.pieces import Carrot, Mode, Size
from bot.engine.happy.position import HappyView, Pull
from bot.render.art import carrots, panels, scenery, things, tokens
from bot.render.happy import lines, path, terms
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, box
from bot.render.paint.sheet import LEFT, RIGHT, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_face, fit_names
from bot.text import joined, phrase, translate

PANEL = (154, 268, 946, 680)
CARD_HEIGHT = 290
_STRIP = 92
"""The foot of a card, which shows who gets the carrot."""
_PICTURE = CARD_HEIGHT - _STRIP
_WIDEST_CARD, _SMALL_CARD, _GAP = 420, 160, 6


def draw_reveal(sheet: Sheet, view: HappyView, players: Sequence[Player], language: str) -> None:
    left, top, right, _ = PANEL
    middle, room, cards = (left + right) // 2, right - left - 16, top + BAND_HEIGHT + 14
    if not view.turns:
        title = translate(phrase("What will you pull?"), language)
        sheet.write(title, middle, top + 60, 52, c.PAPER, room=room)
        draw_key(sheet, view, players, (middle, cards), room, language)
        return
    draw_band(sheet, view, players, (left + 8, top + 8), room, language)
    if view.turns[-1].pulls:
        draw_pulls(sheet, view, players, (middle, cards), room, language)
    else:
        draw_hop(sheet, view, (left + 8, cards), room)


def draw_pulls(
    sheet: Sheet,
    view: HappyView,
    players: Sequence[Player],
    at: tuple[int, int],
    room: int,
    language: str,
) -> None:
    """The newest carrot, large, between the turn's others. `at` is the middle of their top edge."""
    turn, (middle, top) = view.turns[-1], at
    others: list[Pull | None] = [*turn.pulls[:-1], *[None] * view.owed]
    room, side = min(room, PANEL[2] - PANEL[0]), _SMALL_CARD + _GAP
    start, width = middle - room // 2, room - side * len(others)
    left = start + side * bool(others)
    for x, other in zip((start, left + width + _GAP), others, strict=False):
        _draw_small_card(sheet, view, players, other, (x, top))
    for hole, carrot in turn.pulls[-1:]:
        caption = translate(joined(" · ", [hole, terms.bite(carrot)]), language)
        _draw_card(sheet, view, carrot, caption, (left, top), width)
        _write_helped(
            sheet, view, players, lines.line_for(view, carrot), (left, top), width, language
        )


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
        y = top + _PICTURE + _STRIP // 2 - 2
        sheet.write(yours, left + width // 2, y, 38, c.WHITE, room=width - 24)


def _spread(cards: int, middle: int, room: int) -> tuple[int, list[int]]:
    """The width of each card, and their left edges."""
    pitch = min(_WIDEST_CARD, room // cards)
    first = middle - (pitch * cards - _GAP) // 2
    return pitch - _GAP, [first + n * pitch for n in range(cards)]


def _ground(view: HappyView, carrot: Carrot) -> c.Rgb:
    return c.GOLD if carrot.bitten or view.mode is Mode.COMPETITIVE else c.SKY


def _draw_card(
    sheet: Sheet, view: HappyView, carrot: Carrot, caption: str, at: tuple[int, int], width: int
) -> None:
    (left, top), ground, long = at, _ground(view, carrot), min(330, width - 20)
    sheet.paste(piece(_card, width, CARD_HEIGHT, c.PAPER, ground, ground == c.GOLD), left, top)
    sprite = piece(carrots.just_pulled, long, 180, ground, carrot)
    sheet.put(sprite, left + width // 2, top + _PICTURE // 2 + 8)
    sheet.write(caption, left + 14, top + 24, 30, ground, room=min(210, width - 28), align=LEFT)
    gain = f"+{view.lengths.of(carrot.size)}"
    size = 52 if len(gain) == 2 else 36
    sheet.write(gain, left + width - 8, top + _PICTURE - 24, size, ground, align=RIGHT)


def _draw_small_card(
    sheet: Sheet, view: HappyView, players: Sequence[Player], pull: Pull | None, at: tuple[int, int]
) -> None:
    """An earlier carrot of this turn, or one that is still in the ground."""
    (left, top), height = at, CARD_HEIGHT - 40
    x, top = left + _SMALL_CARD // 2, top + 20
    ground, foot = _ground(view, pull.carrot) if pull else c.PAPER_SHADE, top + height - _STRIP // 2
    sheet.paste(piece(_card, _SMALL_CARD, height, c.PAPER, ground, False), left, top)
    if pull is None:
        sheet.icon(carrots.stem, x, top + 80, 130, ground)
        sheet.write("?", x, foot, 60, c.WHITE)
        return
    sheet.put(piece(carrots.just_pulled, 146, 90, ground, pull.carrot), x, top + 62)
    sheet.write(f"+{view.lengths.of(pull.carrot.size)}", x, top + 130, 44, ground)
    lines.draw_owner(
        sheet, view, players, lines.line_for(view, pull.carrot), (x, foot - 2), 76, c.WHITE
    )


def _write_helped(
    sheet: Sheet,
    view: HappyView,
    players: Sequence[Player],
    line: int,
    card: tuple[int, int],
    width: int,
    language: str,
) -> None:
    room = min(width - 30, _WIDEST_CARD)
    indent = 18 if width <= room + 30 else width // 2 - 150
    at = (card[0] + indent, card[1] + _PICTURE + _STRIP // 2 - 2)
    lines.write_owner(sheet, view, players, line, at, room, c.WHITE, language, 48)


def _card(pen: Pen, width: int, height: int, ground: c.Rgb, shining: bool) -> None:
    with pen.inside(box(2, 2, width - 2, height - 2, 18), ground) as face:
        if shining:
            scenery.rays(face.at(width / 2, _PICTURE / 2), width, c.YELLOW)
        face.fill(box(0, height - _STRIP, width, height, 1), c.WHITE)


BAND_HEIGHT = 100
_NAME_SIZE, _NAME_ROOM = 40, 330
_MOST_PASSED = 5


def roller(view: HappyView, players: Sequence[Player]) -> list[Player]:
    """The players, with whoever made the latest roll in that seat."""
    seat = view.turns[-1].seat
    return [player.last_played_by if n == seat else player for n, player in enumerate(players)]


def draw_band(
    sheet: Sheet,
    view: HappyView,
    players: Sequence[Player],
    at: tuple[int, int],
    width: int,
    language: str,
) -> None:
    """A strip in the die's colour, which reads: this player, this die, a hop to this space."""
    (left, top), turn, players = at, view.turns[-1], roller(view, players)
    paint, y, right = tokens.PAINTS[turn.colour], top + BAND_HEIGHT // 2, left + width
    sheet.paste(piece(panels.plaque, width, BAND_HEIGHT, c.PAPER, paint), left, top)
    sheet.paste(piece(panels.patch, _NAME_ROOM + 100, 80, paint, c.PAPER), left + 11, y - 40)
    draw_face(sheet, players[turn.seat], (left + 56, y), 74, c.PAPER)
    name = fit_names(players, _NAME_SIZE, _NAME_ROOM, language)[turn.seat]
    sheet.write(name, left + 102, y, _NAME_SIZE, c.PAPER, room=_NAME_ROOM, align=LEFT)
    sheet.icon(tokens.die, right - 266, y, 92, paint, turn.colour)
    sheet.put(piece(things.hop, 104, 60, paint, c.INK), right - 160, y - 4)
    sheet.put(piece(panels.patch, 84, 80, paint, c.SAND), right - 53, y)
    path.draw_space(sheet, view.path[turn.end - 1], (right - 53, y), 74, c.SAND)


def draw_hop(sheet: Sheet, view: HappyView, at: tuple[int, int], width: int) -> None:
    """The die, large, and the bunny's leap over the spaces of other colours."""
    (left, top), turn = at, view.turns[-1]
    sheet.icon(tokens.die, left + 118, top + 140, 230, c.PAPER, turn.colour)
    y, first, last = top + 208, left + 290, left + width - 84
    sheet.paste(piece(panels.patch, width - 250, 130, c.PAPER, c.SAND), left + 246, y - 58)
    # Of a long hop, only the spaces just before the landing fit.
    passed = view.path[turn.start : turn.end - 1][-_MOST_PASSED:]
    sheet.icon(things.paw, first, y, 70, c.SAND, c.WOOD_SHADE)
    pitch = (last - 44 - first) / (len(passed) + 1)
    for n, space in enumerate(passed, 1):
        sheet.icon(tokens.token, first + n * pitch, y, 54, c.SAND, space.colour)
    arrow = piece(things.hop, last - first - 60, 130, c.PAPER, tokens.PAINTS[turn.colour])
    sheet.paste(arrow, first - 10, top + 14)
    path.draw_landing(sheet, view.path[turn.end - 1], (last, y), 120, c.PAPER)
