"""The daily deal on a small server and on a huge one: the real bot against the loopback stub.

Exits with 1 if a private move costs a counted request, or if the result or the standings take
over twice as long with 2,000 members a day and a year of history as with 200 and a month.
"""

import argparse
import asyncio
import sys
import time
from contextlib import AsyncExitStack, ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from benchmarks.load import table
from benchmarks.traffic import LINES
from bot.components.shipped import shipped_deck
from bot.daily import rules, schema
from bot.daily.store import DayStore
from bot.games import Dealer
from bot.storage.database import Database, long_transaction
from bot.storage.migrations import migrate
from tests.postgres import Postgres
from tests.stub import BotProcess, Stub

SMALL, LARGE = (200, 30), (2_000, 365)
"""Members who play each day, and closed days."""
MOST_RATIO = 2
VISITORS = 10
RESULT, LAST_MOVE, STANDINGS = "The result", "The last move, with its result", "The standings"

# Everyone has played every day, with scores that are spread from -10 to 39.
_PLAYS = sa.text(
    """INSERT INTO daily_plays
        (guild_id, number, user_id, moves, score, streak, finished_at, shared)
    SELECT d.guild_id, number, user_id, :moves, (user_id % 9973 * 31 + number * 17) % 50 - 10,
        number, opens_at + user_id % 9973, false
    FROM daily_days d, daily_names WHERE number = :number"""
)


def history(guild_id, closed):
    """One deal serves for every day, which is all the same to the queries."""
    now = datetime.now(UTC)
    first = rules.first_day(guild_id, now - timedelta(days=closed), "UTC")
    rules.deal(first, Dealer(shipped_deck(), Random()))
    stored = [first, *rules.catch_up(first, now, "UTC")]
    stored[-1].closes_at = now + timedelta(days=1)  # so that midnight cannot fall into the run
    position, rng = rules.position_after(first, ()), Random(0)
    while position.view.to_move is not None:
        position = rules.take(first, position, rng.choice(LINES))
    same = {"deal": first.deal, "salt": first.salt, "par": 23, "played": True}
    return [replace(day, **same) for day in stored], position.moves


async def fill(url, guild, members, closed, visitors):
    """The visitors have played every day but today."""
    ids = [user.id for user in visitors] + list(range(1, members - len(visitors) + 1))
    names = [
        {"guild_id": guild.id, "user_id": who, "name": f"Member {n}", "username": f"member{n}"}
        for n, who in enumerate(ids)
    ]
    stored, moves = history(guild.id, closed)
    database = Database(url)
    await migrate(database.url)
    async with long_transaction(database.url) as connection:
        await connection.execute(schema.days.insert(), list(map(DayStore.row, stored)))
        await connection.execute(schema.names.insert(), names)
        for day in stored:
            await connection.execute(_PLAYS, {"moves": ",".join(moves), "number": day.number})
        today = schema.plays.delete().filter_by(guild_id=guild.id, number=closed + 1)
        await connection.execute(today.where(schema.plays.c.user_id.in_(ids[: len(visitors)])))
        if not database.file:  # PostgreSQL would have done this by itself over the year
            await connection.exec_driver_sql("VACUUM ANALYZE")
    await database.close()


class Subject:
    def __init__(self, stub, members, closed):
        self.stub, self.members, self.closed = stub, members, closed
        self.guild = stub.add_guild()
        self.channel = self.guild.add_channel()
        self.visitors = [self.guild.add_member(f"Member {n}") for n in range(VISITORS)]
        self.seconds = {RESULT: [], LAST_MOVE: [], STANDINGS: []}
        self.moves = self.counted = 0

    async def ask(self, what, member, **options):
        began = time.monotonic()
        reply = await self.stub.run(member, self.channel, "/drops daily", **options).reply(
            within=60
        )
        if what:
            self.seconds[what].append(time.monotonic() - began)
        assert reply.attachments, reply.content
        return reply

    async def visit(self, number):
        member, rng = self.visitors[number], Random(number)
        board, before = await self.ask(None, member), self.stub.count(counted=True)
        while "Share" not in board.buttons:
            began, edit = time.monotonic(), board.next_edit(within=60)
            self.stub.press(member, board, rng.choice(LINES))
            await edit
            self.moves += 1
        self.seconds[LAST_MOVE].append(time.monotonic() - began)
        self.counted += self.stub.count(counted=True) - before
        assert f"Streak: {self.closed + 1} days" in board.content, board.content
        for _ in range(3):
            await self.ask(RESULT, member)
            standings = await self.ask(STANDINGS, member, day=rng.randint(1, self.closed))
            assert f"{self.members} players" in standings.content, standings.content


def report(small, large):
    sizes = (f"{each.members:,} members, {each.closed} days" for each in (small, large))
    rows, ratios = [("Median ms, from request to reply", *sizes, "Ratio")], []
    for what in small.seconds:
        few, many = (1000 * median(each.seconds[what]) for each in (small, large))
        ratios.append(many / few)
        rows.append((what, f"{few:.1f}", f"{many:.1f}", f"{many / few:.2f} (at most {MOST_RATIO})"))
    table(*rows)
    counted = small.counted + large.counted
    print(f"Counted requests in {small.moves + large.moves} private moves: {counted} (at most 0)")
    return max(ratios) <= MOST_RATIO and not counted


async def measure(urls):
    async with AsyncExitStack() as stack:
        subjects = []
        for url, size in zip(urls, (SMALL, LARGE), strict=True):
            subject = Subject(await stack.enter_async_context(Stub()), *size)
            await fill(url, subject.guild, *size, subject.visitors)
            await stack.enter_async_context(BotProcess(subject.stub, database_url=url))
            subjects.append(subject)
        # By turns, because a shared machine's speed drifts from one minute to the next.
        for number in range(VISITORS):
            for subject in subjects:
                await subject.visit(number)
        return report(*subjects)


@contextmanager
def two_databases(postgres):
    with TemporaryDirectory() as folder, ExitStack() as stack:
        urls = [f"sqlite:///{folder}/{name}.db" for name in ("small", "large")]
        if postgres:
            cluster = stack.enter_context(Postgres())
            urls = [cluster.new_database() for _ in urls]
        yield urls


def main(postgres):
    with two_databases(postgres) as urls:
        return asyncio.run(measure(urls))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    sys.exit(0 if main(**vars(parser.parse_args())) else 1)
