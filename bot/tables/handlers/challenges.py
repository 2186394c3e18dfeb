"""Who may be challenged, and a challenge's buttons."""

import discord

from bot.chat.buttons import Press
from bot.chat.request import Request, member_of
from bot.engine.errors import Refusal
from bot.tables.handlers.changing import change, check_still_here
from bot.tables.handlers.finding import is_hidden, on_table_press, require_may_sit
from bot.tables.handlers.invitations import Account, last_asked, require_may_ask
from bot.tables.handlers.lobby import add_to_thread, begin
from bot.tables.model import Status
from bot.tables.rules import challenges
from bot.tables.table import Table, link
from bot.text import phrase
from bot.text.markup import plain


async def issue(request: Request, table: Table, account: Account) -> None:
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
