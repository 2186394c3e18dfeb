"""`bunnybot serve`."""

import asyncio
import os
import signal


def serve() -> None:
    """Serve Discord, with the token in DISCORD_TOKEN or .env."""
    # Until the bot takes this signal over, it has begun nothing that needs finishing.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    from bot.cli import serving, settings  # late, since discord.py is slow to import

    asyncio.run(serving.serve(settings.load_settings()))
