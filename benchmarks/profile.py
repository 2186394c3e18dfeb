"""A profile with years of play behind it, and with a tenth of that: the real bot against the stub.

It is the worst case: both members sat in every game and played every daily deal. Exits with 1 if
the long history's profile takes over twice as long.
"""

import argparse
import asyncio
import sys
import time
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median

from benchmarks import daily
from benchmarks.load import table
from benchmarks.stored_games import finished_copy, game_in
from bot.storage.database import Database, long_transaction
from bot.storage.migrations import migrate
from bot.tables import results, schema
from bot.tables.model import Seat
from bot.tables.store import TableStore
from tests.stub import BotProcess, Stub

GAMES, DAYS, MEMBERS = 10_000, 5 * 365, 20
MOST_RATIO = 2
VISITS = 10
OWN, OTHER, FIRST = "One's own", "Another member's", "The first after a start (one sample)"


def played(model, members, number, rng):
    """Three games in four are rated. The fourth has a computer."""
    game = finished_copy(model, rng)
    game.moved_at, game.rated = model.moved_at - timedelta(hours=number + 1), number % 4 < 3
    people = [*members[:2], rng.choice(members[2:])] if game.rated else members[:2]
    game.seats = [Seat(each.name, each.id, each.name.lower()) for each in people]
    if not game.rated:
        game.seats.append(Seat("Computer 1", level=rng.choice(results.LEVELS)))
    for seat, place in zip(game.seats, rng.sample(range(1, 4), 3), strict=True):
        seat.place, seat.won, seat.score = place, place == 1, 30 - 5 * place
        seat.rated = game.rated
    return game


async def fill(url, channel, members, games, days):
    await daily.fill(url, channel.guild, MEMBERS, days, members)
    await fill_games(url, channel, members, games, datetime.now(UTC))


async def fill_games(url, channel, members, games, now):
    rng, database = Random(games), Database(url)
    await migrate(database.url)
    model = game_in(channel, rng, now)
    while len(model.seats) != 3:
        model = game_in(channel, rng, now)
    tables = [played(model, members, number, rng) for number in range(games)]
    async with long_transaction(database.url) as connection:
        await connection.execute(schema.games.insert(), list(map(TableStore.row, tables)))
        await connection.execute(
            schema.seats.insert(), [r for t in tables for r in TableStore.people_rows(t)]
        )
    async with long_transaction(database.url) as connection:
        rows = [row for each in tables for row in results.result_rows(each)]
        await connection.execute(schema.results.insert(), rows)
    await database.close()


class Subject:
    def __init__(self, stub, games, days):
        self.stub, self.games, self.days = stub, games, days
        guild = stub.add_guild()
        self.channel = guild.add_channel()
        self.members = [guild.add_member(f"Member {n}") for n in range(MEMBERS)]
        self.seconds = {OWN: [], OTHER: [], FIRST: []}

    async def ask(self, what, reader, **options):
        began = time.monotonic()
        asking = self.stub.run(reader, self.channel, "/bunny stats", **options)
        reply = await asking.reply(within=60)
        self.seconds[what].append(time.monotonic() - began)
        assert reply.attachments and f"{self.games} games" in reply.content, reply.content
        assert f"best streak {self.days}" in reply.content or what == OTHER, reply.content


def report(small, large):
    sizes = (f"{each.games:,} games, {each.days:,} days" for each in (small, large))
    rows, ratios = [("Median ms, from request to profile", *sizes, "Ratio")], []
    for what in small.seconds:
        few, many = (1000 * median(each.seconds[what]) for each in (small, large))
        limit = "" if what == FIRST else f" (at most {MOST_RATIO})"
        ratios += [many / few] if limit else []
        rows.append((what, f"{few:.1f}", f"{many:.1f}", f"{many / few:.2f}{limit}"))
    table(*rows)
    return max(ratios) <= MOST_RATIO


async def measure(urls, share=1.0):
    async with AsyncExitStack() as stack:
        subjects = []
        for url, part in zip(urls, (share / 10, share), strict=True):
            size = round(GAMES * part), round(DAYS * part)
            subject = Subject(await stack.enter_async_context(Stub()), *size)
            await fill(url, subject.channel, subject.members, *size)
            await stack.enter_async_context(BotProcess(subject.stub, database_url=url))
            await subject.ask(FIRST, subject.members[0])
            subjects.append(subject)
        # By turns, because a shared machine's speed drifts from one minute to the next.
        for visit in range(VISITS):
            for subject in subjects:
                reader, other = subject.members[visit % 2], subject.members[1 - visit % 2]
                await subject.ask(OWN, reader)
                await subject.ask(OTHER, reader, member=other)
        return report(*subjects)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL")
    parser.add_argument("--share", type=float, default=1, help="of the full size, for a quick try")
    options = parser.parse_args()
    with daily.two_databases(options.postgres) as urls:
        sys.exit(0 if asyncio.run(measure(urls, options.share)) else 1)
