"""The `bunnybot` command: its subcommands, and the one place where errors become messages."""

import io
import sys
from typing import Annotated

import typer

from bot.cli.admin import backup, doctor, restore
from bot.cli.console import complain
from bot.cli.deck import deck
from bot.cli.demo import demo
from bot.cli.hint import hint
from bot.cli.replay import replay
from bot.cli.serve import serve
from bot.cli.simulate import simulate
from bot.engine.errors import Refusal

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
