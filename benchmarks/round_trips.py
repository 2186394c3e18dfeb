"""How long a press waits for its board on a slow link: python -m benchmarks.round_trips

The stub holds every request for 150 ms before it acts. The real bot and the bare one take turns.
Prints a Markdown table, and exits with 1 if a target is missed.
"""

import argparse
import asyncio
import re
import sys
from collections import defaultdict
from itertools import cycle
from statistics import median

from benchmarks.load import table
from benchmarks.traffic import LINES, spread
from bot.paths import ASSETS
from tests.stub import BotProcess, Stub, bare_bot_command

ADDED, MOST = 0.15, 0.65
BARE = "The bare bot"
PATIENCE = 60
PICTURE = ASSETS.parent / "docs" / "images" / "drops.png"


async def in_channel(stub, channel, board, label):
    """The seconds from a press until Discord has the next board, and that board."""
    mover = stub.world.users[int(re.search(r"<@(\d+)>", board.content)[1])]
    press = stub.press(mover, board, label)
    posted = await channel.next_message(after=press, within=PATIENCE)
    return posted.posted_at - press.sent_at, posted


async def bare_game(stub):
    guild = stub.add_guild()
    channel, member = guild.add_channel(), guild.add_member("Ann")
    board = channel.add_message(member.mention, {line: line for line in LINES})
    while True:
        seconds, board = await in_channel(stub, channel, board, LINES[0])
        yield seconds


async def bare_trips(presses=10):
    """The seconds that each of its answers takes."""
    async with Stub(channel_rate=None) as stub, BotProcess(stub, bare_bot_command(PICTURE)):
        stub.faults.delay(ADDED, rate=1)
        game = bare_game(stub)
        return [await anext(game) for _ in range(presses)]


async def channel_games(stub):
    guild = stub.add_guild()
    while True:
        channel, ann, bo = guild.add_channel(), guild.add_member("Ann"), guild.add_member("Bo")
        lobby = await channel.next_message(
            after=stub.run(ann, channel, "/drops new"), button="Join"
        )
        edit = lobby.next_edit()
        stub.press(bo, lobby, "Join")
        await edit
        board = await channel.next_message(after=stub.press(ann, lobby, "Start"), button=LINES[0])
        lines = cycle(LINES)
        while LINES[0] in board.buttons:
            await asyncio.sleep(ADDED * 2)  # nobody presses before they have seen the board
            seconds, board = await in_channel(stub, channel, board, next(lines))
            yield seconds


async def private_games(stub, command):
    guild = stub.add_guild()
    channel = guild.add_channel()
    while True:
        member, lines = guild.add_member("Ann"), cycle(LINES)
        board = await stub.run(member, channel, command).private_reply(within=PATIENCE)
        while LINES[0] in board.buttons:
            edit = board.next_edit(within=PATIENCE)
            press = stub.press(member, board, next(lines))
            await edit
            yield board.edited_at - press.sent_at


async def main(presses):
    async with (
        Stub(channel_rate=None) as theirs,
        Stub(channel_rate=None) as ours,
        BotProcess(theirs, bare_bot_command(PICTURE)),
        BotProcess(ours),
    ):
        await asyncio.sleep(3)  # discord.py calls itself ready two seconds after the last server
        for stub in (theirs, ours):
            stub.faults.delay(ADDED, rate=1)
        games = {
            BARE: bare_game(theirs),
            "A game in a channel": channel_games(ours),
            "Practice": private_games(ours, "/drops practice"),
            "The daily deal": private_games(ours, "/drops daily"),
        }
        times = defaultdict(list)
        for _ in range(presses):
            for name, game in games.items():
                times[name].append(await anext(game))
    ratios = {name: median(its) / median(times[BARE]) for name, its in times.items()}
    table(
        ("From a press to its board", "ms (median / p99)", "Of the bare bot's", "At most"),
        *((n, spread(times[n]), f"{r:.2f}", "" if n == BARE else MOST) for n, r in ratios.items()),
    )
    return all(ratio <= MOST for name, ratio in ratios.items() if name != BARE)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--presses", type=int, default=64, help="in each kind of game")
    sys.exit(0 if asyncio.run(main(**vars(parser.parse_args()))) else 1)
