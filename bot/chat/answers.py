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

# All in seconds. The first two leave half of Discord's three for a plain acknowledgement.
_HOLD = 0.5
"""How long a move's acknowledgement waits for an edit that it could carry."""
_SLOW = 1.0
_WARY_FOR = 60.0
"""After a slow acknowledgement, none carries an edit for this long."""


class Link:
    """How quickly Discord takes acknowledgements."""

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
            if took >= _SLOW:
                self._slow_at = time.monotonic()


class Acknowledgement:
    """Sent once, however many wait for it. The functions below find it on its interaction."""

    def __init__(self, interaction: discord.Interaction, link: Link) -> None:
        interaction.extras[Acknowledgement] = self
        self._interaction = interaction
        self._link = link
        self._task: asyncio.Task[bool] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._carried_edit = False
        self.in_doubt = False
        """Discord had one already, which may have been our own first try."""

    def hold(self) -> None:
        if self._link.is_quick:
            self._timer = asyncio.get_running_loop().call_later(_HOLD, self.send)
        else:
            self.send()

    def send(self, edit: dict[str, Any] | None = None) -> Awaitable[bool]:
        """Awaiting it gives False if another process was first, and raises if it is too late."""
        if self._timer:
            self._timer.cancel()
        self._task = self._task or asyncio.create_task(self._send(edit))
        return self._task

    async def carry(self, edit: dict[str, Any]) -> bool:
        """Send it, and say whether it has made this edit."""
        is_unsent = self._task is None
        await self.send(edit)
        return is_unsent and self._carried_edit

    def cancel(self) -> None:
        for pending in (self._timer, self._task):
            if pending:
                pending.cancel()

    async def _send(self, edit: dict[str, Any] | None) -> bool:
        with self._link.timed():
            if edit is not None:
                try:
                    async with asyncio.timeout(_SLOW):
                        await self._interaction.response.edit_message(**edit)
                except failures.FAILURES as error:
                    if failures.code_of(error) == failures.ALREADY_ACKNOWLEDGED:
                        return False
                    log.info("Cannot acknowledge by an edit: %s", failures.describe(error))
                else:
                    self._carried_edit = True
                    return True
            return await self._defer()

    async def _defer(self) -> bool:
        is_press = self._interaction.type is discord.InteractionType.component
        began, tries = time.perf_counter(), 0

        async def defer() -> None:
            nonlocal tries
            tries += 1
            await self._interaction.response.defer(ephemeral=not is_press, thinking=not is_press)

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


def _held_by(interaction: discord.Interaction) -> Acknowledgement | None:
    """None if another program has made the request, and acknowledged it."""
    return interaction.extras.get(Acknowledgement)


def hurry(interaction: discord.Interaction) -> None:
    """No edit is coming that the acknowledgement could carry."""
    if acknowledgement := _held_by(interaction):
        acknowledgement.send()


async def is_ours(interaction: discord.Interaction) -> bool:
    """Wait until the token works. Of two processes, the one that acknowledged it replies."""
    acknowledgement = _held_by(interaction)
    return acknowledgement is None or await acknowledgement.send()


async def edit(interaction: discord.Interaction, **parts: Any) -> None:
    """Edit the pressed message, or a command's placeholder."""
    if (acknowledgement := _held_by(interaction)) and await acknowledgement.carry(parts):
        return
    for file in parts.get("attachments", ()):
        file.reset()  # a failed try may have read it
    await interaction.edit_original_response(**parts)


async def show_privately(interaction: discord.Interaction, message: Message, apart: bool) -> None:
    """In place of a command's placeholder or a pressed private message, or else as a new one."""
    pressed = interaction.message
    if pressed is None or (pressed.flags.ephemeral and not apart):
        try:
            await insist(lambda: edit(interaction, **message.for_editing()))
        except failures.FAILURES as error:
            log.warning("Cannot edit a private message: %s", failures.describe(error))
        else:
            return
    await is_ours(interaction)
    await insist(lambda: interaction.followup.send(ephemeral=True, **message.for_sending()))
