"""A person's profile and finished games, and their server's leaderboard."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.chat.access import all_here_see, known_to_see, require_may_share, require_unblocked, share
from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message, small_print
from bot.chat.model import Member
from bot.chat.request import Reply, Request, member_of, on_press
from bot.daily.messages import SOMEONE
from bot.daily.rules import GAME
from bot.daily.service import Daily
from bot.engine.errors import Refusal
from bot.leagues.service import Leagues
from bot.profiles import messages
from bot.profiles.model import Profile
from bot.profiles.picture import MOST_BARS
from bot.profiles.store import ProfileStore
from bot.render.controls import Button
from bot.settings.store import PeopleStore, ServerStore
from bot.storage.model import NO_SERVER
from bot.tables.handlers.finding import is_hidden
from bot.tables.leaderboards import Ratings, rated_games
from bot.tables.rules.ratings import Rank, Track
from bot.tables.service import Tables
from bot.text import joined, lines, phrase
from bot.text.names import distinct, for_message

LEADERS_SHOWN = 10
_FINISHED_SHOWN = 8
"""With their links, about as many as one message holds."""
_AS_TEXT = Button(phrase("Show as text"), "stats")
# Translators: these two buttons post it in the channel.
_SHOW_PROFILE = Button(phrase("Show to the channel"), "show-profile")
_SHOW_LEADERS = Button(phrase("Post the leaderboard"), "show-stats")
_NO_PROFILE = phrase("That member has no profile on this server.")


class _Rated(NamedTuple):
    title: str
    board: list[Rank]
    tracks: Mapping[int, Track]


async def _rated(request: Request, who: int) -> _Rated:
    """The leaders and this account, under their current names, and everyone's ratings."""
    if request.guild_id == NO_SERVER:
        return _Rated(rated_games()[0].title, [], {})
    rated = await _leaders(request, who)
    return await _leaders(request, who) if await _catch_up_on_names(request, rated.board) else rated


async def _leaders(request: Request, who: int) -> _Rated:
    services, guild_id = request.services, request.guild_id
    game = await services[Ratings].main_game(guild_id)
    board, tracks = await services[Ratings].with_tracks(guild_id, game.name)
    board = [rank for n, rank in enumerate(board) if n < LEADERS_SHOWN or rank.user_id == who]
    blocked = await services[ServerStore].blocked_among(guild_id, (rank.user_id for rank in board))
    nameless = (
        Rank(r.user_id, SOMEONE, r.rating, r.games, r.place) if r.user_id in blocked else r
        for r in board
    )
    return _Rated(game.title, list(nameless), tracks)


async def _catch_up_on_names(request: Request, board: list[Rank]) -> bool:
    """Whether any has changed. Discord does not tell us of a new nickname, so we have to ask."""
    services, guild_id, members = request.services, request.guild_id, [request.member]
    others = [rank.user_id for rank in board if rank.user_id != request.member.id]
    if others and (found := await services.api.members(guild_id, others)):
        members += map(member_of, found.values())
    # Renaming reads all of a person's games, so it is left for those whose name looks new.
    known = {rank.user_id: rank for rank in board if rank.name is not SOMEONE}
    outdated = [m for m in members if m.id in known and not _goes_by(known[m.id], m)]
    rename = services[Tables].rename
    return any([await rename(m.id, guild_id, m.name, m.username) for m in outdated])


def _goes_by(rank: Rank, member: Member) -> bool:
    alone, among_namesakes = member.name, f"{member.name} ({member.username})"
    return rank.name in (alone, among_namesakes) and rank.username == member.username


async def _profile(request: Request, member: Member, rated: _Rated, reader: int | None) -> Profile:
    """Under a name that is nobody else's on the leaderboard. A whole channel has no `reader`."""
    services, guild_id, who = request.services, request.guild_id, member.id
    store, sees = ProfileStore(services.database), known_to_see if reader else all_here_see
    names = {rank.user_id: rank.name for rank in rated.board}
    name = names.get(who) or distinct([(member.name, member.username)], list(names.values()))[0]
    titles = await services[Leagues].titles(guild_id, who)
    return Profile(
        member._replace(name=name),
        await store.totals(guild_id, who),
        rated.tracks[who].ratings if who in rated.tracks else (),
        await services[Daily].history(guild_id, who, MOST_BARS, own=reader == who),
        await store.against_computers(guild_id, who, GAME),
        [t if sees(request, t.channel_id) else t._replace(league="") for t in titles],
        await store.between(guild_id, who, reader) if reader and reader != who else None,
        await services[PeopleStore].animal(who),
    )


