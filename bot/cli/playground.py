"""The playground: the real bot on a simulated server, shown in a browser."""

import asyncio
import socket
import webbrowser
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import simcord
from simcord.preview._media import MediaWorker

from bot.app import create_bot
from bot.chat.desk import Desk
from bot.chat.scheduler import NEAR
from bot.cli.logs import start_logging
from bot.cli.serving import stop_signal
from bot.cli.settings import load_settings
from bot.engine.errors import Refusal

MEMBERS = ("Ann", "Bo", "Cy")
LOOK_EVERY = 15
"""Seconds between looks at the timers."""
PICTURES_KEPT = 200

WELCOME = (
    "Type **/drops new** or **/happy new** below, pick it from the list and press the Send arrow. "
    "**Viewing as** switches between Ann, Bo and Cy."
)


def _check_pictures_once() -> None:
    """At each change of viewer, SimCord would check every picture again, a process for each."""
    check = MediaWorker._decode
    checked: dict[tuple[int, float | None], Any] = {}

    async def check_if_new(
        self: MediaWorker, key: str, blob: bytes, media_time: float | None
    ) -> Any:
        picture = (hash(blob), media_time)
        checked[picture] = checked.pop(picture, None) or await check(self, key, blob, media_time)
        if len(checked) > PICTURES_KEPT:
            del checked[next(iter(checked))]
        return checked[picture]

    MediaWorker._decode = check_if_new  # type: ignore[method-assign]


def _require_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        raise Refusal(f"Port {port} is in use or closed to you. Leave --port out.") from None


async def run(port: int, open_browser: bool) -> None:
    _require_free(port)
    _check_pictures_once()
    start_logging("WARNING")
    stop = stop_signal()
    with TemporaryDirectory(prefix="bunnybot-") as folder:
        scratch = {
            "database_url": f"sqlite:///{Path(folder, 'playground.db')}",
            **dict.fromkeys(("discord_token", "discord_api_base", "shard_count", "shard_ids")),
        }
        client = create_bot(load_settings().model_copy(update=scratch))
        async with simcord.run(client, shard_count=1, check_errors=False, settle_timeout=60) as env:
            env.backend.bot_user.name = "Bunnybot"
            guild = env.create_guild("Playground")
            channel = guild.create_text_channel("games")
            members = [guild.add_member(env.create_user(n.lower(), global_name=n)) for n in MEMBERS]
            await members[0].send(channel, WELCOME)
            async with env.preview(channel, viewers=members, layout="channel", port=port) as page:
                print(f"The playground is at {page.url}")
                print("Switch between Ann, Bo and Cy at the top. Ctrl-C stops it.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                clock = asyncio.create_task(_keep_time(env, page, client.desk))
                await stop.wait()
                clock.cancel()
            await client.desk.close()


async def _keep_time(env: simcord.Env, page: simcord.Preview, desk: Desk) -> None:
    """Run the simulated clock, which stands still by itself, so that deadlines come."""
    shards = desk.scheduler.shards({0})
    for second in count():
        await asyncio.sleep(1)
        env.backend.advance_clock(1)
        page.capture_time = env.now()
        if second % LOOK_EVERY:
            continue
        # Only near a timer, since SimCord turns away a click that comes while it is settling.
        if any(t.due_at < env.now() + NEAR for t in await desk.timers.upcoming(shards, (), 1)):
            requests = len(env.http_requests)
            with suppress(simcord.SetupError):
                await env.settle()
                if len(env.http_requests) != requests:
                    await page.refresh()
