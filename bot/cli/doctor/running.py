"""Checks of whether a bot is running: by its heartbeats, and by asking it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import aiohttp
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.rate_limits import explain_block
from bot.config import Settings
from bot.runtime.findings import MOST_NAMED, Finding, ok, problem, warning
from bot.storage.schema import heartbeats
from bot.text.english import counted

LATE_AFTER = timedelta(minutes=2)
HEALTH_PATIENCE = 5

_START = "Start it with `bunnybot serve`. Players get the lost time back."
_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Heartbeat(NamedTuple):
    shard_count: int
    shard_id: int
    seen_at: datetime
    expected_at: datetime


async def last_heartbeats(connection: AsyncConnection) -> list[Heartbeat]:
    """Every schema version has these columns."""
    query = sa.select(*(heartbeats.c[name] for name in Heartbeat._fields))
    return [Heartbeat(*row) for row in await connection.execute(query)]


def examine_heartbeats(beats: Sequence[Heartbeat], now: datetime) -> Finding:
    if not beats:
        fix = "Start it with `bunnybot serve`, or check DATABASE_URL."
        return warning("bot", "Not running: no bot has joined Discord with this database yet.", fix)
    newest = max(beats, key=lambda beat: beat.seen_at)
    # A shard that stops says so, by expecting no further heartbeat.
    up = {
        beat.shard_id: beat
        for beat in beats
        if beat.shard_count == newest.shard_count
        and beat.seen_at < beat.expected_at
        and now < beat.expected_at + LATE_AFTER
    }
    last_up = f"It was last up at {_moment(newest.seen_at)}, {_ago(now - newest.seen_at)}."
    if not up:
        return warning("bot", f"Not running, or cut off from Discord. {last_up}", _START)
    if down := [str(shard) for shard in range(newest.shard_count) if shard not in up]:
        text = f"{len(down)} of its {newest.shard_count} shards are not running"
        first = ", ".join(down[:MOST_NAMED]) + (" and more" if len(down) > MOST_NAMED else "")
        return warning("bot", f"{text}: {first}. {last_up}", "Start a process for every shard.")
    due = max(beat.expected_at for beat in up.values()) + LATE_AFTER
    return ok("bot", f"Running. {last_up} A crash since then would show here by {_moment(due)}.")


async def ask_the_bot(settings: Settings) -> Finding:
    """An idle bot's heartbeats are hours apart, but its health check answers for this moment."""
    host = _LOOPBACK.get(settings.health_host, settings.health_host)
    address = f"http://{f'[{host}]' if ':' in host else host}:{settings.health_port}/healthz"
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(HEALTH_PATIENCE)) as session,
            session.get(address, allow_redirects=False) as response,
        ):
            if response.status == 200:
                return _reach(address, await response.json())
            if response.status == 503:
                said = (await response.content.read(300)).decode(errors="replace")
                return problem("health", f"{address} says: {said}", "The bot's log has the cause.")
            text = f"{address} answers HTTP {response.status}, so another program has that port."
            return problem("health", text, "Choose another HEALTH_PORT.")
    except (aiohttp.ClientError, OSError, ValueError):
        return warning("health", f"No bot is running here: nothing answers at {address}.", _START)


def _reach(address: str, health: dict[str, int]) -> Finding:
    if seconds := health.get("address_blocked_seconds"):
        return problem("health", explain_block(seconds))
    if not health.get("discord_api", True):
        text = f"{address} says that the bot runs, but that Discord's API does not answer it."
        return warning("health", text, "Its games wait, and go on by themselves.")
    return ok("health", f"{address} says that all is well.")


def _moment(when: datetime) -> str:
    return f"{when:%Y-%m-%d %H:%M %Z}"


def _ago(time: timedelta) -> str:
    for unit, seconds in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if (count := int(time.total_seconds() // seconds)) > 0:
            return f"{counted(count, unit)} ago"
    return "just now"
