"""The notepad beside the cards: whose turn it is, and what that player needs and holds."""

from collections.abc import Sequence

from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import DROPS_PER_BROOM, Hand
from bot.render.art import bunnies, foods, things, tokens
from bot.render.drops.wants import wants
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.outlines import box
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import Drawing, piece
from bot.render.plaques import write_name

_LEFT, _TOP, _WIDTH, _HEIGHT = 872, 8, 220, 728
_HEAD = 142
_MARGIN, _ROOM, _MIDDLE = _LEFT + 14, _WIDTH - 28, _LEFT + _WIDTH // 2
_HEADING, _TAG = 38, 46
_Counts = Sequence[tuple[Drawing, int]]


def draw_blank_notepad(sheet: Sheet) -> None:
    sheet.paste(piece(_pad, _WIDTH, _HEIGHT, c.WOOD), _LEFT, _TOP)


def _pad(pen: Pen, width: int, height: int) -> None:
    with pen.inside(box(2, 2, width - 2, height - 2, 18), c.PAPER) as page:
        page.shape(box(-9, -9, width + 9, _HEAD, 1), c.WHITE)
        page.fill(box(-9, -9, width + 9, 50, 1), c.INK)


def draw_notepad(sheet: Sheet, view: DropsView, seat: int, name: str, player: Player) -> None:
    round_ = f"Round {view.round} of {view.rounds}"
    sheet.write(round_, _MIDDLE, _TOP + 27, 30, c.INK, room=_ROOM, ink=c.PAPER)
    sheet.write("To move", _MARGIN, _TOP + 72, 24, c.WHITE, align=LEFT, ink=c.FADED_INK)
    write_name(sheet, name, player, (_MARGIN, _TOP + 110), 40, _ROOM, c.WHITE)
    hand = view.hands[seat]
    if hand == Hand():
        portrait = bunnies.portrait(bunnies.HERO, bunnies.Mood.HOPEFUL, 150, c.PAPER)
        sheet.put(portrait, _MIDDLE, _TOP + 340)
        for n, words in enumerate(("Take a row", "or a column")):
            sheet.write(words, _MIDDLE, _TOP + 480 + 38 * n, 32, c.PAPER)
    else:
        _draw_hand(sheet, hand)


def _draw_hand(sheet: Sheet, hand: Hand) -> None:
    missing, spare = wants(hand)
    room_to_sweep = DROPS_PER_BROOM * hand.brooms - hand.drops
    sweeping = [(things.broom if room_to_sweep > 0 else foods.drop, abs(room_to_sweep))]
    sections: dict[str, _Counts] = {
        "Needs": [(foods.DRAWINGS[food], n) for food, n in missing.items()],
        "Spare": [(foods.DRAWINGS[kind], n) for kind, n in spare.items()],
        "Can sweep" if room_to_sweep > 0 else "Unswept": sweeping if room_to_sweep else [],
    }
    y = _TOP + _HEAD + 6
    if not missing:
        y = _heading(sheet, "Needs", y)
        sheet.write("nothing", _MARGIN, y + 20, 32, c.PAPER, align=LEFT)
        y += 50
    for title, counts in sections.items():
        if counts:
            y = _draw_counts(sheet, counts, _heading(sheet, title, y))
    if hand.bunnies:
        y = _heading(sheet, "Tags", y)
        for n, bunny in enumerate(hand.bunnies):
            x = _MARGIN + 23 + n % 4 * (_TAG + 2)
            sheet.icon(tokens.token, x, y + 22 + n // 4 * _TAG, 42, c.PAPER, bunny.tag)
        y += (len(hand.bunnies) + 3) // 4 * _TAG
    if y < _TOP + _HEIGHT - 150:
        mood = bunnies.Mood.HOPEFUL if missing else bunnies.Mood.HAPPY
        sheet.put(bunnies.portrait(bunnies.HERO, mood, 96, c.PAPER), _MIDDLE, _TOP + _HEIGHT - 78)


def _heading(sheet: Sheet, title: str, y: int) -> int:
    width = sheet.write(title, _MARGIN, y + 19, 28, c.PAPER, align=LEFT, ink=c.FADED_INK)
    sheet.bar(_MARGIN + width + 8, y + 20, _ROOM - width - 8, 3, c.PAPER_SHADE)
    return y + _HEADING


def _draw_counts(sheet: Sheet, counts: _Counts, y: int) -> int:
    """Two to a row. No food is both needed and spare, so all sections fit in five rows."""
    for n, (drawing, count) in enumerate(counts):
        x, middle = _MARGIN + n % 2 * 100, y + 28 + n // 2 * 60
        sheet.icon(drawing, x + 27, middle, 58, c.PAPER)
        sheet.write(str(count), x + 58, middle + 2, 38, c.PAPER, room=40, align=LEFT)
    return y + (len(counts) + 1) // 2 * 60 + 2
