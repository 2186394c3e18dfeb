"""The one wrapper around every command and press: acknowledge, act, and always answer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

import aiohttp
import discord

from bot.chat.messages.message import Message, split
from bot.chat.posting import failures
from bot.chat.requests.access import is_blocked
from bot.chat.requests.recovery import recover, trouble
from bot.chat.requests.request import Request, discord_language
from bot.chat.wiring import Services
from bot.engine.errors import BadData, IllegalMove, Refusal
from bot.storage.database import DatabaseDown
from bot.text import lines, phrase, translate
from bot.text.markup import escape

log = logging.getLogger(__name__)

P = ParamSpec("P")

Reply = Message | str | None
"""Always private. None is for a press whose effect shows in the channel."""

_NO_DATABASE = phrase(
    "I cannot reach my database just now, so that may not have gone through. "
    "Your game is safe: look at the board and try again in a minute."
)
_NO_DISCORD = phrase(
    "Discord did not answer me just now. If nothing has happened, please try again."
)
_OUR_FAULT = phrase(
    "Something went wrong on my side, and it is in my log. Your game is safe: try again."
)


async def answer(
    services: Services,
    interaction: discord.Interaction,
    handler: Callable[Concatenate[Request, P], Awaitable[Reply]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    task, request = asyncio.current_task(), Request(services, interaction)
    assert task is not None
    try:
        try:
            if services.closing:
                raise Refusal(
                    phrase("I am restarting, so nothing was done. Try again in a moment.")
                )
            with services.admission.admit(interaction.user.id, services.tables.now()):
                services.in_hand.add(task)
                with services.metrics.acknowledging.time():
                    may_act = await _acknowledge(interaction)
                if may_act:
                    await _act(request, lambda: handler(request, *args, **kwargs))
        except Refusal as refusal:
            text = translate(refusal.text, discord_language(interaction))
            await interaction.response.send_message(text, ephemeral=True)
    except failures.FAILURES as error:
        log.warning("Cannot answer an interaction: %s", failures.describe(error))
    finally:
        services.in_hand.discard(task)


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
        if error.code != failures.ALREADY_ACKNOWLEDGED:
            raise
        log.info("An interaction had been acknowledged already")
        # discord.py tries again by itself, a second after a server error.
        if tries == 1 and time.perf_counter() - began < 1:
            return False
        # It may have been by our own first try. A button cannot move twice, but a command could.
        if not is_press:
            text = translate(_NO_DISCORD, discord_language(interaction))
            await interaction.followup.send(text, ephemeral=True)
        return is_press
    return True


async def _act(request: Request, handle: Callable[[], Awaitable[Reply]]) -> None:
    try:
        reply = await _outcome(request, handle)
        await _tidy_up(request)
        if reply.content or trouble(request):
            reply = replace(reply, language=await request.language())
    except Exception as error:
        language = discord_language(request.interaction)
        reply = Message(_excuse(request, error), language=language, apart=True)
    await _send(request, replace(reply, content=lines(reply.content, trouble(request))))


async def _outcome(request: Request, handle: Callable[[], Awaitable[Reply]]) -> Message:
    try:
        reply = await handle()
    except (IllegalMove, BadData) as refusal:
        # The engine quotes users' text, and knows no markup.
        return Message(escape(translate(refusal.text, await request.language())), apart=True)
    except Refusal as refusal:
        return Message(refusal.text, apart=True)
    return reply if isinstance(reply, Message) else Message(reply or "", apart=not reply)


async def _tidy_up(request: Request) -> None:
    services, member = request.services, request.member
    if request.changed:
        services.admission.reward(member.id, request.tables.now())
    with suppress(Refusal, DatabaseDown):  # the request itself is done, and must get its answer
        await recover(request)
        if request.renamed and not await is_blocked(request):
            await services.people.rename(member.id, request.guild_id, member.name, member.username)


def _excuse(request: Request, error: Exception) -> str:
    if isinstance(error, DatabaseDown):
        log.error("The database failed: %s", error)
        # Clocks may be owed this time, and if the write did land, its posts are owed.
        request.services.alarm.poke()
        return _NO_DATABASE
    if isinstance(error, failures.FAILURES):
        log.warning("Discord failed while answering: %s", failures.describe(error))
        return _NO_DISCORD
    data = dict(request.interaction.data or {})
    log.error("Cannot answer %r", data.get("custom_id") or data.get("name"), exc_info=error)
    return _OUR_FAULT


async def _send(request: Request, reply: Message) -> None:
    if not reply.content:
        return
    interaction, pressed = request.interaction, request.interaction.message
    first, *rest = split(request.services.api.clickable(translate(reply.content, reply.language)))
    message = replace(reply, content=first)
    follow_up = partial(interaction.followup.send, ephemeral=True)
    # A command's placeholder is filled in, and a private menu gives way to what came of it.
    if pressed is None or (pressed.flags.ephemeral and not reply.apart):
        await _insist(lambda: interaction.edit_original_response(**message.for_editing()))
    else:
        await _insist(lambda: follow_up(**message.for_sending()))
    for page in rest:
        await _insist(partial(follow_up, page))
