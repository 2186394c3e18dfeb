"""Finding the table that a request is about. Nothing here writes or posts."""

from collections.abc import Awaitable, Callable

from bot.chat.access import require_unblocked
from bot.chat.buttons import Press
from bot.chat.model import Venue
from bot.chat.request import Reply, Request, on_press
from bot.engine.errors import Refusal
from bot.games import GAMES
from bot.tables.handlers.changing import about
from bot.tables.model import Status
from bot.tables.service import Tables
from bot.tables.table import Table, link
from bot.text import phrase


async def active(request: Request, game: str) -> Table | None:
    """This channel's lobby or game. Another game's is a refusal."""
    table = await request.services[Tables].active_in(request.channel_id)
    if table is not None and table.game != game:
        raise Refusal(
            phrase(
                "This channel is playing {title}, not {other}. Use the `/{game}` commands.",
                title=table.title,
                other=GAMES[game].rules.title,
                game=table.game,
            )
        )
    return table and about(request, table)


async def shelved(request: Request, game: str) -> Table | None:
    """This member's game that was shelved here."""
    table = await request.services[Tables].last_in(request.channel_id, game, [Status.SHELVED])
    return table if table and request.member.id in table.players else None


async def current(request: Request, game: str) -> Table:
    if table := await active(request, game) or await shelved(request, game):
        return table  # a shelved one says how to resume it
    raise Refusal(
        phrase("No game is going on in this channel. Start one with `/{game} new`.", game=game)
    )


async def latest(request: Request, game: str, *statuses: Status) -> Table:
    """The channel's most recent game of these statuses."""
    if table := await request.services[Tables].last_in(request.channel_id, game, statuses):
        return about(request, table)
    title = GAMES[game].rules.title
    if statuses == (Status.FINISHED,):
        raise Refusal(
            phrase("No game of {title} has been finished in this channel yet.", title=title)
        )
    await active(request, game)
    raise Refusal(
        phrase(
            "No game of {title} is here to show. Start one with `/{game} new`.",
            title=title,
            game=game,
        )
    )


def require_new_press(request: Request, table: Table) -> None:
    """Two processes can hear one press. If the other has made its move, there is nothing to say."""
    if table.last_press == request.interaction.id:
        raise Refusal("")


async def pressed(request: Request, press: Press) -> Table:
    table = await request.services[Tables].existing(press.key)
    require_new_press(request, table)
    if table.venue is Venue.PRIVATE:
        table.require_player(request.member.id)
    elif request.channel_id != table.channel_id:
        from_parent = press.action == "join" and request.channel_id == table.parent_id
        if not from_parent:
            raise Refusal(phrase("That game has moved: {link}", link=link(table)))
    return about(request, table)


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
