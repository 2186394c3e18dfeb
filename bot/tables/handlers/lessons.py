"""How to play: a few private pages, mostly picture."""

from dataclasses import replace

from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message, Upload, small_print
from bot.chat.request import Reply, Request, on_press
from bot.games import GAMES
from bot.render.controls import Button, Look
from bot.tables.handlers.finding import on_table_press
from bot.tables.table import Table
from bot.text import lines, phrase


async def lesson(request: Request, game: str, number: int = 0) -> Message:
    kind = GAMES[game]
    pages = await request.services.workers.boards.run(kind.lesson, await request.language())
    number = min(number, len(pages) - 1)
    page, is_last = pages[number], number == len(pages) - 1
    before, after = f"{game},{max(number - 1, 0)}", f"{game},{number + 1}"
    buttons = [
        Button(phrase("Previous"), "lesson-previous", before, enabled=number > 0),
        Button(phrase("Next"), "lesson-next", after, Look.MAIN, enabled=not is_last),
    ]
    # Whoever reads only the first page still learns whose game it is.
    text = lines(page.text, None if is_last else small_print(kind.words.credit))
    upload = Upload(f"{game}-lesson-{number + 1}.png", page.picture, page.alt_text)
    controls = Controls([buttons, kind.after_lesson if is_last else []])
    return Message(text, controls, upload, apart=True)


@on_table_press("how-to-play")
async def how_to_play(request: Request, table: Table, press: Press) -> Reply:
    return await lesson(request, table.game)


@on_press("lesson-previous", "lesson-next")
async def turn_page(request: Request, press: Press) -> Reply:
    game, _, number = press.argument.partition(",")
    if game not in GAMES:
        raise UnknownButton
    page = await lesson(request, game, press._replace(argument=number).ordinal)
    return replace(page, apart=False)
