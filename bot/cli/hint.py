"""`bunnybot hint`: what the hard player would take in an unfinished game of Bunny Drops."""

import json
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from bot.cli.console import naming
from bot.cli.replay import load_record
from bot.engine.drops.position import DropsView
from bot.engine.errors import Refusal
from bot.opponents.drops import advice
from bot.text.markup import printable


def hint(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An unfinished game's record.")],
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same hint.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the move as JSON.")] = False,
) -> None:
    """Suggest the next move in a Bunny Drops record, and say why."""
    with naming(file):
        view = load_record(file).replay().view
        if not isinstance(view, DropsView):
            raise Refusal("hints are for Bunny Drops; this game is all luck")
        if view.to_move is None:
            raise Refusal("the game is over, so there is no move to suggest")
    best = advice.hint(view, Random(seed))
    if as_json:
        typer.echo(json.dumps({"move": best.line}))
    else:
        typer.echo(f"Take {best.line}.\n{printable(best.reason)}")
