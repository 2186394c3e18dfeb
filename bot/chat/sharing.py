"""Showing the channel something that a member asked for, such as a replay."""

import logging

import discord

from bot.chat import failures, places
from bot.chat.access import NO_ANSWER, require_place, require_unblocked
from bot.chat.message import Message
from bot.chat.model import Venue
from bot.chat.request import Request
from bot.engine.errors import Refusal
from bot.runtime.outbox import Failed, Sent, Unanswered
from bot.text import phrase, translate

log = logging.getLogger(__name__)


def count_showing(request: Request) -> None:
    too_many = phrase("You have had me post a lot just now.")
    request.services.allowances.showings.spend(request.member.id, request.now(), too_many)


async def require_may_share(request: Request) -> None:
    """Call it before drawing anything."""
    require_place(request)
    await require_unblocked(request)
    count_showing(request)


async def share(request: Request, message: Message) -> None:
    """Raises a Refusal unless the channel can see it."""
    nonce = str(request.interaction.id)
    receipt = await try_to_share(request, message, nonce)
    if isinstance(receipt, Unanswered) and request.venue is Venue.CHANNEL:
        receipt = await try_to_share(request, message, nonce)
    require_shown(request, receipt)


async def try_to_share(request: Request, message: Message, nonce: str) -> Sent | Failed:
    api = request.services.api
    try:
        if request.venue is Venue.CHANNEL:
            return Sent(await api.send(request.channel_id, message, nonce))
        sent = await follow_up_in_public(request, api.ready(message))
    except failures.FAILURES as error:
        log.warning("Cannot share in channel %d: %s", request.channel_id, failures.describe(error))
        return failures.receipt_for(error)
    return Failed(passing=False) if sent.flags.ephemeral else Sent(sent.id)


async def follow_up_in_public(request: Request, message: Message) -> discord.WebhookMessage:
    """The only way to post where just a person has installed the app."""
    interaction = request.interaction
    if interaction.message is None:
        # Otherwise the first follow-up of a command would only fill in its private placeholder.
        await request.ack.edit(content=translate(phrase("One moment…"), await request.language()))
    await request.ack.send()
    sent: discord.WebhookMessage = await interaction.followup.send(
        wait=True, **message.for_sending()
    )
    request.ack.follow_up = sent
    return sent


def require_shown(request: Request, receipt: Sent | Failed) -> None:
    if request.ack.was_made_private:
        raise Refusal(places.why_private(request.interaction))
    if isinstance(receipt, Failed):
        raise Refusal(
            NO_ANSWER if receipt.passing else phrase("Discord does not let me post here.")
        )
