"""Who may be asked to play, and the day's wait that keeps anyone from being asked again."""

import discord

from bot.chat.request import Request, member_of
from bot.engine.errors import Refusal
from bot.runtime.outbox import Obstacle
from bot.settings.model import Preferences
from bot.settings.store import PeopleStore, ServerStore
from bot.tables.handlers.finding import is_hidden
from bot.tables.model import Status
from bot.tables.rules import challenges
from bot.tables.runner import TableRunner
from bot.tables.service import Tables
from bot.tables.table import Table, link
from bot.text import phrase
from bot.text.markup import plain, timestamp

Account = discord.User | discord.Member
"""A DM has users, and no members."""


async def challenge(request: Request, table: Table, account: Account) -> None:
    """Turn a new table into a challenge, or say why this member cannot be challenged."""
    member, me = member_of(account), request.member.id
    if account.bot or account.id == me:
        raise Refusal(phrase("You can challenge only another person."))
    theirs = await last_asked(request, account.id, me)
    if theirs and theirs.status is Status.LOBBY and not is_hidden(request, theirs):
        name = plain(member.name)
        raise Refusal(
            phrase("{name} has already challenged you: {link}", name=name, link=link(theirs))
        )
    challenges.issue(table, request.now(), member, await require_may_ask(request, table, account))


async def require_may_ask(request: Request, table: Table, to: Account) -> Preferences:
    """For a challenge, or the offer of a seat. Returns their settings."""
    services, name = request.services, plain(member_of(to).name)
    # In a server without the bot, Discord does not tell us who sees what.
    if table.on_server and not await services.api.can_see(request.interaction.channel, to):
        raise Refusal(
            phrase("{name} cannot see this channel, so they could not accept.", name=name)
        )
    timed_out = isinstance(to, discord.Member) and to.is_timed_out()
    if timed_out or await services[ServerStore].is_blocked(table.guild_id, to.id):
        raise Refusal(phrase("{name} may not play here just now.", name=name))
    if not await services[Tables].has_room(to.id):
        raise Refusal(phrase("{name} is in too many games to take another.", name=name))
    theirs = await services[PeopleStore].preferences(to.id)
    if not theirs.challenges:
        raise Refusal(phrase("{name} does not take challenges or offers of a seat.", name=name))
    if last := await last_asked(request, request.member.id, to.id):
        raise too_soon(last, to)
    return theirs


async def last_asked(request: Request, asker_id: int, member_id: int) -> Table | None:
    """The challenge that stands between them, or the invitation whose day's wait is not over."""
    tables = request.services[Tables]
    if (last := await tables.by_origin(challenges.origin(asker_id, member_id))) is None:
        return None
    obstacle = last.obstacle
    if last.status is Status.LOBBY and last.has_timers:  # Discord may not have told us
        obstacle = obstacle or await request.services.api.obstacle_in(last.channel_id)
    if challenges.is_in_the_way(last, request.now(), obstacle is Obstacle.DELETED):
        return last
    await tables.delete(last)
    return None


def too_soon(last: Table, account: Account) -> Refusal:
    name = plain(member_of(account).name)
    if last.status is Status.LOBBY:
        return Refusal(
            phrase("You have already challenged {name}: {link}", name=name, link=link(last))
        )
    when = timestamp(last.moved_at + challenges.WAIT)
    # Translators: to ask them to play. {when} is a time such as "in 20 hours".
    return Refusal(phrase("You can ask {name} again {when}.", name=name, when=when))


async def start_wait(request: Request, table: Table, asker_id: int, member_id: int) -> None:
    """For an invitation to this table that is no challenge."""
    await end_wait(request, asker_id, member_id)
    wait = challenges.wait_after(table, request.now(), asker_id, member_id)
    await request.services[TableRunner].open(wait)


async def end_wait(request: Request, asker_id: int, member_id: int) -> None:
    last = await request.services[Tables].by_origin(challenges.origin(asker_id, member_id))
    if last and last.status is Status.ENDED:
        await request.services[Tables].delete(last)
