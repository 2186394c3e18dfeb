"""A turn of Happy Bunny in one line: the roll, whom each carrot helped, and the score after it."""

from dataclasses import replace

from bot.engine.happy.pieces import Mode
from bot.engine.happy.position import HappyView, Pull
from bot.render.happy import terms
from bot.render.shapes import COLOUR_NAMES
from bot.text import joined, listed, phrase, plural


def told(view: HappyView, number: int, name: str | None) -> str:
    """With no `name`, it is said to whoever played the turn."""
    turn = view.turns[number]
    colour = COLOUR_NAMES[turn.colour]
    if name is None:
        rolled = phrase("You rolled **{colour}**.", colour=colour)
    else:
        rolled = phrase("{name} rolled **{colour}**.", name=name, colour=colour)
    if turn.end == view.last_space:
        return joined(" ", [rolled, phrase("The bunny hopped to the barn, which ends the game.")])
    if not turn.pulls:
        hop = plural(
            "The bunny hopped {n} space.", "The bunny hopped {n} spaces.", turn.end - turn.start
        )
        return joined(" ", [rolled, hop, None if turn.due else phrase("The garden is empty.")])
    then = replace(view, turns=view.turns[: number + 1])
    return joined(" ", [rolled, pulled(then), _score(then)])


def pulled(view: HappyView) -> str:
    """The carrots of the latest turn."""
    return phrase(
        "Pulled: {carrots}.", carrots=listed(_pull(view, p) for p in view.turns[-1].pulls)
    )


def _pull(view: HappyView, pull: Pull) -> str:
    hole, carrot = pull
    values = {"hole": hole, "size": terms.SIZES[carrot.size], "gain": view.lengths.of(carrot.size)}
    if view.mode is Mode.COMPETITIVE:
        # Translators: as in "B3 (large, bitten: +8)".
        return phrase("{hole} ({size}, {bite}: +{gain})", bite=terms.bite(carrot), **values)
    if carrot.bitten:
        # Translators: a carrot, as in "B3 (large, bitten: bunny +8)".
        return phrase("{hole} ({size}, bitten: bunny +{gain})", **values)
    # Translators: a carrot, as in "B3 (large, whole: farmer +8)".
    return phrase("{hole} ({size}, whole: farmer +{gain})", **values)


def _score(view: HappyView) -> str:
    if view.mode is Mode.COOPERATIVE:
        return terms.lead(view)
    others = terms.totals(view)
    total = others.pop(view.turns[-1].seat)
    gap = total - max(others)
    if gap > 0:
        return phrase("That makes {total}, in the lead by {gap}.", total=total, gap=gap)
    if gap < 0:
        return phrase("That makes {total}, {gap} behind the lead.", total=total, gap=-gap)
    return phrase("That makes {total}, level for the lead.", total=total)
