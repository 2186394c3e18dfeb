"""How a league's games differ from others: what they allow, and what they say."""

from datetime import timedelta

from bot.engine.ranking import first_to_last
from bot.leagues.rules import standings
from bot.settings.model import Pace
from bot.tables.model import Event
from bot.tables.table import Table, Terms
from bot.text import Text, joined, labelled, lines, phrase


def figure(halves: int) -> str:
    # Translators: a number and a half, such as 2.5. Use your language's decimal mark.
    return phrase("{whole}.5", whole=halves // 2) if halves % 2 else str(halves // 2)


class SeasonTerms(Terms):
    has_host = False
    is_awaited = True
    outlasts_players = True
    calls_players = True
    why_players_cannot_end = phrase("No player can end this game.")
    why_seats_stay = phrase("A seat in this game cannot be given away.")
    cost_of_absence = phrase(
        "If the computer holds your seat at the end, you get no league points."
    )

    def why_it_stays(self, table: Table) -> Text:
        return phrase(
            "This game stays in its thread, {channel}. If that is gone, the game ends "
            "with its scores so far.",
            channel=f"<#{table.channel_id}>",
        )

    def news_line(self, event: Event, name: str) -> Text | None:
        over = phrase("The season is over, so the computer played the remaining turns.")
        return over if event is Event.PLAYED_OUT else None

    def after_result(self, table: Table) -> Text:
        return _points(table, phrase("**League points**"))


class NightTerms(SeasonTerms):
    """The other tables wait for this one, so it waits for nobody."""

    plays_on_alone = True
    misses_allowed = 2
    waits_for_holidays = False
    patience = timedelta(minutes=2)
    offers_rematch = False  # the night needs the thread again
    rematch_pace = Pace.LIVE  # for results that earlier releases posted
    cost_of_absence = phrase(
        "If the computer holds your seat at the end, you get no points and drop out of the night."
    )

    def news_line(self, event: Event, name: str) -> Text | None:
        if event is Event.ABSENT:
            return phrase("{name} has missed two turns, so the computer takes over.", name=name)
        over = phrase("The night could not wait, so the computer played the remaining turns.")
        return over if event is Event.PLAYED_OUT else None

    def after_result(self, table: Table) -> Text:
        """A table's thread shows nothing of the night, and the next round waits for nobody."""
        # Translators: ends the result at one table of a game night.
        where = phrase(
            "See {channel} for the standings, and for who plays on.",
            channel=f"<#{table.parent_id}>",
        )
        return lines(_points(table, phrase("**Points for the night**")), where)


def terms_of(table: Table) -> Terms:
    if table.league is None:
        return table.terms
    return NightTerms() if table.options.pace is Pace.NIGHT else SeasonTerms()


def _points(table: Table, heading: Text) -> Text:
    results = standings.results_of(table)
    order = first_to_last([seat.place or 0 for seat in table.seats])
    each = (labelled(table.names[seat], figure(results[seat].halves)) for seat in order)
    return joined(" · ", [heading, *each])
