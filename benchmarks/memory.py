"""The memory of one small server's bot, over all its processes, beside a bare discord.py bot's.

    python -m benchmarks.memory

The real `bunnybot serve` runs against the loopback stub. One member plays Bunny Drops against
`hard`, as fast as the bot answers, then asks for Review, `replay` and stats. Memory is PSS, which
counts a page that several processes share only once, so it needs Linux. Other Python programs on
the machine take over a part of the shared pages, so run it alone.
"""

import asyncio
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from bot.paths import ASSETS
from bot.runtime.workers import Worker
from tests.stub import BotProcess, Rate, Stub, bare_bot_command
from tests.stub.local import under_more

TARGET = 200
"""MiB, at the peak."""
SAMPLE_EVERY = 0.1
PATIENCE = 120


def tree(pid):
    """A process and all its descendants."""
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # the thread has just ended
            for child in children.read_text().split():
                yield from tree(int(child))


def workers_cpu(pid):
    """The CPU seconds of a process's descendants, those that have ended included."""
    ticks = 0
    for process in tree(pid):
        with suppress(OSError):  # it has just ended
            fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
            ticks += sum(map(int, fields[13 if process == pid else 11 : 15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def sizes(pid):
    """The PSS of each process in MiB, the main one first."""
    found = []
    for process in tree(pid):
        with suppress(OSError):  # it has just ended
            text = Path(f"/proc/{process}/smaps_rollup").read_text()
            found += [int(kib) / 1024 for kib in re.findall(r"^Pss: +(\d+)", text, re.MULTILINE)]
    return found


async def peak_during(work, pid):
    task, peak = asyncio.ensure_future(work), sizes(pid)
    while not task.done():
        await asyncio.wait([task], timeout=SAMPLE_EVERY)
        peak = max(peak, sizes(pid), key=sum)
    task.result()
    return peak


async def play_and_look_back(stub, channel, member):
    lobby = await channel.next_message(
        after=stub.run(member, channel, "/drops new"), button="Start"
    )
    stub.press(member, lobby, "Add computer")
    await channel.until(lambda: "normal" in lobby.content, PATIENCE, "the computer")
    stub.choose(member, await stub.press(member, lobby, "More").private_reply(), "Computer 1: hard")
    await channel.until(lambda: "hard" in lobby.content, PATIENCE, "its level")
    press = stub.press(member, lobby, "Start")
    for _ in range(8):
        board = await channel.next_message(after=press, button="Row 2", within=PATIENCE)
        press = stub.press(member, board, "Row 2")
    result = await channel.next_message(after=press, button="Review", within=PATIENCE)
    await stub.press(member, result, "Review").reply(within=PATIENCE)
    await channel.next_message(
        after=await under_more(stub, member, result, "Replay"), within=PATIENCE
    )
    await stub.run(member, channel, "/bunny stats").reply(within=PATIENCE)


def report(name, found):
    parts = " + ".join(f"{size:.0f}" for size in found)
    print(
        f"{name:<28}{sum(found):4.0f} MiB" + (f"  ({parts})" if len(found) > 1 else ""), flush=True
    )


async def main():
    async with Stub(channel_rate=Rate(1000, 1)) as stub:
        guild = stub.add_guild()
        channel, member = guild.add_channel(), guild.add_member("Ann")
        picture = next((ASSETS.parent / "docs" / "images").glob("*.png"))
        async with BotProcess(stub, bare_bot_command(picture)) as bare:
            report("The bare bot, just started", sizes(bare.pid))
        async with BotProcess(stub) as bot:
            report("Bunnybot, just started", sizes(bot.pid))
            peak = await peak_during(play_and_look_back(stub, channel, member), bot.pid)
            report("Bunnybot, at its peak", peak)
            await asyncio.sleep(Worker.idle + 5)
            report("Bunnybot, idle afterwards", idle := sizes(bot.pid))
    if sum(peak) > TARGET:
        sys.exit(f"The peak is over the target of {TARGET} MiB.")
    if len(idle) > 1:
        sys.exit("An idle worker is still there.")


if __name__ == "__main__":
    asyncio.run(main())
