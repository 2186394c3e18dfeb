"""Every kind of picture, for looking at: python -m benchmarks.contact_sheet FOLDER

Writes each board, hand, result, lesson and table of standings at full size, and sheets of them at
phone width. `--language` is for checking a translation. `--colours` adds sheets on Discord's light
background, and as people with three kinds of colour blindness see them. `--readme` redraws the
pictures in docs/images instead.
"""

import argparse
from dataclasses import replace
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from benchmarks.playing import OTHER_DECKS, play, random_deck
from bot.components.shipped import shipped_deck, shipped_garden
from bot.engine.drops.lines import Line
from bot.engine.drops.position import DropsView
from bot.engine.drops.rules import DropsRules
from bot.engine.happy.pieces import Colour, Lengths, Space
from bot.engine.happy.rules import HappyRules
from bot.engine.records import read_record
from bot.opponents.levels import Level, any_move
from bot.render.animals import GUESTS
from bot.render.drops import lesson as drops_lesson
from bot.render.drops.board import draw as draw_drops
from bot.render.drops.hand import draw_hand
from bot.render.drops.review import Highlight, Mark, draw_course, draw_marked_board
from bot.render.happy import lesson as happy_lesson
from bot.render.happy.board import draw as draw_happy
from bot.render.names import Player
from bot.text import phrase_in
from bot.text.catalogues import ENGLISH, languages

ROOT = Path(__file__).parent.parent
FRIENDS = (
    *(Player(name) for name in ("Ann", "Bo")),
    Player("Clover", computer=True),
    *(Player(name) for name in ("Di", "Eve")),
    Player("Flo", animal="whale"),
)
SHARING = (Player("Ann", animal="bee"), *(Player(animal.label) for animal in GUESTS[:5]))
"""One member and their guests."""
AWKWARD = (
    Player("Wilhelmina Wolkenwanderer-Mümmel"),
    Player("さくら", "sakura_99", away=True),
    Player("🐰 𝓩𝓸𝓮 🥕"),
    Player("Дмитрий", computer=True),
    Player("أرنب"),
    Player("W" * 32),
)
DARK, LIGHT = ("#313338", "white"), ("white", "black")
ACROSS, ON_A_SHEET = 4, 12
# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
COLOUR_BLINDNESS = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


def draw(view, players, language=ENGLISH):
    if isinstance(view, DropsView):
        return draw_drops(view, players[: len(view.hands)], language)
    return draw_happy(view, players[: view.seats], language)


def drops_game(seats, seed, deck=None):
    return play(deck or shipped_deck(), [Level.NORMAL] * seats, seed)


def happy_game(seats, seed, mode=None, garden=None):
    return play(garden or shipped_garden(), [Level.NORMAL] * seats, seed, any_move, mode)


def recorded(name):
    """The view after each turn of a game in tests/cases."""
    raw = (ROOT / "tests" / "cases" / f"{name}.json").read_bytes()
    record = read_record(raw, {"drops": DropsRules(), "happy": HappyRules()})
    positions = accumulate(
        record.moves, lambda at, move: at.play(move), initial=record.deal.start()
    )
    return [at.view for at in positions if at.view.turns_done == len(at.view.turns)]


def odd_garden(spaces, lengths):
    rng = Random(spaces)
    path = tuple(Space(rng.choice(list(Colour)), rng.randint(1, 3)) for _ in range(spaces))
    return replace(shipped_garden(), path=path, lengths=Lengths(*lengths))


