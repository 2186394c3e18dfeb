"""The operator's settings as the commands read them, and what can be wrong with them."""

import os
import re

from dotenv.parser import parse_stream
from pydantic import ValidationError

from bot import config
from bot.config import Settings
from bot.engine.errors import Refusal
from bot.storage.address import parse_address, sqlite_file

NO_TOKEN = (
    "DISCORD_TOKEN is not set. Put the bot's token in the environment or in .env "
    "(docs/hosting.md shows where to get one), or try `bunnybot demo`, which needs none."
)
REFUSED_TOKEN = (
    "Discord refused DISCORD_TOKEN. In the Developer Portal, open your application's Bot page, "
    "press Reset Token and use the new one."
)
WIPED_DISK = "THIS HOST WIPES ITS DISK AT EVERY RESTART, AND EVERY GAME IN SQLITE WITH IT."
KEEP_GAMES = "Set DATABASE_URL to a PostgreSQL database, or to a file on a persistent volume."
# Heroku, Render, Railway, Fly.io and Cloud Run.
_HOSTS_THAT_WIPE = ("DYNO", "RENDER", "RAILWAY_ENVIRONMENT_ID", "FLY_APP_NAME", "K_SERVICE")


def _check_env_file() -> None:
    """python-dotenv skips a line that it cannot read, and a default would take its place."""
    file, names = config.ENV_FILE, "|".join(Settings.model_fields)
    if not file.is_file():
        return
    with file.open(encoding=config.encoding_of(file)) as stream:
        for text, line in (entry.original for entry in parse_stream(stream) if entry.error):
            if name := re.search(rf"\b({names})\b", text, re.IGNORECASE):
                line += text.count("\n", 0, name.start())
                raise Refusal(
                    f"{file}: line {line} cannot be read. Write it as {name[1].upper()}=value, "
                    "and close any quotes."
                )


def load_settings() -> Settings:
    _check_env_file()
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
