"""Wrote the files beside it, which are never made again: what each release left half done.

It ran as `python -m leave SCHEMA FOLDER`, with that release's tree on the path. The notes hold
Discord's side, and a press that is still to be made of every kind of button that it could post.
"""

import asyncio
import json
import lzma
import re
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord
from simcord import actors
from simcord.backend.models import Message

HOUR, DAY = 3_600, 86_400
FIRST_ID = 1456074443980800005
MODERATING = discord.Permissions(manage_guild=True, manage_channels=True)
_LOOKS = re.compile(
    r"(daily-)?(hand|describe|how-to-play|review.*|standings|best)|lesson-.*|history-.*|.*-menu"
    r"|cards-of|hint|focus|stats|commands|deck-template|league-(games|group|pick|text)"
)
_FIELDS = (
    "id",
    "channel_id",
    "content",
    "timestamp",
    "flags",
    "components",
    "interaction_metadata",
)


def put(backend, message):
    """As it was noted, since a press may have edited it."""
    stored = Message(author_id=backend.bot_user.id, **json.loads(json.dumps(message)))
    backend.messages[stored.channel_id][stored.id] = stored
    return stored


async def press(server, note):
    backend, message = server.env.backend, note["message"]
    is_private = message["flags"] & discord.MessageFlags.ephemeral.flag
    stored = (
        put(backend, message)
        if is_private
        else backend.get_message(message["channel_id"], message["id"])
    )
    await server.wait(2)  # nobody may press faster for long
    return await actors._component_interaction(server.members[note["by"]], stored, note["data"])


def _replies(result):
    return [m for m in (result.response, *result.followups) if m and m.ephemeral]


