"""A table: its stored state, and what can be told from that."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property
from random import Random
from typing import ClassVar

from bot.chat.model import Member, Venue
from bot.engine.errors import Refusal
from bot.engine.protocol import Deal, Position, View, play_all
from bot.engine.records import Record
from bot.games import GAMES, Game
from bot.opponents.levels import Level
from bot.runtime import outbox
from bot.settings.model import Pace, Preferences
from bot.settings.rules import hours
from bot.storage.model import NO_SERVER, Versioned, unpack
from bot.tables.labels import LEVEL_NAMES, is_nameless, labels_of
from bot.tables.model import (
    ACTIVE,
    STARTED,
    UNDER_WAY,
    Clock,
    Credits,
    Event,
    News,
    Options,
    Posting,
    PostKind,
    Presence,
    Seat,
    Status,
)
from bot.text import Text, phrase
from bot.text.markup import address
from bot.text.names import for_message

MAX_NEWS = 12
CHALLENGE = "challenge:"
"""How the origin of a challenge begins."""
_NONE_SET = Preferences()


class Unreadable(Refusal):
    """A stored game that cannot be replayed."""


class Terms:
    """What a table allows. A feature that opens tables of its own may give them other terms."""

    has_host = True
    is_awaited = False
    """Its organiser has work to do once it ends."""
    outlasts_players = False
    """When the last one leaves, it pauses for a few days before it ends."""
    plays_on_alone = False
    """The computer goes on, even when nobody is here."""
    misses_allowed = 3
    waits_for_holidays = True
    patience: timedelta | None = None
    """How long it may be stranded before it ends as it stands. Long trouble then ends it too."""
    calls_players = False
    """Its first message mentions them all, as they have not met in a lobby."""
    offers_rematch = True
    rematch_pace: Pace | None = None
    why_players_cannot_end: Text | None = None
    why_seats_stay: Text | None = None
    cost_of_absence: Text | None = None

    def why_it_stays(self, table: "Table") -> Text | None:
        """None if it may move to another channel."""
        return None

    def news_line(self, event: Event, name: str) -> Text | None:
        """None for the usual words."""
        return None

    def after_result(self, table: "Table") -> Text | None:
        return None


@dataclass(kw_only=True)
class Table(Clock, Posting, Versioned):
    outdates: ClassVar = {PostKind.BOARD: PostKind.REFRESH}

    game: str
    created_at: datetime
    options: Options = field(default_factory=Options)
    status: Status = Status.LOBBY
    host_id: int | None = None
    origin: str | None = None
    """Unique, so that creating a game twice creates it once."""
    league: str | None = None
    """Its organiser's to set and to read."""
    terms: Terms = field(default=Terms(), compare=False)
    """Not stored: its organiser gives them whenever it is read."""
    most_seats: int | None = None
    """How many its cards are enough for."""
    rated: bool = False
    rematch_of: str | None = None
    host_told: bool = False
    """Whoever the lobby waits for has been notified: its host, or the member it challenges."""
    seats: list[Seat] = field(default_factory=list)
    others: list[Seat] = field(default_factory=list)
    """People whom the table remembers without a seat. Only ever added to, so numbers last."""
    preferences: dict[int, Preferences] = field(default_factory=dict)
    """By account, for those who have set any. Read with the table, but saved apart."""

    deal: bytes | None = field(default=None, repr=False)
    salt: str | None = field(default=None, repr=False)
    moves: tuple[str, ...] = ()
    credits: Credits = field(default_factory=Credits)

    @property
    def held_channel(self) -> int | None:
        holds = self.status in ACTIVE and self.venue is not Venue.PRIVATE
        return self.channel_id if holds else None

    @property
    def language(self) -> str:
        return self.options.language

    @property
    def anyone(self) -> bool:
        return self.options.anyone

    @property
    def kind(self) -> Game:
        return GAMES[self.game]

    @property
    def title(self) -> str:
        return self.kind.rules.title

    @property
    def bold_title(self) -> str:
        return f"**{self.title}**"

    @property
    def seat_range(self) -> range:
        allowed = self.kind.rules.seat_range(self.options.mode)
        return range(allowed[0], (self.options.players or self.most_seats or allowed[-1]) + 1)

    @property
    def has_timers(self) -> bool:
        """Whether the bot can post without a press, as reminders and clocks need."""
        return self.venue is Venue.CHANNEL

    @property
    def on_server(self) -> bool:
        return self.guild_id != NO_SERVER

    @property
    def is_challenge(self) -> bool:
        """A lobby for two that has not been accepted. The challenger has the first seat."""
        return (self.origin or "").startswith(CHALLENGE)

    @property
    def is_rematch(self) -> bool:
        """Only for those it invites. One with no size, as earlier releases opened, is for all."""
        return self.rematch_of is not None and self.options.players is not None

    @cached_property
    def _replayed(self) -> tuple[Deal, Position]:
        try:
            stored = {**unpack(self.deal or b""), "own": bool(self.options.components)}
            deal = self.kind.rules.read_deal(stored, len(self.seats))
            return deal, play_all(deal.start(), self.moves)
        except Refusal:
            # The cause could quote a hidden card, so it is left out.
            raise Unreadable(
                phrase(
                    "This game's saved data is damaged, so it cannot go on. The host or a "
                    "moderator can end it from `/bunny board`."
                )
            ) from None

    def __getstate__(self) -> dict[str, object]:
        """A process that draws replays the game itself, as all its cards are slow to send."""
        unneeded = ("_replayed", "view", "as_loaded")
        return {name: value for name, value in vars(self).items() if name not in unneeded}

    @property
    def dealt(self) -> Deal:
        return self._replayed[0]

    @property
    def position(self) -> Position:
        return self._replayed[1]

    @cached_property
    def view(self) -> View:
        view = self.position.view
        return view.ended(self.forfeits) if self.status is Status.FINISHED else view

    @property
    def forfeits(self) -> frozenset[int]:
        return frozenset(number for number, seat in enumerate(self.seats) if seat.gave_up)

    @property
    def is_binding(self) -> bool:
        """After the first round among rivals, nothing that a player does can wipe the result."""
        if self.deal is None or self.kind.rules.is_cooperative(self.options.mode):
            return False
        try:
            return self.view.turns_done >= len(self.seats)
        except Unreadable:
            return False

    def advance_to(self, position: Position) -> None:
        self._replayed = (self.dealt, position)
        self.moves, self.view = position.moves, position.view

    def chance(self, after_moves: int | None = None) -> Random:
        """The same for the same position, and unknown to players until the game is over."""
        return Random(f"{self.salt}:{len(self.moves) if after_moves is None else after_moves}")

    @property
    def record(self) -> Record:
        names = labels_of(self.everyone)[: len(self.seats)]
        return Record(self.game, tuple(map(str, names)), self.dealt, self.moves, self.salt)

    @property
    def to_move(self) -> int:
        seat = self.view.to_move
        assert seat is not None, "the game is over"
        return seat

    @property
    def mover(self) -> Seat:
        return self.seats[self.to_move]

    @property
    def mid_turn(self) -> bool:
        return len(self.view.turns) > self.view.turns_done

    @property
    def computer_to_move(self) -> bool:
        return self.status is Status.PLAYING and not self.anyone and not self.mover.by_person

    @property
    def has_work(self) -> bool:
        return self.obstacle is None and (bool(self.outbox) or self.computer_to_move)

    @property
    def owes_board(self) -> bool:
        return outbox.owes(self, PostKind.BOARD)

    @property
    def everyone(self) -> list[Seat]:
        return [*self.seats, *self.others]

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is not Presence.INVITED]

    @property
    def free_seats(self) -> int:
        """For newcomers."""
        return 0 if self.is_challenge or self.is_rematch else self.seat_range[-1] - len(self.seated)

    @property
    def seats_to_fill(self) -> int | None:
        """Before its lobby deals itself. None if it waits for Start."""
        return self.options.players and self.options.players - len(self.seated)

    @property
    def invited(self) -> list[int]:
        """The accounts that are challenged, or that a rematch has invited and has room for."""
        waited_for = self.accounts(Presence.INVITED)
        if self.is_challenge or self.is_rematch:
            return waited_for
        return [who for who in waited_for if len(self.seats_of(who)) <= self.free_seats]

    def accounts(self, *presences: Presence) -> list[int]:
        """Each account with a seat in one of these states, once, in seat order."""
        ids = (seat.user_id for seat in self.seats if seat.presence in presences)
        return [user_id for user_id in dict.fromkeys(ids) if user_id is not None]

    @property
    def players(self) -> list[int]:
        """The accounts that have not left the game."""
        return self.accounts(Presence.HERE, Presence.ABSENT)

    def seats_of(self, user_id: int) -> list[Seat]:
        """An account's own seat, then its guests'."""
        return sorted((s for s in self.seats if s.user_id == user_id), key=lambda s: s.guest)

    def member(self, user_id: int) -> Member:
        """An account that has a seat, under its own name even if it plays only for a guest."""
        own = (r for r in self.everyone if r.user_id == user_id and not r.guest)
        row = next(own, None) or self.seats_of(user_id)[0]
        return Member(user_id, row.name, row.username)

    def has_row(self, user_id: int, presence: Presence) -> bool:
        return any((row.user_id, row.presence) == (user_id, presence) for row in self.others)

    def has_played(self, user_id: int) -> bool:
        return bool(self.seats_of(user_id)) or self.has_row(user_id, Presence.REPLACED)

    def number_of(self, seat: Seat) -> int:
        return next(number for number, other in enumerate(self.seats) if other is seat)

    @property
    def labels(self) -> tuple[str, ...]:
        """A name for each seat that tells it from all the others, as unescaped text."""
        return labels_of([*self.seats, *self.others], self.kind.skill)[: len(self.seats)]

    @property
    def names(self) -> list[str]:
        """The labels, ready for a message."""
        return list(map(for_message, self.labels))

    def label_of(self, row: Seat) -> str:
        everyone = self.everyone
        number = next(n for n, other in enumerate(everyone) if other is row)
        return labels_of(everyone, self.kind.skill)[number]

    def name_of(self, row: Seat) -> str:
        return for_message(self.label_of(row))

    def stand_in_for(self, row: Seat, name: str) -> Text:
        """What the computer is called when it plays for someone. Their name comes first."""
        if not self.kind.skill:
            # Translators: the computer has played for this person.
            return phrase("{name} (computer)", name=name)
        # Translators: the computer has played for this person, as in "Ann (computer, normal)".
        return phrase("{name} (computer, {level})", name=name, level=LEVEL_NAMES[Level(row.level)])

    def holder_in(self, turn: int) -> Seat:
        """Who had the seat when a turn was played."""
        other = self.credits.others.get(turn)
        return self.seats[self.view.turns[turn].seat] if other is None else self.others[other]

    def has_moved(self, row: Seat) -> bool:
        """Whether its person has made a move of their own, in any seat."""
        by_computer = self.credits.computer - self.credits.finished
        movers = [self.holder_in(n) for n in range(len(self.view.turns)) if n not in by_computer]
        movers += (self.others[other] for other in self.credits.begun.values())
        accounts = {each.user_id for each in movers if each.user_id and not each.guest}
        return any(each is row for each in movers) or (row.user_id in accounts and not row.guest)

    def preferences_of(self, user_id: int | None) -> Preferences:
        return self.preferences.get(user_id or 0, _NONE_SET)

    def reachable(self, accounts: Iterable[int], now: datetime) -> list[int]:
        """Those who may be notified now."""
        return [who for who in accounts if hours.is_reachable(self.preferences_of(who), now)]

    def is_away(self, seat: Seat, now: datetime) -> bool:
        until = self.preferences_of(seat.user_id).away_until
        return seat.by_person and until is not None and until > now

    def require(self, *statuses: Status) -> None:
        if self.status in statuses:
            return
        if self.is_challenge and self.status is Status.LOBBY:
            raise Refusal(phrase("The game starts once the challenge is accepted."))
        if self.status in UNDER_WAY and statuses == (Status.FINISHED,):
            raise Refusal(phrase("This game is not over yet."))
        raise Refusal(_why_not(self.status, self.game))

    def require_readable(self) -> None:
        if self.deal is not None or self.status in STARTED:
            _ = self.position

    def require_player(self, user_id: int) -> None:
        if self.anyone:
            raise Refusal(phrase("An open garden has no seats: anyone may take the next turn."))
        if user_id not in self.players:
            raise Refusal(phrase("You are not playing in this game."))

    def require_welcome(self, user_id: int) -> None:
        if self.has_row(user_id, Presence.REMOVED):
            raise Refusal(phrase("You were removed from this game, so you cannot rejoin it."))

    def remember(self, member: Member, presence: Presence) -> int:
        """Their number among the others."""
        for number, row in enumerate(self.others):
            if (row.user_id, row.presence) == (member.id, presence):
                return number
        self.others.append(Seat(member.name, member.id, member.username, presence=presence))
        return len(self.others) - 1

    def use_name_of(self, member: Member) -> bool:
        """Whether the table knew them by another. A blocked member stays nameless."""
        known = (member.name, member.username)
        rows = [r for r in self.everyone if r.user_id == member.id and not r.guest]
        outdated = [
            row for row in rows if (row.name, row.username) != known and not is_nameless(row)
        ]
        for row in outdated:
            row.name, row.username = known
        return bool(outdated)

    def report(
        self,
        event: Event,
        seat: Seat | None = None,
        by: Member | None = None,
        other: int | None = None,
    ) -> None:
        """Keep a piece of news for the next boards to tell."""
        closing = self.status is Status.ENDED or self.deal is None  # it may be unreadable
        news = News(
            event,
            turn=0 if closing else self.view.turns_done,
            seat=None if seat is None or closing else self.number_of(seat),
            other=other,
            by=None if by is None else self.remember(by, Presence.ACTED),
        )
        self.news = [*self.news, news][-MAX_NEWS:]


def _why_not(status: Status, game: str) -> Text:
    match status:
        case Status.LOBBY:
            return phrase("The game has not started yet. The host starts it with **Start**.")
        case Status.PAUSED:
            return phrase("This game is paused. Take your seat back to carry on.")
        case Status.SHELVED:
            return phrase("This game is shelved. Its players can bring it back in `/bunny games`.")
        case Status.FINISHED:
            return phrase("This game is over. Start another with `/{game} new`.", game=game)
        case Status.ENDED:
            return phrase("This game was ended. Start another with `/{game} new`.", game=game)
    return phrase("The game has already started.")


def link(table: Table) -> str:
    """To the table's current message, or else its channel."""
    return address(table.guild_id or table.outside_guild_id, table.channel_id, table.message_id)
