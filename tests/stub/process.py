"""Running a bot as a real process against the stub. CPU and memory come from Linux's /proc."""

import asyncio
import contextlib
import ipaddress
import os
import re
import signal
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

SERVE = (str(Path(sys.executable).with_name("bunnybot")), "serve")
# Anything else in the tester's environment, such as a real token or a proxy, stays out.
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONPATH")


def bare_bot_command(picture):
    script = Path(__file__).parents[2] / "benchmarks" / "bare_bot.py"
    return (sys.executable, "-P", str(script), str(Path(picture).resolve()))


def require_loopback(base):
    """Only a literal address will do: a name could resolve to anything."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(base)
        if "@" not in parts.netloc and ipaddress.ip_address(parts.hostname).is_loopback:
            return
    raise ValueError(f"DISCORD_API_BASE must be a loopback address, not {base!r}.")


class BotProcess:
    """`async with` starts it, and at the end kills it and removes its scratch directory.

    It can be stopped and started any number of times between. The directory, its SQLite database
    and the log carry over; give a second process `database_url=first.database_url` to share.
    """

    def __init__(
        self, stub, command=SERVE, *, database_url=None, shard_count=None, shard_ids=None, env=None
    ):
        self.stub = stub
        self.command = command
        self.shard_ids = shard_ids
        self.token = None
        self._process = None
        self._env = {name: os.environ[name] for name in INHERITED if name in os.environ}
        self._env |= {"PYTHONUNBUFFERED": "1", "DISCORD_API_BASE": stub.api_base}
        if shard_count is not None:
            self._env["SHARD_COUNT"] = str(shard_count)
        if shard_ids is not None:
            self._env["SHARD_IDS"] = ",".join(map(str, shard_ids))
        self._env |= env or {}
        require_loopback(self._env["DISCORD_API_BASE"])
        self._scratch = tempfile.TemporaryDirectory(prefix="bunnybot-")
        self.directory = Path(self._scratch.name)
        self._log = self.directory / "process.log"
        self._log.touch()
        self.database_url = self._env.setdefault(
            "DATABASE_URL", database_url or f"sqlite:///{self.directory / 'games.db'}"
        )

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, _type, error, _traceback):
        if error:
            error.add_note(self._log_tail())
        await self.close()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def log(self):
        """All that it has written to standard output and error, over all its starts."""
        return self._log.read_text(errors="replace")

    async def start(self, *, wait=True):
        if self.running:
            raise RuntimeError(f"Process {self.pid} is still running.")
        self.token = self._env.get("DISCORD_TOKEN", self.stub.new_token())
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self.command,
                cwd=self.directory,
                env=self._env | {"DISCORD_TOKEN": self.token},
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if wait:
            await self.ready()

    async def ready(self, *, within=60):
        """Wait until all its shards have read their guilds. Raises, with the log, if it exits."""
        shards = asyncio.create_task(
            self.stub.gateway.ready(token=self.token, shards=self.shard_ids, within=within)
        )
        ended = asyncio.create_task(self._process.wait())
        try:
            await asyncio.wait([shards, ended], return_when=asyncio.FIRST_COMPLETED)
            if not shards.done():
                raise RuntimeError(f"The bot exited with {ended.result()}. {self._log_tail()}")
            if shards.exception():
                raise TimeoutError(f"{shards.exception()} {self._log_tail()}")
        finally:
            shards.cancel()
            ended.cancel()

    async def exited(self, *, within=30):
        """Wait for it to end, and return its exit status (minus the signal, if one ended it)."""
        return await asyncio.wait_for(self._process.wait(), within)

    async def stop(self, *, within=30):
        """SIGTERM. If that is not enough in time, SIGKILL and TimeoutError."""
        self.signal(signal.SIGTERM)
        try:
            return await self.exited(within=within)
        except TimeoutError:
            await self.kill()
            raise TimeoutError(f"The bot outlived SIGTERM by {within} s.") from None

    async def kill(self):
        self.signal(signal.SIGKILL)
        return await self.exited()

    def signal(self, number):
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def catches(self, number):
        """Whether it has set a handler for this signal yet."""
        return bool(
            int(re.search(r"SigCgt:\s+(\w+)", self._proc("status"))[1], 16) >> number - 1 & 1
        )

    async def close(self):
        if self.running:
            await self.kill()
        self._scratch.cleanup()

    def cpu_seconds(self):
        """User and system time of all its threads since this start, in steps of 10 ms."""
        fields = self._proc("stat").rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def memory(self, *, peak=False):
        """Resident bytes: now, or the most since this start."""
        field = "VmHWM" if peak else "VmRSS"
        return int(re.search(rf"{field}:\s+(\d+) kB", self._proc("status"))[1]) * 1024

    def _proc(self, name):
        if not self.running:
            raise RuntimeError("The bot is not running.")
        return Path(f"/proc/{self.pid}/{name}").read_text()

    def _log_tail(self):
        return f"The bot's log ends:\n{self.log[-4000:]}"