def scenes():
    """A view and its players, by title."""
    hungry, brooms = (
        drops_game(2, 1, random_deck(Random(1), **OTHER_DECKS[name]))
        for name in ("five symbols", "mostly brooms")
    )
    together, rivals = happy_game(3, 1), happy_game(6, 2, "competitive")
    plain = {
        "drops first turn": drops_game(2, 1)[0],
        "drops middle": drops_game(3, 2)[9],
        "drops food moves": drops_game(4, 5)[17],
        "drops empty pile": recorded("drops-4-players-1")[-2],
        "drops five needs": hungry[-2],
        "drops brooms": brooms[-2],
        "drops result for two": drops_game(2, 1)[-1],
        "drops result for three": drops_game(3, 2)[-1],
        "drops result for four": drops_game(4, 3)[-1],
        "drops given up": drops_game(5, 3)[17].ended(frozenset({0, 2, 3})),
        "drops result of brooms": brooms[-1],
        "drops tie-break": recorded("drops-tie-fewest-leftovers-1")[-1],
        "drops shared win": recorded("drops-tie-shared-1")[-1],
        "happy first turn": together[0],
        "happy middle": next(v for v in together if v.turns_done == 6),
        "happy two rivals": happy_game(2, 3, "competitive")[-3],
        "happy long path": recorded("happy-garden-runs-out-1")[20],
        "happy no path": happy_game(1, 1, garden=odd_garden(0, (4, 6, 8)))[0],
        "happy odd lengths": happy_game(2, 1, garden=odd_garden(200, (1, 30, 100)))[-2],
        "happy bunny wins": next(
            v for n in range(99) if (v := happy_game(2, n)[-1]).outcome().winner == "bunny"
        ),
        "happy tie-break": recorded("happy-cooperative-tie-1")[-1],
        "happy draw": recorded("happy-cooperative-draw-1")[-1],
        "happy shared win": recorded("happy-competitive-shared-1")[-1],
        "happy result of odd lengths": happy_game(
            3, 1, "competitive", odd_garden(200, (1, 30, 100))
        )[-1],
    }
    awkward = {
        "drops six players": drops_game(6, 4)[20],
        "drops result for five": drops_game(5, 4)[-1],
        "drops result for six": drops_game(6, 4)[-1],
        "happy six together": happy_game(6, 5)[14],
        "happy six rivals": rivals[-4],
        "happy result for six": rivals[-1],
    }
    pair, duel = happy_game(2, 2), happy_game(2, 3, "competitive")
    shared = {
        "happy guest rolls": next(v for v in pair[8:] if v.to_move and v.owed == 3),
        "happy guest pulls": next(
            v for v in pair[12:] if v.to_move and v.owed < v.turns[-1].due and v.owed
        ),
        "happy guest has pulled": next(v for v in duel[8:] if not v.to_move and not v.owed),
        "happy guest wins": next(
            v
            for n in range(99)
            if (v := happy_game(2, n, "competitive")[-1]).outcome().winners == (1,)
        ),
        "happy four guests": happy_game(4, 2, "competitive")[-4],
        "happy result with guests": happy_game(6, 5)[-1],
    }
    found = {title: (view, FRIENDS) for title, view in plain.items()}
    found |= {title: (view, SHARING) for title, view in shared.items()}
    return dict(sorted((found | {t: (view, AWKWARD) for t, view in awkward.items()}).items()))


def reviews(shown, language):
    caption = phrase_in("in a picture", "Round {round}: your costliest mistake", round=3)
    drawn = {}
    for seats, players in ((2, FRIENDS), (4, FRIENDS), (6, AWKWARD)):
        end, highlight = drops_game(seats, 1)[-1], Highlight(1, 3, caption)
        drawn[f"drops review for {seats}"] = draw_course(end, players[:seats], highlight, language)
    view, players = shown["drops middle"]
    marks = dict(zip((Line.ROW_3, Line.COLUMN_A, Line.COLUMN_C), Mark, strict=True))
    players = players[: len(view.hands)]
    drawn["drops review, a mistake"] = draw_marked_board(view, players, marks, language)
    return drawn


