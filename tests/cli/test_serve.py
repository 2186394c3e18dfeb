"""`bunnybot serve` as a real process: how it starts, stops, refuses and logs."""

import asyncio
import json
import re
import signal
import socket
import sqlite3
from contextlib import closing

import pytest

from bot.storage.model import unpack
from tests.shortcuts import first
from tests.stub import BotProcess, Permission, Stub
from tests.stub.local import under_more, until

PASSWORD = "carrot-cake-7"
LEAST_PERMISSIONS = (
    Permission.VIEW_CHANNEL
    | Permission.SEND_MESSAGES
    | Permission.SEND_MESSAGES_IN_THREADS
    | Permission.ATTACH_FILES
    | Permission.CREATE_PUBLIC_THREADS
)


@pytest.fixture
async def stub():
    async with Stub() as stub:
        yield stub


@pytest.fixture
async def unstarted(stub):
    bots = []

    def make(**env):
        bots.append(BotProcess(stub, env=env))
        return bots[-1]

    yield make
    for bot in bots:
        await bot.close()


@pytest.fixture
def closed_port():
    """Ours, so that nothing else can be listening there."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield unheard.getsockname()[1]


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    first(
        1,
        [
            ("DISCORD_TOKEN", PASSWORD, "Discord refused DISCORD_TOKEN"),
            ("DISCORD_TOKEN", "", "DISCORD_TOKEN is not set"),
            ("SHARD_IDS", "0,1", "SHARD_IDS needs SHARD_COUNT"),
            ("DATABASE_URL", f"postgres://me:{PASSWORD}@127.0.0.1:PORT/games", "DATABASE_URL"),
            ("DISCORD_API_BASE", "http://127.0.0.1:PORT/api/v10", "Cannot start"),
        ],
    ),
)
async def test_a_start_that_cannot_work_names_the_cause(
    stub, unstarted, closed_port, name, value, cause
):
    bot = unstarted(**{name: value.replace("PORT", str(closed_port))})
    await bot.start(wait=False)

    assert await bot.exited() == 1
    assert re.search(f"^bunnybot: .*{cause}", bot.log, re.MULTILINE)
    assert not re.search(f"Traceback|Unclosed|{PASSWORD}", bot.log)
    assert stub.gateway.logins == 0


@pytest.mark.thorough
async def test_a_blocked_address_is_named_in_one_line(stub, unstarted):
    block, bot = stub.faults.block_address(), unstarted()
    await bot.start(wait=False)
    assert await bot.exited() == 1
    assert bot.log.count("blocked this machine's address for the next 60 minutes") == 1
    assert block.hits == 1 and "html" not in bot.log


@pytest.mark.thorough
async def test_it_invites_and_syncs_only_changed_commands(stub, unstarted):
    bot = unstarted(DYNO="worker.1")  # whose database is named on purpose
    for syncs, changed in ((1, False), (1, False), (2, True)):
        if changed:
            stub.commands[0]["options"].pop()
        await bot.start()
        assert await bot.stop() == 0
        assert stub.count("sync_commands") == syncs

    link = re.search(r"Invite .*client_id=(\d+).*permissions=(\d+)", bot.log)
    assert (int(link[1]), int(link[2])) == (stub.world.bot.id, LEAST_PERMISSIONS)


@pytest.mark.thorough
async def test_on_a_host_that_wipes_its_disk_it_refuses_the_default_database(stub, unstarted):
    bot = unstarted(DYNO="worker.1", DATABASE_URL="")
    await bot.start(wait=False)

    assert await bot.exited() == 1
    assert "Set DATABASE_URL to a PostgreSQL database" in bot.log
    assert stub.count() == 0 and list(bot.directory.glob("*.db*")) == []


@pytest.mark.thorough
async def test_a_restart_loop_cannot_use_up_the_days_logins(stub, unstarted):
    stub.gateway.logins = 990
    bot = unstarted()
    await bot.start(wait=False)
    await until(lambda: "this one waits 8640 seconds" in bot.log, "the warning")

    assert await bot.stop() == 0
    assert stub.gateway.logins == 990


@pytest.mark.parametrize("stage", first(1, ["serving", "importing", "get_commands"]))
async def test_sigterm_stops_it_cleanly_however_early_and_often(stub, unstarted, stage):
    bot = unstarted()
    held = stub.faults.delay(60, "get_commands", times=stage == "get_commands")
    await bot.start(wait=stage == "serving")
    if held.times:
        await held.struck(within=60)
    while not bot.catches(signal.SIGTERM):  # noqa: ASYNC110
        await asyncio.sleep(0.005)

    exit_status = asyncio.create_task(bot.exited())
    while not exit_status.done():
        bot.signal(signal.SIGTERM)
        await asyncio.sleep(0.005)
    assert exit_status.result() == 0
    assert not re.search("Traceback|WARNING|ERROR", bot.log)


@pytest.mark.thorough
async def test_a_move_in_hand_is_finished_and_logged_without_any_secret(stub, unstarted):
    channel = stub.add_guild().add_channel()
    ann, bot = channel.guild.add_member("Ann"), unstarted(LOG_LEVEL="DEBUG")
    await bot.start()
    lobby = await channel.next_message(after=stub.run(ann, channel, "/drops new"), button="Start")
    await under_more(stub, ann, lobby, "Add guest")
    await channel.until(lambda: "Guest" in lobby.content, 10, "the guest")
    board = await channel.next_message(after=stub.press(ann, lobby, "Start"), button="Row 2")
    held = stub.faults.delay(0.3, "create_message")
    stub.press(ann, board, "Row 2")
    await held.struck()

    assert await bot.stop() == 0
    with closing(sqlite3.connect(bot.directory / "games.db")) as database:
        key, deal, salt, outbox = database.execute(
            "SELECT key, deal, salt, outbox FROM games"
        ).fetchone()
    assert channel.newest("Row 2") is not board
    assert json.loads(outbox) == []
    assert f"Game {key}, move 1: row 2" in bot.log
    cards = [card["bunny"] for card in unpack(deal)["deck"] if "bunny" in card]
    secrets = [bot.token, salt, *stub.interactions, *cards, str(deal)[2:20], deal.hex()[:20]]
    assert [word for word in secrets if re.search(rf"\b{re.escape(word)}", bot.log)] == []
