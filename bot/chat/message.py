"""A message before it meets discord.py."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.chat.buttons import Controls
from bot.tables.table import Table
from bot.text.markup import clip

MAX_CONTENT = 2_000
MAX_ALT_TEXT = 1_024


class Upload(NamedTuple):
    name: str
    data: bytes
    alt_text: str | None = None


@dataclass(frozen=True)
class Message:
    content: str
    controls: Controls | None = None
    upload: Upload | None = None
    notify: Sequence[int] = ()
    """The only accounts that a mention in `content` may notify."""

    def _files(self) -> list[discord.File]:
        # Made afresh for each attempt: a file that is sent twice uploads nothing.
        if self.upload is None:
            return []
        name, data, alt_text = self.upload
        return [
            discord.File(BytesIO(data), name, description=alt_text and clip(alt_text, MAX_ALT_TEXT))
        ]

    def for_sending(self) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.notify]
        parts = {
            "content": clip(self.content, MAX_CONTENT),
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users),
            "view": self.controls and self.controls.view(),
            "files": self._files(),
        }
        return {name: value for name, value in parts.items() if value}

    def for_editing(self) -> dict[str, Any]:
        return {
            "content": clip(self.content, MAX_CONTENT),
            "view": self.controls and self.controls.view(),
            "attachments": self._files(),
        }


def split(text: str) -> list[str]:
    """Long text as several messages, broken between lines."""
    pages: list[str] = []
    for line in text.split("\n"):
        if pages and len(pages[-1]) + len(line) < MAX_CONTENT:
            pages[-1] += f"\n{line}"
        else:
            pages.append(line)
    return pages


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>"


def stamp(moment: datetime, style: str = "R") -> str:
    """A time that Discord shows in each reader's own zone."""
    return f"<t:{int(moment.timestamp())}:{style}>"


def link(table: Table) -> str:
    """To the table's current message, or else its channel."""
    channel = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
    return f"{channel}/{table.message_id}" if table.message_id else channel
