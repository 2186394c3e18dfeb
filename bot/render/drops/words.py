"""Bunny Drops in words."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from bot.engine.drops.cards import BROOM_NAME, DROP, Bunny, Green, Pink
from bot.engine.drops.lines import LINES, Line, parse_line
from bot.engine.drops.position import DropsView
from bot.engine.drops.scoring import UNFED_PENALTY, Hand, Score, score
from bot.engine.ranking import first_to_last, places
from bot.render.drops.wants import wants
from bot.render.markup import counted, listed
from bot.render.shapes import TAG_SHAPES
from bot.text.markup import one_line, plain

_CARD_NAME = 20
Tidy = Callable[[str, int], str]

RULES = """\
## Bunny Drops
Feed your bunnies and sweep up after them. For 2 to 6 players.
**On your turn** take a row or a column: its pink header and its three green cards. \
The crossing headers flip over to fill the gap.
- **Pink:** a bunny, with a colour tag and the food it needs, or a Broom & Dustpan.
- **Green:** food, a wild (any one food) or a Bunny Drop.

The game lasts 8, 7, 6, 5 or 5 rounds for 2, 3, 4, 5 or 6 players. **Then score:**
`+1` each food symbol on a fed bunny
`-2` each bunny that is not completely fed
`-1` each leftover food card
`+1` each swept drop (a broom sweeps three)
`-1` each unswept drop
`+3` if no tag colour repeats among your bunnies
A card feeds one bunny and is never split. The highest score wins. Ties go to most bunnies fed, \
then fewest leftover cards, then fewest unswept drops, and are then shared.

**Our own rulings:** the bot feeds your bunnies in the best possible way. A bunny takes no card \
that it could do without, and an unfed bunny takes none. Unused wilds are leftovers; unused brooms \
score nothing. The colour bonus needs a bunny. The first player is drawn at random.
-# Designed by Megan Staley, published by Tin Robot Games. \
This bot is unofficial, and its cards and art are our own."""


def _needs(needs: Iterable[str]) -> str:
    return ", ".join(f"{n} {food}" if n > 1 else food for food, n in Counter(needs).items())


def _pink(side: Pink, tidy: Tidy = plain) -> str:
    if not isinstance(side, Bunny):
        return BROOM_NAME
    return f"{tidy(side.name, _CARD_NAME)} ({side.tag}, needs {_needs(side.needs)})"


def _greens(cards: Iterable[Green]) -> str:
    return ", ".join("Bunny Drop" if card is DROP else str(card) for card in cards)


def line_text(view: DropsView, line: Line, tidy: Tidy = plain) -> str:
    header, greens = view.cards_in(line)
    return f"{_pink(header, tidy)} with {_greens(greens)}"


def line_choice(view: DropsView, line: Line) -> str:
    """The green cards come first here, because a long header is cut off."""
    header, greens = view.cards_in(line)
    return f"{line.label}: {_greens(greens)} + {_pink(header, one_line)}"


def _wants(hand: Hand) -> list[str]:
    """What stands between a hand and a better score, as the picture shows it."""
    now, (missing, spare) = score(hand), wants(hand)
    parts = (
        (missing, f"Still needed: {_needs(Counter(missing).elements())}."),
        (spare, f"Spare: {_needs(Counter(spare).elements())}."),
        (now.unswept, f"{counted(now.unswept, 'unswept drop')}."),
        (now.bonus, f"Tags so far: {', '.join(bunny.tag for bunny in hand.bunnies)}."),
    )
    return [text for present, text in parts if present]


def _sums(now: Score) -> str:
    terms = (
        (now.symbols, f"for {counted(now.fed, 'fed bunny', 'fed bunnies')}"),
        (-UNFED_PENALTY * now.unfed, f"for {now.unfed} unfed"),
        (-now.leftover, "leftover food"),
        (now.swept, "swept drops"),
        (-now.unswept, "unswept drops"),
        (now.bonus, "colour bonus"),
    )
    return " · ".join(f"{points:+} {why}" for points, why in terms if points) or "No points yet."


def hand_text(hand: Hand, name: str) -> str:
    """A player's cards, their best feeding and the score that it gives."""
    now = score(hand)
    lines = [f"**{name}: score {now.total}**"]
    for bunny, meal in zip(hand.bunnies, now.feeding.meals, strict=True):
        fate = f"eats {_greens(meal)}" if meal else "is not fed"
        points = len(bunny.needs) if meal else -UNFED_PENALTY
        lines.append(f"- {_pink(bunny)} {fate}: {points:+}")
    if now.leftover:
        lines.append(f"- Leftover: {_greens(now.feeding.leftovers)}: {-now.leftover:+}")
    if hand.drops or hand.brooms:
        lines.append(
            f"- {counted(hand.drops, 'Bunny Drop')} and {counted(hand.brooms, 'broom')}, "
            f"so {now.swept} swept and {now.unswept} not: {now.swept - now.unswept:+}"
        )
    if hand.bunnies:
        lines.append(f"- {'No' if now.bonus else 'A'} tag colour repeats: {now.bonus:+}")
    if missing := wants(hand).missing:
        lines.append(f"Still needed: {_needs(Counter(missing).elements())}.")
    return "\n".join(lines) if hand != Hand() else f"{lines[0]}\nNo cards yet."


