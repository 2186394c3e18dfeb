"""The rules of Bunny Drops on one screen, with its makers' credit and our rulings."""

from bot.text import joined, lines, phrase
from bot.text.markup import small

RULINGS = phrase(
    "**Our own rulings:** the bot feeds your bunnies in the best possible way. A bunny takes no "
    "card that it could do without, and an unfed bunny takes none. Unused wilds are leftovers; "
    "unused brooms score nothing. The colour bonus needs a bunny. The first player is drawn at "
    "random, unless the host picks one."
)
CREDITS = phrase(
    "Designed by Megan Staley, published by [Tin Robot Games]({link}). "
    "This bot is unofficial, and its cards and art are our own.",
    link="<https://tinrobotgames.com>",
)
LENGTH = phrase("The game lasts 8, 7, 6, 5 or 5 rounds for 2, 3, 4, 5 or 6 players.")
CARDS = phrase(
    "- **Pink:** a bunny, with a colour tag and the food it needs, or a broom.\n"
    "- **Green:** food, a wild (any one food) or a drop, which a broom sweeps up."
)
SCORING = phrase(
    "`+1` each food symbol on a fed bunny\n"
    "`-2` each bunny that is not completely fed\n"
    "`-1` each leftover food card\n"
    "`+1` each swept drop (a broom sweeps three)\n"
    "`-1` each unswept drop\n"
    "`+3` if no tag colour repeats among your bunnies"
)
WINNING = phrase(
    "The highest score wins. Ties go to most bunnies fed, then fewest leftover cards, then fewest "
    "unswept drops, and are then shared."
)
REFILL = phrase("Three other pink cards then flip over to fill the gap.")
OUR_OWN = phrase("The daily deal and leagues are our own ways to play, and not in the rulebook.")
WHOLE_CARDS = phrase("A card feeds one bunny and is never split.")

RULES = lines(
    "## Bunny Drops",
    phrase("Feed your bunnies and sweep up after them. For 2 to 6 players."),
    phrase("**On your turn** take a row or a column: its pink card and its three green cards."),
    REFILL,
    CARDS,
    joined(" ", [LENGTH, phrase("**Then score:**")]),
    SCORING,
    joined(" ", [WHOLE_CARDS, WINNING]),
    RULINGS,
    small(OUR_OWN),
    small(CREDITS),
)
