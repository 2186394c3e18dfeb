"""Opening a table: by command, in a thread, or as a rematch."""

from dataclasses import replace
from typing import NamedTuple

import discord

from bot.chat.access import require_place
from bot.chat.buttons import Press, UnknownButton
from bot.chat.message import Message
from bot.chat.model import Venue
from bot.chat.request import Reply, Request, on_press
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.opponents.levels import Level
from bot.runtime import outbox
from bot.settings.messages import PACE_CHOICES
from bot.settings.model import Pace
from bot.settings.store import PeopleStore, ServerStore
from bot.storage.model import NO_SERVER
from bot.tables.handlers import finding
from bot.tables.handlers.changing import come_by, open_table, why_unseen
from bot.tables.handlers.finding import require_may_sit
from bot.tables.handlers.invitations import Account, challenge, last_asked, too_soon
from bot.tables.handlers.language import tip_once
from bot.tables.handlers.lobby import has_begun, take_seat
from bot.tables.handlers.seats import chosen_member
from bot.tables.handlers.threads import (
    may_write_in_parent,
    move_into_thread,
    public_parent,
    require_unreserved,
)
from bot.tables.model import Event, Options, PostKind, Status
from bot.tables.rules import endings, lobby, opening
from bot.tables.runner import TableRunner
from bot.tables.service import ChannelBusy, Tables
from bot.tables.table import Table, link
from bot.text import Text, joined, lines, phrase, phrase_in
from bot.text.catalogues import ENGLISH, languages
from bot.text.markup import timestamp

Opponent = Account | Level | None
"""The member to challenge, or the computer to play. With neither, a lobby opens."""


class Wishes(NamedTuple):
    """The options of `new` that a server has defaults for. None leaves one to the server."""

    pace: str | None = None
    thread: bool | None = None
    language: str | None = None


async def with_defaults(request: Request, options: Options, wishes: Wishes) -> tuple[Options, bool]:
    """The options as the server completes them, and whether the game gets a thread."""
    server = await request.services[ServerStore].settings(request.guild_id)
    language = wishes.language or await request.public_language()
    options = replace(options, pace=Pace(wishes.pace or server.pace), language=language)
    by_default = server.threads and isinstance(request.interaction.channel, discord.TextChannel)
    return options, by_default if wishes.thread is None else wishes.thread


async def new_game(
    request: Request, game: str, options: Options, wishes: Wishes, opponent: Opponent = None
) -> Text:
    options, thread = await with_defaults(request, options, wishes)
    if wishes.thread is False:
        table = await _new(request, game, options, False, opponent)
    else:
        table = await find_room(request, game, options, thread, opponent)
    tip = None if wishes.language else await tip_once(request, options.language, opened=game)
    return lines(_opened(request, table), tip)


async def require_decks_allowed(request: Request) -> None:
    if not (await request.services[ServerStore].settings(request.guild_id)).decks:
        raise Refusal(phrase("This server does not allow uploaded decks."))


async def find_room(
    request: Request,
    game: str,
    options: Options,
    thread: bool,
    opponent: Opponent = None,
    origin: str | None = None,
) -> Table:
    """Open a table, in a thread if this channel has a game. Or else the one with that origin."""
    try:
        return await _new(request, game, options, thread, opponent, origin)
    except ChannelBusy as busy:
        if request.guild_id == NO_SERVER:
            raise
        try:
            return await _new(request, game, options, True, opponent, origin)
        except Refusal as no_thread:
            raise Refusal(no_thread.text and joined(" ", [busy.text, no_thread.text])) from None


