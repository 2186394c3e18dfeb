"""Bunny Drops in words."""

from collections.abc import Iterable, Sequence

from bot.engine.drops.cards import Bunny
from bot.engine.drops.lines import LINES, Line, parse_line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import Hand, score
from bot.engine.ranking import first_to_last, places
from bot.render.drops import score_words
from bot.render.drops.card_words import (
    TAG_LOOKS,
    Tidy,
    commas,
    greens,
    items,
    pink,
    pink_name,
    together,
)
from bot.render.drops.rules import CREDITS
from bot.render.drops.rules import RULES as RULES
from bot.render.drops.wants import Serving, as_scored, closest_to_fed, feeding, food_must_move
from bot.render.shapes import COLOUR_NAMES
from bot.text import Text, joined, lines, listed, phrase, plural
from bot.text.markup import isolated, one_line, plain

_ALT_TEXT = 780
"""In English. It leaves other languages room within Discord's 1,024 characters."""
# Translators: before what each bunny would lack if cards went where they help most.
_FOOD_MOVES = phrase("If food moves between bunnies:")


def _unformatted(name: str, limit: int) -> str:
    return isolated(one_line(name, limit))


def _sentences(*parts: str | None) -> Text:
    return joined(" ", parts)


def _bullet(text: str) -> Text:
    return joined(" ", ["-", text])


def _bold(text: str) -> Text:
    return joined("", ["**", text, "**"])


def _small(text: str) -> Text:
    return joined(" ", ["-#", text])


def _labelled(label: str, text: str) -> Text:
    # Translators: only the punctuation can change, as in "Row 1: Pip with carrot, apple, wild".
    return phrase("{label}: {text}", label=label, text=text)


def line_text(view: DropsView, line: Line, tidy: Tidy | None = plain) -> Text:
    header, cards = view.cards_in(line)
    return together(pink(header, tidy), cards)


def line_choice(view: DropsView, line: Line) -> Text:
    """The green cards come first here, because a long header is cut off."""
    header, cards = view.cards_in(line)
    offer = joined(" + ", [greens(cards), pink(header, _unformatted)])
    return joined(": ", [line.label, offer])


def line_effects(view: DropsView) -> Text:
    """What each line would do for the player to move."""
    return lines(*(_labelled(_bold(line.label), _effect(view, line)) for line in LINES))


def _effect(view: DropsView, line: Line) -> Text:
    hand = view.hands[view.to_move or 0]
    after = hand.plus(*view.cards_in(line))
    change = score_words.change_briefly(hand, after)
    if view.round == view.rounds or not (short := len(closest_to_fed(after).missing)):
        return change
    # Translators: how many more food items would then feed every bunny.
    return _sentences(change, plural("{n} food item to find.", "{n} food items to find.", short))


def score_change(view: DropsView, number: int) -> Text:
    """Why a turn changed its player's score, with the rule behind each part."""
    return score_words.change_in_full(*_hands_around(view, number))


def _hands_around(view: DropsView, number: int) -> tuple[Hand, Hand]:
    """The cards of a turn's player, before it and after it."""
    before = after = Hand()
    seat = view.turns[number].seat
    for turn in (*view.turns[:number], view.turns[number]):
        if turn.seat == seat:
            before, after = after, after.plus(turn.header, turn.greens)
    return before, after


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
        *(_bullet(_labelled(what, f"{points:+}")) for what, points in entries),
        None if finished else _sentences(_still_needed(hand), _moving_food(hand)),
    )


def hand_alt_text(hand: Hand, name: str, finished: bool = False) -> Text:
    now = score(hand)
    title = phrase("The cards of {name}. Score: {score}.", name=name, score=now.total)
    if hand == Hand():
        return _sentences(title, phrase("No cards yet."))
    return _sentences(
        title,
        None if finished else _still_needed(hand),
        _bunnies(as_scored(hand).servings, _unformatted, finished),
        _sentence(score_words.sums(now)) if score_words.terms(now) else None,
    )


def _lacking(bunny: str, serving: Serving, finished: bool = False) -> Text:
    if finished:
        return phrase("{bunny} lacked {food}", bunny=bunny, food=items(serving.lacks))
    return phrase("{bunny} lacks {food}", bunny=bunny, food=items(serving.lacks))


def _bunnies(servings: Iterable[Serving], tidy: Tidy, finished: bool = False) -> Text:
    """A sentence on each."""
    named = ((pink_name(each.bunny, tidy), each) for each in servings)
    return _sentences(
        *(
            _sentence(_lacking(name, each, finished))
            if each.lacks
            else phrase("{bunny} is fed.", bunny=name)
            for name, each in named
        )
    )


def _sentence(text: str) -> Text:
    # Translators: only the full stop can change.
    return phrase("{sentence}.", sentence=text)


def _still_needed(hand: Hand) -> Text | None:
    missing = closest_to_fed(hand).missing
    return phrase("Still needed: {food}.", food=items(missing)) if missing else None


def _moving_food(hand: Hand) -> Text | None:
    if not food_must_move(hand):
        return None
    hungry = [each for each in closest_to_fed(hand).servings if each.lacks]
    return _sentences(_FOOD_MOVES, _bunnies(hungry, plain))


