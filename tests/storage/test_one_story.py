"""However a game ends, its result, the profiles, the lists, the league and the ratings agree."""

import re
import shutil
import sqlite3
from contextlib import closing
from itertools import permutations

import pytest

from bot.leagues.rules import standings
from bot.profiles.messages import finished_message
from bot.profiles.model import Tally
from bot.profiles.store import ProfileStore
from bot.storage.database import Database
from bot.storage.migrations import migrate
from bot.tables.messages import board
from bot.tables.messages.endings import ended_early
from bot.tables.model import Presence, Status
from bot.tables.rules import ratings, seating
from bot.tables.schema import results, seats
from bot.tables.store import TableStore
from tests.storage.databases import KEPT
from tests.tables.endings import SUBSTITUTE, played_game
from tests.tables.kit import NOW

LAST = 99
FEW_AND_MANY = [range(42), pytest.param(range(42, 630), marks=pytest.mark.thorough)]


def is_cooperative(table):
    return table.options.mode == "cooperative"


def expected_places(played):
    """By account, or by name for a computer. From the notes and the engine, not the verdict."""
    table, view = played.table, played.table.position.view
    binding = view.turns_done >= len(table.seats) and not is_cooperative(table)
    if view.to_move is not None and (played.ending == "moderator" or not binding):
        return {}
    places = dict.fromkeys(played.gone, LAST)
    if played.ending == "cut off":
        return places
    had_turn, rest = {turn.seat for turn in view.turns}, {}
    for number, (seat, place) in enumerate(
        zip(table.seats, view.outcome_so_far().places, strict=True)
    ):
        who = seat.user_id
        idle = number in had_turn and who not in played.moved
        if who and (not seat.by_person or who == played.ended_by or idle):
            places[who] = LAST
        else:
            rest[who or seat.name] = place
    return places | {who: 1 + sum(p < own for p in rest.values()) for who, own in rest.items()}


def tally(own, other):
    return Tally(own < other, own > other or own == LAST, own == other != LAST)


def check_result(table, places, winners, changes):
    text = board.words_of(table, NOW, changes).content
    names = {row.user_id or row.name: table.name_of(row) for row in table.everyone}
    note = "".join(re.findall("to the end: (.*)", text))
    assert {who for who in places if names[who] in note} == {w for w in places if places[w] == LAST}
    assert ("Ratings:" in text) == bool(changes)
    if table.status is Status.ENDED or is_cooperative(table):
        return
    verdict = re.search(r"\*\*(.*)(wins|share the win)", text)[1]
    assert {who for who in places if names[who] in verdict} == winners
    assert verdict in board.alt_text(table, table.view)
    scores = table.position.view.outcome_so_far().scores
    assert all(f"{name}: {n}" in text for name, n in zip(table.names, scores, strict=True))
    labels = [button.label for row in board.controls(table).rows for button in row]
    assert ("Review" in labels) == (table.game == "drops")


async def check_profiles(store, table, places, winners):
    people = {row.user_id for row in table.everyone if row.user_id}
    for who in people:
        totals = [(t.played, t.won, t.left) for t in await store.totals(table.guild_id, who)]
        assert totals == ([(1, who in winners, places[who] == LAST)] if who in places else [])
    people &= places.keys()
    for who in people:
        (finish,) = [f for f in await store.finished(who, 999) if f.game_key == table.key]
        word = f"place {places[who]} of" if not is_cooperative(table) else "no win"
        word = "**won**" if who in winners else "left early" if places[who] == LAST else word
        assert word in finished_message([(table, finish)], ()).content
        if computers := [seat.name for seat in table.seats if seat.user_id is None]:
            against = await store.against_computers(table.guild_id, who, table.game)
            assert against["normal"] == tally(places[who], min(places.get(c, 1) for c in computers))
    for who, other in permutations(people, 2):
        wanted = Tally() if is_cooperative(table) else tally(places[who], places[other])
        assert await store.between(table.guild_id, who, other) == wanted


def check_league(table, places, winners):
    earned = standings.results_of(table)
    assert bool(earned) == (table.status is Status.FINISHED)
    earned = dict(zip((seat.user_id for seat in table.seats), earned, strict=False))
    assert {who for who in earned if earned[who].won} == winners
    for who, other in permutations(earned, 2):
        own, others = earned[who], earned[other]
        if places[who] == LAST:
            assert own.halves == 0 and own.score <= others.score and own.margin <= others.margin
        else:
            assert (own.halves >= others.halves) == (places[who] <= places[other]) or not own.halves


