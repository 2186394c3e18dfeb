"""Offering presses to a bot at a steady rate, and timing its answers."""

import asyncio
import re
import time
from collections import deque
from dataclasses import dataclass, field
from random import Random
from statistics import quantiles

from benchmarks.memory import workers_cpu

LINES = ["Row 1", "Row 2", "Row 3", "Column A", "Column B", "Column C"]


@dataclass
class Run:
    missed: int = 0
    """Presses that were not acknowledged within Discord's 3 seconds, or led to no board."""
    refused: int = 0
    acknowledged: list = field(default_factory=list)
    boards: list = field(default_factory=list)
    sizes: list = field(default_factory=list)
    seconds: float = 0
    cpu: float = 0
    """Seconds, of the main process."""
    workers_cpu: float = 0
    counted: int = 0
    too_many: int = 0

    @property
    def rate(self):
        return len(self.boards) / self.seconds

    @property
    def cpu_ms(self):
        return 1000 * self.cpu / len(self.boards)

    @property
    def tree_cpu_ms(self):
        return 1000 * (self.cpu + self.workers_cpu) / len(self.boards)


def spread(seconds):
    """The median and the 99th percentile, in milliseconds."""
    cuts = quantiles(seconds, n=100)
    return f"{1000 * cuts[49]:,.0f} / {1000 * cuts[98]:,.0f}"


async def at_rate(rate, seconds, start_one):
    """Start tasks on the clock, whether or not the earlier ones are done."""
    began = time.monotonic()
    async with asyncio.TaskGroup() as tasks:
        for number in range(int(rate * seconds)):
            await asyncio.sleep(began + number / rate - time.monotonic())
            tasks.create_task(start_one())


async def play(stub, bot, channels, rate, seconds):
    """Press a line in one channel after another. Finished games drop out of `channels`."""
    run, rng, waiting = Run(), Random(0), deque(channels)

    async def move():
        channel = waiting.popleft()
        board = channel.newest("Row 1")
        mover = stub.world.users[int(re.search(r"<@(\d+)>", board.content)[1])]
        press = stub.press(mover, board, rng.choice(LINES))
        try:
            run.acknowledged.append(await press.acknowledged())
        except TimeoutError:
            run.missed += 1
            return
        if press.private_replies:
            run.refused += 1
            waiting.append(channel)
            return
        try:
            posted = await channel.next_message(after=press, within=60)
        except TimeoutError:
            run.missed += 1
            return
        run.boards.append(posted.posted_at - press.sent_at)
        run.sizes.append(posted.attachments[0].size)
        if "Row 1" in posted.buttons:
            waiting.append(channel)

    stub.requests.clear()
    cpu, theirs, began = bot.cpu_seconds(), workers_cpu(bot.pid), time.monotonic()
    await at_rate(rate, seconds, move)
    run.seconds = time.monotonic() - began
    await asyncio.sleep(0.5)  # the last moves' old boards are still being shrunk
    run.cpu = bot.cpu_seconds() - cpu
    run.workers_cpu = workers_cpu(bot.pid) - theirs
    run.counted, run.too_many = stub.count(counted=True), stub.count(status=429)
    run.counted -= run.too_many
    channels[:] = waiting
    return run
