"""Which turns an old board tells of once it has shrunk. Together they are the game's log."""

from datetime import datetime
from typing import NamedTuple

from bot.engine.protocol import play_all
from bot.storage.model import Post
from bot.tables.rules import receipts
from bot.tables.table import Table


class Outdated(NamedTuple):
    channel_id: int
    message_id: int
    turns: range | None
    """What was played from it. None for a lobby, which only loses its buttons."""


def shown(table: Table, now: datetime, post: Post, showed: receipts.Showing) -> Outdated | None:
    """Note a posted board, and return the message that it outdates."""
    # A game that release 1.1.0 began has had boards, but no log.
    had_board = table.logged_until is not None or table.told_until > 0
    first = table.told_until if table.logged_until is None else table.logged_until
    older = receipts.shown(table, now, post, showed)
    if older == showed.message_id:  # a newer one was quicker
        return Outdated(showed.channel_id, showed.message_id, range(0) if showed.told else None)
    turns = range(first, showed.told[1] if showed.told else first) if had_board else None
    if showed.told:
        table.logged_until = turns.stop if older and turns is not None else first
    return None if older is None else Outdated(showed.channel_id, older, turns)


def played_from(table: Table, number: int) -> range:
    """For a board that was left as it was after `number` moves: one turn, and the computer's."""
    first = play_all(table.dealt.start(), table.moves[:number]).view.turns_done
    done = table.view.turns_done
    by_people = [turn for turn in range(done) if table.holder_in(turn).by_person or table.anyone]
    end = next((turn for turn in by_people if turn > first), done)
    return range(first if by_people and by_people[0] < first else 0, end)
