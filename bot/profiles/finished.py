"""A person's latest finished games as a list, each with its Review."""

from collections.abc import Sequence

from bot.chat.buttons import Controls
from bot.chat.message import Message
from bot.profiles.store import Finish
from bot.render.controls import Button
from bot.render.drops.controls import REVIEW
from bot.render.plaques import signed
from bot.tables.messages.endings import credited_names
from bot.tables.model import Status
from bot.tables.rules import garden
from bot.tables.table import Table, link
from bot.text import Text, joined, labelled, lines, listed, phrase, phrase_in, plural
from bot.text.markup import timestamp

_IN_A_ROW = 5


def _outcome(table: Table, finish: Finish) -> Text:
    together = table.kind.rules.is_cooperative(table.options.mode)
    if finish.place is None:
        return phrase_in("your result", "left early")
    if finish.won:
        # Translators: how a game went for the reader, as in "Bunny Drops: won".
        return phrase_in("your result", "**won**")
    if together:
        # Translators: a cooperative game that the farmer won, or that was a draw.
        return phrase_in("your result", "no win")
    return phrase("place {place} of {players}", place=finish.place, players=len(table.seats))


def _players(table: Table) -> Text:
    if table.anyone:
        return plural("{n} player", "{n} players", len(garden.helpers(table)))
    names = credited_names(table)
    if table.kind.rules.is_cooperative(table.options.mode) or table.status is not Status.FINISHED:
        return listed(names)
    ranked = sorted(zip(table.seats, names, strict=True), key=lambda each: each[0].place or 0)
    return joined(" · ", (labelled(name, signed(s.score or 0, plus="")) for s, name in ranked))


def finished_message(games: Sequence[tuple[Table, Finish]]) -> Message:
    if not games:
        return Message(phrase("You have no finished games yet. Try `/drops new` or `/happy new`."))
    told, reviews = [phrase("**Your latest games**")], []
    for number, (table, finish) in enumerate(games, 1):
        heading = labelled(table.title, _outcome(table, finish))
        when = f"({timestamp(table.moved_at)})"
        told += joined(" ", [f"`{number}`", heading, when, link(table)]), _players(table)
        if table.kind.skill and table.status is Status.FINISHED:
            label = joined(" ", [REVIEW.label, str(number)])
            reviews.append(Button(label, REVIEW.action, table.key))
    rows = [reviews[first : first + _IN_A_ROW] for first in range(0, len(reviews), _IN_A_ROW)]
    return Message(lines(*told), Controls(rows))
