"""What the gateway tells us about shards, servers and channels."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta

import discord
from discord.ext import commands

from bot.chat import places
from bot.chat.desk import Desk
from bot.storage.models import Obstacle
from bot.tables import lifecycle
from bot.tables.table import Table

log = logging.getLogger(__name__)

ERASE_AFTER = timedelta(days=30)

listen = commands.Cog.listener()


class Events(commands.Cog):
    def __init__(self, client: discord.Client, desk: Desk) -> None:
        self.client = client
        self.desk = desk

    @listen
    async def on_shard_ready(self, shard_id: int) -> None:
        """Catch up on servers that added or removed the bot while it was down."""
        try:
            shards, store = self.desk.scheduler.shards({shard_id}), self.desk.timers
            present = {guild.id for guild in self.client.guilds}
            removed = set(await store.removed_guilds(shards))
            for guild_id in removed & present:
                await store.cancel_removal(guild_id)
            for guild_id in await store.guilds_with_games(shards) - present - removed:
                await self._removed_from(guild_id)
        finally:
            self.desk.scheduler.shard_up(shard_id)

    @listen
    async def on_shard_resumed(self, shard_id: int) -> None:
        self.desk.scheduler.shard_up(shard_id)

    @listen
    async def on_shard_disconnect(self, shard_id: int) -> None:
        await self.desk.scheduler.shard_down(shard_id)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_back(self, guild: discord.Guild) -> None:
        if self.client.is_ready():
            await self.desk.timers.cancel_removal(guild.id)

    @listen
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._removed_from(guild.id)

    async def _removed_from(self, guild_id: int) -> None:
        def strand(table: Table, now: datetime) -> None:
            lifecycle.strand(table, now, Obstacle.REMOVED, table.channel_id)

        log.warning(
            "The bot is not in server %d, so its games stop, and are erased in %d days. "
            "If that is a surprise, check that DISCORD_TOKEN is the right bot's.",
            *(guild_id, ERASE_AFTER.days),
        )
        held = await self.desk.tables.active_on(guild_id)
        await self.desk.change_each(held.values(), strand)
        await self.desk.timers.note_removal(guild_id, discord.utils.utcnow() + ERASE_AFTER)
        self.desk.scheduler.erasures_changed()

    @listen
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._changed(channel.id, Obstacle.DELETED)

    @listen
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._changed(event.thread_id, Obstacle.DELETED)

    @listen
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        locked = event.data["thread_metadata"].get("locked")
        await self._changed(event.thread_id, Obstacle.LOCKED if locked else None, Obstacle.LOCKED)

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
        if before.roles != member.roles:
            await self._check_server(member.guild)

    async def _check_server(self, guild: discord.Guild) -> None:
        held = await self.desk.tables.active_on(guild.id)
        await self._check_permissions(map(guild.get_channel_or_thread, held))

    async def _check_permissions(
        self, channels: Iterable[discord.abc.GuildChannel | discord.Thread | None]
    ) -> None:
        for channel in filter(None, channels):
            await self._changed(channel.id, places.obstacle_in(channel), Obstacle.FORBIDDEN)

    async def _changed(
        self, channel_id: int, obstacle: Obstacle | None, or_clears: Obstacle | None = None
    ) -> None:
        table = await self.desk.tables.active_in(channel_id)
        if table is None or obstacle is table.obstacle:
            return
        if obstacle is not None:
            await self.desk.change_each([table.key], lifecycle.strand, obstacle, channel_id)
        elif table.obstacle is or_clears:
            await self.desk.change_each([table.key], lifecycle.repost)
