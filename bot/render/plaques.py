"""Labels that both games use: a seat's name and face, points, and the winner's banner."""

from collections.abc import Sequence

from bot.render.art import faces, panels, things
from bot.render.names import Player, Players, fit, labels
from bot.render.paint.palette import GOLD, SKY, Rgb
from bot.render.paint.pen import Pen
from bot.render.paint.sheet import Sheet
from bot.render.paint.sprites import Drawing, piece
from bot.render.paint.text import fits
from bot.text import listed, phrase, plural, translate

NOBODY_WINS = phrase("Nobody wins.")
_BANNER_ROOM = 660
_TITLE_SIZE = 48
_TITLE_SIZE_OVER_TIE_BREAK = 32


def draw_face(sheet: Sheet, player: Player, at: tuple[float, float], size: int, on: Rgb) -> None:
    """A player's animal, `size` wide, with a badge if the computer plays or they are away."""
    badge = things.robot if player.computer else things.sleep if player.away else None
    sheet.icon(_badged, *at, size, on, player.face, badge)


def _badged(pen: Pen, animal: str, badge: Drawing | None) -> None:
    face: Drawing = getattr(faces, animal)
    if badge is None:
        face(pen)
    else:
        face(pen.at(0, 0, 0.86))
        badge(pen.centred(74, 73, 0.56))


def fit_names(players: Players, size: int, room: int, language: str) -> list[str]:
    """Labels for the faces, all different, which `Sheet.write` shows whole in `room` pixels."""
    return fit(labels([player.in_short(language) for player in players], language), size, room)


def headline(names: Sequence[str], winners: Sequence[int], language: str) -> str:
    """Who won, in `language`, short enough for the banner. `names` come from `labels`."""
    if not winners:
        return translate(NOBODY_WINS, language)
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


def draw_banner(sheet: Sheet, title: str, tie_break: str | None, top: int) -> None:
    """A ribbon 800 by 80 in the middle of the sky, with the tie-break that decided."""
    middle = sheet.width // 2
    sheet.put(piece(panels.ribbon, 800, 80, SKY), middle, top + 40)
    if tie_break:
        note = phrase("Tie-break: {rule}", rule=tie_break)
        sheet.write(note, middle, top + 56, 24, GOLD, room=_BANNER_ROOM)
    size, y = (_TITLE_SIZE_OVER_TIE_BREAK, top + 23) if tie_break else (_TITLE_SIZE, top + 38)
    sheet.write(title, middle, y, size, GOLD, room=_BANNER_ROOM)


def signed(points: int, plus: str = "+") -> str:
    """With the one minus sign of all texts and pictures: the hyphen, which programs can read."""
    return f"{plus}{points}" if points > 0 else str(points)
