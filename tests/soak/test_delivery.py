"""A frozen worker, a rush of boards, and two processes in a group DM."""

import asyncio
import os
import signal

from benchmarks.memory import tree
from tests.soak.audit import audit
from tests.soak.match import Match, press_of
from tests.soak.rig import PATIENCE, eventually, short_form_on, sized, together
from tests.stub.local import mover, screen


def workers_of(bot):
    return set(tree(bot.pid)) - {bot.pid}


@short_form_on("sqlite")
async def test_a_daily_game_gets_its_result_though_the_worker_froze(rig):
    stub, bot = rig.stub, await rig.start()
    thinker = await Match(rig, people=1, computers=1, level="hard").start()
    await thinker.step()
    (frozen,) = workers_of(bot)
    os.kill(frozen, signal.SIGSTOP)

    board = await stub.run(thinker.host, thinker.channel, "/drops daily").reply(within=PATIENCE)
    while "Row 1" in board.buttons:
        edit = board.next_edit(within=PATIENCE)
        stub.press(thinker.host, board, "Row 1")
        await edit
    assert "Share" in board.buttons and frozen not in workers_of(bot)
    audit(rig, [await thinker.finish()])
    await rig.stop()
    assert rig.errors() == []


@short_form_on("sqlite")
async def test_a_rush_is_drawn_in_a_process_that_can_freeze_and_every_old_board_shrinks(rig):
    bot, matches = await rig.start(), []

    async def play_until(is_enough):
        async with asyncio.timeout(2 * PATIENCE):
            while not is_enough():
                matches.append(match := Match(rig))
                await match.finish()

    # Nobody here needs the computer, so the only worker is the one that draws.
    await together(play_until(lambda: workers_of(bot)) for _ in range(10))
    (frozen,) = workers_of(bot)
    os.kill(frozen, signal.SIGSTOP)
    await together(play_until(lambda: frozen not in workers_of(bot)) for _ in range(2))
    await rig.stop()

    audit(rig, matches)
    for match in matches:
        assert [each for each in match.channel.messages if each.attachments] == [match.screen]
    assert rig.errors() == []


@short_form_on("postgres")
async def test_double_presses_in_a_group_dm_give_one_board_a_move_with_two_processes(rig):
    stub = rig.stub
    stub.delivery = "random"
    await together([rig.start(), rig.start()])
    stub.faults.delay(0.15, "follow_up", rate=1)

    async def play():
        cy, dee = stub.add_user("Cy", has_installed=True), stub.add_user("Dee")
        channel = stub.add_dm(cy, dee, stub.add_user("Eve"))
        lobby = await channel.next_message(after=stub.run(cy, channel, "/drops new"), button="Join")
        stub.press(dee, lobby, "Join")
        await eventually(lambda: "- Dee" in lobby.content, "the second player")
        await channel.next_message(after=stub.press(cy, lobby, "Start"), button="Row 1")
        while "Row 1" in (board := screen(channel)).buttons:
            who = mover(channel)
            first, _ = (stub.press(who, board, "Row 1") for _ in range(2))
            await channel.next_message(after=first, within=PATIENCE)
        return channel

    channels = await together(play() for _ in range(sized(2, 12)))
    await rig.stop()
    for channel in channels:
        boards = (each.versions[0] for each in channel.messages if each.versions[0].attachments)
        assert [press_of(board.controls).number for board in boards] == [*range(17)]
    rig.count("double presses", 16 * len(channels))
    assert rig.errors() == []
