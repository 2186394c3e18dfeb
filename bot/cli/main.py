"""The `bunnybot` command: its subcommands, and the one place where errors become messages."""

import asyncio
import io
import os
import signal
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.admin import backup, doctor, restore
from bot.cli.console import complain
from bot.cli.deck import deck
from bot.cli.replay import hint, replay
from bot.cli.simulate import simulate
from bot.engine.errors import Refusal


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


app = typer.Typer(
    help="Bunny Drops and Happy Bunny, played in Discord at your own pace.",
    no_args_is_help=True,
    add_completion=False,
    # Python's own tracebacks show no variables, and so no token and no hidden cards.
    pretty_exceptions_enable=False,
    # Error messages repeat what was typed, which must not be read as markup.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (serve, demo, replay, simulate, hint, deck, doctor, backup, restore):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # late, since it is slow to import

        typer.echo(f"bunnybot {version('bunnybot')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks is no reason to lose a result.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="bunnybot")
    except (Refusal, OSError) as error:
        complain(error)
        sys.exit(1)
