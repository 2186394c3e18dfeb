"""The process harness, with the benchmark's bare bot inside."""

import signal
import sys

import pytest
from PIL import Image

from tests.stub import BotProcess, bare_bot_command
from tests.stub.process import require_loopback


@pytest.fixture
def bare_bot(tmp_path):
    Image.new("RGB", (30, 20)).save(tmp_path / "board.png")
    return bare_bot_command(tmp_path / "board.png")


async def test_the_bare_bot_answers_across_a_kill(stub, bare_bot, channel, ann, board):
    async with BotProcess(stub, bare_bot, shard_count=2, shard_ids=[0]) as bot:
        assert bot.cpu_seconds() > 0
        assert bot.memory(peak=True) > 10e6 < bot.memory()
        assert await bot.kill() == -signal.SIGKILL
        await bot.start()

        counted = stub.count(counted=True)
        press = stub.press(ann, board, "Roll")
        posted = await channel.next_message(after=press)
        assert press.sent_at < press.acknowledged_at < posted.posted_at
        assert (posted.buttons, posted.attachments[0].pixels) == (["Roll"], (30, 20))
        assert stub.count(counted=True) == counted + 1

        assert await bot.stop() == -signal.SIGTERM
        assert bot.log.count("logging in") == 2
    assert not bot.directory.exists()


async def test_an_early_exit_shows_the_log_and_nothing_is_inherited(stub, monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "7")
    script = "import os; raise SystemExit(os.getenv('SHARD_COUNT', 'no shard count'))"
    with pytest.raises(RuntimeError, match=r"(?s)exited with 1.*no shard count"):
        async with BotProcess(stub, [sys.executable, "-c", script]):
            pass


@pytest.mark.parametrize("base", ["", "http://127.0.0.1.invalid/", "http://127.0.0.1@a.invalid/"])
async def test_a_base_that_is_not_loopback_is_refused_before_anything_starts(stub, base):
    require_loopback(stub.api_base)
    with pytest.raises(ValueError, match="loopback"):
        BotProcess(stub, command=(), env={"DISCORD_API_BASE": base})
