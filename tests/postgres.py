"""A throwaway PostgreSQL server, and a fixture that runs a test on both kinds of database.

To use it, in a conftest: `from tests.postgres import database_url  # noqa: F401`.
PostgreSQL takes part only with TEST_POSTGRES=1, and then a missing server is a failure.
"""

import atexit
import os
import shutil
import socket
import subprocess
import tempfile
from functools import cache
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest

ENABLED = os.environ.get("TEST_POSTGRES") == "1"
KINDS = ("sqlite", "postgres") if ENABLED else ("sqlite",)
USER, PASSWORD = "bunny", "carrot-cake-7"

needs_postgres = pytest.mark.skipif(not ENABLED, reason="set TEST_POSTGRES=1 to start PostgreSQL")


def _programs():
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    initdb = max(debian, key=lambda path: float(path.parts[-3]), default=shutil.which("initdb"))
    if initdb is None:
        raise RuntimeError("PostgreSQL is not installed; on Debian, apt-get install postgresql")
    return Path(initdb).resolve().parent


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Postgres:
    """A cluster of its own on 127.0.0.1. As a context manager, it is started and then removed.

    Keywords are server settings, such as `fsync="off"`. Every call blocks until it is done.
    """

    def __init__(self, **settings):
        self._programs = _programs()
        self._folder = Path(tempfile.mkdtemp(prefix="bunnybot-postgres-"))
        self._data = self._folder / "data"
        self._numbers = count(1)
        self._owner = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self._owner = {"user": "postgres", "group": "postgres", "extra_groups": []}
            shutil.chown(self._folder, "postgres", "postgres")
        self.port = _free_port()
        self.running = False
        password = self._folder / "password"
        password.write_text(PASSWORD)
        password.chmod(0o644)
        options = ("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync")
        self._run("initdb", "-D", self._data, "-U", USER, f"--pwfile={password}", *options)
        settings |= {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
        }
        with (self._data / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.remove()

    def start(self):
        self._run("pg_ctl", "start", "--wait", "-D", self._data, "-l", self._folder / "log")
        self.running = True

    def stop(self, *, abrupt=False):
        """An abrupt stop writes no checkpoint, so the next start recovers as from a crash."""
        if self.running:
            mode = "immediate" if abrupt else "fast"
            self._run("pg_ctl", "stop", "--wait", "-D", self._data, "-m", mode)
            self.running = False

    def restart(self, *, abrupt=False):
        self.stop(abrupt=abrupt)
        self.start()

    def remove(self):
        self.stop(abrupt=True)
        shutil.rmtree(self._folder, ignore_errors=True)

    def install(self, file):
        """Give the server a private copy of a file, such as server.key."""
        copy = Path(shutil.copy(file, self._data))
        copy.chmod(0o600)
        if self._owner:
            shutil.chown(copy, "postgres", "postgres")

    def new_database(self):
        """The URL of an empty database, as hosts hand them out."""
        name = f"games{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name}")
        return self.url(name)

    def url(self, database, user=USER, password=PASSWORD):
        login = f"{user}:{quote(password, safe='')}"
        return f"postgres://{login}@127.0.0.1:{self.port}/{database}?sslmode=disable"

    def sql(self, statement, url=None):
        """What psql prints for a statement."""
        return self._run("psql", "-XAtq", "-c", statement, url or self.url("postgres")).strip()

    def dump(self, url):
        """The whole database, as SQL."""
        lines = self._run("pg_dump", url).splitlines()
        return "\n".join(line for line in lines if not line.startswith(("\\restr", "\\unrestr")))

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, *map(str, arguments)],
            cwd=self._folder,
            env={"PATH": os.defpath, "LC_ALL": "C"},  # a developer's PGHOST must not apply
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            **self._owner,
        )
        if done.returncode:
            log = self._folder / "log"
            tail = log.read_text()[-1_000:] if log.exists() else ""
            raise RuntimeError(f"{program} failed: {done.stderr}{tail}")
        return done.stdout


@cache
def shared_server():
    """One server for the whole run. A test that stops its server makes a `Postgres` of its own."""
    server = Postgres(fsync="off")
    atexit.register(server.remove)
    server.start()
    return server


def new_url(kind, folder, name="games"):
    """An empty database of this kind."""
    return f"sqlite:///{folder / name}.db" if kind == "sqlite" else shared_server().new_database()


@pytest.fixture(params=KINDS)
def database_url(request, tmp_path):
    return new_url(request.param, tmp_path)
