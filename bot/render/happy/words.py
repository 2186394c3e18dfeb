"""Happy Bunny in words."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.happy.outcome import CarrotLine, CooperativeOutcome, length
from bot.engine.happy.pieces import COLUMNS, Carrot, Colour, Mode, Size
from bot.engine.happy.position import SAND, HappyTurn, HappyView, Pull
from bot.engine.ranking import first_to_last
from bot.render.names import EVERYONE
from bot.render.plaques import NOBODY_WINS
from bot.render.words import COLOUR_NAMES, SHAPES, TURN_LINE
from bot.text import (
    Text,
    commas,
    joined,
    labelled,
    lines,
    listed,
    phrase,
    phrase_in,
    plural,
    within,
)
from bot.text.markup import bold, bullet, sentences, small

CREDITS = phrase(
    "Designed by Peggy Brown and published by Blue Orange. This bot is unofficial, and its "
    "path and art are our own."
)
_TITLES = {
    Mode.COOPERATIVE: phrase("Happy Bunny, cooperative."),
    Mode.COMPETITIVE: phrase("Happy Bunny, competitive."),
}
_GOALS = {
    Mode.COOPERATIVE: phrase("Help the bunny beat the farmer: bitten carrots are the bunny's."),
    Mode.COMPETITIVE: phrase("Keep the carrots that you pull. The greatest length wins."),
}
_VERDICTS = {
    "bunny": phrase("The bunny wins, and so do you all!"),
    "farmer": phrase("The farmer wins this time."),
    "draw": phrase("It is a draw, even without the small and medium carrots."),
}
# Translators: on a card in a picture, with room for 12 letters or 6 Japanese characters.
BUNNY = phrase("Bunny")
# Translators: on a card in a picture, with room for 12 letters or 6 Japanese characters.
FARMER = phrase("Farmer")
_SHAPE_NAMES = {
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


class HappyWords:
    credit = CREDITS

    def progress(self, view: HappyView) -> str:
        return phrase("Turn {number}", number=view.turns_done + 1)

    def goal(self, view: HappyView) -> str:
        return _GOALS[view.mode]

    def prompt(self, view: HappyView) -> str:
        """The buttons say to roll, and the picture shows who leads."""
        return task(view) if view.owed else ""

    def turn(self, view: HappyView, number: int, name: str) -> str:
        turn = view.turns[number]
        outcome = _outcome(view, turn)
        terse = labelled(name, outcome or COLOUR_NAMES[turn.colour])
        return within(TURN_LINE, _rolled(view, turn, name, outcome), terse)

    def preview(self, view: HappyView, move: str) -> None:
        """A roll and a pull are both blind, so there is nothing to confirm."""

    def describe(self, view: HappyView, names: Sequence[str]) -> str:
        if view.to_move is None:
            return lines(bold(verdict(view, names)), *_lines(view, names))
        columns = ([hole for hole in view.planted if hole[0] == column] for column in COLUMNS)
        return lines(
            sentences(bold(_TITLES[view.mode]), _mover(view, names), task(view)),
            sentences(_latest(view), lead(view, names)),
            *_lines(view, names),
            sentences(_where(view), _ahead(view)),
            bold(phrase("The next roll")),
            *(bullet(_landing(view, colour)) for colour in Colour),
            bold(
                plural("{n} carrot in the garden", "{n} carrots in the garden", len(view.planted))
            ),
            *(f"- {' '.join(holes)}" for holes in columns if holes),
        )

    def alt_text(self, view: HappyView, names: Sequence[str]) -> str:
        # The scores come early, so that a text cut to Discord's limit still has them.
        owned = zip(_owners(view, names), view.totals, strict=True)
        scores = phrase(
            "Lengths: {scores}.", scores=listed(joined(" ", [who, str(n)]) for who, n in owned)
        )
        if view.to_move is None:
            return sentences(phrase("Happy Bunny result."), scores, verdict(view, names))
        if view.planted:
            garden = phrase("Carrots left in: {holes}.", holes=" ".join(view.planted))
        else:
            garden = phrase("The garden is empty.")
        now = [_TITLES[view.mode], _mover(view, names), task(view), scores]
        return sentences(*now, lead(view, names), _latest(view), _where(view), garden)

    def result(self, view: HappyView, names: Sequence[str]) -> str:
        owners, totals = _owners(view, names), view.totals
        scores = (bold(labelled(owners[n], str(totals[n]))) for n in _order(view))
        return lines(bold(verdict(view, names)), *scores)


def bite(carrot: Carrot) -> str:
    if carrot.bitten:
        # Translators: on a card in a picture, with room for 12 letters or 6 Japanese characters.
        return phrase_in("carrot", "bitten")
    # Translators: not bitten. There is room for 12 letters or 6 Japanese characters.
    return phrase_in("carrot", "whole")


def task(view: HappyView) -> str:
    """What the player to move has to do."""
    if not view.owed:
        return phrase("Roll the die.")
    if view.turns[-1].pulls:
        return plural("Pull {n} more carrot.", "Pull {n} more carrots.", view.owed)
    return plural("Pull {n} carrot.", "Pull {n} carrots.", view.owed)


def lead(view: HappyView, names: Sequence[str]) -> str:
    """Who is ahead."""
    lengths = view.totals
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


def joint_score(view: HappyView) -> str | None:
    outcome = view.outcome_so_far()
    if not isinstance(outcome, CooperativeOutcome):
        return None
    bunny, farmer = (lengths[0] for lengths in outcome.standings)
    # Translators: the lengths of their two lines of carrots.
    return phrase("bunny {bunny}, farmer {farmer}", bunny=bunny, farmer=farmer)


def _owners(view: HappyView, names: Sequence[str]) -> Sequence[str]:
    return (BUNNY, FARMER) if view.mode is Mode.COOPERATIVE else names


def _mover(view: HappyView, names: Sequence[str]) -> str:
    name = names[view.to_move or 0]
    return phrase("Anyone may play.") if name == EVERYONE else phrase("To move: {name}.", name=name)


def _latest(view: HappyView) -> str | None:
    if not view.turns:
        return None
    turn = view.turns[-1]
    die = phrase("The die shows {colour}.", colour=COLOUR_NAMES[turn.colour])
    return sentences(die, pulled(view) if turn.pulls else None)


def _line(view: HappyView, owner: str, line: CarrotLine) -> str:
    sizes = Counter(carrot.size for carrot in line)
    sums = joined(" + ", (_sum(view, size, sizes[size]) for size in Size if sizes[size]))
    if line and view.mode is Mode.COMPETITIVE:
        bitten = length(tuple(carrot for carrot in line if carrot.bitten), view.lengths)
        # Translators: how much of the length of a line of carrots is in bitten ones.
        sums = joined(" · ", [sums, phrase("{length} of it bitten", length=bitten)])
    return lines(
        bold(labelled(owner, str(length(line, view.lengths)))),
        small(sums or phrase("no carrots")),
    )


def _sum(view: HappyView, size: Size, count: int) -> str:
    carrots = {
        # Translators: a number of carrots.
        Size.SMALL: plural("{n} small", "{n} small", count),
        # Translators: a number of carrots.
        Size.MEDIUM: plural("{n} medium", "{n} medium", count),
        # Translators: a number of carrots.
        Size.LARGE: plural("{n} large", "{n} large", count),
    }
    return joined(" × ", [carrots[size], str(view.lengths.of(size))])


def _order(view: HappyView) -> Sequence[int]:
    """Of the lines: rivals who have finished go from first to last."""
    outcome = view.outcome() if view.mode is Mode.COMPETITIVE else None
    return first_to_last(outcome.places) if outcome else range(len(view.lines))


def _lines(view: HappyView, names: Sequence[str]) -> list[str]:
    owners, carrots = _owners(view, names), view.lines
    return [_line(view, owners[n], carrots[n]) for n in _order(view)]


def _where(view: HappyView) -> str:
    if view.bunny_at == SAND:
        return plural(
            "The bunny is in the sand, before {n} space.",
            "The bunny is in the sand, before {n} spaces.",
            len(view.path),
        )
    return phrase(
        "The bunny is on space {place} of {spaces}.", place=view.bunny_at, spaces=len(view.path)
    )


def _ahead(view: HappyView) -> str:
    if spaces := view.path[view.bunny_at :]:
        named = (joined(" ", [COLOUR_NAMES[colour], str(number)]) for colour, number in spaces)
        return phrase("Ahead: {spaces}.", spaces=listed(named))
    return phrase("Only the barn is ahead.")


def _landing(view: HappyView, colour: Colour) -> str:
    place = view.landing(colour)
    face = {"colour": COLOUR_NAMES[colour], "shape": _SHAPE_NAMES[SHAPES[colour]]}
    if place == view.last_space:
        return phrase("{colour} ({shape}): ends the game", **face)
    return plural(
        "{colour} ({shape}): space {place}, {n} carrot",
        "{colour} ({shape}): space {place}, {n} carrots",
        view.path[place - 1].carrots,
        place=place,
        **face,
    )


def verdict(view: HappyView, names: Sequence[str]) -> str:
    outcome = view.outcome_so_far()
    winners = listed(names[seat] for seat in outcome.winners)
    best = max((outcome.scores[seat] for seat in outcome.winners), default=0)
    if isinstance(outcome, CooperativeOutcome):
        won = _VERDICTS[outcome.winner]
    elif not outcome.winners:
        won = NOBODY_WINS
    elif len(outcome.winners) == 1:
        won = phrase("{name} wins with a length of {length}!", name=winners, length=best)
    else:
        won = phrase("{names} share the win with a length of {length}!", names=winners, length=best)
    tie = outcome.tie_break
    return sentences(won, tie and phrase("The tie-break decided: {rule}.", rule=tie))


def _rolled(view: HappyView, turn: HappyTurn, name: str, outcome: str | None) -> Text:
    colour = COLOUR_NAMES[turn.colour]
    if not outcome:
        return phrase("{name} rolled {colour}.", name=name, colour=colour)
    if view.mode is Mode.COMPETITIVE and turn.pulls:
        # Translators: what a turn added to a player's length, as in "+14 for 2 carrots".
        outcome = plural(
            "{gain} for {n} carrot", "{gain} for {n} carrots", len(turn.pulls), gain=outcome
        )
    # Translators: {outcome} is as in "bunny +14, farmer +4" or "+14 for 2 carrots".
    return phrase("{name} rolled {colour}: {outcome}.", name=name, colour=colour, outcome=outcome)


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
    values = {"hole": hole, "size": SIZES[carrot.size], "gain": view.lengths.of(carrot.size)}
    if view.mode is Mode.COMPETITIVE:
        # Translators: as in "B3 (large, bitten: +8)".
        return phrase("{hole} ({size}, {bite}: +{gain})", bite=bite(carrot), **values)
    if carrot.bitten:
        # Translators: a carrot, as in "B3 (large, bitten: bunny +8)".
        return phrase("{hole} ({size}, bitten: bunny +{gain})", **values)
    # Translators: a carrot, as in "B3 (large, whole: farmer +8)".
    return phrase("{hole} ({size}, whole: farmer +{gain})", **values)
