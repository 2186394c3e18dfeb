"""The deck and the garden that ship are what the rules describe."""

import subprocess
import sys
from collections import Counter

import pytest

from bot.components.shipped import shipped_deck, shipped_garden
from bot.engine.drops.cards import Bunny
from bot.engine.happy.pieces import Colour


def test_the_deck_has_108_cards_and_24_more_for_five_or_six():
    assert Counter(five_plus for _, five_plus in shipped_deck().cards) == {False: 108, True: 24}


def test_each_bunny_has_a_name_of_its_own():
    names = [card.pink.name for card, _ in shipped_deck().cards if isinstance(card.pink, Bunny)]
    assert len(set(names)) == len(names) > 0


def test_the_garden_has_the_forty_carrots_of_the_rulebook():
    garden = shipped_garden()
    assert Counter(c.size for c in garden.carrots) == {"small": 12, "medium": 10, "large": 18}
    assert garden.lengths == (4, 6, 8)
    assert {space.colour for space in garden.path} == set(Colour)


@pytest.mark.parametrize("seats", [2, 6])
def test_the_bunnies_wear_six_even_colours_and_few_need_five_foods(seats):
    bunnies = [c.pink for c in shipped_deck().for_players(seats) if isinstance(c.pink, Bunny)]
    colours = Counter(bunny.tag for bunny in bunnies).values()
    assert len(colours) == 6 and max(colours) - min(colours) <= 1
    assert sum(len(bunny.needs) == 5 for bunny in bunnies) <= len(bunnies) / 4


def test_what_comes_with_the_bot_needs_no_library_for_encodings(tmp_path):
    code = (
        "import sys; from bot.config import Settings; from bot.games import GAMES; "
        "[game.components_for(Settings()) for game in GAMES.values()]; "
        "sys.exit('bs4' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
