"""The animals that guests play as. A guest's label is all that is stored, and tells its animal."""

from typing import NamedTuple
from zlib import crc32

from bot.text import Text, joined, phrase, phrase_in


class Animal(NamedTuple):
    key: str
    emoji: str
    name: Text
    label: Text
    """What a guest who is this animal is called."""


# Translators: a player's name inside sentences, so "Fox (guest)" may read better. All alike.
_GUEST_FOX = phrase("Guest Fox")
ANIMALS = (
    Animal("fox", "🦊", phrase_in("animal", "Fox"), _GUEST_FOX),
    Animal("frog", "🐸", phrase_in("animal", "Frog"), phrase("Guest Frog")),
    Animal("panda", "🐼", phrase_in("animal", "Panda"), phrase("Guest Panda")),
    Animal("owl", "🦉", phrase_in("animal", "Owl"), phrase("Guest Owl")),
    Animal("lion", "🦁", phrase_in("animal", "Lion"), phrase("Guest Lion")),
    Animal("mouse", "🐭", phrase_in("animal", "Mouse"), phrase("Guest Mouse")),
    Animal("bear", "🐻", phrase_in("animal", "Bear"), phrase("Guest Bear")),
    Animal("penguin", "🐧", phrase_in("animal", "Penguin"), phrase("Guest Penguin")),
)
EARLIER_LABELS = (
    phrase("Guest Acorn"),
    phrase("Guest Fern"),
    phrase("Guest Moss"),
    phrase("Guest Pebble"),
    phrase("Guest Twig"),
    phrase("Guest Wren"),
)
"""Guests in games from before 1.2.0 keep these, and wear the first six animals."""

_BY_LABEL: dict[str, Animal] = {animal.label: animal for animal in ANIMALS}
_BY_LABEL.update(zip(EARLIER_LABELS, ANIMALS, strict=False))


def animal_of(label: str) -> Animal | None:
    """None for anyone but a guest: a member with such a nickname is labelled differently."""
    return _BY_LABEL.get(label)


def with_emoji(label: str) -> str:
    """A guest's label after its animal. Any other label stays as it is."""
    animal = animal_of(label)
    return joined(" ", [animal.emoji, label]) if animal else label


def drawn_by_lot(who: int | str) -> Animal:
    """Always the same one for an account or a name."""
    return ANIMALS[crc32(str(who).encode(errors="replace")) % len(ANIMALS)]
