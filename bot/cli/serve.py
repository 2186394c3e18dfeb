"""`bunnybot serve`."""

import asyncio


def serve() -> None:
    """Serve Discord, with the token in DISCORD_TOKEN or .env."""
    from bot.cli import serving  # late, since discord.py is slow to import

    asyncio.run(serving.serve(serving.load_settings()))
