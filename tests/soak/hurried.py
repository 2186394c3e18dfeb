"""`bunnybot`, with two waits cut so that the short soak is short."""

import discord

from bot.cli.main import main
from bot.runtime import outbox

_init = discord.Client.__init__


def _init_without_waiting_for_guilds(client, **options):
    _init(client, guild_ready_timeout=0.2, **options)


if __name__ == "__main__":
    outbox.LEASE /= 3
    discord.Client.__init__ = _init_without_waiting_for_guilds
    main()
