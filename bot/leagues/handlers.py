"""`/league`, and the buttons of a sign-up and of the standings."""

import discord

from bot.chat.access import known_to_see, require_place, require_server, require_unblocked
from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message, bullet
from bot.chat.request import Reply, Request, on_press
from bot.engine.errors import Refusal
from bot.leagues import messages, standings_messages
from bot.leagues.model import OPEN, League, Stage
from bot.leagues.posting import drawn
from bot.leagues.rules import season, sign_up, work
from bot.leagues.rules.standings import totals
from bot.leagues.service import Leagues
from bot.render.controls import CANCEL, Button, Look, Menu
from bot.settings.store import ServerStore
from bot.tables.handlers.finding import require_may_sit
from bot.tables.service import Tables
from bot.text import joined, lines, phrase, plural
from bot.text.markup import mention

_MOST_CHOICES = 25


async def _pressed(request: Request, press: Press) -> League:
    league = await request.services[Leagues].existing(press.key)
    if league.guild_id != request.guild_id:
        raise UnknownButton
    return league


def _require_room_for_threads(request: Request) -> None:
    require_place(request)
    require_server(request)
    channel = request.interaction.channel
    if channel is None or channel.type is not discord.ChannelType.text:
        raise Refusal(
            phrase(
                "A league needs an ordinary text channel, where I can open a thread for each game."
            )
        )
    require_place(request, new_thread=True)


async def _newest(request: Request) -> League:
    """A game's thread counts as its league's channel."""
    channel = request.interaction.channel
    channel_id = channel.parent_id if isinstance(channel, discord.Thread) else request.channel_id
    if league := await request.services[Leagues].newest_in(channel_id):
        return league
    raise Refusal(phrase("This channel has no league. `/league new` opens one."))


async def new(request: Request, name: str, days: int, rounds: int = 0) -> Reply:
    place, me = (request.guild_id, request.channel_id), request.member.id
    language = await request.public_language()
    league = sign_up.new_league(name, days, language, *place, me, request.now(), rounds)
    return await _open(request, league)


@on_press("league-next")
async def next_season(request: Request, press: Press) -> Reply:
    old, language = await _pressed(request, press), await request.public_language()
    me, now = request.member.id, request.now()
    if request.channel_id != old.channel_id:
        raise Refusal(phrase("Press that button here: {link}", link=messages.link_to(old)))
    return await _open(
        request, sign_up.next_season(old, language, me, bool(request.moderator), now)
    )


async def _open(request: Request, league: League) -> Reply:
    _require_room_for_threads(request)
    await require_unblocked(request)
    too_many = phrase("You have had me post a lot just now.")
    request.services.allowances.lobbies.spend(request.member.id, request.now(), too_many)
    await request.services[Leagues].open(league)
    text = phrase(
        "You are the organiser. Press **Join** to play too, and **Start** once everyone is in. "
        "`/league remove` takes a player off."
    )
    return Message(text, apart=True)


@on_press("league-join")
async def join(request: Request, press: Press) -> Reply:
    request.harmless_twice()
    league = await _pressed(request, press)
    await require_may_sit(request)
    if league.is_night and await request.services[Leagues].is_playing(league, request.member.id):
        # It would count as being back after turns that they have yet to miss.
        raise Refusal(phrase("You have joined already."))
    league = await request.services[Leagues].change(league, sign_up.join, request.member)
    if league.stage is Stage.PLAYING:
        return phrase("You are in from the next round.")
    return phrase("You are in! I will tell you when it is your turn.")


@on_press("league-leave")
async def leave(request: Request, press: Press) -> Reply:
    request.harmless_twice()
    league = await _pressed(request, press)
    await request.services[Leagues].leave(league, request.member.id)
    return phrase("You have left.")


async def remove(request: Request, user_id: int) -> Reply:
    league, me = await _newest(request), request.member.id
    await request.services[Leagues].change(
        league, sign_up.remove, user_id, me, bool(request.moderator)
    )
    return phrase("{name} is off the sign-up.", name=mention(user_id))


@on_press("league-start")
async def start(request: Request, press: Press) -> Reply:
    league, me = await _pressed(request, press), request.member.id
    moderates = bool(request.moderator)
    sign_up.require_may_start(league, request.now(), me, moderates)
    _require_room_for_threads(request)
    gone = await _gone(request, league)
    if gone:
        league = await request.services[Leagues].change(league, season.drop_leavers, gone)
    left = plural(
        "{n} player has left the server, and is off the list.",
        "{n} players have left the server, and are off the list.",
        len(gone),
    )
    try:
        await request.services[Leagues].start(
            league, me, moderates, await request.public_language()
        )
        outcome: str = phrase("I am opening the games.")
    except Refusal as refusal:
        outcome = refusal.text
    return joined(" ", [left if gone else None, outcome])


async def _gone(request: Request, league: League) -> list[int]:
    """Discord tells us of no departure. Whoever is missed here loses their seat in the game."""
    entrants = [each.user_id for each in league.entrants if each.user_id]
    there = await request.services.api.members(league.guild_id, entrants)
    return [] if there is None else [who for who in entrants if who not in there]


@on_press("league-group")
async def show_group(request: Request, press: Press) -> Reply:
    league = await _pressed(request, press)
    if all(fixture.group != press.ordinal for fixture in league.fixtures):
        raise UnknownButton
    league = await request.services[Leagues].for_showing(league)
    reply = standings_messages.group_reply(league, press.ordinal, await request.language())
    return await drawn(reply, request.services.workers.lookups)


