"""Acknowledging a command or press, and what can be done with its token only after that.

An answer that is ready in time is the acknowledgement itself, which saves a round trip.
Only one process can acknowledge, so that also decides between two that hear the same request.
"""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.chat import failures
from bot.chat.message import Message
from bot.engine.errors import Refusal
from bot.runtime.metrics import Metrics
from bot.text import phrase

log = logging.getLogger(__name__)

NO_ANSWER = phrase("Discord did not answer me just now. If nothing has happened, please try again.")

_Call = Callable[[], Awaitable[object]]

_WARY_FOR = 60.0
"""Seconds after a slow acknowledgement in which none carries an answer."""


class Link:
    """How quickly Discord takes acknowledgements."""

    # In seconds. Together they leave half of Discord's three for a plain acknowledgement.
    hold = 0.5
    """How long an acknowledgement waits for an answer that it could carry."""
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
        self._carried = False
        self._in_doubt = False
        """Discord had one already, which may have been our own first try."""
        self.needs_claim = True
        """Whether it matters that only one process acts on the request."""
        self.follow_up: discord.WebhookMessage | None = None
        """The last one that was meant for everyone."""

    def hold(self) -> None:
        """Send it soon, unless an answer comes first that it can carry."""
        if self._link.is_quick:
            self._timer = asyncio.get_running_loop().call_later(self._link.hold, self.send)
        else:
            self.send()

    def send(self, answer: _Call | None = None) -> Awaitable[bool]:
        """Await it before any other use of the token. It raises if it is too late.

        It gives False if another process was first, which is then the one to reply.
        """
        if self._timer:
            self._timer.cancel()
        self._task = self._task or asyncio.create_task(self._send(answer))
        return self._task

    async def claim(self) -> None:
        """Wait until this process is the one to act. Raises a Refusal if it may not."""
        if not self.needs_claim:
            return
        if not await asyncio.shield(self.send()):
            raise Refusal("")
        if self._in_doubt and self.interaction.message is None:
            raise Refusal(NO_ANSWER)  # a button cannot move twice, but a command could

    def is_on(self, message_id: int | None) -> bool:
        """Whether that is the pressed message."""
        pressed = self.interaction.message
        return pressed is not None and pressed.id == message_id

    async def edit(self, **parts: Any) -> bool:
        """Edit the pressed message. False if another process has spent the token."""
        if await self._carries(partial(self.interaction.response.edit_message, **parts)):
            return True
        for file in parts.get("attachments", ()):
            file.reset()  # a failed try may have read it
        if is_ours := await self.send():
            await self.interaction.edit_original_response(**parts)
        return is_ours

    async def show_privately(self, message: Message, *, only_if_first: bool = False) -> bool:
        """In place of a pressed private message, or as a new one. False if it was not shown."""
        interaction, pressed = self.interaction, self.interaction.message
        replaces = pressed is not None and pressed.flags.ephemeral and not message.apart

        def answer() -> Awaitable[object]:
            if replaces:
                return interaction.response.edit_message(**message.for_editing())
            return interaction.response.send_message(ephemeral=True, **message.for_sending())

        if await self._carries(answer):
            return True
        if not await self.send() and only_if_first:
            return False
        if replaces or pressed is None:  # a command's acknowledgement has left a placeholder
            try:
                await insist(lambda: interaction.edit_original_response(**message.for_editing()))
            except failures.FAILURES as error:
                log.warning("Cannot edit a private message: %s", failures.describe(error))
            else:
                return True
        await insist(lambda: interaction.followup.send(ephemeral=True, **message.for_sending()))
        return True

    @property
    def was_made_private(self) -> bool:
        """The last public follow-up, by Discord. `places.why_private` has the causes."""
        return self.follow_up is not None and self.follow_up.flags.ephemeral

    def cancel(self) -> None:
        for pending in (self._timer, self._task):
            if pending:
                pending.cancel()

    async def _carries(self, answer: _Call) -> bool:
        """Acknowledge with this answer. False if it is still to be given."""
        is_unsent = self._task is None
        await self.send(answer)
        return is_unsent and self._carried

    async def _send(self, answer: _Call | None) -> bool:
        with self._link.timed():
            if answer is not None:
                try:
                    async with asyncio.timeout(self._link.slow):
                        await answer()
                except failures.FAILURES as error:
                    if failures.code_of(error) == failures.ALREADY_ACKNOWLEDGED:
                        return False
                    log.info("Cannot acknowledge with the answer: %s", failures.describe(error))
                else:
                    self._carried = True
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
            self._in_doubt = tries > 1 or time.perf_counter() - began >= 1
            return self._in_doubt
        return True


async def insist(call: _Call) -> None:
    """discord.py does not try again when a connection is reset."""
    try:
        await call()
    except (aiohttp.ClientError, OSError):
        await call()
