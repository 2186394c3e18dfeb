"""What the gateway tells us about presses, shards, servers and channels."""

from collections.abc import Iterable

import discord
from discord.ext import commands

from bot.chat import places
from bot.chat.answering import answer, answer_press
from bot.chat.services import Services
from bot.coaching.help import welcome
from bot.runtime.outbox import Obstacle
from bot.tables.feature import TablePlay
from bot.tables.service import Tables

listen = commands.Cog.listener()


class Events(commands.Cog):
    def __init__(self, client: discord.Client, services: Services) -> None:
        self.client = client
        self.services = services
        self._channel_changed = services[TablePlay].channel_changed

    @listen
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Not through discord.py's dynamic items, which leave an unknown id unanswered."""
        if interaction.type is discord.InteractionType.component:
            await answer(self.services, interaction, answer_press)

    @listen
    async def on_shard_ready(self, shard_id: int) -> None:
        for guild in self.client.guilds:
            if guild.unavailable and guild.shard_id == shard_id:
                self.services.downtime.server_down(guild.id)
        try:
            await self.services.erasure.catch_up(self.services.downtime.shards({shard_id}))
        finally:
            self.services.downtime.shard_up(shard_id)

    @listen
    async def on_shard_resumed(self, shard_id: int) -> None:
        self.services.downtime.shard_up(shard_id)

    @listen
    async def on_shard_disconnect(self, shard_id: int) -> None:
        await self.services.downtime.shard_down(shard_id)

    @listen
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.services.downtime.server_down(guild.id)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        self.services.downtime.server_up(guild.id)
        if self.client.is_ready():
            await self.services.erasure.cancel(guild.id)

    @listen
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await welcome(self.services, guild)

    @listen
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.services.downtime.server_up(guild.id)
        await self.services.erasure.begin(guild.id)

    @listen
    async def on_thread_join(self, thread: discord.Thread) -> None:
        """As when someone mentions the bot in a private thread."""
        await self._channel_changed(thread.id, None, Obstacle.FORBIDDEN)

    @listen
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_changed(channel.id, Obstacle.DELETED)

    @listen
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_changed(event.thread_id, Obstacle.DELETED)

    @listen
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        locked = event.data["thread_metadata"].get("locked")
        await self._channel_changed(
            event.thread_id, Obstacle.LOCKED if locked else None, Obstacle.LOCKED
        )

    @listen
    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._check_permissions([channel, *getattr(channel, "threads", ())])

    @listen
    async def on_guild_role_update(self, before: discord.Role, role: discord.Role) -> None:
        if before.permissions != role.permissions and role in role.guild.me.roles:
            await self._check_server(role.guild)

    @listen
    async def on_member_update(self, before: discord.Member, member: discord.Member) -> None:
        """Without the members intent, this is always about the bot itself."""
        if (before.roles, before.timed_out_until) != (member.roles, member.timed_out_until):
            await self._check_server(member.guild)

    async def _check_server(self, guild: discord.Guild) -> None:
        held = await self.services[Tables].active_on(guild.id)
        await self._check_permissions(map(guild.get_channel_or_thread, held))

    async def _check_permissions(
        self, channels: Iterable[discord.abc.GuildChannel | discord.Thread | None]
    ) -> None:
        for channel in filter(None, channels):
            await self._channel_changed(channel.id, places.obstacle_in(channel), Obstacle.FORBIDDEN)
