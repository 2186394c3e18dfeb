"""Workers as `serve` runs them: in processes that stay small, and end when they are not needed."""

import asyncio
import os
import signal
from pathlib import Path

import pytest
import uvloop

from bot.engine.drops.lines import parse_line
from bot.engine.errors import Refusal
from bot.runtime.workers import Worker, Workers


@pytest.fixture
async def workers():
    workers = Workers()
    workers.use_processes()
    yield workers
    await workers.close()


async def until_gone(pid):
    async with asyncio.timeout(30):
        while Path(f"/proc/{pid}").exists():  # noqa: ASYNC110, ASYNC240
            await asyncio.sleep(0.01)


async def test_a_process_imports_only_what_its_job_needs(workers):
    assert await workers.thinking.run(parse_line, "R1") == "row 1"
    imported = await workers.thinking.run(eval, "set(__import__('sys').modules)")
    assert not imported & {"asyncio", "discord", "sqlalchemy", "typer", "pytest"}


async def test_a_refusal_comes_back_and_the_process_carries_on(workers):
    pid = await workers.lookups.run(os.getpid)
    with pytest.raises(Refusal, match="row 9"):
        await workers.lookups.run(parse_line, "row 9")
    await workers.lookups.run(print, "stray words")
    assert await workers.lookups.run(os.getpid) == pid != os.getpid()


async def test_an_idle_process_ends_and_the_next_job_starts_another(workers):
    workers.thinking.idle = 0
    first = await workers.thinking.run(os.getpid)
    await until_gone(first)
    assert await workers.thinking.run(os.getpid) != first


async def test_a_killed_process_costs_no_job(workers):
    first = await workers.thinking.run(os.getpid)
    os.kill(first, signal.SIGKILL)
    assert await workers.thinking.run(os.getpid) != first


def test_a_process_that_died_while_idle_costs_no_job_on_the_loop_that_serves():
    async def kill_and_ask():
        worker = Worker()
        worker.move_to_process(niceness=0)
        os.kill(first := await worker.run(os.getpid), signal.SIGKILL)
        await until_gone(first)
        assert await worker.run(bytes, 3_000_000) == bytes(3_000_000)
        await worker.close()

    uvloop.run(kill_and_ask())


async def test_a_frozen_process_is_reported_and_replaced_and_costs_no_job():
    worker = Worker(patience=1)
    worker.move_to_process(niceness=0)
    try:
        frozen = await worker.run(os.getpid)
        assert await worker.responds()
        os.kill(frozen, signal.SIGSTOP)
        job = asyncio.create_task(worker.run(os.getpid))
        await asyncio.sleep(0)
        await asyncio.sleep(0.51)  # timers fire in order, so even a stalled loop looks in time
        assert not await worker.responds() and not job.done()
        assert await job != frozen and await worker.responds()
    finally:
        await worker.close()


async def test_boards_are_drawn_in_a_process_only_while_busy(workers):
    here = os.getpid()
    workers.spare.idle = 0.3
    assert {await workers.drawing.run(os.getpid) for _ in range(90)} == {here}
    async with asyncio.timeout(30):
        while (drawer := await workers.drawing.run(os.getpid)) == here:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
    await until_gone(drawer)


async def test_the_drawing_process_outlasts_a_lull_that_ends_the_others(monkeypatch, workers):
    monkeypatch.setattr(Worker, "idle", 0)
    drawer = await workers.spare.run(os.getpid)
    await until_gone(await workers.thinking.run(os.getpid))
    assert await workers.spare.run(os.getpid) == drawer


async def test_a_cancelled_job_does_not_give_its_answer_to_the_next(workers):
    cancelled = asyncio.create_task(workers.thinking.run(str, "first"))
    await asyncio.sleep(0.01)
    cancelled.cancel()
    assert await workers.thinking.run(str, "second") == "second"


async def test_a_fifth_waiting_replay_is_refused(workers):
    jobs = (workers.replays.run(abs, -n) for n in range(5))
    *done, refused = await asyncio.gather(*jobs, return_exceptions=True)
    assert done == [0, 1, 2, 3] and isinstance(refused, Refusal)
