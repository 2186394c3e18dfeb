"""What the commands share: the version, the log, and errors at the start."""

import socket
import subprocess
import sys
from importlib.metadata import version

LOGGING = """
import logging
from bot.cli.serving import start_logging
token = "a-long-" + "token"
start_logging("INFO", token, "bot", None)
try:
    raise ValueError(f"{token} postgres://me:{'bot'}@host")
except ValueError:
    logging.getLogger("discord").exception("scope=bot")
"""


def test_the_version_is_the_installed_one(bunnybot):
    assert bunnybot("--version") == (0, f"bunnybot {version('bunnybot')}\n", "")


def test_a_librarys_traceback_is_logged_without_secrets_and_with_its_ordinary_words():
    log = subprocess.run([sys.executable, "-c", LOGGING], capture_output=True, text=True).stderr
    assert "scope=bot" in log and "ValueError: [secret] postgres://me:[secret]@host" in log


def test_the_playground_names_a_busy_port(bunnybot):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = bunnybot("demo", "--port", port)
    assert run.code == 1 and f"Port {port} is in use" in run.err
