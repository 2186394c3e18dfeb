"""The animals that guests play as. A guest's label is all that is stored, and tells its animal."""

from typing import NamedTuple

from bot.text import Text, joined, phrase, phrase_in


class Animal(NamedTuple):
    key: str
    emoji: str
    name: Text
    label: Text
    """What a guest who is this animal is called."""


_LABELS = {
    # Translators: a player's name inside sentences, so "Fox (guest)" may read better. All alike.
    "fox": phrase("Guest Fox"),
    "frog": phrase("Guest Frog"),
    "panda": phrase("Guest Panda"),
    "owl": phrase("Guest Owl"),
    "lion": phrase("Guest Lion"),
    "mouse": phrase("Guest Mouse"),
    "bear": phrase("Guest Bear"),
    "penguin": phrase("Guest Penguin"),
}
ANIMALS = tuple(
    Animal(key, emoji, name, _LABELS[key])
    for key, emoji, name in (
        ("fox", "🦊", phrase_in("animal", "Fox")),
        ("frog", "🐸", phrase_in("animal", "Frog")),
        ("panda", "🐼", phrase_in("animal", "Panda")),
        ("owl", "🦉", phrase_in("animal", "Owl")),
        ("lion", "🦁", phrase_in("animal", "Lion")),
        ("mouse", "🐭", phrase_in("animal", "Mouse")),
        ("bear", "🐻", phrase_in("animal", "Bear")),
        ("penguin", "🐧", phrase_in("animal", "Penguin")),
    )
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
