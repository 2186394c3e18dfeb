"""The table of Bunny Drops in words: its lines, its turns and its result."""

from collections.abc import Sequence

from bot.engine.drops.cards import Bunny
from bot.engine.drops.lines import LINES, Line, parse_line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import Hand, score
from bot.engine.ranking import first_to_last, places
from bot.render.drops import score_words
from bot.render.drops.card_words import (
    TAG_LOOKS,
    Tidy,
    as_sentence,
    commas,
    greens,
    pink,
    pink_name,
    together,
    unformatted,
)
from bot.render.drops.hand_words import hand_alt_text as hand_alt_text
from bot.render.drops.hand_words import hand_text as hand_text
from bot.render.drops.hand_words import holdings, still_needed
from bot.render.drops.rules import CREDITS
from bot.render.drops.rules import RULES as RULES
from bot.render.drops.wants import closest_to_fed
from bot.render.markdown import bold, bullet, sentences, small
from bot.text import Text, joined, labelled, lines, listed, phrase, plural
from bot.text.markup import plain

_ALT_TEXT = 780
"""In English. It leaves other languages room within Discord's 1,024 characters."""


def line_text(view: DropsView, line: Line, tidy: Tidy | None = plain) -> Text:
    header, cards = view.cards_in(line)
    return together(pink(header, tidy), cards)


def line_choice(view: DropsView, line: Line) -> Text:
    """The green cards come first here, because a long header is cut off."""
    header, cards = view.cards_in(line)
    offer = joined(" + ", [greens(cards), pink(header, unformatted)])
    return labelled(line.label, offer)


def line_effects(view: DropsView) -> Text:
    """What each line would do for the player to move."""
    return lines(*(labelled(bold(line.label), _effect(view, line)) for line in LINES))


def _effect(view: DropsView, line: Line) -> Text:
    hand = view.hands[view.to_move or 0]
    after = hand.plus(*view.cards_in(line))
    change = score_words.change_briefly(hand, after)
    if view.round == view.rounds or not (short := len(closest_to_fed(after).missing)):
        return change
    # Translators: how many more food items would then feed every bunny.
    return sentences(change, plural("{n} food item to find.", "{n} food items to find.", short))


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
        return sentences(took, change)

    def own_turn(self, view: DropsView, number: int) -> Text:
        line, cards, change = _turn(view, number)
        return sentences(phrase("You took **{line}**: {cards}.", line=line, cards=cards), change)

    def brief(self, view: DropsView, number: int, name: str) -> Text:
        before, after = (score(hand).total for hand in _hands_around(view, number))
        # Translators: as in "Ann took row 1 (+4)".
        return phrase(
            "{name} took {line} ({points})",
            name=name,
            line=view.turns[number].line.in_sentence,
            points=f"{after - before:+}",
        )

    def preview(self, view: DropsView, move: str) -> Text:
        line = parse_line(move)
        hand = view.hands[view.to_move or 0]
        was, now = score(hand).total, score(hand.plus(*view.cards_in(line))).total
        return lines(
            as_sentence(_offer(view, line)),
            phrase("Your score would go from {before} to {after}.", before=was, after=now),
        )

    def describe(self, view: DropsView, names: Sequence[str]) -> Text:
        finished = view.to_move is None
        hands = [hand_text(h, name, finished) for h, name in zip(view.hands, names, strict=True)]
        if view.to_move is None:
            return lines(bold(_verdict(view, names)), *hands)
        tags = {header.tag for header in view.headers if isinstance(header, Bunny)}
        looks = commas(look for tag, look in TAG_LOOKS.items() if tag in tags)
        return lines(
            _heading(view, names[view.to_move]),
            *(bullet(_offer(view, line)) for line in LINES),
            _pile(view),
            small(phrase("Tags in the picture: {tags}.", tags=looks)) if tags else None,
            *hands,
        )

    def alt_text(self, view: DropsView, names: Sequence[str]) -> Text:
        """The scores come early, so that no language loses them to the limit."""
        totals = (str(score(hand).total) for hand in view.hands)
        each = commas(joined(" ", pair) for pair in zip(names, totals, strict=True))
        scores = phrase("Scores: {scores}.", scores=each)
        if view.to_move is None:
            return sentences(phrase("Bunny Drops result."), scores, _verdict(view, names))
        hand = view.hands[view.to_move]
        opening = sentences(_heading(view, names[view.to_move]), scores, still_needed(hand))
        parts = [opening, _offers(view, unformatted)]
        if sum(map(len, parts)) > _ALT_TEXT:
            parts = [opening, _offers(view, None)]
        for extra in filter(None, holdings(hand)):
            if sum(map(len, parts)) + len(extra) <= _ALT_TEXT:
                parts.append(extra)
        return sentences(*parts)

    def result(self, view: DropsView, names: Sequence[str]) -> Text:
        scores = [score(hand) for hand in view.hands]
        order = first_to_last(places([each.standing for each in scores]))
        return lines(
            bold(_verdict(view, names)),
            *(
                lines(
                    bold(labelled(names[seat], str(scores[seat].total))),
                    small(score_words.sums(scores[seat])),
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
    return sentences(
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
    return sentences(won, tie and phrase("The tie-break decided: {rule}.", rule=tie))
