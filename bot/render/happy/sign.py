"""The plaque at the foot of the board, just above its buttons: who is next, and what to press."""

from collections.abc import Sequence

from bot.engine.happy.position import HappyView
from bot.render.art import foods, panels, things, tokens
from bot.render.happy import terms
from bot.render.names import EVERYONE, Player, fit, labels
from bot.render.paint import palette as c
from bot.render.paint.sheet import LEFT, WIDTH, Sheet
from bot.render.paint.sprites import piece
from bot.render.plaques import draw_mark, write_name
from bot.text import phrase, translate

PANEL = (8, 984, WIDTH - 8, 1094)
_Y = (PANEL[1] + PANEL[3]) // 2
_TEXT_LEFT, _POINTER_WIDTH, _WAITING_PITCH = 130, 200, 52


def draw_sign(
    sheet: Sheet, view: HappyView, players: Sequence[Player], seat: int, language: str
) -> None:
    players = list(players)
    if players[seat].name == EVERYONE and view.owed:
        players[seat] = players[seat].last_played_by
    draw_mark(sheet, seat, players[seat], (68, _Y), 96, c.WHITE)
    pointer = _draw_waiting(sheet, players, seat) - _POINTER_WIDTH
    _draw_pointer(sheet, view.owed, pointer)
    room = pointer - _TEXT_LEFT - 10
    if players[seat].name == EVERYONE:
        whose = phrase("Anyone may play")
    else:
        whose = phrase("{name}'s turn", name=fit(labels(players, language), 44, room // 2)[seat])
    at = (_TEXT_LEFT, _Y - 21)
    write_name(sheet, translate(whose, language), players[seat], at, 44, room, c.WHITE)
    task = translate(terms.task(view), language)
    sheet.write(task, _TEXT_LEFT, _Y + 25, 32, c.WHITE, room=room, align=LEFT, ink=c.FADED_INK)


def _draw_pointer(sheet: Sheet, owed: int, left: int) -> None:
    """Points down at the button to press, with a die or with each carrot still to pull."""
    middle = left + _POINTER_WIDTH // 2
    sheet.put(piece(panels.pointer, _POINTER_WIDTH, 100, c.WHITE, True), middle, _Y)
    if not owed:
        sheet.icon(tokens.die, middle, _Y - 5, 76, c.BERRY, None)
    for n in range(owed):
        sheet.icon(foods.carrot, middle + 56 * n - 28 * (owed - 1), _Y - 9, 68, c.BERRY)


def _draw_waiting(sheet: Sheet, players: Sequence[Player], seat: int) -> int:
    """The other players, small and in the order of their turns. Returns their left edge."""
    waiting = [(seat + n) % len(players) for n in range(1, len(players))]
    left = PANEL[2] - 12 - _WAITING_PITCH * len(waiting)
    for n, other in enumerate(waiting):
        x, player = left + _WAITING_PITCH * n + _WAITING_PITCH // 2, players[other]
        marked = player.computer or player.away
        draw_mark(sheet, other, player, (x, _Y - 20 * marked), 48, c.WHITE)
        if marked:
            sheet.icon(things.robot if player.computer else things.sleep, x, _Y + 25, 38, c.WHITE)
    return left - 10 * bool(waiting)
