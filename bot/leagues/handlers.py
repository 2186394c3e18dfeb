"""`/league`, and the buttons of a sign-up and of the standings."""

import discord

from bot.chat.access import known_to_see, require_place, require_server, require_unblocked
from bot.chat.buttons import MOST_CHOICES, Controls, Press, UnknownButton
from bot.chat.message import Message, bullet
from bot.chat.request import Reply, Request, on_press
from bot.engine.errors import Refusal
from bot.leagues import messages, standings_messages
from bot.leagues.model import OPEN, Edition, League, Stage
from bot.leagues.posting import drawn
from bot.leagues.rules import season, sign_up, work
from bot.leagues.rules.standings import labels, totals
from bot.leagues.service import Leagues
from bot.render.controls import CANCEL, Button, Look, Menu, Rows
from bot.settings.store import ServerStore
from bot.tables.handlers.finding import require_may_sit
from bot.tables.handlers.leaving import absence_note
from bot.text import Text, joined, lines, phrase, phrase_in, plural
from bot.text.names import for_label


async def _pressed(request: Request, press: Press) -> League:
    league = await request.services[Leagues].existing(press.key)
    if league.guild_id != request.guild_id:
        raise UnknownButton
    if known_to_see(request, league.channel_id) is False:  # a private reply outlasts their access
        raise UnknownButton
    return league


def _require_room_for_threads(request: Request) -> None:
    require_place(request)
    require_server(request)
    channel = request.interaction.channel
    if channel is None or channel.type is not discord.ChannelType.text:
        raise Refusal(
            phrase("That needs an ordinary text channel, where I can open a thread for each game.")
        )
    require_place(request, new_thread=True)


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
    league = sign_up.next_season(old, language, me, bool(request.moderator), now)
    return await _open(request, league)


async def _open(request: Request, league: League) -> Reply:
    _require_room_for_threads(request)
    await require_unblocked(request)
    request.services.allowances.lobbies.spend(request.member.id, request.now())
    await request.services[Leagues].open(league)
    # Translators: of a league or a game night.
    text = phrase(
        "You are the organiser. Press **Join** to play too, and **Start** once everyone is in."
    )
    return Message(text, apart=True)


@on_press("league-join")
async def join(request: Request, press: Press) -> Reply:
    request.harmless_twice()
    league = await _pressed(request, press)
    await require_may_sit(request)
    me = request.member.id
    if sign_up.is_in(league, me) and await request.services[Leagues].playing_at(league, me):
        # It would count as being back after turns that they have yet to miss.
        raise Refusal(phrase("You have joined already."))
    league = await request.services[Leagues].change(league, sign_up.join, request.member)
    if league.stage is Stage.PLAYING:
        return phrase("You are in from the next round.")
    return phrase("You are in! I will tell you when it is your turn.")


@on_press("league-leave")
async def leave(request: Request, press: Press) -> Reply:
    request.harmless_twice()
    league, me = await _pressed(request, press), request.member.id
    if league.stage is Stage.SIGN_UP or press.argument:
        await request.services[Leagues].leave(league, me)
        return phrase("You have left.")
    sign_up.require_may_leave(league, request.now(), me)
    told: list[Text | None] = [phrase("Leave the game night?")]
    if table := await request.services[Leagues].playing_at(league, me):
        told += [phrase("The computer takes your seat at once."), absence_note(table, me)]
    if sign_up.has_round_ahead(league, request.now()):
        told.append(phrase("You play no further round unless you press **Join** again."))
    button = messages.LEAVE._replace(argument="sure", look=Look.DANGER)
    return Message(joined(" ", told), Controls([[button, CANCEL]], league.key), apart=True)


