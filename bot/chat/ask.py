"""One command or press, and the steps that its handlers share."""

import discord

from bot.chat import places
from bot.chat.buttons import Press
from bot.chat.desk import Desk
from bot.chat.message import link
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.storage.models import Status
from bot.tables import lifecycle, seating
from bot.tables.service import P, Rule
from bot.tables.table import Member, Table
from bot.text.markup import one_line


class Ask:
    def __init__(self, desk: Desk, interaction: discord.Interaction) -> None:
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("I only play in servers.")
        self.desk = desk
        self.tables = desk.tables
        self.interaction = interaction
        self.guild_id: int = interaction.guild_id
        self.channel_id: int = interaction.channel_id
        user = interaction.user
        username = one_line(user.name)
        self.member = Member(user.id, one_line(user.display_name) or username, username)
        self.footnote = ""
        """Trouble with posting, which the reply will mention."""

    async def active(self, game: str) -> Table | None:
        """This channel's lobby or game. Another game's is a refusal."""
        table = await self.tables.active_in(self.channel_id)
        if table is not None and table.game != game:
            raise Refusal(
                f"This channel is playing {table.title}, not {GAMES[game].rules.title}. "
                f"Use the `/{table.game}` commands."
            )
        return table and await self._carry_on(table)

    async def table(self, game: str) -> Table:
        if table := await self.active(game) or await self.shelved(game):
            return table  # a shelved one says how to resume it
        raise Refusal(f"No game is going on in this channel. Start one with `/{game} new`.")

    async def shelved(self, game: str) -> Table | None:
        """This member's game that was shelved here."""
        table = await self.tables.last_in(self.channel_id, game, [Status.SHELVED])
        return table if table and self.member.id in table.players else None

    async def latest(self, game: str, *statuses: Status) -> Table:
        """The channel's most recent game of these statuses."""
        if table := await self.tables.last_in(self.channel_id, game, statuses):
            return table
        title = GAMES[game].rules.title
        if statuses == (Status.FINISHED,):
            raise Refusal(f"No game of {title} has been finished in this channel yet.")
        await self.active(game)
        raise Refusal(f"No game of {title} is here to show. Start one with `/{game} new`.")

    async def pressed(self, press: Press) -> Table:
        table = await self.tables.existing(press.key)
        if table.channel_id != self.channel_id:
            raise Refusal(f"That game has moved: {link(table)}")
        return await self._carry_on(table)

    async def _carry_on(self, table: Table) -> Table:
        """A stranded table gets one more try whenever someone comes by and the way looks clear."""
        if table.obstacle is not None and places.problem_here(self.interaction) is None:
            return await self.follow_up(await self.tables.change(table, lifecycle.repost))
        self._explain(table)
        return table

    async def change(self, table: Table, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> Table:
        """Apply a rule, save, and post what comes of it."""
        table = await self.tables.change(table, rule, *args, **kwargs)
        self.desk.door.reward(self.member.id, self.tables.now())
        return await self.follow_up(table)

    async def follow_up(self, table: Table) -> Table:
        table = await self.desk.keeper.attend(table, self.interaction)
        self._explain(table)
        return table

    async def check_still_here(self, table: Table, user_id: int | None) -> Table:
        """Replace someone who is being waited for, if they have left the server."""
        if user_id is None or user_id == self.member.id:
            return table
        if not await self.desk.courier.has_left(table.guild_id, user_id):
            return table
        return await self.change(table, seating.depart, user_id)

    def _explain(self, table: Table) -> None:
        self.footnote = ""
        if table.obstacle is not None:
            why = places.problem_here(self.interaction) or "Discord does not let me post here."
            self.footnote = (
                f"{why} The game is saved and its clocks are stopped. Once that is fixed, use "
                f"`/{table.game} board`; or use `/{table.game} resume` in another channel."
            )
        elif table.failures:
            self.footnote = (
                "The game is saved, but Discord did not take my message. I will keep trying."
            )
