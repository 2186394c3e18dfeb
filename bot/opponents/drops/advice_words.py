"""A hint and a review, as the player reads them."""

from collections.abc import Sequence
from random import Random

from bot.engine.drops.lines import Line
from bot.engine.drops.position import DropsView
from bot.opponents.drops.advice import Slip, highlights, hint
from bot.text import Text, joined, lines, phrase, plural


def hint_text(view: DropsView, rng: Random) -> Text:
    line, reason = hint(view, rng)
    return joined(" ", [phrase("I would take **{line}**.", line=line.in_sentence), reason])


def review_text(views_and_moves: Sequence[tuple[DropsView, Line]], name: str, rng: Random) -> Text:
    """One player's best move and three costliest. `name` is already escaped."""
    best, slips = highlights(views_and_moves, rng)
    if best is None:
        return phrase("**{name}** made no move to review.", name=name)
    praise = phrase(
        "**Best move:** {line} in round {round}.",
        line=best.taken.in_sentence,
        round=best.round,
    )
    return lines(
        phrase("**{name}**, as the hard computer sees your game:", name=name),
        joined(" ", [praise, best.reason]),
        phrase("**The costliest first:**") if slips else phrase("It agrees with every other turn."),
        *(joined(" ", ["-", _correction(slip), slip.reason]) for slip in slips),
    )


def _correction(slip: Slip) -> Text:
    taken, better = slip.taken.in_sentence, slip.better.in_sentence
    if not round(slip.cost):
        return phrase(
            "**Round {round}:** you took {taken}; it prefers **{better}**, narrowly.",
            round=slip.round,
            taken=taken,
            better=better,
        )
    return plural(
        "**Round {round}:** you took {taken}; it prefers **{better}**, by about {n} point.",
        "**Round {round}:** you took {taken}; it prefers **{better}**, by about {n} points.",
        round(slip.cost),
        round=slip.round,
        taken=taken,
        better=better,
    )
