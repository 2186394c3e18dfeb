"""A database full of Bunny Drops games, and the stub's channels that they are played in."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

from bot.chat.buttons import Press
from bot.components.shipped import shipped_deck
from bot.engine.drops.lines import LINES
from bot.engine.drops.position import ROUNDS
from bot.settings.model import Pace
from bot.storage.database import Database, long_transaction
from bot.storage.migrations import migrate
from bot.storage.model import pack
from bot.tables import schema
from bot.tables.messages.board import controls
from bot.tables.model import Options, Seat, Status, Waiting
from bot.tables.rules import timers
from bot.tables.store import TableStore
from bot.tables.table import Table

GUILDS, CHANNELS_EACH, MEMBERS_EACH = 2_000, 5, 6
BATCH = 2_000


def build_world(stub):
    """The same servers for every run, so that only the database differs."""
    channels = []
    for number in range(GUILDS):
        guild = stub.add_guild()
        for member in range(MEMBERS_EACH):
            guild.add_member(f"Player {number * MEMBERS_EACH + member}")
        channels += [guild.add_channel() for _ in range(CHANNELS_EACH)]
    return channels


def game_in(channel, rng, now):
    """A game for 2 to 4 people with a deal of its own, stopped at a random turn."""
    users = rng.sample(list(channel.guild.members.values()), rng.randint(2, 4))
    turns = rng.randrange(len(users) * ROUNDS[len(users)])
    retold = max(0, turns - len(users) + 1)  # its board tells all since the mover's last turn
    moved_at = now - timedelta(hours=rng.uniform(0, 17))
    table = Table(
        key=rng.randbytes(8).hex(),
        game="drops",
        guild_id=channel.guild.id,
        channel_id=channel.id,
        created_at=moved_at,
        moved_at=moved_at,
        clock_since=moved_at,
        status=Status.PLAYING,
        options=Options(pace=rng.choice((Pace.RELAXED, Pace.DAILY))),
        host_id=users[0].id,
        seats=[Seat(user.name, user.id, user.name.lower()) for user in users],
        deal=pack(shipped_deck().deal(len(users), None, rng).as_json()),
        salt=rng.randbytes(32).hex(),
        moves=tuple(str(rng.choice(LINES)) for _ in range(turns)),
        logged_until=retold,
        told_from=retold,
        told_until=turns,
        waiting=Waiting(notified=True),
    )
    timers.schedule(table, now, "")
    return table


def post_board(table, channel):
    buttons = {
        button.label: Press(button.action, table.key, len(table.moves), button.argument).custom_id
        for row in controls(table).rows
        for button in row
    }
    table.message_id = channel.add_message(f"<@{table.mover.user_id}>", buttons).id


def finished_copy(table, rng):
    seats = len(table.seats)
    moves = tuple(str(rng.choice(LINES)) for _ in range(seats * ROUNDS[seats]))
    key = rng.randbytes(8).hex()
    return replace(table, key=key, status=Status.FINISHED, moves=moves, due_at=None, waits_for=None)


async def fill(url, channels, stored):
    """One game in ten is unfinished, and has its board in one of the returned channels."""
    rng, now = Random(stored), datetime.now(UTC)
    playing = rng.sample(channels, stored // 10)
    tables = [game_in(channel, rng, now) for channel in playing]
    for table, channel in zip(tables, playing, strict=True):
        post_board(table, channel)
    tables += [finished_copy(rng.choice(tables), rng) for _ in range(stored - len(tables))]
    rng.shuffle(tables)
    database = Database(url)
    await migrate(database.url)
    for start in range(0, stored, BATCH):
        batch = tables[start : start + BATCH]
        async with long_transaction(database.url) as connection:
            await connection.execute(
                schema.games.insert(), [TableStore.row(table) for table in batch]
            )
            await connection.execute(
                schema.seats.insert(), [s for t in batch for s in TableStore.people_rows(t)]
            )
    await database.close()
    return playing
