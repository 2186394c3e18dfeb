"""The pictures of the Happy Bunny lesson, made of the board's own parts."""

from collections.abc import Sequence

from bot.engine.happy.position import HappyView
from bot.render.art import bunnies, panels, things, tokens
from bot.render.happy import lines, path, reveal, terms
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.outlines import box
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import LEFT, RIGHT, WIDTH, Sheet
from bot.render.paint.sprites import backdrop, piece
from bot.text import phrase, plural, translate

_HEIGHT, _MIDDLE, _ROOM = 950, WIDTH // 2, WIDTH - 80
_SPACE_PITCH = 116


def turn(view: HappyView, players: Sequence[Player], language: str) -> bytes:
    sheet, played = _page(170, 520), view.turns[-1]
    width = _heading(sheet, phrase("1. Roll the die"), 88, language, _ROOM - 160)
    sheet.icon(tokens.die, 130 + width, 88, 136, c.PAPER, played.colour)
    _heading(sheet, phrase("2. Hop to the next space of that colour"), 222, language)
    _draw_hop(sheet, view, 436)
    pull = plural(
        "3. It shows {n}, so pull {n} carrot", "3. It shows {n}, so pull {n} carrots", played.due
    )
    _heading(sheet, pull, 574, language)
    reveal.draw_pulls(sheet, view, players, (_MIDDLE, 628), _ROOM, language)
    return sheet.png()


def cooperative_score(view: HappyView, players: Sequence[Player], language: str) -> bytes:
    sheet = _page(430)
    _heading(sheet, phrase("A bite decides who gets the carrot"), 62, language)
    reveal.draw_key(sheet, view, players, (_MIDDLE, 120), _ROOM, language)
    _heading(sheet, phrase("You win if the bunny's line is longer"), 486, language)
    _draw_sums(sheet, view, players, language)
    return sheet.png()


def competitive_score(view: HappyView, players: Sequence[Player], language: str) -> bytes:
    sheet = _page(430)
    _heading(sheet, phrase("No such colour ahead? Game over"), 62, language, _ROOM - 110)
    sheet.icon(tokens.die, WIDTH - 90, 74, 110, c.PAPER, view.turns[-1].colour)
    _draw_hop(sheet, view, 330)
    _heading(sheet, phrase("As rivals, you keep what you pull"), 486, language)
    _draw_sums(sheet, view, players, language)
    return sheet.png()


def _page(*cuts: int) -> Sheet:
    """Panels of paper one above the other, which part at these heights."""

    def draw(pen: Pen, width: int, height: int) -> None:
        for top, bottom in zip((4, *cuts), (*cuts, height - 4), strict=True):
            pen.shape(box(10, top + 6, width - 10, bottom - 6, 22), c.PAPER)

    return Sheet(backdrop(draw, WIDTH, _HEIGHT, c.GRASS))


def _heading(sheet: Sheet, text: str, y: int, language: str, room: int = _ROOM) -> int:
    return sheet.write(translate(text, language), 40, y, 44, c.PAPER, room=room, align=LEFT)


def _draw_hop(sheet: Sheet, view: HappyView, y: int) -> None:
    """The whole of a short path, with paw prints over the spaces that the bunny just passed."""
    sheet.put(piece(panels.patch, _ROOM + 20, 124, c.PAPER, c.SAND), _MIDDLE, y)
    xs = [86 + place * _SPACE_PITCH for place in range(view.last_space + 1)]
    for place, space in enumerate(view.path, 1):
        draw = path.draw_landing if place == view.bunny_at else path.draw_space
        draw(sheet, space, (xs[place], y), 96, c.SAND)
    sheet.icon(tokens.rainbow_space, xs[-1], y, 96, c.SAND)
    if view.to_move is None:
        hero = bunnies.portrait(bunnies.HERO, bunnies.Mood.HAPPY, 92, c.PAPER)
        sheet.put(hero, xs[-1], y - 98)
    start, end = xs[view.turns[-1].start], xs[view.bunny_at] - 56
    sheet.paste(
        piece(things.hop, end - start, 100, c.PAPER, tokens.PAINTS[view.turns[-1].colour]),
        start,
        y - 164,
    )


def _draw_sums(sheet: Sheet, view: HappyView, players: Sequence[Player], language: str) -> None:
    """Two lines, with each carrot's length under it and their sum at the end."""
    totals, left, girth = terms.totals(view), 340, 76
    scale = lines.scale_for(view.lines, view.lengths, 560, girth)
    for n, (line, total) in enumerate(zip(view.lines, totals, strict=True)):
        y = 606 + n * 190
        lines.write_owner(sheet, view, players, n, (36, y), left - 48, c.PAPER, language, 42)
        lines.draw_line(sheet, line, view.lengths, scale, (left, y), girth)
        lines.write_sum(sheet, line, view.lengths, scale, (left, y + 72), 44)
        sheet.write(f"= {total}", WIDTH - 50, y + 70, 60, c.PAPER, align=RIGHT)
        if total == max(totals):
            sheet.icon(things.crown, WIDTH - 90, y - 4, 84, c.PAPER)
