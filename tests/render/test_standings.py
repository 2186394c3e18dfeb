"""The picture of a table of places."""

from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from bot.render.names import Player
from bot.render.paint.sheet import CENTRE, Sheet
from bot.render.paint.text import fits
from bot.render.standings import MAX_ROWS, Heading, Mark, StandingsRow, draw_standings
from bot.text import phrase, translate

COLUMNS = ["Очки", "Победы", "Сыграно", "Всего очков"]


def league(groups, size=7):
    rows = []
    for group in range(groups):
        rows.append(Heading(f"Group {group + 1}"))
        for n in range(size):
            player = Player("W" * 28 + f"{group}-{n}", computer=n == 3)
            rows.append(
                StandingsRow(n + 1, player, ["10½", "4", "4/4", "-112"], [*Mark, None][n % 4])
            )
    return rows


@pytest.fixture
def written(monkeypatch):
    """Each line of text, with the box that it takes. None may be cut or leave the sheet."""
    lines, write = [], Sheet.write

    def watched(sheet, text, x, y, size, on, **options):
        width = write(sheet, text, x, y, size, on, **options)
        text = translate(text, sheet.language)
        left = x - width * options.get("align", CENTRE)
        assert fits(text, size, options["room"]), text
        assert 0 <= left <= sheet.width - width, text
        assert size / 2 <= y <= sheet.height - size / 2, text
        lines.append((text, (left, y - size / 2, left + width, y + size / 2)))
        return width

    monkeypatch.setattr(Sheet, "write", watched)
    return lines


def test_the_fullest_table_has_nothing_overlapping_and_every_name_apart(written):
    png = draw_standings(
        "League", league(3), COLUMNS, subtitle="Season 2", footer="One\nTwo", language="en"
    )
    assert len(png) <= 150 * 1024
    assert len({text for text, _ in written if text.startswith("W")}) == 21
    for (one, (a, b, c, d)), (other, (e, f, g, h)) in combinations(written, 2):
        assert c <= e or g <= a or d <= f or h <= b, (one, other)


@pytest.mark.parametrize(("groups", "size", "left_out"), [(14, 7, 77), (2, 22, 22)])
def test_players_past_the_limit_are_counted_and_no_heading_stands_alone(
    written, groups, size, left_out
):
    draw_standings("League", league(groups, size), COLUMNS, language="en")
    texts = [text for text, _ in written]
    assert texts[-2:] == ["-112", f"…and {left_out} more players"]
    assert sum(text.startswith(("W", "Group")) for text in texts) <= MAX_ROWS


def test_each_mark_shows():
    rows = [StandingsRow(1, Player("Ann"), ["3"], mark) for mark in (None, *Mark)]
    assert len({draw_standings("League", [row], ["Points"], language="en") for row in rows}) == len(
        rows
    )


def test_one_person_keeps_one_name_under_two_headings(written):
    ann = StandingsRow(None, Player("Ann"), [])
    draw_standings(
        "Stats", [Heading("Bunny Drops"), ann, Heading("Happy Bunny"), ann], [], language="en"
    )
    assert [text for text, _ in written].count("Ann") == 2


def test_every_text_is_translated(written):
    word = phrase("Score")
    rows = [Heading(word), StandingsRow(1, Player(word), [word], note=word)]
    draw_standings(word, rows, [word], subtitle=word, footer=word, language="ja")
    assert translate(word, "ja") != word
    assert sorted(text for text, _ in written) == ["1", *[translate(word, "ja")] * 8]


def test_a_table_of_nobody_is_still_a_picture():
    assert (
        Image.open(BytesIO(draw_standings("Daily deal", [], ["Score"], language="en"))).width
        == 1100
    )


def test_figures_must_match_the_columns():
    with pytest.raises(ValueError, match="one figure for each"):
        draw_standings(
            "League", [StandingsRow(1, Player("Ann"), ["1", "2"])], ["Points"], language="en"
        )
