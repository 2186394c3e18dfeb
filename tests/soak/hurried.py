"""`bunnybot`, with waits cut so that the soak is short."""

import os
from datetime import timedelta

import discord

from bot.runtime import outbox
from bot.storage import model

_init = discord.Client.__init__


def _init_without_waiting_for_guilds(client, **options):
    _init(client, guild_ready_timeout=0.2, **options)


if __name__ == "__main__":
    outbox.LEASE /= 3
    discord.Client.__init__ = _init_without_waiting_for_guilds
    if seconds := os.environ.get("LONG_OUTAGE"):
        model.LONG_OUTAGE = timedelta(seconds=int(seconds))
    from bot.cli.main import main  # only now, as its modules import that value

    main()
