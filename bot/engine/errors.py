"""Errors whose message is written for the person who caused them."""

from bot.text import phrase

_QUOTED = 40


class Refusal(Exception):
    """Something was asked that cannot be done. The message says why, and nothing has changed."""

    @property
    def text(self) -> str:
        """The message as it was given. Unlike `str(refusal)`, it can still be translated."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class IllegalMove(Refusal):
    """A move that cannot be read, or that the rules forbid."""


class BadData(Refusal):
    """A record, deck or garden that cannot be used."""


def game_over() -> IllegalMove:
    return IllegalMove(phrase("The game is over."))


def quoted(value: object) -> str:
    """Someone's input, made short and printable enough to repeat in a message."""
    text = "".join(c if c.isprintable() else " " for c in str(value)[: _QUOTED + 1])
    return f'"{text[:_QUOTED]}…"' if len(text) > _QUOTED else f'"{text}"'
