"""Opening a table: by command, in a thread, or as a rematch."""

from dataclasses import replace
from typing import NamedTuple

import discord

from bot.chat.access import require_place
from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message
from bot.chat.model import Venue
from bot.chat.request import Reply, Request, on_press
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.opponents.levels import Level
from bot.render.controls import Button, Look
from bot.runtime import outbox
from bot.settings.messages import PACE_CHOICES
from bot.settings.model import Pace
from bot.settings.store import PeopleStore, ServerStore
from bot.storage.model import NO_SERVER
from bot.tables.handlers import challenges, finding
from bot.tables.handlers.changing import about, change, open_table, why_unseen
from bot.tables.handlers.finding import require_may_sit
from bot.tables.handlers.invitations import Account, too_soon
from bot.tables.handlers.seats import chosen_member
from bot.tables.handlers.threads import (
    may_write_in_parent,
    move_into_thread,
    public_parent,
    read_options,
    require_unreserved,
    thread_parent,
    write_options,
)
from bot.tables.model import Event, Options, PostKind, Status
from bot.tables.rules import endings, lobby, opening
from bot.tables.runner import TableRunner
from bot.tables.service import ChannelBusy, Tables
from bot.tables.table import Table, link
from bot.text import Text, joined, lines, phrase
from bot.text.catalogues import language_name, languages
from bot.text.markup import timestamp

Opponent = Account | Level | None
"""The member to challenge, or the computer to play. With neither, a lobby opens."""


class Wishes(NamedTuple):
    """The options of `new` that a server has defaults for. None leaves one to the server."""

    pace: str | None = None
    thread: bool | None = None
    language: str | None = None


async def new_game(
    request: Request, game: str, options: Options, wishes: Wishes, opponent: Opponent = None
) -> Reply:
    server = await request.services[ServerStore].settings(request.guild_id)
    language = wishes.language or await request.public_language()
    options = replace(options, pace=Pace(wishes.pace or server.pace), language=language)
    by_default = server.threads and isinstance(request.interaction.channel, discord.TextChannel)
    thread = by_default if wishes.thread is None else wishes.thread
    reply = await new(request, game, options, thread, opponent)
    if isinstance(reply, str) and request.changed and wishes.language is None:
        return lines(reply, await _language_tip(request, game, language))
    return reply


async def _language_tip(request: Request, game: str, language: str) -> Text | None:
    """Once, for someone whose language we have and who has opened a game in another."""
    people, me, theirs = request.services[PeopleStore], request.member.id, await request.language()
    if theirs == language:
        return None
    person, locale = await people.preferences(me), request.interaction.locale.value
    is_stand_in = person.language is None and not locale.startswith(theirs)  # English, for Korean
    if person.told_of_language or is_stand_in:
        return None
    await people.update(me, told_of_language=True)
    return how_to_play_in(theirs, request, game)


def how_to_play_in(language: str, request: Request, game: str) -> Text:
    for_one_game = phrase(
        "For a game in {language}, pick it with the `language` option of `/{game} new`.",
        language=language_name(language),
        game=game,
    )
    for_all = phrase("An admin can make it the default with `/bunny-admin setup`.")
    return joined(" ", [for_one_game, None if request.guild_id == NO_SERVER else for_all])


async def require_decks_allowed(request: Request) -> None:
    if not (await request.services[ServerStore].settings(request.guild_id)).decks:
        raise Refusal(phrase("This server does not allow uploaded decks."))


async def new(
    request: Request, game: str, options: Options, thread: bool, opponent: Opponent = None
) -> Reply:
    _require_company(request, options, opponent)
    thread, now = thread and request.guild_id != NO_SERVER, request.now()
    await _require_may_open(request, new_thread=thread)
    table = opening.new_table(
        game, options, request.guild_id, request.channel_id, request.member, now
    )
    _prepare(request, table)
    if isinstance(opponent, Level):
        me = request.member.id  # their clock starts before the table is first read back
        table.preferences[me] = await request.services[PeopleStore].preferences(me)
        opening.against_computer(table, now, opponent, request.services.dealers[game])
    elif opponent:
        await challenges.issue(request, table, opponent)
    if thread:
        await move_into_thread(request, table)
    elif parent := public_parent(request):
        table.parent_id = parent.id
    is_lobby = table.status is Status.LOBBY and not table.is_challenge
    if table.parent_id and is_lobby and may_write_in_parent(request):
        outbox.owe(table, PostKind.INVITE)
    try:
        opened = await _open(request, table)
    except ChannelBusy as busy:
        about(request, busy.holder)  # a stranded game shows itself again
        return _offer_thread(request, game, options, busy, opponent)
    if isinstance(opponent, Account) and opened.key != table.key:  # they asked twice at once
        raise too_soon(opened, opponent)
    return _opened(table, thread)


