"""`Ask`, answering with one, and the parts that a `Desk` had."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Concatenate

import discord

from bot.chat.messages.buttons import Press
from bot.chat.posting.api import DiscordApi
from bot.chat.requests import answering, finding
from bot.chat.requests.answering import Reply
from bot.chat.requests.limits import AdmissionLimit
from bot.chat.requests.recovery import recover, trouble
from bot.chat.requests.request import Request
from bot.chat.requests.routing import HANDLERS
from bot.chat.wiring import Services
from bot.cogs.departures import check_still_here
from bot.engine.errors import Refusal
from bot.moved.posting import Keeper
from bot.moved.tables import P, Rule, with_arguments
from bot.services import workers
from bot.storage.models import Pace, Status
from bot.tables.table import Table

PACE_MEANS = {
    Pace.RELAXED: "no time limit",
    Pace.DAILY: "24 hours a turn",
    Pace.LIVE: "5 minutes a turn",
}
NEW_OPTIONS = {
    "pace": "How long a turn may take (default: relaxed)",
    "thread": "Play in a thread of its own",
}


class Ask:
    """Holds a `Request`, and cannot be one: `table` is a method here and a field there."""

    def __init__(self, desk: Services, interaction: discord.Interaction) -> None:
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("I only play in servers.")
        self.as_request = Request(desk, interaction)
        self.desk, self.tables, self.interaction = desk, desk.tables, interaction
        self.guild_id, self.channel_id = interaction.guild_id, interaction.channel_id
        self.member = self.as_request.member

    @property
    def footnote(self) -> str:
        return trouble(self.as_request) or ""

    async def active(self, game: str) -> Table | None:
        table = await finding.active(self.as_request, game)
        return table and await self._carry_on(table)

    async def table(self, game: str) -> Table:
        return await self.active(game) or await finding.current(self.as_request, game)

    async def shelved(self, game: str) -> Table | None:
        return await finding.shelved(self.as_request, game)

    async def latest(self, game: str, *statuses: Status) -> Table:
        return await finding.latest(self.as_request, game, *statuses)

    async def pressed(self, press: Press) -> Table:
        return await self._carry_on(await finding.pressed(self.as_request, press))

    async def change(self, table: Table, rule: Rule[P], *args: P.args, **kwargs: P.kwargs) -> Table:
        whole_rule = with_arguments(rule, *args, **kwargs)
        return await self.desk.runner.change(table, whole_rule, by=self.as_request)

    async def follow_up(self, table: Table) -> Table:
        return await self.desk.runner.follow_up(table, self.as_request)

    async def check_still_here(self, table: Table, user_id: int | None) -> Table:
        return await check_still_here(self.as_request, table, user_id)

    async def _carry_on(self, table: Table) -> Table:
        await recover(self.as_request)
        return self.as_request.table or table


def _ask_for(request: Request) -> Ask:
    ask = Ask(request.services, request.interaction)
    ask.as_request = request
    return ask


async def answer(
    desk: Services,
    interaction: discord.Interaction,
    handler: Callable[Concatenate[Ask, P], Awaitable[Reply]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    await answering.answer(
        desk, interaction, lambda request: handler(_ask_for(request), *args, **kwargs)
    )


Handler = Callable[[Ask, Press], Awaitable[Reply]]


def on_press(action: str) -> Callable[[Handler], Handler]:
    """A second handler for an action replaces the first, as it did."""

    def register(handler: Handler) -> Handler:
        HANDLERS[action] = lambda request, press: handler(_ask_for(request), press)
        return handler

    return register


class Queue(workers.Queue):
    def __init__(self, lane: workers.Worker, most: int) -> None:
        super().__init__(lane, most)


def _films(self: workers.Workers) -> workers.Queue:
    return self.replays


def _desk(self: Any) -> Any:
    return self.services


def _door(self: Services) -> AdmissionLimit:
    return self.admission


def _courier(self: Services) -> DiscordApi:
    return self.api


def _keeper(self: Services) -> Keeper:
    keeper = self.keeper = Keeper.of(self)  # type: ignore[attr-defined]
    return keeper


films, desk, door, courier, keeper = map(property, (_films, _desk, _door, _courier, _keeper))


async def change_each(
    self: Services, keys: Iterable[str], rule: Rule[P], *args: P.args, **kwargs: P.kwargs
) -> None:
    await self.runner.change_each(keys, with_arguments(rule, *args, **kwargs))
