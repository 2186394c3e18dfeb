"""Who may be challenged, and a challenge's buttons."""

import discord

from bot.chat.buttons import Press
from bot.chat.request import Request, member_of
from bot.engine.errors import Refusal
from bot.settings.store import PeopleStore
from bot.tables.handlers.changing import change, check_still_here
from bot.tables.handlers.finding import on_table_press, require_may_sit
from bot.tables.handlers.lobby import add_to_thread, begin
from bot.tables.handlers.seats import Account, why_cannot_sit
from bot.tables.model import Status
from bot.tables.rules import challenges
from bot.tables.service import Tables
from bot.tables.table import Table, link
from bot.text import phrase
from bot.text.markup import plain, timestamp


async def issue(request: Request, table: Table, account: Account) -> None:
    """Turn a new table into a challenge, or say why this member cannot be challenged."""
    member, now = member_of(account), request.now()
    name = plain(member.name)
    if account.bot or account.id == request.member.id:
        raise Refusal(phrase("You can challenge only another person."))
    if why := await why_cannot_sit(request, table, account, name):
        raise Refusal(why)
    theirs = await request.services[PeopleStore].preferences(account.id)
    if not theirs.challenges:
        raise Refusal(phrase("{name} does not take challenges.", name=name))
    challenges.issue(table, now, member, theirs)
    if (last := await request.services[Tables].by_origin(table.origin or "")) is None:
        return
    if last.status is Status.LOBBY or now < last.moved_at + challenges.WAIT:
        raise too_soon(last, account)
    await request.services[Tables].delete(last)  # its timer is late


def too_soon(last: Table, account: Account) -> Refusal:
    name = plain(member_of(account).name)
    if last.status is Status.LOBBY:
        return Refusal(
            phrase("You have already challenged {name}: {link}", name=name, link=link(last))
        )
    when = timestamp(last.moved_at + challenges.WAIT)
    # Translators: {when} is a time such as "in 20 hours".
    return Refusal(phrase("You can challenge {name} again {when}.", name=name, when=when))


@on_table_press("challenge-accept")
async def accept(request: Request, table: Table, press: Press) -> None:
    me = request.member.id
    challenges.require_challenged(table, me)
    await require_may_sit(request)
    table = await check_still_here(request, table, table.host_id)
    await begin(request, table, challenges.accept, me, request.services.dealers[table.game])
    if isinstance(request.interaction.channel, discord.Thread):
        await add_to_thread(request, table)


@on_table_press("challenge-decline")
async def decline(request: Request, table: Table, press: Press) -> None:
    request.harmless_twice()
    await change(request, table, challenges.decline, request.member.id)


@on_table_press("challenge-withdraw")
async def withdraw(request: Request, table: Table, press: Press) -> None:
    request.harmless_twice()
    await change(request, table, challenges.withdraw, request.member.id)