def _require_company(request: Request, options: Options, opponent: Opponent) -> None:
    alone = request.venue is Venue.CHANNEL and request.guild_id == NO_SERVER
    if options.anyone and alone:
        raise Refusal(phrase("An open garden needs other people. Here, leave out `anyone`."))
    if options.anyone and opponent:
        raise Refusal(phrase("An open garden is for everyone. Leave out `with` or `anyone`."))
    if isinstance(opponent, Account) and alone:
        raise Refusal(phrase("Nobody else can see this chat. Challenge them in a server."))


def _opened(table: Table, in_thread: bool) -> Text:
    place = f"<#{table.channel_id}>"
    if table.anyone:
        return phrase(
            "The garden is open in {channel}. It has no clock. Anyone may take the next turn, "
            "but not two turns in a row within an hour.",
            channel=place,
        )
    if table.is_challenge:
        return phrase("Your challenge is posted in {channel}.", channel=place)
    if table.status is not Status.LOBBY:
        return phrase("Your game has begun in {channel}.", channel=place)
    if in_thread:
        return phrase("Your lobby is open in {channel}.", channel=place)
    return phrase("Your lobby is open.")


async def _require_may_open(request: Request, *, new_thread: bool = False) -> None:
    require_place(request, new_thread=new_thread)
    await require_unreserved(request)
    await require_may_sit(request)
    if when := request.services.allowances.lobbies.next_at(request.member.id, request.now()):
        raise Refusal(
            phrase(
                "You have opened a lot of games just now. Try again {when}.", when=timestamp(when)
            )
        )


def _prepare(request: Request, table: Table) -> None:
    """Fit a new table to its venue and its cards."""
    dealer = request.services.dealers[table.game]
    table.guild_id, table.venue = request.guild_id, request.venue
    if table.venue is Venue.REPLIES:
        table.options = replace(table.options, pace=Pace.RELAXED)
        table.outside_guild_id = request.interaction.guild_id
    if table.anyone:
        opening.open_to_anyone(table, request.now(), request.member, dealer)
    else:
        opening.limit_seats(table, dealer)


async def _open(request: Request, table: Table) -> Table:
    table = await open_table(request, table)
    request.services.allowances.lobbies.use(request.member.id, request.now())
    if table.venue is Venue.REPLIES and table.message_id is None:
        # There is no message whose press could bring it.
        request.afterwards = request.warning = None
        table.origin = None  # a challenge that nobody saw costs no wait
        await request.services[TableRunner].change(table, endings.close, Event.ENDED)
        unseen = phrase("Discord did not show my message to everyone here, so no game was opened.")
        raise Refusal(joined(" ", [unseen, why_unseen(request)]))
    return table


def _offer_thread(
    request: Request, game: str, options: Options, busy: ChannelBusy, opponent: Opponent
) -> Reply:
    if thread_parent(request) is None:
        return busy.text
    # The opponent goes where other buttons have their table's key.
    against = str(opponent.id) if isinstance(opponent, Account) else opponent or ""
    wanted = ",".join([game, *write_options(options)])
    if options.components or not Press("thread", against, 0, wanted).fits:
        by_command = phrase("Yours can have a thread of its own: add `thread:True`.")
        return joined(" ", [busy.text, by_command])
    button = Button(phrase("Open in a thread"), "thread", wanted, Look.MAIN)
    text = joined(" ", [busy.text, phrase("Yours can have a thread of its own.")])
    return Message(text, Controls([[button]], against))


async def _opponent_of(request: Request, against: str) -> Opponent:
    if not against:
        return None
    return Level(against) if against in tuple(Level) else await chosen_member(request, against)


@on_press("thread")
async def new_in_thread(request: Request, press: Press) -> Reply:
    game, *written = press.argument.split(",")
    options = read_options(written)
    if not (
        game in GAMES
        and options.mode in (None, *GAMES[game].rules.modes)
        and options.pace in PACE_CHOICES
        and options.language in languages()
        and options.components is None
    ):
        raise UnknownButton
    return await new(request, game, options, True, await _opponent_of(request, press.key))


@on_press("new")
async def new_by_button(request: Request, press: Press) -> Reply:
    if press.argument not in GAMES:
        raise UnknownButton
    options = Options(next(iter(GAMES[press.argument].rules.modes), None))
    return apart(await new_game(request, press.argument, options, Wishes()))


def apart(reply: Reply) -> Message:
    return (
        replace(reply, apart=True)
        if isinstance(reply, Message)
        else Message(reply or "", apart=True)
    )


@on_press("rematch")
async def rematch(request: Request, press: Press) -> Reply:
    old, me = await finding.pressed(request, press), request.member
    table = opening.rematch(old, me, request.now())
    last = await request.services[Tables].last_in(request.channel_id, [Status.FINISHED])
    if last and last.key != old.key:
        raise Refusal(
            phrase("Another game has been played here since. Use **Rematch** under its result.")
        )
    if old.options.components:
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
            table = await change(request, table, lobby.join, me)
        return phrase("The rematch is already open, and you have a seat: {link}", link=link(table))
    await request.services[TableRunner].change(old, opening.note_rematch)
    return None
