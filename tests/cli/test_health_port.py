"""HEALTH_PORT, on a real process."""

import asyncio
import re
import resource
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.stub import BotProcess, Stub
from tests.stub.local import under_more

WELL = {"gateway": True, "database": True, "scheduler": True, "workers": True, "discord_api": True}


@pytest.fixture
async def stub():
    async with Stub() as stub:
        yield stub


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as ours:
        yield ours


@pytest.fixture
def port(taken):
    with taken:
        return taken.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await (response.json() if path == "/healthz" else response.text())


async def health_becomes(port, **parts):
    async with asyncio.timeout(30):
        while not parts.items() <= (answer := await get(port, "/healthz"))[1].items():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return answer


async def figures(port):
    _, text = await get(port, "/metrics")
    return {
        (sample.name.removeprefix("bunnybot_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def listening_ports(pid):
    sockets = {str(link.readlink()) for link in Path(f"/proc/{pid}/fd").iterdir()}
    tables = (Path(f"/proc/{pid}/net/{name}") for name in ("tcp", "tcp6"))
    rows = [row.split() for t in tables if t.exists() for row in t.read_text().splitlines()[1:]]
    return [
        int(row[1].rpartition(":")[2], 16)
        for row in rows
        if row[3] == "0A" and f"socket:[{row[9]}]" in sockets
    ]


@pytest.mark.thorough
async def test_healthz_names_the_part_that_is_down_and_closes_with_the_bot(stub, port):
    async with BotProcess(stub, env={"HEALTH_PORT": str(port)}) as bot:
        assert await health_becomes(port, **WELL) == (200, WELL)
        assert listening_ports(bot.pid) == [port]

        stub.network.silence()
        assert (await health_becomes(port, gateway=False))[0] == 503
        stub.network.restore()
        await health_becomes(port, **WELL)

        with closing(sqlite3.connect(bot.directory / "games.db")) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            status, parts = await get(port, "/healthz")
            assert (status, parts["database"]) == (503, False)
        await health_becomes(port, **WELL)

        limits = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, limits[1]))  # as on a full disk
        assert (await health_becomes(port, database=False))[0] == 503
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, limits)
        await health_becomes(port, **WELL)

        down = stub.faults.fail(503, rate=1)
        assert (await health_becomes(port, **WELL | {"discord_api": False}))[0] == 200
        down.cancel()
        block = stub.faults.block_address(3_600)
        await health_becomes(port, **WELL | {"discord_api": False})
        status, parts = await get(port, "/healthz")
        assert (status, block.hits) == (200, 1) and parts["address_blocked_seconds"] > 3_500

        assert await bot.stop() == 0
        assert "Traceback" not in bot.log
    with pytest.raises(aiohttp.ClientConnectorError):
        await get(port, "/healthz")


async def test_metrics_count_what_happened_and_name_nobody(stub, port):
    channel = stub.add_guild().add_channel()
    ann = channel.guild.add_member("Annabel")
    async with BotProcess(stub, env={"HEALTH_PORT": str(port)}):
        opening = stub.run(ann, channel, "/drops new")
        lobby = await channel.next_message(after=opening, button="Start")
        assert (await figures(port))["games", "lobby"] == 1
        await under_more(stub, ann, lobby, "Add guest")
        await channel.until(lambda: "Guest" in lobby.content, 10, "the guest")
        board = await channel.next_message(after=stub.press(ann, lobby, "Start"), button="Row 2")
        stub.faults.fail(429, "create_message")
        held = stub.faults.delay(60, "create_message", after=True)
        await stub.press(ann, board, "Row 2").acknowledged()
        await held.struck()

        found = await figures(port)
        assert (found["games", "lobby"], found["games", "playing"]) == (0, 1)
        for name in ("moves_total", "owed_posts", "rate_limited_total"):
            assert found[name,] == 1, name
        assert found["acknowledge_seconds_count",] == 5
        assert found["post_seconds_count",] >= 3
        daily = await stub.run(ann, channel, "/drops daily").private_reply()
        edits = daily.edits
        await stub.press(ann, daily, "Row 1").acknowledged()
        await channel.until(lambda: daily.edits > edits, 10, "the daily move")
        assert (await figures(port))["moves_total",] == 2
        _, text = await get(port, "/metrics")
        assert not re.search(f"Annabel|{ann.id}|{channel.id}|{channel.guild.id}", text)


@pytest.mark.thorough
async def test_without_the_setting_no_port_is_opened(stub):
    async with BotProcess(stub) as bot:
        assert listening_ports(bot.pid) == []


@pytest.mark.thorough
async def test_a_port_in_use_stops_the_start_before_any_login(stub, taken):
    bot = BotProcess(stub, env={"HEALTH_PORT": str(taken.getsockname()[1])})
    try:
        await bot.start(wait=False)
        assert await bot.exited() == 1
        assert re.search("^bunnybot: .*HEALTH_PORT.*already in use", bot.log, re.MULTILINE)
        assert not re.search("Traceback|Unclosed", bot.log)
        assert stub.count() == 0
    finally:
        await bot.close()
