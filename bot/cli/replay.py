"""`bunnybot replay` and `bunnybot hint`: the commands that read game records."""

import json
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from bot.cli.console import complain, explain, in_columns, make_folder, naming, short
from bot.engine.drops.position import DropsView
from bot.engine.errors import Refusal
from bot.engine.protocol import Json
from bot.engine.records import MAX_BYTES, Record, read_record, result_of, seal_of
from bot.games import GAMES, RULES
from bot.opponents.drops import advice
from bot.render.names import Player
from bot.text.english import counted, listed
from bot.text.markup import printable

_LONGEST_STEM = 50


def replay(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE", readable=False, help="Game records.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON per file.")] = False,
    pictures: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each position here as a PNG.")
    ] = None,
) -> None:
    """Check game records and print their results."""
    if pictures:
        make_folder(pictures)
    failed = False
    for number, path in enumerate(files, 1):
        try:
            with naming(path):
                record = load_record(path)
                result = result_of(record.replay())
            if pictures:
                # The number keeps apart files of one name from different folders.
                prefix = f"{number:0{len(str(len(files)))}}-" if len(files) > 1 else ""
                _draw_positions(record, pictures, prefix + path.stem[:_LONGEST_STEM])
        except (Refusal, OSError) as error:
            failed = True
            complain(error)
            if as_json and len(files) > 1:
                typer.echo(json.dumps({"error": explain(error)}))  # so that line n is file n
            continue
        if record.salt is not None:
            result["seal"] = seal_of(record.deal, record.salt)
        typer.echo(json.dumps(result) if as_json else _report(path, record, result))
    if failed:
        raise typer.Exit(1)


def load_record(path: Path) -> Record:
    with path.open("rb") as file:
        # One byte over the limit is enough to refuse a huge file without reading it.
        return read_record(file.read(MAX_BYTES + 1), RULES)


def _draw_positions(record: Record, folder: Path, stem: str) -> None:
    draw = GAMES[record.game].draw
    players = [Player(name) for name in record.players]
    for number, position in enumerate(record.positions()):
        (folder / f"{stem}-{number:03}.png").write_bytes(draw(position.view, players))


def _report(path: Path, record: Record, result: Json) -> str:
    names = [short(name) or f"Seat {seat}" for seat, name in enumerate(record.players, 1)]
    moves = counted(len(record.moves), "move")
    lines = [f"{printable(str(path))}: {RULES[record.game].title}, {moves}"]
    if "to_move" in result:
        lines.append(f"  Unfinished: {names[result['to_move']]} is to move.")
    elif "outcome" in result:
        lines.append(f"  Played by {listed(names)}.")
        lines.append(in_columns([("side", "score"), *sides_of(result).items()]))
        lines.append(f"  {_cooperative_verdict(record, result)}")
    else:
        seats, winners = result["seats"], [names[seat] for seat in result["winners"]]
        rows = [(name, *seat.values()) for name, seat in zip(names, seats, strict=True)]
        lines.append(in_columns([("player", *seats[0]), *rows]))
        lines.append(f"  {listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}.")
    if result.get("tie_break"):
        lines.append(f"  Tie-break: {result['tie_break']}.")
    seal = result.get("seal")
    lines.append(f"  The deal matches the seal {seal}" if seal else "  The record has no seal.")
    return "\n".join(lines)


def sides_of(result: Json) -> dict[str, int]:
    """A cooperative result holds each side's score, and as `outcome` a side or "draw"."""
    return {side: score for side, score in result.items() if isinstance(score, int)}


def _cooperative_verdict(record: Record, result: Json) -> str:
    if result["outcome"] not in sides_of(result):
        return "It is a draw."
    players_won = record.replay().view.outcome_so_far().winners
    return f"The {result['outcome']} wins{', and so does everyone' if players_won else ''}."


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
