"""A person's own settings, holidays and data."""

from datetime import datetime, timedelta
from typing import Any

import discord
from discord import app_commands

from bot.chat.buttons import MAX_CHOICE, Controls, Press
from bot.chat.commands import Choices
from bot.chat.message import Message, bullet, small_print
from bot.chat.request import Reply, Request, discord_language, on_press
from bot.cogs import listings
from bot.engine.errors import Refusal
from bot.render.controls import CANCEL, Button, Look
from bot.settings import typed_settings
from bot.settings.model import Preferences
from bot.settings.store import PeopleStore
from bot.tables.messages.options import on_or_off
from bot.tables.model import Status
from bot.tables.rules import preferences
from bot.tables.runner import TableRunner
from bot.tables.service import Tables
from bot.text import Text, lines, phrase, phrase_in, plural, translate
from bot.text.catalogues import language_name
from bot.text.markup import clip, timestamp

AUTOMATIC = "auto"


def zone_choices(interaction: discord.Interaction, typed: str, now: datetime) -> Choices:
    language = discord_language(interaction)
    return [
        app_commands.Choice(name=clip(translate(label, language), MAX_CHOICE), value=zone)
        for label, zone in typed_settings.suggest_zones(typed, now, language)
    ]


async def _update(request: Request, **changes: Any) -> Preferences:
    """Save settings, and bring the person's games into line with them."""
    me, people = request.member.id, request.services[PeopleStore]
    old = await people.preferences(me)
    if not changes:
        return old
    await people.update(me, **changes)
    tables = await request.services[Tables].unfinished_of(me)
    keys = [table.key for table in tables if table.status is Status.PLAYING]
    await request.services[TableRunner].change_each(keys, preferences.apply, me, old)
    return await people.preferences(me)


def _quiet_hours(person: Preferences) -> Text:
    if person.quiet_from is None or person.quiet_until is None:
        return phrase_in("setting", "none")
    start, end = (f"{m // 60:02}:{m % 60:02}" for m in (person.quiet_from, person.quiet_until))
    return phrase("{start} to {end}", start=start, end=end)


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
        changes["time_zone"] = typed_settings.read_zone(time_zone, await request.language())
    if quiet_hours is not None:
        changes["quiet_from"], changes["quiet_until"] = typed_settings.read_quiet_hours(quiet_hours)
    if language is not None:
        changes["language"] = None if language == AUTOMATIC else language
    person, now = await _update(request, **changes), request.now()
    spoken = person.language or discord_language(request.interaction)
    place = typed_settings.describe_zone(person.time_zone, now, spoken)
    zone = phrase("Time zone: {zone}", zone=place)
    zone_unset = person.quiet_from is not None and person.time_zone == Preferences().time_zone
    reading = language_name(person.language) if person.language else phrase("Same as my Discord")
    return lines(
        phrase("**Your settings, saved**") if changes else phrase("**Your settings**"),
        listings.away_note(person, now),
        bullet(phrase("Confirm before taking cards: **{state}**", state=on_or_off(person.confirm))),
        bullet(zone, phrase("Not yours? Set it with `timezone:`") if zone_unset else None),
        bullet(phrase("Quiet hours: **{hours}**", hours=_quiet_hours(person))),
        bullet(phrase("Reminders: **{state}**", state=on_or_off(person.reminders))),
        bullet(phrase("Reminders by DM: **{state}**", state=on_or_off(person.by_dm))),
        bullet(phrase("Challenges: **{state}**", state=on_or_off(person.challenges))),
        bullet(phrase("Language: **{language}**", language=reading)),
        small_print(phrase("The options of `/bunny settings` change these, on every server.")),
    )


async def away(request: Request, days: int) -> Reply:
    if not 1 <= days <= preferences.MAX_AWAY_DAYS:
        raise Refusal(
            plural(
                "You can be away for 1 to {n} day.",
                "You can be away for 1 to {n} days.",
                preferences.MAX_AWAY_DAYS,
            )
        )
    now = request.now()
    until = now + timedelta(days=days)
    for feature in request.services.features:
        await feature.note_away(request.member.id, until)
    await _update(request, away_until=until)
    return phrase(
        "Enjoy your break! Your clocks and pings are stopped until {when}. "
        "`/bunny back` ends it sooner.",
        when=timestamp(until, "f"),
    )


async def back(request: Request) -> Reply:
    until = (await request.services[PeopleStore].preferences(request.member.id)).away_until
    now = request.now()
    if until is None or until <= now:
        raise Refusal(phrase("You are not marked as away."))
    for feature in request.services.features:
        await feature.note_away(request.member.id, now)
    # Not None: the timers need to know that a holiday has only just ended.
    await _update(request, away_until=now)
    return lines(
        phrase("Welcome back! Your clocks are running again."), await listings.games(request)
    )


async def forget_me(request: Request) -> Reply:
    text = phrase(
        "This removes your id, names, settings and results from my database, on every server. "
        "The computer takes your seat in unfinished games. It cannot be undone. "
        "Messages that are already in channels stay there, and so does a server's block."
    )
    return Message(
        text, Controls([[Button(phrase("Forget me"), "forget", look=Look.DANGER), CANCEL]])
    )


@on_press("forget")
async def confirm_forgetting(request: Request, press: Press) -> Reply:
    language = await request.language()  # their choice of it is about to go too
    await request.services.forget(request.member.id)
    return translate(phrase("Done. I no longer know anything about you."), language)
