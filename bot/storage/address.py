"""Turning DATABASE_URL, as hosts hand it out, into an address that SQLAlchemy takes."""

import os
import re
import sqlite3
import ssl
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlencode

import sqlalchemy as sa

from bot.engine.errors import Refusal, quoted

MAX_LENGTH = 4_000
OLDEST_SQLITE = (3, 30)
"""For FILTER and NULLS LAST. Debian 11 has 3.34, which lacks RETURNING and DROP COLUMN."""

_EXAMPLES = "Use sqlite:///bunnybot.db or postgres://user:password@host/database."
# A pasted password may hold a bare @. It runs up to the one that a host and a database follow.
_LOGIN = re.compile(r"(postgres[\w+]*://[^:/]*:)(.*?)(@[^@/?]*(?:/[^@?]*)?(?:\?\w+=.*)?)", re.I)

_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_SSL_SYNONYMS = {"true": "require", "no-verify": "require", "false": "disable"}
_KEYWORDS = ("host", "port", "user", "password", "target_session_attrs")
# asyncpg reads these only from an address of its own.
_IN_DSN = ("sslrootcert", "sslcert", "sslkey", "sslcrl", "application_name", "options")
# Meant for other drivers.
_IGNORED = ("channel_binding", "connect_timeout", "gssencmode", "pgbouncer", "supa")


def parse_address(text: str) -> sa.URL:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"DATABASE_URL is longer than the limit of {MAX_LENGTH:,} characters.")
    text = text.strip().strip("\"'")
    if login := _LOGIN.fullmatch(text):
        text = login[1] + login[2].replace("@", "%40") + login[3]
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        # The text may hold a password, so it is not repeated.
        raise Refusal(f"DATABASE_URL is not a database address. {_EXAMPLES}") from None
    kind = url.get_backend_name().lower()
    if kind == "sqlite":
        if url.host or not url.database or url.database == ":memory:" or "uri" in url.query:
            raise Refusal(f"DATABASE_URL must name a file, or games would be lost. {_EXAMPLES}")
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise Refusal(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Bunnybot needs "
                f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Upgrade it, or use PostgreSQL."
            )
        # Options are dropped, since the bot sets SQLite's itself.
        path = os.path.expanduser(url.database)  # noqa: PTH111 (Path raises for an unknown user)
        if os.path.isdir(path):  # noqa: PTH112 (Path raises for a name that is too long)
            raise Refusal(
                f"DATABASE_URL names {path}, which is a folder and not a file. Docker makes one "
                "when it mounts a file that is missing: remove it, and mount the folder around it."
            )
        return url.set(drivername="sqlite+aiosqlite", database=path, query={})
    if kind not in ("postgres", "postgresql"):
        raise Refusal(f"DATABASE_URL names {quoted(kind)}, which is not supported. {_EXAMPLES}")
    if find_spec("asyncpg") is None:
        raise Refusal("PostgreSQL needs the postgres extra: run pip install asyncpg.")
    query = _for_asyncpg(url)
    port = query.get("port", str(url.port or 0))
    if not re.fullmatch("[0-9]{1,5}", port) or int(port) > 65_535:
        raise Refusal("In DATABASE_URL, the port must be a number up to 65535.")
    return url.set(drivername="postgresql+asyncpg", query=query)


def _for_asyncpg(url: sa.URL) -> dict[str, str]:
    keywords, in_dsn = {}, {}
    for name, (*_, value) in url.normalized_query.items():
        if name in ("sslmode", "ssl"):
            keywords["ssl"] = _SSL_SYNONYMS.get(value.lower(), value.lower())
            if keywords["ssl"] not in _SSL_MODES:
                raise Refusal(f"In DATABASE_URL, sslmode must be one of {', '.join(_SSL_MODES)}.")
        elif (name, value) == ("sslrootcert", "system"):
            in_dsn[name] = ssl.get_default_verify_paths().cafile or value
        elif name in _IN_DSN:
            in_dsn[name] = value
        elif name in _KEYWORDS:
            keywords[name] = value
        elif name not in _IGNORED:
            raise Refusal(f"DATABASE_URL has the unknown option {quoted(name)}. Remove it.")
    return keywords | ({"dsn": f"postgresql://?{urlencode(in_dsn)}"} if in_dsn else {})


def sqlite_file(url: sa.URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def describe(url: sa.URL) -> str:
    """Which database this is, without the login."""
    if file := sqlite_file(url):
        return f"SQLite file {file.absolute()}"
    return f"PostgreSQL database {url.database or url.username} on {url.host or 'this machine'}"
