"""The seal that is posted before the first move, and the record that opens it."""

import hashlib
import json
import re

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from tests.days import moves_made, stored
from tests.server import buttons, said

SEAL = r"\b[0-9a-f]{64}\b"
DEAL = ("deck", "mode", "lengths", "path", "garden", "rolls")


def seals(server):
    return [s for m in server.messages() for s in re.findall(SEAL, m.content)]


def replay(record, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record))
    return CliRunner().invoke(app, ["replay", str(path)])


@pytest.mark.parametrize(("game", "secret"), [("drops", "deck"), ("happy", "garden")])
async def test_the_seal_is_the_hash_of_the_exported_salt_and_deal(server, tmp_path, game, secret):
    await server.start(game)
    (seal,) = re.findall(SEAL, said(await server.press(server.dee, "Seal")))
    unasked = [seal] if game == "drops" else []  # which is rated
    assert re.findall(SEAL, server.messages()[-2].content) == unasked  # before any board
    assert "not over" in await server.refused(server.ann, "Record")
    await server.finish()
    record = await server.exported()
    deal = {key: record[key] for key in DEAL if key in record}
    text = json.dumps(deal, sort_keys=True, separators=(",", ":"))
    assert hashlib.sha256(f"{record['salt']}\n{text}".encode()).hexdigest() == seal
    assert record["seal"] == seal and seals(server) == unasked
    assert not any(record["salt"] in message.content for message in server.channel.history())

    assert replay(record, tmp_path).exit_code == 0
    for part in ("salt", secret):
        forged = replay(record | {part: record[part][::-1]}, tmp_path)
        assert forged.exit_code != 0 and "seal" in forged.stderr.rpartition("game.json")[2]


async def test_nobody_moves_until_the_seal_is_posted(server):
    await server.lobby()
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await server.press(server.ann, "Start")
    for member in (server.ann, server.bo):
        await server.run(member, "drops take", line="1")
    await server.wait(60)
    assert seals(server) == [] and await moves_made(server) == 0
    server.env.backend.faults.clear()
    await server.wait(60)
    assert len(seals(server)) == 1 and "Row 1" in buttons(server.current())


async def test_a_typed_move_cannot_overtake_the_seal(server):
    await server.lobby()
    server.env.inject_error("POST", "/channels/*/messages", status=503)
    await server.press(server.ann, "Start")
    tries = [await server.run(each, "drops take", line="1") for each in (server.ann, server.bo)]
    assert any("announced" in said(each) for each in tries)
    assert await moves_made(server) == 0


async def test_every_game_has_a_salt_of_its_own(server):
    second = server.guild.create_text_channel("second")
    for channel in (server.channel, second):
        await server.start(channel=channel)
    first, other = await stored(server), await stored(server, second)
    assert first.salt != other.salt and len(bytes.fromhex(first.salt)) >= 16
