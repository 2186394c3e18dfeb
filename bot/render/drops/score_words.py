"""Why a Bunny Drops score is what it is, and why it changed.

A reason is a whole sentence. It tells of the net change in one of the six parts of a score that
the lesson teaches, so it never needs a number of its own.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.engine.drops.groups import UNFED_PENALTY
from bot.engine.drops.scoring import DropsOutcome, Hand, Score, score
from bot.engine.ranking import first_to_last
from bot.text import Text, joined, labelled, lines, phrase, plural
from bot.text.markup import sentences


class _Reason(NamedTuple):
    points: int
    briefly: Text
    rule: Text | None = None
    """What a learner is told instead."""


def ties_broken(outcome: DropsOutcome, names: Sequence[str]) -> list[Text]:
    """A sentence for each seat that only a tie-break puts above the next, but the winner."""
    told = []
    for upper, lower in pairwise(first_to_last(outcome.places)):
        rule = DropsOutcome((outcome.seats[upper], outcome.seats[lower])).tie_break
        if rule and outcome.places[upper] > 1 and lower not in (outcome.forfeits or ()):
            told.append(
                phrase(
                    "{name} is ahead of {other} by a tie-break: {rule}.",
                    name=names[upper],
                    other=names[lower],
                    rule=rule,
                )
            )
    return told


def parts(now: Score) -> Sequence[tuple[int, Text]]:
    """The six parts of a score, each with its label."""
    return (
        (now.symbols, phrase("Fed bunnies")),
        (-UNFED_PENALTY * now.unfed, phrase("Hungry bunnies")),
        (-now.leftover, phrase("Leftovers")),
        (now.swept, phrase("Swept drops")),
        (-now.unswept, phrase("Unswept drops")),
        (now.bonus, phrase("Colour bonus")),
    )


def terms(now: Score) -> list[tuple[int, Text]]:
    return [(points, label) for points, label in parts(now) if points]


def sums(now: Score) -> Text:
    return joined(" · ", (labelled(label, f"{points:+}") for points, label in terms(now)))


def points_gained(before: Hand, after: Hand) -> Text:
    """As in "+4 points"."""
    change = score(after).total - score(before).total
    sign = "+" if change > 0 else "" if change else "±"
    return joined("", [sign, plural("{n} point", "{n} points", change)])


def change_briefly(before: Hand, after: Hand) -> Text:
    """The main reason for a change of score. If gains and losses cancel out, the main of each."""
    reasons = sorted(_reasons(score(before), score(after)), key=lambda each: -abs(each.points))
    change = sum(each.points for each in reasons)
    gain = next((each.briefly for each in reasons if each.points > 0), None)
    loss = next((each.briefly for each in reasons if each.points < 0), None)
    return sentences(gain if change >= 0 else None, loss if change <= 0 else None)


def change_in_full(before: Hand, after: Hand) -> Text:
    """Every reason with its points, gains first, for a learner."""
    was, now = score(before), score(after)
    reasons = sorted(_reasons(was, now), key=lambda each: each.points < 0)
    idle_broom = after.brooms > before.brooms and now.swept == was.swept
    return lines(
        *(sentences(f"`{each.points:+}`", each.rule or each.briefly) for each in reasons),
        phrase("Your broom can sweep three drops later.") if idle_broom else None,
    )


def _reasons(was: Score, now: Score) -> Iterator[_Reason]:
    """They add up to the change of score."""
    if symbols := now.symbols - was.symbols:
        yield _feeding(symbols, now.fed - was.fed)
    if (hunger := UNFED_PENALTY * (was.unfed - now.unfed)) > 0:
        # Translators: this and the sentences near it say why a move changed a score. Keep each
        # to about 35 letters, one line on a phone.
        yield _Reason(hunger, phrase("Fewer bunnies are hungry."))
    elif hunger:
        one = hunger == -UNFED_PENALTY
        hungry = phrase("A bunny is hungry.") if one else phrase("More bunnies are hungry.")
        yield _Reason(hunger, hungry, phrase("A bunny still lacks some food."))
    if (eaten := was.leftover - now.leftover) > 0:
        yield _Reason(eaten, phrase("Less food is left over."))
    elif eaten:
        yield _Reason(eaten, phrase("More food is left over."))
    if swept := now.swept - was.swept:
        rule = phrase("Each swept drop scores 1.")
        yield _Reason(swept, phrase("A broom sweeps up."), rule)
    if (tidied := was.unswept - now.unswept) > 0:
        yield _Reason(tidied, phrase("Fewer drops lie unswept."))
    elif tidied:
        rule = phrase("Drops need a broom to sweep them.")
        yield _Reason(tidied, phrase("More drops lie unswept."), rule)
    if (bonus := now.bonus - was.bonus) > 0:
        yield _Reason(bonus, phrase("Colour bonus: no tag colour repeats."))
    elif bonus:
        yield _Reason(bonus, phrase("Bonus lost: a tag colour repeats."))


def _feeding(symbols: int, more_fed: int) -> _Reason:
    if symbols < 0 or more_fed <= 0:
        return _Reason(symbols, phrase("Food moves between bunnies."))
    fed = phrase("A bunny is fed.") if more_fed == 1 else phrase("More bunnies are fed.")
    return _Reason(symbols, fed, phrase("Each food on a fed bunny scores 1."))