@on_press("league-games")
async def my_games(request: Request, press: Press) -> Reply:
    league = await _pressed(request, press)
    if (entrant := sign_up.entrant_of(league, request.member.id)) is None:
        raise Refusal(phrase("You have not joined."))
    is_waiting = league.entrants.index(entrant) not in totals(league)
    if is_waiting and sign_up.has_round_ahead(league, request.now()):
        return phrase("You are in from the next round.")
    me, boards = request.member.id, request.services.workers.boards
    unfinished = [
        *await request.services[Tables].unfinished_of(me),
        *await request.services[Tables].left_in_leagues(me),
    ]
    return await boards.run(standings_messages.games_reply, league, me, unfinished)


async def end(request: Request) -> Reply:
    return _ask_to_end(request, await _newest(request))


def _ask_to_end(request: Request, league: League) -> Reply:
    season.require_may_end(league, request.now(), request.member.id, bool(request.moderator))
    question = (
        phrase("Cancel the sign-up for {league}?", league=messages.bold_name(league))
        if league.stage is Stage.SIGN_UP
        else phrase(
            "End {league} now? The computer finishes every open game, and the standings are final.",
            league=messages.bold_name(league),
        )
    )
    # The button notes whether the season had started, as the question depends on that.
    button = Button(
        phrase("End league"), "league-end", str(int(bool(league.fixtures))), Look.DANGER
    )
    return Message(question, Controls([[button, CANCEL]], league.key))


@on_press("league-end")
async def confirm_end(request: Request, press: Press) -> Reply:
    league = await _pressed(request, press)
    if league.fixtures and press.argument != "1":
        return _ask_to_end(request, league)
    league = await request.services[Leagues].change(
        league, season.end, request.member, bool(request.moderator)
    )
    if league.stage is Stage.CANCELLED:
        return phrase("The sign-up is cancelled.")
    return phrase("Ended. The final standings follow in a moment.")


async def _here(request: Request) -> League | None:
    """A game's thread stays with its own season. Any other counts as its channel."""
    service, channel = request.services[Leagues], request.interaction.channel
    if not isinstance(channel, discord.Thread):
        return await service.newest_in(request.channel_id)
    key = next(filter(None, await service.played_in(channel.id)), None)
    return await (service.existing(key) if key else service.newest_in(channel.parent_id))


async def _elsewhere(request: Request) -> list[League]:
    """The member's own, or else all that they can see. Those that are going on come first."""
    service = request.services[Leagues]
    newest = await service.newest_by_channel(request.guild_id)
    keys = [key for channel_id, key in newest.items() if known_to_see(request, channel_id)]
    found = [await service.existing(key) for key in keys[-_MOST_CHOICES:]]
    found.sort(key=lambda league: (league.stage in OPEN, league.created_at), reverse=True)
    theirs = [league for league in found if sign_up.entrant_of(league, request.member.id)]
    return [league for league in theirs if league.stage in OPEN] or theirs or found


async def show_standings(request: Request, season: int | None) -> Reply:
    found = [here] if (here := await _here(request)) else await _elsewhere(request)
    if not found:
        raise Refusal(phrase("I see no league in this server. `/league new` opens one."))
    if len(found) == 1:
        return await _show(request, found[0], season)
    choices = [(joined(" · ", [each.name, messages.season_name(each)]), each.key) for each in found]
    menu = Menu(phrase("Choose a league"), "league-pick", choices)
    return Message(phrase("Which league?"), Controls([[menu]], number=season or 0))


@on_press("league-pick")
async def pick(request: Request, press: Press) -> Reply:
    league = await _pressed(request, press._replace(key=press.argument))
    if not known_to_see(request, league.channel_id):
        raise UnknownButton
    return await _show(request, league, press.number)


@on_press("league-text")
async def as_text(request: Request, press: Press) -> Reply:
    return await _show(request, await _pressed(request, press), None)


async def _show(request: Request, league: League, season: int | None) -> Reply:
    request.harmless_twice()
    services, service = request.services, request.services[Leagues]
    seasons = await service.seasons(league.channel_id, league.key)
    if season and season > len(seasons):
        # Translators: {last} is the number of the league's newest season.
        raise Refusal(phrase("That league goes only as far as season {last}.", last=len(seasons)))
    league = await service.existing(seasons[season - 1]) if season else league
    if league.stage is Stage.SIGN_UP or league.holdup or league.failures:
        league = await service.change(league, work.try_again)

    titles = await service.champions(seasons[: league.season - 1])
    accounts = [title.user_id for title in titles if title.user_id]
    hidden = await services[ServerStore].blocked_among(league.guild_id, accounts)
    champions, league = messages.champions_lines(titles, hidden), await service.for_showing(league)
    if league.stage is Stage.SIGN_UP:
        waiting = phrase(
            "{league} has not started yet. Its sign-up is here: {link}",
            league=messages.heading(league),
            link=messages.link_to(league),
        )
        return lines(waiting, *map(bullet, messages.names(league)), champions)
    me, language = request.member.id, await request.language()
    reply = standings_messages.standings_reply(league, me, language, champions)
    return await drawn(reply, services.workers.lookups)
