"""Happy Bunny's rules in words, with its makers' credit and our rulings."""

from bot.text import lines, phrase
from bot.text.markup import small

CREDITS = phrase(
    "Designed by Peggy Brown and published by Blue Orange. This bot is unofficial, and its "
    "path and art are our own."
)
TURN = lines(
    phrase("1. Roll the colour die."),
    phrase("2. The bunny hops forward to the nearest space of that colour."),
    phrase("3. Pull as many carrots as that space shows, from any holes."),
)
COOPERATIVE = phrase(
    "**Cooperative:** bitten carrots go to the bunny, and whole ones to the farmer. "
    "You all win if the bunny's line is longer."
)
COMPETITIVE = phrase("**Competitive:** you keep what you pull, and the longest line wins.")
ENDING = phrase(
    "When the rolled colour is no longer ahead, the bunny hops to the barn and the game ends."
)
SMALL_PRINT = lines(
    phrase(
        "-# In a tie, compare again without the smallest carrots (cooperative) or without the "
        "unbitten ones (competitive)."
    ),
    phrase(
        "-# Our own rulings: 1 to 6 players cooperate and 2 to 6 compete, and the first is drawn "
        "at random unless the host chooses. Carrots are 4, 6 or 8 long. The last space gives no "
        "carrots, and if the garden runs short you pull what is left. A cooperative tie removes "
        "the small carrots, then the medium ones, and is then a draw. In a competitive tie only "
        "the tied players compare again, and may share the win."
    ),
    small(CREDITS),
)
RULES = lines("## Happy Bunny", TURN, COOPERATIVE, COMPETITIVE, ENDING, SMALL_PRINT)
