"""A challenge: a lobby for two, which only the challenged member can turn into a game.

Its origin is a hash of the two accounts. Origins are unique, so one member has at most one
challenge to another. One that was not accepted is kept for a day, and that is the wait before
the next. `forget-me` takes the names out of it and leaves the hash, so it does not end the wait.
Any other invitation leaves the same wait behind, as a closed challenge without seats.
"""

from datetime import datetime, timedelta
from hashlib import sha256

from bot.chat.model import Member
from bot.engine.errors import Refusal
from bot.games import Dealer
from bot.runtime import outbox
from bot.settings.model import Preferences
from bot.settings.rules import hours
from bot.tables.model import Event, Options, PostKind, Presence, Seat, Status
from bot.tables.rules import endings, opening
from bot.tables.table import CHALLENGE, Table
from bot.text import phrase

WAIT = timedelta(days=1)


def origin(challenger_id: int, member_id: int) -> str:
    return CHALLENGE + sha256(f"{challenger_id}:{member_id}".encode()).hexdigest()


def issue(table: Table, now: datetime, member: Member, theirs: Preferences) -> None:
    """Turn a new table into its host's challenge to a member."""
    table.origin = origin(table.host_id or 0, member.id)
    table.seats.append(Seat(member.name, member.id, member.username, presence=Presence.INVITED))
    table.preferences[member.id] = theirs
    table.host_told = hours.is_reachable(theirs, now)  # by the challenge itself


def wait_after(table: Table, now: datetime, asker_id: int, member_id: int) -> Table:
    wait = opening.new_table(table.game, Options(), table.guild_id, 0, Member(0, ""), now)
    wait.status, wait.origin = Status.ENDED, origin(asker_id, member_id)
    wait.host_id, wait.seats, wait.outbox = None, [], []
    return wait


def is_in_the_way(last: Table, now: datetime, channel_gone: bool) -> bool:
    """Of the next invitation. Unless it was declined, one that lost its channel is not."""
    if channel_gone and not any(news.event is Event.DECLINED for news in last.news):
        return False
    return last.status is Status.LOBBY or now < last.moved_at + WAIT


def when_to_tell(table: Table, now: datetime) -> datetime | None:
    """When to give the ping that quiet hours held back."""
    if table.status is not Status.LOBBY or table.obstacle or table.host_told:
        return None
    theirs = table.preferences_of(table.seats[1].user_id)
    return hours.next_reachable(theirs, now) if theirs.challenges else None


def _require_standing(table: Table) -> None:
    if table.status is Status.ENDED:
        raise Refusal(phrase("That challenge no longer stands."))
    table.require(Status.LOBBY)


def require_challenged(table: Table, user_id: int) -> None:
    _require_standing(table)
    if user_id not in table.invited:
        name = table.name_of(table.seats[1])
        raise Refusal(phrase("Only {name} can answer this challenge.", name=name))


def accept(table: Table, now: datetime, user_id: int, dealer: Dealer) -> None:
    require_challenged(table, user_id)
    table.seats[1].presence = Presence.HERE
    opening.begin(table, now, dealer)


def decline(table: Table, now: datetime, user_id: int) -> None:
    """For the challenger, this is the same as withdrawing."""
    if user_id == table.host_id:
        withdraw(table, now, user_id)
        return
    require_challenged(table, user_id)
    endings.close(table, now, Event.DECLINED)
    outbox.owe(table, PostKind.OFFER_ANSWERED, event=Event.DECLINED)


def withdraw(table: Table, now: datetime, user_id: int) -> None:
    _require_standing(table)
    if user_id != table.host_id:
        name = table.name_of(table.seats[0])
        raise Refusal(phrase("Only {name} can withdraw this challenge.", name=name))
    endings.close(table, now, Event.WITHDRAWN)
