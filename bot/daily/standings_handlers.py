"""Looking back at a closed day: its standings, a member's record, and the best game."""

from dataclasses import replace
from functools import partial

from discord.utils import DEFAULT_FILE_SIZE_LIMIT_BYTES

from bot.chat.access import note_name
from bot.chat.buttons import Press
from bot.chat.message import Message, Upload
from bot.chat.model import Member
from bot.chat.request import Reply, Request, on_press
from bot.daily import game
from bot.daily.messages import alt_text, headline, players
from bot.daily.model import Day
from bot.daily.results import TOP
from bot.daily.service import Daily
from bot.daily.standings_messages import labels, standings_message
from bot.engine.errors import Refusal
from bot.engine.records import write_record
from bot.render.animation import animate_views
from bot.render.drops.board import draw
from bot.text import joined, phrase, plural
from bot.text.markup import timestamp
from bot.text.names import for_message


async def pressed_day(request: Request, press: Press) -> Day:
    return (await request.services[Daily].visit(press.key, request.guild_id, request.member)).day


async def _closed_day(request: Request, number: int) -> Day:
    """The one way to what a day keeps secret while it is open."""
    daily = request.services[Daily]
    today = await daily.today(request.guild_id)
    if today is None:
        raise Refusal(phrase("Nobody has played the daily deal here yet. `/drops daily` deals it."))
    if number == today.number:
        raise Refusal(
            phrase(
                "Day {number} is still open, so it is secret. It closes {when}.",
                number=number,
                when=timestamp(today.closes_at),
            )
        )
    if not 1 <= number < today.number:
        raise Refusal(
            phrase(
                "There is no such day. Days count from 1, and today is day {number}.",
                number=today.number,
            )
        )
    day = await daily.days.numbered(request.guild_id, number)
    if day is None or day.deal is None:
        raise Refusal(phrase("Nobody played on day {number}.", number=number))
    return day


async def standings(request: Request, number: int) -> Message:
    daily, me, day = request.services[Daily], request.member, await _closed_day(request, number)
    await note_name(request)
    own = record = None
    if play := await daily.plays.get(day, me.id):
        own, names = await daily.result(day, play), [player.name for player in players(me)]
        data = write_record(game.record(day, play.moves, names))
        record = Upload(f"{game.GAME}-daily-{number}.json", data)
    return await request.services.workers.boards.run(
        standings_message, await daily.standings(day), own, record, await request.language(), play
    )


@on_press("daily-standings")
async def standings_by_button(request: Request, press: Press) -> Reply:
    return replace(await standings(request, (await pressed_day(request, press)).number), apart=True)


@on_press("daily-best")
async def best_game(request: Request, press: Press) -> Reply:
    plays = request.services[Daily].plays
    day = await _closed_day(request, (await pressed_day(request, press)).number)
    top = await plays.best(day, TOP)
    if not top or not (play := await plays.get(day, top[0].user_id)):
        raise Refusal(phrase("Nobody finished this day's game."))
    winner = Member(play.user_id, labels(top)[play.user_id], top[0].username)
    seats, last = players(winner), game.position_after(day, play.moves).view
    record = game.record(day, play.moves, [player.name for player in seats])
    frames = [(position.view, seats) for position in record.positions()]
    limit = min(request.interaction.filesize_limit, DEFAULT_FILE_SIZE_LIMIT_BYTES)
    title = headline(top[0].points, (await request.services[Daily].standings(day)).par)
    gif = await request.services.workers.replays.run(
        animate_views, partial(draw, title=title), frames, await request.language(), limit
    )
    text = plural(
        "The best game of day {number}: {name}, with {n} point.",
        "The best game of day {number}: {name}, with {n} points.",
        top[0].points,
        number=day.number,
        name=for_message(winner.name),
    )
    about = joined(" ", [phrase("Every move in turn."), alt_text(last, winner, title)])
    upload = Upload(f"{game.GAME}-daily-{day.number}.gif", gif, about)
    return Message(text, upload=upload, apart=True)
