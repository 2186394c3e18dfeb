"""Every way in which a table ends. They all pass through `_conclude`."""

from datetime import datetime

from bot.chat.model import Member, Venue
from bot.engine.errors import Refusal
from bot.runtime import outbox
from bot.tables.labels import FORGOTTEN
from bot.tables.model import ACTIVE, UNFINISHED, Event, PostKind, Status
from bot.tables.rules import clock, offers, verdict
from bot.tables.table import Table
from bot.text import joined, phrase
from bot.text.markup import mention


def _conclude(table: Table, now: datetime, status: Status) -> None:
    was_lobby = table.status is Status.LOBBY
    if was_lobby and not table.is_challenge:
        table.origin = None  # so that another can take its place
    table.status, table.moved_at = status, now
    table.host_id = None  # nothing is left to host, and `forget-me` need not rewrite this row
    clock.restart(table, now)
    offers.close(table, table.seats, Event.LAPSED)
    close_invite(table)
    outbox.owe(table, PostKind.REFRESH if was_lobby else PostKind.BOARD)


def close_invite(table: Table) -> None:
    outbox.drop(table, PostKind.INVITE)
    if table.invite_id:
        outbox.owe(table, PostKind.INVITE_CLOSED, message_id=table.invite_id)
        table.invite_id = None


def finish(table: Table, now: datetime) -> None:
    """The last move has been made."""
    verdict.decide(table, ended_by=None)
    _conclude(table, now, Status.FINISHED)


def close(table: Table, now: datetime, why: Event, by: Member | None = None) -> None:
    """End before the last move. This works on an unreadable game too."""
    # A moderator who has had a seat ends it as a player, and so cannot void their own loss.
    voided = why is Event.ENDED and not (by and table.has_played(by.id))
    binding = table.is_binding and not voided
    if has_result := binding and why is not Event.CUT_OFF:
        verdict.decide(table, by.id if by else None)
    else:
        verdict.void(table, losses_stand=binding)
    outbox.drop(table, *set(PostKind) - {PostKind.OFFER_CLOSED, PostKind.INVITE_CLOSED})
    _conclude(table, now, Status.FINISHED if has_result else Status.ENDED)
    table.report(why, by=by)


def cut_off(table: Table, now: datetime) -> None:
    """Our own trouble ends it. It is no error if it is over already."""
    if table.status in UNFINISHED:
        close(table, now, Event.CUT_OFF)


def end_as_it_stands(table: Table, now: datetime) -> None:
    """Its thread is deleted or locked, and it cannot wait. It is no error if it is over already."""
    if table.status in UNFINISHED:
        close(table, now, Event.LOST_THREAD)


def require_may_end(table: Table, user_id: int, manages_channel: bool) -> None:
    table.require(*ACTIVE)
    why_not = table.terms.why_players_cannot_end
    if why_not and (table.has_played(user_id) or not manages_channel):
        raise Refusal(why_not)
    # There the host may have no commands, and a DM has no moderator.
    shares_the_right = table.venue is Venue.REPLIES and table.has_played(user_id)
    if user_id != table.host_id and not manages_channel and not shares_the_right:
        only = phrase(
            "Only the host, {host}, or a moderator can end the game.",
            host=mention(table.host_id) if table.host_id else FORGOTTEN,
        )
        instead = phrase("You can leave it under **More**.")
        raise Refusal(joined(" ", [only, instead if user_id in table.players else None]))


def end(table: Table, now: datetime, member: Member, moderates: bool) -> None:
    require_may_end(table, member.id, moderates)
    close(table, now, Event.ENDED, member)
