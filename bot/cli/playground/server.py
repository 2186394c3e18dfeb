"""The simulated Discord server: its members, its channel and its clock."""

import asyncio
import socket
import webbrowser
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.app import create_bot
from bot.chat.services import Services
from bot.cli.playground.site import Site
from bot.cli.serving import start_logging, stop_signal
from bot.cli.settings import load_settings
from bot.engine.errors import Refusal
from bot.settings.store import ServerStore
from bot.tables.service import Tables

MEMBERS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
"""Enough for a league of two groups. The first is an admin."""
LOOK_EVERY = 1
"""Seconds between steps of the simulated clock."""

HOW_TO_USE = """\
**This is a playground.** Press a button, or type a command, pick it from the list and press Send.
At the top, **Viewing as** makes you another member (Ann is the admin), **Go to** opens a thread, \
and **+10 min** and **Skip to tomorrow** let time pass."""


async def run(port: int, open_browser: bool) -> None:
    _require_free(port)
    start_logging("WARNING")
    stop = stop_signal()
    with TemporaryDirectory(prefix="bunnybot-") as folder:
        scratch = {
            "database_url": f"sqlite:///{Path(folder, 'playground.db')}",
            **dict.fromkeys(("discord_token", "discord_api_base", "shard_count", "shard_ids")),
            "health_port": None,
        }
        client = create_bot(load_settings().model_copy(update=scratch))
        async with simcord.run(client, shard_count=1, check_errors=False, settle_timeout=60) as env:
            channel, members = await _make_server(env)
            preview = env.preview(channel, viewers=members, layout="channel")
            site = Site(preview, port, partial(_language_in, client.services, members[0].guild.id))
            async with preview:
                print(f"The playground is at {preview.url}")
                print("Its first message says what to try. Ctrl-C stops it.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                while not stop.is_set():
                    await asyncio.sleep(LOOK_EVERY)
                    await site.pass_time(LOOK_EVERY)  # by itself, SimCord's clock stands still
            await client.services.close()


async def _language_in(services: Services, guild_id: int, channel_id: int) -> str:
    """That of the channel's game, or else of the server."""
    table = await services[Tables].active_in(channel_id)
    return (table or await services[ServerStore].settings(guild_id)).language


def _require_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        raise Refusal(f"Port {port} is in use or closed to you. Leave --port out.") from None


async def _make_server(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "Bunnybot"
    guild = env.create_guild("Playground")
    channel = guild.create_text_channel("games")
    admin = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    members = [
        guild.add_member(
            env.create_user(name.lower(), global_name=name),
            roles=[admin] if name == MEMBERS[0] else [],
        )
        for name in MEMBERS
    ]
    await members[0].send(channel, HOW_TO_USE)
    # When the bot joined, there was no channel to greet in.
    env.bot.dispatch("guild_join", env.bot.get_guild(guild.id))
    await env.settle()
    return channel, members
