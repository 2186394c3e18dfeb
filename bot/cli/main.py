"""The `bunnybot` command: its subcommands, and the one place where errors become messages."""

import io
import sys

import typer

from bot.cli.console import complain
from bot.cli.deck import deck
from bot.cli.demo import demo
from bot.cli.hint import hint
from bot.cli.operate import backup, doctor, restore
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


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal's encoding lacks is no reason to lose a result.
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="bunnybot")
    except (Refusal, OSError) as error:
        complain(error)
        sys.exit(1)
