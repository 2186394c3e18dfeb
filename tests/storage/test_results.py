"""The results that profiles are made from."""

from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from bot.chat.model import Venue
from bot.profiles.model import Tally, Totals
from bot.profiles.store import ProfileStore
from bot.runtime.workers import Workers
from bot.tables.leaderboards import Ratings
from bot.tables.model import Options, Presence, Seat, Status
from bot.tables.rules import ratings
from bot.tables.store import TableStore
from bot.tables.table import Table

ANN, BO, GUILD = 1, 2, 5 << 22


def seat(who, place=None, **more):
    """A person by their id, or a computer by its level."""
    whose = {"level": who} if isinstance(who, str) else {"user_id": who}
    verdict = {"place": place, "score": place and 9 - place, "won": place == 1}
    return Seat(f"Seat {who}", rated=bool(place), **verdict | whose | more)


@pytest.fixture
def add(database):
    numbers = count()

    async def add(*seats, **more):
        now = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=next(numbers))
        times = dict.fromkeys(("created_at", "moved_at", "clock_since"), now)
        usual = {"game": "drops", "guild_id": GUILD, "status": Status.FINISHED, "channel_id": 1}
        table = Table(key=f"{now:%d%H}", seats=list(seats), **times | usual | more)
        await TableStore(database).save(table)
        return table

    return add


@pytest.fixture
async def history(add):
    await add(seat(ANN, 1), seat(BO, 2), seat("hard", 3))
    await add(seat(ANN, 2), seat("hard", 1), seat("hard", 4), seat("easy", 2))
    await add(seat(ANN, 3, gave_up=True), seat(BO, 1), seat("easy", 2))
    await add(seat(ANN, 2), seat(ANN, 1, guest=True), others=[seat(BO, presence=Presence.ACTED)])
    await add(seat(ANN, 1), others=[seat(BO, 2, presence=Presence.REPLACED, gave_up=True)])
    await add(seat(ANN, 2, gave_up=True), seat(BO, 1))
    together = {"game": "happy", "options": Options("cooperative")}
    await add(seat(ANN, 1), seat(BO, 1), **together)
    helpers = [seat(who, 1, presence=Presence.HELPED) for who in (ANN, BO)]
    await add(
        seat("normal", 1), others=helpers, game="happy", options=Options("cooperative", anyone=True)
    )
    await add(seat(ANN, 1), seat(BO, 2), seat("hard", 3), guild_id=GUILD + 1)
    await add(seat(ANN, 1), seat("hard", 2), venue=Venue.PRIVATE)
    await add(seat(ANN), seat(BO), status=Status.ENDED)


@pytest.mark.usefixtures("history")
async def test_records_count_places_on_this_server_and_leaving_is_a_loss(database):
    store = ProfileStore(database)
    assert await store.against_computers(GUILD, ANN, "drops") == {
        "easy": Tally(0, 1, 1),
        "normal": Tally(),
        "hard": Tally(1, 1),
    }
    assert await store.between(GUILD, ANN, BO) == Tally(2, 2)
    assert await store.totals(GUILD, ANN) == [
        Totals("drops", None, 6, 2, 8, left=2),
        Totals("happy", "cooperative", 2, 2, 8),
    ]
    assert [each.place for each in await store.finished(ANN, 5)] == [1, 1, 1, None, 1]


async def test_ratings_are_worked_out_again_only_when_the_results_change(
    database, add, monkeypatch
):
    tables, workers, runs, tracks = TableStore(database), Workers(), [], ratings.tracks
    monkeypatch.setattr(ratings, "tracks", lambda placings: runs.append(1) or tracks(placings))
    service = Ratings(tables, workers)

    async def board():
        return [(r.name, r.games) for r in await service.leaderboard(GUILD, "drops")]

    await service.changes(await add(seat(ANN, 1), seat(BO, 2), rated=True))
    await tables.rename(ANN, GUILD, "Annie", "")
    assert await board() == [("Annie", 1), ("Seat 2", 1)] and len(runs) == 1
    await add(seat(ANN, 1), seat(BO, 2), rated=True)  # as by another process
    assert await board() == await board() == [("Seat 1", 2), ("Seat 2", 2)] and len(runs) == 2
    await tables.forget_results(BO)
    assert await board() == [("Seat 1", 2)]
    await workers.close()


async def test_ratings_that_are_carried_on_are_those_worked_out_afresh(database, add, monkeypatch):
    monkeypatch.setattr(ratings, "MAX_GAMES", 9)
    monkeypatch.setattr(ratings, "DROPPED_AT_ONCE", 3)
    tables, workers, counted = TableStore(database), Workers(), []
    running = Ratings(tables, workers)
    for number in range(14):
        winner, loser = (ANN, BO) if number % 3 else (BO, ANN)
        table = await add(seat(winner, 1), seat(loser, 2), rated=True)
        assert await running.changes(table) == await Ratings(tables, workers).changes(table)
        board = await running.leaderboard(GUILD, "drops")
        assert board == await Ratings(tables, workers).leaderboard(GUILD, "drops")
        counted.append(board[0].games)
    assert counted[7:] == [8, 9, 7, 8, 9, 7, 8]
    await tables.forget_results(BO)
    changes = await running.changes(await add(seat(ANN, 1), seat(BO, 2), rated=True))
    assert changes[BO].before == ratings.START
    await workers.close()
