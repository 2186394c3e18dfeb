"""A lobby or a challenge, as a message."""

from datetime import datetime

from bot.chat.buttons import Controls
from bot.chat.message import Message, bullet, small_print
from bot.render.animals import with_emoji
from bot.render.controls import HOW_TO_PLAY, MORE, Button, Look
from bot.storage.model import Post
from bot.tables.messages.options import PACE_RULES, mode_name
from bot.tables.messages.story import news_line
from bot.tables.model import Event, PostKind, Seat, Status
from bot.tables.rules import lobby, ratings, timers
from bot.tables.table import Table, link
from bot.text import Text, joined, lines, listed, phrase, phrase_in, plural
from bot.text.markup import mention, timestamp

JOIN = Button(phrase("Join"), "join", look=Look.MAIN)
ADD_COMPUTER = Button(phrase("Add computer"), "add-computer")
_START = Button(phrase("Start"), "start", look=Look.GO)
_ACCEPT = Button(phrase("Accept"), "challenge-accept", look=Look.GO)
_DECLINE = Button(phrase("Decline"), "challenge-decline")
_LOBBY_BUTTONS = [[JOIN, _START], [ADD_COMPUTER, HOW_TO_PLAY, MORE]]
_REMATCH_BUTTONS = [
    [_ACCEPT._replace(action="join"), _DECLINE._replace(action="leave")],
    [_START._replace(look=Look.PLAIN), HOW_TO_PLAY, MORE],
]
_CHALLENGE_BUTTONS = [
    [_ACCEPT, _DECLINE],
    # Translators: a button with which the challenger takes a challenge back.
    [HOW_TO_PLAY, Button(phrase("Withdraw"), "challenge-withdraw"), MORE],
]
_NEWS_SHOWN = 3


def _seat_line(table: Table, seat: Seat) -> str:
    name = table.name_of(seat)
    if seat.user_id is None:
        return name
    if seat.guest:
        player = table.name_of(table.seats_of(seat.user_id)[0])
        return phrase("{name} (played by {player})", name=with_emoji(name), player=player)
    return phrase("{name} (host)", name=name) if seat.user_id == table.host_id else name


def _next_step(table: Table) -> Text:
    if table.is_rematch and table.invited:
        return phrase("I deal when all have accepted.")
    if to_fill := table.seats_to_fill:
        return plural(
            "I deal when {n} more player joins.", "I deal when {n} more players join.", to_fill
        )
    missing = table.seat_range[0] - len(table.seated)
    if missing > 0:
        return plural("Waiting for {n} more player.", "Waiting for {n} more players.", missing)
    if table.free_seats > 0:
        return plural(
            "The host can start. {n} seat is free.",
            "The host can start. {n} seats are free.",
            table.free_seats,
        )
    return phrase("The lobby is full. The host can start.")


def _options_of(table: Table) -> list[str | None]:
    return [
        mode_name(table.options.mode),
        phrase("hints on") if table.options.hints else None,
        phrase("own deck") if table.options.components else None,
    ]


def _terms_of(table: Table, now: datetime) -> Text | None:
    """What whoever takes a seat agrees to."""
    # Translators: of a lobby or a challenge. {when} is a time such as "in 7 days".
    closes = phrase("Closes {when}.", when=timestamp(timers.expires_at(table) or now))
    if not table.has_timers:
        terms = [
            phrase("Unrated, with no reminders, clocks or threads: here I can only answer presses.")
        ]
    else:
        rated = phrase("Rated: after the first round, leaving counts as coming last.")
        terms = [PACE_RULES[table.options.pace], ratings.why_unrated(table) or rated]
    return small_print(joined(" ", [*terms, closes]))


def lobby_message(table: Table, now: datetime) -> Message:
    invited = table.invited
    invitation = phrase("{players}, fancy a rematch?", players=listed(map(mention, invited)))
    heading = [phrase("{title} lobby", title=table.bold_title), *_options_of(table)]
    # Translators: follows the name of the player who will move first.
    starts = phrase_in("lobby seat", "starts")
    content = lines(
        invitation if invited else None,
        joined(" · ", heading),
        *(
            bullet(_seat_line(table, seat), starts if seat.starts else None)
            for seat in table.seated
        ),
        joined("", ["\n", joined(" ", [_next_step(table), lobby.why_so_few_seats(table)])]),
        *(small_print(news_line(table, news)) for news in table.news[-_NEWS_SHOWN:]),
        _terms_of(table, now),
    )
    spared = {seat.user_id for n, seat in enumerate(table.seats) if n in table.waiting.spared}
    willing = [who for who in invited if table.preferences_of(who).challenges and who not in spared]
    notify = [] if table.waiting.notified else table.reachable(willing, now)
    rows = _REMATCH_BUTTONS if table.is_rematch else _LOBBY_BUTTONS
    return Message(content, Controls(rows, table.key), notify=notify, language=table.language)


def _challenge(table: Table) -> Text:
    challenger, challenged = table.seats
    options = joined(" · ", _options_of(table))
    return phrase(
        "{player}, {name} challenges you to {title}!",
        player=mention(challenged.user_id),
        name=table.name_of(challenger),
        title=joined("", [table.bold_title, " (", options, ")"]) if options else table.bold_title,
    )


def _how_it_ended(table: Table) -> Text:
    """Whoever follows its ping should see who sent it."""
    name, title = table.name_of(table.seats[0]), table.bold_title
    match table.news[-1].event if table.news else None:
        case Event.DECLINED:
            return phrase("{name}'s challenge to {title} was declined.", name=name, title=title)
        case Event.EXPIRED:
            return phrase("{name}'s challenge to {title} has lapsed.", name=name, title=title)
    return phrase("{name}'s challenge to {title} was withdrawn.", name=name, title=title)


def challenge_message(table: Table, now: datetime) -> Message:
    if table.status is not Status.LOBBY:
        return Message(_how_it_ended(table))
    text = lines(_challenge(table), _terms_of(table, now))
    to_ping = table.invited if table.host_told and not table.waiting.notified else []
    return Message(
        text, Controls(_CHALLENGE_BUTTONS, table.key), notify=table.reachable(to_ping, now)
    )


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
