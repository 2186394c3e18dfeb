"""The time that the bot was away costs no season its days, and no member a streak."""

import time
from datetime import timedelta

import pytest

from bot.daily.service import Daily
from bot.leagues.posting import LeaguePoster
from tests.daily.playing import board, play
from tests.days import NEW_YEAR, idle, stamps, stored, utc
from tests.leagues.playing import League
from tests.server import DAY, HOUR, buttons

pytestmark = pytest.mark.usefixtures("quick_par")


@pytest.mark.parametrize("crash", [False, True])
async def test_a_season_gets_its_downtime_back_once(server, crash):
    await (league := League(server)).start(days=3)
    await server.restart(3 * DAY, crash=crash)
    await server.restart()
    assert NEW_YEAR + timedelta(days=6) in stamps(league.message)
    assert "Next season" not in buttons(league.message)
    assert [(await stored(server, thread)).moves for thread in league.threads] == [()] * 4


@pytest.mark.parametrize(
    ("back_at", "crash", "streak"),
    [("23:57", True, 2), ("20:07", False, 2), ("19:06", True, 1)],
)
async def test_a_day_with_over_two_hours_of_downtime_breaks_no_streak(
    server, back_at, crash, streak
):
    await server.wait(23 * HOUR)
    await play(server, server.ann)
    await server.wait_until(down_at := utc("01-02T18:06"))
    await server.restart((utc(f"01-02T{back_at}") - down_at).total_seconds(), crash=crash)
    await server.wait(6 * HOUR)
    assert f"Streak: {streak} day" in (await play(server, server.ann)).content


async def test_whoever_is_forgotten_while_a_league_game_opens_is_not_in_it(server, monkeypatch):
    open_thread, forgetting = LeaguePoster.open_thread, server.env.bot.services

    async def meanwhile(*given):
        monkeypatch.setattr(LeaguePoster, "open_thread", open_thread)  # only for the first game
        await forgetting.forget(server.bo.id)
        return await open_thread(*given)

    monkeypatch.setattr(LeaguePoster, "open_thread", meanwhile)
    await (league := League(server)).start()
    first = await stored(server, league.threads[0])
    assert server.bo.id not in [seat.user_id for seat in first.seats]


async def test_a_timer_that_is_slow_does_not_move_the_simulated_clock(server, monkeypatch):
    services = server.env.bot.services
    set_par = services[Daily].days.set_par

    async def slowly(*given):
        await services.workers.boards.run(time.sleep, 1.1)
        await set_par(*given)

    monkeypatch.setattr(services[Daily].days, "set_par", slowly)
    await board(server, server.ann)
    await idle(server, 0)
    assert server.env.now() == NEW_YEAR
