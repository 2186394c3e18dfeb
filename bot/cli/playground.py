"""The playground: the real bot on a simulated server, shown in a browser."""

import asyncio
import webbrowser
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app import create_bot
from bot.chat.desk import Desk
from bot.chat.scheduler import NEAR
from bot.cli.serving import load_settings, start_logging, stop_signal

MEMBERS = ("Ann", "Bo", "Cy")
LOOK_EVERY = 15
"""Seconds between looks at the timers."""

WELCOME = (
    "Type **/drops new** or **/happy new** below, pick it from the list and press the Send arrow. "
    "**Viewing as** switches between Ann, Bo and Cy."
)


async def run(port: int, open_browser: bool) -> None:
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
