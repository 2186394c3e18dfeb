"""The one wrapper around every command and press: act, and always answer.

A handler starts at once, so that its answer can be the acknowledgement. Its first write waits for
a plain acknowledgement instead, unless it has called `request.harmless_twice()`.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Concatenate, ParamSpec, cast

import discord

from bot.chat import failures
from bot.chat.access import note_name
from bot.chat.acknowledgement import NO_ANSWER, insist
from bot.chat.buttons import UnknownButton, read_press
from bot.chat.message import Message, small_print, split
from bot.chat.request import HANDLERS, Reply, Request, discord_language
from bot.chat.services import Services
from bot.engine.errors import BadData, IllegalMove, Refusal
from bot.storage.database import DatabaseDown
from bot.text import lines, phrase, translate
from bot.text.markup import escape

log = logging.getLogger(__name__)

P = ParamSpec("P")
_Handle = Callable[[], Awaitable[Reply]]

_NO_DATABASE = phrase(
    "I cannot reach my database just now, so that may not have gone through. "
    "Your game is safe: look at the board and try again in a minute."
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
    request, task = Request(services, interaction), asyncio.current_task()
    assert task is not None
    try:
        try:
            if services.closing:
                raise Refusal(
                    phrase("I am restarting, so nothing was done. Try again in a moment.")
                )
            with services.admission.admit(interaction.user.id, services.now()):
                services.in_hand[task] = request.ack
                request.ack.hold()
                await _act(request, partial(handler, request, *args, **kwargs))
                await request.ack.send()
        except Refusal as refusal:
            text = translate(refusal.text, discord_language(interaction))
            await interaction.response.send_message(text, ephemeral=True)
    except failures.FAILURES as error:
        log.warning("Cannot answer an interaction: %s", failures.describe(error))
    finally:
        request.ack.cancel()
        services.in_hand.pop(task, None)


async def answer_press(request: Request) -> Reply:
    """By the handler of the action in the button's id."""
    data = cast(dict[str, Any], request.interaction.data)
    press = read_press(data["custom_id"], next(iter(data.get("values", ())), None))
    if press.action not in HANDLERS:
        raise UnknownButton
    return await HANDLERS[press.action](request, press)


async def _act(request: Request, handle: _Handle) -> None:
    try:
        reply = await _outcome(request, handle)
        await _tidy_up(request)
        if more := request.postscript:
            text = lines(reply.content, more.content)
            reply = replace(more, content=text, apart=reply.apart)
        if reply.content and request.tip:
            with suppress(Refusal, DatabaseDown):  # the reply matters more
                tip = small_print(await request.tip())
                reply = replace(reply, content=lines(reply.content, tip))
        if reply.content or request.warning:
            reply = replace(reply, language=await request.language())
    except Exception as error:
        language = discord_language(request.interaction)
        reply = Message(_excuse(request, error), language=language, apart=True)
    await _send(request, replace(reply, content=lines(reply.content, request.warning)))


async def _outcome(request: Request, handle: _Handle) -> Message:
    try:
        reply = await handle()
    except (IllegalMove, BadData) as refusal:
        # The engine quotes users' text, and knows no markup.
        return Message(escape(translate(refusal.text, await request.language())), apart=True)
    except Refusal as refusal:
        return Message(refusal.text, apart=True)
    return reply if isinstance(reply, Message) else Message(reply or "", apart=not reply)


async def _tidy_up(request: Request) -> None:
    if request.changed:
        request.services.admission.reward(request.interaction.user.id, request.now())
    with suppress(Refusal, DatabaseDown):  # the request itself is done, and must get its answer
        if request.afterwards:
            await request.afterwards()
        if request.renamed:
            await note_name(request)


def _excuse(request: Request, error: Exception) -> str:
    if isinstance(error, DatabaseDown):
        log.error("The database failed: %s", error)
        # Clocks may be owed this time, and if the write did land, its posts are owed.
        request.services.alarm.poke()
        return _NO_DATABASE
    if isinstance(error, failures.FAILURES):
        log.warning("Discord failed while answering: %s", failures.describe(error))
        return NO_ANSWER
    data = dict(request.interaction.data or {})
    log.error("Cannot answer %r", data.get("custom_id") or data.get("name"), exc_info=error)
    return _OUR_FAULT


async def _send(request: Request, reply: Message) -> None:
    if not reply.content:
        return
    first, *rest = split(request.services.api.clickable(translate(reply.content, reply.language)))
    first_page = replace(reply, content=first)
    if await request.ack.show_privately(first_page, only_if_first=not request.changed):
        for page in rest:
            await insist(partial(request.interaction.followup.send, page, ephemeral=True))
