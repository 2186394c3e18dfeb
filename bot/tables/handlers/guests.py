"""Picking a guest's animal."""

from bot.chat.buttons import Controls, Press, UnknownButton
from bot.chat.message import Message
from bot.chat.request import Reply, Request, on_press
from bot.render.controls import Button, Look
from bot.render.guests import ANIMALS, Animal, animal_of, with_emoji
from bot.tables.handlers import finding
from bot.tables.handlers.changing import change
from bot.tables.rules import guests
from bot.tables.table import Table
from bot.text import phrase

_BY_KEY = {animal.key: animal for animal in ANIMALS}
_ACROSS = 3


def animal_picker(table: Table, label: str) -> Message:
    """For the guest with this label."""
    own, free = animal_of(label), guests.free_animals(table)
    assert own is not None

    def button(animal: Animal) -> Button:
        look, enabled = (Look.GO, True) if animal == own else (Look.PLAIN, animal in free)
        plain = Button(animal.name, "animal", f"{own.key},{animal.key}", look, enabled)
        return plain._replace(emoji=animal.emoji)

    rows = [list(map(button, ANIMALS[n : n + _ACROSS])) for n in range(0, len(ANIMALS), _ACROSS)]
    text = phrase("{name} has a seat. Prefer another animal?", name=with_emoji(own.label))
    return Message(text, Controls(rows, table.key))


@on_press("animal")
async def choose_animal(request: Request, press: Press) -> Reply:
    old, new = map(_BY_KEY.get, press.argument.partition(",")[::2])
    if old is None or new is None:
        raise UnknownButton
    table, me = await finding.pressed(request, press), request.member.id
    table = await change(request, table, guests.choose_animal, me, old, new)
    return animal_picker(table, new.label)