class Scenes:
    def __init__(self, server, schema):
        self.server, self.schema, self.backend = server, schema, server.env.backend
        self.presses, self.seen, self.channels, self.records = [], set(), {}, {}
        self.mod = self.person(
            "Mod", roles=[server.guild.create_role("Mods", permissions=MODERATING)]
        )

    def person(self, name=None, **options):
        return self.server.member(name or f"Player{len(self.server.members)}", **options)

    def place(self, name, people=2):
        self.channel = self.channels[name] = self.server.guild.create_text_channel(name)
        return [self.person() for _ in range(people)]

    def noted(self, message):
        message = getattr(message, "message", message)
        (stored,) = [
            each[message.id] for each in self.backend.messages.values() if message.id in each
        ]
        return json.loads(json.dumps({name: getattr(stored, name) for name in _FIELDS}))

    def ways(self, member, message):
        """Each action on a message, and a press of it."""
        message = self.noted(message)
        for item in (item for row in message["components"] for item in row["components"]):
            if item.get("custom_id") and not item.get("disabled"):
                data = {"custom_id": item["custom_id"], "component_type": item["type"]}
                if item.get("options"):
                    data["values"] = [item["options"][-1]["value"]]
                yield (
                    item["custom_id"].split(":")[1],
                    {"by": member.id, "message": message, "data": data},
                )

    def way(self, member, action, message):
        """On this message, or on the channel's newest that has it."""
        messages = [message] if message else self.server.messages(self.channel)[::-1]
        return next(note for m in messages for name, note in self.ways(member, m) if name == action)

    async def now(self, member, action, message=None):
        replies = _replies(await press(self.server, self.way(member, action, message)))
        return replies[-1] if replies else None

    def later(self, member, action, message=None):
        self.presses.append(self.way(member, action, message))

    async def look(self, member, message=None, kind=""):
        """Every press that only shows something, from here on."""
        for action, note in list(self.ways(member, message or self.server.current(self.channel))):
            if _LOOKS.fullmatch(action) and (kind, action) not in self.seen:
                self.seen.add((kind, action))
                self.presses.append(note)
                for reply in _replies(await press(self.server, note)):
                    await self.look(member, reply, kind)

    async def ask(self, member, command, **options):
        await self.server.wait(2)
        return _replies(await self.server.run(member, command, self.channel, **options))[-1]

    async def game(self, name, game="drops", people=2, moves=2, **options):
        """Its players, from the one to move."""
        players = self.place(name, people)
        await self.server.start(game, players, channel=self.channel, **options)
        for _ in range(moves):
            await self.server.move(self.channel)
        return sorted(players, key=lambda each: each is not self.server.mover(self.channel))

    async def alone(self, member, command, moves):
        message = await self.ask(member, command)
        for _ in range(moves):
            await self.server.wait(2)
            message = (await member.click(message, label="Row 1")).response
        return message

    async def league(self, name, people, kind="new", started=True, **options):
        players = self.place(name, people)
        await self.ask(players[0], f"league {kind}", name=name.title(), **options)
        for member in players:
            await self.now(member, "league-join")
        if started:
            await self.now(players[0], "league-start")
        return players

    async def days_before(self):
        """From Thursday to the next Wednesday, with the daily deal on Monday and Tuesday."""
        server = self.server
        _, voter, last = await self.game("vote", people=3)
        await server.wait(4 * DAY + 12 * HOUR)
        if self.schema > 1:
            self.place("daily", 0)
            await self.ask(self.mod, "bunny-admin setup", channel=self.channel)
            for _ in range(2):
                for member in (server.ann, server.bo):
                    await self.alone(member, "drops daily", 8)
                await server.wait(DAY)
        self.channel = self.channels["vote"]
        await self.now(voter, "vote", await self.ask(voter, "drops seat"))
        self.later(last, "vote")

    async def lobbies(self):
        host, guest, late = self.place("lobby", 3)
        await self.server.lobby("drops", [host, guest], 1, self.channel)
        await self.look(host, kind="lobby")
        self.later(late, "join")
        self.later(host, "level")
        if self.schema > 2:
            self.later(host, "first", await self.now(host, "first-menu"))
        self.later(host, "remove", await self.now(host, "remove-menu"))
        for member, action in (
            (guest, "leave"),
            (host, "add-computer"),
            (host, "add-guest"),
            (host, "start"),
        ):
            self.later(member, action)
        busy = self.person()
        self.later(busy, "thread", await self.ask(busy, "happy new"))

        if self.schema > 2:
            for against in ({"with": self.person()}, {"computer": "easy"}):
                self.later(busy, "thread", await self.ask(busy, "drops new", **against))

        host, guest = self.place("invitation")
        await self.ask(host, "drops new", thread=True)
        if self.schema > 1:
            self.later(guest, "join")

    async def boards(self):
        mover, _ = await self.game("drops", hints=True)
        await self.look(mover, kind="drops")
        for command in ("drops history", "drops rules", "bunny help", "bunny stats"):
            await self.look(mover, await self.ask(mover, command), "drops")
        self.later(mover, "move")

        mover, _ = await self.game("confirm")
        await self.ask(mover, "bunny settings", confirm=True)
        preview = await self.now(mover, "move")
        self.later(mover, "cancel", preview)
        self.later(mover, "confirm", preview)

        for action in ("move", "whole-turn")[: self.schema]:
            mover, _ = await self.game(f"happy-{action}", "happy", moves=0)
            await self.look(mover, kind="happy")
            self.later(mover, action)
        for action in ("finish", "focus"):
            await self.game(f"happy-{action}", "happy", moves=1, mode="competitive")
            while '"Pull for me"' not in json.dumps(self.noted(self.server.current(self.channel))):
                await self.server.move(self.channel)
            mover = self.server.mover(self.channel)
            if action == "finish":
                self.later(mover, "focus")
                self.later(mover, action)
            else:
                self.later(
                    mover,
                    "move",
                    await self.now(mover, action) or self.server.current(self.channel),
                )

    async def results(self):
        for game in ("drops", "happy"):
            first, second = await self.game(f"{game}-result", game)
            await self.server.finish(self.channel)
            await self.look(first, kind=f"{game} result")
            export = await self.ask(first, f"{game} export")
            self.records[game] = (await export.attachments[0].read()).decode()
            if game == "drops":
                self.later(first, "rematch")
            else:
                await self.now(first, "rematch")
                self.later(second, "join")
        stats = await self.ask(first, "bunny stats")
        for action, note in self.ways(first, stats):
            if action.startswith("show-"):
                self.presses.append(note)
                await press(self.server, note)
                await self.look(second, self.server.messages(self.channel)[-1], action)
        if self.schema > 2:
            await self.look(first, await self.ask(first, "bunny games", finished=True), "list")
            (host,) = self.place("guest", 1)
            await self.ask(host, "drops new")
            *_, (_, last_animal) = self.ways(host, await self.now(host, "add-guest"))
            self.presses.append(last_animal)

    async def seats(self):
        for action in ("accept", "decline"):
            (_, giver), taker = await self.game(action), self.person()
            await self.ask(giver, "drops seat", to=taker)
            self.later(taker, action)
        mover, other = await self.game("lend")
        self.later(other, "lend", await self.ask(other, "drops seat"))
        mover, other = await self.game("take-back")
        await self.now(other, "lend", await self.ask(other, "drops seat"))
        self.later(other, "take-back", await self.ask(other, "drops seat"))
        await self.game("end")
        self.later(self.mod, "end", await self.ask(self.mod, "drops end"))
        mover, _ = await self.game("forget")
        self.later(mover, "forget", await self.ask(mover, "bunny forget-me"))
        if self.schema > 1:
            mover, *_ = await self.game("eject", people=3)
            # Only boards in servers without the bot had My seat. This is the id that it would have.
            note = self.way(mover, "describe", None)
            note["data"]["custom_id"] = note["data"]["custom_id"].replace("describe", "seat-menu")
            self.presses.append(note)
            await self.look(self.mod, await self.ask(self.mod, "drops seat"), "moderator")
            self.later(self.mod, "eject", await self.ask(self.mod, "drops remove"))
            (mover,) = await self.game("leave", people=1, computers=1)
            self.later(mover, "leave-game", await self.ask(mover, "drops leave"))
            host, visitor = self.place("garden")
            await self.ask(host, "happy new", anyone=True)
            self.later(visitor, "whole-turn")

    async def private_games(self):
        server = self.server
        self.channel = self.channels["daily"]
        await self.look(server.ann, server.messages(self.channel)[-1], "summary")
        self.later(server.cy, "daily-play")
        for command, prefix in (("drops practice", ""), ("drops daily", "daily-")):
            board = await self.alone(server.ann, command, 4)
            await self.look(server.ann, board, command)
            self.later(server.ann, f"{prefix}move", await self.ask(server.ann, command))
            careful = self.person()
            await self.ask(careful, "bunny settings", confirm=True)
            preview = await self.alone(careful, command, 1)
            self.later(careful, f"{prefix}show", preview)
            self.later(careful, f"{prefix}confirm", preview)
            await self.look(server.bo, await self.alone(server.bo, command, 8), f"{command} over")
        self.later(server.bo, "daily-share", await self.ask(server.bo, "drops daily"))
        (learner,) = self.place("learner", 1)
        result = await self.alone(learner, "drops practice", 8)
        self.later(learner, "new", result)
        self.later(learner, "practice", result)
        self.later(self.mod, "summary-off", await self.ask(self.mod, "bunny-admin setup"))

    async def leagues(self):
        server = self.server
        players = await self.league("season", 4)
        first, second, *others = self.channel.threads
        for thread in (first, second):
            await server.finish(thread)
        for thread in others * 10:
            await server.move(thread)
        for message in server.messages(self.channel):
            await self.look(players[0], message, "season")

        host, leaver, *_ = await self.league("sign-up", 4, started=False)
        for member, action in ((self.person(), "join"), (leaver, "leave"), (host, "start")):
            self.later(member, f"league-{action}")
        host, *_ = await self.league("large", 13)
        for message in server.messages(self.channel):
            await self.look(host, message, "season")
        self.later(host, "league-end", await self.ask(host, "league end"))
        host, *_ = await self.league("past", 4)
        await self.now(host, "league-end", await self.ask(host, "league end"))
        await server.wait(60)
        self.later(host, "league-next")
        if self.schema > 2:
            self.place("elsewhere", 0)
            await self.look(self.mod, await self.ask(self.mod, "league standings"), "season")

    async def invitations_and_night(self):
        for action in ("accept", "decline", "withdraw"):
            host, guest = self.place(f"challenge-{action}")
            await self.ask(host, "drops new", **{"with": guest})
            self.later(host if action == "withdraw" else guest, f"challenge-{action}")
        (member,) = self.place("help", 1)
        self.later(member, "computer", await self.ask(member, "bunny help"))
        host, *_ = await self.league("night", 4, "night", rounds=2)
        for thread in self.channel.threads * 6:
            await self.server.move(thread)
        for message in self.server.messages(self.channel):
            await self.look(host, message, "night")

    def discord_side(self):
        server = self.server
        posted = [
            m for c in self.channels.values() for p in (c, *c.threads) for m in server.messages(p)
        ]
        return {
            "now": server.env.now().isoformat(),
            "members": [[id_, m.user.global_name] for id_, m in server.members.items()][4:],
            "channels": {
                name: [c.id, *(t.id for t in c.threads)] for name, c in self.channels.items()
            },
            "messages": [self.noted(m) for m in posted if m.type is discord.MessageType.default],
            "records": self.records,
        }


