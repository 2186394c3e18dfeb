"""A turn of Happy Bunny in one line: who rolled what, and what the carrots added."""

from bot.engine.happy.outcome import length
from bot.engine.happy.pieces import Mode
from bot.engine.happy.position import HappyTurn, HappyView, Pull
from bot.render.happy import terms
from bot.render.shapes import COLOUR_NAMES
from bot.text import commas, labelled, listed, phrase, plural


def told(view: HappyView, number: int, name: str | None) -> str:
    """With no `name`, it is said to whoever played the turn."""
    turn = view.turns[number]
    colour, outcome = COLOUR_NAMES[turn.colour], _outcome(view, turn)
    if outcome and view.mode is Mode.COMPETITIVE and turn.pulls:
        # Translators: what a turn added to a player's length, as in "+14 for 2 carrots".
        outcome = plural(
            "{gain} for {n} carrot", "{gain} for {n} carrots", len(turn.pulls), gain=outcome
        )
    if name is None and outcome:
        # Translators: {outcome} is as in "bunny +14, farmer +4" or "+14 for 2 carrots".
        return phrase("You rolled {colour}: {outcome}.", colour=colour, outcome=outcome)
    if name is None:
        return phrase("You rolled {colour}.", colour=colour)
    if outcome:
        # Translators: {outcome} is as in "bunny +14, farmer +4" or "+14 for 2 carrots".
        return phrase(
            "{name} rolled {colour}: {outcome}.", name=name, colour=colour, outcome=outcome
        )
    return phrase("{name} rolled {colour}.", name=name, colour=colour)


def brief(view: HappyView, number: int, name: str) -> str:
    turn = view.turns[number]
    return labelled(name, _outcome(view, turn) or COLOUR_NAMES[turn.colour])


def _outcome(view: HappyView, turn: HappyTurn) -> str | None:
    """None while the first carrot is still to be pulled."""
    if turn.end == view.last_space:
        # Translators: what came of a roll. It follows a colon.
        return phrase("the bunny hopped to the barn")
    if not turn.due:
        # Translators: what came of a roll. It follows a colon.
        return phrase("no carrots left")
    if not turn.pulls:
        return None
    bitten, whole = (
        length(tuple(carrot for _, carrot in turn.pulls if carrot.bitten is bite), view.lengths)
        for bite in (True, False)
    )
    if view.mode is Mode.COMPETITIVE:
        return f"+{bitten + whole}"
    gains = [
        phrase("bunny +{gain}", gain=bitten) if bitten else None,
        phrase("farmer +{gain}", gain=whole) if whole else None,
    ]
    return commas(gains)


def pulled(view: HappyView) -> str:
    """The carrots of the latest turn, one by one, for whoever cannot see the picture."""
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
