"""Whether the bot can post in a channel."""

import discord

from bot.runtime.outbox import Obstacle
from bot.text import Text, listed, phrase, phrase_in

# Translators: use the names that Discord's own settings have in your language.
_NAMES = {
    "view_channel": phrase_in("permission", "View Channel"),
    "send_messages": phrase_in("permission", "Send Messages"),
    "send_messages_in_threads": phrase_in("permission", "Send Messages in Threads"),
    "attach_files": phrase_in("permission", "Attach Files"),
    "create_public_threads": phrase_in("permission", "Create Public Threads"),
    "create_private_threads": phrase_in("permission", "Create Private Threads"),
    "use_external_apps": phrase_in("permission", "Use External Apps"),
}
IN_CHANNEL = ("view_channel", "send_messages", "attach_files")
IN_THREAD = ("view_channel", "send_messages_in_threads", "attach_files")
NEW_THREAD = (*IN_THREAD, "create_public_threads")
NEW_PRIVATE_THREAD = (*IN_THREAD, "create_private_threads")
INVITE_PERMISSIONS = discord.Permissions(**dict.fromkeys((*IN_CHANNEL, *NEW_THREAD), True))


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE_PERMISSIONS)


def is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def _lacking(granted: discord.Permissions, needed: tuple[str, ...]) -> list[Text]:
    return [_NAMES[name] for name in needed if not getattr(granted, name)]


def missing_permissions(granted: discord.Permissions, needed: tuple[str, ...]) -> Text | None:
    if missing := _lacking(granted, needed):
        return phrase(
            "I am missing a permission here: **{names}**. A moderator can grant it.",
            names=listed(missing),
        )
    return None


def problem_here(interaction: discord.Interaction, *, new_thread: bool = False) -> Text | None:
    """Why the bot could not post where this interaction came from, in words for a player."""
    channel, guild = interaction.channel, interaction.guild
    if guild is None:  # a DM has no permissions
        return None
    if guild.me and guild.me.is_timed_out():
        return phrase("A moderator has timed me out, so I cannot post for now.")
    if isinstance(channel, discord.Thread) and channel.locked and not new_thread:
        return phrase("This thread is locked, so I cannot post in it.")
    needed: tuple[str, ...] = IN_THREAD if isinstance(channel, discord.Thread) else IN_CHANNEL
    if new_thread:
        needed = NEW_PRIVATE_THREAD if is_private_thread(channel) else NEW_THREAD
    return missing_permissions(interaction.app_permissions, needed)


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
    needed = IN_THREAD if in_thread else IN_CHANNEL
    return Obstacle.FORBIDDEN if missing_permissions(granted, needed) else None


def why_not_there(obstacle: Obstacle) -> Text:
    """For an admin, after the name of a channel that is set for posts."""
    if obstacle is Obstacle.DELETED:
        return phrase("⚠️ **That channel is gone.** Choose another.")
    return phrase("⚠️ **I cannot post there.** I need to view it, post and attach files.")


def member_may_post(interaction: discord.Interaction) -> bool:
    granted, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    may_send = granted.send_messages_in_threads if in_thread else granted.send_messages
    return may_send or not interaction.guild_id


def why_no_thread_for(granted: discord.Permissions) -> Text | None:
    """Given a member's permissions in a channel, where a new thread is announced too."""
    if missing := _lacking(granted, ("send_messages", "send_messages_in_threads")):
        return phrase(
            "I cannot open a thread for you, as you lack a permission: **{names}**.",
            names=listed(missing),
        )
    return None


def may_reply_in_public(interaction: discord.Interaction) -> bool:
    """In a server without the bot, that depends on the member's own permissions."""
    return not _member_lacks(interaction) and not _is_slowed(interaction)


def why_private(interaction: discord.Interaction) -> Text:
    """Why Discord shows a user install's messages only to this member."""
    if missing := _member_lacks(interaction):
        return phrase(
            "Discord shows my messages here only to you, as you lack a permission: **{names}**.",
            names=listed(missing),
        )
    if _is_slowed(interaction):
        return phrase("Discord shows my messages here only to you, as slow mode is on.")
    return phrase(
        "Discord showed my message only to you. Slow mode, AutoMod or the server's verification "
        "level can cause that."
    )


def _member_lacks(interaction: discord.Interaction) -> list[Text]:
    in_thread = isinstance(interaction.channel, discord.Thread)
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    needed = (sending, "attach_files", "use_external_apps") if interaction.guild_id else ()
    return _lacking(interaction.permissions, needed)


def _is_slowed(interaction: discord.Interaction) -> bool:
    delay = getattr(interaction.channel, "slowmode_delay", 0)
    return bool(delay) and not interaction.permissions.bypass_slowmode