@on_press("league-start")
async def start(request: Request, press: Press) -> Reply:
    league, me = await _pressed(request, press), request.member.id
    service, moderates = request.services[Leagues], bool(request.moderator)
    sign_up.require_may_start(league, request.now(), me, moderates)
    _require_room_for_threads(request)
    if gone := await _gone(request, league):
        league = await service.change(league, season.drop_leavers, gone)
    left = plural(
        "{n} player has left the server, and is off the list.",
        "{n} players have left the server, and are off the list.",
        len(gone),
    )
    try:
        await service.start(league, me, moderates, await request.public_language())
        outcome: str = phrase("I am opening the games.")
    except Refusal as refusal:
        outcome = refusal.text
    return joined(" ", [left if gone else None, outcome])


async def _gone(request: Request, league: League) -> list[int]:
    """Discord tells us of no departure. Whoever is missed here loses their seat in the game."""
    entrants = [each.user_id for each in league.entrants if each.user_id and not each.withdrawn]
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
    is_waiting = league.entrants.index(entrant) not in totals(league) and not entrant.withdrawn
    if is_waiting and sign_up.has_round_ahead(league, request.now()):
        return phrase("You are in from the next round.")
    me, boards = request.member.id, request.services.workers.boards
    unfinished = await request.services[Leagues].tables_of(league, me)
    return await boards.run(standings_messages.games_reply, league, me, unfinished)


async def _managed(request: Request, press: Press) -> League:
    league = await _pressed(request, press)
    season.require_may_manage(league, request.now(), request.member.id, bool(request.moderator))
    return league


@on_press("league-manage")
async def manage(request: Request, press: Press) -> Reply:
    league = await _managed(request, press)
    buttons = [
        Button(phrase("Remove a player"), "league-whom", "0"),
        # Translators: a button that ends a league or a game night, or cancels it, for everyone.
        Button(phrase_in("league", "End"), "league-end", look=Look.DANGER),
    ]
    return Message(messages.heading(league), Controls([buttons], league.key), apart=True)


@on_press("league-whom")
async def choose_whom_to_remove(request: Request, press: Press) -> Reply:
    """The argument is the first one to list, as a menu holds only some."""
    league = await request.services[Leagues].for_showing(await _managed(request, press))
    choices = [
        (for_label(label), str(each.user_id))
        for each, label in zip(league.entrants, labels(league), strict=True)
        if each.user_id not in (None, request.member.id) and not each.removed_by
    ][press.ordinal :]
    if not choices:
        raise Refusal(phrase("There is nobody else to remove."))
    rows: Rows = [[Menu(phrase("Choose a player"), "league-remove", choices)]]
    if len(choices) > MOST_CHOICES:
        rows = [*rows, [Button(phrase("Next"), "league-whom", str(press.ordinal + MOST_CHOICES))]]
    # Translators: from a league or a game night.
    question = phrase("Who should go? They cannot join again, and everyone sees who removed them.")
    seats = phrase("The computer takes their seats, except in a rated game against you.")
    text = joined(" ", [question, seats if league.fixtures else None])
    return Message(text, Controls(rows, league.key))


@on_press("league-remove")
async def remove(request: Request, press: Press) -> Reply:
    request.harmless_twice()
    league, moderates = await _pressed(request, press), bool(request.moderator)
    await request.services[Leagues].remove(league, press.account, request.member, moderates)
    return phrase("Removed.")


@on_press("league-end")
async def end(request: Request, press: Press) -> Reply:
    """It asks first, and again if it has started since. The argument says which was asked."""
    league, moderates = await _managed(request, press), bool(request.moderator)
    started = str(int(bool(league.fixtures)))
    if press.argument != started:
        return _ask_to_end(league, started)
    league = await request.services[Leagues].change(league, season.end, request.member, moderates)
    if league.stage is Stage.CANCELLED:
        # Translators: a league or a game night is called off, for everyone.
        return phrase("The sign-up is cancelled.")
    # Translators: of a league or a game night.
    return phrase("Ended. The final standings follow in a moment.")


