"""Looking back at a game: its history, its seal, its animation and its record."""

from bot.chat.access import require_may_share, share
from bot.chat.buttons import Controls, Press
from bot.chat.message import Message, Upload, small_print
from bot.chat.request import Reply, Request
from bot.engine.protocol import View
from bot.engine.records import seal_of, write_record
from bot.render.animation import animate_views
from bot.render.controls import Button
from bot.tables.handlers import finding
from bot.tables.handlers.finding import on_table_press
from bot.tables.messages.board import alt_text, players
from bot.tables.messages.notes import seal_line
from bot.tables.messages.story import turn_line
from bot.tables.model import Status
from bot.tables.table import Table
from bot.text import Text, joined, lines, listed, phrase
from bot.text.markup import timestamp


def views_of(table: Table) -> list[View]:
    """At the start, and after every move. The last has the verdict."""
    return [*[position.view for position in table.record.positions()][:-1], table.view]


def _which_game(table: Table) -> Text | None:
    when = timestamp(table.moved_at)
    if table.status is Status.ENDED:
        return small_print(phrase("This game was ended {when}, before its last move.", when=when))
    if table.status is Status.FINISHED:
        return small_print(phrase("This game finished {when}.", when=when))
    if table.status is Status.SHELVED:
        return small_print(phrase("This game is shelved. Its last move was {when}.", when=when))
    return None


async def _page(request: Request, table: Table, number: int) -> Reply:
    last = len(table.moves)
    number = min(number, last)
    view = views_of(table)[number]
    what = turn_line(table, view, len(view.turns) - 1) if view.turns else phrase("The start.")
    # Each has an action of its own, since two buttons may not share an id.
    steps = (
        (phrase("First"), "history-first", 0),
        (phrase("Previous"), "history-previous", max(number - 1, 0)),
        (phrase("Next"), "history-next", number + 1),
        (phrase("Last"), "history-last", last),
    )
    buttons = [
        Button(label, action, str(to), enabled=to != number and to <= last)
        for label, action, to in steps
    ]
    heading = phrase(
        "{title}, move {number} of {last}", title=table.bold_title, number=number, last=last
    )
    seats, language = players(table, request.now(), view), await request.language()
    png = await request.services.workers.lookups.run(table.kind.draw, view, seats, language)
    return Message(
        lines(heading, what, _which_game(table)),
        Controls([buttons], table.key),
        Upload(f"{table.game}.png", png, alt_text(table, view)),
    )


@on_table_press("history", "history-first", "history-previous", "history-next", "history-last")
async def turn_page(request: Request, table: Table, press: Press) -> Reply:
    finding.require_dealt(table)
    return await _page(request, table, press.ordinal if press.argument else len(table.moves))


@on_table_press("seal")
async def seal(request: Request, table: Table, press: Press) -> Reply:
    finding.require_dealt(table)
    return seal_line(seal_of(table.dealt, table.salt or ""))


@on_table_press("replay")
async def replay(request: Request, table: Table, press: Press) -> Reply:
    table.require(Status.FINISHED)
    await require_may_share(request)
    frames = [(view, players(table, request.now(), view)) for view in views_of(table)]
    gif = await request.services.workers.replays.run(
        animate_views, table.kind.draw, frames, table.language, request.upload_limit
    )
    about = joined(" ", [phrase("Every move in turn."), alt_text(table, table.view)])
    # Translators: heads the animation of a finished game. Its players follow, after a dot.
    again = phrase("{title} once more", title=table.bold_title)
    text = joined(" · ", [again, None if table.anyone else listed(table.names)])
    upload = Upload(f"{table.game}-replay.gif", gif, about)
    await share(
        request, Message(lines(text, _which_game(table)), upload=upload, language=table.language)
    )
    return phrase("The replay is posted.")


@on_table_press("record")
async def record(request: Request, table: Table, press: Press) -> Reply:
    table.require(Status.FINISHED)  # until then, the deal is secret
    name = f"{table.game}-{table.moved_at:%Y-%m-%d}-{table.key[:6]}.json"
    text = phrase("The record holds the whole deal, every move and the seal.")
    return Message(lines(text, _which_game(table)), upload=Upload(name, write_record(table.record)))
