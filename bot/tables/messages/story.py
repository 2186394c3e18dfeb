"""What has happened at a table, each thing under the name of whoever did it."""

from bot.chat.message import Message, small_print
from bot.engine.protocol import View
from bot.tables.model import Event, News, Seat
from bot.tables.table import Table
from bot.text import Text, lines, phrase
from bot.text.markup import small

_MOST_TURNS = 11
"""One person's first turn among five computers. Only playing a game out brings more."""
_ON_RECORD = (Event.STARTED, Event.REMOVED)
"""What a moderator did stays in the channel."""


def beginner_of(table: Table, turn: int) -> tuple[Seat, bool]:
    """Who began a turn, and whether the computer did so for them."""
    credits = table.credits
    if (begun_by := credits.begun.get(turn)) is not None:
        return table.others[begun_by], False
    return table.holder_in(turn), turn in credits.computer and turn not in credits.finished


def player_of(table: Table, view: View, turn: int) -> str:
    """Who made a turn's moves, as far as `view` has them."""
    first, by_computer = beginner_of(table, turn)
    name, last = table.name_of(first), table.name_of(table.holder_in(turn))
    if by_computer:
        return table.stand_in_for(first, name)
    if view.turns_done > turn and turn in table.credits.computer:
        # Translators: stands for the player of a turn, as in "Ann (finished by the computer): +8".
        return phrase("{name} (finished by the computer)", name=name)
    if view.turns_done > turn and last != name:
        # Translators: stands for the player of a turn, as in "Ann (finished by Bo): +8".
        return phrase("{name} (finished by {other})", name=name, other=last)
    return name


def turn_line(table: Table, view: View, turn: int) -> str:
    return table.kind.words.turn(view, turn, player_of(table, view, turn))


def actor_of(table: Table, news: News) -> str:
    return "" if news.by is None else table.name_of(table.others[news.by])


def news_line(table: Table, news: News) -> Text | None:
    name, by = "", actor_of(table, news)
    if news.other is not None:
        name = table.name_of(table.others[news.other])
    elif news.seat is not None:
        name = table.name_of(table.seats[news.seat])
    if line := table.terms.news_line(news.event, name):
        return line
    match news.event:
        case Event.TIMED_OUT:
            return phrase("{name}'s time ran out, so the computer played that turn.", name=name)
        case Event.ABSENT:
            return phrase(
                "{name} has missed three turns, so the computer keeps the seat warm.", name=name
            )
        case Event.LENT:
            return phrase("{name} lent their seat to the computer.", name=name)
        case Event.HANDED_OVER:
            return phrase(
                "{name} was silent for three days, so the computer keeps the seat warm.", name=name
            )
        case Event.LEFT:
            return phrase("{name} left, so the computer plays that seat.", name=name)
        case Event.RETURNED:
            return phrase("{name} is back.", name=name)
        case Event.TOOK_OVER:
            return phrase("{name} took over a seat.", name=name)
        case Event.NEW_HOST:
            return phrase("{name} is the host now.", name=name)
        case Event.STARTED:
            return phrase("{moderator} started the game, as a moderator.", moderator=by)
        case Event.REMOVED:
            return phrase("{remover} removed {name} from this game.", remover=by, name=name)
        case Event.UNRATED:
            return phrase("A seat has changed hands, so this game is no longer rated.")
        case Event.UNBLOCKED:
            return phrase("I could not post here for a while, so the clocks stood still.")
        case Event.FINISHED_TURN:
            return phrase("{name} finished this turn:", name=name)
    return None


def story(table: Table, first_turn: int) -> list[str]:
    """News and turns, in the order in which they came."""
    view, told = table.view, list[str | None]()
    for turn in range(first_turn, len(view.turns) + 1):
        told += (small_print(news_line(table, news)) for news in table.news if news.turn == turn)
        if any((news.event, news.turn) == (Event.PLAYED_OUT, turn) for news in table.news):
            break  # up to thirty turns by the computer would bury the result
        if turn < len(view.turns):
            told.append(turn_line(table, view, turn))
    return list(filter(None, told))


def shrunk_message(table: Table, turns: range, awaited: int) -> Message:
    """What an old board shrinks to: a line for each of its turns that the next one leaves out.

    Early in a game there is none yet. Then it says who was to play turn number `awaited`.
    """
    deeds = (news for news in table.news if news.event in _ON_RECORD and news.turn in turns)
    told = lines(
        *(small_print(news_line(table, news)) for news in deeds),
        *(turn_line(table, table.view, turn) for turn in turns[:_MOST_TURNS]),
        "…" if len(turns) > _MOST_TURNS else None,
    )
    return Message(told or small(_whose_it_was(table, awaited)), language=table.language)


def _whose_it_was(table: Table, turn: int) -> str:
    is_played = turn < len(table.view.turns)
    if table.anyone or (table.view.to_move is None and not is_played):
        return table.title
    name = table.name_of(table.holder_in(turn) if is_played else table.mover)
    # Translators: all that is left of an old board, once the game has moved on.
    return phrase("It was {name}'s turn.", name=name)