def _holdings(hand: Hand) -> list[Text | None]:
    """The mover's cards as the board shows them, the most useful first."""
    now, (servings, spare) = score(hand), closest_to_fed(hand)
    tags = commas(COLOUR_NAMES[bunny.tag] for bunny in hand.bunnies)
    return [
        _sentences(_FOOD_MOVES if food_must_move(hand) else None, _bunnies(servings, _unformatted)),
        phrase("Spare: {food}.", food=greens(spare)) if spare else None,
        plural("{n} unswept drop.", "{n} unswept drops.", now.unswept) if now.unswept else None,
        phrase("Tags so far: {colours}.", colours=tags) if now.bonus else None,
    ]


class DropsWords:
    rules = RULES
    credit = CREDITS

    def progress(self, view: DropsView) -> Text:
        return phrase("Round {round} of {rounds}", round=view.round, rounds=view.rounds)

    def goal(self, view: DropsView) -> Text:
        return phrase(
            "Score the most by feeding your bunnies and sweeping up their drops. "
            "Scores start below zero, and rise as bunnies are fed."
        )

    def prompt(self, view: DropsView, names: Sequence[str] = ()) -> Text:
        return phrase("Take a row or a column.")

    def turn(self, view: DropsView, number: int, name: str) -> Text:
        line, cards, change = _turn(view, number)
        took = phrase("{name} took **{line}**: {cards}.", name=name, line=line, cards=cards)
        return _sentences(took, change)

    def own_turn(self, view: DropsView, number: int) -> Text:
        line, cards, change = _turn(view, number)
        return _sentences(phrase("You took **{line}**: {cards}.", line=line, cards=cards), change)

    def preview(self, view: DropsView, move: str) -> Text:
        line = parse_line(move)
        hand = view.hands[view.to_move or 0]
        was, now = score(hand).total, score(hand.plus(*view.cards_in(line))).total
        return lines(
            _sentence(_offer(view, line)),
            phrase("Your score would go from {before} to {after}.", before=was, after=now),
        )

    def describe(self, view: DropsView, names: Sequence[str]) -> Text:
        finished = view.to_move is None
        hands = [hand_text(h, name, finished) for h, name in zip(view.hands, names, strict=True)]
        if view.to_move is None:
            return lines(_bold(_verdict(view, names)), *hands)
        tags = {header.tag for header in view.headers if isinstance(header, Bunny)}
        looks = commas(look for tag, look in TAG_LOOKS.items() if tag in tags)
        return lines(
            _heading(view, names[view.to_move]),
            *(_bullet(_offer(view, line)) for line in LINES),
            _pile(view),
            _small(phrase("Tags in the picture: {tags}.", tags=looks)) if tags else None,
            *hands,
        )

    def alt_text(self, view: DropsView, names: Sequence[str]) -> Text:
        """The scores come early, so that no language loses them to the limit."""
        totals = (str(score(hand).total) for hand in view.hands)
        each = commas(joined(" ", pair) for pair in zip(names, totals, strict=True))
        scores = phrase("Scores: {scores}.", scores=each)
        if view.to_move is None:
            return _sentences(phrase("Bunny Drops result."), scores, _verdict(view, names))
        hand = view.hands[view.to_move]
        opening = _sentences(_heading(view, names[view.to_move]), scores, _still_needed(hand))
        parts = [opening, _offers(view, _unformatted)]
        if sum(map(len, parts)) > _ALT_TEXT:
            parts = [opening, _offers(view, None)]
        for extra in filter(None, _holdings(hand)):
            if sum(map(len, parts)) + len(extra) <= _ALT_TEXT:
                parts.append(extra)
        return _sentences(*parts)

    def result(self, view: DropsView, names: Sequence[str]) -> Text:
        scores = [score(hand) for hand in view.hands]
        order = first_to_last(places([each.standing for each in scores]))
        return lines(
            _bold(_verdict(view, names)),
            *(
                lines(
                    _bold(_labelled(names[seat], str(scores[seat].total))),
                    _small(score_words.sums(scores[seat])),
                )
                for seat in order
            ),
        )


def _turn(view: DropsView, number: int) -> tuple[Text, Text, Text]:
    turn = view.turns[number]
    change = score_words.change_briefly(*_hands_around(view, number))
    return turn.line.in_sentence, together(pink_name(turn.header), turn.greens), change


def _heading(view: DropsView, name: str) -> Text:
    return phrase(
        "Bunny Drops, round {round} of {rounds}. {name} to move.",
        round=view.round,
        rounds=view.rounds,
        name=name,
    )


def _offer(view: DropsView, line: Line) -> Text:
    return phrase("**{line}:** {cards}", line=line.label, cards=line_text(view, line))


def _offers(view: DropsView, tidy: Tidy | None) -> Text:
    return _sentences(
        *(phrase("{line}: {cards}.", line=x.label, cards=line_text(view, x, tidy)) for x in LINES)
    )


def _pile(view: DropsView) -> Text:
    if view.pile_top is None:
        return phrase("The pile is empty.")
    return plural(
        "The pile has {n} card. On top: {card}.",
        "The pile has {n} cards. On top: {card}.",
        view.pile_size,
        card=pink(view.pile_top),
    )


def _verdict(view: DropsView, names: Sequence[str]) -> Text:
    outcome = view.outcome_so_far()
    winners, points = listed(names[seat] for seat in outcome.winners), max(outcome.scores)
    if len(outcome.winners) == 1:
        won = plural(
            "{name} wins with {n} point!", "{name} wins with {n} points!", points, name=winners
        )
    else:
        won = plural(
            "{names} share the win with {n} point!",
            "{names} share the win with {n} points!",
            points,
            names=winners,
        )
    tie = score_words.tie_break(outcome)
    return _sentences(won, tie and phrase("The tie-break decided: {rule}.", rule=tie))
