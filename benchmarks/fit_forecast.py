"""Fit the forecast that `hard` plays by: python -m benchmarks.fit_forecast

The networks are fitted from the last turn back. A hand with n turns left is worth the best of the
six lines that its owner met next, judged by the network for n - 1 turns, or by the rules for 0.
A first pass learns from `normal`'s games; a second from games played by the first pass.
Half the games use random decks, so that the forecast holds for other people's cards.

After a change to the deck alone, `--refit` is enough: one short pass that starts from the weights
as they are. A tenth of its choices are held back, to print the error before and after.

A whole fit takes about half an hour, and `--refit --games 6000` about six minutes. The shipped
weights are a whole fit on another deck, refitted to the shipped one. The fit uses floating point,
so another machine may give slightly different weights.
"""

import argparse
import json
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.playing import play, random_deck
from bot.components.shipped import shipped_deck
from bot.engine.drops.lines import LINES
from bot.engine.drops.position import ROUNDS
from bot.engine.drops.scoring import Hand, score
from bot.opponents.drops.forecast import UNIT, WEIGHTS_FILE, Network, describe
from bot.opponents.drops.player import choose_line
from bot.opponents.drops.unseen import Odds, Unseen
from bot.opponents.levels import Level

UNITS = 48
STEPS, RATE = 12_000, 0.006
REFIT_STEPS, REFIT_RATE = 2_000, 0.001
"""Gentle, so that a few new games do not wipe out what many taught."""
BATCH = 128
LEVEL_WEIGHT = 0.15
"""How much the six lines' common error counts, beside their differences, which decide the move."""


class Choice(NamedTuple):
    hand: Hand
    lines: list
    odds: Odds


def any_deck(rng):
    def weights(count, evenness):
        return [rng.gammavariate(evenness, 1) + 1e-9 for _ in range(count)]

    def chance(usual, most):
        return rng.uniform(0, most if rng.random() < 0.25 else usual)

    kinds = rng.choice((1, 2, 2, 3, 4, 5, 5, 5, 5, 5, 5, 5))
    return random_deck(
        rng,
        foods=weights(kinds, 12) + [0] * (5 - kinds),
        needs=weights(5, rng.choice((0.2, 2, 2))),
        brooms=chance(0.25, 0.75),
        drops=chance(0.3, 0.55),
        wilds=chance(0.18, 0.45),
        amounts=[w * bias for w, bias in zip(weights(3, 3), (6, 3, 1), strict=True)],
        tags=weights(8, rng.choice((1, 50))),
    )


def choice_in(view):
    lines = [view.cards_in(line) for line in LINES]
    return Choice(view.hands[view.to_move], lines, Unseen(view).odds())


def choose_by(networks, view, level, rng):
    if level is not Level.HARD or not networks or view.is_last_round:
        return choose_line(view, Level.NORMAL, rng)
    hand, lines, odds = choice_in(view)
    network = networks[view.rounds - view.round - 1]
    values = [network(describe(hand.plus(*cards), odds)) + rng.gauss(0, 0.7) for cards in lines]
    return LINES[np.argmax(values)]


def gather(games, networks, name):
    """By the turns left after a choice: that choice, and the same player's next."""
    pairs = {left: [] for left in range(1, max(ROUNDS.values()))}
    for game in range(games):
        rng = Random(f"{name} {game}")
        deck = any_deck(rng) if game % 2 else shipped_deck()
        seats = rng.choices(list(ROUNDS), (24, 3, 3, 1, 1))[0]
        levels = rng.choices((Level.HARD, Level.NORMAL), (5, 1), k=seats)
        *views, end = play(deck, levels, f"{name} {game}", partial(choose_by, networks))
        for seat in rng.sample(range(seats), 2):
            for turn, pair in enumerate(pairwise(map(choice_in, views[seat::seats])), 1):
                pairs[end.rounds - turn].append(pair)
    return pairs


def examples(pairs, later):
    """The features of each choice's six hands, and what each hand went on to be worth."""
    features, worths = [], []
    for now, then in pairs:
        hands = [now.hand.plus(*cards) for cards in now.lines]
        features.append(np.array([describe(hand, now.odds) for hand in hands], np.float32))
        worths.append(
            [max(later(hand.plus(*cards), then.odds) for cards in then.lines) for hand in hands]
        )
    return np.array(features), np.array(worths, np.float32)


