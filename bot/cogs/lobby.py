"""Opening a lobby, its buttons, and the rematch."""

from contextlib import suppress

import discord

from bot.chat import places
from bot.chat.answering import Reply
from bot.chat.ask import Ask
from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message, link
from bot.cogs.presses import on_press
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.opponents.levels import Level
from bot.render.controls import Button, Look, Menu
from bot.storage.models import Pace, Status
from bot.tables import lobby
from bot.tables.service import ChannelBusy
from bot.tables.table import Table
from bot.text.markup import one_line


def require_place(ask: Ask, *, new_thread: bool = False) -> None:
    interaction = ask.interaction
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        raise Refusal("I can only play in a server that has added me.")
    if problem := places.problem_here(interaction, new_thread=new_thread):
        raise Refusal(problem)


async def new(ask: Ask, game: str, options: lobby.Options, thread: bool) -> Reply:
    require_place(ask, new_thread=thread)
    await ask.tables.require_room_for(ask.member.id)
    channel_id = await _open_thread(ask, game) if thread else ask.channel_id
    table = lobby.new_table(game, options, ask.guild_id, channel_id, ask.member, ask.tables.now())
    try:
        table = await _open(ask, table)
    except ChannelBusy as busy:
        await ask.active(busy.holder.game)  # a stranded game shows itself again
        return _offer_thread(ask, game, options, busy)
    return f"Your lobby is open in <#{channel_id}>." if thread else "Your lobby is open."


async def _open(ask: Ask, table: Table) -> Table:
    return await ask.follow_up(await ask.tables.open(table))


def _thread_parent(ask: Ask) -> discord.TextChannel | None:
    channel = ask.interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    return parent if isinstance(parent, discord.TextChannel) else None


async def _open_thread(ask: Ask, game: str) -> int:
    if (parent := _thread_parent(ask)) is None:
        raise Refusal("I can open threads only in a text channel. In a forum, make a new post.")
    try:
        thread = await parent.create_thread(
            name=f"{GAMES[game].rules.title} with {ask.member.name}",
            type=discord.ChannelType.public_thread,
            auto_archive_duration=10080,
        )
    except discord.HTTPException as error:
        if places.is_passing(error):
            raise
        raise Refusal(f"Discord would not let me open a thread: {error.text}.") from None
    with suppress(*places.FAILURES):
        await thread.add_user(ask.interaction.user)
    return thread.id


def _offer_thread(ask: Ask, game: str, options: lobby.Options, busy: ChannelBusy) -> Reply:
    if _thread_parent(ask) is None:
        return str(busy)
    text = f"{busy} Yours can have a thread of its own"
    if options.components:  # a deck does not fit into a button
        return f"{text}: add `thread:True`."
    wanted = f"{game},{options.mode or ''},{options.pace},{options.hints:d}"
    button = Button("Open in a thread", "thread", wanted, Look.MAIN)
    return Message(f"{text}.", Controls([[button]]))


@on_press("thread")
async def new_in_thread(ask: Ask, press: Press) -> Reply:
    match press.argument.split(","):
        case [game, mode, pace, hints] if (
            game in GAMES and mode in ("", *GAMES[game].rules.modes) and pace in tuple(Pace)
        ):
            return await new(ask, game, lobby.Options(mode or None, Pace(pace), hints == "1"), True)
    raise UnknownButton


@on_press("rematch")
async def rematch(ask: Ask, press: Press) -> Reply:
    old = await ask.pressed(press)
    table = lobby.rematch(old, ask.member, ask.tables.now())
    if (await ask.latest(old.game, Status.FINISHED)).key != old.key:
        raise Refusal("Another game has been played here since. Use **Rematch** under its result.")
    require_place(ask)
    await ask.tables.require_room_for(ask.member.id)
    try:
        await _open(ask, table)
    except ChannelBusy as busy:
        table = busy.holder
        if table.rematch_of != old.key or table.status is not Status.LOBBY:
            raise
        if ask.member.id not in table.players:
            table = await ask.change(table, lobby.join, ask.member)
        return f"The rematch is already open, and you have a seat: {link(table)}"
    await ask.tables.change(old, lobby.note_rematch)
    return None


@on_press("join")
async def join(ask: Ask, press: Press) -> None:
    table = await ask.pressed(press)
    await ask.tables.require_room_for(ask.member.id)
    await ask.change(table, lobby.join, ask.member)


@on_press("leave")
async def leave(ask: Ask, press: Press) -> None:
    await ask.change(await ask.pressed(press), lobby.leave, ask.member.id)


@on_press("add-computer")
async def add_computer(ask: Ask, press: Press) -> None:
    await ask.change(await ask.pressed(press), lobby.add_computer, ask.member.id)


@on_press("add-guest")
async def add_guest(ask: Ask, press: Press) -> None:
    await ask.change(await ask.pressed(press), lobby.add_guest, ask.member.id)


async def _hosted(ask: Ask, press: Press) -> Table:
    """The lobby, with a new host if the old one has left the server."""
    table = await ask.pressed(press)
    table.require(Status.LOBBY)
    return await ask.check_still_here(table, table.host_id)


@on_press("level")
async def set_level(ask: Ask, press: Press) -> None:
    level, _, handle = press.argument.partition(",")
    if level not in tuple(Level):
        raise UnknownButton
    await ask.change(
        await _hosted(ask, press), lobby.set_level, ask.member.id, handle, Level(level)
    )


@on_press("remove-menu")
async def choose_whom_to_remove(ask: Ask, press: Press) -> Reply:
    table = await _hosted(ask, press)
    seats = lobby.removable(table, ask.member.id)
    if not seats:
        raise Refusal("There is nobody else to remove.")
    menu = Menu(
        "Choose a player", "remove", [(one_line(s.name), lobby.handle_of(s)) for s in seats]
    )
    return Message("Who should leave the lobby?", Controls([[menu]], table.key))


@on_press("remove")
async def remove(ask: Ask, press: Press) -> Reply:
    await ask.change(await ask.pressed(press), lobby.remove, ask.member.id, press.argument)
    return "Removed."


@on_press("start")
async def start(ask: Ask, press: Press) -> None:
    table = await _hosted(ask, press)
    await ask.change(table, lobby.start, ask.member.id, ask.desk.components[table.game])
    with suppress(*places.FAILURES):
        text = f"This **{table.title}** lobby has become a game."
        await ask.interaction.edit_original_response(content=text, view=None)
