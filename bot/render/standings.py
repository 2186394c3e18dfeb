"""A table of places as a picture, for the daily deal, a league or a server's stats.

    draw_standings(
        phrase("Spring league"),
        [
            Heading(phrase("Group {number}", number=1)),
            StandingsRow(1, Player("Ann"), ["9½", "3"], Mark.CROWN),
            StandingsRow(2, Player("Bo"), ["4", "1"], Mark.DOWN),
        ],
        [phrase("Points"), phrase("Wins")],
        language="de",
    )

Any of the strings may be a Text. What no font has is left out, so give a title that a member
typed as `names.readable(title) or phrase(...)`.
"""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from PIL import Image

from bot.render.art import bunnies, panels, scenery, things
from bot.render.names import Player
from bot.render.paint import palette as c
from bot.render.paint.pen import Pen, oval, rounded
from bot.render.paint.sheet import LEFT, Sheet
from bot.render.paint.sprites import Drawing, kept_backdrop, piece
from bot.render.paint.text import text_width
from bot.render.plaques import draw_face, fit_names
from bot.text import plural, translate

MAX_ROWS = 24
"""With headings, so three groups of seven. Discord would shrink a taller picture too far."""
_ROWS_UNDER_PODIUM = 16
MAX_COLUMNS = 4
MAX_FOOTER_LINES = 3

_WIDTH, _MARGIN = 1100, 16
_SCENE_HEIGHT, _TITLES_HEIGHT, _ROW_HEIGHT, _FOOTER_LINE_HEIGHT = 210, 48, 78, 48
_LARGE, _SMALL = 44, 34
"""Of letters. At a phone's width they come to 16 and 12 pixels."""
_FACE_LEFT, _NAME_LEFT, _MARK_WIDTH = 100, 170, 64
_FIGURES_RIGHT, _FIGURES_ROOM, _COLUMN_GAP = _WIDTH - _MARGIN - 8, 640, 28
_MEDALS = {1: c.GOLD_SHADE, 2: c.STEEL, 3: c.FAWN}


class Mark(Enum):
    CROWN = auto()
    UP = auto()
    DOWN = auto()


class StandingsRow(NamedTuple):
    place: int | None
    """Equal players share one. None for someone who has no place yet."""
    player: Player
    """Equal values are taken for one person, who may stand under several headings."""
    figures: Sequence[str]
    """One for each column, of a few characters."""
    mark: Mark | None = None
    note: str = ""
    """A word beside the name. In a row whose figures are all empty, it has their room."""


class Heading(NamedTuple):
    text: str


