"""The table of Bunny Drops in words: its lines, its turns and its result."""

from collections.abc import Sequence

from bot.engine.drops.cards import Bunny
from bot.engine.drops.lines import LINES, Line, parse_line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import Hand, score
from bot.engine.ranking import first_to_last
from bot.render.drops import score_words
from bot.render.drops.card_words import (
    TAG_LOOKS,
    Tidy,
    as_sentence,
    commas,
    greens,
    pink,
    together,
    unformatted,
)
from bot.render.drops.hand_words import hand_alt_text as hand_alt_text
from bot.render.drops.hand_words import hand_text as hand_text
from bot.render.drops.hand_words import holdings, still_needed
from bot.render.drops.rules import CREDITS
from bot.render.drops.rules import RULES as RULES
from bot.render.markdown import bold, bullet, sentences, small
from bot.text import Text, joined, labelled, lines, listed, phrase, plural
from bot.text.markup import plain

_ALT_TEXT = 750
"""In English. It leaves other languages room within Discord's 1,024 characters."""


def line_text(view: DropsView, line: Line, tidy: Tidy | None = plain) -> Text:
    header, cards = view.cards_in(line)
    return together(pink(header, tidy), cards)


def line_choice(view: DropsView, line: Line) -> Text:
    """The green cards come first here, because a long header is cut off."""
    header, cards = view.cards_in(line)
    offer = joined(" + ", [greens(cards), pink(header, unformatted)])
    return labelled(line.label, offer)


def score_preview(view: DropsView, move: str) -> Text:
    """Only for games with hints: it is all that the computer knows at its normal level."""
    hand = view.hands[view.to_move or 0]
    after = hand.plus(*view.cards_in(parse_line(move)))
    was, now = score(hand).total, score(after).total
    return phrase("Your score would go from {before} to {after}.", before=was, after=now)


def score_change(view: DropsView, number: int) -> Text:
    """What a turn did to its player's score, with the rule behind each part."""
    in_full = score_words.change_in_full(*_hands_around(view, number))
    return lines(_took(view, number, None), in_full)


def _took(view: DropsView, number: int, name: str | None) -> Text:
    """With no `name`, it is said to whoever played the turn."""
    line = view.turns[number].line.in_sentence
    points = score_words.points_gained(*_hands_around(view, number))
    if name is None:
        # Translators: as in "You took row 1: +4 points."
        return phrase("You took **{line}**: {points}.", line=line, points=points)
    # Translators: as in "Ann took row 1: +4 points."
    return phrase("{name} took **{line}**: {points}.", name=name, line=line, points=points)


def _turn(view: DropsView, number: int, name: str | None) -> Text:
    why = score_words.change_briefly(*_hands_around(view, number))
    return sentences(_took(view, number, name), why)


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
        return phrase("Feed your bunnies, and sweep up drops with brooms. Scores dip at first.")

    def prompt(self, view: DropsView, names: Sequence[str] = ()) -> Text:
        """Empty after the first round, when the buttons say enough."""
        return sentences(phrase("Take a row or a column.") if view.round == 1 else None)

    def turn(self, view: DropsView, number: int, name: str) -> Text:
        return _turn(view, number, name)

    def own_turn(self, view: DropsView, number: int) -> Text:
        return _turn(view, number, None)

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
        return as_sentence(_offer(view, parse_line(move)))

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
        outcome = view.outcome_so_far()
        scores = (labelled(names[n], str(outcome.scores[n])) for n in first_to_last(outcome.places))
        ties = score_words.ties_broken(outcome, names, from_place=2)  # the verdict has the first
        return lines(bold(_verdict(view, names)), *map(bold, scores), *map(small, ties))


def _heading(view: DropsView, name: str) -> Text:
    return phrase(
        "Bunny Drops, round {round} of {rounds}. To move: {name}.",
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
