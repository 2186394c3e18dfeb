"""The playground: the real bot on a simulated server, shown in a browser."""

import asyncio
import time
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord

from bot.app import create_bot
from bot.cli.serving import load_settings, start_logging, stop_signal

MEMBERS = ("Ann", "Bo", "Cy")
TICK = 10
"""Seconds between steps of the simulated clock, which does not run by itself."""

WELCOME = "Type **/drops new** or **/happy new** below to open a game, or **/bunny help**."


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
            guild = env.create_guild("Playground")
            channel = guild.create_text_channel("games")
            members = [guild.add_member(env.create_user(n.lower(), global_name=n)) for n in MEMBERS]
            await members[0].send(channel, WELCOME)
            async with env.preview(channel, viewers=members, layout="channel", port=port) as page:
                print(f"The playground is at {page.url}")
                print("Switch between Ann, Bo and Cy at the top. Ctrl-C stops it.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                await _keep_time(env, page, stop)
            await client.desk.close()


async def _keep_time(env: simcord.Env, page: simcord.Preview, stop: asyncio.Event) -> None:
    """Let deadlines and reminders come as they would in Discord."""
    last = time.perf_counter()
    while not stop.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), TICK)
        with suppress(simcord.SetupError):  # a press is in hand; catch up at the next tick
            now, requests = time.perf_counter(), len(env.http_requests)
            await env.advance_time(now - last)
            last = now
            if len(env.http_requests) != requests:
                await page.refresh()
