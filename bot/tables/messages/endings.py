"""What is said of a game once it is over: who ended it, whom to thank, and the ratings."""

from collections.abc import Mapping

from bot.chat.message import small_print
from bot.tables.messages.story import actor_of, news_line
from bot.tables.model import Event, News, Presence, Seat, Status
from bot.tables.rules import garden
from bot.tables.rules.ratings import Change
from bot.tables.table import Table
from bot.text import Text, joined, lines, listed, phrase

Changes = Mapping[int, Change]


def _change(name: str, change: Change) -> Text:
    difference = f"{change.after - change.before:+}".replace("-", "−")
    return joined(" ", [name, f"{change.after} ({difference})"])


def _rated_place(row: Seat) -> int:
    """0 for someone who is not rated. Games that finished under schema 0001 have only `place`."""
    return 0 if row.newcomer else row.rated_place or row.place or 0


def ratings_line(table: Table, changes: Changes) -> Text | None:
    rows = [row for row in (*table.seats, *table.others) if _rated_place(row)]
    rows = sorted((row for row in rows if row.user_id in changes), key=_rated_place)
    if not rows:
        return None
    each = (_change(table.name_of(row), changes[row.user_id or 0]) for row in rows)
    last = [table.name_of(row) for row in rows if _rated_place(row) > len(table.seats)]
    note = phrase("Rated last for not playing to the end: {names}", names=listed(last))
    return lines(
        phrase("**Ratings:** {changes}", changes=joined(" · ", each)),
        small_print(note) if last else None,
    )


def scores_so_far(table: Table) -> Text | None:
    """For a game that was ended, and is rated by them."""
    if not (table.rated and table.stays_rated):
        return None
    outcome = table.view.outcome_so_far()
    scores = map(str, outcome.scores)
    each = (joined(" ", pair) for pair in zip(table.names, scores, strict=True))
    ties = table.kind.tie_breaks(outcome, table.names)
    return lines(
        phrase("**Scores:** {scores}", scores=joined(" · ", each)), *map(small_print, ties)
    )


def is_computers(table: Table, seat: Seat) -> bool:
    """Whether a finished game's result in this person's seat is the computer's, as in stats."""
    if table.status is not Status.FINISHED or table.anyone:
        return False
    if seat.presence is Presence.HERE:
        return table.is_idle(seat)
    if seat.user_id is not None:
        return True
    # Being forgotten after the game also empties a seat.
    own = [n for n, turn in enumerate(table.view.turns) if turn.seat == table.number_of(seat)]
    return bool(own) and own[-1] in table.credits.computer


def credited(table: Table, seat: Seat, name: str) -> str:
    """A seat's name alone would credit its person with the computer's result."""
    return table.stand_in_for(seat, name) if is_computers(table, seat) else name


def credited_names(table: Table) -> list[str]:
    return [credited(table, *each) for each in zip(table.seats, table.names, strict=True)]


def stand_ins(table: Table) -> Text | None:
    """For a result that names no seat."""
    names = [table.name_of(seat) for seat in table.seats if is_computers(table, seat)]
    finished = phrase("The computer finished the game for {names}.", names=listed(names))
    return small_print(finished) if names else None


def thanks(table: Table) -> Text | None:
    names = [table.name_of(row) for row in garden.helpers(table)]
    return phrase("Thank you for helping, {names}!", names=listed(names)) if names else None


def _last_removal(table: Table) -> Text | None:
    """If that is how the last player went."""
    goings = [news for news in table.news if news.event in (Event.LEFT, Event.REMOVED)]
    return news_line(table, goings[-1]) if goings and goings[-1].event is Event.REMOVED else None


def gone_note(table: Table) -> Text | None:
    """The exception to "the others are rated by their scores"."""
    gone = any(seat.newcomer or not seat.by_person for seat in table.seats)
    return phrase("Whoever is out of their seat is rated last too.") if gone else None


def why_ended(table: Table) -> Text:
    last, title = table.news[-1] if table.news else News(Event.ENDED, 0), table.bold_title
    if last.event is Event.EXPIRED and table.anyone:
        return phrase("This garden of {title} closed after 30 days without a move.", title=title)
    if last.event is Event.EXPIRED:
        return phrase("This {title} lobby closed after 7 days without a start.", title=title)
    if last.event is Event.DESERTED:
        ended = phrase("Everyone has left, so this game of {title} has ended.", title=title)
        return joined(" ", [_last_removal(table), ended])
    if last.event is Event.CUT_OFF:
        return phrase("Trouble on my side cut off this game of {title}. Sorry!", title=title)
    if last.event is Event.LOST_THREAD:
        return phrase("This game of {title} ended because I could not post here.", title=title)
    if last.by is None:
        return phrase("This game of {title} was ended, with no result.", title=title)
    name = actor_of(table, last)
    if table.rated:
        ended = phrase(
            "{name} ended this game of {title}. The others are rated by their scores so far.",
            name=name,
            title=title,
        )
        return joined(" ", [ended, gone_note(table)])
    return phrase("{name} ended this game of {title}, with no result.", name=name, title=title)
