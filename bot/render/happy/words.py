"""Happy Bunny in words."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.happy.outcome import CarrotLine, CooperativeOutcome, length
from bot.engine.happy.pieces import COLUMNS, Colour, Mode, Size
from bot.engine.happy.position import SAND, HappyView
from bot.engine.ranking import first_to_last
from bot.render.markup import counted, listed
from bot.render.shapes import DIE_SHAPES

RULES = """\
## Happy Bunny
Pull carrots from the farmer's garden. Only their stems show, so size and bite are a surprise.
**On your turn**
1. Roll the colour die.
2. The bunny hops forward to the nearest space of that colour.
3. Pull as many carrots as that space shows, from any holes.

When the rolled colour is no longer ahead, the bunny hops to the last space and the game ends. \
The carrots are then lined up stem to tip.
**Cooperative:** bitten carrots go to the bunny, the others to the farmer. Everyone wins if the \
bunny's line is longer. In a tie, remove the smallest carrots and compare again.
**Competitive:** you keep what you pull, and the longest line wins. In a tie, remove the unbitten \
carrots and compare again.

**Our own rulings:** 1 to 6 players cooperate and 2 to 6 compete, and the first is drawn at \
random. Carrots are 4, 6 or 8 long. The last space gives no carrots, and if the garden runs short \
you pull what is left. A cooperative tie removes the small carrots, then the medium ones, and is \
then a draw. In a competitive tie only the tied players compare again, and may share the win.
-# Published by Blue Orange. This bot is unofficial, and its path and art are our own."""

_VERDICTS = {
    "bunny": "The bunny wins, and so do you all!",
    "farmer": "The farmer wins this time.",
    "draw": "It is a draw, even without the small and medium carrots.",
}


def _owners(view: HappyView, names: Sequence[str]) -> Sequence[str]:
    return ("Bunny", "Farmer") if view.mode is Mode.COOPERATIVE else names


def _lengths(view: HappyView, names: Sequence[str]) -> str:
    lines = zip(_owners(view, names), view.lines, strict=True)
    return ", ".join(f"{owner} {length(line, view.lengths)}" for owner, line in lines)


def _line(view: HappyView, owner: str, line: CarrotLine) -> str:
    sizes = Counter(carrot.size for carrot in line)
    sums = " + ".join(f"{sizes[s]} {s} × {view.lengths.of(s)}" for s in Size if sizes[s])
    bitten = length(tuple(carrot for carrot in line if carrot.bitten), view.lengths)
    of_it = f" · {bitten} of it bitten" if line and view.mode is Mode.COMPETITIVE else ""
    return f"**{owner}: {length(line, view.lengths)}**\n-# {sums or 'no carrots'}{of_it}"


def _lines(view: HappyView, names: Sequence[str]) -> list[str]:
    owned = zip(_owners(view, names), view.lines, strict=True)
    lines = [_line(view, owner, line) for owner, line in owned]
    if view.mode is Mode.COMPETITIVE and (outcome := view.outcome()):
        return [lines[seat] for seat in first_to_last(outcome.places)]
    return lines


def _where(view: HappyView) -> str:
    if view.bunny_at == SAND:
        return f"The bunny is in the sand, before {counted(len(view.path), 'space')}."
    return f"The bunny is on space {view.bunny_at} of {len(view.path)}."


def _task(view: HappyView) -> str:
    if not view.owed:
        return "Roll the die."
    more = "more carrot" if view.turns[-1].pulls else "carrot"
    return f"Pull {counted(view.owed, more)}."


def _landing(view: HappyView, colour: Colour) -> str:
    place = view.landing(colour)
    if place == view.last_space:
        return "ends the game"
    return f"space {place}, {counted(view.path[place - 1].carrots, 'carrot')}"


def _verdict(view: HappyView, names: Sequence[str]) -> str:
    outcome = view.outcome()
    assert outcome is not None
    if isinstance(outcome, CooperativeOutcome):
        verdict = _VERDICTS[outcome.winner]
    else:
        verb = "wins" if len(outcome.winners) == 1 else "share the win"
        winners = listed(names[seat] for seat in outcome.winners)
        verdict = f"{winners} {verb} with a length of {max(outcome.scores)}!"
    return verdict + (f" The tie-break decided: {outcome.tie_break}." if outcome.tie_break else "")


class HappyWords:
    rules = RULES

    def progress(self, view: HappyView) -> str:
        return f"turn {view.turns_done + 1}"

    def prompt(self, view: HappyView) -> str:
        return f"{_task(view)} Tap a column, then a hole." if view.owed else _task(view)

    def turn(self, view: HappyView, number: int, name: str) -> str:
        turn = view.turns[number]
        rolled = f"{name} rolled **{turn.colour}**"
        if turn.end == view.last_space:
            return f"{rolled}, and the bunny hopped to the barn."
        if not turn.pulls:
            empty = "" if turn.due else ", but the garden is empty"
            return (
                f"{rolled}, and the bunny hopped {counted(turn.end - turn.start, 'space')}{empty}."
            )
        return f"{rolled} and pulled {listed(f'{p.hole} ({p.carrot})' for p in turn.pulls)}."

    def preview(self, view: HappyView, move: str) -> None:
        """A roll and a pull are both blind, so there is nothing to confirm."""

    def describe(self, view: HappyView, names: Sequence[str]) -> str:
        if view.to_move is None:
            return self.result(view, names)
        columns = ([hole for hole in view.planted if hole[0] == column] for column in COLUMNS)
        ahead = ", ".join(map(str, view.path[view.bunny_at :])) or "nothing"
        return "\n".join(
            [
                f"**Happy Bunny, {view.mode}, {self.progress(view)}.** "
                f"{names[view.to_move]} to move. {_task(view)}",
                f"{_where(view)} Ahead: {ahead}.",
                "**The next roll**",
                *(f"- {c} ({DIE_SHAPES[c]}): {_landing(view, c)}" for c in Colour),
                f"**{counted(len(view.planted), 'carrot')} in the garden**",
                *(f"- {' '.join(holes)}" for holes in columns if holes),
                *_lines(view, names),
            ]
        )

    def alt_text(self, view: HappyView, names: Sequence[str]) -> str:
        lengths = f"Lengths: {_lengths(view, names)}."
        if view.to_move is None:
            return f"Happy Bunny result. {_verdict(view, names)} {lengths}"
        die = f" The die shows {view.turns[-1].colour}." if view.turns else ""
        return (
            f"Happy Bunny, {view.mode}, {names[view.to_move]} to move.{die} {_task(view)} "
            f"{_where(view)} Carrots left in: {' '.join(view.planted) or 'no hole'}. {lengths}"
        )

    def result(self, view: HappyView, names: Sequence[str]) -> str:
        return "\n".join([f"**{_verdict(view, names)}**", *_lines(view, names)])
