"""The fitted forecast of a hand's final score."""

from random import Random
from statistics import fmean

import pytest

from benchmarks.playing import play
from bot.components.shipped import shipped_deck
from bot.opponents.drops.forecast import UNIT, Network, forecast
from bot.opponents.drops.unseen import Unseen
from bot.opponents.levels import Level


def test_the_packed_network_gives_what_plain_arithmetic_gives():
    rng = Random(0)

    def numbers(count, size):
        return [rng.randint(-size, size) for _ in range(count)]

    for _ in range(50):
        weights = [numbers(8, UNIT) for _ in range(20)]
        biases, out, features = numbers(8, UNIT), numbers(8, UNIT), numbers(20, 200)
        expected = features[0] + 3
        for unit in range(8):
            level = biases[unit] + sum(
                x * row[unit] for x, row in zip(features, weights, strict=True)
            )
            expected += max(0, level) * out[unit] / UNIT**2
        assert Network(weights, biases, out, 3 * UNIT)(features) == pytest.approx(expected)


@pytest.mark.thorough
def test_forecasts_are_near_the_scores_that_hard_goes_on_to_make():
    errors = []
    for game in range(10):
        views = play(shipped_deck(), [Level.HARD] * 2, f"forecast {game}")
        halfway, scores = views[8], views[-1].outcome().scores
        for hand, final in zip(halfway.hands, scores, strict=True):
            errors.append(forecast(hand, 4, Unseen(halfway).odds()).final - final)
    assert abs(fmean(errors)) < 2
    assert fmean(map(abs, errors)) < 3.5
