"""Forget me against a rival's press, wherever that falls between its writes."""

from itertools import count
from unittest.mock import patch

import pytest

from bot.chat.model import Member
from bot.tables.rules import turns
from bot.tables.service import Tables
from tests.days import forget, stored
from tests.postgres import database_url  # noqa: F401
from tests.server import open_server, said
from tests.storage.databases import rows_of

# ruff: noqa: F811


@pytest.fixture
async def server(database_url, shortcuts):
    async with open_server(database_url) as server:
        yield server


async def holds(server, member):
    return str(member.id) in repr(await rows_of(server.settings.database_url))


async def take_a_row(tables, table):
    mover = Member(table.mover.user_id, table.mover.name, table.mover.username)
    return await tables.apply(table, turns.play, mover, len(table.moves), ["row 1"], False)


async def forget_with_a_last_move_before(server, write):
    """Returns whether the member still had their seat by that write."""
    database, tables = server.env.bot.services.database, server.env.bot.services[Tables]
    pair = server.member(f"Zeb{write}"), server.member(f"Yan{write}")
    channel = server.guild.create_text_channel(f"game{write}")
    await server.start(players=pair, channel=channel)
    table = await stored(server, channel)
    while table.position.play("row 1").view.to_move is not None:
        table = await take_a_row(tables, table)
    rival, leaver = sorted(pair, key=lambda each: each.id != table.mover.user_id)
    run, writes, was_seated = database.run, count(), []

    async def interrupted(work, **how):
        if next(writes) == write and (fresh := await tables.get(table.key)).seats_of(leaver.id):
            was_seated.append(await take_a_row(tables, fresh))
        return await run(work, **how)

    with patch.object(database, "run", interrupted):
        assert "Done" in await forget(server, leaver)
    assert not await holds(server, leaver), f"the move came before write {write}"
    assert "no profile" in said(await server.run(rival, "bunny stats", member=leaver))
    return bool(was_seated)


async def test_a_rivals_last_move_leaves_nothing_of_a_member_who_is_being_forgotten(server):
    write = 0
    while await forget_with_a_last_move_before(server, write):
        write += 1
    assert write > 2


async def test_a_game_that_was_read_before_cannot_write_a_forgotten_member_back(server):
    await server.start(players=(server.ann, server.bo))
    key, tables = (await stored(server)).key, server.env.bot.services[Tables]
    await server.finish()
    stale = await tables.get(key)
    await forget(server, server.bo)

    def rename_ann(table, now):
        table.seats_of(server.ann.id)[0].name = "Anne"

    await tables.apply(stale, rename_ann)
    assert not await holds(server, server.bo)
