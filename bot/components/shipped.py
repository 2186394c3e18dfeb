"""The deck and the garden that come with the bot."""

import json
from functools import cache

from bot.components.deck_file import parse_deck
from bot.engine.drops.rules import Deck
from bot.engine.happy.rules import Garden, HappyRules
from bot.paths import ASSETS

DECK_FILE = ASSETS / "deck.csv"
GARDEN_FILE = ASSETS / "garden.json"


@cache
def shipped_deck() -> Deck:
    return parse_deck(DECK_FILE.read_text("utf-8"))[0]


@cache
def shipped_garden() -> Garden:
    return HappyRules().read_components(json.loads(GARDEN_FILE.read_bytes()))
