"""A league and a game night on the simulated server, as their players use them."""

import re

from bot.engine.records import read_record
from bot.games import RULES
from tests.server import buttons, choose, private, said

NIGHT = "Another night"


class League:
    """The league in the server's channel."""

    def __init__(self, server):
        self.server = server
        self.players = [server.ann, server.bo, server.cy, server.dee]

    @property
    def message(self):
        labels = {"Join", "My games"}
        return next(m for m in self.server.messages()[::-1] if labels & set(buttons(m)))

    @property
    def threads(self):
        return self.server.channel.threads

    @property
    def points(self):
        """As the picture's alt text has them."""
        alt_text = self.message.attachments[0].description
        found = re.findall(r"\d+\. ([^:.]+): ([\d.]+) point", alt_text)
        return {name: float(points) for name, points in found}

    async def press(self, member, label):
        return said(await member.click(self.message, label=label))

    async def sign_up(self, name="Spring", **options):
        await self.server.run(self.server.ann, "league new", name=name, **options)
        for member in self.players:
            await self.press(member, "Join")

    async def start(self, **options):
        await self.sign_up(**options)
        await self.press(self.server.ann, "Start")

    async def end(self, member=None):
        member = member or self.server.ann
        asked = await self.manage(member, "End")
        return said(await self.server.confirm(member, asked, buttons(private(asked)[-1])[0]))

    async def manage(self, member, label):
        return await self.server.confirm(
            member, await member.click(self.message, label="Manage"), label
        )

    async def remove(self, member, name):
        asked = await self.manage(member, "Remove a player")
        return said(await choose(member, private(asked)[-1], name))

    async def earned(self):
        """The points that the games' own records call for, if nobody lost their seat."""
        points = {}
        for thread in self.threads:
            record = read_record(await self.server.record(channel=thread), RULES)
            places = list(record.positions())[-1].view.outcome().places
            for name, mine in zip(record.players, places, strict=True):
                earned = sum(place > mine for place in places) + (places.count(mine) - 1) / 2
                points[name] = points.get(name, 0) + earned
        return points

    def posts(self, words):
        return [message for message in self.server.messages() if words in message.content]


class Night(League):
    def __init__(self, server):
        self.server = server
        self.players = [server.ann, server.bo, server.cy]

    @property
    def message(self):
        return next(m for m in self.server.messages()[::-1] if buttons(m))

    @property
    def seatings(self):
        return [m for m in self.server.messages() if m.content.startswith("**Round ")]

    @property
    def seated(self):
        ids = re.findall(r"<@(\d+)>", self.seatings[-1].content)
        return {self.server.members[int(who)] for who in ids}

    async def start(self, **options):
        await self.server.run(self.server.ann, "league night", name="Friday", **options)
        assert "one minute" in self.message.content and "quiet hours" in self.message.content
        for member in self.players:
            await self.press(member, "Join")
        await self.press(self.server.ann, "Start")

    async def leave(self, member):
        asked = await member.click(self.message, label="Leave")
        await self.server.confirm(member, asked, "Leave")
        return said(asked)
