"""Looking back at a game: its history, its animation and its record."""

from datetime import datetime

from discord.utils import DEFAULT_FILE_SIZE_LIMIT_BYTES

from bot.chat import places
from bot.chat.answering import Reply
from bot.chat.ask import Ask
from bot.chat.board_message import names, picture
from bot.chat.buttons import Controls, Press
from bot.chat.message import Message, Upload
from bot.cogs.moves import STARTED
from bot.cogs.presses import on_press
from bot.engine.errors import Refusal
from bot.engine.protocol import View
from bot.engine.records import write_record
from bot.render.animation import animate
from bot.render.controls import Button
from bot.storage.models import Status
from bot.tables.table import Table
from bot.text.markup import one_line


def views_of(table: Table) -> list[View]:
    """At the start, and after every move."""
    return [position.view for position in table.record.positions()]


async def _page(ask: Ask, table: Table, number: int) -> Reply:
    last = len(table.moves)
    number = min(number, last)
    view = views_of(table)[number]
    what = "The start."
    if view.turns:
        what = table.kind.words.turn(view, len(view.turns) - 1, names(table)[view.turns[-1].seat])
    # Each has an action of its own, since two buttons may not share an id.
    steps = (("First", 0), ("Previous", max(number - 1, 0)), ("Next", number + 1), ("Last", last))
    buttons = [
        Button(label, f"history-{label.lower()}", str(to), enabled=to != number and to <= last)
        for label, to in steps
    ]
    return Message(
        f"**{table.title}**, move {number} of {last}\n{what}",
        Controls([buttons], table.key),
        await ask.desk.workers.lookups.run(picture, table, view, ask.tables.now()),
    )


async def history(ask: Ask, game: str) -> Reply:
    table = await ask.latest(game, *STARTED)
    return await _page(ask, table, len(table.moves))


@on_press("history-first")
@on_press("history-previous")
@on_press("history-next")
@on_press("history-last")
async def turn_page(ask: Ask, press: Press) -> Reply:
    table = await ask.pressed(press)
    table.require(*STARTED)
    return await _page(ask, table, press.ordinal)


def _film(table: Table, now: datetime, limit: int) -> bytes:
    return animate((picture(table, view, now).data for view in views_of(table)), limit)


async def replay(ask: Ask, game: str) -> Reply:
    table, now = await ask.latest(game, Status.FINISHED), ask.tables.now()
    if problem := places.problem_here(ask.interaction):
        raise Refusal(problem)
    limit = min(ask.interaction.filesize_limit, DEFAULT_FILE_SIZE_LIMIT_BYTES)

    result = table.kind.words.alt_text(table.view, [one_line(seat.name) for seat in table.seats])
    gif = await ask.desk.workers.replays.run(_film, table, now, limit)
    upload = Upload(f"{game}-replay.gif", gif, f"Every move in turn. {result}")
    text = f"**{table.title}** once more, with {', '.join(names(table))}."
    await ask.desk.courier.send(
        ask.channel_id, Message(text, upload=upload), str(ask.interaction.id)
    )
    return "The replay is posted."


async def export(ask: Ask, game: str) -> Reply:
    table = await ask.latest(game, Status.FINISHED)
    name = f"{game}-{table.moved_at:%Y-%m-%d}-{table.key[:6]}.json"
    return Message(
        f"The record of this channel's last finished game of {table.title}. "
        "`bunnybot replay` plays it again and checks it against its seal.",
        upload=Upload(name, write_record(table.record)),
    )
