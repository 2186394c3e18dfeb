"""`/league`, and the buttons of a sign-up and of the standings."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.messages import league_standings, leagues
from bot.chat.messages.buttons import Controls, Press, UnknownButton
from bot.chat.messages.message import Message
from bot.chat.requests.access import require_may_sit, require_place, require_unblocked
from bot.chat.requests.answering import Reply, answer
from bot.chat.requests.request import Request
from bot.chat.requests.routing import on_press
from bot.chat.translator import localised
from bot.chat.wiring import Services
from bot.cogs.commands import command, option
from bot.engine.errors import Refusal
from bot.leagues import season, sign_up, work
from bot.render.controls import CANCEL, Button, Look
from bot.storage.league_models import League, Stage
from bot.storage.models import NO_SERVER
from bot.text import joined, lines, phrase, phrase_in

_ABOUT = localised(phrase("Seasons of Bunny Drops for 4 to 100 players"))


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
class LeagueCog(commands.GroupCog, name="league", group_description=_ABOUT):
    def __init__(self, services: Services) -> None:
        self.services = services

    @command(phrase_in("command name", "new"), phrase("Post the sign-up for a league"))
    @option(phrase_in("option name", "name"), phrase("What the league is called"))
    @option(
        phrase_in("option name", "days"), phrase("How many days a season lasts (30 if left out)")
    )
    async def new(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, sign_up.LONGEST_NAME],
        days: app_commands.Range[int, 1, sign_up.MOST_DAYS] = sign_up.USUAL_DAYS,
    ) -> None:
        await answer(self.services, interaction, _new, name, days)

    @command(
        phrase_in("command name", "standings"), phrase("See the standings of this channel's league")
    )
    async def standings(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, _standings)

    @command(phrase_in("command name", "end"), phrase("End this channel's league early"))
    async def end(self, interaction: discord.Interaction) -> None:
        await answer(self.services, interaction, _end)


def _require_room_for_threads(request: Request) -> None:
    require_place(request)
    if request.guild_id == NO_SERVER:
        raise Refusal(phrase("That works only in a server that has added me."))
    channel = request.interaction.channel
    if channel is None or channel.type is not discord.ChannelType.text:
        raise Refusal(
            phrase(
                "A league needs an ordinary text channel, where I can open a thread for each game."
            )
        )
    require_place(request, new_thread=True)


async def _server_language(request: Request) -> str:
    return (await request.services.servers.settings(request.guild_id)).language


async def _newest(request: Request) -> League:
    """A game's thread counts as its league's channel."""
    channel = request.interaction.channel
    channel_id = channel.parent_id if isinstance(channel, discord.Thread) else request.channel_id
    if league := await request.services.leagues.newest_in(channel_id):
        return league
    raise Refusal(phrase("This channel has no league. `/league new` opens one."))


async def _pressed(request: Request, press: Press) -> League:
    league = await request.services.leagues.existing(press.key)
    if league.guild_id != request.guild_id:
        raise UnknownButton
    return league


async def _new(request: Request, name: str, days: int) -> Reply:
    place, me = (request.guild_id, request.channel_id), request.member.id
    language = await _server_language(request)
    league = sign_up.new_league(name, days, language, *place, me, request.tables.now())
    return await _open(request, league)


@on_press("league-next")
async def next_season(request: Request, press: Press) -> Reply:
    old, language = await _pressed(request, press), await _server_language(request)
    me, now = request.member.id, request.tables.now()
    if request.channel_id != old.channel_id:
        raise Refusal(phrase("Press **Next season** here: {link}", link=leagues.link_to(old)))
    return await _open(
        request, sign_up.next_season(old, language, me, bool(request.moderator), now)
    )


async def _open(request: Request, league: League) -> Reply:
    _require_room_for_threads(request)
    await require_unblocked(request)
    too_many = phrase("You have had me post a lot just now.")
    request.services.allowances.lobbies.spend(request.member.id, request.tables.now(), too_many)
    await request.services.leagues.open(league)
    text = phrase(
        "The sign-up is open, and you are its organiser. Press **Join** if you want to play too, "
        "and **Start** once everyone is in."
    )
    return Message(text, apart=True)


@on_press("league-join")
async def join(request: Request, press: Press) -> Reply:
    league = await _pressed(request, press)
    await require_may_sit(request)
    await request.services.leagues.change(league, sign_up.join, request.member)
    return phrase("You are in! Once the league starts, each game tells you when it is your turn.")


@on_press("league-leave")
async def leave(request: Request, press: Press) -> Reply:
    league = await _pressed(request, press)
    await request.services.leagues.change(league, sign_up.leave, request.member.id)
    return phrase("You have left.")


@on_press("league-start")
async def start(request: Request, press: Press) -> Reply:
    league, me = await _pressed(request, press), request.member.id
    moderates = bool(request.moderator)
    sign_up.require_may_start(league, request.tables.now(), me, moderates)
    _require_room_for_threads(request)
    await request.services.leagues.start(league, me, moderates, await _server_language(request))
    return phrase("The season has started, and I am opening its games.")


async def _standings(request: Request) -> Reply:
    league, services = await _newest(request), request.services
    if league.stage is Stage.SIGN_UP or league.holdup or league.failures:
        league = await services.leagues.change(league, work.try_again)
    if league.stage is Stage.SIGN_UP:
        waiting = phrase(
            "{league} has not started yet. Its sign-up is here: {link}",
            league=leagues.bold_name(league),
            link=leagues.link_to(league),
        )
        return lines(waiting, *(joined(" ", ["-", name]) for name in leagues.names(league)))
    reply = league_standings.standings_reply(league, request.member.id, await request.language())
    return await reply.drawn_by(services.workers.lookups)


@on_press("league-group")
async def show_group(request: Request, press: Press) -> Reply:
    league = await _pressed(request, press)
    if all(fixture.group != press.ordinal for fixture in league.fixtures):
        raise UnknownButton
    reply = league_standings.group_reply(league, press.ordinal, await request.language())
    return await reply.drawn_by(request.services.workers.lookups)


@on_press("league-games")
async def my_games(request: Request, press: Press) -> Reply:
    league = await _pressed(request, press)
    if sign_up.entrant_of(league, request.member.id) is None:
        raise Refusal(phrase("You have not joined this league."))
    me, boards = request.member.id, request.services.workers.boards
    unfinished = await request.tables.unfinished_of(me)
    return await boards.run(league_standings.games_reply, league, me, unfinished)


async def _end(request: Request) -> Reply:
    return _ask_to_end(request, await _newest(request))


def _ask_to_end(request: Request, league: League) -> Reply:
    season.require_may_end(league, request.tables.now(), request.member.id, bool(request.moderator))
    question = (
        phrase("Cancel the sign-up for {league}?", league=leagues.bold_name(league))
        if league.stage is Stage.SIGN_UP
        else phrase(
            "End {league} now? The computer finishes every open game, and the standings are final.",
            league=leagues.bold_name(league),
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
    league = await request.services.leagues.change(
        league, season.end, request.member, bool(request.moderator)
    )
    if league.stage is Stage.CANCELLED:
        return phrase("The sign-up is cancelled.")
    return phrase("The league is ended. The final standings follow once every game is finished.")
