"""The seal that is posted before the first move, and the record that opens it."""

import hashlib
import json
import re

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from tests.club import said
from tests.days import moves_made, stored

DEAL = ("deck", "mode", "lengths", "path", "garden", "rolls")


def seals(club):
    return [s for m in club.messages() for s in re.findall(r"\b[0-9a-f]{64}\b", m.content)]


def replay(record, tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record))
    return CliRunner().invoke(app, ["replay", str(path)])


@pytest.mark.parametrize(("game", "secret"), [("drops", "deck"), ("happy", "garden")])
async def test_the_posted_seal_is_the_hash_of_the_exported_salt_and_deal(
    club, tmp_path, game, secret
):
    await club.start(game, players=(club.ann,), computers=1)
    (seal,) = seals(club)
    assert seal in club.messages()[-2].content  # before any board, and so before any move
    assert "has been finished" in said(await club.run(club.ann, f"{game} export"))
    await club.finish()
    record = await club.exported(game)
    deal = {key: record[key] for key in DEAL if key in record}
    text = json.dumps(deal, sort_keys=True, separators=(",", ":"))
    assert hashlib.sha256(f"{record['salt']}\n{text}".encode()).hexdigest() == seal
    assert record["seal"] == seal and seals(club) == [seal]
    assert not any(record["salt"] in message.content for message in club.channel.history())

    assert replay(record, tmp_path).exit_code == 0
    for part in ("salt", secret):
        forged = replay(record | {part: record[part][::-1]}, tmp_path)
        assert forged.exit_code != 0 and "seal" in forged.stderr.rpartition("game.json")[2]


async def test_nobody_moves_until_the_seal_is_posted(club):
    await club.lobby("happy", players=(club.ann,), computers=1)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await club.press(club.ann, "Start")
    await club.run(club.ann, "happy roll")
    await club.wait(60)
    assert seals(club) == [] and await moves_made(club) == 0
    club.env.backend.faults.clear()
    await club.wait(60)
    assert len(seals(club)) == 1 and club.mover() is club.ann


async def test_a_typed_move_cannot_overtake_the_seal(club):
    await club.lobby("happy", players=(club.ann,))
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.press(club.ann, "Start")
    assert "seal" in said(await club.run(club.ann, "happy roll"))
    assert await moves_made(club) == 0


async def test_every_game_has_a_salt_of_its_own(club):
    second = club.guild.create_text_channel("second")
    for channel in (club.channel, second):
        await club.start(channel=channel)
    first, other = await stored(club), await stored(club, second)
    assert first.salt != other.salt and len(bytes.fromhex(first.salt)) >= 16
