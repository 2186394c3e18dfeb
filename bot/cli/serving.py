"""Running the bot as a process: settings, logs, signals and start-up errors."""

import asyncio
import logging
import os
import signal
import sys

import discord
from pydantic import ValidationError

from bot.app import create_bot
from bot.chat import places
from bot.config import Settings
from bot.engine.errors import Refusal
from bot.storage.address import parse_address, sqlite_file
from bot.storage.database import DatabaseDown

log = logging.getLogger("bot")

NO_TOKEN = (
    "DISCORD_TOKEN is not set. Put the bot's token in the environment or in .env "
    "(docs/hosting.md shows where to get one), or try `bunnybot demo`, which needs none."
)
REFUSED_TOKEN = (
    "Discord refused DISCORD_TOKEN. In the Developer Portal, open your application's Bot page, "
    "press Reset Token and use the new one."
)
WIPED_DISK = (
    "THIS HOST WIPES ITS DISK AT EVERY RESTART, AND EVERY GAME IN SQLITE WITH IT. "
    "Set DATABASE_URL to a PostgreSQL database, or to a file on a persistent volume."
)
# Heroku, Render, Railway, Fly.io and Cloud Run.
_HOSTS_THAT_WIPE = ("DYNO", "RENDER", "RAILWAY_ENVIRONMENT_ID", "FLY_APP_NAME", "K_SERVICE")
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        problems = (
            f"{'.'.join(map(str, e['loc'][:1])).upper() or 'Settings'}: {e['msg']}"
            for e in invalid.errors()
        )
        raise Refusal("; ".join(problems).replace("Value error, ", "")) from None


def token_of(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise Refusal(NO_TOKEN)
    if not token.isascii() or not token.isprintable():
        raise Refusal(REFUSED_TOKEN)
    return token.removeprefix("Bot ")


def disk_is_wiped(settings: Settings) -> bool:
    on_file = sqlite_file(parse_address(settings.database_url)) is not None
    return on_file and any(name in os.environ for name in _HOSTS_THAT_WIPE)


class _Discreet(logging.Formatter):
    """Blanks secrets wherever they turn up, a library's traceback included."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[secret]")
        return text


def start_logging(level: str, *secrets: str | None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet([secret for secret in secrets if secret]))
    # Libraries stay at INFO or above: their debug lines hold payloads, and so hidden cards.
    logging.basicConfig(level=max(logging.INFO, getattr(logging, level)), handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    log.setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C, however often they come."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def heed(*_: object) -> None:
        # Unlike a handler, this lasts while the loop and the interpreter shut down.
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        loop.call_soon_threadsafe(stop.set)

    for number in _STOP_SIGNALS:
        signal.signal(number, heed)
    return stop


async def serve(settings: Settings) -> None:
    token = token_of(settings)
    start_logging(settings.log_level, token, parse_address(settings.database_url).password)
    if disk_is_wiped(settings):
        log.warning(WIPED_DISK)
    # The thread that draws must hand the interpreter back to the loop promptly.
    sys.setswitchinterval(0.001)
    client = create_bot(settings)
    client.desk.workers.use_processes()

    async def run() -> None:
        await client.login(token)
        log.info("Invite Bunnybot to a server: %s", client.invite_link)
        await client.connect()

    running, stopping = asyncio.create_task(run()), asyncio.create_task(stop_signal().wait())
    try:
        await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
    except discord.LoginFailure:
        raise Refusal(REFUSED_TOKEN) from None
    except DatabaseDown as error:
        raise Refusal(f"Cannot use the database in DATABASE_URL: {error}") from None
    except (*places.FAILURES, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        raise Refusal(f"Cannot start: {error}") from None
    finally:
        if not client.is_ready():
            running.cancel()
        await client.close()
        running.cancel()
        stopping.cancel()
        await asyncio.gather(running, stopping, return_exceptions=True)
    log.info("Stopped")
