"""The registry: each game's rules, components, computer player, picture, words and controls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from bot.components.shipped import shipped_deck, shipped_garden
from bot.engine.drops.rules import DropsRules
from bot.engine.happy.rules import HappyRules
from bot.engine.protocol import Components, Rules
from bot.opponents.chance import any_move
from bot.opponents.drops.player import choose_line
from bot.opponents.levels import Level
from bot.render.controls import Rows
from bot.render.drops.controls import controls as drops_controls
from bot.render.drops.picture import draw as draw_drops
from bot.render.drops.words import DropsWords
from bot.render.happy.controls import controls as happy_controls
from bot.render.happy.picture import draw as draw_happy
from bot.render.happy.words import HappyWords
from bot.render.names import Player
from bot.render.words import Words


@dataclass(frozen=True)
class Game:
    """Everything about one game that needs no Discord. `Any` stands for that game's view."""

    rules: Rules
    components: Callable[[], Components]
    choose: Callable[[Any, Level, Random], str]
    draw: Callable[[Any, Sequence[Player]], bytes]
    words: Words[Any]
    controls: Callable[[Any, str], Rows]
    skill: bool = False
    """Whether choices matter. Only then do computer levels differ and results earn a rating."""


GAMES = {
    game.rules.name: game
    for game in (
        Game(
            DropsRules(),
            shipped_deck,
            choose_line,
            draw_drops,
            DropsWords(),
            drops_controls,
            skill=True,
        ),
        Game(HappyRules(), shipped_garden, any_move, draw_happy, HappyWords(), happy_controls),
    )
}
RULES = {name: game.rules for name, game in GAMES.items()}
