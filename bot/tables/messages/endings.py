"""What is said of a game once it is over: who ended it or gave up, thanks, and the ratings."""

from collections.abc import Mapping

from bot.chat.message import small_print
from bot.settings.model import Pace
from bot.tables.messages.story import actor_of, news_line
from bot.tables.model import Event, News, Status
from bot.tables.rules import garden
from bot.tables.rules.ratings import Change, marked
from bot.tables.table import Table
from bot.text import Text, joined, listed, phrase

Changes = Mapping[int, Change]


def _change(name: str, change: Change) -> Text:
    difference = f"({change.after - change.before:+})"
    return joined(" ", [name, marked(change.after, change.games), difference])


def ratings_line(table: Table, changes: Changes) -> Text | None:
    rows = [row for row in table.everyone if row.rated and row.user_id in changes]
    rows.sort(key=lambda row: row.place or 0)
    each = (_change(table.name_of(row), changes[row.user_id or 0]) for row in rows)
    return phrase("**Ratings:** {changes}", changes=joined(" · ", each)) if rows else None


def who_gave_up(table: Table) -> Text | None:
    names = list(dict.fromkeys(table.name_of(row) for row in table.everyone if row.gave_up))
    if not names:
        return None
    if table.kind.rules.is_cooperative(table.options.mode):
        return small_print(phrase("Did not play to the end: {names}", names=listed(names)))
    return small_print(phrase("Last for not playing to the end: {names}", names=listed(names)))


def thanks(table: Table) -> Text | None:
    names = [table.name_of(row) for row in garden.helpers(table)]
    return phrase("Thank you for helping, {names}!", names=listed(names)) if names else None


def _last_removal(table: Table) -> Text | None:
    """If that is how the last player went."""
    goings = [news for news in table.news if news.event in (Event.LEFT, Event.REMOVED)]
    return news_line(table, goings[-1]) if goings and goings[-1].event is Event.REMOVED else None


def ended_early(table: Table) -> bool:
    return any(
        news.event in (Event.ENDED, Event.DESERTED, Event.LOST_THREAD) for news in table.news
    )


def why_ended(table: Table) -> Text:
    last, title = table.news[-1] if table.news else News(Event.ENDED, 0), table.bold_title
    if last.event is Event.EXPIRED and table.anyone:
        return phrase("This garden of {title} closed after 30 days without a move.", title=title)
    if last.event is Event.DECLINED:
        return phrase("This rematch of {title} was declined.", title=title)
    if last.event is Event.EXPIRED and table.options.pace is Pace.LIVE:
        return phrase("This {title} lobby closed after 15 minutes without a start.", title=title)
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
    if table.status is Status.FINISHED:
        return phrase("{name} ended this game of {title}.", name=name, title=title)
    return phrase("{name} ended this game of {title}, with no result.", name=name, title=title)