def _heading(profile: Profile) -> str:
    return phrase("**{name}'s results on this server**", name=for_message(profile.member.name))


async def stats(request: Request, member: discord.User | discord.Member | None = None) -> Message:
    request.harmless_twice()
    services, guild_id, me = request.services, request.guild_id, request.member
    whose = member_of(member) if member else me
    own, outside = whose.id == me.id, guild_id == NO_SERVER
    if own:
        await require_unblocked(request)
    elif outside:
        raise Refusal(phrase("That works only in a server that has added me."))
    elif await services[ServerStore].is_blocked(guild_id, whose.id):
        raise Refusal(_NO_PROFILE)  # the same words, so that nobody learns of the block
    rated = await _rated(request, whose.id)
    profile = await _profile(request, whose, rated, me.id)
    if profile.is_empty and not own:
        raise Refusal(_NO_PROFILE)
    language, words = await request.language(), messages.profile_text(profile, own)
    picture = await services.workers.boards.run(messages.profile_picture, profile, own, language)
    if outside:
        return Message(lines(phrase("**Your results outside servers**"), words), upload=picture)
    heading = phrase("**Your results on this server**") if own else _heading(profile)
    unrated = phrase("Games with computers, guests, hints or an uploaded deck are unrated.")
    leaders = lines(messages.leaderboard_text(rated.title, rated.board), small_print(unrated))
    text = joined("\n\n", [lines(heading, words), leaders])
    to_post = [] if profile.is_empty else [_SHOW_PROFILE]
    to_post += [_SHOW_LEADERS] if rated.board else []
    return Message(text, Controls([to_post]) if own and to_post else None, picture)


async def finished_games(request: Request) -> Message:
    finishes = await ProfileStore(request.services.database).finished(
        request.member.id, _FINISHED_SHOWN
    )
    tables = [await request.services[Tables].get(finish.game_key) for finish in finishes]
    games = [(table, finish) for table, finish in zip(tables, finishes, strict=True) if table]
    hidden = {table.key for table, _ in games if is_hidden(request, table)}
    return await request.services.workers.boards.run(messages.finished_message, games, hidden)


@on_press("stats")
async def as_text(request: Request, press: Press) -> Reply:
    """Under a posted profile, whose member is the argument, or a posted leaderboard."""
    if not press.argument:
        title, board, _ = await _rated(request, request.member.id)
        return Message(messages.leaderboard_text(title, board), apart=True)
    if request.guild_id == NO_SERVER:
        raise UnknownButton
    if not (member := await request.services.api.member(request.guild_id, press.account)):
        raise Refusal(_NO_PROFILE)
    return replace(await stats(request, member), apart=True)


@on_press("show-profile")
async def show_profile(request: Request, press: Press) -> Reply:
    await require_may_share(request)
    me, language = request.member, await request.public_language()
    profile = await _profile(request, me, await _rated(request, me.id), None)
    if profile.is_empty:
        raise Refusal(
            phrase("There is nothing to show yet. Today's deal stays secret until it closes.")
        )
    draw = request.services.workers.boards.run
    picture = await draw(messages.profile_picture, profile, False, language)
    controls = Controls([[_AS_TEXT._replace(argument=str(me.id))]])
    await share(request, Message(_heading(profile), controls, picture, language=language))
    return Message(phrase("It is posted."), apart=True)


@on_press("show-stats")
async def show_stats(request: Request, press: Press) -> Reply:
    await require_may_share(request)
    language = await request.public_language()
    title, board, _ = await _rated(request, request.member.id)
    draw = request.services.workers.boards.run
    named = [rank.user_id for rank in board if rank.name is not SOMEONE]
    animals = await request.services[PeopleStore].animals(named)
    picture = await draw(messages.leaderboard_picture, title, board, animals, language)
    text = messages.leaderboard_heading(title)
    await share(request, Message(text, Controls([[_AS_TEXT]]), picture, language=language))
    return Message(phrase("It is posted."), apart=True)