async def leave(schema, folder, file):
    from bot.storage.address import parse_address
    from bot.storage.backup import back_up

    if schema == 1:
        from tests.club import Club as Server
        from tests.club import open_club as open_server
    else:
        from tests.server import Server, open_server

    class SameIds(Server):
        def __init__(self, env, settings):
            with patch.object(env.backend, "snowflake", count(FIRST_ID).__next__):
                super().__init__(env, settings)
            env.backend.advance_clock(1)

    stem, url = folder / f"{schema:04}", f"sqlite:///{file}"
    with patch(f"{Server.__module__}.{Server.__name__}", SameIds):
        async with open_server(url) as server:
            scenes = Scenes(server, schema)
            steps = [scenes.days_before, scenes.results, scenes.boards, scenes.seats]
            steps += [scenes.private_games, scenes.leagues] if schema > 1 else []
            steps += [scenes.lobbies, *([scenes.invitations_and_night] if schema > 2 else [])]
            for step in steps:
                await step()
            notes = scenes.discord_side() | {"presses": scenes.presses}
            await back_up(parse_address(url), stem.with_suffix(".backup"))
            with closing(sqlite3.connect(file)) as plain:
                plain.execute("VACUUM INTO ?", [f"{file}.copy"])
    stem.with_suffix(".sqlite.xz").write_bytes(
        lzma.compress(file.with_suffix(".db.copy").read_bytes())
    )
    stem.with_suffix(".json.xz").write_bytes(lzma.compress(json.dumps(notes).encode()))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(leave(int(sys.argv[1]), Path(sys.argv[2]), Path(scratch, "games.db")))
