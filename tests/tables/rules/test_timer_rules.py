"""Reminders, deadlines, holidays and expiry."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.settings.model import Preferences
from bot.tables.model import Status
from bot.tables.rules import clock, endings, lifecycle, timers
from tests.tables.kit import ANN, BO, MOD, NOW, later, notified, play, post, start

NIGHTS = {"quiet_from": 22 * 60, "quiet_until": 7 * 60}


def set_up(table, now, **changes):
    """Ann changes her settings."""
    old = table.preferences_of(ANN.id)
    table.preferences[ANN.id] = replace(old, **changes)
    clock.follow_settings(table, now, ANN.id, old)
    post(table, now)


def hours_of_notes(table, until):
    """Wake the table whenever its timer asks, and give the hours at which Ann is notified."""
    found = []
    while (now := table.due_at) < until:
        timers.remind(table, now)
        found += [(now - NOW) / timedelta(hours=1) for who in notified(table, now) if who == ANN.id]
    return found


@pytest.mark.parametrize(
    ("pace", "reminders", "deadline"),
    [("relaxed", [36, 72], None), ("daily", [18], later(days=1)), ("live", [], later(minutes=5))],
)
def test_each_pace_has_its_reminders_and_its_deadline(pace, reminders, deadline):
    table = start(pace=pace)
    assert clock.deadline(table) == deadline
    assert hours_of_notes(table, deadline or later(days=29)) == reminders


def test_reminders_that_fall_due_together_become_one():
    table = start()
    timers.remind(table, later(days=5))
    assert notified(table, later(days=5)) == [ANN.id]
    assert hours_of_notes(table, later(days=29)) == []


def test_a_reminder_waits_for_the_morning():
    table = start()
    set_up(table, NOW, **NIGHTS)
    assert hours_of_notes(table, later(days=29)) == [36, 79]


@pytest.mark.parametrize(("pace", "deadline"), [("daily", {"hours": 40}), ("live", {"minutes": 5})])
def test_quiet_hours_stop_the_daily_clock_but_not_the_live_one(pace, deadline):
    table = start(pace=pace)
    set_up(table, NOW, **NIGHTS)
    assert clock.deadline(table) == later(**deadline)


def test_a_holiday_stops_the_clock_where_it_stands():
    table = start(pace="daily")
    set_up(table, later(hours=10), away_until=later(days=5))
    assert clock.deadline(table) == later(days=5, hours=14)


@pytest.mark.parametrize("reminders", [True, False])
def test_a_turn_that_waited_through_a_holiday_notifies_when_its_clock_starts_again(reminders):
    table = start()
    set_up(table, later(hours=1), away_until=later(hours=100), reminders=reminders)
    assert hours_of_notes(table, later(hours=120)) == [100]


def test_a_holiday_that_ends_in_the_night_notifies_in_the_morning():
    table = start()
    set_up(table, NOW, away_until=later(hours=48), **NIGHTS)
    assert hours_of_notes(table, later(hours=70)) == [55]


def test_another_players_holiday_neither_notifies_the_mover_nor_moves_their_deadline():
    table = start(pace="daily")
    table.preferences[BO.id] = Preferences(away_until=later(hours=2))
    post(table)
    assert hours_of_notes(table, later(hours=17)) == []
    assert clock.deadline(table) == later(hours=24)


@pytest.mark.parametrize(
    ("outages", "deadline"),
    [([(2, 5)], 27), ([(2, 5), (4, 6)], 28), ([(-5, 1)], 25), ([(-5, -1)], 24)],
    ids=["one", "overlapping", "across the start", "before the turn"],
)
def test_downtime_is_given_back_to_the_turn_once(outages, deadline):
    table = start(pace="daily")
    table.outages = tuple((later(hours=a), later(hours=b)) for a, b in outages)
    assert clock.deadline(table) == later(hours=deadline)


def test_posting_the_board_afresh_buys_no_time():
    table = start(pace="live")
    lifecycle.repost(table, later(minutes=4))
    assert notified(table, later(minutes=4)) == [] and clock.deadline(table) == later(minutes=5)


def test_a_game_is_shelved_thirty_days_after_its_last_move():
    table = start()
    play(table, now=later(days=5))
    assert timers.expires_at(table) == later(days=35)
    timers.expire(table, later(days=35))
    assert table.status is Status.SHELVED and table.held_channel is None
    assert timers.expires_at(table) is None


@pytest.mark.parametrize(("back", "shelved"), [(20, 30), (35, 38), (90, 63)])
def test_a_holiday_puts_off_shelving_until_three_days_after_it_but_not_for_ever(back, shelved):
    table = start()
    set_up(table, NOW, away_until=later(days=back))
    assert timers.expires_at(table) == later(days=shelved)


@pytest.mark.parametrize(("by", "deleted"), [(MOD, later(days=30)), (ANN, None)])
def test_an_ended_game_is_deleted_after_thirty_days_unless_it_is_rated(by, deleted):
    table = start()
    play(table, 2)
    endings.end(table, NOW, by, by is MOD)
    assert timers.expires_at(table) == deleted
