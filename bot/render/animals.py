"""The animals that players wear. A guest's label is all that is stored, and tells its animal."""

from collections.abc import Mapping
from typing import NamedTuple
from zlib import crc32

from bot.text import Text, joined, phrase, phrase_in


class Animal(NamedTuple):
    key: str
    emoji: str
    name: Text
    label: str = ""
    """What a guest who is this animal is called."""

    @property
    def with_name(self) -> Text:
        return joined(" ", [self.emoji, self.name])


# Translators: a player's name inside sentences, so "Fox (guest)" may read better. All alike.
_GUEST_FOX = phrase("Guest Fox")
GUESTS = (
    Animal("fox", "🦊", phrase_in("animal", "Fox"), _GUEST_FOX),
    Animal("frog", "🐸", phrase_in("animal", "Frog"), phrase("Guest Frog")),
    Animal("panda", "🐼", phrase_in("animal", "Panda"), phrase("Guest Panda")),
    Animal("owl", "🦉", phrase_in("animal", "Owl"), phrase("Guest Owl")),
    Animal("lion", "🦁", phrase_in("animal", "Lion"), phrase("Guest Lion")),
    Animal("mouse", "🐭", phrase_in("animal", "Mouse"), phrase("Guest Mouse")),
    Animal("bear", "🐻", phrase_in("animal", "Bear"), phrase("Guest Bear")),
    Animal("penguin", "🐧", phrase_in("animal", "Penguin"), phrase("Guest Penguin")),
)
ANIMALS = (
    *GUESTS,
    Animal("cat", "🐱", phrase_in("animal", "Cat")),
    Animal("dog", "🐶", phrase_in("animal", "Dog")),
    Animal("tiger", "🐯", phrase_in("animal", "Tiger")),
    Animal("chick", "🐥", phrase_in("animal", "Chick")),
    Animal("elephant", "🐘", phrase_in("animal", "Elephant")),
    Animal("octopus", "🐙", phrase_in("animal", "Octopus")),
    Animal("whale", "🐳", phrase_in("animal", "Whale")),
    Animal("crab", "🦀", phrase_in("animal", "Crab")),
    Animal("bee", "🐝", phrase_in("animal", "Bee")),
    Animal("sheep", "🐑", phrase_in("animal", "Sheep")),
    Animal("unicorn", "🦄", phrase_in("animal", "Unicorn")),
    Animal("hedgehog", "🦔", phrase_in("animal", "Hedgehog")),
    Animal("turtle", "🐢", phrase_in("animal", "Turtle")),
    Animal("fish", "🐠", phrase_in("animal", "Fish")),
    Animal("ladybird", "🐞", phrase_in("animal", "Ladybird")),
    Animal("butterfly", "🦋", phrase_in("animal", "Butterfly")),
)
"""A menu holds 25. Any change to these gives another animal to everyone who has not picked one."""
EARLIER_LABELS = (
    phrase("Guest Acorn"),
    phrase("Guest Fern"),
    phrase("Guest Moss"),
    phrase("Guest Pebble"),
    phrase("Guest Twig"),
    phrase("Guest Wren"),
)
"""Guests in games from before 1.2.0 keep these, and wear the first six animals."""

BY_KEY = {animal.key: animal for animal in ANIMALS}
_KEYS = list(BY_KEY)
_BY_LABEL: dict[str, Animal] = {animal.label: animal for animal in GUESTS}
_BY_LABEL.update(zip(EARLIER_LABELS, GUESTS, strict=False))


def animal_of(label: str) -> Animal | None:
    """None for anyone but a guest: a member with such a nickname is labelled differently."""
    return _BY_LABEL.get(label)


def with_emoji(label: str) -> str:
    """A guest's label after its animal. Any other label stays as it is."""
    animal = animal_of(label)
    return joined(" ", [animal.emoji, label]) if animal else label


def drawn_by_lot(who: int | str) -> str:
    """The key of an animal, always the same for one account or name."""
    return _KEYS[crc32(str(who).encode(errors="replace")) % len(_KEYS)]


def share_out(wishes: Mapping[int, str]) -> dict[int, str]:
    """A different animal for each seat. The first to wish for one gets it, and the rest a spare."""
    given: dict[int, str] = {}
    for seat, wish in wishes.items():
        at, taken = _KEYS.index(wish), {*wishes.values(), *given.values()}
        spares = (key for key in _KEYS[at:] + _KEYS[:at] if key not in taken)
        given[seat] = next(spares) if wish in given.values() else wish
    return given
