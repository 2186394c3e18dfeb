"""What a turn should say of a line, worked out from the alt text of the board before it."""

import re

_EMOJI = {"car": "🥕", "let": "🥬", "app": "🍎", "ber": "🫐", "rad": "🫜", "wil": "🃏", "dro": "💩"}


def took(board, line):
    """As in "took Pip with 🥕 🍎 💩"."""
    offer = rf"{line}: (\w+)(?: \(.*?\))? with (.*?)\."
    header, cards = re.search(offer, board.attachments[0].description, re.IGNORECASE).groups()
    each = re.findall(r"(?:(\d) )?(\w{3})\w*", cards)
    return f"took {header} with " + " ".join(_EMOJI[food] + (n and f"×{n}") for n, food in each)
