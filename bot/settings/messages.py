"""A person's and a server's settings, in words."""

from collections.abc import Collection
from datetime import datetime

from bot.chat import places
from bot.chat.buttons import Controls
from bot.chat.message import Message, bullet, small_print
from bot.render.animals import ANIMALS, BY_KEY
from bot.render.controls import Button, Look, Menu
from bot.runtime.outbox import Obstacle
from bot.settings.model import Pace, Preferences, ServerSettings
from bot.settings.rules import zones
from bot.text import Text, joined, labelled, lines, phrase, phrase_in
from bot.text.catalogues import language_name
from bot.text.markup import timestamp

BACK = Button(phrase("I am back"), "back", look=Look.GO)
PACE_CHOICES = {
    Pace.RELAXED: phrase("relaxed: no time limit"),
    Pace.DAILY: phrase("daily: 24 hours a turn"),
    Pace.LIVE: phrase("live: 5 minutes a turn"),
}
STOP_SUMMARIES = Button(phrase("Stop the daily summary"), "summary-off")
OLD_BOARDS = {
    # Translators: an old board shrinks to one line of text, or is kept with its picture.
    "shrink": phrase_in("old boards", "shrink"),
    "keep": phrase_in("old boards", "keep"),
}
_PICK_ANIMAL = Menu(
    phrase("Pick your animal"), "own-animal", [(each.with_name, each.key) for each in ANIMALS]
)
SWITCHES = {
    # Translators: these four are buttons, and each is followed by ": on" or ": off".
    "confirm": phrase("Confirm before taking cards"),
    "reminders": phrase("Reminders"),
    "by_dm": phrase("Reminders by DM"),
    "challenges": phrase("Challenges"),
}


def _on_or_off(switch: bool) -> str:
    return phrase_in("setting", "on") if switch else phrase_in("setting", "off")


def away_note(person: Preferences, now: datetime) -> Text | None:
    if person.away_until is None or person.away_until <= now:
        return None
    return phrase(
        "You are **away** until {when}, so your clocks are stopped.",
        when=timestamp(person.away_until, "f"),
    )


def _quiet_hours(person: Preferences) -> Text:
    if person.quiet_from is None or person.quiet_until is None:
        return phrase_in("setting", "none")
    start, end = (f"{m // 60:02}:{m % 60:02}" for m in (person.quiet_from, person.quiet_until))
    return phrase("{start} to {end}", start=start, end=end)


def _switch(person: Preferences, name: str) -> Button:
    """It names the state that it sets, so that a second press of an old one undoes nothing."""
    is_on = getattr(person, name)
    label, look = labelled(SWITCHES[name], _on_or_off(is_on)), Look.GO if is_on else Look.PLAIN
    return Button(label, "switch-off" if is_on else "switch-on", name, look)


def own_settings(
    user_id: int, person: Preferences, saved: bool, now: datetime, language: str
) -> Message:
    place = zones.describe_zone(person.time_zone, now, language)
    zone = phrase("Time zone: {zone}", zone=place)
    zone_unset = person.quiet_from is not None and person.time_zone == Preferences().time_zone
    reading = language_name(person.language) if person.language else phrase("Same as my Discord")
    away, animal = away_note(person, now), BY_KEY[person.animal_of(user_id)]
    text = lines(
        phrase("**Your settings, saved**") if saved else phrase("**Your settings**"),
        away,
        # Translators: the animal that stands for a player in the pictures.
        bullet(phrase("Your animal: **{animal}**", animal=animal.with_name)),
        bullet(zone, phrase("Not yours? Set it with `timezone:`") if zone_unset else None),
        bullet(phrase("Quiet hours: **{hours}**", hours=_quiet_hours(person))),
        bullet(phrase("Language: **{language}**", language=reading)),
        small_print(phrase("The options of `/bunny settings` change these, on every server.")),
    )
    confirm, reminders, by_dm, challenges = (_switch(person, name) for name in SWITCHES)
    rows = [[confirm], [reminders, by_dm], [challenges, BACK] if away else [challenges]]
    return Message(text, Controls([[_PICK_ANIMAL], *rows]))


def server_settings(
    server: ServerSettings, changed: Collection[str], zone: Text, obstacle: Obstacle | None
) -> Message:
    """`obstacle` is what keeps the bot from posting in the summary's channel."""
    channel = server.summary_channel_id
    anywhere = phrase("where somebody last shared a result")
    summary = f"<#{channel}>" if channel else anywhere if server.summaries else _on_or_off(False)
    if obstacle:
        summary = joined(" ", [summary, places.why_not_there(obstacle)])
    # Translators: "it" is the server's new time zone.
    later = phrase("It applies from the next daily deal.") if "time_zone" in changed else None
    text = lines(
        phrase("**This server's settings, saved**")
        if changed
        else phrase("**This server's settings**"),
        bullet(phrase("Daily summary: {channel}", channel=summary)),
        bullet(joined(" ", [phrase("Time zone: {zone}", zone=zone), later])),
        bullet(phrase("Language: **{language}**", language=language_name(server.language))),
        bullet(phrase("Pace: **{pace}**", pace=PACE_CHOICES[server.pace])),
        bullet(phrase("Games open in threads: **{state}**", state=_on_or_off(server.threads))),
        bullet(phrase("Uploaded decks: **{state}**", state=_on_or_off(server.decks))),
        bullet(phrase("Old boards: **{choice}**", choice=OLD_BOARDS[server.old_boards])),
        small_print(
            phrase(
                "A game keeps the settings that it began with. To limit my commands to some "
                "channels, use Integrations in Discord's server settings."
            )
        ),
    )
    start = Button(phrase("Start the daily summary"), "summary-on")
    return Message(text, Controls([[STOP_SUMMARIES if server.summaries else start]]))
