"""Running the bot as a process: a log that holds no secret, signals, and errors at the start."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack

import discord

from bot.app import create_bot
from bot.chat import failures
from bot.chat.rate_limits import block_in, explain_block
from bot.cli.health_port import health_port
from bot.cli.settings import REFUSED_TOKEN, require_lasting_database, token_of
from bot.config import Settings
from bot.engine.errors import Refusal
from bot.storage.address import describe, parse_address
from bot.storage.database import DatabaseDown

log = logging.getLogger("bot")

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)
_WORDLIKE = 8
"""A password shorter than this may be an ordinary word, so it is blanked only in an address."""


class _Discreet(logging.Formatter):
    """Blanks secrets wherever they turn up, a library's traceback included."""

    def __init__(self, secrets: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._secrets = secrets

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            form = ":{}@" if len(secret) < _WORDLIKE else "{}"
            text = text.replace(form.format(secret), form.format("[secret]"))
        return text


def start_logging(level: str, *secrets: str | None) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet([secret for secret in secrets if secret]))
    # Libraries stay at INFO or above: their debug lines hold payloads, and so hidden cards.
    logging.basicConfig(level=max(logging.INFO, getattr(logging, level)), handlers=[handler])
    logging.getLogger("alembic").setLevel(logging.WARNING)
    logging.getLogger("bot").setLevel(level)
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


async def _spare_logins(client: discord.Client) -> None:
    """Discord resets a token that uses up a day's logins, as a bot in a restart loop would."""
    advised_shards, _, limit = await client.http.get_bot_gateway()
    if limit["remaining"] < limit["total"] / 10:
        starts_left = limit["remaining"] // (client.shard_count or advised_shards)
        seconds = limit["reset_after"] / 1000 / max(starts_left, 1)
        log.warning(
            "Discord allows only %d more logins today, so this one waits %d seconds. "
            "Look for what keeps restarting the bot.",
            *(limit["remaining"], seconds),
        )
        await asyncio.sleep(seconds)


async def serve(settings: Settings) -> None:
    token, url = token_of(settings), parse_address(settings.database_url)
    require_lasting_database(settings)
    start_logging(settings.log_level, token, url.password)
    log.info("Games are kept in the %s", describe(url))
    # By default Python goes through every server's objects again and again, holding up presses.
    gc.set_threshold(50_000, 10, 100)
    client = create_bot(settings)
    client.services.workers.use_processes()
    port = AsyncExitStack()

    async def run() -> None:
        if settings.health_port:
            await port.enter_async_context(health_port(client))
        await client.login(token)
        log.info("Invite Bunnybot to a server: %s", client.invite_link)
        await _spare_logins(client)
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
    except (*failures.FAILURES, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        seconds: float | None = client.services.gateway.gate.blocked_for
        if isinstance(error, discord.HTTPException):  # the gate has not seen the login
            seconds = seconds or block_in(error.status, error.response.headers)
        if seconds:
            raise Refusal(f"Cannot start: {explain_block(seconds)}") from None
        message = f"Cannot start: {error}."
        if settings.discord_api_base:
            message += " Check DISCORD_API_BASE, such as http://127.0.0.1:8080/api/v10."
        raise Refusal(message) from None
    finally:
        if not client.is_ready():
            running.cancel()
        await port.aclose()
        await client.close()
        running.cancel()
        stopping.cancel()
        await asyncio.gather(running, stopping, return_exceptions=True)
    log.info("Stopped")
