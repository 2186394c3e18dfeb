"""`/drops daily`, the buttons of a member's private game, and looking back at a closed day."""

from dataclasses import replace
from functools import partial

from bot.chat.access import (
    note_name,
    require_may_share,
    require_shown,
    require_unblocked,
    try_to_share,
)
from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message, Upload
from bot.chat.model import Member
from bot.chat.request import Reply, Request, on_press
from bot.coaching import handlers as coaching
from bot.coaching.messages import Bookmark, Reviewed, cards_message
from bot.daily import messages, rules
from bot.daily.model import Day, Play
from bot.daily.posting import ON_ITS_WAY, SHARED_ALREADY
from bot.daily.service import Daily
from bot.daily.standings_messages import standings_message
from bot.daily.store import DayStore
from bot.engine.errors import Refusal
from bot.engine.records import write_record
from bot.render.animation import animate_views
from bot.render.controls import DESCRIBE
from bot.render.drops.board import draw
from bot.render.drops.result import Solo
from bot.render.names import Player
from bot.runtime.outbox import Failed, Sent
from bot.settings.model import Preferences
from bot.settings.store import PeopleStore
from bot.storage.model import NO_SERVER, Post
from bot.tables.handlers.lessons import lesson
from bot.tables.messages.notes import SEAL, seal_line
from bot.text import joined, lines, phrase, plural
from bot.text.markup import timestamp
from bot.text.names import for_message


async def _day(request: Request, key: str) -> Day:
    daily, me = request.services[Daily], request.member
    day = await daily.days.get(key)
    if day is None or day.guild_id != request.guild_id:
        raise Refusal(DayStore.gone)
    if await daily.plays.known_as(day.guild_id, me.id) not in (None, me):
        await note_name(request)
    return day


async def _pressed(request: Request, press: Press) -> tuple[Day, Play]:
    """A button names no player, so it can only ever reach the presser's own game."""
    day = await _day(request, press.key)
    if (play := await request.services[Daily].plays.get(day, request.member.id)) is None:
        raise Refusal(DayStore.gone)
    return day, play


async def _players(request: Request) -> list[Player]:
    me = request.member
    return messages.players(me, await request.services[PeopleStore].animal(me.id))


async def daily(request: Request, day: int | None) -> Reply:
    request.harmless_twice()
    if day is not None:
        return await _standings(request, day)
    await require_unblocked(request)
    await note_name(request)
    today, play = await request.services[Daily].begin(request.guild_id, request.member)
    return await _show(request, today, play)


@on_press("daily-play")
async def play_today(request: Request, press: Press) -> Reply:
    return await daily(request, None)


async def _show(
    request: Request, day: Day, play: Play, person: Preferences | None = None
) -> Message:
    services, daily = request.services, request.services[Daily]
    person = person or await services[PeopleStore].preferences(play.user_id)
    request.note_language(person.language)
    par, card = await daily.par(day), await daily.result(day, play)
    # Only someone who has finished sees how others did.
    result, language = card and (card, await daily.standings(day)), await request.language()
    is_late = not rules.is_open(day, request.now())
    me, animal = request.member, person.animal_of(play.user_id)
    return await services.workers.boards.run(
        messages.play_message, day, play, me, animal, par, result or None, language, is_late
    )


@on_press("daily-show")
async def show_again(request: Request, press: Press) -> Message:
    day, play = await _pressed(request, press)
    if not (play.is_finished or rules.takes_moves(day, play, request.now())):
        return messages.closed_message(day)
    board = await _show(request, day, play)
    if press.number == len(play.moves):
        return board
    stale = phrase("That board was out of date. It now shows where the game stands.")
    return replace(board, content=lines(stale, board.content))


@on_press("daily-move", "daily-confirm")
async def move(request: Request, press: Press) -> Reply:
    request.harmless_twice()
    day, play = await _pressed(request, press)
    await require_unblocked(request)
    if press.number == len(play.moves) and rules.takes_moves(day, play, request.now()):
        person = await request.services[PeopleStore].preferences(play.user_id)
        request.note_language(person.language)
        if person.confirm and press.action == "daily-move":
            return messages.preview_message(day, play, press.argument)
        if after := await request.services[Daily].move(day, play, press.argument):
            request.changed = True
            return await _show(request, day, after, person)
    return await show_again(request, press)


@on_press("daily-hand")
async def my_cards(request: Request, press: Press) -> Reply:
    day, play = await _pressed(request, press)
    view, players = rules.position_after(day, play.moves).view, await _players(request)
    names, language = [player.name for player in players], await request.language()
    draw = request.services.workers.boards.run
    return replace(await draw(cards_message, view, players, names, [0], language), apart=True)


async def require_none_in_hand(request: Request) -> None:
    """Of unfinished tries, for a typed move. A game at a table comes before one."""
    found = await request.services[Daily].unfinished(request.guild_id, request.member.id)
    if found and not await coaching.has_table_in_hand(request):
        raise Refusal(phrase("Play the daily deal by its buttons. `/drops daily` shows them."))


