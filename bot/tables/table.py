"""A table: its stored state, and what can be told from that."""

from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.engine.protocol import Deal, Position, View, play_all
from bot.engine.records import Record
from bot.games import GAMES, Game
from bot.storage.models import Event, News, Preferences, Presence, Seat, Status, StoredTable
from bot.storage.packing import unpack

MAX_NEWS = 12

_NOT_PLAYING = {
    Status.LOBBY: "The game has not started yet. The host starts it with **Start**.",
    Status.PAUSED: "This game is paused. Take your seat back with `/{game} seat` to carry on.",
    Status.SHELVED: "This game is shelved. Bring it back with `/{game} resume`.",
    Status.FINISHED: "This game is over. Start another with `/{game} new`.",
    Status.ENDED: "This game was ended. Start another with `/{game} new`.",
}


class Member(NamedTuple):
    id: int
    name: str
    username: str = ""


class Unreadable(Refusal):
    """A stored game that cannot be replayed."""


class Table(StoredTable):
    @property
    def kind(self) -> Game:
        return GAMES[self.game]

    @property
    def title(self) -> str:
        return self.kind.rules.title

    @property
    def seat_range(self) -> range:
        return self.kind.rules.seat_range(self.mode)

    @cached_property
    def _replayed(self) -> tuple[Deal, Position]:
        try:
            deal = self.kind.rules.read_deal(unpack(self.deal or b""), len(self.seats))
            return deal, play_all(deal.start(), self.moves)
        except Refusal:
            # The cause could quote a hidden card, so it is left out.
            raise Unreadable(
                "This game's saved data is damaged, so it cannot go on. The host or someone with "
                f"Manage Channels can clear it with `/{self.game} end`."
            ) from None

    @property
    def dealt(self) -> Deal:
        return self._replayed[0]

    @property
    def position(self) -> Position:
        return self._replayed[1]

    @property
    def view(self) -> View:
        return self.position.view

    def advance_to(self, position: Position) -> None:
        self._replayed = (self.dealt, position)
        self.moves = position.moves

    @property
    def record(self) -> Record:
        names = tuple(seat.name for seat in self.seats)
        return Record(self.game, names, self.dealt, self.moves, self.salt)

    @property
    def to_move(self) -> int:
        seat = self.view.to_move
        assert seat is not None, "the game is over"
        return seat

    @property
    def mover(self) -> Seat:
        return self.seats[self.to_move]

    @property
    def computer_to_move(self) -> bool:
        return self.status is Status.PLAYING and not self.mover.by_person

    @property
    def seated(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.presence is not Presence.INVITED]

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

    def number_of(self, seat: Seat) -> int:
        return next(number for number, other in enumerate(self.seats) if other is seat)

    def preferences_of(self, user_id: int | None) -> Preferences:
        return self.preferences.get(user_id or 0, Preferences())

    def is_away(self, seat: Seat, now: datetime) -> bool:
        until = self.preferences_of(seat.user_id).away_until
        return seat.by_person and until is not None and until > now

    def require(self, *statuses: Status) -> None:
        if self.status not in statuses:
            why = _NOT_PLAYING.get(self.status, "The game has already started.")
            raise Refusal(why.format(game=self.game))

    def require_player(self, user_id: int) -> None:
        if user_id not in self.players:
            raise Refusal("You are not playing in this game.")

    def report(self, event: Event, seat: Seat | None = None) -> None:
        """Keep a piece of news for the next boards to tell."""
        closing = self.status is Status.ENDED or self.deal is None  # it may be unreadable
        number = None if seat is None or closing else self.number_of(seat)
        news = News(event, 0 if closing else self.view.turns_done, number)
        self.news = [*self.news, news][-MAX_NEWS:]
