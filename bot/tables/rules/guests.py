"""Which animal a guest is."""

from datetime import datetime

from bot.engine.errors import Refusal
from bot.render.guests import ANIMALS, Animal, animal_of
from bot.runtime import outbox
from bot.tables.model import PostKind, Status
from bot.tables.table import Table
from bot.text import phrase


def free_animals(table: Table) -> list[Animal]:
    taken = {animal_of(seat.name) for seat in table.seats if seat.guest}
    return [animal for animal in ANIMALS if animal not in taken]


def choose_animal(table: Table, now: datetime, user_id: int, old: Animal, new: Animal) -> None:
    """For this account's guest who is `old` now."""
    table.require(Status.LOBBY)
    own = (seat for seat in table.seats_of(user_id) if seat.guest and animal_of(seat.name) == old)
    if (guest := next(own, None)) is None:
        raise Refusal(phrase("That player is no longer in the lobby."))
    if new != old and new not in free_animals(table):
        raise Refusal(phrase("Another guest is that animal. Pick a different one."))
    guest.name = str(new.label)
    outbox.owe(table, PostKind.REFRESH)
