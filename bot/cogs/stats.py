"""A person's results and their server's leaderboard, in private or for the channel."""

import asyncio

from bot.chat.messages.buttons import Controls, Press
from bot.chat.messages.message import Message, Upload, bullet, small_print
from bot.chat.messages.options import mode_name
from bot.chat.requests.answering import Reply
from bot.chat.requests.request import Request, member_of
from bot.chat.requests.routing import on_press
from bot.chat.requests.sharing import require_may_share, share
from bot.games import GAMES
from bot.render.controls import Button
from bot.render.names import Player
from bot.render.standings import Row, draw_standings
from bot.storage.models import NO_SERVER
from bot.storage.people_store import Totals
from bot.tables import ratings
from bot.tables.ratings import Rank
from bot.tables.table import Member
from bot.text import Text, joined, labelled, lines, phrase, phrase_in, plural
from bot.text.names import distinct, for_label, for_message

LEADERS_SHOWN = 10


def _totals_line(totals: Totals) -> Text:
    rules = GAMES[totals.game].rules
    together = rules.is_cooperative(totals.mode)
    figures = [
        plural("{n} game", "{n} games", totals.played),
        plural("{n} win together", "{n} wins together", totals.won)
        if together
        else plural("{n} win", "{n} wins", totals.won),
        None if totals.best is None else phrase("best score {score}", score=totals.best),
        plural("{n} left early", "{n} left early", totals.left) if totals.left else None,
    ]
    name = joined(", ", [rules.title, mode_name(totals.mode)])
    return bullet(labelled(name, joined(", ", figures)))


def _rank_line(rank: Rank) -> Text:
    figures = plural(
        "{name}: {rating} after {n} game",
        "{name}: {rating} after {n} games",
        rank.games,
        name=for_message(rank.name),
        rating=rank.rating,
    )
    return joined(" ", [f"`{rank.place}`", figures])


def _leaderboard_text(title: str, board: list[Rank]) -> Text:
    return lines(
        phrase("**{title} leaderboard**", title=title),
        lines(*map(_rank_line, board)) or phrase("No rated games yet."),
    )


async def _leaderboards(request: Request) -> dict[str, list[Rank]]:
    """The leaders and the member, by each rated game's title."""
    await _rename(request, request.member)
    boards = {}
    for name, game in GAMES.items():
        if game.skill and request.guild_id != NO_SERVER:
            board = await _leaders(request, name)
            if await _catch_up_on_names(request, board):
                board = await _leaders(request, name)
            boards[game.rules.title] = board
    return boards


async def _leaders(request: Request, game: str) -> list[Rank]:
    board = enumerate(await request.services.ratings.leaderboard(request.guild_id, game))
    return [rank for n, rank in board if n < LEADERS_SHOWN or rank.user_id == request.member.id]


async def _catch_up_on_names(request: Request, board: list[Rank]) -> bool:
    """Whether any has changed. Discord does not tell us of a new nickname, so we have to ask."""
    services, guild_id, now = request.services, request.guild_id, request.tables.now()
    others = [rank.user_id for rank in board if rank.user_id != request.member.id]
    if not others or services.allowances.name_checks.next_at(guild_id, now):
        return False
    services.allowances.name_checks.use(guild_id, now)
    found = await asyncio.gather(*(services.api.member(guild_id, who) for who in others))
    return any([await _rename(request, member_of(member)) for member in found if member])


async def _rename(request: Request, member: Member) -> bool:
    people = request.services.people
    return await people.rename(member.id, request.guild_id, member.name, member.username)


async def _own_results(request: Request) -> Text:
    totals = await request.services.people.totals(request.member.id, request.guild_id)
    return lines(*map(_totals_line, totals)) or phrase("No finished games yet.")


async def stats(request: Request) -> Reply:
    if request.guild_id == NO_SERVER:
        return lines(phrase("**Your results outside servers**"), await _own_results(request))
    told = [phrase("**Your results on this server**"), await _own_results(request)]
    told += (_leaderboard_text(*each) for each in (await _leaderboards(request)).items())
    how = phrase(
        "Ratings start at {start}, and follow OpenSkill. Games with computers, guests, hints or "
        "an uploaded deck are unrated.",
        start=ratings.START,
    )
    show = Button(phrase("Show to the channel"), "show-stats")
    return Message(lines(*told, small_print(how)), Controls([[show]]))


def _picture(title: str, board: list[Rank], language: str) -> bytes:
    rows = [Row(s.place, Player(s.name, s.username), [str(s.rating), str(s.games)]) for s in board]
    columns = [phrase_in("column", "Rating"), phrase_in("column", "Games")]
    footer = "" if board else phrase("No rated games yet.")
    return draw_standings(
        title, rows, columns, subtitle=phrase("Leaderboard"), footer=footer, language=language
    )


def _name_beside(board: list[Rank], me: Member) -> str:
    """One that cannot be taken for anyone else's on the leaderboard."""
    ranked = (rank.name for rank in board if rank.user_id == me.id)
    return next(ranked, None) or distinct([(me.name, me.username)], (r.name for r in board))[0]


@on_press("show-stats")
async def show_stats(request: Request, press: Press) -> Reply:
    await require_may_share(request)
    language = (await request.services.servers.settings(request.guild_id)).language
    for title, board in (await _leaderboards(request)).items():
        name = for_message(_name_beside(board, request.member))
        heading = phrase("**{name}'s results on this server**", name=name)
        png = await request.services.workers.boards.run(_picture, title, board, language)
        leaders = (f"{s.place}. {for_label(s.name)} {s.rating}" for s in board)
        places = joined(", ", leaders) or phrase("No rated games yet.")
        about = labelled(phrase("Leaderboard"), places)
        text = lines(heading, await _own_results(request), _leaderboard_text(title, board))
        await share(
            request, Message(text, upload=Upload("leaderboard.png", png, about), language=language)
        )
    return Message(phrase("It is posted."), apart=True)