class _Column(NamedTuple):
    title: str
    left: int
    width: int

    def write(self, sheet: Sheet, text: str, y: int, size: int, on: c.Rgb) -> None:
        sheet.write(text, self.left + self.width // 2, y, size, on, room=self.width - 12)


def draw_standings(
    title: str,
    rows: Sequence[StandingsRow | Heading],
    columns: Sequence[str],
    *,
    subtitle: str = "",
    footer: str = "",
    language: str,
    podium: bool = False,
) -> bytes:
    """A PNG, 1100 wide and as tall as its rows need.

    Players past `MAX_ROWS` are counted in a line instead of drawn. `columns` are the titles of
    at most `MAX_COLUMNS` figures. The title and subtitle hold about 35 letters. The footer holds
    `MAX_FOOTER_LINES` lines of about 70. A `podium` takes the room of some rows.
    """
    everyone = [row for row in rows if isinstance(row, StandingsRow)]
    if len(columns) > MAX_COLUMNS or any(len(row.figures) != len(columns) for row in everyone):
        raise ValueError(f"each row needs one figure for each of at most {MAX_COLUMNS} columns")
    shown = list(rows[: _ROWS_UNDER_PODIUM if podium else MAX_ROWS])
    while shown and isinstance(shown[-1], Heading):
        shown.pop()
    drawn = [row for row in shown if isinstance(row, StandingsRow)]
    notes = translate(footer, language).splitlines()[:MAX_FOOTER_LINES]
    if left_out := len(everyone) - len(drawn):
        notes.insert(0, plural("…and {n} more player", "…and {n} more players", left_out))

    # A heading at the top shares its line with the columns' titles.
    top = _SCENE_HEIGHT + (_TITLES_HEIGHT if shown and isinstance(shown[0], StandingsRow) else 0)
    top += _PODIUM_HEIGHT * podium
    bottom = top + len(shown) * _ROW_HEIGHT
    height = bottom + len(notes) * _FOOTER_LINE_HEIGHT + _MARGIN
    sheet = Sheet(Image.new("P", (_WIDTH, height), c.index(c.GRASS)), language)
    draw_top(sheet, title, subtitle)
    if podium:
        _draw_podium(sheet, drawn[:_STEPS])
    _draw_rows(sheet, shown, _lay_out(columns, drawn, language), top)
    for n, note in enumerate(notes):
        y = bottom + n * _FOOTER_LINE_HEIGHT + 28
        sheet.write(note, _WIDTH // 2, y, _SMALL, c.GRASS, room=_WIDTH - 2 * _MARGIN)
    return sheet.png()


def _lay_out(titles: Sequence[str], rows: Sequence[StandingsRow], language: str) -> list[_Column]:
    """Each column as wide as what it holds, and all narrower if the names would lose their room."""
    titles = [translate(title, language) for title in titles]
    widths = []
    for n, title in enumerate(titles):
        figures = [text_width(translate(row.figures[n], language), _LARGE) for row in rows]
        widths.append(max([text_width(title, _SMALL), _LARGE, *figures]) + _COLUMN_GAP)
    share = _FIGURES_ROOM / max(_FIGURES_ROOM, sum(widths))
    widths = [max(_LARGE, int(width * share)) for width in widths]
    return [_Column(t, _FIGURES_RIGHT - sum(widths[n:]), widths[n]) for n, t in enumerate(titles)]


def draw_top(sheet: Sheet, title: str, subtitle: str, about: Player | None = None) -> None:
    """The meadow and its ribbon, over the first 210 rows of a sheet."""
    sheet.image.paste(kept_backdrop(_meadow, _WIDTH, _SCENE_HEIGHT, c.GRASS, about is None))
    if about:
        draw_face(sheet, about, (92, 130), 150, c.GRASS)
    middle, y = _WIDTH // 2, 62 if subtitle else 84
    sheet.put(piece(panels.ribbon, 820, 96, c.SKY), middle, y)
    sheet.write(title, middle, y - 3, 56, c.GOLD, room=680)
    if subtitle:
        sheet.put(piece(panels.plaque, 700, 58, c.GRASS_SHADE, c.PAPER), middle, 146)
        sheet.write(subtitle, middle, 145, 36, c.PAPER, room=664)


def _draw_rows(
    sheet: Sheet, rows: Sequence[StandingsRow | Heading], columns: Sequence[_Column], top: int
) -> None:
    right = columns[0].left if columns else _FIGURES_RIGHT
    entries = [row for row in rows if isinstance(row, StandingsRow)]
    notes = [translate(row.note, sheet.language) for row in entries if any(row.figures)]
    noted = max((text_width(note, _SMALL) for note in notes), default=0)
    room = right - _NAME_LEFT - _MARK_WIDTH * any(row.mark for row in entries) - noted
    players = list(dict.fromkeys(row.player for row in entries))
    names = dict(zip(players, fit_names(players, _LARGE, room, sheet.language), strict=True))
    if rows and isinstance(rows[0], StandingsRow):
        _write_titles(sheet, columns, top - 26)
    for n, row in enumerate(rows):
        y = top + n * _ROW_HEIGHT + _ROW_HEIGHT // 2
        if isinstance(row, Heading):
            sheet.write(row.text, 28, y + 10, _LARGE, c.GRASS, room=right - 40, align=LEFT)
            _write_titles(sheet, columns, y + 13)
            continue
        on = c.GOLD if row.mark is Mark.CROWN else c.PAPER
        plaque = piece(panels.plaque, _WIDTH - 2 * _MARGIN, _ROW_HEIGHT - 4, c.GRASS, on)
        sheet.put(plaque, _WIDTH // 2, y)
        _draw_place(sheet, row.place, y, on)
        draw_face(sheet, row.player, (_FACE_LEFT + 32, y), 58, on)
        width = sheet.write(names[row.player], _NAME_LEFT, y, _LARGE, on, room=room, align=LEFT)
        if row.mark:
            sheet.icon(_MARKS[row.mark], _NAME_LEFT + width + 36, y - 1, 54, on)
        if row.note:
            x = _NAME_LEFT + width + _MARK_WIDTH * bool(row.mark) + 14
            sheet.write(row.note, x, y + 3, _SMALL, on, room=_FIGURES_ROOM, align=LEFT)
        for column, figure in zip(columns, row.figures, strict=True):
            column.write(sheet, figure, y, _LARGE, on)


def _write_titles(sheet: Sheet, columns: Sequence[_Column], y: int) -> None:
    for column in columns:
        column.write(sheet, column.title, y, _SMALL, c.GRASS)


def _draw_place(sheet: Sheet, place: int | None, y: int, on: c.Rgb) -> None:
    x = (_MARGIN + _FACE_LEFT) // 2 + 4
    if medal := _MEDALS.get(place or 0):
        sheet.icon(_medal, x, y, 62, on, medal)
    sheet.write(str(place or "–"), x, y, 38, medal or on, room=76)


def _meadow(pen: Pen, width: int, height: int, with_hero: bool) -> None:
    scenery.landscape(pen, width, height - 24)
    scenery.sun(pen.at(width - 56, 46, 0.75))
    scenery.cloud(pen.at(120, 22, 0.7))
    scenery.meadow(pen, [(x, height - 14 - x % 3 * 4) for x in range(176, 940, 83)])
    looks = bunnies.HERO, bunnies.Look(bunnies.COATS[1], bunnies.EARS[0])
    hero, friend = zip(pen.both_sides(width / 2), looks, strict=True)
    for side, look in (hero, friend) if with_hero else (friend,):
        scenery.standing_bunny(side.at(14, height - 172, 1.24), bunnies.Mood.HAPPY, look)


def _medal(pen: Pen, colour: c.Rgb) -> None:
    pen.shape(oval(50, 50, 46), colour)


_ARROW = rounded([(50, 6), (92, 54), (67, 54), (67, 92), (33, 92), (33, 54), (8, 54)], 5)


def _up(pen: Pen) -> None:
    pen.shape(_ARROW, c.GREEN)


def _down(pen: Pen) -> None:
    pen.centred(50, 50, turn=180).shape(_ARROW, c.RED)


_MARKS: dict[Mark, Drawing] = {Mark.CROWN: things.crown, Mark.UP: _up, Mark.DOWN: _down}


_PODIUM_HEIGHT = 560
_STEPS = 3
_STEP_WIDTH, _FACE_WIDTH, _NAME_SIZE = 344, 200, 48
_LOOKS = {1: (250, c.GOLD), 2: (200, c.STEEL), 3: (160, c.PAPER)}
"""A step's height and colour, by place."""


def _draw_podium(sheet: Sheet, rows: Sequence[StandingsRow]) -> None:
    """The first three, the best in the middle. Players who share a place stand equally high."""
    sheet.paste(piece(scenery.confetti, _WIDTH - 40, 250, c.GRASS), 20, _SCENE_HEIGHT)
    floor = _SCENE_HEIGHT + _PODIUM_HEIGHT - 16
    names = fit_names([row.player for row in rows], _NAME_SIZE, _STEP_WIDTH - 36, sheet.language)
    for row, name, side in zip(rows, names, (0, -1, 1), strict=False):
        place, player = row.place or 1, row.player
        x, (height, colour) = _WIDTH // 2 + side * (_STEP_WIDTH + 4), _LOOKS[place]
        step = floor - height
        sheet.put(piece(panels.plaque, _STEP_WIDTH, height, c.GRASS, colour), x, step + height // 2)
        sheet.write(str(place), x, step + height // 2 - 30, 76, colour)
        sheet.write(name, x, step + height // 2 + 40, _NAME_SIZE, colour, room=_STEP_WIDTH - 36)
        draw_face(sheet, player, (x, step - _FACE_WIDTH // 2), _FACE_WIDTH, c.GRASS)
        if place == 1:
            sheet.icon(things.crown, x, step - 238, 96, c.GRASS)
