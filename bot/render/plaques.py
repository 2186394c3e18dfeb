"""Labels that both games use: a seat's name and mark, points, and the winner's banner."""

from collections.abc import Sequence

from bot.render.art import panels, things
from bot.render.names import Player
from bot.render.paint.palette import GOLD, Rgb
from bot.render.paint.sheet import LEFT, WIDTH, Sheet
from bot.render.paint.sprites import piece
from bot.render.paint.text import cut


def write_name(
    sheet: Sheet, name: str, player: Player, at: tuple[int, int], size: int, room: int, on: Rgb
) -> int:
    """The name from `at` rightwards, after a mark if a computer or away. Returns the width."""
    x, y = at
    if player.computer or player.away:
        mark = size + 4
        sheet.icon(
            things.robot if player.computer else things.sleep, x + mark // 2, y - 1, mark, on
        )
        x, room = x + mark + 4, room - mark - 4
    if player.computer:
        name = name.replace("Computer ", "Bot ")  # or a narrow plaque would cut off its number
    return x - at[0] + sheet.write(name, x, y, size, on, room=room, align=LEFT)


def headline(names: Sequence[str], winners: Sequence[int]) -> str:
    """Who won, short enough that the banner never cuts off the verb."""
    if len(winners) == 1:
        return f"{cut(names[winners[0]], 40, 520)} wins!"
    *others, last = (names[seat] for seat in winners)
    named = f"{', '.join(others)} and {last} share the win!"
    return named if cut(named, 38, 640) == named else f"{len(winners)} players share the win!"


def draw_banner(sheet: Sheet, title: str, tie_break: str | None, top: int, ground: Rgb) -> None:
    """A result's headline, with the tie-break that decided."""
    middle = WIDTH // 2
    sheet.put(piece(panels.ribbon, 800, 80, ground), middle, top + 40)
    if tie_break:
        sheet.write(f"Tie-break: {tie_break}", middle, top + 56, 24, GOLD, room=660)
    size, y = (36, top + 25) if tie_break else (48, top + 38)
    sheet.write(title, middle, y, size, GOLD, room=660)


def signed(points: int, plus: str = "+") -> str:
    return f"−{-points}" if points < 0 else f"{plus}{points}" if points else "0"