def unpacked(fitted):
    return [np.array(fitted[name]) / UNIT for name in ("weights", "biases", "out", "base")]


def error_of(fitted, features, worths):
    """In points: the root mean square of the error in the differences between the six lines."""
    weights, biases, out, _ = unpacked(fitted)
    error = features[..., 0] + np.maximum(features @ weights + biases, 0) @ out - worths
    return np.sqrt(error.var(axis=1).mean())


def fit(features, worths, rng, start=None):
    """The arguments of a Network, by Adam with weight decay, from `start` or from noise."""
    to_come = worths - features[..., 0]
    mean, spread = features.mean(axis=(0, 1)), features.std(axis=(0, 1)) + 0.1
    inputs = (features - mean) / spread
    shapes = ((len(mean), UNITS), UNITS, UNITS, 1)
    params = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    weights, biases, out, base = params
    base += to_come.mean()
    steps, top_rate, decay = STEPS, RATE, 2_000 / len(inputs)
    if start:
        weights[:], biases[:], out[:], base[:] = unpacked(start)
        biases += mean @ weights
        weights *= spread[:, None]
        steps, top_rate, decay = REFIT_STEPS, REFIT_RATE, 0
    moments = [(np.zeros_like(p), np.zeros_like(p)) for p in params]
    for step in range(steps):
        batch = rng.integers(len(inputs), size=BATCH)
        x = inputs[batch].reshape(-1, len(mean))
        hidden = np.maximum(x @ weights + biases, 0)
        error = (hidden @ out + base).reshape(BATCH, -1) - to_come[batch]
        error = (error - (1 - LEVEL_WEIGHT) * error.mean(axis=1, keepdims=True)).ravel()
        back = np.outer(error, out) * (hidden > 0)
        slopes = (x.T @ back, back.sum(axis=0), error @ hidden, error.sum())
        rate = top_rate * min(step / 300, 1 - step / steps)
        for param, slope, (first, second) in zip(params, slopes, moments, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            param -= rate * first / (np.sqrt(second) + 1e-6)
        weights *= 1 - rate * decay
        out *= 1 - rate * decay
    # Fold the scaling into the weights, so that the network reads the features as they are.
    fitted = {
        "weights": weights / spread[:, None],
        "biases": biases - (mean / spread) @ weights,
        "out": out,
        "base": base[0],
    }
    return {name: np.rint(value * UNIT).astype(int).tolist() for name, value in fitted.items()}


def refit(features, worths, rng, start):
    held = len(features) // 10
    fitted = fit(features[held:], worths[held:], rng, start)
    before, after = (error_of(each, features[:held], worths[:held]) for each in (start, fitted))
    print(f"Error on {held} choices held back: {before:.4f} before, {after:.4f} after")
    return fitted


def fit_all(pairs, starts=None):
    fitted, rng = [], np.random.default_rng(0)

    def later(hand, odds):
        return network(describe(hand, odds)) if fitted else score(hand).total

    for left, choices in pairs.items():
        data = examples(choices, later)
        fitted.append(refit(*data, rng, starts[left - 1]) if starts else fit(*data, rng))
        network = Network(**fitted[-1])
        print(f"{left} turns left: fitted on {len(choices)} choices", flush=True)
    return fitted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=24_000, help="in the second pass")
    parser.add_argument("--refit", action="store_true", help="start from the weights as they are")
    args = parser.parse_args()
    if args.refit:
        first, name = json.loads(WEIGHTS_FILE.read_bytes()), "refit"
    else:
        first, name = fit_all(gather(args.games // 10, [], "first fit")), "second fit"
    pairs = gather(args.games, [Network(**fitted) for fitted in first], name)
    second = fit_all(pairs, first if args.refit else None)
    lines = ",\n".join(json.dumps(fitted, separators=(",", ":")) for fitted in second)
    WEIGHTS_FILE.write_text(f"[\n{lines}\n]\n")


if __name__ == "__main__":
    main()
