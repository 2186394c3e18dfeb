"""The short messages that go beside a board: the seal, reminders and offers."""

from dataclasses import replace
from datetime import datetime

from bot.chat.buttons import Controls
from bot.chat.message import Message, small_print
from bot.engine.records import seal_of
from bot.render.controls import Button, Look
from bot.storage.model import Post
from bot.tables.messages.lobby import JOIN, challenge_note
from bot.tables.model import TURN_NOTES, Event, PostKind, Status
from bot.tables.rules import clock, seating
from bot.tables.table import Table, link
from bot.text import Text, joined, lines, listed, phrase
from bot.text.markup import mention, timestamp
from bot.text.names import for_label

# Translators: a code by which anyone can check afterwards that the deal was not changed.
SEAL = Button(phrase("Seal"), "seal")
MOVE_IT = phrase("`/bunny games` in another channel can move it there.")


def note_for(table: Table, post: Post, now: datetime) -> Message | None:
    """None if the note has lost its point since it was queued."""
    note = (challenge_note if table.is_challenge else _note)(table, post, now)
    return note and replace(note, language=table.language)


def stranded_note(table: Table, language: str) -> Message:
    text = phrase(
        "I cannot post your game of {title} in {channel}, so it is saved and its clocks are "
        "stopped.",
        title=table.bold_title,
        channel=f"<#{table.channel_id}>",
    )
    return Message(
        joined(" ", [text, None if table.terms.why_it_stays(table) else MOVE_IT]), language=language
    )


def _note(table: Table, post: Post, now: datetime) -> Message | None:
    match post.kind:
        case PostKind.SEAL:
            first = _beginning(table)
            return _with_players(first, table, now) if table.terms.calls_players else first
        case PostKind.READY | PostKind.HOST:
            return _to_host(table, post)
        case PostKind.INVITE:
            return _invite(table)
        case PostKind.INVITE_CLOSED:
            closed = phrase(
                "The {title} lobby in {thread} is closed to newcomers now.",
                title=table.bold_title,
                thread=f"<#{table.channel_id}>",
            )
            return Message(closed)
        case PostKind.OFFER:
            return _offer(table, post.seat or 0)
        case PostKind.OFFER_CLOSED:
            name = table.name_of(table.seats[post.seat or 0])
            return Message(_how_offer_ended(Event(post.event or Event.LAPSED), name))
        case PostKind.OFFER_ANSWERED:
            return _answer(table, post)
    # A stored outbox may hold a kind that is no longer posted.
    is_due = post.kind in TURN_NOTES and table.status is Status.PLAYING
    return _reminder(table, post, now) if is_due and post.seat == table.to_move else None


def _to(user_id: int | None, text: str, controls: Controls | None = None) -> Message | None:
    return None if user_id is None else Message(text, controls, notify=[user_id])


def seal_line(seal: str) -> Text:
    # Translators: the seal is a code by which anyone can check afterwards that nothing was changed.
    return phrase("The deal is now fixed. Its seal: {seal}", seal=f"`{seal}`")


def _beginning(table: Table) -> Message:
    names = listed(table.names)
    order = phrase("Order of play: {names}.", names=names)
    begins = phrase("{title} begins!", title=table.bold_title)
    seal = seal_line(seal_of(table.dealt, table.salt or "")) if table.rated else None
    return Message(lines(joined(" ", [begins, order]), small_print(seal)))


def _with_players(first: Message, table: Table, now: datetime) -> Message:
    """A mention adds a member to a thread. It is silent, as only one of them is to move."""
    content = lines(joined(" ", map(mention, table.players)), first.content)
    return replace(first, content=content, notify=table.reachable(table.players, now), silent=True)


def _to_host(table: Table, post: Post) -> Message | None:
    if table.status is not Status.LOBBY or table.host_id is None:
        return None
    if post.kind == PostKind.HOST:
        host = table.name_of(table.seats_of(table.host_id)[0])
        return Message(phrase("{name} is the host now.", name=host))
    ready = phrase(
        "{player}, enough players have joined {title}. Press **Start** when you like: {link}",
        player=mention(table.host_id),
        title=table.bold_title,
        link=link(table),
    )
    return _to(table.host_id, ready)


