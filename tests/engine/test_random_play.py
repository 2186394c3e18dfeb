"""What holds for every game in the registry, in seeded random play.

A new game adds one entry to CHECKS.
"""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.engine.drops.cards import BROOM, DROP, Card
from bot.engine.errors import BadData, IllegalMove
from bot.engine.happy.pieces import HOLES, Colour
from bot.engine.protocol import play_all
from bot.engine.records import Record, read_record, result_of, write_record
from bot.games import GAMES, RULES

LONGEST_GAME = 300


class DropsChecks:
    @staticmethod
    def assert_nothing_lost_or_doubled(deal, position):
        view = position.view
        held_pinks = [p for hand in view.hands for p in (*hand.bunnies, *[BROOM] * hand.brooms)]
        held_greens = [g for hand in view.hands for g in (*hand.food, *[DROP] * hand.drops)]
        unturned = [
            c for c, shown in zip(position.header_cards, view.headers, strict=True) if shown
        ]
        unturned += position.pile
        pinks = Counter(held_pinks + [card.pink for card in unturned])
        greens = Counter(held_greens + [green for green in view.grid if green])
        assert pinks.total() + greens.total() == len(deal.deck)
        # A card shows one side for good once it is flipped or taken; the other is out of play.
        pinks.update(card.pink for card in deal.deck[6:15])
        pinks.update(pink for turn in view.turns for pink in turn.flipped)
        assert pinks == Counter(card.pink for card in deal.deck)
        greens.update(card.green for card in unturned)
        assert greens <= Counter(card.green for card in deal.deck)

    @staticmethod
    def with_other_secrets(deal, position, rng):
        dealt = len(deal.deck) - position.view.pile_size
        # By identity: the deck holds cards that are alike.
        face_down = {id(card) for card in (*position.header_cards, *position.pile)}
        pinks, greens = map(list, zip(*deal.deck, strict=True))
        shuffle_at(pinks, range(dealt + 1, len(pinks)), rng)
        shuffle_at(greens, [n for n, card in enumerate(deal.deck) if id(card) in face_down], rng)
        return replace(deal, deck=tuple(map(Card, pinks, greens)))


class HappyChecks:
    @staticmethod
    def assert_nothing_lost_or_doubled(deal, position):
        view = position.view
        planted = [deal.garden.carrots[HOLES.index(hole)] for hole in view.planted]
        pulled = [carrot for line in view.lines for carrot in line]
        assert Counter(planted + pulled) == Counter(deal.garden.carrots)

    @staticmethod
    def with_other_secrets(deal, position, rng):
        carrots, rolled = list(deal.garden.carrots), len(position.view.turns)
        shuffle_at(carrots, map(HOLES.index, position.view.planted), rng)
        rolls = deal.rolls[:rolled] + tuple(rng.choice([*Colour]) for _ in deal.rolls[rolled:])
        return replace(deal, garden=replace(deal.garden, carrots=tuple(carrots)), rolls=rolls)


CHECKS = {"drops": DropsChecks, "happy": HappyChecks}


def shuffle_at(items, places, rng):
    places = list(places)
    for place, item in zip(
        places, rng.sample([items[n] for n in places], len(places)), strict=True
    ):
        items[place] = item


def line_ups():
    for name, rules in RULES.items():
        for mode in rules.modes or [None]:
            for seats in rules.seat_range(mode):
                yield name, mode, seats


@pytest.fixture(
    scope="module",
    params=[(*line_up, seed) for line_up in line_ups() for seed in range(3)],
    ids=lambda p: f"{p[0]}-{p[1]}-{p[2]}-seats-seed-{p[3]}",
)
def played(request):
    """A record of a random game, and every position in it."""
    name, mode, seats, _ = request.param
    rng = Random(str(request.param))
    deal = GAMES[name].components().deal(seats, mode, rng)
    positions = [deal.start()]
    while (moves := positions[-1].view.legal_moves()) and len(positions) < LONGEST_GAME:
        positions.append(positions[-1].play(rng.choice(moves)))
    players = tuple(f"Player {seat}" for seat in range(seats))
    return Record(name, players, deal, positions[-1].moves, salt="pepper"), positions


def test_a_game_ends_and_has_an_outcome_only_then(played):
    record, (*earlier, end) = played
    assert all(p.view.outcome() is None and p.view.to_move is not None for p in earlier)
    assert end.view.to_move is None
    outcome = end.view.outcome()
    assert len(outcome.scores) == len(outcome.places) == len(record.players)
    assert all(outcome.places[seat] == 1 for seat in outcome.winners)
    with pytest.raises(IllegalMove):
        end.play(record.moves[-1])


def test_play_goes_round_the_seats_a_turn_at_a_time(played):
    record, positions = played
    turns = positions[-1].view.turns
    assert [turn.seat for turn in turns] == [n % len(record.players) for n in range(len(turns))]
    done = dict.fromkeys(position.view.turns_done for position in positions)
    assert list(done) == [*range(len(turns) + 1)]


def test_no_card_or_carrot_is_lost_or_doubled(played):
    record, positions = played
    for position in positions:
        CHECKS[record.game].assert_nothing_lost_or_doubled(record.deal, position)


def test_the_view_and_what_a_log_could_show_are_the_same_whatever_is_hidden(played):
    record, positions = played
    rng = Random(0)
    for position in positions[:: len(positions) // 3]:
        other_deal = CHECKS[record.game].with_other_secrets(record.deal, position, rng)
        twin = play_all(other_deal.start(), position.moves)
        assert other_deal != record.deal or position is positions[-1]
        assert twin.view == position.view
        assert (repr(twin), repr(other_deal)) == (repr(position), repr(record.deal))


def test_a_record_replays_to_the_same_result_wherever_it_stops(played):
    record, positions = played
    for position in (positions[0], positions[len(positions) // 2], positions[-1]):
        saved = replace(record, moves=position.moves)
        loaded = read_record(write_record(saved), RULES)
        assert loaded == saved
        assert loaded.replay() == position
        assert result_of(loaded.replay()) == result_of(position)


@pytest.mark.parametrize("name", GAMES)
def test_components_survive_being_stored(name):
    components = GAMES[name].components()
    assert RULES[name].read_components(components.as_json()) == components


@pytest.mark.parametrize(("name", "mode"), dict.fromkeys(up[:2] for up in line_ups()))
def test_too_few_or_too_many_players_get_no_deal(name, mode):
    allowed = RULES[name].seat_range(mode)
    for seats in (allowed[0] - 1, allowed[-1] + 1):
        with pytest.raises(BadData, match=f"players, not {seats}"):
            GAMES[name].components().deal(seats, mode, Random(0))
