"""Bunny Drops in words: the table, its turns, a player's cards and the result."""

from collections.abc import Iterable, Sequence

from bot.engine.drops.cards import Bunny, Green
from bot.engine.drops.lines import LINES, Line, parse_line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import Hand, score
from bot.engine.ranking import first_to_last
from bot.render.drops import score_words, wants
from bot.render.drops.card_words import (
    TAG_LOOKS,
    Tidy,
    as_sentence,
    emoji,
    greens,
    items,
    pink,
    pink_name,
    together,
    unformatted,
)
from bot.render.plaques import NOBODY_WINS, signed
from bot.render.words import COLOUR_NAMES, TURN_LINE
from bot.text import Text, commas, joined, labelled, lines, listed, phrase, plural, within
from bot.text.markup import bold, bullet, plain, sentences, small

CREDITS = phrase(
    "Designed by Megan Staley, published by [Tin Robot Games]({link}). "
    "This bot is unofficial, and its cards and art are our own.",
    link="<https://tinrobotgames.com>",
)
_ALT_TEXT = 750
"""In English. It leaves other languages room within Discord's 1,024 characters."""


def line_text(view: DropsView, line: Line, tidy: Tidy | None = plain) -> Text:
    header, cards = view.cards_in(line)
    return together(pink(header, tidy), greens(cards))


def line_choice(view: DropsView, line: Line) -> Text:
    """The green cards come first here, because a long header is cut off."""
    header, cards = view.cards_in(line)
    offer = joined(" + ", [greens(cards), pink(header, unformatted)])
    return labelled(line.label, offer)


def score_preview(view: DropsView, move: str) -> Text:
    """Only for games with hints: it is all that the computer knows at its normal level."""
    hand, after = view.hands[view.to_move or 0], view.hand_after(parse_line(move))
    was, now = score(hand).total, score(after).total
    return phrase("Your score would go from {before} to {after}.", before=was, after=now)


def score_change(view: DropsView, number: int) -> Text:
    """What a turn did to its player's score, with the rule behind each part."""
    in_full = score_words.change_in_full(*_hands_around(view, number))
    return lines(took(view, number), in_full)


def took(view: DropsView, number: int, name: str | None = None) -> Text:
    """A turn's cards, points and news. With no `name`, it is said to whoever played it."""
    turn, (before, after) = view.turns[number], _hands_around(view, number)
    header, cards = pink_name(turn.header), emoji(turn.greens)
    change, news = score(after).total - score(before).total, _fed_news(before, after)
    points = joined("", ["+" * (change > 0), plural("{n} point", "{n} points", change)])
    values = {"cards": together(header, cards), "points": points}
    terse = joined(" ", [header, cards, as_sentence(signed(change)), news])
    if name is None:
        full = phrase("You took {cards}: {points}.", **values)
    else:
        # Translators: as in "Ann took Pip with 🥕 🍎 💩: +4 points." Keep it short.
        full = phrase("{name} took {cards}: {points}.", name=name, **values)
        terse = labelled(name, terse)
    return within(TURN_LINE, sentences(full, news), terse)


def _fed_news(before: Hand, after: Hand) -> Text | None:
    fed = [after.bunnies[place] for place in wants.just_fed(before, after)]
    if len(fed) == 1:
        # Translators: keep it short. The bunny may be of either sex, so "Pip eats!" may be easier.
        return phrase("{bunny} is fed!", bunny=pink_name(fed[0]))
    return plural("{n} bunny is fed!", "{n} bunnies are fed!", len(fed)) if fed else None


def _hands_around(view: DropsView, number: int) -> list[Hand]:
    """The cards of a turn's player, before it and after it."""
    seat = view.turns[number].seat
    earlier = sum(turn.seat == seat for turn in view.turns[:number])
    return wants.hands_so_far(view, seat)[earlier : earlier + 2]


