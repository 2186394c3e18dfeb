"""A hint, as the player reads it."""

from random import Random

from bot.engine.drops.position import DropsView
from bot.opponents.drops.advice import hint
from bot.text import Text, joined, phrase


def hint_text(view: DropsView, rng: Random) -> Text:
    line, reason = hint(view, rng)
    return joined(" ", [phrase("I would take **{line}**.", line=line.in_sentence), reason])
