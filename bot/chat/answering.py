"""The one wrapper around every command and press: acknowledge, act, and always answer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Concatenate

import aiohttp
import discord

from bot.chat import places
from bot.chat.ask import Ask
from bot.chat.desk import Desk
from bot.chat.message import Message, split
from bot.engine.errors import BadData, IllegalMove, Refusal
from bot.storage.database import DatabaseDown
from bot.tables.service import P
from bot.text.markup import escape

log = logging.getLogger(__name__)

Reply = Message | str | None
"""Always private. None is for a press whose effect shows in the channel."""

_NO_DATABASE = (
    "I cannot reach my database just now, so that may not have gone through. "
    "Your game is safe: look at the board and try again in a minute."
)
_NO_DISCORD = "Discord did not answer me just now. If nothing has happened, please try again."
_OUR_FAULT = "Something went wrong on my side, and it is in my log. Your game is safe: try again."


async def answer(
    desk: Desk,
    interaction: discord.Interaction,
    handler: Callable[Concatenate[Ask, P], Awaitable[Reply]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    task = asyncio.current_task()
    assert task is not None
    try:
        try:
            if desk.closing:
                raise Refusal("I am restarting, so nothing was done. Try again in a moment.")
            ask = Ask(desk, interaction)
            with desk.door.admit(interaction.user.id, desk.tables.now()):
                desk.in_hand.add(task)
                if await _acknowledge(interaction):
                    await _act(ask, lambda: handler(ask, *args, **kwargs))
        except Refusal as refusal:
            await interaction.response.send_message(str(refusal), ephemeral=True)
    except places.FAILURES as error:
        log.warning("Cannot answer an interaction: %s", places.describe(error))
    finally:
        desk.in_hand.discard(task)


async def _insist(call: Callable[[], Awaitable[object]]) -> None:
    """discord.py does not try again when a connection is reset."""
    try:
        await call()
    except (aiohttp.ClientError, OSError):
        await call()


async def _acknowledge(interaction: discord.Interaction) -> bool:
    """False if another process has answered, or it is too late: then nothing may be done."""
    is_press = interaction.type is discord.InteractionType.component
    began, tries = time.perf_counter(), 0

    async def defer() -> None:
        nonlocal tries
        tries += 1
        await interaction.response.defer(ephemeral=not is_press, thinking=not is_press)

    try:
        await _insist(defer)
    except discord.HTTPException as error:
        if error.code != places.ALREADY_ACKNOWLEDGED:
            raise
        log.info("An interaction had been acknowledged already")
        # discord.py tries again by itself, a second after a server error.
        if tries == 1 and time.perf_counter() - began < 1:
            return False
        # It may have been by our own first try. A button cannot move twice, but a command could.
        if not is_press:
            await interaction.followup.send(_NO_DISCORD, ephemeral=True)
        return is_press
    return True


async def _act(ask: Ask, handle: Callable[[], Awaitable[Reply]]) -> None:
    interaction, done = ask.interaction, False
    try:
        reply, done = await handle(), True
    except (IllegalMove, BadData) as refusal:
        reply = escape(str(refusal))  # the engine quotes users' text, and knows no markup
    except Refusal as refusal:
        reply = str(refusal)
    except DatabaseDown as error:
        log.error("The database failed: %s", error)
        # Clocks may be owed this time, and if the write did land, its posts are owed.
        ask.desk.scheduler.poke()
        reply = _NO_DATABASE
    except places.FAILURES as error:
        log.warning("Discord failed while answering: %s", places.describe(error))
        reply = _NO_DISCORD
    except Exception:
        data = dict(interaction.data or {})
        log.exception("Cannot answer %r", data.get("custom_id") or data.get("name"))
        reply = _OUR_FAULT

    message = reply if isinstance(reply, Message) else Message(reply or "")
    text = "\n".join(filter(None, (message.content, ask.footnote)))
    if not text:
        return
    first, *rest = split(text)
    pressed, message = interaction.message, replace(message, content=first)
    follow_up = partial(interaction.followup.send, ephemeral=True)
    # A command's placeholder is filled in, and a private menu gives way to what came of it.
    if pressed is None or (done and pressed.flags.ephemeral):
        await _insist(lambda: interaction.edit_original_response(**message.for_editing()))
    else:
        await _insist(lambda: follow_up(**message.for_sending()))
    for page in rest:
        await _insist(partial(follow_up, page))
