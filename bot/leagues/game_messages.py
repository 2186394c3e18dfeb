"""What a league's game says that an ordinary one does not: whom it calls, and the points."""

from dataclasses import replace
from datetime import datetime

from bot.chat.message import Message, small_print
from bot.engine.ranking import first_to_last
from bot.leagues.rules import standings
from bot.settings.model import Pace
from bot.settings.rules import hours
from bot.tables.model import Presence
from bot.tables.table import Table
from bot.text import Text, joined, labelled, lines, phrase
from bot.text.markup import mention


def figure(halves: int) -> str:
    # Translators: a number and a half, such as 2.5. Use your language's decimal mark.
    return phrase("{whole}.5", whole=halves // 2) if halves % 2 else str(halves // 2)


def with_players(first: Message, table: Table, now: datetime) -> Message:
    """A mention adds a member to a thread. It is silent, as only one of them is to move."""
    content = lines(joined(" ", map(mention, table.players)), first.content)
    awake = [who for who in table.players if hours.is_reachable(table.preferences_of(who), now)]
    return replace(first, content=content, notify=awake, silent=True)


def points_lines(table: Table) -> Text | None:
    """For the result, which names the tie-breaks."""
    if table.league is None:
        return None
    results, earners = standings.results_of(table), standings.earners(table)
    order = first_to_last([-result.halves for result in results])
    each = (labelled(table.names[seat], figure(results[seat].halves)) for seat in order)
    last = phrase("Whoever made no move, or left their seat to the computer, counts as last.")
    is_night = table.pace is Pace.NIGHT
    heading = phrase("**Points for the night**") if is_night else phrase("**League points**")
    return lines(
        joined(" · ", [heading, *each]),
        small_print(last) if table.absent_last and len(earners) < len(results) else None,
        _night_goes_on(table) if is_night else None,
    )


def _night_goes_on(table: Table) -> Text:
    """A table's thread shows nothing of the night, and the next round waits for nobody."""
    # Translators: ends the result at one table of a game night.
    where = phrase("See {channel} for the standings.", channel=f"<#{table.parent_id}>")
    # Translators: follows "See {channel} for the standings."
    back = phrase("If you missed two turns, press **Join** there to play any further round.")
    return joined(" ", [where, back if table.accounts(Presence.ABSENT) else None])
