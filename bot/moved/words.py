"""What the messages no longer say."""

from bot.engine.drops.lines import LINES
from bot.engine.drops.position import DropsView
from bot.render.drops.words import score_preview
from bot.render.markdown import bold
from bot.text import Text, labelled, lines


def line_effects(view: DropsView) -> Text:
    """What each row and column would do for the player to move."""
    return lines(*(labelled(bold(line.label), score_preview(view, line)) for line in LINES))