@on_press("daily-more")
async def more(request: Request, press: Press) -> Reply:
    day, _ = await _pressed(request, press)
    buttons = [button._replace(action=f"daily-{button.action}") for button in (DESCRIBE, SEAL)]
    return Message(messages.heading(day), Controls([buttons], day.key), apart=True)


@on_press("daily-seal")
async def seal(request: Request, press: Press) -> Reply:
    day, _ = await _pressed(request, press)
    return seal_line(rules.seal(day))


@on_press("daily-describe")
async def describe(request: Request, press: Press) -> Reply:
    day, play = await _pressed(request, press)
    return messages.description(day, play, request.member)


@on_press("daily-how-to-play")
async def how_to_play(request: Request, press: Press) -> Reply:
    return await lesson(request, rules.GAME)


@on_press("daily-share")
async def share_result(request: Request, press: Press) -> Reply:
    services, me, (day, play) = request.services, request.member, await _pressed(request, press)
    if (result := await services[Daily].result(day, play)) is None:
        raise UnknownButton
    if play.shared:
        raise Refusal(SHARED_ALREADY)
    await require_may_share(request)
    language = await request.public_language()
    squares = await services[Daily].posts.squares(day, play)
    message, receipts = messages.share_message(day, me, result, squares, language), []

    async def send(post: Post) -> Sent | Failed:
        receipts.append(await try_to_share(request, message, post.nonce))
        return receipts[-1]

    # Outside a server no name is stored, so no timer could write the message again.
    channel_id = None if day.guild_id == NO_SERVER else request.channel_id
    if await services[Daily].share(day, me.id, channel_id, send):
        return Message(ON_ITS_WAY, apart=True)
    require_shown(request, receipts[-1])
    return Message(phrase("It is posted."), apart=True)


async def _reviewed(request: Request, key: str) -> Reviewed:
    day, players = await _day(request, key), await _players(request)
    if (play := await request.services[Daily].plays.get(day, request.member.id)) is None:
        raise Refusal(coaching.NOTHING_TO_REVIEW)
    end = rules.position_after(day, play.moves).view
    if end.to_move is not None:
        raise UnknownButton
    turns = rules.own_turns(day, play.moves)
    return Reviewed(day.key, "daily-review-page", end, {0: turns}, lambda _: players)


@on_press("daily-review")
async def review(request: Request, press: Press) -> Reply:
    reviewed = await _reviewed(request, press.argument or press.key)
    return await coaching.open_review(request, reviewed)


@on_press("daily-review-page")
async def turn_page(request: Request, press: Press) -> Reply:
    reviewed = await _reviewed(request, press.key)
    return await coaching.review_page(request, reviewed, Bookmark.read(press.argument))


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


async def _standings(request: Request, number: int) -> Message:
    request.harmless_twice()
    daily, me, day = request.services[Daily], request.member, await _closed_day(request, number)
    await note_name(request)
    own = record = None
    if play := await daily.plays.get(day, me.id):
        own, names = await daily.result(day, play), [player.name for player in messages.players(me)]
        data = write_record(rules.record(day, play.moves, names))
        record = Upload(f"{rules.GAME}-daily-{number}.json", data)
    return await request.services.workers.boards.run(
        standings_message, await daily.standings(day), own, record, await request.language(), play
    )


@on_press("daily-standings")
async def standings_by_button(request: Request, press: Press) -> Reply:
    day = await _day(request, press.key)
    return replace(await _standings(request, day.number), apart=True)


@on_press("daily-best")
async def best_game(request: Request, press: Press) -> Reply:
    daily = request.services[Daily]
    day = await _closed_day(request, (await _day(request, press.key)).number)
    standings = await daily.standings(day)
    top = standings.top
    if not top or not (play := await daily.plays.get(day, top[0].user_id)):
        raise Refusal(phrase("Nobody finished this day's game."))
    winner = Member(play.user_id, messages.labels(top)[play.user_id], top[0].username)
    seats = messages.players(winner, top[0].animal)
    last = rules.position_after(day, play.moves).view
    record = rules.record(day, play.moves, [player.name for player in seats])
    frames = [(position.view, seats) for position in record.positions()]
    card = await daily.result(day, play)
    title = messages.headline(card) if card else ""
    solo = Solo(title, card.stars) if card else None
    gif = await request.services.workers.replays.run(
        animate_views,
        partial(draw, solo=solo),
        frames,
        await request.language(),
        request.upload_limit,
    )
    text = plural(
        "The best game of day {number}: {name}, with {n} point.",
        "The best game of day {number}: {name}, with {n} points.",
        top[0].points,
        number=day.number,
        name=for_message(winner.name),
    )
    about = joined(" ", [phrase("Every move in turn."), messages.alt_text(last, winner, title)])
    upload = Upload(f"{rules.GAME}-daily-{day.number}.gif", gif, about)
    return Message(text, upload=upload, apart=True)
