"""Opening a table: by command, in a thread, or as a rematch."""

from dataclasses import replace
from typing import NamedTuple

import discord

from bot.chat.messages.buttons import Controls, Press, UnknownButton
from bot.chat.messages.message import Message, link
from bot.chat.requests import finding
from bot.chat.requests.access import require_may_sit, require_place
from bot.chat.requests.answering import Reply
from bot.chat.requests.request import Request
from bot.chat.requests.routing import on_press
from bot.cogs.threads import move_into_thread, public_parent, thread_parent
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.render.controls import Button, Look
from bot.services.tables import ChannelBusy
from bot.storage.models import NO_SERVER, Event, Pace, PostKind, Status, Venue
from bot.tables import endings, lobby, opening, outbox
from bot.tables.opening import Options
from bot.tables.table import Table
from bot.text import ENGLISH, joined, phrase
from bot.text.catalogues import languages
from bot.text.markup import timestamp


class Wishes(NamedTuple):
    """The options of `new` that a server has defaults for. None leaves one to the server."""

    pace: str | None = None
    thread: bool | None = None
    language: str | None = None


async def new_game(request: Request, game: str, options: Options, wishes: Wishes) -> Reply:
    server = await request.services.servers.settings(request.guild_id)
    options = replace(
        options, pace=Pace(wishes.pace or server.pace), language=wishes.language or server.language
    )
    by_default = server.threads and isinstance(request.interaction.channel, discord.TextChannel)
    return await new(request, game, options, by_default if wishes.thread is None else wishes.thread)


async def require_decks_allowed(request: Request) -> None:
    if not (await request.services.servers.settings(request.guild_id)).decks:
        raise Refusal(phrase("This server does not allow uploaded decks."))


async def new(request: Request, game: str, options: Options, thread: bool) -> Reply:
    alone = request.venue is Venue.CHANNEL and request.guild_id == NO_SERVER
    if options.anyone and alone:
        raise Refusal(phrase("An open garden needs other people. Here, leave out `anyone`."))
    thread = thread and request.guild_id != NO_SERVER
    await _require_may_open(request, new_thread=thread)
    table = opening.new_table(
        game, options, request.guild_id, request.channel_id, request.member, request.tables.now()
    )
    _prepare(request, table)
    if thread:
        await move_into_thread(request, table)
    elif parent := public_parent(request):
        table.parent_id = parent.id
    if table.parent_id and table.status is Status.LOBBY:
        outbox.owe(table, PostKind.INVITE)
    try:
        table = await _open(request, table)
    except ChannelBusy as busy:
        finding.about(request, busy.holder)  # a stranded game shows itself again
        return _offer_thread(request, game, options, busy)
    place = f"<#{table.channel_id}>"
    if table.anyone:
        return phrase(
            "The garden is open in {channel}. It has no clock. Anyone may take the next turn, "
            "but not two turns in a row within an hour.",
            channel=place,
        )
    if thread:
        return phrase("Your lobby is open in {channel}.", channel=place)
    return phrase("Your lobby is open.")


async def _require_may_open(request: Request, *, new_thread: bool = False) -> None:
    require_place(request, new_thread=new_thread)
    await require_may_sit(request)
    if when := request.services.allowances.lobbies.next_at(request.member.id, request.tables.now()):
        raise Refusal(
            phrase(
                "You have opened a lot of games just now. Try again {when}.", when=timestamp(when)
            )
        )


def _prepare(request: Request, table: Table) -> None:
    """Fit a new table to its venue and its cards."""
    components = request.services.components[table.game]
    table.guild_id, table.venue = request.guild_id, request.venue
    if table.venue is Venue.REPLIES:
        table.pace, table.outside_guild_id = Pace.RELAXED, request.interaction.guild_id
    if table.anyone:
        opening.open_to_anyone(table, request.tables.now(), request.member, components)
    else:
        opening.limit_seats(table, components)


async def _open(request: Request, table: Table) -> Table:
    table = await request.runner.open(table, by=request)
    request.services.allowances.lobbies.use(request.member.id, request.tables.now())
    request.renamed = True  # their older games may know them by another name
    if table.venue is Venue.REPLIES and table.message_id is None:
        # There is no message whose press could bring it.
        request.table = None
        await request.runner.change(table, endings.close, Event.ENDED)
        raise Refusal(
            phrase("Discord did not show my message to everyone here, so no game was opened.")
        )
    return table


def _offer_thread(request: Request, game: str, options: Options, busy: ChannelBusy) -> Reply:
    if thread_parent(request) is None:
        return busy.text
    if options.components:  # a deck does not fit into a button
        return joined(
            " ", [busy.text, phrase("Yours can have a thread of its own: add `thread:True`.")]
        )
    language = options.language.replace("-", "_")
    wanted = f"{game},{options.mode or ''},{options.pace},{options.hints:d},{language}"
    wanted += f",{options.anyone:d}"
    button = Button(phrase("Open in a thread"), "thread", wanted, Look.MAIN)
    text = joined(" ", [busy.text, phrase("Yours can have a thread of its own.")])
    return Message(text, Controls([[button]]))


@on_press("thread")
async def new_in_thread(request: Request, press: Press) -> Reply:
    fields = press.argument.replace("_", "-").split(",")
    match fields if len(fields) > 4 else [*fields, ENGLISH, "0"]:  # older buttons have four
        case [game, mode, pace, hints, language, anyone] if (
            game in GAMES
            and mode in ("", *GAMES[game].rules.modes)
            and pace in tuple(Pace)
            and language in languages()
        ):
            options = Options(mode or None, Pace(pace), hints == "1", None, language, anyone == "1")
            return await new(request, game, options, thread=True)
    raise UnknownButton


@on_press("new")
async def new_by_button(request: Request, press: Press) -> Reply:
    if press.argument not in GAMES:
        raise UnknownButton
    options = Options(next(iter(GAMES[press.argument].rules.modes), None))
    reply = await new_game(request, press.argument, options, Wishes())
    return (
        replace(reply, apart=True)
        if isinstance(reply, Message)
        else Message(reply or "", apart=True)
    )


@on_press("rematch")
async def rematch(request: Request, press: Press) -> Reply:
    old, me = await finding.pressed(request, press), request.member
    table = opening.rematch(old, me, request.tables.now())
    if (await finding.latest(request, old.game, Status.FINISHED)).key != old.key:
        raise Refusal(
            phrase("Another game has been played here since. Use **Rematch** under its result.")
        )
    if old.components:
        await require_decks_allowed(request)
    await _require_may_open(request)
    _prepare(request, table)
    try:
        await _open(request, table)
    except ChannelBusy as busy:
        table = busy.holder
        if table.rematch_of != old.key or table.status is not Status.LOBBY:
            raise
        if me.id not in table.players:
            table = await request.runner.change(table, lobby.join, me, by=request)
        return phrase("The rematch is already open, and you have a seat: {link}", link=link(table))
    await request.runner.change(old, opening.note_rematch)
    return None
