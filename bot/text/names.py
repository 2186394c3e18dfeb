"""Names that tell people apart, whatever their nicknames are."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.text import Text, joined
from bot.text.markup import isolated, one_line, plain

LONGEST = 72
"""A nickname, a username in brackets, and a number."""

# These count as letters or symbols, but show nothing.
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800\u3164\uffa0\U0001d159"))
_LOOK_ALIKES = str.maketrans("авекмнорстухіјѕαβεικμνορτχi1|0", "abekmhopctyxljsabelkmnoptxlllo")


@lru_cache(maxsize=256)
def _as_seen(name: str) -> str:
    """Equal for names that look the same."""
    letters = unicodedata.normalize("NFKC", name).translate(_BLANKS).casefold()
    shown = (c for c in letters if unicodedata.category(c) not in ("Cf", "Cc", "Mn", "Me", "Zs"))
    return "".join(shown).translate(_LOOK_ALIKES)


def readable_name(nickname: str, username: str) -> str:
    """The username stands in for a nickname that shows nothing."""
    nickname = one_line(nickname)
    return nickname if _as_seen(nickname) else one_line(username) or "?"


def distinct(people: Sequence[tuple[str, str]], reserved: Iterable[str] = ()) -> list[str]:
    """From each person's nickname and username. A `Text` is a label of ours, and stays one.

    Two Anns become `Ann (ann_k)` and `Ann (annie)`, and get numbers if even that is not enough.
    """
    names = [n if isinstance(n, Text) else readable_name(n, username) for n, username in people]
    uses = Counter(map(_as_seen, [*names, *reserved]))
    names = [
        f"{name} ({one_line(username)})" if username and uses[_as_seen(name)] > 1 else name
        for name, (_, username) in zip(names, people, strict=True)
    ]
    uses = Counter(map(_as_seen, names))
    return [
        _numbered(name, number) if uses[_as_seen(name)] > 1 else name
        for number, name in enumerate(names, 1)
    ]


def _numbered(name: str, number: int) -> str:
    return joined(" ", [name, f"({number})"]) if isinstance(name, Text) else f"{name} ({number})"


def for_message(name: str) -> str:
    """A name from `distinct`, unable to format, link, ping or turn its line around."""
    return name if isinstance(name, Text) else plain(name, LONGEST)


def for_label(name: str) -> str:
    """The same for alt text and menus, which show no markup."""
    return name if isinstance(name, Text) else isolated(name)
