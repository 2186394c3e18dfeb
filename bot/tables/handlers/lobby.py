"""The buttons of a lobby, a rematch and a challenge."""

from contextlib import suppress
from datetime import datetime

import discord

from bot.chat import failures
from bot.chat.access import require_own_right, require_public_replies
from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message
from bot.chat.request import Reply, Request
from bot.engine.errors import Refusal
from bot.opponents.levels import Level
from bot.render.animals import GUESTS, Animal, animal_of, with_emoji
from bot.render.controls import Button, Look, Menu
from bot.runtime.saving import Args
from bot.tables.handlers.changing import change, check_still_here
from bot.tables.handlers.finding import on_table_press, require_may_sit
from bot.tables.handlers.invitations import end_wait, start_wait
from bot.tables.handlers.threads import rename_thread
from bot.tables.model import Seat, Status
from bot.tables.rules import challenges, lobby, opening, ratings
from bot.tables.service import Rule
from bot.tables.table import Table, link
from bot.text import Text, joined, phrase, translate
from bot.text.names import for_label

_NOBODY = "-"
_BY_KEY = {animal.key: animal for animal in GUESTS}
_ACROSS = 3


@on_table_press("join")
async def join(request: Request, table: Table, press: Press) -> Reply:
    if table.options.players is None:
        request.harmless_twice()
    table = await take_seat(request, table)
    if table.channel_id == request.channel_id:
        return None
    return phrase("You have a seat. The game is in its own thread: {link}", link=link(table))


async def take_seat(request: Request, table: Table) -> Table:
    await require_may_sit(request)
    if table.options.players:
        require_public_replies(request)
        table = await _hosted(request, table)
    me, host_id = request.member, table.host_id
    table = await _change_seats(request, table, lobby.join, me)
    if table.is_rematch and host_id:
        await end_wait(request, host_id, me.id)
    if table.channel_id != request.channel_id:
        await add_to_thread(request, table)
    return table


async def _change_seats(request: Request, table: Table, rule: Rule[*Args], *args: *Args) -> Table:
    """In the same save, a lobby deals itself if that leaves it full."""

    def then_deal(table: Table, now: datetime) -> None:
        rule(table, now, *args)
        opening.begin_if_full(table, now, request.services.dealers[table.game])

    return await _change_lobby(request, table, then_deal)


async def add_to_thread(request: Request, table: Table) -> None:
    with suppress(*failures.FAILURES):
        thread = await request.services.api.channel(table.channel_id)
        await request.services.api.add_to_thread(thread, request.member.id)


@on_table_press("leave")
async def leave(request: Request, table: Table, press: Press) -> Reply:
    """In a rematch, this is also Decline."""
    me, host_id = request.member.id, table.host_id
    declines = table.is_rematch and me in table.invited
    if not table.is_rematch:
        request.harmless_twice()
    table = await _change_seats(request, table, lobby.leave, me)
    if declines and host_id:
        await start_wait(request, table, host_id, me)
    return None if declines else phrase("You have left.")


@on_table_press("add-computer")
async def add_computer(request: Request, table: Table, press: Press) -> None:
    await _change_seats(request, table, lobby.add_computer, request.member.id)


@on_table_press("add-guest")
async def add_guest(request: Request, table: Table, press: Press) -> Reply:
    me = request.member.id
    table = await _change_seats(request, table, lobby.add_guest, me)
    if table.status is not Status.LOBBY:
        return has_begun(table)
    mine = [seat for seat in table.seats_of(me) if seat.guest]
    return _animal_picker(table, mine[-1].name) if mine else None


def has_begun(table: Table) -> Text:
    return phrase("Your game has begun in {channel}.", channel=f"<#{table.channel_id}>")


def _animal_picker(table: Table, label: str) -> Message:
    """For the guest with this label."""
    own, free = animal_of(label), lobby.free_animals(table)
    assert own is not None

    def button(animal: Animal) -> Button:
        look, enabled = (Look.GO, True) if animal == own else (Look.PLAIN, animal in free)
        plain = Button(animal.name, "animal", f"{own.key},{animal.key}", look, enabled)
        return plain._replace(emoji=animal.emoji)

    rows = [list(map(button, GUESTS[n : n + _ACROSS])) for n in range(0, len(GUESTS), _ACROSS)]
    text = phrase("{name} has a seat. Prefer another animal?", name=with_emoji(own.label))
    return Message(text, Controls(rows, table.key))


@on_table_press("animal")
async def choose_animal(request: Request, table: Table, press: Press) -> Reply:
    request.harmless_twice()
    old, new = map(_BY_KEY.get, press.argument.partition(",")[::2])
    if old is None or new is None:
        raise UnknownButton
    table = await change(request, table, lobby.choose_animal, request.member.id, old, new)
    return _animal_picker(table, new.label)


