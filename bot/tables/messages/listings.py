"""A table as one line of a list."""

from bot.chat.message import bullet
from bot.chat.model import Venue
from bot.tables.messages.options import PACE_NAMES, mode_name
from bot.tables.model import ACTIVE, UNDER_WAY, Presence, Status
from bot.tables.table import Table, Unreadable, link
from bot.text import Text, commas, joined, labelled, listed, phrase, phrase_in, plural
from bot.text.catalogues import ENGLISH, language_name
from bot.text.markup import timestamp

STATES = {
    Status.LOBBY: phrase_in("game state", "in the lobby"),
    Status.PLAYING: phrase_in("game state", "playing"),
    Status.PAUSED: phrase_in("game state", "paused"),
    # Translators: put aside after a month without a move. Its players can bring it back.
    Status.SHELVED: phrase_in("game state", "shelved"),
    Status.FINISHED: phrase_in("game state", "finished"),
    # Translators: broken off before its last move, unlike "finished".
    Status.ENDED: phrase_in("game state", "ended"),
}


_OPEN_GARDEN = phrase("an open garden, where anyone may play")


def state_name(table: Table) -> Text:
    stopped = table.obstacle and table.status in ACTIVE
    # Translators: held up, because the bot cannot post in the game's channel.
    return phrase_in("game state", "stopped") if stopped else STATES[table.status]


def waiting_for(table: Table, me: int) -> tuple[int, Text]:
    """A rank for sorting, and what the game needs next."""
    stays = table.terms.why_it_stays(table) or table.anyone or me not in table.players
    if table.obstacle is not None and stays:
        return 4, state_name(table)  # they cannot move it
    if table.anyone:
        return 2, _OPEN_GARDEN
    if table.obstacle is not None:
        return 4, phrase("I cannot post in its channel")
    if table.status is Status.SHELVED:
        return 5, state_name(table)
    if table.is_challenge and me in table.invited:
        return 1, phrase("**you are challenged**")
    if table.is_challenge:
        return 2, phrase("waiting for {name} to accept", name=table.name_of(table.seats[1]))
    if me in table.invited:
        return 1, phrase("**you are invited** to a rematch")
    if any(seat.offered_to == me for seat in table.seats):
        return 1, phrase("**you are offered a seat**")
    if table.status in UNDER_WAY and table.seats_of(me) and me not in table.accounts(Presence.HERE):
        return 3, phrase("the computer has your seat")
    if table.status is not Status.PLAYING:
        return 3, state_name(table)
    try:
        mover = table.mover
    except Unreadable:
        return 6, phrase_in("game state", "damaged")
    if table.venue is Venue.PRIVATE:
        return 3, phrase("practice; `/{game} practice` shows it", game=table.game)
    if mover.by_person and mover.user_id == me:
        return 0, phrase("**your turn**")
    return 2, phrase("waiting for {name}", name=table.name_of(mover))


def _standing(table: Table) -> Text:
    """Who plays, and how far they have come."""
    seated = listed(table.name_of(seat) for seat in table.seated if not table.anyone)
    try:
        view = table.view if table.deal else None
    except Unreadable:
        view = None
    if view is None:
        return seated
    if score := table.kind.joint_score(view):
        players = joined(" · ", [seated, score])
    else:
        scores = (f"**{score}**" for score in view.outcome_so_far().scores)
        players = commas(joined(" ", pair) for pair in zip(table.names, scores, strict=True))
    return joined(" · ", [table.kind.words.progress(view), players])


def game_line(table: Table, state: Text) -> Text:
    """Slow, as it replays the game."""
    where = None if table.venue is Venue.PRIVATE else link(table)
    heading = joined(" ", [labelled(table.title, state), f"({timestamp(table.moved_at)})", where])
    return bullet(heading, _standing(table))


def hidden_line(table: Table) -> Text:
    """For one's own game in a channel that one can no longer see."""
    return bullet(labelled(table.title, phrase("in a channel that you cannot see")))


def seats_left(count: int) -> Text:
    return plural("{n} free seat", "{n} free seats", count)


def lobby_line(table: Table) -> Text:
    title = joined(" ", [table.bold_title, link(table)])
    language = None if table.language == ENGLISH else language_name(table.language)
    if table.anyone:
        return bullet(title, _OPEN_GARDEN, language)
    terms = mode_name(table.options.mode), PACE_NAMES[table.options.pace], language
    return bullet(title, *terms, _standing(table), seats_left(table.free_seats))
