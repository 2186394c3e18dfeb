"""A hint: what `hard` would take, and why."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bot.engine.drops.feeding import wilds_short
from bot.engine.drops.lines import Line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import Hand, score
from bot.opponents.drops.player import Prospect, weigh_lines
from bot.text import Text, joined, phrase, plural

_NEARLY_FED = 3
"""A hand that is more symbols short than this is nothing to boast of."""
_MOST_MERITS = 2


class Hint(NamedTuple):
    line: Line
    reason: str
    """A `Text` of one or two sentences. It holds no card's name, so it is safe in any message."""


def hint(view: DropsView, rng: Random) -> Hint:
    line, prospect = next(iter(weigh_lines(view, rng).items()))
    return Hint(line, reason_for(view, line, prospect))


def reason_for(view: DropsView, line: Line, prospect: Prospect) -> Text:
    before, after = view.hands[view.to_move or 0], view.hand_after(line)
    last_turn = view.is_last_round
    merits = list(_merits(before, after, last_turn))[:_MOST_MERITS]
    if last_turn:
        total = score(after).total
        merits[_MOST_MERITS - 1 :] = [
            plural("That ends your game on {n} point.", "That ends your game on {n} points.", total)
        ]
    elif prospect.gift < 0:
        merits[_MOST_MERITS - 1 :] = [phrase("It should leave the next player a poorer choice.")]
    course = plural(
        "That puts you on course for about {n} point.",
        "That puts you on course for about {n} points.",
        round(prospect.own),
    )
    return joined(" ", merits or [course])


def _merits(before: Hand, after: Hand, last_turn: bool) -> Iterator[Text]:
    """What a turn does for a hand, the most telling first."""
    was, now = score(before), score(after)
    if (fed := now.fed - was.fed) > 0:
        # Translators: in these hints, "it" is the move of taking a row or a column.
        yield plural("It feeds {n} more bunny.", "It feeds {n} more bunnies.", fed)
    if swept := now.swept - was.swept:
        yield plural("It sweeps {n} drop.", "It sweeps {n} drops.", swept)
    elif after.brooms > before.brooms and not last_turn:
        yield phrase("It gives you a broom for any drops to come.")
    if not last_turn and 0 < (short := after.items_short) <= _NEARLY_FED:
        yield plural(
            "It leaves you {n} food item short of feeding every bunny.",
            "It leaves you {n} food items short of feeding every bunny.",
            short,
        )
    if now.bonus and was.bonus:
        yield phrase("It keeps your colour bonus.")
    if (used := was.leftover - now.leftover) > 0:
        yield plural(
            "It leaves you {n} fewer leftover food card.",
            "It leaves you {n} fewer leftover food cards.",
            used,
        )
    if before.bunnies and not last_turn:
        wanted = before.items_short - wilds_short(before.bunnies, after.food)
        if wanted and now.fed == was.fed:
            yield plural(
                "It brings {n} food item that your bunnies are waiting for.",
                "It brings {n} food items that your bunnies are waiting for.",
                wanted,
            )


def hint_text(view: DropsView, rng: Random) -> Text:
    line, reason = hint(view, rng)
    return joined(" ", [phrase("I would take **{line}**.", line=line.in_sentence), reason])
