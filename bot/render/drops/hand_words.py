"""A player's Bunny Drops cards in words."""

from collections.abc import Iterable, Sequence

from bot.engine.drops.cards import Green
from bot.engine.drops.scoring import Hand, score
from bot.render.drops import score_words
from bot.render.drops.card_words import (
    MOST_NAMED,
    NAMELESS,
    Tidy,
    as_sentence,
    commas,
    greens,
    items,
    pink_name,
    unformatted,
)
from bot.render.drops.wants import Serving, as_scored, closest_to_fed, feeding, food_must_move
from bot.render.markdown import bullet, sentences
from bot.render.shapes import COLOUR_NAMES
from bot.text import Text, labelled, lines, phrase, plural
from bot.text.markup import plain

# Translators: before what each bunny would lack if cards went where they help most.
_FOOD_MOVES = phrase("If food moves between bunnies:")


def hand_text(hand: Hand, name: str, finished: bool = False) -> Text:
    """A player's cards, their best feeding and the score that it gives."""
    now, (meals, leftovers) = score(hand), feeding(hand)
    title = phrase("**{name}: score {score}**", name=name, score=now.total)
    if hand == Hand():
        return lines(title, phrase("No cards yet."))
    entries = [
        (_serving(each, meal), each.points)
        for each, meal in zip(as_scored(hand).servings, meals, strict=True)
    ]
    if leftovers:
        entries.append((phrase("Leftovers ({food})", food=greens(leftovers)), -now.leftover))
    if hand.brooms:
        brooms = plural("{n} broom", "{n} brooms", hand.brooms)
        swept = plural("{n} drop swept", "{n} drops swept", now.swept) if now.swept else None
        entries.append((commas([brooms, swept]), now.swept))
    if now.unswept:
        entries.append((plural("{n} drop unswept", "{n} drops unswept", now.unswept), -now.unswept))
    if hand.bunnies:
        earned = phrase("Colour bonus (no tag colour repeats)")
        lost = phrase("No colour bonus (a tag colour repeats)")
        entries.append((earned if now.bonus else lost, now.bonus))
    return lines(
        title,
        *(bullet(labelled(what, f"{points:+}")) for what, points in entries),
        None if finished else sentences(still_needed(hand), _moving_food(hand)),
    )


def hand_alt_text(hand: Hand, name: str, finished: bool = False) -> Text:
    now = score(hand)
    title = phrase("Cards: {name}. Score: {score}.", name=name, score=now.total)
    if hand == Hand():
        return sentences(title, phrase("No cards yet."))
    return sentences(
        title,
        None if finished else still_needed(hand),
        _bunnies(as_scored(hand).servings, unformatted),
        as_sentence(score_words.sums(now)) if score_words.terms(now) else None,
    )


def still_needed(hand: Hand) -> Text | None:
    missing = closest_to_fed(hand).missing
    return phrase("Still needed: {food}.", food=items(missing)) if missing else None


def holdings(hand: Hand) -> list[Text | None]:
    """The mover's cards as the board shows them, the most useful first."""
    now, (servings, spare) = score(hand), closest_to_fed(hand)
    tags = commas(COLOUR_NAMES[bunny.tag] for bunny in hand.bunnies)
    bunnies = _bunnies(servings, unformatted if len(servings) <= MOST_NAMED else None)
    return [
        sentences(_FOOD_MOVES if food_must_move(hand) else None, bunnies),
        phrase("Spare: {food}.", food=greens(spare)) if spare else None,
        plural("{n} unswept drop.", "{n} unswept drops.", now.unswept) if now.unswept else None,
        phrase("Tags so far: {colours}.", colours=tags) if now.bonus else None,
    ]


def _serving(serving: Serving, meal: Sequence[Green]) -> Text:
    bunny = serving.bunny
    who = {"name": pink_name(bunny), "colour": COLOUR_NAMES[bunny.tag]}
    if meal:
        # Translators: a fed bunny, as in "Pip (red; eaten: 2 carrots, apple)".
        return phrase("{name} ({colour}; eaten: {food})", food=greens(meal), **who)
    # Translators: a hungry bunny, as in "Pip (red; needs: 2 carrots, apple; missing: apple)".
    return phrase(
        "{name} ({colour}; needs: {food}; missing: {lacks})",
        food=items(bunny.needs),
        lacks=items(serving.lacks),
        **who,
    )


def _bunnies(servings: Iterable[Serving], tidy: Tidy | None) -> Text:
    """A sentence on each. Without `tidy`, they go without their names."""
    named = ((pink_name(each.bunny, tidy) if tidy else NAMELESS, each.lacks) for each in servings)
    return sentences(
        *(
            # Translators: a hungry bunny, as in "Pip (missing: 2 carrots, apple)."
            phrase("{bunny} (missing: {food}).", bunny=name, food=items(lacks))
            if lacks
            else phrase("{bunny} (fed).", bunny=name)
            for name, lacks in named
        )
    )


def _moving_food(hand: Hand) -> Text | None:
    if not food_must_move(hand):
        return None
    hungry = [each for each in closest_to_fed(hand).servings if each.lacks]
    return sentences(_FOOD_MOVES, _bunnies(hungry, plain))
