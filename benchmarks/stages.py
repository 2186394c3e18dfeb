"""The CPU time of each stage of a move, measured apart from Discord."""

from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime
from time import process_time

import sqlalchemy as sa

from benchmarks.playing import play
from bot.chat.model import Member
from bot.components.shipped import shipped_deck
from bot.opponents.levels import Level, any_move
from bot.render.drops.board import draw
from bot.render.names import Player
from bot.runtime import outbox
from bot.storage.database import Database
from bot.tables.messages.board import board_and_shrunk
from bot.tables.model import Status
from bot.tables.rules import turns
from bot.tables.schema import games
from bot.tables.service import Tables

WARM_UP, MOVES = 200, 500


def picture_nearest(size):
    """A real board of about this many bytes."""
    players = [Player(name) for name in ("Ann", "Bo", "Cy")]
    views = play(shipped_deck(), [Level.EASY] * len(players), 0, any_move, None)
    return min((draw(view, players) for view in views), key=lambda png: abs(len(png) - size))


async def measure(url):
    database, spent = Database(url), Counter()
    tables = Tables(database, lambda: datetime.now(UTC))

    @contextmanager
    def stage(name):
        began = process_time()
        yield
        spent[name] += process_time() - began

    playing = sa.select(games.c.key).where(games.c.status == Status.PLAYING)
    for number, (key,) in enumerate(await database.read(playing.limit(WARM_UP + MOVES))):
        if number == WARM_UP:
            spent.clear()
        with stage("Reading the game"):
            table = await tables.get(key)
        with stage("Replaying it and making the move"):
            mover = Member(table.mover.user_id, table.mover.name, table.mover.username)
            turns.play(table, tables.now(), mover, len(table.moves), ["row 1"], False)
        with stage("Two writes: the move, then that it was posted"):
            await tables.commit(table)
            await tables.apply(table, outbox.settle, table.outbox[0])
        with stage("Scoring, drawing, encoding and words"):
            board_and_shrunk(table, tables.now(), {})
    await database.close()
    return {name: 1000 * seconds / MOVES for name, seconds in spent.items()}
