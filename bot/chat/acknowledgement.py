"""Acknowledging a command or press, and what can be done with its token only after that.

Most requests wait for their acknowledgement. A move does not: its board is posted while the
acknowledgement is on its way, or, if the board is an edit, is the acknowledgement itself.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

import aiohttp
import discord

from bot.chat import failures
from bot.chat.message import Message
from bot.runtime.metrics import Metrics

log = logging.getLogger(__name__)

_WARY_FOR = 60.0
"""Seconds after a slow acknowledgement in which none carries an edit."""


class Link:
    """How quickly Discord takes acknowledgements."""

    # In seconds. Together they leave half of Discord's three for a plain acknowledgement.
    hold = 0.5
    """How long a move's acknowledgement waits for an edit that it could carry."""
    slow = 1.0

    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._slow_at = -math.inf

    @property
    def is_quick(self) -> bool:
        return time.monotonic() - self._slow_at > _WARY_FOR

    @contextmanager
    def timed(self) -> Iterator[None]:
        began = time.monotonic()
        try:
            yield
        finally:
            self._metrics.acknowledging.observe(took := time.monotonic() - began)
            if took >= self.slow:
                self._slow_at = time.monotonic()


class Acknowledgement:
    """Sent once, however many wait for it."""

    def __init__(self, interaction: discord.Interaction, link: Link) -> None:
        self.interaction = interaction
        self._link = link
        self._task: asyncio.Task[bool] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._carried_edit = False
        self.in_doubt = False
        """Discord had one already, which may have been our own first try."""
        self.follow_up: discord.WebhookMessage | None = None
        """The last one that was meant for everyone."""

    def hold(self) -> None:
        """Send it soon, unless an edit comes first that it can carry."""
        if self._link.is_quick:
            self._timer = asyncio.get_running_loop().call_later(self._link.hold, self.send)
        else:
            self.send()

    def send(self, edit: dict[str, Any] | None = None) -> Awaitable[bool]:
        """Await it before any other use of the token. It raises if it is too late.

        It gives False if another process was first, which is then the one to reply.
        """
        if self._timer:
            self._timer.cancel()
        self._task = self._task or asyncio.create_task(self._send(edit))
        return self._task

    def is_on(self, message_id: int | None) -> bool:
        """Whether that is the pressed message."""
        pressed = self.interaction.message
        return pressed is not None and pressed.id == message_id

    async def edit(self, **parts: Any) -> None:
        """Edit the pressed message, or a command's placeholder."""
        is_unsent = self._task is None
        await self.send(parts)
        if is_unsent and self._carried_edit:
            return
        for file in parts.get("attachments", ()):
            file.reset()  # a failed try may have read it
        await self.interaction.edit_original_response(**parts)

    async def show_privately(self, message: Message) -> None:
        """In place of a command's placeholder or a pressed private message, or as a new one."""
        pressed = self.interaction.message
        if pressed is None or (pressed.flags.ephemeral and not message.apart):
            try:
                await insist(lambda: self.edit(**message.for_editing()))
            except failures.FAILURES as error:
                log.warning("Cannot edit a private message: %s", failures.describe(error))
            else:
                return
        await self.send()
        followup = self.interaction.followup
        await insist(lambda: followup.send(ephemeral=True, **message.for_sending()))

    @property
    def was_made_private(self) -> bool:
        """The last public follow-up, by Discord. `places.why_private` has the causes."""
        return self.follow_up is not None and self.follow_up.flags.ephemeral

    def cancel(self) -> None:
        for pending in (self._timer, self._task):
            if pending:
                pending.cancel()

    async def _send(self, edit: dict[str, Any] | None) -> bool:
        with self._link.timed():
            if edit is not None:
                try:
                    async with asyncio.timeout(self._link.slow):
                        await self.interaction.response.edit_message(**edit)
                except failures.FAILURES as error:
                    if failures.code_of(error) == failures.ALREADY_ACKNOWLEDGED:
                        return False
                    log.info("Cannot acknowledge by an edit: %s", failures.describe(error))
                else:
                    self._carried_edit = True
                    return True
            return await self._defer()

    async def _defer(self) -> bool:
        is_press = self.interaction.type is discord.InteractionType.component
        began, tries = time.perf_counter(), 0

        async def defer() -> None:
            nonlocal tries
            tries += 1
            await self.interaction.response.defer(ephemeral=not is_press, thinking=not is_press)

        try:
            await insist(defer)
        except discord.HTTPException as error:
            if error.code != failures.ALREADY_ACKNOWLEDGED:
                raise
            log.info("An interaction had been acknowledged already")
            # discord.py tries again by itself, a second after a server error.
            self.in_doubt = tries > 1 or time.perf_counter() - began >= 1
            return self.in_doubt
        return True


async def insist(call: Callable[[], Awaitable[object]]) -> None:
    """discord.py does not try again when a connection is reset."""
    try:
        await call()
    except (aiohttp.ClientError, OSError):
        await call()
