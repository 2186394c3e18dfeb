"""The load benchmark's baseline: the least a discord.py bot can do to answer a press with a board.

    python -m benchmarks.bare_bot board.png

It acknowledges any button, then posts the picture with the same buttons. It reads DISCORD_TOKEN,
DISCORD_API_BASE (required, so it never dials Discord by default), SHARD_COUNT and SHARD_IDS.
"""

import argparse
import io
import os
from pathlib import Path

import discord
import yarl
from discord.gateway import DiscordWebSocket


class BareBot(discord.AutoShardedClient):
    def __init__(self, picture, **shards):
        super().__init__(intents=discord.Intents(guilds=True), **shards)
        self.picture = picture
        # Bunnybot skips this sweep too. It grows with the channels, and would inflate the baseline.
        self.http._try_clear_expired_ratelimits = lambda: None

    async def setup_hook(self):
        # Given a shard count, or after a failed resume, discord.py dials its built-in address.
        _, url, _ = await self.http.get_bot_gateway()
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)

    async def on_interaction(self, interaction):
        if interaction.type is not discord.InteractionType.component:
            return
        await interaction.response.defer()
        view = discord.ui.View.from_message(interaction.message)
        view.stop()  # or discord.py would keep every view it sends
        await self.get_partial_messageable(interaction.channel_id).send(
            interaction.user.mention,
            file=discord.File(io.BytesIO(self.picture), "board.png", description="The board"),
            view=view,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("picture", type=Path, help="the PNG to post")
    picture = parser.parse_args().picture
    for name in ("DISCORD_TOKEN", "DISCORD_API_BASE"):
        if not os.environ.get(name):
            parser.error(f"{name} is not set")
    if not picture.is_file():
        parser.error(f"{picture} is not a file")
    discord.http.Route.BASE = os.environ["DISCORD_API_BASE"].rstrip("/")
    count, ids = os.environ.get("SHARD_COUNT"), os.environ.get("SHARD_IDS")
    bot = BareBot(
        picture.read_bytes(),
        shard_count=int(count) if count else None,
        shard_ids=[int(shard) for shard in ids.split(",")] if ids else None,
    )
    bot.run(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    main()
