"""A server full of unreliable players, who know only what Discord shows them."""

import heapq
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count, cycle, product
from random import Random
from typing import NamedTuple

from simcord.results import to_discord_message

from bot.tables.service import Tables
from tests.days import forget, idle
from tests.server import DAY, HOUR, MINUTE, buttons, private

ZONES = ("Europe/Berlin", "America/New_York", "Australia/Sydney", "Asia/Kolkata", "UTC")
QUIET_HOURS = (None, None, (22, 7), (23, 8), (9, 17))
USUAL_WAIT = {"relaxed": 12 * HOUR, "daily": 12 * HOUR, "live": 4 * MINUTE}
MOVES = ("Row 1", "Roll", "Pull for me")
TAKE_BACK = "Take my seat back"
HABITS = {
    "move": 80, "dawdle": 7, "fall_silent": 4, "go_away": 2, "lend": 2,
    "offer": 2, "leave": 1, "quit_server": 1, "be_forgotten": 1,
}  # fmt: skip


@dataclass(eq=False)
class Person:
    member: object
    zone: str
    quiet: tuple[int, int] | None
    reminders: bool
    by_dm: bool
    stays: bool
    """Every game has one who may fall silent but never goes, as a deserted game simply ends."""
    holidays: list[list[datetime]] = field(default_factory=list)
    gone: bool = False


@dataclass(eq=False)
class Game:
    name: str
    pace: str
    channel: object
    people: list[Person]
    chance: Random
    key: str = ""
    board: object = None
    silent: set[Person] = field(default_factory=set)
    posts: list["Post"] = field(default_factory=list)


class Deed(NamedTuple):
    name: str
    person: Person | None


class Post(NamedTuple):
    """A public message or a DM, as it was created."""

    at: datetime
    text: str
    labels: list[str]
    moves: int | None
    """The move number in its buttons' ids."""
    mentioned: list[Person]
    notified: list[Person]
    is_dm: bool
    cause: Deed | None


