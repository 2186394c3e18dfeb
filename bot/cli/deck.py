"""`bunnybot deck`: check a deck file and list its cards."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.console import in_columns
from bot.components.deck_file import load_deck_with_notes, shortage
from bot.components.shipped import DECK_FILE
from bot.engine.drops.cards import BROOM_NAME, Bunny, Card
from bot.engine.drops.rules import SEATS, Deck
from bot.text.english import listed


def deck(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A CSV deck; without one, ours.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the cards as JSON.")] = False,
) -> None:
    """Check a Bunny Drops deck file and print its cards."""
    found, notes = load_deck_with_notes(file or DECK_FILE)
    if as_json:
        typer.echo(json.dumps(found.as_json()["deck"]))
    else:
        heading = ("bunny", "colour", "needs", "back", "five_plus")
        typer.echo(in_columns([heading, *(_row(*entry) for entry in found.cards)]) + "\n")
    typer.echo(_seating(found), err=as_json)
    for note in notes:
        typer.echo(note, err=True)


def _row(card: Card, five_plus: bool) -> tuple[str, ...]:
    pink = (BROOM_NAME, "", "")
    if isinstance(card.pink, Bunny):
        pink = (card.pink.name, card.pink.tag, " ".join(card.pink.needs))
    return (*pink, str(card.green), "yes" if five_plus else "no")


def _seating(found: Deck) -> str:
    shortages = {seats: shortage(found, seats) for seats in SEATS}
    counts = listed((str(seats) for seats, lack in shortages.items() if not lack), "or")
    marked = sum(five_plus for _, five_plus in found.cards)
    summary = f"{len(found.cards)} cards, {marked} of them marked 5+. Enough for {counts} players."
    return "\n".join([summary, *(f"{lack}." for lack in shortages.values() if lack)])
