"""SimCord's preview shows one channel. This adds its threads, local links and a way to tomorrow.

Every use of SimCord's private parts is here, in `page.js` and in `edits.toml`, so the demo extra
allows one minor version only. `tests/cli/test_playground*.py` fail when one of them changes.
"""

import asyncio
import tomllib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.resources import files
from io import BytesIO
from typing import Any, ClassVar

import simcord
from aiohttp import web
from PIL import Image
from simcord.backend.cdn import CdnStore
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

PICTURES_KEPT = 200

_OUR_FILES = {"/page.js": "application/javascript", "/page.css": "text/css"}
EDITS = tomllib.loads(files(__package__).joinpath("edits.toml").read_text("utf-8"))


class Site(PreviewServer):
    """Takes the place of a preview's own web server. Make it before the preview is entered."""

    _STATIC_FILES: ClassVar = PreviewServer._STATIC_FILES | dict.fromkeys(_OUR_FILES, "")

    def __init__(
        self, preview: simcord.Preview, port: int, language_in: Callable[[int], Awaitable[str]]
    ) -> None:
        """`language_in` gives a channel's language, in which its times are then written."""
        super().__init__(preview, port)
        preview._server = self
        preview._media_worker = _RememberingMediaWorker()
        self._env: simcord.Env = preview.env
        self._env.backend.cdn = _MeasuringCdn()
        self._home = preview.channel
        self._language_in = language_in
        self._busy = asyncio.Lock()
        """SimCord turns away an operation that overlaps another, so each waits here."""

    async def pass_time(self, seconds: float) -> None:
        async with self._busy:
            requests = len(self._env.http_requests)
            with suppress(TimeoutError):  # the bot is still busy, and the next step carries on
                await self._env.advance_time(seconds)
            self.preview.capture_time = self._env.now()
            before = self.preview.locale
            self.preview.locale = await self._language_in(self.preview.channel.id)
            if self.preview.locale != before or len(self._env.http_requests) != requests:
                await self.preview.refresh()

    def _channels(self) -> dict[str, simcord.ChannelHandle]:
        return {str(channel.id): channel for channel in (self._home, *self._home.threads)}

    def _turn_to(self, channel_id: object) -> None:
        self.preview.channel = self._channels().get(str(channel_id), self._home)

    async def _static(self, request: web.Request) -> Any:
        if content_type := _OUR_FILES.get(request.path):
            body = files(__package__).joinpath(request.path[1:]).read_bytes()
            return web.Response(body=body, content_type=content_type)
        response = await super()._static(request)
        for edit in EDITS.get(request.path, ()):
            response.text = response.text.replace(edit["said"], edit["instead"])
        return response

    async def _pages(self, request: web.Request) -> Any:
        """Open a page on the channel and member that its address names, at the newest message."""
        if not self._authorized(request):
            raise web.HTTPUnauthorized
        async with self._busy:
            self._turn_to(request.query.get("channel"))
            if first := self.preview._python:  # a new page starts where this one stands
                first.target_id = first.window_end_id = None
            viewers = {str(viewer.id): viewer.id for viewer in self.preview.viewers}
            page = self.preview._open_page(viewers.get(request.query.get("viewer", "")))
            return web.json_response(self.preview._page_payload(page))

    async def _action(self, request: web.Request) -> Any:
        """SimCord's routes cannot be added to, so the requests of `page.js` come here too."""
        if not self._authorized(request):
            raise web.HTTPUnauthorized
        if "skip-a-day" in request.query:
            for _ in range(24):  # each step has its own time limit
                await self.pass_time(3600)
            return web.json_response({})
        if "skip-ten-minutes" in request.query:
            await self.pass_time(600)
            return web.json_response({})
        if "channels" in request.query:
            channels = [[key, channel.name] for key, channel in self._channels().items()]
            return web.json_response({"channels": channels, "now": self._env.now().isoformat()})
        async with self._busy:
            if page := self.preview._pages.get(request.headers.get("X-Simcord-Context", "")):
                self._turn_to(page.channel_id)
            return await super()._action(request)


class _MeasuringCdn(CdnStore):
    """Gives a picture's size with its attachment, as Discord does."""

    def store_attachment(
        self,
        attachment_id: int,
        channel_id: int,
        filename: str,
        data: bytes,
        description: str | None,
    ) -> dict[str, Any]:
        stored = super().store_attachment(attachment_id, channel_id, filename, data, description)
        with suppress(OSError), Image.open(BytesIO(data), formats=("PNG", "GIF")) as image:
            stored["width"], stored["height"] = image.size
        return stored


class _RememberingMediaWorker(MediaWorker):
    """At each change of viewer, SimCord would check every picture again, a process for each."""

    def __init__(self) -> None:
        super().__init__()
        self._checked: dict[tuple[int, float | None], Any] = {}

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> Any:
        if still := _as_it_is(blob):
            return still
        checked, picture = self._checked, (hash(blob), media_time)
        checked[picture] = checked.pop(picture, None) or await super()._decode(
            key, blob, media_time
        )
        if len(checked) > PICTURES_KEPT:
            del checked[next(iter(checked))]
        return checked[picture]


def _as_it_is(blob: bytes) -> MediaInfo | None:
    """A still picture needs no process to encode it again: the browser can show it."""
    with suppress(OSError), Image.open(BytesIO(blob), formats=("PNG", "WEBP")) as image:
        if image.format and not getattr(image, "is_animated", False):
            width, height = image.size
            kind, size = Image.MIME[image.format], width * height * 4
            return MediaInfo(
                image.format, width, height, 1, size, blob, kind, capture=blob, poster=blob
            )
    return None
