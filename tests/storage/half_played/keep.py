"""Wrote the files beside it, when run with the code of release 1.1.0. They are never made again.

A daily try, a practice game and a season are each half played.
"""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage.address import parse_address
from bot.storage.backup import back_up
from tests.server import private
from tests.storage.keep import facts_apart, open_kept_server


async def play(server):
    for command in ("drops daily", "drops practice"):
        (message,) = private(await server.run(server.bo, command))
        for _ in range(4):
            message = (await server.bo.click(message, label="Row 1")).response
    await server.run(server.ann, "league new", name="Spring")
    for member in (server.ann, server.bo, server.cy, server.dee):
        await server.press(member, "Join")
    await server.press(server.ann, "Start")
    first, second, *others = server.channel.threads
    await server.finish(first)
    await server.finish(second)
    for thread in others * 10:
        await server.move(thread)


async def keep(stem, scratch):
    url = f"sqlite:///{scratch}"
    async with open_kept_server(url) as server:
        await play(server)
        notes = {
            "now": server.env.now().isoformat(),
            "threads": [thread.id for thread in server.channel.threads],
            "apart": await facts_apart(server),
        }
    stem.with_suffix(".json").write_text(json.dumps(notes) + "\n")
    await back_up(parse_address(url), stem.with_suffix(".backup"))
    with closing(sqlite3.connect(scratch)) as plain:
        plain.execute("VACUUM INTO ?", [str(stem.with_suffix(".sqlite"))])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(keep(Path(__file__).with_name("0002"), Path(folder, "games.db")))
