"""Reading words and moves however they were typed."""

import unicodedata

# The boards name their columns in Latin letters, and a Russian keyboard has these in their place.
LOOK_ALIKES = str.maketrans("авсен", "abceh")
DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−ー~〜", "-"))


def folded(text: str) -> str:
    """A typed word or move in lower case, without full-width letters or a phone's full stop."""
    return unicodedata.normalize("NFKC", text).lower().strip().rstrip(".。 ")


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(c for c in letters if not unicodedata.combining(c))
