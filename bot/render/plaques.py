"""Labels that both games use: a seat's name and mark, points, and the winner's banner."""

from collections.abc import Sequence

from bot.render.art import panels, seats, things
from bot.render.guests import animal_of
from bot.render.names import Player, fit, labels
from bot.render.paint.palette import GOLD, Rgb
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import piece
from bot.render.paint.text import fits
from bot.text import Text, listed, phrase, plural, translate

_BANNER_ROOM = 660
_TITLE_SIZE = 48
_TITLE_SIZE_OVER_TIE_BREAK = 32


def draw_mark(
    sheet: Sheet, seat: int, player: Player, at: tuple[float, float], size: int, on: Rgb
) -> None:
    """What stands for a player: a guest's animal, or else the seat's shield."""
    if animal := animal_of(player.name):
        sheet.icon(seats.face, *at, size, on, animal.key)
    else:
        sheet.icon(seats.shield, *at, size, on, seat)


def fit_names(players: Sequence[Player], size: int, room: int, language: str) -> list[str]:
    """Every seat's label, all different, cut for `write_name` with the same size and room.

    names = fit_names(players, 28, 150, language)
    write_name(sheet, names[seat], players[seat], (x, y), 28, 150, PAPER)
    """
    names = labels(players, language)
    rooms = [room - _status_width(*seat, size, room) for seat in zip(names, players, strict=True)]
    return fit(names, size, rooms)


def write_name(
    sheet: Sheet, name: str, player: Player, at: tuple[int, int], size: int, room: int, on: Rgb
) -> int:
    """The name from `at` rightwards, after a mark if a computer or away. Returns the width."""
    x, y = at
    if indent := _status_width(name, player, size, room):
        mark = size + 4
        sheet.icon(
            things.robot if player.computer else things.sleep, x + mark // 2, y - 1, mark, on
        )
    if not fits(name, size, room - indent):
        (name,) = fit([name], size, room - indent)
    return indent + sheet.write(name, x + indent, y, size, on, room=room - indent, align=LEFT)


def _status_width(name: str, player: Player, size: int, room: int) -> int:
    """The room that the robot or the mark for away takes before a name."""
    width = size + 8
    if player.computer and isinstance(player.name, Text):
        # "Computer 1" says what the robot does, so the robot gives way first.
        return width if "…" not in name and fits(name, size, room - width) else 0
    return width if player.computer or player.away else 0


def headline(names: Sequence[str], winners: Sequence[int], language: str) -> str:
    """Who won, in `language`, short enough for the banner. `names` come from `labels`."""
    if len(winners) == 1:
        for room in range(600, 100, -40):
            name = fit(names, _TITLE_SIZE, room)[winners[0]]
            title = translate(phrase("{name} wins!", name=name), language)
            if fits(title, _TITLE_SIZE, _BANNER_ROOM):
                break
        return title
    named = phrase("{names} share the win!", names=listed(names[seat] for seat in winners))
    counted = plural("{n} player shares the win!", "{n} players share the win!", len(winners))
    title = translate(named, language)
    return title if fits(title, _TITLE_SIZE, _BANNER_ROOM) else translate(counted, language)


def draw_banner(
    sheet: Sheet, title: str, tie_break: str | None, top: int, ground: Rgb, language: str
) -> None:
    """A ribbon 800 by 80 in the middle of the sheet's width, with the tie-break that decided."""
    middle = sheet.width // 2
    sheet.put(piece(panels.ribbon, 800, 80, ground), middle, top + 40)
    if tie_break:
        note = translate(phrase("Tie-break: {rule}", rule=tie_break), language)
        sheet.write(note, middle, top + 56, 24, GOLD, room=_BANNER_ROOM)
    size, y = (_TITLE_SIZE_OVER_TIE_BREAK, top + 23) if tie_break else (_TITLE_SIZE, top + 38)
    sheet.write(translate(title, language), middle, y, size, GOLD, room=_BANNER_ROOM)


def signed(points: int, plus: str = "+") -> str:
    return f"−{-points}" if points < 0 else f"{plus}{points}" if points else "0"
