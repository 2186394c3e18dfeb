"""A player's Bunny Drops cards in words."""

from collections.abc import Iterable

from bot.engine.drops.scoring import Hand, score
from bot.render.drops import score_words
from bot.render.drops.card_words import (
    Tidy,
    as_sentence,
    commas,
    greens,
    items,
    pink,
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
        (
            phrase("{bunny} eats {food}", bunny=pink(each.bunny), food=greens(meal))
            if meal
            else _lacking(pink(each.bunny), each, finished),
            each.points,
        )
        for each, meal in zip(as_scored(hand).servings, meals, strict=True)
    ]
    if leftovers:
        entries.append((phrase("Leftover: {food}", food=greens(leftovers)), -now.leftover))
    if hand.drops or hand.brooms:
        sweeping = (
            plural("{n} broom", "{n} brooms", hand.brooms),
            plural("{n} drop swept", "{n} drops swept", now.swept),
            plural("{n} drop unswept", "{n} drops unswept", now.unswept),
        )
        entries.append((commas(sweeping), now.swept - now.unswept))
    if hand.bunnies:
        tags = phrase("No tag colour repeats") if now.bonus else phrase("A tag colour repeats")
        entries.append((tags, now.bonus))
    return lines(
        title,
        *(bullet(labelled(what, f"{points:+}")) for what, points in entries),
        None if finished else sentences(still_needed(hand), _moving_food(hand)),
    )


def hand_alt_text(hand: Hand, name: str, finished: bool = False) -> Text:
    now = score(hand)
    title = phrase("The cards of {name}. Score: {score}.", name=name, score=now.total)
    if hand == Hand():
        return sentences(title, phrase("No cards yet."))
    return sentences(
        title,
        None if finished else still_needed(hand),
        _bunnies(as_scored(hand).servings, unformatted, finished),
        as_sentence(score_words.sums(now)) if score_words.terms(now) else None,
    )


def still_needed(hand: Hand) -> Text | None:
    missing = closest_to_fed(hand).missing
    return phrase("Still needed: {food}.", food=items(missing)) if missing else None


def holdings(hand: Hand) -> list[Text | None]:
    """The mover's cards as the board shows them, the most useful first."""
    now, (servings, spare) = score(hand), closest_to_fed(hand)
    tags = commas(COLOUR_NAMES[bunny.tag] for bunny in hand.bunnies)
    return [
        sentences(_FOOD_MOVES if food_must_move(hand) else None, _bunnies(servings, unformatted)),
        phrase("Spare: {food}.", food=greens(spare)) if spare else None,
        plural("{n} unswept drop.", "{n} unswept drops.", now.unswept) if now.unswept else None,
        phrase("Tags so far: {colours}.", colours=tags) if now.bonus else None,
    ]


def _lacking(bunny: str, serving: Serving, finished: bool = False) -> Text:
    if finished:
        return phrase("{bunny} lacked {food}", bunny=bunny, food=items(serving.lacks))
    return phrase("{bunny} lacks {food}", bunny=bunny, food=items(serving.lacks))


def _bunnies(servings: Iterable[Serving], tidy: Tidy, finished: bool = False) -> Text:
    """A sentence on each."""
    named = ((pink_name(each.bunny, tidy), each) for each in servings)
    return sentences(
        *(
            as_sentence(_lacking(name, each, finished))
            if each.lacks
            else phrase("{bunny} is fed.", bunny=name)
            for name, each in named
        )
    )


def _moving_food(hand: Hand) -> Text | None:
    if not food_must_move(hand):
        return None
    hungry = [each for each in closest_to_fed(hand).servings if each.lacks]
    return sentences(_FOOD_MOVES, _bunnies(hungry, plain))
