"""`/league`."""

from discord.ext import commands

from bot.chat.wiring import Services


class LeagueCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