class DropsWords:
    rules = RULES

    def progress(self, view: DropsView) -> str:
        return f"round {view.round} of {view.rounds}"

    def prompt(self, view: DropsView) -> str:
        return "Take a row or a column."

    def turn(self, view: DropsView, number: int, name: str) -> str:
        turn = view.turns[number]
        header = plain(turn.header.name, _CARD_NAME) if isinstance(turn.header, Bunny) else None
        return f"{name} took **{turn.line}**: {header or BROOM_NAME} with {_greens(turn.greens)}."

    def preview(self, view: DropsView, move: str) -> str:
        line = parse_line(move)
        hand = view.hands[view.to_move or 0]
        after = hand.plus(*view.cards_in(line))
        return (
            f"**{line.label}:** {line_text(view, line)}.\n"
            f"Your score would go from {score(hand).total} to {score(after).total}."
        )

    def describe(self, view: DropsView, names: Sequence[str]) -> str:
        hands = [hand_text(hand, name) for hand, name in zip(view.hands, names, strict=True)]
        if view.to_move is None:
            return "\n".join([self.result(view, names).partition("\n")[0], *hands])
        tags = {header.tag for header in view.headers if isinstance(header, Bunny)}
        shapes = ", ".join(f"{tag} {shape}" for tag, shape in TAG_SHAPES.items() if tag in tags)
        top = f", with {_pink(view.pile_top)} on top" if view.pile_top else ""
        return "\n".join(
            [
                f"**Bunny Drops, {self.progress(view)}.** {names[view.to_move]} to move.",
                *(f"- **{line.label}:** {line_text(view, line)}" for line in LINES),
                f"The pile has {counted(view.pile_size, 'card')}{top}.",
                *([f"-# Tags in the picture: {shapes}."] if shapes else []),
                *hands,
            ]
        )

    def alt_text(self, view: DropsView, names: Sequence[str]) -> str:
        totals = (score(hand).total for hand in view.hands)
        scores = ", ".join(f"{name} {total}" for name, total in zip(names, totals, strict=True))
        if view.to_move is None:
            return f"Bunny Drops result. {_verdict(view, names)} Scores: {scores}."
        return " ".join(
            [
                f"Bunny Drops, {self.progress(view)}, {names[view.to_move]} to move.",
                *(f"{line.label}: {line_text(view, line, one_line)}." for line in LINES),
                *_wants(view.hands[view.to_move]),
                f"Scores: {scores}.",
            ]
        )

    def result(self, view: DropsView, names: Sequence[str]) -> str:
        scores = [score(hand) for hand in view.hands]
        order = first_to_last(places([each.standing for each in scores]))
        sums = (f"**{names[s]}: {scores[s].total}**\n-# {_sums(scores[s])}" for s in order)
        return "\n".join([f"**{_verdict(view, names)}**", *sums])


def _verdict(view: DropsView, names: Sequence[str]) -> str:
    outcome = view.outcome()
    assert outcome is not None
    winners = listed(names[seat] for seat in outcome.winners)
    verb = "wins" if len(outcome.winners) == 1 else "share the win"
    points = counted(max(outcome.scores), "point")
    tie = f" The tie-break decided: {outcome.tie_break}." if outcome.tie_break else ""
    return f"{winners} {verb} with {points}!{tie}"
