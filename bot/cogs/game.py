"""What the cogs of all games share."""

from discord.ext import commands

from bot.chat.commands import LANGUAGE, LANGUAGES, PACE, T, choices_of, option
from bot.chat.services import Services
from bot.settings.messages import PACE_CHOICES
from bot.text import phrase, phrase_in

PACES = choices_of(PACE_CHOICES)

NEW = phrase_in("command name", "new")


def new_options(method: T) -> T:
    """Those that every game's `new` has."""
    for declare in (
        option(phrase_in("option name", "with"), phrase("Challenge one member")),
        option(phrase_in("option name", "players"), phrase("Deal as soon as this many are seated")),
        option(PACE, phrase("How long a turn may take"), PACES),
        option(phrase_in("option name", "thread"), phrase("Play in a thread of its own")),
        option(LANGUAGE, phrase("The language of this game's messages"), LANGUAGES),
    ):
        method = declare(method)
    return method


class GameCog(commands.GroupCog):
    def __init__(self, services: Services) -> None:
        self.services = services
