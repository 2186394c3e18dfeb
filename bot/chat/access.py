"""Whether a member may play and post here, and showing the channel what they asked for."""

import logging
from contextlib import suppress

import discord

from bot.chat import failures, places
from bot.chat.acknowledgement import NO_ANSWER
from bot.chat.message import Message
from bot.chat.model import Venue
from bot.chat.request import Request
from bot.engine.errors import Refusal
from bot.runtime.outbox import Failed, Sent
from bot.storage.model import NO_SERVER
from bot.text import joined, phrase

log = logging.getLogger(__name__)

# Translators: "it" is a game or a post, which Discord would show to this member alone.
ONLY_PRIVATE_REPLIES = phrase("Nobody else could see it. Try a DM, or another channel.")


async def is_blocked(request: Request) -> bool:
    guild_id, me = request.guild_id, request.interaction.user.id
    return guild_id != NO_SERVER and await request.services.choices.is_blocked(guild_id, me)


async def note_name(request: Request) -> None:
    """Without the members intent, a member's own request is how we hear of a new nickname."""
    if not await is_blocked(request):
        await request.services.rename(request.guild_id, request.member)


async def require_unblocked(request: Request) -> None:
    if await is_blocked(request):
        raise Refusal(phrase("An admin has blocked you from playing on this server."))


def require_place(request: Request, *, new_thread: bool = False) -> None:
    interaction = request.interaction
    if request.venue is Venue.CHANNEL:
        if problem := places.problem_here(interaction, new_thread=new_thread):
            raise Refusal(problem)
        require_own_right(request)
    elif interaction.guild_id and not request.by_user_install:
        raise Refusal(
            phrase(
                "This server has my commands but has not added me, so I cannot post here. "
                "Someone with Manage Server can add me: {link}",
                link=places.invite_link(interaction.application_id),
            )
        )
    else:
        require_public_replies(request)


def require_own_right(request: Request) -> None:
    """For a post that the bot would make on a member's behalf."""
    if not places.member_may_post(request.interaction):
        raise Refusal(phrase("You may not write in this channel, so I cannot post here for you."))


def require_public_replies(request: Request) -> None:
    """Where only a person has installed the app, Discord may keep their boards to them."""
    if request.venue is Venue.REPLIES and not places.may_reply_in_public(request.interaction):
        raise Refusal(joined(" ", [places.why_private(request.interaction), ONLY_PRIVATE_REPLIES]))


def require_server(request: Request) -> int:
    if request.guild_id == NO_SERVER:
        require_place(request)  # which gives the link that adds the bot
        raise Refusal(phrase("That works only in a server that has added me."))
    return request.guild_id


def known_to_see(request: Request, channel_id: int) -> bool | None:
    """None if the gateway has not told us, as with a private thread or an archived one."""
    guild, member = request.interaction.guild, request.interaction.user
    if channel_id == request.channel_id:
        return True
    if guild is None or not isinstance(member, discord.Member):
        return False
    channel = guild.get_channel_or_thread(channel_id)
    if channel is None:
        return None
    with suppress(discord.ClientException):  # a thread whose parent is not cached
        if channel.permissions_for(member).view_channel:
            return None if places.is_private_thread(channel) else True
    return False


def _who_may_view(channel: discord.abc.GuildChannel) -> dict[int, bool]:
    views = ((target.id, each.view_channel) for target, each in channel.overwrites.items())
    return {target: may for target, may in views if may is not None}


def all_here_see(request: Request, channel_id: int) -> bool:
    """Whether everyone who reads this channel is known to see that one too."""
    guild, here = request.interaction.guild, request.interaction.channel
    here_id = here.parent_id if isinstance(here, discord.Thread) else request.channel_id
    if guild is None or (there := guild.get_channel(channel_id)) is None:
        return False
    rules, parent = _who_may_view(there), guild.get_channel(here_id)
    is_open = all(rules.values()) and there.permissions_for(guild.default_role).view_channel
    return is_open or (parent is not None and rules == _who_may_view(parent))


def count_showing(request: Request) -> None:
    request.services.allowances.showings.spend(request.member.id, request.now())


async def require_may_share(request: Request) -> None:
    """Call it before drawing anything."""
    require_place(request)
    await require_unblocked(request)
    count_showing(request)


async def share(request: Request, message: Message) -> None:
    """Raises a Refusal unless the channel can see it."""
    nonce = str(request.interaction.id)
    receipt = await try_to_share(request, message, nonce)
    if isinstance(receipt, Failed) and receipt.unanswered and request.venue is Venue.CHANNEL:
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
    await request.ack.claim()  # a follow-up has no nonce
    if interaction.message is None:
        # Otherwise the first follow-up of a command would only fill in its private placeholder.
        wait = Message(phrase("One moment…"), language=await request.language())
        await request.ack.show_privately(wait)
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
