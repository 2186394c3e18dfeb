"""The private parts of SimCord whose loss the browser would not show at once."""

from importlib.resources import files
from inspect import signature

import pytest
from simcord.preview._media import MediaWorker
from simcord.preview._server import PreviewServer

from bot.cli.playground.site import EDITS


@pytest.mark.parametrize("path", EDITS)
def test_simcords_page_still_says_what_we_replace(path):
    file = files("simcord.preview") / "static" / PreviewServer._STATIC_FILES[path]
    assert {file.read_text("utf-8").count(edit["said"]) for edit in EDITS[path]} == {1}


def test_simcord_still_checks_pictures_where_we_remember_them():
    assert list(signature(MediaWorker._decode).parameters) == ["self", "key", "blob", "media_time"]
