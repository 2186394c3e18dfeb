"""Why a Bunny Drops score is what it is, and why it changed."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.drops.cards import Bunny
from bot.engine.drops.scoring import UNFED_PENALTY, DropsOutcome, Hand, Score, score
from bot.render.drops.card_words import commas, pink_name
from bot.render.drops.wants import feeding
from bot.text import Text, joined, lines, listed, phrase, plural

_TIE_BREAKS = {
    "most bunnies fed": phrase("most bunnies fed"),
    "fewest leftover food cards": phrase("fewest leftover food cards"),
    "fewest unswept drops": phrase("fewest unswept drops"),
}
# Translators: this and the other reasons for points follow a number, as in "-2 leftover food".
_LEFTOVERS = phrase("leftover food")
# Translators: points for having bunnies whose tags all differ in colour.
_BONUS = phrase("colour bonus")


class _Change(NamedTuple):
    points: int
    briefly: Text
    in_full: Text


def tie_break(outcome: DropsOutcome) -> Text | None:
    return _TIE_BREAKS.get(outcome.tie_break or "")


def terms(now: Score) -> list[tuple[int, Text]]:
    """The parts of a score that are not zero, each with what it is for."""
    hungry = plural("for {n} hungry bunny", "for {n} hungry bunnies", now.unfed)
    parts = (
        (now.symbols, plural("for {n} fed bunny", "for {n} fed bunnies", now.fed)),
        (-UNFED_PENALTY * now.unfed, hungry),
        (-now.leftover, _LEFTOVERS),
        (now.swept, _for_swept(now.swept)),
        (-now.unswept, _for_unswept(now.unswept)),
        (now.bonus, _BONUS),
    )
    return [(points, why) for points, why in parts if points]


def sums(now: Score) -> Text:
    return commas(_term(*term) for term in terms(now)) or phrase("No points yet.")


def _for_swept(drops: int) -> Text:
    return plural("for {n} swept drop", "for {n} swept drops", drops)


def _for_unswept(drops: int) -> Text:
    return plural("for {n} unswept drop", "for {n} unswept drops", drops)


def change_briefly(before: Hand, after: Hand) -> Text:
    was, now = score(before).total, score(after).total
    why = commas(_term(each.points, each.briefly) for each in _changes(before, after))
    if not why:
        return phrase("The score stays at {score}.", score=now)
    # Translators: as in "Score 0 → -1 (+3 colour bonus, -2 Pip is hungry, -2 leftover food)."
    return phrase("Score {before} → {after} ({reasons}).", before=was, after=now, reasons=why)


def change_in_full(before: Hand, after: Hand) -> Text:
    was, now = score(before).total, score(after).total
    return lines(
        phrase("**The score stays at {score}.**", score=now)
        if was == now
        else phrase("**The score went from {before} to {after}.**", before=was, after=now),
        *(joined(" ", [f"`{c.points:+}`", c.in_full]) for c in _changes(before, after)),
    )


def _term(points: int, why: Text) -> Text:
    return joined(" ", [f"{points:+}", why])


def _changes(before: Hand, after: Hand) -> list[_Change]:
    """They add up to the change of score. Gains come first."""
    found = [*_bunny_changes(before, after), *_other_changes(score(before), score(after))]
    return sorted(found, key=lambda change: change.points < 0)


def _bunny_changes(before: Hand, after: Hand) -> Iterator[_Change]:
    old, meals = len(before.bunnies), feeding(after).meals
    earlier = list(zip(before.bunnies, feeding(before).meals, meals, strict=False))
    filled = [bunny for bunny, was, now in earlier if now and not was]
    emptied = [bunny for bunny, was, now in earlier if was and not now]
    if filled:
        in_full = phrase(
            "Now fed: {names}. Each food symbol scores 1, and the -2 for hunger is gone.",
            names=_names(filled),
        )
        yield _Change(_swing(filled), phrase("fed {names}", names=_names(filled)), in_full)
    for bunny, meal in zip(after.bunnies[old:], meals[old:], strict=True):
        name = pink_name(bunny)
        if meal:
            in_full = phrase("{name} is fed at once. Each food symbol scores 1.", name=name)
            yield _Change(len(bunny.needs), phrase("fed {names}", names=name), in_full)
        else:
            in_full = phrase("{name} is hungry until you have all of its food.", name=name)
            yield _Change(-UNFED_PENALTY, phrase("{name} is hungry", name=name), in_full)
    if emptied:
        names = _names(emptied)
        in_full = phrase(
            "The best feeding took food from {names}, to feed another bunny.", names=names
        )
        briefly = phrase("the best feeding took food from {names}", names=names)
        yield _Change(-_swing(emptied), briefly, in_full)


def _other_changes(was: Score, now: Score) -> Iterator[_Change]:
    if (more := now.leftover - was.leftover) > 0:
        in_full = plural(
            "{n} more food card is left over. Only a bunny that gets all its food eats.",
            "{n} more food cards are left over. Only a bunny that gets all its food eats.",
            more,
        )
        yield _Change(-more, _LEFTOVERS, in_full)
    elif more:
        in_full = plural(
            "{n} leftover card is now eaten.", "{n} leftover cards are now eaten.", -more
        )
        yield _Change(-more, phrase("leftover food eaten"), in_full)
    unswept = now.unswept - was.unswept
    if swept := now.swept - was.swept:
        in_full = plural(
            "{n} more drop is swept. A drop scores +1 swept, and -1 unswept.",
            "{n} more drops are swept. A drop scores +1 swept, and -1 unswept.",
            swept,
        )
        yield _Change(swept + max(0, -unswept), _for_swept(swept), in_full)
    if unswept > 0:
        in_full = plural(
            "{n} more drop waits for a broom. Each broom sweeps three.",
            "{n} more drops wait for a broom. Each broom sweeps three.",
            unswept,
        )
        yield _Change(-unswept, _for_unswept(unswept), in_full)
    if (bonus := now.bonus - was.bonus) > 0:
        yield _Change(bonus, _BONUS, phrase("The colour bonus lasts until a tag colour repeats."))
    elif bonus:
        in_full = phrase("A tag colour repeats, so the colour bonus is gone.")
        yield _Change(bonus, phrase("colour bonus lost"), in_full)


def _swing(bunnies: list[Bunny]) -> int:
    """What they score fed, beyond what they score hungry."""
    return sum(len(bunny.needs) + UNFED_PENALTY for bunny in bunnies)


def _names(bunnies: list[Bunny]) -> Text:
    return listed(pink_name(bunny) for bunny in bunnies)
