"""Whether the bot can post in a channel, and what Discord's failures mean."""

import aiohttp
import discord

from bot.render.markup import listed
from bot.storage.models import Obstacle

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""Every way in which a call to Discord fails. A timeout is an OSError."""

UNKNOWN_MEMBER = 10007
UNKNOWN_MESSAGE = 10008
ALREADY_ACKNOWLEDGED = 40060
THREAD_ARCHIVED = 50083

_OBSTACLES = {10003: Obstacle.DELETED, 10004: Obstacle.REMOVED, 160005: Obstacle.LOCKED}
_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
}
IN_CHANNEL = ("view_channel", "send_messages", "attach_files")
IN_THREAD = ("view_channel", "send_messages_in_threads", "attach_files")
NEW_THREAD = (*IN_THREAD, "create_public_threads")
INVITE_PERMISSIONS = discord.Permissions(**dict.fromkeys(_NAMES, True))


def code_of(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def describe(error: BaseException) -> str:
    """For the log. aiohttp's own messages can hold the address, and so an interaction's token."""
    from_discord = isinstance(error, discord.HTTPException | discord.RateLimited)
    return str(error) if from_discord else type(error).__name__


def is_passing(error: BaseException) -> bool:
    """Whether the same call may well work later."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.status >= 500
    return True


def obstacle_from(error: BaseException) -> Obstacle | None:
    if not isinstance(error, discord.HTTPException) or error.code == THREAD_ARCHIVED:
        return None
    return _OBSTACLES.get(error.code, Obstacle.FORBIDDEN if error.status == 403 else None)


def _missing(granted: discord.Permissions, needed: tuple[str, ...]) -> list[str]:
    return [_NAMES[name] for name in needed if not getattr(granted, name)]


def problem_here(interaction: discord.Interaction, *, new_thread: bool = False) -> str | None:
    """Why the bot could not post where this interaction came from, in words for a player."""
    channel = interaction.channel
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.locked and not new_thread:
        return "This thread is locked, so I cannot post in it."
    needed = NEW_THREAD if new_thread else IN_THREAD if in_thread else IN_CHANNEL
    if missing := _missing(interaction.app_permissions, needed):
        return f"I am missing a permission here: **{listed(missing)}**. A moderator can grant it."
    return None


def obstacle_in(channel: object) -> Obstacle | None:
    """As far as the gateway has told us."""
    if not isinstance(channel, discord.Thread | discord.abc.GuildChannel):
        return None
    in_thread = isinstance(channel, discord.Thread)
    if isinstance(channel, discord.Thread) and channel.locked:
        return Obstacle.LOCKED
    try:
        granted = channel.permissions_for(channel.guild.me)
    except (discord.ClientException, AttributeError):  # its parent or our member is not cached
        return None
    return Obstacle.FORBIDDEN if _missing(granted, IN_THREAD if in_thread else IN_CHANNEL) else None
