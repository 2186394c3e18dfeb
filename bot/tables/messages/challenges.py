"""A challenge as a message, and the notes that go with it."""

from datetime import datetime

from bot.chat.buttons import Controls
from bot.chat.message import Message
from bot.render.controls import HOW_TO_PLAY, Button, Look
from bot.storage.model import Post
from bot.tables.messages.lobby import options_of, terms_of
from bot.tables.model import Event, PostKind, Status
from bot.tables.table import Table, link
from bot.text import Text, joined, lines, phrase
from bot.text.markup import mention

_BUTTONS = [
    [
        Button(phrase("Accept"), "challenge-accept", look=Look.GO),
        Button(phrase("Decline"), "challenge-decline"),
    ],
    # Translators: a button with which the challenger takes a challenge back.
    [HOW_TO_PLAY, Button(phrase("Withdraw"), "challenge-withdraw")],
]


def _challenge(table: Table) -> Text:
    challenger, challenged = table.seats
    options = joined(" · ", options_of(table))
    return phrase(
        "{player}, {name} challenges you to {title}!",
        player=mention(challenged.user_id),
        name=table.name_of(challenger),
        title=joined("", [table.bold_title, " (", options, ")"]) if options else table.bold_title,
    )


def _how_it_ended(table: Table) -> Text:
    """It names nobody, as either may have been blocked or forgotten."""
    match table.news[-1].event if table.news else None:
        case Event.DECLINED:
            return phrase("This challenge to {title} was declined.", title=table.bold_title)
        case Event.EXPIRED:
            return phrase("This challenge to {title} has lapsed.", title=table.bold_title)
    return phrase("This challenge to {title} was withdrawn.", title=table.bold_title)


def challenge_message(table: Table, now: datetime) -> Message:
    if table.status is not Status.LOBBY:
        return Message(_how_it_ended(table))
    text = lines(_challenge(table), terms_of(table, now))
    to_ping = table.invited if table.host_told and not table.waiting.notified else []
    return Message(text, Controls(_BUTTONS, table.key), notify=table.reachable(to_ping, now))


def challenge_note(table: Table, post: Post, now: datetime) -> Message | None:
    """The ping that quiet hours held back, or the news of a refusal."""
    if post.kind == PostKind.READY:
        return Message(joined(" ", [_challenge(table), link(table)]), notify=table.invited)
    if not table.players:  # the challenger has been forgotten
        return None
    text = phrase(
        "{player}, your challenge to a game of {title} was declined.",
        player=mention(table.seats[0].user_id),
        title=table.bold_title,
    )
    return Message(text, notify=table.reachable(table.players, now))
