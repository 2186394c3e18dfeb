"""Keeps a filled database of the newest schema version: `python -m tests.storage.keep`.

Run it once after adding a migration, and commit what it writes to `kept/`. The real bot plays the
games. The files of a released version are never made again: they stand for operators' databases.
"""

import asyncio
import json
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.daily.service import Daily
from bot.leagues.service import Leagues
from bot.settings.store import ServerStore
from bot.storage.address import parse_address
from bot.storage.backup import back_up
from bot.storage.migrations import revisions
from bot.tables.rules.opening import practice_origin
from bot.tables.service import Tables
from tests.server import DAY, Server, open_server, private

KEPT = Path(__file__).with_name("kept")
SUFFIXES = (".sqlite", ".backup", ".json")
GAMES = {
    "shelved": "drops",
    "finished-drops": "drops",
    "finished-happy": "happy",
    "lobby": "drops",
    "drops": "drops",
    "own-deck": "drops",
    "happy": "happy",
}
"""By the name of their channel."""
FIRST_ID = 1456074443980800005


class KeptServer(Server):
    """It has the same ids in every release. SimCord's own depend on how many commands we have."""

    def __init__(self, env, settings):
        with patch.object(env.backend, "snowflake", count(FIRST_ID).__next__):
            super().__init__(env, settings)
            self.channels = {name: self.guild.create_text_channel(name) for name in GAMES}
        env.backend.advance_clock(1)  # so that no later id is one of these


@asynccontextmanager
async def open_kept_server(url):
    with patch("tests.server.Server", KeptServer):
        async with open_server(url) as server:
            yield server


def facts(table):
    """What players would miss, in terms that should outlast any schema."""
    return {
        "status": table.status,
        "pace": table.options.pace,
        "host": table.host_id,
        "seats": [[seat.name, seat.user_id, seat.score, seat.place] for seat in table.seats],
        "moves": list(table.moves),
        "salt": table.salt,
        "deal": table.deal and table.dealt.as_json(),
    }


async def play(server, channels):
    async def begin(name, moves, **options):
        await server.start(GAMES[name], channel=channels[name], **options)
        for _ in range(moves):
            await server.move(channels[name])

    await begin("shelved", 2)
    await server.wait(31 * DAY)
    await begin("finished-drops", 0)
    await server.finish(channels["finished-drops"])
    await begin("finished-happy", 0, mode="competitive")
    await server.finish(channels["finished-happy"])
    await server.lobby(channel=channels["lobby"], players=[server.ann, server.member("Zoë 🐇")])
    await begin("drops", 3, computers=1, pace="daily")
    cards = [f"Nibbles {n},blue,carrot apple,2 carrot,no" for n in range(80)]
    deck = "\n".join(["bunny,colour,needs,back,five_plus", *cards]).encode()
    await begin("own-deck", 1, deck=("ours.csv", deck))
    await begin("happy", 3, mode="cooperative", pace="live")
    await server.run(
        server.cy, "bunny settings", timezone="Europe/Paris", quiet_hours="22:00-07:00"
    )


async def play_apart(server):
    """What holds no channel: a server's settings, the daily deal, practice and a league."""
    await server.env.bot.services[ServerStore].update(server.guild.id, time_zone="Asia/Tokyo")
    for command, moves in (("drops daily", 8), ("drops practice", 2)):
        (message,) = private(await server.run(server.bo, command))
        for _ in range(moves):
            message = (await server.bo.click(message, label="Row 1")).response
    await server.run(server.ann, "league new", name="Spring")
    for member in (server.ann, server.bo, server.cy, server.dee):
        await server.press(member, "Join")
    await server.press(server.ann, "Start")


async def facts_apart(server):
    services, bo = server.env.bot.services, server.bo.id
    day = await services[Daily].days.newest(server.guild.id)
    daily = await services[Daily].plays.get(day, bo)
    league = await services[Leagues].newest_in(server.channel.id)
    games = await services[Tables].of_league(league.key)
    return {
        "time zone": (await services[ServerStore].settings(server.guild.id)).time_zone,
        "daily": [day.number, day.salt, day.par, list(daily.moves), daily.score, daily.streak],
        "practice": facts(await services[Tables].by_origin(practice_origin("drops", bo))),
        "league": [league.name, [entrant.user_id for entrant in league.entrants]],
        "league games": {table.key: facts(table) for table in games},
    }


async def keep(stem, scratch):
    url = f"sqlite:///{scratch}"
    async with open_kept_server(url) as server:
        channels = server.channels
        await play(server, channels)
        await play_apart(server)
        tables = server.env.bot.services[Tables]
        with closing(sqlite3.connect(scratch)) as plain:
            keys = dict(plain.execute("SELECT channel_id, key FROM games"))
        games = {
            name: {
                "game": GAMES[name],
                "key": keys[channel.id],
                "channel": channel.id,
                "facts": facts(await tables.get(keys[channel.id])),
            }
            for name, channel in channels.items()
        }
        notes = {"now": server.env.now().isoformat(), "games": games}
        notes["apart"] = await facts_apart(server)
    stem.with_suffix(".json").write_text(json.dumps(notes) + "\n")
    await back_up(parse_address(url), stem.with_suffix(".backup"))
    with closing(sqlite3.connect(scratch)) as plain:
        plain.execute("VACUUM INTO ?", [str(stem.with_suffix(".sqlite"))])


if __name__ == "__main__":
    stem = KEPT / revisions()[-1]
    if any(stem.with_suffix(suffix).exists() for suffix in SUFFIXES):
        sys.exit(f"Schema {stem.name} is kept already, in {KEPT}.")
    with TemporaryDirectory() as folder:
        asyncio.run(keep(stem, Path(folder, "games.db")))
    print(f"Kept schema {stem.name} in {KEPT}.")