def check_ratings(played, places, changes):
    rivals = played.moved - {SUBSTITUTE.id}
    assert changes.keys() <= rivals and len(changes) != 1
    assert not changes or played.ending != "cut off"
    gains = {who: change.after - change.before for who, change in changes.items()}
    for who, other in permutations(gains, 2):
        assert (gains[who] > gains[other]) == (places[who] < places[other])
    assert all(gains[who] == -ratings.STEP / 2 for who in gains if places[who] == LAST)


@pytest.mark.parametrize("seeds", FEW_AND_MANY)
async def test_every_view_of_a_game_tells_the_same_story(database, seeds):
    tables, profiles, seen = TableStore(database), ProfileStore(database), set()
    for seed in seeds:
        print("seed", seed)
        played = played_game(seed)
        await tables.save(played.table)
        table, places = await tables.get(played.table.key), expected_places(played)
        table.terms = played.table.terms
        beaten = is_cooperative(table) and not table.position.view.outcome_so_far().winners
        winners = {who for who, place in places.items() if place == 1 and not beaten}
        placings = await tables.rated_places(table.guild_id, table.game, 9)
        changes = ratings.last_changes(ratings.tracks(placings), table.key)
        check_result(table, places, winners, changes)
        await check_profiles(profiles, table, places, winners)
        check_ratings(played, places, changes)
        if table.league:
            check_league(table, places, winners)
        seen |= {played.ending, bool(changes)}
    assert len(seen) == 9, "every ending, rated and not"


def as_schema_0003_had_it(table):
    """What differs in the game's row, and in each of its people's."""
    outcome, early, size = (
        table.position.view.outcome_so_far(),
        ended_early(table),
        len(table.seats),
    )
    ender = early and table.news[-1].by is not None and table.others[table.news[-1].by].user_id
    people = []
    for number, row in enumerate(table.everyone):
        old = dict.fromkeys(("place", "score", "won", "rated_place"))
        old["newcomer"] = not row.rated and table.has_moved(row)
        if number < size and not early:
            old["place"], old["score"] = outcome.places[number], outcome.scores[number]
            old["won"] = number in outcome.winners
        if table.rated and not old["newcomer"] and row.presence is not Presence.ACTED:
            stayed = row.by_person and row.user_id != ender
            old["rated_place"] = outcome.places[number] if stayed else size + 1
        people.append(old)
    return {"status": "ended" if early else "finished", "stays_rated": True}, people


def copy_rows(new, old, name, where, key, changes):
    columns = {row["name"] for row in old.execute(f"PRAGMA table_info({name})")}
    rows = new.execute(f"SELECT * FROM {name} WHERE {where} = ? ORDER BY rowid", [key])
    for row, changed in zip(rows, changes, strict=True):
        values = {column: row[column] for column in columns & set(row.keys())} | changed
        marks = ", ".join("?" * len(values))
        old.execute(
            f"INSERT INTO {name} ({', '.join(values)}) VALUES ({marks})", [*values.values()]
        )


@pytest.mark.parametrize("seeds", FEW_AND_MANY)
async def test_an_upgrade_gives_old_games_the_verdicts_that_new_ones_get(tmp_path, seeds):
    new, old = (Database(f"sqlite:///{tmp_path / name}") for name in ("new.db", "old.db"))
    await migrate(new.url)
    shutil.copy(KEPT / "0003.sqlite", tmp_path / "old.db")
    tables = [
        each.table
        for each in map(played_game, seeds)
        if each.table.status is Status.FINISHED and each.ending != "lost thread"
        if each.ending != "player" or each.table.rated  # it was promised to have no result
    ]
    before = {table.key: as_schema_0003_had_it(table) for table in tables}
    for table in tables:
        winner = next((seat for seat in table.seats if seat.won), None)
        if winner and winner.user_id and table.guild_id % 2 and not table.league:
            seating.forget(table, NOW, winner.user_id)  # afterwards, which is not giving up
        await TableStore(new).save(table)
    with (
        closing(sqlite3.connect(tmp_path / "new.db")) as source,
        closing(sqlite3.connect(tmp_path / "old.db")) as target,
        target,
    ):
        source.row_factory = target.row_factory = sqlite3.Row
        for table in tables:
            game, people = before[table.key]
            copy_rows(source, target, "games", "key", table.key, [game])
            copy_rows(source, target, "seats", "game_key", table.key, people)
    await migrate(old.url)
    for each in (seats, results):
        rows = each.select().where(each.c.game_key.in_([table.key for table in tables]))
        rows = rows.order_by(*each.primary_key)
        assert await old.read(rows) == await new.read(rows) != []
    for table in tables:
        upgraded = await TableStore(old).get(table.key)
        assert (upgraded.status, upgraded.rated) == (table.status, table.rated)
    await new.close()
    await old.close()
