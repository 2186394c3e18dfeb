"""Running `bunnybot` through its entry point."""

import sys
from typing import NamedTuple

import pytest

from bot.cli.main import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def bunnybot(monkeypatch, capsys):
    """Runs a command in this process. An error that would be a traceback fails the test."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["bunnybot", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Run(ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def save(tmp_path):
    def write(name, raw):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(raw)
        return path

    return write
