"""Leaving, ending and resuming a game, and passing seats around."""

import discord
from discord import app_commands

from bot.chat.answering import Reply
from bot.chat.ask import Ask
from bot.chat.board_message import TAKE_BACK
from bot.chat.buttons import MAX_CHOICE, Controls, Press
from bot.chat.desk import Desk
from bot.chat.message import Message, link
from bot.chat.notes import HAND_OVER
from bot.cogs.lobby import require_place
from bot.cogs.presses import on_press
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.render.controls import CANCEL, Button, Look
from bot.storage.models import ACTIVE, Status
from bot.tables import hours, lifecycle, seating, timers
from bot.tables.table import Table
from bot.text.markup import clip, one_line, plain


async def leave(ask: Ask, game: str) -> Reply:
    me, table = ask.member.id, await ask.tables.active_in(ask.channel_id)
    is_mine = table and table.game == game and table.seats_of(me)
    shelved = None if is_mine else await ask.shelved(game)
    table = await ask.change(shelved or await ask.table(game), seating.leave, me)
    if table.status in (Status.PLAYING, Status.PAUSED):
        return f"You have left, and the computer plays your seat. `/{game} seat` takes it back."
    return "You have left."


async def end(ask: Ask, game: str) -> Reply:
    table = await ask.table(game)
    manages = ask.interaction.permissions.manage_channels
    if not manages:
        table = await ask.check_still_here(table, table.host_id)
    lifecycle.require_may_end(table, ask.member.id, manages)
    return Message(
        f"End this game of {table.title} for everyone? It gets no result, and cannot be resumed.",
        Controls([[Button("End game", "end", look=Look.DANGER), CANCEL]], table.key),
    )


@on_press("end")
async def confirm_end(ask: Ask, press: Press) -> Reply:
    manages = ask.interaction.permissions.manage_channels
    await ask.change(await ask.pressed(press), lifecycle.end, ask.member.id, manages)
    return "The game is ended."


async def seat(ask: Ask, game: str, to: discord.Member | None) -> Reply:
    table, me = await ask.table(game), ask.member.id
    table.require(Status.PLAYING, Status.PAUSED)
    if to is not None:
        if to.bot:
            raise Refusal(f"A bot cannot take a seat. Use `/{game} seat` alone for the computer.")
        pings = hours.is_reachable(await ask.desk.people.preferences(to.id), ask.tables.now())
        await ask.change(table, seating.offer, me, to.id, pings)
        asked = f"I have asked {plain(to.display_name)}. The seat is yours until they accept."
        return (
            asked if pings else f"{asked} They take no pings just now, so you may ask again later."
        )
    if not table.seats_of(me):
        raise Refusal("You are not playing in this game. A player can offer you their seat.")
    if timers.waits_for_person(table):
        table = await ask.check_still_here(table, table.mover.user_id)
        table.require(Status.PLAYING, Status.PAUSED)
    lines = [f"To give your seat to another member, use `/{game} seat to:`."]
    buttons = []
    if any(mine.by_person for mine in table.seats_of(me)):
        buttons.append(Button("Give to the computer", "lend"))
    if not all(mine.by_person for mine in table.seats_of(me)):
        buttons.append(TAKE_BACK)
    if timers.waits_for_person(table) and me in seating.voters(table):
        why_not = seating.vote_refusal(table, ask.tables.now(), me)
        lines.append(why_not or f"{plain(table.mover.name)}'s turn has waited three days.")
        buttons += [] if why_not else [HAND_OVER]
    return Message("\n".join(lines), Controls([buttons], table.key, len(table.moves)))


@on_press("lend")
async def lend(ask: Ask, press: Press) -> Reply:
    await ask.change(await ask.pressed(press), seating.lend, ask.member.id)
    return "The computer plays your seat until you take it back."


@on_press("take-back")
async def take_back(ask: Ask, press: Press) -> Reply:
    await ask.change(await ask.pressed(press), seating.take_back, ask.member.id)
    return "Welcome back! The seat is yours again."


@on_press("accept")
async def accept(ask: Ask, press: Press) -> None:
    await ask.tables.require_room_for(ask.member.id)
    await ask.change(await ask.pressed(press), seating.accept, press.ordinal, ask.member)
    await ask.interaction.edit_original_response(content="The seat was accepted.", view=None)


@on_press("decline")
async def decline(ask: Ask, press: Press) -> None:
    await ask.change(await ask.pressed(press), seating.decline, press.ordinal, ask.member.id)
    await ask.interaction.edit_original_response(content="The offer is off.", view=None)


@on_press("vote")
async def vote(ask: Ask, press: Press) -> Reply:
    table, me = await ask.pressed(press), ask.member.id
    table.require(Status.PLAYING)
    if seating.vote_refusal(table, ask.tables.now(), me) is None:
        for voter in seating.voters(table):  # one who has left the server must not block it
            table = await ask.check_still_here(table, voter)
    seat = table.to_move
    table = await ask.change(table, seating.vote, me, press.number)
    ballot = ask.interaction.message
    if ballot and not ballot.flags.ephemeral and not table.seats[seat].by_person:
        await ask.desk.courier.retire(ask.channel_id, ballot.id, ask.interaction)
    return "Your vote is counted."


def _label(table: Table) -> str:
    players = ", ".join(one_line(seat.name) for seat in table.seated)
    state = "stopped" if table.obstacle and table.status in ACTIVE else table.status
    return clip(f"{table.moved_at:%d %b %Y}, {state}: {players}", MAX_CHOICE)


async def _games_of(desk: Desk, user_id: int, guild_id: int | None, game: str) -> list[Table]:
    """A player's games on this server, those that wait to be resumed first."""
    tables = await desk.tables.unfinished_of(user_id)
    here = [table for table in tables if (table.guild_id, table.game) == (guild_id, game)]
    return sorted(here, key=lambda t: (lifecycle.is_resumable(t), t.moved_at), reverse=True)


async def suggest_games(
    desk: Desk, interaction: discord.Interaction, game: str, typed: str
) -> list[app_commands.Choice[str]]:
    tables = await _games_of(desk, interaction.user.id, interaction.guild_id, game)
    choices = [app_commands.Choice(name=_label(table), value=table.key) for table in tables]
    return [choice for choice in choices if typed.lower() in choice.name.lower()]


async def resume(ask: Ask, game: str, chosen: str | None) -> Reply:
    require_place(ask)
    tables = await _games_of(ask.desk, ask.member.id, ask.guild_id, game)
    if chosen is not None:
        # Some clients send the suggestion's text, not its value.
        tables = [table for table in tables if chosen.strip() in (table.key, _label(table))][:1]
    else:
        waiting = [table for table in tables if lifecycle.is_resumable(table)]
        here = [table for table in waiting if table.channel_id == ask.channel_id]
        tables = here or waiting or tables[:1]
    if not tables:
        title = GAMES[game].rules.title
        raise Refusal(f"You have no such game of {title} on this server. See `/bunny games`.")
    if len(tables) > 1:
        raise Refusal(f"You have {len(tables)} games to resume. Pick one with the `game` option.")
    table = tables[0]
    if table.status is Status.SHELVED:
        await ask.tables.require_room_for(ask.member.id)
    looks_well = table.status in ACTIVE and not lifecycle.is_resumable(table)
    if looks_well and (obstacle := await ask.desk.courier.obstacle_for(table)):
        table = await ask.tables.change(table, lifecycle.strand, obstacle, table.channel_id)
    table = await ask.change(table, lifecycle.resume, ask.member.id, ask.channel_id)
    return f"The game is back: {link(table)}"
