"""The operator's settings as the commands read them, and what can be wrong with them."""

import os
import re
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bot import config
from bot.config import Settings
from bot.engine.errors import Refusal
from bot.storage.address import parse_address, sqlite_file
from bot.text.decoding import decode_file

NO_TOKEN = (
    "DISCORD_TOKEN is not set. Put the bot's token in the environment or in .env "
    "(docs/hosting.md shows where to get one), or try `bunnybot demo`, which needs none."
)
REFUSED_TOKEN = (
    "Discord refused DISCORD_TOKEN. In the Developer Portal, open your application's Bot page, "
    "press Reset Token and use the new one. The Client Secret on the OAuth2 page is not a token."
)
# What is pasted in a token's place. Resetting the token would mend none of these.
_NOT_TOKENS = {
    r"[\"'`“”‘’]": "has a quote in it. Remove the quotes, or close them.",
    r"\s#": "has a comment after it. Put the comment on a line of its own.",
    r"=.*\.": "has an equals sign in it. Give only the token as its value.",
    r"^[<$%{]": "holds a placeholder. Put the token itself there, without brackets.",
    r"^https?:": "holds a link. The token is on the Bot page of the Developer Portal.",
    r"^\d{17,20}$": "holds the Application ID. The token is on the Bot page.",
    r"^[0-9a-f]{64}$": "holds the Public Key. The token is on the Bot page.",
    r"\s": "has a space or a line break in it. Paste it again, in one piece.",
    r"[^!-~]": "has a character that no token has, perhaps an invisible one. Paste it again.",
}
WIPED_DISK = "This host wipes its disk at every restart, and every game in SQLite with it."
KEEP_GAMES = "Set DATABASE_URL to a PostgreSQL database, or to a file on a persistent volume."
# Heroku, Render, Railway, Fly.io and Cloud Run.
_HOSTS_THAT_WIPE = ("DYNO", "RENDER", "RAILWAY_ENVIRONMENT_ID", "FLY_APP_NAME", "K_SERVICE")


def _check_folder() -> None:
    """As after `sudo -u` in one's own home. Nobody can tell whether it holds a `.env`."""
    if not os.access(config.ENV_FILE.parent, os.X_OK):
        folder = config.ENV_FILE.absolute().parent
        closed = next(each for each in (folder, *folder.parents) if os.access(each, os.F_OK))
        raise Refusal(
            f"This user cannot enter the folder {closed}, which belongs to {_owner(closed)}. "
            "Change to the bot's own folder, or give this one to the bot's user."
        )


def _owner(path: Path) -> str:
    try:
        return path.owner()
    except KeyError:  # a container does not know its host's users
        return f"user {path.stat().st_uid}"


def _check_env_file() -> None:
    """python-dotenv skips or misnames a line that is wrong, and a default would take its place."""
    file, names = config.ENV_FILE, "|".join(Settings.model_fields)
    if not file.is_file():
        return
    content = decode_file(file.read_bytes()).text
    if "\0" in content.rstrip("\0") or content.startswith("{\\rtf"):
        raise Refusal(f"{file} is not plain text, or is damaged. Save it as plain text in UTF-8.")
    for entry in parse_stream(StringIO(content, newline=None)):
        text, line = entry.original
        key = "" if entry.key is None else entry.key.lower()
        name = re.search(rf"\b({names})\b", text if entry.error else key, re.IGNORECASE)
        if name is None or key in Settings.model_fields:
            continue
        before = text[: text.lower().index(name[1].lower())]
        line += before.count("\n")
        if re.search(r"[\"'`“„‘«]$", before):
            raise Refusal(
                f"{file}: line {line} has a quote before {name[1].upper()}. Remove the quotes: "
                "only the value, after the equals sign, may have them."
            )
        raise Refusal(
            f"{file}: line {line} cannot be read. Write it as {name[1].upper()}=value, "
            "and close any quotes."
        )


def load_settings() -> Settings:
    _check_folder()
    _check_env_file()
    try:
        return Settings()
    except ValidationError as invalid:
        raise Refusal("; ".join(map(_problem, invalid.errors()))) from None


def _problem(error: ErrorDetails) -> str:
    name = str(error["loc"][0]).upper() if error["loc"] else "Settings"
    # Docker passes a comment on as a part of the value.
    if error["loc"] and error["type"] != "string_too_long" and "#" in str(error["input"]):
        return f"{name}: it has a comment after it; put the comment on a line of its own"
    return f"{name}: {error['msg'].removeprefix('Value error, ')}"


def token_of(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise Refusal(f"{NO_TOKEN} {_why_no_env_file()}".rstrip())
    token = re.sub(r"(?i)^bot +", "", token)
    for pattern, cause in _NOT_TOKENS.items():
        if re.search(pattern, token):
            raise Refusal(f"DISCORD_TOKEN {cause}")
    return token


def _why_no_env_file() -> str:
    file = config.ENV_FILE
    if file.is_dir():
        return f"{file} is a folder, which Docker makes when it mounts a file that is missing."
    if not file.exists() and (saved_as := file.with_name(".env.txt")).exists():
        return f"{saved_as} is not read: rename it to .env."
    return ""


def disk_is_wiped(settings: Settings) -> bool:
    on_file = sqlite_file(parse_address(settings.database_url)) is not None
    return on_file and any(name in os.environ for name in _HOSTS_THAT_WIPE)


def require_lasting_database(settings: Settings) -> None:
    """A file that DATABASE_URL names may be on a volume that lasts. The default is not."""
    if disk_is_wiped(settings) and "database_url" not in settings.model_fields_set:
        raise Refusal(f"{WIPED_DISK} {KEEP_GAMES}")
