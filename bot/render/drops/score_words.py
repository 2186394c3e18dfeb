"""Why a Bunny Drops score is what it is, and why it changed.

A reason is a whole sentence. It tells of the net change in one of the six parts of a score that
the lesson teaches, so it never needs a number of its own.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.engine.drops.groups import UNFED_PENALTY
from bot.engine.drops.scoring import DropsOutcome, Hand, Score, score
from bot.engine.ranking import first_to_last
from bot.text import Text, joined, labelled, lines, phrase
from bot.text.markup import sentences


def ties_broken(outcome: DropsOutcome, names: Sequence[str]) -> list[Text]:
    """A sentence for each seat that only a tie-break puts above the next, but the winner."""
    told = []
    for upper, lower in pairwise(first_to_last(outcome.places)):
        rule = DropsOutcome((outcome.seats[upper], outcome.seats[lower])).tie_break
        if rule and outcome.places[upper] > 1 and lower not in outcome.forfeits:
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


def change_in_full(before: Hand, after: Hand) -> Text:
    """Every reason with its points, gains first, for a learner."""
    was, now = score(before), score(after)
    reasons = sorted(_reasons(was, now), key=lambda each: each[0] < 0)
    idle_broom = after.brooms > before.brooms and now.swept == was.swept
    return lines(
        *(sentences(f"`{points:+}`", reason) for points, reason in reasons),
        phrase("Your broom can sweep three drops later.") if idle_broom else None,
    )


def _reasons(was: Score, now: Score) -> Iterator[tuple[int, Text]]:
    """They add up to the change of score."""
    if (symbols := now.symbols - was.symbols) > 0 and now.fed > was.fed:
        yield symbols, phrase("Each food on a fed bunny scores 1.")
    elif symbols:
        yield symbols, phrase("Food moves between bunnies.")
    if (hunger := UNFED_PENALTY * (was.unfed - now.unfed)) > 0:
        # Translators: this and the sentences near it say why a move changed a score. Keep each
        # to about 35 letters, one line on a phone.
        yield hunger, phrase("Fewer bunnies are hungry.")
    elif hunger:
        yield hunger, phrase("A bunny still lacks some food.")
    if (eaten := was.leftover - now.leftover) > 0:
        yield eaten, phrase("Less food is left over.")
    elif eaten:
        yield eaten, phrase("More food is left over.")
    if swept := now.swept - was.swept:
        yield swept, phrase("Each swept drop scores 1.")
    if (tidied := was.unswept - now.unswept) > 0:
        yield tidied, phrase("Fewer drops lie unswept.")
    elif tidied:
        yield tidied, phrase("Drops need a broom to sweep them.")
    if (bonus := now.bonus - was.bonus) > 0:
        yield bonus, phrase("Colour bonus: no tag colour repeats.")
    elif bonus:
        yield bonus, phrase("Bonus lost: a tag colour repeats.")
