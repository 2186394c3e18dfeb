"""Ways in which a database fails, for as long as an `async with` lasts."""

import asyncio
import resource
from contextlib import asynccontextmanager

import sqlalchemy as sa

from bot.storage.database import long_transaction
from tests.soak.rig import eventually


@asynccontextmanager
async def locked(rig, server):
    async with long_transaction(rig.database.url) as connection:
        if server:
            await connection.exec_driver_sql("LOCK games, heartbeats IN EXCLUSIVE MODE")
        yield
        # A shorter wait is no outage.
        await eventually(lambda: "Timers are waiting" in rig.bots[0].log, "the bot to give up")


@asynccontextmanager
async def full(rig, server):
    """PostgreSQL gives the error of a full disk. SQLite's process can really write no byte."""
    if server:
        async with (
            refusing(rig, "INSERT OR UPDATE", "games"),
            refusing(rig, "UPDATE", "heartbeats"),
        ):
            yield
        return
    pid = rig.bots[0].pid
    limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)


@asynccontextmanager
async def restarted(rig, server):
    await asyncio.to_thread(server.stop, abrupt=True)
    yield
    await asyncio.to_thread(server.start)


@asynccontextmanager
async def refusing(rig, deed, table, when="true"):
    """One kind of write to one table fails."""
    head = f"CREATE TRIGGER refuse_{table} BEFORE {deed} ON {table} FOR EACH ROW WHEN ({when})"
    if rig.database.file:
        # RAISE would look like a lost race, and an overflow does not.
        statements = [f"{head} BEGIN SELECT abs(-9223372036854775807 - 1); END"]
    else:
        statements = [
            "CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql"
            " AS 'BEGIN RAISE disk_full; END'",
            f"{head} EXECUTE FUNCTION refuse()",
        ]
    for statement in statements:
        await rig.database.write(sa.text(statement))
    yield
    place = "" if rig.database.file else f" ON {table}"
    await rig.database.write(sa.text(f"DROP TRIGGER refuse_{table}{place}"))
