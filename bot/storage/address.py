"""Turning DATABASE_URL, as hosts hand it out, into an address that SQLAlchemy takes."""

from importlib.util import find_spec
from pathlib import Path

import sqlalchemy as sa

from bot.engine.errors import Refusal, quoted

_EXAMPLES = "Use sqlite:///bunnybot.db or postgres://user:password@host/database."


def parse_address(text: str) -> sa.URL:
    try:
        url = sa.make_url(text.strip())
    except (sa.exc.ArgumentError, ValueError):
        # The text may hold a password, so it is not repeated.
        raise Refusal(f"DATABASE_URL is not a database address. {_EXAMPLES}") from None
    kind = url.get_backend_name().lower()
    if kind == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise Refusal(f"DATABASE_URL must name a file, or games would be lost. {_EXAMPLES}")
        return url.set(drivername="sqlite+aiosqlite")
    if kind not in ("postgres", "postgresql"):
        raise Refusal(f"DATABASE_URL names {quoted(kind)}, which is not supported. {_EXAMPLES}")
    if find_spec("asyncpg") is None:
        raise Refusal('PostgreSQL needs the postgres extra: run pip install ".[postgres]".')
    query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
    query.pop("channel_binding", None)
    return url.set(drivername="postgresql+asyncpg", query=query)


def sqlite_file(url: sa.URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None
