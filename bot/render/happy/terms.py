"""What Happy Bunny's pictures and messages both say."""

from collections.abc import Sequence

from bot.engine.happy.outcome import length
from bot.engine.happy.pieces import Carrot, Mode, Size
from bot.engine.happy.position import HappyView
from bot.text import phrase, phrase_in, plural

# Translators: on a card in a picture, with room for 12 letters or 6 Japanese characters.
BUNNY = phrase("Bunny")
# Translators: on a card in a picture, with room for 12 letters or 6 Japanese characters.
FARMER = phrase("Farmer")
SHAPES = {
    "heart": phrase_in("shape", "heart"),
    "triangle": phrase_in("shape", "triangle"),
    "star": phrase_in("shape", "star"),
    "square": phrase_in("shape", "square"),
    "circle": phrase_in("shape", "circle"),
    "diamond": phrase_in("shape", "diamond"),
}
SIZES = {
    Size.SMALL: phrase_in("carrot", "small"),
    Size.MEDIUM: phrase_in("carrot", "medium"),
    Size.LARGE: phrase_in("carrot", "large"),
}


def bite(carrot: Carrot) -> str:
    if carrot.bitten:
        # Translators: on a card in a picture, with room for 12 letters or 6 Japanese characters.
        return phrase_in("carrot", "bitten")
    # Translators: not bitten. There is room for 12 letters or 6 Japanese characters.
    return phrase_in("carrot", "whole")


def totals(view: HappyView) -> list[int]:
    """The length of each of `view.lines`."""
    return [length(line, view.lengths) for line in view.lines]


def task(view: HappyView) -> str:
    """What the player to move has to do."""
    if not view.owed:
        return phrase("Roll the die.")
    if view.turns[-1].pulls:
        return plural("Pull {n} more carrot.", "Pull {n} more carrots.", view.owed)
    return plural("Pull {n} carrot.", "Pull {n} carrots.", view.owed)


def lead(view: HappyView, names: Sequence[str]) -> str:
    """Who is ahead."""
    lengths = totals(view)
    best, second, *_ = sorted(lengths, reverse=True)
    if view.mode is Mode.COOPERATIVE:
        if not best:
            return phrase("Help the bunny beat the farmer!")
        if best == second:
            return phrase("Bunny and farmer are level.")
        if lengths[0] == best:
            return phrase("The bunny leads by {gap}.", gap=best - second)
        return phrase("The farmer leads by {gap}.", gap=best - second)
    if not best:
        return phrase("The longest line wins.")
    if best == second:
        return plural(
            "{n} player shares the lead.", "{n} players share the lead.", lengths.count(best)
        )
    return phrase("{name} leads by {gap}.", name=names[lengths.index(best)], gap=best - second)