async def _hosted(request: Request, table: Table) -> Table:
    """The lobby, with a new host if the old one has left the server."""
    table.require(Status.LOBBY)
    return await check_still_here(request, table, table.host_id)


@on_table_press("level")
async def set_level(request: Request, table: Table, press: Press) -> None:
    request.harmless_twice()
    level, _, handle = press.argument.partition(",")
    if level not in tuple(Level):
        raise UnknownButton
    table, me = await _hosted(request, table), request.member.id
    await change(request, table, lobby.set_level, me, handle, Level(level))


def _choices(table: Table, seats: list[Seat]) -> list[tuple[str, str]]:
    return [(for_label(table.label_of(seat)), lobby.handle_of(seat)) for seat in seats]


@on_table_press("remove-menu")
async def choose_whom_to_remove(request: Request, table: Table, press: Press) -> Reply:
    table = await _hosted(request, table)
    seats = lobby.removable(table, request.member.id, request.moderator)
    if not seats:
        raise Refusal(phrase("There is nobody else to remove."))
    menu = Menu(phrase("Choose a player"), "remove", _choices(table, seats))
    question = phrase("Who should leave the lobby? A member who is removed cannot rejoin it.")
    return Message(question, Controls([[menu]], table.key))


@on_table_press("remove")
async def remove(request: Request, table: Table, press: Press) -> Reply:
    await change(request, table, lobby.remove, request.member.id, press.argument, request.moderator)
    return phrase("Removed.")


@on_table_press("first-menu")
async def choose_who_starts(request: Request, table: Table, press: Press) -> Reply:
    table = await _hosted(request, table)
    lobby.require_may_choose_first(table, request.member.id)
    choices = _choices(table, table.seated)
    if any(seat.starts for seat in table.seats):
        choices.append((phrase("Take my choice back"), _NOBODY))
    menu = Menu(phrase("Choose a player"), "first", choices)
    warning = None if ratings.why_unrated(table) else phrase("If you choose, the game is unrated.")
    question = joined(" ", [phrase("Who starts?"), warning])
    return Message(question, Controls([[menu]], table.key))


@on_table_press("first")
async def set_who_starts(request: Request, table: Table, press: Press) -> Reply:
    request.harmless_twice()
    handle = None if press.argument == _NOBODY else press.argument
    table = await change(request, table, lobby.choose_first, request.member.id, handle)
    if first := next((seat for seat in table.seats if seat.starts), None):
        return phrase("{name} starts.", name=table.name_of(first))
    return phrase("Your choice of who starts is taken back.")


@on_table_press("start")
async def start(request: Request, table: Table, press: Press) -> None:
    table, me = await _hosted(request, table), request.member.id
    if table.has_timers:  # elsewhere, `_begin` names the permission that is missing
        require_own_right(request)
    dealer = request.services.dealers[table.game]
    await _begin(request, table, lobby.start, me, dealer, request.moderator)


@on_table_press("challenge-accept")
async def accept(request: Request, table: Table, press: Press) -> None:
    me = request.member.id
    challenges.require_challenged(table, me)
    await require_may_sit(request)
    table = await check_still_here(request, table, table.host_id)
    await _begin(request, table, challenges.accept, me, request.services.dealers[table.game])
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


async def _begin(request: Request, table: Table, rule: Rule[*Args], *args: *Args) -> None:
    """Turn the pressed lobby or challenge into a game."""
    require_public_replies(request)
    await _change_lobby(request, table, rule, *args)


async def _change_lobby(request: Request, table: Table, rule: Rule[*Args], *args: *Args) -> Table:
    """If the rule deals, the lobby's message closes and its thread gets the players' names."""
    lobby_id, title = table.message_id, table.bold_title
    if table.is_challenge:
        text = phrase("This challenge to {title} was accepted.", title=title)
    else:
        text = phrase("This {title} lobby has become a game.", title=title)
    table = await change(request, table, rule, *args)
    if table.deal is None:
        return table
    if table.names_thread:
        request.services.in_background(rename_thread(request.services.api, table))
    closed = {"content": translate(text, table.language), "view": None}
    with suppress(*failures.FAILURES):
        if table.has_timers and lobby_id:
            await request.services.api.edit(table.channel_id, lobby_id, request.ack, **closed)
        # Where only a press can bring the first board, the lobby keeps its buttons until then.
        elif request.ack.is_on(lobby_id) and table.message_id != lobby_id:
            await request.ack.edit(**closed)
    return table
