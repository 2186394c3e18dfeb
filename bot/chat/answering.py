"""The one wrapper around every command and press: acknowledge, act, and always answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec

import discord

from bot.chat import answers, failures
from bot.chat.access import is_blocked
from bot.chat.message import Message, split
from bot.chat.model import Venue
from bot.chat.request import Request, discord_language
from bot.chat.services import Services
from bot.engine.errors import BadData, IllegalMove, Refusal
from bot.settings.store import PeopleStore
from bot.storage.database import DatabaseDown
from bot.tables.handlers.recovery import recover, trouble
from bot.text import lines, phrase, translate
from bot.text.markup import escape

log = logging.getLogger(__name__)

P = ParamSpec("P")

Reply = Message | str | None
"""Always private. None is for a press whose effect shows in the channel."""
_Handler = Callable[[Request], Awaitable[Reply]]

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
    await _answer(Request(services, interaction), lambda request: handler(request, *args, **kwargs))


async def answer_move(
    services: Services, interaction: discord.Interaction, handler: _Handler
) -> None:
    """For a button that carries its move's number. It cannot move twice, so it need not wait."""
    request, pressed = Request(services, interaction), interaction.message
    # A user install's board is a follow-up, which needs the acknowledgement first.
    at_once = request.venue is Venue.CHANNEL or bool(pressed and pressed.flags.ephemeral)
    await _answer(request, handler, at_once)


async def _answer(request: Request, handler: _Handler, at_once: bool = False) -> None:
    task, services, interaction = asyncio.current_task(), request.services, request.interaction
    assert task is not None
    acknowledgement = answers.Acknowledgement(interaction, services.link)
    try:
        try:
            if services.closing:
                raise Refusal(
                    phrase("I am restarting, so nothing was done. Try again in a moment.")
                )
            with services.admission.admit(interaction.user.id, services.now()):
                services.in_hand.add(task)
                if at_once:
                    acknowledgement.hold()
                if at_once or await _may_act(interaction, acknowledgement):
                    await _act(request, lambda: handler(request))
                await acknowledgement.send()
        except Refusal as refusal:
            text = translate(refusal.text, discord_language(interaction))
            await interaction.response.send_message(text, ephemeral=True)
    except failures.FAILURES as error:
        log.warning("Cannot answer an interaction: %s", failures.describe(error))
    finally:
        acknowledgement.cancel()
        services.in_hand.discard(task)


async def _may_act(
    interaction: discord.Interaction, acknowledgement: answers.Acknowledgement
) -> bool:
    if not await acknowledgement.send():
        return False
    if acknowledgement.in_doubt and interaction.type is not discord.InteractionType.component:
        # A button cannot move twice, but a command could.
        text = translate(_NO_DISCORD, discord_language(interaction))
        await interaction.followup.send(text, ephemeral=True)
        return False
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
        services.admission.reward(member.id, request.now())
    with suppress(Refusal, DatabaseDown):  # the request itself is done, and must get its answer
        await recover(request)
        if request.renamed and not await is_blocked(request):
            await services[PeopleStore].rename(
                member.id, request.guild_id, member.name, member.username
            )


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
    interaction = request.interaction
    if not reply.content or not (request.changed or await answers.is_ours(interaction)):
        return
    first, *rest = split(request.services.api.clickable(translate(reply.content, reply.language)))
    await answers.show_privately(interaction, replace(reply, content=first), reply.apart)
    for page in rest:
        await answers.insist(partial(interaction.followup.send, page, ephemeral=True))
