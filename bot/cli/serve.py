"""`bunnybot serve`."""

import os
import signal
import sys


def serve() -> None:
    """Serve Discord, with the token in DISCORD_TOKEN or .env."""
    # Until the bot takes this signal over, it has begun nothing that needs finishing.
    signal.signal(signal.SIGTERM, lambda *_: os._exit(0))
    from bot.cli import serving, settings  # late, since discord.py is slow to import

    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run  # which takes a tenth off a move's CPU time

    run(serving.serve(settings.load_settings()))