def _invite(table: Table) -> Message | None:
    if table.status is not Status.LOBBY or table.host_id is None:
        return None
    text = phrase(
        "{name} has opened a {title} lobby in {thread}.",
        name=table.name_of(table.seats_of(table.host_id)[0]),
        title=table.bold_title,
        thread=f"<#{table.channel_id}>",
    )
    if not table.free_seats:
        # Translators: "it" is a lobby.
        return Message(joined(" ", [text, phrase("It is full.")]))
    return Message(text, Controls([[JOIN]], table.key))


def _offer(table: Table, number: int) -> Message | None:
    seat = table.seats[number]
    answers = [
        Button(phrase("Accept"), "accept", str(number), Look.GO),
        Button(phrase("Decline"), "decline", str(number)),
    ]
    text = phrase(
        "{player}, {name} offers you their seat in {title}: {link}",
        player=mention(seat.offered_to),
        name=table.name_of(seat),
        title=table.bold_title,
        link=link(table),
    )
    return _to(seat.offered_to, text, Controls([answers], table.key, seat.offer_number))


def _how_offer_ended(how: Event | None, name: str) -> Text:
    match how:
        case Event.TOOK_OVER:
            return phrase("The seat was accepted.")
        case Event.DECLINED:
            return phrase("{name}'s offer of a seat was declined.", name=name)
        case Event.WITHDRAWN:
            return phrase("{name}'s offer of a seat was withdrawn.", name=name)
    return phrase("{name}'s offer of a seat has lapsed.", name=name)


def _answer(table: Table, post: Post) -> Message | None:
    seat = table.seats[post.seat or 0]
    if post.event == Event.TOOK_OVER:
        maker = next(row for row in reversed(table.others) if row.former_seat == post.seat)
        accepted = phrase(
            "{player}, {name} has accepted your seat in {title}.",
            player=mention(maker.user_id),
            name=table.name_of(seat),
            title=table.bold_title,
        )
        return _to(maker.user_id, accepted)
    if post.event == Event.DECLINED:
        declined = phrase(
            "{player}, your offer was declined, so the seat in {title} is still yours.",
            player=mention(seat.user_id),
            title=table.bold_title,
        )
        return _to(seat.user_id, declined)
    lapsed = phrase(
        "{player}, your offer of a seat in {title} has lapsed.",
        player=mention(seat.user_id),
        title=table.bold_title,
    )
    # A result notifies by itself, and a game that has stopped needs nothing of them.
    if seat.user_id is not None and table.status is not Status.PLAYING:
        return Message(lapsed)
    return _to(seat.user_id, lapsed)


def hand_over_button(table: Table, now: datetime) -> Button | None:
    """For the others, once the person to move has been silent for long enough."""
    if not seating.kept_waiting(table) or seating.why_seat_is_safe(table, now):
        return None
    name = for_label(table.label_of(table.seats_of(table.mover.user_id or 0)[0]))
    if name.casefold() == "me":  # which would read as the presser's own seat
        name = f"“{name}”"
    label = phrase("Let the computer play for {name}", name=name)
    return Button(label, "hand-over", look=Look.DANGER)


def _reminder(table: Table, post: Post, now: datetime) -> Message | None:
    player, title = mention(table.mover.user_id), table.bold_title
    opening = {
        PostKind.TURN: phrase("{player}, it is your turn in {title}.", player=player, title=title),
        PostKind.REMINDER: phrase(
            "{player}, a reminder that it is your turn in {title}.", player=player, title=title
        ),
        PostKind.NUDGE: phrase(
            "{player}, a friendly nudge: it is your turn in {title}.", player=player, title=title
        ),
    }[PostKind(post.kind)]
    deadline, button = clock.deadline(table), hand_over_button(table, now)
    then = phrase("The computer plays it {when}.", when=timestamp(deadline)) if deadline else None
    controls = button and Controls([[button]], table.key, len(table.moves))
    return _to(table.mover.user_id, joined(" ", [opening, then, link(table)]), controls)
