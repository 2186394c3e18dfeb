"""A message before it meets discord.py. Its texts are translated as it goes out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.chat.buttons import Controls
from bot.chat.internals import ReadyView
from bot.engine.protocol import Json
from bot.text import Text, joined, markup, translate
from bot.text.catalogues import ENGLISH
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
    language: str = ENGLISH
    """A reply gets its reader's."""
    apart: bool = False
    """A reply that leaves a pressed private message as it is, and does not replace it."""
    more_uploads: Sequence[Upload] = ()
    silent: bool = False
    """Its mentions count, but no device rings."""
    components: list[Json] | None = None
    """In place of `controls`, once it is `translated`."""

    def translated(self) -> "Message":
        """As plain data, which another process can hand back cheaply."""
        upload = self.upload and self.upload._replace(alt_text=self._alt_text(self.upload.alt_text))
        return replace(
            self,
            content=translate(self.content, self.language),
            controls=None,
            components=self.controls and self.controls.components(self.language),
            upload=upload,
        )

    def _content(self) -> str:
        return clip(translate(self.content, self.language), MAX_CONTENT)

    def _view(self) -> discord.ui.View | None:
        if self.components is not None:
            return ReadyView(self.components)
        return self.controls and self.controls.view(self.language)

    def _files(self) -> list[discord.File]:
        # Made afresh for each attempt: a file that is sent twice uploads nothing.
        uploads = filter(None, [self.upload, *self.more_uploads])
        return [
            discord.File(BytesIO(data), name, description=self._alt_text(alt_text))
            for name, data, alt_text in uploads
        ]

    def _alt_text(self, text: str | None) -> str | None:
        return text and clip(translate(text, self.language), MAX_ALT_TEXT)

    def for_sending(self) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.notify]
        parts = {
            "content": self._content(),
            "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users),
            "view": self._view(),
            "files": self._files(),
            "silent": self.silent,
        }
        return {name: value for name, value in parts.items() if value}

    def for_editing(self) -> dict[str, Any]:
        return {"content": self._content(), "view": self._view(), "attachments": self._files()}


def fitted(tries: Iterable[Text], language: str) -> Text:
    """The first of these texts that one message holds, or else the last."""
    for text in tries:
        if len(translate(text, language)) <= MAX_CONTENT:
            break
    return text


class Undrawn(NamedTuple):
    """A message, and how to draw its picture. A worker process then needs only `bot.render`."""

    message: Message
    file_name: str
    draw: Callable[[], bytes]
    alt_text: str

    def with_picture(self, png: bytes) -> Message:
        return replace(self.message, upload=Upload(self.file_name, png, self.alt_text))


def split(text: str) -> list[str]:
    """Long text as several messages, broken between lines."""
    pages: list[str] = []
    for line in text.split("\n"):
        if pages and len(pages[-1]) + len(line) < MAX_CONTENT:
            pages[-1] += f"\n{line}"
        else:
            pages.append(line)
    return pages


def small_print(*parts: str | None) -> Text | None:
    said = joined(" · ", parts)
    return markup.small(said) if said else None


def bullet(*parts: str | None) -> Text:
    return markup.bullet(joined(" · ", parts))
