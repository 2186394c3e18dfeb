"""`/league standings`: finding the league that a member means, anywhere in the server."""

import discord

from bot.chat.access import known_to_see
from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message, bullet
from bot.chat.request import Reply, Request, on_press
from bot.engine.errors import Refusal
from bot.leagues import messages, standings_messages
from bot.leagues.model import OPEN, League, Stage
from bot.leagues.rules import sign_up, work
from bot.leagues.service import Leagues
from bot.render.controls import Menu
from bot.settings.store import ServerStore
from bot.text import joined, lines, phrase

_MOST_CHOICES = 25


async def pressed_league(request: Request, press: Press) -> League:
    league = await request.services[Leagues].existing(press.key)
    if league.guild_id != request.guild_id:
        raise UnknownButton
    return league


async def _here(request: Request) -> League | None:
    """A game's thread stays with its own season. Any other counts as its channel."""
    service, channel = request.services[Leagues], request.interaction.channel
    if not isinstance(channel, discord.Thread):
        return await service.newest_in(request.channel_id)
    key = next(filter(None, await service.history.played_in(channel.id)), None)
    return await (service.existing(key) if key else service.newest_in(channel.parent_id))


async def _elsewhere(request: Request) -> list[League]:
    """The member's own, or else all that they can see. Those that are going on come first."""
    service = request.services[Leagues]
    newest = await service.history.newest_by_channel(request.guild_id)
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
    league = await pressed_league(request, press._replace(key=press.argument))
    if not known_to_see(request, league.channel_id):
        raise UnknownButton
    return await _show(request, league, press.number)


@on_press("league-text")
async def as_text(request: Request, press: Press) -> Reply:
    return await _show(request, await pressed_league(request, press), None)


async def _show(request: Request, league: League, season: int | None) -> Reply:
    services, service = request.services, request.services[Leagues]
    seasons = await service.history.seasons(league.channel_id, league.key)
    if season and season > len(seasons):
        # Translators: {last} is the number of the league's newest season.
        raise Refusal(phrase("That league goes only as far as season {last}.", last=len(seasons)))
    league = await service.existing(seasons[season - 1]) if season else league
    if league.stage is Stage.SIGN_UP or league.holdup or league.failures:
        league = await service.change(league, work.try_again)

    titles = await service.history.champions(seasons[: league.season - 1])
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
    return await reply.drawn_by(services.workers.lookups)