class Simulation:
    def __init__(self, server, seed):
        self.server, self.env, self.chance = server, server.env, Random(seed)
        self.people, self.games = {}, {}
        self.downtimes, self.deeds = [], Counter()
        self._plans, self._order, self._cause = [], count(), None
        server.env.backend.subscribers.append(self._see)

    async def live(self, games, days):
        """Start the games over ten days, act for `days`, then leave the bot to itself."""
        end = self.env.now() + timedelta(days=days)
        folk = [await self._arrive(number) for number in range(2 * games)]
        kinds = cycle(product(USUAL_WAIT, ("drops", "happy")))
        for number, (pace, name) in zip(range(games), kinds, strict=False):
            host = self.chance.choice([person for person in folk if person.stays])
            others = self.chance.sample(
                [p for p in folk if p is not host], self.chance.randint(1, 2)
            )
            channel = self.server.guild.create_text_channel(f"table-{number}")
            game = Game(name, pace, channel, [host, *others], Random(self.chance.random()))
            self.games[channel.id] = game
            self._plan(self.chance.uniform(0, 10 * DAY), self.start, game, host)
        for crash, down_for in product((False, True), (0, 2 * HOUR, 2 * DAY)):
            self._plan(self.chance.uniform(0, 16 * DAY), self.restart, None, None, down_for, crash)
        while self._plans and self._plans[0][0] < end:
            at, _, deed, game, person, more = heapq.heappop(self._plans)
            # No two in one second, so that the times tell which came first.
            await self.server.wait_until(max(at, self.env.now() + timedelta(seconds=1)))
            if not (person and person.gone):
                self._cause = person and Deed(deed.__name__, person)
                await deed(game, person, *more)
                self._cause = None
                self.deeds[deed.__name__] += 1
        await idle(self.server, 65 * DAY)

    async def _arrive(self, number):
        pick = self.chance.choice
        person = Person(
            self.server.member(f"Player{number}"), pick(ZONES), pick(QUIET_HOURS),
            reminders=number % 7 > 0, by_dm=number % 5 == 0, stays=number % 2 == 0,
        )  # fmt: skip
        self.people[person.member.id] = person
        await self.server.run(
            person.member, "bunny settings", timezone=person.zone,
            quiet_hours="{}-{}".format(*person.quiet) if person.quiet else "off",
            reminders=person.reminders, dm=person.by_dm,
        )  # fmt: skip
        return person

    def _plan(self, seconds, deed, game, person, *more):
        at = self.env.now() + timedelta(seconds=round(seconds))
        heapq.heappush(self._plans, (at, next(self._order), deed, game, person, more))

    def _see(self, event, payload):
        if event != "MESSAGE_CREATE":
            return
        stored = self.env.backend.get_message(int(payload["channel_id"]), int(payload["id"]))
        message = to_discord_message(self.env, stored)
        if message.flags.ephemeral:
            return
        is_dm = stored.channel_id not in self.games
        place = re.search(r"/channels/\d+/(\d+)", stored.content)[1] if is_dm else stored.channel_id
        game = self.games[int(place)]
        readers = self.env.backend.get_channel(stored.channel_id).recipient_ids
        ids = [item.custom_id for row in message.components for item in row.children]
        post = Post(
            self.env.now(), stored.content, buttons(message),
            int(ids[0].split(":")[3]) if ids else None,
            [self.people[int(who)] for who in re.findall(r"<@(\d+)>", stored.content)],
            [self.people[who] for who in (readers if is_dm else stored.ping_user_ids)],
            is_dm, self._cause,
        )  # fmt: skip
        game.posts.append(post)
        if message.attachments or "shelved" in post.text:
            game.board = stored
            self._react(game, post)

    def _react(self, game, post):
        chance, board = game.chance, game.board
        anyone, usual = chance.choice(game.people), USUAL_WAIT[game.pace]
        if "shelved" in post.text and chance.random() < 0.8:
            self._plan(chance.uniform(0, DAY), self.resume, game, anyone)
        if "More" in post.labels and chance.random() < 0.2:
            self._plan(chance.uniform(0, usual), self.take_back, game, anyone)
        if not set(MOVES) & set(post.labels):
            return
        (mover,) = post.mentioned
        if chance.random() < 0.15:
            for person in game.people:
                self._plan(chance.uniform(0, usual), self.nudge, game, person)
        if chance.random() < 0.03:
            self._plan(chance.uniform(0, usual), self.ask_for_board, game, anyone)
        if game.pace == "relaxed" and chance.random() < 0.5:
            for person in game.people:
                self._plan(3 * DAY + chance.uniform(0, DAY), self.hand_over, game, person, board)
        if mover not in game.silent:
            (habit,) = chance.choices(list(HABITS), list(HABITS.values()))
            if mover.stays and habit in ("offer", "leave", "quit_server", "be_forgotten"):
                habit = "move"
            self._plan(chance.uniform(0, usual), getattr(self, habit), game, mover, board)

    async def _press(self, person, message, *labels):
        """Press the first of these buttons that the message still has."""
        if label := next((label for label in labels if label in buttons(message)), None):
            await person.member.click(message, label=label)

    async def _from_more(self, game, person, label):
        """Press the button whose label matches, if More offers one."""
        more = await self.server.more(person.member, game.channel)
        if found := [each for each in buttons(more) if re.fullmatch(label, each)]:
            return await person.member.click(more, label=found[0])
        return None

    async def start(self, game, host):
        server, chance = self.server, game.chance
        game.people = [person for person in game.people if not person.gone]
        mode = (
            {"mode": chance.choice(("cooperative", "competitive"))} if game.name == "happy" else {}
        )
        players = [person.member for person in game.people]
        computers = len(players) == 1 or chance.random() < 0.2
        await server.lobby(game.name, players, computers, game.channel, pace=game.pace, **mode)
        if chance.random() < 0.15:
            await server.press(players[-1], "Add guest", game.channel)
        game.key = (await self.env.bot.services[Tables].active_in(game.channel.id)).key
        await server.press(host.member, "Start", game.channel)

    async def restart(self, _game, _person, down_for, crash):
        began = self.env.now()
        await self.server.restart(down_for, crash=crash)
        # The outage ends as the bot starts. The clock may move on while it catches up.
        self.downtimes.append((began, began + timedelta(seconds=down_for)))

    async def move(self, game, person, board):
        if board.id not in self.env.backend.messages[game.channel.id]:
            return  # a newer copy has replaced it
        await self._press(person, to_discord_message(self.env, board), *MOVES)
        if game.board is board and "Pull for me" in buttons(to_discord_message(self.env, board)):
            self._plan(game.chance.choice((5, 5, 5, 2 * DAY)), self.move, game, person, board)

    async def dawdle(self, game, person, board):
        self._plan(
            game.chance.uniform(1, 8) * USUAL_WAIT[game.pace], self.move, game, person, board
        )

    async def fall_silent(self, game, person, _board):
        game.silent |= set(game.people) if game.chance.random() < 0.5 else {person}

    async def go_away(self, game, person, board):
        days, now = game.chance.choice((1, 3, 10, 30)), self.env.now()
        self._end_holiday(person)
        person.holidays.append([now, now + timedelta(days=days)])
        await self.server.run(person.member, "bunny away", days=days)
        if game.chance.random() < 0.5:
            self._plan(game.chance.uniform(0, days * DAY), self.come_back, game, person)
        self._plan(days * DAY + MINUTE, self.move, game, person, board)

    def _end_holiday(self, person):
        for holiday in person.holidays:
            holiday[1] = min(holiday[1], self.env.now())

    async def come_back(self, _game, person):
        self._end_holiday(person)
        listing = private(await self.server.run(person.member, "bunny games"))[0]
        await self._press(person, listing, "I am back")

    async def lend(self, game, person, _board):
        await self._from_more(game, person, "Let the computer play for me")

    async def take_back(self, game, person):
        if await self._from_more(game, person, TAKE_BACK):
            game.silent.discard(person)

    async def offer(self, game, person, _board):
        to = game.chance.choice([other for other in self.people.values() if not other.gone])
        if asked := await self._from_more(game, person, "Offer my seat"):
            await person.member.select(private(asked)[-1], [to.member])
        self._plan(game.chance.uniform(0, HOUR), self.accept, game, to)

    async def accept(self, game, person):
        for message in self.server.messages(game.channel):
            if "Accept" in buttons(message) and person.member.mention in message.content:
                await self._press(person, message, "Accept")
                game.people += [] if person in game.people else [person]

    async def leave(self, game, person, _board):
        await self._from_more(game, person, "Leave")

    async def quit_server(self, _game, person, _board):
        person.gone = True
        self.server.guild.remove_member(person.member)

    async def be_forgotten(self, _game, person, _board):
        person.gone = True
        await forget(self.server, person.member)

    async def nudge(self, game, person):
        await self._from_more(game, person, "Nudge")

    async def ask_for_board(self, game, person):
        await self.server.run(person.member, "bunny board", game.channel)

    async def hand_over(self, game, person, board):
        if game.board is board:
            await self._from_more(game, person, "Let the computer play for Player.*")

    async def resume(self, game, person):
        game.silent.clear()
        await self._from_more(game, person, "Play it here")
