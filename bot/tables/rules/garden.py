"""An open garden: who may take its next turn, who helped, and who hosts it."""

from datetime import datetime, timedelta

from bot.chat.model import Member
from bot.engine.errors import Refusal
from bot.tables.model import Presence, Seat
from bot.tables.table import Table
from bot.text import phrase
from bot.text.markup import timestamp

TURN_AGAIN_AFTER = timedelta(hours=1)
FINISH_AFTER = timedelta(minutes=10)


def helpers(table: Table) -> list[Seat]:
    return [row for row in table.others if row.presence is Presence.HELPED]


def require_may_move(table: Table, now: datetime, user_id: int) -> None:
    if table.waiting.last_helper is None:
        return
    last = table.others[table.waiting.last_helper]
    if table.mid_turn and last.user_id != user_id and now < table.moved_at + FINISH_AFTER:
        raise Refusal(
            phrase(
                "{name} is in the middle of a turn. Anyone may finish it {when}.",
                name=table.name_of(last),
                when=timestamp(table.moved_at + FINISH_AFTER),
            )
        )
    if not table.mid_turn and last.user_id == user_id and now < table.moved_at + TURN_AGAIN_AFTER:
        raise Refusal(
            phrase(
                "You took the last turn. Let someone else have this one, or take it {when}.",
                when=timestamp(table.moved_at + TURN_AGAIN_AFTER),
            )
        )


def credit(table: Table, member: Member) -> int:
    """Note who is about to move, and return their number among the others."""
    helper = table.remember(member, Presence.HELPED)
    credits, turn = table.credits, table.view.turns_done
    if table.mid_turn and helper != credits.others[turn]:
        credits.begun.setdefault(turn, credits.others[turn])
    credits.others[turn] = helper
    table.host_id = table.host_id or member.id
    return helper


def pass_on_host(table: Table, user_id: int) -> None:
    """If that account is the host: to the latest other helper, or else to whoever moves next."""
    if table.anyone and table.host_id == user_id:
        latest = (table.others[n] for _, n in sorted(table.credits.others.items(), reverse=True))
        others = (row.user_id for row in latest if row.user_id not in (None, user_id))
        table.host_id = next(others, None)