def _ask_to_end(league: League, started: str) -> Message:
    name = messages.bold_name(league)
    # Translators: this calls off a league or a game night for everyone, not one's own place in it.
    question = phrase("Cancel the sign-up for {league}?", league=name)
    if league.fixtures:
        # Translators: {league} is the name of a league or of a game night. It ends for everyone.
        question = phrase(
            "End {league} now? The computer finishes every open game, and the standings are final.",
            league=name,
        )
    label = phrase("End game night") if league.is_night else phrase("End league")
    button = Button(label, "league-end", started, Look.DANGER)
    return Message(question, Controls([[button, CANCEL]], league.key))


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
    found = [await service.existing(key) for key in keys[-MOST_CHOICES:]]
    found.sort(key=lambda league: (league.stage in OPEN, league.created_at), reverse=True)
    theirs = [league for league in found if sign_up.entrant_of(league, request.member.id)]
    return [league for league in theirs if league.stage in OPEN] or theirs or found


async def show_standings(request: Request, season: int | None) -> Reply:
    found = [here] if (here := await _here(request)) else await _elsewhere(request)
    if not found:
        raise Refusal(phrase("I see no league or game night here. `/league new` opens one."))
    if len(found) == 1:
        return await _show(request, found[0], season)
    menu = _menu_of([Edition(e.key, e.name, e.season, e.is_night, e.follows) for e in found])
    return Message(phrase("Which standings?"), Controls([[menu]], number=season or 0))


def _menu_of(editions: list[Edition]) -> Menu:
    choices = [(messages.edition_name(each), each.key) for each in editions]
    return Menu(phrase("Choose a season or a game night"), "league-pick", choices)


@on_press("league-pick")
async def pick(request: Request, press: Press) -> Reply:
    league = await _pressed(request, press._replace(key=press.argument))
    return await _show(request, league, press.number)


@on_press("league-text")
async def as_text(request: Request, press: Press) -> Reply:
    return await _show(request, await _pressed(request, press), None)


def _series(editions: list[Edition], key: str) -> list[str]:
    """The keys of a season and of those before it, the newest first."""
    follows, keys = {each.key: each.follows for each in editions}, [key]
    while earlier := follows.get(keys[-1]):
        keys.append(earlier)
    return keys


def _numbered(editions: list[Edition], near: League, season: int) -> str:
    """Of the channel's that have this number, a season comes before a night, and then its own."""
    own = _series(editions, near.key)
    if fitting := [each for each in editions if each.season == season]:
        return min(fitting, key=lambda each: (each.night, each.key not in own)).key
    last = max((each.season for each in editions), default=near.season)
    # Translators: {last} is the highest number of any season or game night in the channel.
    raise Refusal(phrase("The standings go only as far as number {last}.", last=last))


async def _show(request: Request, league: League, season: int | None) -> Reply:
    request.harmless_twice()
    services, service = request.services, request.services[Leagues]
    editions = await service.editions(league.channel_id)
    league = await service.existing(_numbered(editions, league, season)) if season else league
    if league.stage is Stage.SIGN_UP or league.holdup or league.failures:
        league = await service.change(league, work.try_again)

    titles = await service.champions(_series(editions, league.key)[1:])
    accounts = [title.user_id for title in titles if title.user_id]
    hidden = await services[ServerStore].blocked_among(league.guild_id, accounts)
    champions, league = messages.champions_lines(titles, hidden), await service.for_showing(league)
    others = [[_menu_of(editions)]] if len(editions) > 1 else []
    if league.stage is Stage.SIGN_UP:
        # Translators: {league} is the name of a league or of a game night.
        waiting = phrase(
            "{league} has not started yet. Its sign-up is here: {link}",
            league=messages.heading(league),
            link=messages.link_to(league),
        )
        text = lines(waiting, *map(bullet, messages.signed_up(league)), champions)
        return Message(text, Controls([[messages.MANAGE], *others], league.key))
    me, language = request.member.id, await request.language()
    reply = standings_messages.standings_reply(league, me, language, champions, others)
    return await drawn(reply, services.workers.lookups)
