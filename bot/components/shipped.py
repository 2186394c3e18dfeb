"""The deck and the garden that come with the bot."""

import json
from functools import cache

from bot.components.deck_file import read_deck
from bot.engine.drops.rules import Deck
from bot.engine.happy.rules import Garden, HappyRules
from bot.paths import ASSETS

DECK_FILE = ASSETS / "deck.csv"
GARDEN_FILE = ASSETS / "garden.json"


@cache
def shipped_deck() -> Deck:
    return read_deck(DECK_FILE.read_bytes())


@cache
def shipped_garden() -> Garden:
    return HappyRules().read_components(json.loads(GARDEN_FILE.read_bytes()))
