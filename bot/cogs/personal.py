"""A person's own settings, holidays, games, results and data."""

from datetime import timedelta
from typing import Any

from bot.chat.answering import Reply
from bot.chat.ask import Ask
from bot.chat.buttons import Controls, Press
from bot.chat.message import Message, link, stamp
from bot.cogs.presses import on_press
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.render.controls import CANCEL, Button, Look
from bot.render.markup import counted
from bot.storage.models import Preferences, Status
from bot.storage.people_store import Tally
from bot.tables import preferences, ratings, seating, typed_settings
from bot.tables.table import Table, Unreadable
from bot.text.markup import escape, plain

LEADERS_SHOWN = 10


async def _update(ask: Ask, **changes: Any) -> Preferences:
    """Save settings, and bring the person's games into line with them."""
    me, people = ask.member.id, ask.desk.people
    old = await people.preferences(me)
    if not changes:
        return old
    await people.update(me, **changes)
    tables = await ask.tables.unfinished_of(me)
    keys = [table.key for table in tables if table.status is Status.PLAYING]
    await ask.desk.change_each(keys, preferences.apply, me, old)
    return await people.preferences(me)


def _quiet_hours(person: Preferences) -> str:
    if person.quiet_from is None or person.quiet_until is None:
        return "none"
    start, end = (f"{m // 60:02}:{m % 60:02}" for m in (person.quiet_from, person.quiet_until))
    return f"{start} to {end}, {escape(person.time_zone)} time"


async def settings(
    ask: Ask, /, time_zone: str | None, quiet_hours: str | None, **switches: bool | None
) -> Reply:
    changes: dict[str, Any] = {name: on for name, on in switches.items() if on is not None}
    if time_zone is not None:
        changes["time_zone"] = typed_settings.read_zone(time_zone)
    if quiet_hours is not None:
        changes["quiet_from"], changes["quiet_until"] = typed_settings.read_quiet_hours(quiet_hours)
    person = await _update(ask, **changes)
    state = {True: "on", False: "off"}
    zone_unset = person.quiet_from is not None and person.time_zone == Preferences().time_zone
    return (
        f"**Your settings{', saved' if changes else ''}**\n"
        f"- Confirm before taking cards: **{state[person.confirm]}**\n"
        f"- Time zone: **{escape(person.time_zone)}**"
        f"{' (not yours? Set it with `timezone:`)' if zone_unset else ''}\n"
        f"- Quiet hours: **{_quiet_hours(person)}**\n"
        f"- Reminders: **{state[person.reminders]}**\n"
        f"- Reminders by DM: **{state[person.by_dm]}**\n"
        "-# They hold on every server. Change them with the options of `/bunny settings`."
    )


async def away(ask: Ask, days: int) -> Reply:
    if not 1 <= days <= preferences.MAX_AWAY_DAYS:
        raise Refusal(f"You can be away for 1 to {preferences.MAX_AWAY_DAYS} days.")
    until = ask.tables.now() + timedelta(days=days)
    await _update(ask, away_until=until)
    return (
        f"Enjoy your break! Your clocks and pings are stopped until {stamp(until, 'f')}. "
        "`/bunny back` ends it sooner."
    )


async def back(ask: Ask) -> Reply:
    until = (await ask.desk.people.preferences(ask.member.id)).away_until
    if until is None or until <= ask.tables.now():
        raise Refusal("You are not marked as away.")
    # Not None: the timers need to know that a holiday has only just ended.
    await _update(ask, away_until=ask.tables.now())
    return f"Welcome back! Your clocks are running again.\n{await games(ask)}"


def _state(table: Table, me: int) -> tuple[int, str]:
    """A rank for sorting, and what the game is waiting for."""
    if table.obstacle is not None:
        return 3, f"I cannot post in its channel; `/{table.game} resume` moves it"
    if table.status is Status.SHELVED:
        return 4, f"shelved; `/{table.game} resume` brings it back"
    if table.status is not Status.PLAYING:
        return 2, "in the lobby" if table.status is Status.LOBBY else "paused"
    try:
        mover = table.mover
    except Unreadable:
        return 5, "damaged"
    if mover.by_person and mover.user_id == me:
        return 0, "**your turn**"
    if not any(seat.by_person for seat in table.seats_of(me)):
        return 2, f"the computer has your seat; `/{table.game} seat` takes it back"
    return 1, f"waiting for {plain(mover.name)}"


async def games(ask: Ask) -> str:
    me = ask.member.id
    tables = await ask.tables.unfinished_of(me)

    def lines() -> list[str]:
        states = sorted(
            ((_state(t, me), t) for t in tables), key=lambda p: (p[0][0], p[1].moved_at)
        )
        return [f"- {t.title}: {state} ({stamp(t.moved_at)}) {link(t)}" for (_, state), t in states]

    listing = await ask.desk.workers.boards.run(lines)
    return "\n".join(listing) or "You have no unfinished games. Try `/drops new` or `/happy new`."


def _tally_line(tally: Tally) -> str:
    rules = GAMES[tally.game].rules
    name = f"{rules.title}, {tally.mode}" if tally.mode else rules.title
    wins = counted(tally.won, "win") + (" together" if rules.is_cooperative(tally.mode) else "")
    return f"- {name}: {counted(tally.played, 'game')}, {wins}, best score {tally.best}"


async def stats(ask: Ask) -> Reply:
    people, me = ask.desk.people, ask.member.id
    tallies = await people.tallies(me, ask.guild_id)
    lines = ["**Your results on this server**", *map(_tally_line, tallies)]
    lines += [] if tallies else ["No finished games yet."]
    for name, game in GAMES.items():
        if not game.skill:
            continue
        placings = await people.rated_placings(ask.guild_id, name, ratings.MAX_GAMES)
        board = await ask.desk.workers.lookups.run(ratings.leaderboard, placings)
        lines.append(f"**{game.rules.title} leaderboard**")
        lines += (
            f"`{place}` {plain(s.name)}: {s.rating:.1f} after {counted(s.games, 'game')}"
            for place, s in enumerate(board, 1)
            if place <= LEADERS_SHOWN or s.user_id == me
        )
        lines += [] if board else ["No rated games yet."]
    lines.append(
        "-# By OpenSkill. Games with computers, guests, changed seats or hints are unrated."
    )
    return "\n".join(lines)


async def forget_me(ask: Ask) -> Reply:
    return Message(
        "This removes your id, names, settings and results from my database, on every server. "
        "The computer takes your seat in unfinished games. It cannot be undone. "
        "Messages that are already in channels stay there.",
        Controls([[Button("Forget me", "forget", look=Look.DANGER), CANCEL]]),
    )


@on_press("forget")
async def confirm_forgetting(ask: Ask, press: Press) -> Reply:
    me = ask.member.id
    keys = await ask.tables.keys_naming(me)
    await ask.desk.change_each(keys, seating.forget, me)
    if await ask.desk.people.forget(me) or keys:  # scrubbing is slow, so never for nothing
        await ask.desk.database.scrub()
    if await ask.tables.keys_naming(me):
        raise Refusal("Some of your games were busy, so I am not done. Please press again.")
    return "Done. I no longer know anything about you."
