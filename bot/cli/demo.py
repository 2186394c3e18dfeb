"""`bunnybot demo`."""

import asyncio
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.engine.errors import Refusal


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="From a terminal, open the page too.")] = True,
) -> None:
    """Try the real bot in a browser, with no Discord account and a scratch database."""
    if find_spec("simcord") is None:
        raise Refusal(
            'The playground needs the demo extra: run pip install "simcord[preview]>=3.2,<3.3".'
        )
    from bot.cli.playground import server  # late, since discord.py is slow to import

    asyncio.run(server.run(port, browser and sys.stdout.isatty()))
