"""The short messages that go beside a board: the seal, reminders, offers and votes."""

from datetime import datetime

from bot.chat.board_message import names
from bot.chat.buttons import Controls
from bot.chat.message import Message, link, mention, stamp
from bot.engine.seal import seal_of
from bot.render.controls import Button, Look
from bot.storage.models import Post, PostKind, Status
from bot.tables import clock, seating
from bot.tables.table import Table

HAND_OVER = Button("Hand the seat over", "vote", look=Look.DANGER)

_OPENINGS = {
    PostKind.TURN: "it is your turn",
    PostKind.REMINDER: "a reminder that it is your turn",
    PostKind.NUDGE: "a friendly nudge: it is your turn",
}


def note_for(table: Table, post: Post, now: datetime) -> Message | None:
    """None if the note has lost its point since it was queued."""
    if post.kind is PostKind.SEAL:
        return _seal(table)
    if post.kind is PostKind.READY:
        text = f"enough players have joined **{table.title}**. Press **Start** when you like"
        return _to(table.host_id, f"{text}: {link(table)}")
    if post.kind is PostKind.OFFER:
        return _offer(table, post.seat or 0)
    if table.status is not Status.PLAYING or post.seat != table.to_move:
        return None
    if post.kind is PostKind.VOTE:
        return Message(
            f"{names(table)[table.to_move]}'s turn in **{table.title}** has waited three days, and "
            f"a player proposes that the computer take the seat for now. It takes "
            f"{seating.votes_needed(table)} of the other players, and has one.",
            Controls([[HAND_OVER]], table.key, len(table.moves)),
        )
    deadline = clock.deadline(table)
    until = f" The computer plays it {stamp(deadline)}." if deadline else ""
    if clock.elapsed(table, now) >= seating.VOTE_AFTER and seating.voters(table):
        until = f" The others may now hand your seat to the computer with `/{table.game} seat`."
    return _to(
        table.mover.user_id, f"{_OPENINGS[post.kind]} in **{table.title}**.{until} {link(table)}"
    )


def _to(user_id: int | None, text: str, controls: Controls | None = None) -> Message | None:
    return Message(f"{mention(user_id)}, {text}", controls, notify=[user_id]) if user_id else None


def _seal(table: Table) -> Message:
    return Message(
        f"**{table.title}** begins! Order of play: {', '.join(names(table))}.\n"
        f"-# The whole deal is now fixed, and `/{table.game} export` will let you check it against "
        f"this seal: `{seal_of(table.dealt, table.salt or '')}`"
    )


def _offer(table: Table, number: int) -> Message | None:
    answers = [
        Button("Accept", "accept", str(number), Look.GO),
        Button("Decline", "decline", str(number)),
    ]
    text = f"{names(table)[number]} offers you their seat in **{table.title}**: {link(table)}"
    return _to(table.seats[number].offered_to, text, Controls([answers], table.key))