async def _new(
    request: Request,
    game: str,
    options: Options,
    thread: bool,
    opponent: Opponent,
    origin: str | None = None,
) -> Table:
    _require_company(request, options, opponent)
    thread, now = thread and request.guild_id != NO_SERVER, request.now()
    await _require_may_open(request, new_thread=thread)
    me = request.member
    table = opening.new_table(game, options, request.guild_id, request.channel_id, me, now)
    table.origin = origin
    # Their clock may start before the table is first read back.
    table.preferences[me.id] = await request.services[PeopleStore].preferences(me.id)
    _prepare(request, table)
    if isinstance(opponent, Level):
        opening.against_computer(table, now, opponent, request.services.dealers[game])
    elif opponent:
        await challenge(request, table, opponent)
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
        await come_by(request, busy.holder)  # a stranded game shows itself again
        raise
    if opened.key != table.key and thread:  # another request was quicker
        await request.services.api.archive_thread(table.channel_id)
    if opened.key != table.key and isinstance(opponent, Account):
        raise too_soon(opened, opponent)
    return opened


def _require_company(request: Request, options: Options, opponent: Opponent) -> None:
    alone = request.venue is Venue.CHANNEL and request.guild_id == NO_SERVER
    if options.anyone and alone:
        raise Refusal(phrase("An open garden needs other people. Here, leave out `anyone`."))
    if options.anyone and opponent:
        raise Refusal(phrase("An open garden is for everyone. Leave out `with` or `anyone`."))
    if options.players is not None and (opponent or options.anyone):
        other = phrase_in("option name", "with") if opponent else phrase_in("option name", "anyone")
        other = phrase_in("option name", "computer") if isinstance(opponent, Level) else other
        # Translators: both are options of a command.
        raise Refusal(phrase("Leave out `players` or `{option}`.", option=other))
    if isinstance(opponent, Account) and alone:
        raise Refusal(phrase("Nobody else can see this chat. Challenge them in a server."))


def _opened(request: Request, table: Table) -> Text:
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
        return has_begun(table)
    if table.channel_id != request.channel_id:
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
    """Fit a new table to its venue and its cards, and deal if it waits for nobody."""
    dealer = request.services.dealers[table.game]
    table.guild_id, table.venue = request.guild_id, request.venue
    if table.venue is Venue.REPLIES:
        table.options = replace(table.options, pace=Pace.RELAXED)
        table.outside_guild_id = request.interaction.guild_id
    if table.anyone:
        opening.open_to_anyone(table, request.now(), request.member, dealer)
    else:
        opening.limit_seats(table, dealer)
        lobby.require_possible_size(table)
        opening.begin_if_full(table, request.now(), dealer)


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


async def _opponent_of(request: Request, against: str) -> Opponent:
    if not against:
        return None
    return Level(against) if against in tuple(Level) else await chosen_member(request, against)


@on_press("thread")
async def new_in_thread(request: Request, press: Press) -> Reply:
    """Earlier releases offered this in a busy channel. Its key is the opponent."""
    try:
        game, mode, pace, hints, *rest = press.argument.split(",")
        language, anyone = rest or (ENGLISH, "0")
        options = Options(mode or None, Pace(pace), hints == "1", anyone=anyone == "1")
    except ValueError:
        raise UnknownButton from None
    language = language.replace("_", "-")
    is_known = game in GAMES and options.mode in (None, *GAMES[game].rules.modes)
    if not (is_known and pace in PACE_CHOICES and language in languages()):
        raise UnknownButton
    opponent = await _opponent_of(request, press.key)
    return await new_game(request, game, options, Wishes(pace, True, language), opponent)


@on_press("new")
async def new_by_button(request: Request, press: Press) -> Reply:
    if press.argument not in GAMES:
        raise UnknownButton
    options = Options(next(iter(GAMES[press.argument].rules.modes), None))
    return apart(await new_game(request, press.argument, options, Wishes()))


def apart(text: Text) -> Message:
    return Message(text, apart=True)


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
    for number, seat in enumerate(table.seats):
        if seat.user_id in table.invited and await last_asked(request, me.id, seat.user_id):
            table.waiting.spared.add(number)
    _prepare(request, table)
    try:
        await _open(request, table)
    except ChannelBusy as busy:
        table = busy.holder
        if table.rematch_of != old.key or table.status is not Status.LOBBY:
            raise
        if me.id not in table.players:
            table = await take_seat(request, table)
        return phrase("The rematch is already open, and you have a seat: {link}", link=link(table))
    await request.services[TableRunner].change(old, opening.note_rematch)
    return None
