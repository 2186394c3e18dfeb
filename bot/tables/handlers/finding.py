"""Finding the table that a request is about. Nothing here writes or posts."""

from collections.abc import Awaitable, Callable

from bot.chat.access import known_to_see, require_unblocked
from bot.chat.buttons import Press
from bot.chat.model import Venue
from bot.chat.request import Reply, Request, on_press
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.tables.handlers.changing import about
from bot.tables.model import STARTED, Status
from bot.tables.service import Tables
from bot.tables.table import Table, link
from bot.text import joined, phrase


async def current(request: Request, game: str) -> Table:
    """For a typed move: this channel's lobby or game. Another game's is a refusal."""
    tables = request.services[Tables]
    if (table := await tables.active_in(request.channel_id)) is None:
        shelved = await tables.last_in(request.channel_id, [Status.SHELVED])
        if shelved and request.member.id in shelved.players:
            shelved.require(Status.PLAYING)  # which says how to bring it back
        raise Refusal(
            phrase("No game is going on in this channel. Start one with `/{game} new`.", game=game)
        )
    if table.game != game:
        raise Refusal(
            phrase(
                "This channel is playing {title}, not {other}. Use the `/{game}` commands.",
                title=table.title,
                other=GAMES[game].rules.title,
                game=table.game,
            )
        )
    return about(request, table)


def require_new_press(request: Request, table: Table) -> None:
    """Two processes can hear one press. If the other has made its move, there is nothing to say."""
    if table.last_press == request.interaction.id:
        raise Refusal("")


def is_hidden(request: Request, table: Table) -> bool:
    """Whether it is in a channel of this server that the member cannot see."""
    here = table.on_server and table.guild_id == request.guild_id
    return here and known_to_see(request, table.parent_id or table.channel_id) is False


async def pressed(request: Request, press: Press) -> Table:
    table = await request.services[Tables].existing(press.key)
    require_new_press(request, table)
    if table.venue is Venue.PRIVATE:
        table.require_player(request.member.id)
    elif request.channel_id != table.channel_id:
        from_parent = press.action == "join" and request.channel_id == table.parent_id
        if not from_parent:
            where = link(table) if known_to_see(request, table.channel_id) else None
            raise Refusal(joined(" ", [phrase("That game has moved to another channel."), where]))
    return about(request, table)


def require_dealt(table: Table) -> None:
    if table.deal is None:
        table.require(*STARTED)  # which says why there is nothing to see


async def require_may_sit(request: Request) -> None:
    await require_unblocked(request)
    await request.services[Tables].require_room_for(request.member.id)


TableHandler = Callable[[Request, Table, Press], Awaitable[Reply]]


def on_table_press(*actions: str) -> Callable[[TableHandler], TableHandler]:
    """`on_press` for a table's buttons. The handler is given the table."""

    def register(handler: TableHandler) -> TableHandler:
        @on_press(*actions)
        async def with_table(request: Request, press: Press) -> Reply:
            return await handler(request, await pressed(request, press), press)

        return handler

    return register
