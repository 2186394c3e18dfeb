"""A person's settings, holidays and data, and a server's settings and blocks."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import discord
from discord import app_commands

from bot.chat import places
from bot.chat.access import require_server
from bot.chat.buttons import MAX_CHOICE, Controls, Press, UnknownButton
from bot.chat.commands import Choices
from bot.chat.message import Message
from bot.chat.model import Member
from bot.chat.request import Reply, Request, discord_language, member_of, on_press
from bot.engine.errors import Refusal
from bot.render.animals import BY_KEY
from bot.render.controls import CANCEL, Button, Look
from bot.settings import messages
from bot.settings.model import MAX_AWAY_DAYS
from bot.settings.rules import zones
from bot.settings.rules.quiet_hours import read_quiet_hours
from bot.settings.service import Chosen
from bot.settings.store import PeopleStore, ServerStore
from bot.text import Text, phrase, plural, translate
from bot.text.markup import clip, plain, timestamp

AUTOMATIC = "auto"


def zone_choices(interaction: discord.Interaction, typed: str, now: datetime) -> Choices:
    language = discord_language(interaction)
    return [
        app_commands.Choice(name=clip(translate(label, language), MAX_CHOICE), value=zone)
        for label, zone in zones.suggest_zones(typed, now, language)
    ]


async def settings(
    request: Request,
    /,
    time_zone: str | None,
    quiet_hours: str | None,
    language: str | None = None,
    **switches: bool | None,
) -> Reply:
    changes: dict[str, Any] = {name: on for name, on in switches.items() if on is not None}
    if time_zone is not None:
        changes["time_zone"] = zones.read_zone(time_zone, await request.language())
    if quiet_hours is not None:
        changes["quiet_from"], changes["quiet_until"] = read_quiet_hours(quiet_hours)
    if language is not None:
        changes["language"] = None if language == AUTOMATIC else language
    return await _save(request, changes)


async def _save(request: Request, changes: dict[str, Any]) -> Message:
    request.harmless_twice()
    me = request.member.id
    person = await request.services[Chosen].update(me, **changes)
    spoken = person.language or discord_language(request.interaction)
    return messages.own_settings(me, person, bool(changes), request.now(), spoken)


@on_press("switch-on", "switch-off")
async def switch(request: Request, press: Press) -> Reply:
    if press.argument not in messages.SWITCHES:
        raise UnknownButton
    return await _save(request, {press.argument: press.action == "switch-on"})


@on_press("own-animal")
async def pick_animal(request: Request, press: Press) -> Reply:
    if press.argument not in BY_KEY:
        raise UnknownButton
    return await _save(request, {"animal": press.argument})


async def _set_away(request: Request, until: datetime) -> None:
    request.harmless_twice()
    for feature in request.services.features:
        await feature.note_away(request.member.id, until)
    await request.services[Chosen].update(request.member.id, away_until=until)


async def away(request: Request, days: int) -> Reply:
    if not 1 <= days <= MAX_AWAY_DAYS:
        raise Refusal(
            plural(
                "You can be away for 1 to {n} day.",
                "You can be away for 1 to {n} days.",
                MAX_AWAY_DAYS,
            )
        )
    until = request.now() + timedelta(days=days)
    await _set_away(request, until)
    text = phrase(
        "Enjoy your break! Your clocks and pings are stopped until {when}.",
        when=timestamp(until, "f"),
    )
    return Message(text, Controls([[messages.BACK]]))


async def end_holiday(request: Request) -> Text:
    until = (await request.services[PeopleStore].preferences(request.member.id)).away_until
    now = request.now()
    if until is None or until <= now:
        raise Refusal(phrase("You are not marked as away."))
    # Not None: the timers need to know that a holiday has only just ended.
    await _set_away(request, now)
    return phrase("Welcome back! Your clocks are running again.")


async def forget_me(request: Request) -> Reply:
    text = phrase(
        "This removes your id, names, settings and results from my database, on every server. "
        "The computer takes your seat in unfinished games. It cannot be undone. "
        "Messages that are already in channels stay there, and so does a server's block."
    )
    forget = Button(phrase("Forget me"), "forget", look=Look.DANGER)
    return Message(text, Controls([[forget, CANCEL]]))


@on_press("forget")
async def confirm_forgetting(request: Request, press: Press) -> Reply:
    language = await request.language()  # their choice of it is about to go too
    await request.services.forget(request.member.id)
    return translate(phrase("Done. I no longer know anything about you."), language)


async def setup(
    request: Request, channel: discord.TextChannel | None, zone: str | None, options: dict[str, Any]
) -> Reply:
    changes = {name: value for name, value in options.items() if value is not None}
    if zone is not None:
        changes["time_zone"] = zones.read_zone(zone, await request.language())
    if channel is not None:
        if places.obstacle_in(channel):
            raise Refusal(
                phrase(
                    "I cannot post in {channel}. I need to view it, post and attach files.",
                    channel=channel.mention,
                )
            )
        changes |= {"summary_channel_id": channel.id, "summaries": True}
    return await _set_up(request, changes)


@on_press("summary-on", "summary-off")
async def switch_summaries(request: Request, press: Press) -> Reply:
    if not request.interaction.permissions.manage_guild:
        raise Refusal(phrase("That takes the Manage Server permission."))
    if press.action == "summary-on":
        return await _set_up(request, {"summaries": True})
    return await _set_up(request, {"summaries": False, "summary_channel_id": None})


async def _set_up(request: Request, changes: dict[str, Any]) -> Reply:
    request.harmless_twice()
    guild_id, services = require_server(request), request.services
    if changes:
        await services[ServerStore].update(guild_id, **changes)
    server = await services[ServerStore].settings(guild_id)
    channel = server.summary_channel_id
    obstacle = await services.api.obstacle_in(channel) if channel else None
    zone = zones.describe_zone(server.time_zone, request.now(), await request.language())
    shown = replace(server, language=await request.public_language())
    return messages.server_settings(shown, changes, zone, obstacle)


async def block(request: Request, member: discord.User) -> Reply:
    request.harmless_twice()
    guild_id, services = require_server(request), request.services
    if member.bot or member.id == request.member.id:
        raise Refusal(phrase("You can block only another person."))
    await services[ServerStore].block(guild_id, member.id)
    await services.rename(guild_id, Member(member.id, ""))
    for feature in reversed(services.features):
        await feature.block(guild_id, member.id, request.member)
    return phrase(
        "{name} is blocked from all play here, and the computer has taken any seats of theirs. "
        "`/bunny-admin unblock` lifts it.",
        name=plain(member_of(member).name),
    )


async def unblock(request: Request, member: discord.User) -> Reply:
    name = plain(member_of(member).name)
    if not await request.services[ServerStore].unblock(require_server(request), member.id):
        raise Refusal(phrase("{name} is not blocked.", name=name))
    for feature in request.services.features:
        await feature.unblock(request.guild_id, member_of(member))
    return phrase("{name} may play again.", name=name)
