"""A daily try, a practice game and a season that release 1.1.0 left half played go on here."""

import json
import shutil
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.config import Settings
from tests.postgres import KINDS, new_url
from tests.server import buttons, private, said
from tests.shortcuts import first
from tests.storage.databases import file_of, fill
from tests.storage.keep import facts_apart, open_kept_server

STEM = Path(__file__).with_name("half_played") / "0002"


async def play_to_the_end(server, command):
    (message,) = private(await server.run(server.bo, command))
    assert "Round 5 of 8" in message.content
    for _ in range(4):
        message = (await server.bo.click(message, label="Row 1")).response
    return message


@pytest.mark.parametrize(
    ("suffix", "kind"), first(1, [(".sqlite", "sqlite"), (".backup", KINDS[-1])])
)
@pytest.mark.thorough
async def test_all_three_are_played_to_their_end(sqlite_url, tmp_path, shortcuts, suffix, kind):
    notes, url = json.loads(STEM.with_suffix(".json").read_text()), new_url(kind, tmp_path, "kept")
    if suffix == ".sqlite":
        shutil.copy(STEM.with_suffix(suffix), file_of(url))
    else:
        await fill(url, STEM.with_suffix(suffix))
    async with open_kept_server(sqlite_url) as server:
        await server.wait_until(datetime.fromisoformat(notes["now"]) + timedelta(hours=1))
        backend, bo = server.env.backend, server.bo
        for thread_id in notes["threads"]:
            with patch.object(backend, "snowflake", count(thread_id).__next__):
                backend.create_thread(server.channel.id, "Game", backend.bot_user.id)
        server.settings = Settings(database_url=url)
        await server.restart()
        assert json.loads(json.dumps(await facts_apart(server))) == notes["apart"]

        for command in ("drops daily", "drops practice"):
            result = await play_to_the_end(server, command)
            assert "Review for Bo" in said(await bo.click(result, label="Review"))
        for thread in server.channel.threads[2:]:
            await server.run(bo, "bunny board", thread)
            await server.finish(thread)
        assert "Review for Bo" in said(await server.press(bo, "Review", thread))

        (final,) = [m for m in server.messages() if "Next season" in buttons(m)]
        assert "👑" in final.content and final.attachments[0].description.count("games 4.") == 4
        profile = said(await server.run(bo, "bunny stats"))
        assert "Bunny Drops: 4 games" in profile and "Daily deal: 1 game, streak 1" in profile
        (latest,) = private(await server.run(bo, "bunny games", finished=True))
        # The oldest of the four ended before the upgrade.
        assert "Review for Bo" in said(await bo.click(latest, label="Review 4"))