class DropsWords:
    credit = CREDITS

    def progress(self, view: DropsView) -> Text:
        return phrase("Round {round} of {rounds}", round=view.round, rounds=view.rounds)

    def goal(self, view: DropsView) -> Text:
        return phrase("Feed your bunnies, and sweep up drops with brooms. Scores dip at first.")

    def prompt(self, view: DropsView) -> Text:
        """Empty after the first round, when the buttons say enough."""
        return sentences(phrase("Take a row or a column.") if view.round == 1 else None)

    def turn(self, view: DropsView, number: int, name: str) -> Text:
        return took(view, number, name)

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
        """The scores and the six lines come early, so that the limit does not cut them."""
        totals = (str(score(hand).total) for hand in view.hands)
        each = commas(joined(" ", pair) for pair in zip(names, totals, strict=True))
        scores = phrase("Scores: {scores}.", scores=each)
        if view.to_move is None:
            return sentences(phrase("Bunny Drops result."), scores, _verdict(view, names))
        needs = [
            # Translators: as in "Bo needs 3 radishes, apple." It is their bunnies that need it.
            phrase("{name} needs {food}.", name=names[seat], food=items(missing))
            for seat in (*range(view.to_move, len(names)), *range(view.to_move))
            if (missing := wants.closest_to_fed(view.hands[seat]).missing)
        ]
        parts = [_heading(view, names[view.to_move]), scores, _offers(view, unformatted), *needs]
        if sum(map(len, parts)) > _ALT_TEXT:
            parts[2] = _offers(view, None)
        for extra in filter(None, _holdings(view.hands[view.to_move])):
            if sum(map(len, parts)) + len(extra) <= _ALT_TEXT:
                parts.append(extra)
        return sentences(*parts)

    def result(self, view: DropsView, names: Sequence[str]) -> Text:
        outcome = view.outcome_so_far()
        scores = (labelled(names[n], str(outcome.scores[n])) for n in first_to_last(outcome.places))
        ties = score_words.ties_broken(outcome, names)  # the verdict has the first
        return lines(bold(_verdict(view, names)), *map(bold, scores), *map(small, ties))


def coach_says(view: DropsView, names: Sequence[str], reply: str) -> Text:
    """It shares a phone's screen with the board and its buttons."""
    words = DropsWords()
    if not view.turns:
        heading = phrase("**Practice** against the computer (easy). Only you can see it.")
        return lines(heading, words.goal(view), words.prompt(view), small(words.progress(view)))
    own = len(view.turns) - len(names)  # the player is in seat 0
    if view.to_move is not None:
        return lines(score_change(view, own), reply, small(words.progress(view)))
    offer = phrase(
        "Ready for a real game? Challenge a friend with `/drops new with:`, or pick a level "
        "with `/drops new computer:`."
    )
    return lines(took(view, own), reply, words.result(view, names), offer)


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
    if not outcome.winners:
        return NOBODY_WINS
    winners = listed(names[seat] for seat in outcome.winners)
    points = outcome.scores[outcome.winners[0]]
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
    tie = outcome.tie_break
    return sentences(won, tie and phrase("The tie-break decided: {rule}.", rule=tie))


def hand_text(hand: Hand, name: str, finished: bool = False) -> Text:
    """A player's cards, their best feeding and the score that it gives."""
    now, (meals, leftovers) = score(hand), wants.feeding(hand)
    title = phrase("**{name}: score {score}**", name=name, score=now.total)
    if hand == Hand():
        return lines(title, phrase("No cards yet."))
    entries = [
        (_serving(each, meal), each.points)
        for each, meal in zip(wants.as_scored(hand).servings, meals, strict=True)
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
        _bunnies(wants.as_scored(hand).servings, unformatted),
        as_sentence(score_words.sums(now)) if score_words.terms(now) else None,
    )


def still_needed(hand: Hand) -> Text | None:
    missing = wants.closest_to_fed(hand).missing
    return phrase("Still needed: {food}.", food=items(missing)) if missing else None


def _holdings(hand: Hand) -> list[Text | None]:
    """The rest of the mover's plaque, the most useful first."""
    now, spare = score(hand), wants.closest_to_fed(hand).spare
    tags = commas(COLOUR_NAMES[bunny.tag] for bunny in hand.bunnies)
    return [
        phrase("Spare: {food}.", food=greens(spare)) if spare else None,
        plural("{n} unswept drop.", "{n} unswept drops.", now.unswept) if now.unswept else None,
        phrase("Tags so far: {colours}.", colours=tags) if now.bonus else None,
    ]


def _serving(serving: wants.Serving, meal: Sequence[Green]) -> Text:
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


def _bunnies(servings: Iterable[wants.Serving], tidy: Tidy) -> Text:
    """A sentence on each."""
    named = ((pink_name(each.bunny, tidy), each.lacks) for each in servings)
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
    if not wants.food_must_move(hand):
        return None
    hungry = [each for each in wants.closest_to_fed(hand).servings if each.lacks]
    # Translators: before what each bunny would lack if cards went where they help most.
    return sentences(phrase("If food moves between bunnies:"), _bunnies(hungry, plain))
