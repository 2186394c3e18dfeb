"""The registry: each game's rules, components, computer player, picture, words and controls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from bot.components.deck_file import load_deck
from bot.components.shipped import shipped_deck, shipped_garden
from bot.engine.drops.rules import DropsRules
from bot.engine.happy.rules import HappyRules
from bot.engine.protocol import Components, Position, Rules
from bot.opponents.drops.player import choose_line
from bot.opponents.levels import Level, any_move
from bot.render.art import bunnies, foods
from bot.render.controls import Button, Rows
from bot.render.drops.board import draw as draw_drops
from bot.render.drops.controls import AFTER_PRACTICE, DECK_TEMPLATE, HINT, MY_CARDS
from bot.render.drops.controls import controls as drops_controls
from bot.render.drops.lesson import pages as drops_lesson
from bot.render.drops.words import DropsWords, coach_says, score_preview
from bot.render.happy.board import draw as draw_happy
from bot.render.happy.controls import CHOOSE_A_HOLE, hole_picker
from bot.render.happy.controls import controls as happy_controls
from bot.render.happy.lesson import pages as happy_lesson
from bot.render.happy.words import HappyWords, joint_score
from bot.render.names import Player
from bot.render.paint.sprites import Drawing
from bot.render.words import LessonPage, Words

if TYPE_CHECKING:  # `bunnybot replay` and the workers start faster and smaller without pydantic
    from bot.config import Settings


class Draw(Protocol):
    def __call__(self, view: Any, players: Sequence[Player], language: str = ..., /) -> bytes: ...


class Hints(NamedTuple):
    button: Button
    preview: Callable[[Any, str], str]
    """What a move would do to the score."""


class Picker(NamedTuple):
    """For the moves in the middle of a turn, if they are too many for the board."""

    button: Button
    rows: Callable[[Any, str], Rows]
    """From the view, and what the player has tapped so far."""


class Coach(NamedTuple):
    """For a practice game."""

    says: Callable[[Any, Sequence[str], str], str]
    """From the view, the names, and a line on the computer's reply."""
    afterwards: Rows


@dataclass(frozen=True)
class Game:
    """Everything about one game that needs no Discord. `Any` stands for that game's view."""

    rules: Rules
    components: Callable[[], Components]
    choose: Callable[[Any, Level, Random], str]
    draw: Draw
    words: Words[Any]
    controls: Callable[[Any], Rows]
    icon: Drawing
    lesson: Callable[[str], Sequence[LessonPage]]
    """The pages of How to play, in a language."""
    after_lesson: Sequence[Button] = ()
    skill: bool = False
    """Whether choices matter. Only then do computer levels differ and results earn a rating."""
    cards: Button | None = None
    """Shows a player's own. More has it where the board does not."""
    picker: Picker | None = None
    hints: Hints | None = None
    coach: Coach | None = None
    joint_score: Callable[[Any], str | None] = lambda view: None
    """For a list of games, where the seats have no scores of their own."""
    operators_components: Callable[["Settings"], Components | None] = lambda settings: None

    def components_for(self, settings: "Settings") -> Components:
        return self.operators_components(settings) or self.components()

    def rest_of_turn(self, position: Position, level: Level, chance: Random) -> Sequence[str]:
        """The computer's moves up to the end of this turn. This can be slow."""
        after = position
        while after.view.turns_done == position.view.turns_done:
            after = after.play(self.choose(after.view, level, chance))
        return after.moves[len(position.moves) :]


@dataclass(frozen=True)
class Dealer:
    """What a game is dealt from, unless a group brings its own components."""

    components: Components
    chance: Random
    """For deals, first seats and salts."""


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
            bunnies.happy_hero,
            skill=True,
            lesson=drops_lesson,
            after_lesson=[DECK_TEMPLATE],
            cards=MY_CARDS,
            hints=Hints(HINT, score_preview),
            coach=Coach(coach_says, AFTER_PRACTICE),
            operators_components=lambda s: load_deck(s.deck_file) if s.deck_file else None,
        ),
        Game(
            HappyRules(),
            shipped_garden,
            any_move,
            draw_happy,
            HappyWords(),
            happy_controls,
            foods.carrot,
            lesson=happy_lesson,
            picker=Picker(CHOOSE_A_HOLE, hole_picker),
            joint_score=joint_score,
        ),
    )
}
RULES = {name: game.rules for name, game in GAMES.items()}