def every_picture(shown, language=ENGLISH):
    """PNGs by title: the scenes, the hands of a few of them, reviews, and the lessons."""
    drawn = {title: draw(*scene, language) for title, scene in shown.items()}
    for title in ("first turn", "middle", "five needs", "brooms", "result for six"):
        view, players = shown[f"drops {title}"]
        drawn[f"drops hand, {title}"] = draw_hand(view, players[: len(view.hands)], 0, language)
    drawn |= reviews(shown, language)
    for game, lesson in (("drops", drops_lesson), ("happy", happy_lesson)):
        for number, page in enumerate(lesson.pages(language), 1):
            drawn[f"{game} lesson {number}"] = page.picture
    return drawn


def as_seen_with(matrix, picture):
    """The picture with each colour of its palette as a colour-blind eye sees it."""
    palette, seen = picture.getpalette(), []
    for start in range(0, len(palette), 3):
        light = [(channel / 255) ** 2.2 for channel in palette[start : start + 3]]
        mixed = (sum(w * x for w, x in zip(row, light, strict=True)) for row in matrix)
        seen += [round(255 * min(1, max(0, value)) ** (1 / 2.2)) for value in mixed]
    changed = picture.copy()
    changed.putpalette(seen)
    return changed


def sheet(pictures, width, background, ink):
    tallest = max(width * each.height // each.width for each in pictures.values())
    pitch = (width + 16, tallest + 36)
    size = (ACROSS * pitch[0] + 16, -(-len(pictures) // ACROSS) * pitch[1] + 16)
    page = Image.new("RGB", size, background)
    for n, (title, picture) in enumerate(pictures.items()):
        left, top = 16 + n % ACROSS * pitch[0], 10 + n // ACROSS * pitch[1]
        ImageDraw.Draw(page).text((left, top), title, ink, font_size=14)
        small = picture.convert("RGB")
        small.thumbnail((width, tallest + 1), Image.Resampling.LANCZOS)
        page.paste(small, (left, top + 22))
    return page


def write_sheets(folder, width, language=ENGLISH, colours=False):
    # Late, since it brings in discord.py, which would swell the memory that `pictures` measures.
    from benchmarks.profile_scenes import every_profile
    from benchmarks.standings_scenes import every_standings

    folder.mkdir(parents=True, exist_ok=True)
    drawn = every_picture(scenes(), language) | every_standings(language) | every_profile(language)
    for title, png in drawn.items():
        (folder / f"{title.replace(',', '').replace(' ', '-')}.png").write_bytes(png)
    titles = sorted(drawn)
    for number, first in enumerate(range(0, len(titles), ON_A_SHEET), 1):
        pictures = {t: Image.open(BytesIO(drawn[t])) for t in titles[first : first + ON_A_SHEET]}
        sheet(pictures, width, *DARK).save(path := folder / f"sheet-{number}.png")
        print(path)
        if colours:
            sheet(pictures, width, *LIGHT).save(folder / f"sheet-{number}-light.png")
            for name, matrix in COLOUR_BLINDNESS.items():
                seen = {title: as_seen_with(matrix, each) for title, each in pictures.items()}
                sheet(seen, width, *DARK).save(folder / f"sheet-{number}-{name}.png")


def write_readme_pictures():
    drawn = every_picture(scenes())
    for name, title in {
        "drops": "drops middle",
        "drops-result": "drops result for two",
        "drops-hand": "drops hand, middle",
        "happy": "happy guest pulls",
        "happy-result": "happy guest wins",
    }.items():
        (ROOT / "docs" / "images" / f"{name}.png").write_bytes(drawn[title])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    goal = parser.add_mutually_exclusive_group(required=True)
    goal.add_argument("folder", type=Path, nargs="?")
    goal.add_argument("--readme", action="store_true")
    parser.add_argument("--width", type=int, default=400, help="of a picture on the sheets")
    parser.add_argument("--language", choices=languages(), default=ENGLISH)
    parser.add_argument("--colours", action="store_true")
    given = parser.parse_args()
    if given.readme:
        write_readme_pictures()
    else:
        write_sheets(given.folder, given.width, given.language, given.colours)
