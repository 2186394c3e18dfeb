"""The lobby, as a message."""

from datetime import datetime

from bot.chat.buttons import Controls
from bot.chat.message import Message, mention, stamp
from bot.opponents.levels import Level
from bot.render.controls import Button, Look, Menu
from bot.render.markup import counted, listed
from bot.storage.models import Pace, Presence, Seat
from bot.tables import clock, hours, lobby, timers
from bot.tables.table import Table
from bot.text.markup import plain

PACE_MEANS = {
    Pace.RELAXED: "no time limit",
    Pace.DAILY: "24 hours a turn",
    Pace.LIVE: "5 minutes a turn",
}


def _seat_line(table: Table, seat: Seat) -> str:
    if seat.user_id is None:
        note = f" ({seat.level})" if table.kind.skill else ""
    elif seat.guest:
        note = f" (played by {plain(table.seats_of(seat.user_id)[0].name)})"
    else:
        note = " (host)" if seat.user_id == table.host_id else ""
    return f"- {plain(seat.name)}{note}"


def _controls(table: Table) -> Controls:
    rows: list[list[Button | Menu]] = [
        [Button("Join", "join", look=Look.MAIN), Button("Leave", "leave")],
        [Button("Add computer", "add-computer"), Button("Add guest", "add-guest")],
        [Button("Remove", "remove-menu"), Button("Start", "start", look=Look.GO)],
    ]
    levels = [
        (f"{seat.name}: {level}", f"{level},{lobby.handle_of(seat)}")
        for seat in table.seats
        if seat.user_id is None and table.kind.skill
        for level in Level
    ]
    if levels:
        rows.append([Menu("Set a computer's level", "level", levels)])
    return Controls(rows, table.key)


def lobby_message(table: Table, now: datetime) -> Message:
    seats, limits = table.seated, table.seat_range
    missing, room = limits[0] - len(seats), limits[-1] - len(seats)
    extras = [table.mode, "hints on" if table.hints else "", "own deck" if table.components else ""]
    then = ", then the computer plays it" if clock.PACES[table.pace].limit else ""
    invited = table.accounts(Presence.INVITED)
    lines = [
        f"{listed(map(mention, invited))}, fancy a rematch? Press **Join**." if invited else "",
        " · ".join(filter(None, [f"**{table.title}** lobby", *extras])),
        *(_seat_line(table, seat) for seat in seats),
        f"\nWaiting for {counted(missing, 'more player')}."
        if missing > 0
        else f"\nThe host can start{f', or wait for up to {room} more' if room else ''}.",
        f"-# {table.pace.capitalize()} pace: {PACE_MEANS[table.pace]}{then}. `/{table.game} rules` "
        f"teaches the game. This lobby closes {stamp(timers.expires_at(table) or now)}.",
    ]
    notify = [who for who in invited if hours.is_reachable(table.preferences_of(who), now)]
    return Message(
        "\n".join(filter(None, lines)),
        _controls(table),
        notify=() if table.waiting.notified else notify,
    )
