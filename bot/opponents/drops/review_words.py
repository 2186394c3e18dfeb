"""A review, as the player reads it. Each reason is counted from the two hands that it compares."""

from collections.abc import Iterator

from bot.engine.drops.cards import WILD
from bot.engine.drops.lines import Line
from bot.engine.drops.scoring import COLOUR_BONUS, Hand, score
from bot.opponents.drops.review import Choice, Comparison, Review
from bot.text import Text, joined, lines, phrase, plural
from bot.text.markup import bullet

_MOST_REASONS = 2
_VERDICTS = {
    # Translators: these five answer a player who, in a review, tries another move than their own.
    Comparison.BEST: phrase("**Better!** That is the computer's choice too."),
    Comparison.AS_GOOD_AS_BEST: phrase(
        "**Better!** That is about as good as the computer's choice."
    ),
    Comparison.BETTER: phrase("**Better** than your move, but there is a better one still."),
    Comparison.NO_CLEARER: phrase("**About the same** as your move."),
    Comparison.WORSE: phrase("**Worse** than your move."),
}
_Reasons = Iterator[tuple[float, Text]]
"""Each with a rough worth in points, which only puts them in order."""


def summary(review: Review) -> Text:
    found = plural(
        "{n} mistake to learn from:", "{n} mistakes to learn from:", len(review.mistakes)
    )
    none = phrase("**No mistakes!** The computer finds nothing clearly better than your moves.")
    best = review.best_move
    praise = best and phrase(
        "**Your best move:** {line} in round {round}.",
        line=best.taken.in_sentence,
        round=best.view.round,
    )
    if not review.mistakes:
        return lines(none, praise)
    # The list goes last, or Discord would take what follows for a part of it.
    return lines(praise, found, *(bullet(mistake(each)) for each in review.mistakes))


def mistake(choice: Choice) -> Text:
    number, line = choice.view.round, choice.taken.in_sentence
    if choice.gave_away_win:
        return phrase(
            "**Round {round}:** you took {line}, which gave away the win.", round=number, line=line
        )
    if choice.view.is_last_round:
        return plural(
            "**Round {round}:** you took {line}, which cost {n} point.",
            "**Round {round}:** you took {line}, which cost {n} points.",
            round(choice.prospects[choice.best].own - choice.prospects[choice.taken].own),
            round=number,
            line=line,
        )
    return plural(
        "**Round {round}:** you took {line}, which cost about {n} point.",
        "**Round {round}:** you took {line}, which cost about {n} points.",
        round(choice.cost),
        round=number,
        line=line,
    )


def verdict(choice: Choice, tried: Line) -> Text:
    attempt = phrase("You tried {line}.", line=tried.in_sentence)
    return joined(" ", [attempt, _VERDICTS[choice.verdict(tried)]])


def answer(choice: Choice) -> Text:
    instead = phrase(
        "The computer would have taken **{better}**. Compared with your move:",
        better=choice.best.in_sentence,
    )
    return lines(instead, *map(bullet, reasons(choice)))


def reasons(choice: Choice) -> list[Text]:
    """What the best line would have done for the hand that the line taken did not."""
    taken, best = map(choice.view.hand_after, (choice.taken, choice.best))
    over = choice.view.is_last_round
    found = [*_at_once(taken, best), *(_waste if over else _for_later)(taken, best)]
    found = sorted(found or _waste(taken, best), key=lambda reason: -reason[0])
    said = [text for _, text in found[:_MOST_REASONS]]
    if over and score(best).total == score(taken).total:
        return [*said, phrase("You would have had as many points, and a better tie-break.")]
    if over:
        ending = plural(
            "You would have finished on {n} point, not {actual}.",
            "You would have finished on {n} points, not {actual}.",
            score(best).total,
            actual=score(taken).total,
        )
        return [*said, ending]
    if not said:
        return [phrase("Your food and your bunnies would have fitted the unseen cards better.")]
    if score(taken).total > score(best).total:
        said.append(phrase("You would have scored less at first, but probably more in the end."))
    return said


def _at_once(taken: Hand, best: Hand) -> _Reasons:
    was, could = score(taken), score(best)
    if (n := could.fed - was.fed) > 0:
        text = plural(
            "You would have fed {n} more bunny.", "You would have fed {n} more bunnies.", n
        )
        yield 4 * n, text
    elif (n := could.symbols - was.symbols) > 0:
        text = plural(
            "Your fed bunnies would have scored {n} more point.",
            "Your fed bunnies would have scored {n} more points.",
            n,
        )
        yield 1.5 * n, text
    if (n := could.swept - was.swept) > 0:
        text = plural(
            "You would have swept {n} more drop.", "You would have swept {n} more drops.", n
        )
        yield 2 * n, text
    elif (n := was.unswept - could.unswept) > 0:
        text = plural(
            "You would have had {n} fewer unswept drop.",
            "You would have had {n} fewer unswept drops.",
            n,
        )
        yield n, text
    if could.bonus and not was.bonus and taken.bunnies:
        yield COLOUR_BONUS, phrase("You would have had the colour bonus, with no colour twice.")


def _waste(taken: Hand, best: Hand) -> _Reasons:
    """Before the last round this says little, since later cards can mend it."""
    was, could = score(taken), score(best)
    if (n := was.unfed - could.unfed) > 0 and could.fed <= was.fed:
        text = plural(
            "You would have had {n} fewer hungry bunny.",
            "You would have had {n} fewer hungry bunnies.",
            n,
        )
        yield 2 * n, text
    if (n := was.leftover - could.leftover) > 0:
        text = plural(
            "You would have had {n} fewer leftover food card.",
            "You would have had {n} fewer leftover food cards.",
            n,
        )
        yield n, text


def _for_later(taken: Hand, best: Hand) -> _Reasons:
    nearer, hungrier = taken.items_short - best.items_short, _appetite(best) - _appetite(taken)
    if nearer > 0:
        text = plural(
            "Your bunnies would have needed {n} fewer food item.",
            "Your bunnies would have needed {n} fewer food items.",
            nearer,
        )
        yield 1.5 * nearer, text
    elif (n := hungrier + nearer) > 0 and score(best).symbols <= score(taken).symbols:
        text = plural(
            "You would have had {n} more food item that your bunnies needed.",
            "You would have had {n} more food items that your bunnies needed.",
            n,
        )
        yield 1.5 * n, text
    if hungrier > 0:
        text = plural(
            "Once all were fed, your bunnies would have scored {n} more point.",
            "Once all were fed, your bunnies would have scored {n} more points.",
            hungrier,
        )
        yield 0.6 * hungrier, text
    if (n := best.sweeps_left) > 0 and best.brooms > taken.brooms:
        text = plural(
            "You would have had a broom ready for {n} more drop.",
            "You would have had a broom ready for {n} more drops.",
            n,
        )
        yield 1, text
    if (n := best.food.count(WILD) - taken.food.count(WILD)) > 0:
        text = plural(
            "You would have had {n} more wild, which stands for any food.",
            "You would have had {n} more wilds, which stand for any food.",
            n,
        )
        yield n, text


def _appetite(hand: Hand) -> int:
    return sum(len(bunny.needs) for bunny in hand.bunnies)
