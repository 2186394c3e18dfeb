"""What each release offered other programs can still be imported and called as it was."""

import inspect
import pickle
import subprocess
import sys
from datetime import UTC, datetime
from inspect import Parameter
from pathlib import Path
from pkgutil import resolve_name

import pytest
from discord import app_commands
from PIL import Image

from bot.chat import places
from bot.chat.answering import answer
from bot.chat.buttons import Controls
from bot.chat.courier import Courier
from bot.chat.delivery import Delivery, Errand
from bot.chat.keeper import Keeper
from bot.chat.limits import Pacer
from bot.chat.message import Message
from bot.chat.released import RENAMED, released_arguments
from bot.chat.requests.routing import HANDLERS
from bot.chat.scheduler import Scheduler
from bot.cogs import moves
from bot.cogs.presses import on_press
from bot.components.sheet import read_sheet
from bot.engine.errors import BadData
from bot.engine.text import decode
from bot.render.controls import Button
from bot.render.drops.cards import new_label
from bot.render.paint.sprites import stamp
from bot.storage.models import Status
from bot.tables import lifecycle, lobby, ratings
from bot.tables.table import Member
from tests.server import buttons, said

RELEASED = [
    line.split(" ", 1)
    for release in sorted(Path(__file__).with_name("released").glob("*.txt"))
    for line in release.read_text().splitlines()
    if not line.startswith("#")
]
NOW_LEFT_TO_THE_SERVER = {"pace", "thread"}
"""Options of `new` whose default is the server's setting, which starts as the released default."""


def check_arguments(released, present):
    """The fullest and the barest released calls, by position and by keyword."""
    everything = list(released.parameters.values())
    needed = [p for p in everything if p.default is p.empty]
    for given in (everything, needed):
        names = {
            kind: [p.name for p in given if p.kind is kind] for kind in type(Parameter.KEYWORD_ONLY)
        }
        first, either = names[Parameter.POSITIONAL_ONLY], names[Parameter.POSITIONAL_OR_KEYWORD]
        last = {name: name for name in names[Parameter.KEYWORD_ONLY]}
        by_position = present.bind(*first, *either, **last).arguments
        by_keyword = present.bind(*first, **{name: name for name in either}, **last).arguments
        assert by_position == by_keyword, "the order has changed"
    for old in everything:
        if old.default not in (old.empty, ...) and old.name not in NOW_LEFT_TO_THE_SERVER:
            assert present.parameters[old.name].default == old.default, f"default of {old.name}"
        if old.kind in (old.VAR_POSITIONAL, old.VAR_KEYWORD):
            assert old.kind in [p.kind for p in present.parameters.values()], f"*{old.name}"


def takes_released_arguments(found):
    code = getattr(found.__init__ if inspect.isclass(found) else found, "__code__", None)
    return code is not None and code.co_filename == released_arguments.__code__.co_filename


def check(kind, entry):
    path, _, arguments = entry.partition("(")
    found = resolve_name(path)
    if kind == "name":
        return
    if isinstance(found, app_commands.Command):
        found = found.callback
    released = inspect.signature(eval(f"lambda {arguments[:-1]}: None"))
    if takes_released_arguments(found):
        arguments = [p.replace(name=RENAMED.get(n, n)) for n, p in released.parameters.items()]
        released = released.replace(parameters=arguments)
    check_arguments(released, inspect.signature(found))
    assert inspect.iscoroutinefunction(found) == (kind == "async"), "awaited differently"
    if kind == "tuple":
        assert found._fields == tuple(released.parameters), "it no longer unpacks"


def test_every_released_name_imports_and_takes_its_released_arguments():
    broken = []
    for kind, entry in RELEASED:
        try:
            check(kind, entry)
        except (ImportError, AttributeError, TypeError, AssertionError) as error:
            broken.append(f"{entry}: {str(error).splitlines()[0]}")
    assert not broken, "Add these to bot/moved/names.py:\n" + "\n".join(broken)


def modules_after(code):
    program = f"import sys; {code}; print(*sys.modules)"
    root = Path(__file__).parents[1]
    return set(
        subprocess.check_output([sys.executable, "-c", program], cwd=root, text=True).split()
    )


def test_an_old_path_imports_no_more_than_its_new_home():
    loaded = modules_after("from bot.engine.ranking import Standing; import bot.chat.ask")
    assert not loaded & {"discord", "sqlalchemy", "PIL"}
    assert {name for name in loaded if name.startswith("bot.moved.")} == {"bot.moved.names"}


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ImportError):
        from bot.chat.ask import Tell  # noqa: F401
    with pytest.raises(ImportError):
        import bot.chat.tell  # noqa: F401


def test_what_runs_is_what_the_source_shows():
    assert next(iter(inspect.signature(moves.board).parameters)) == "request"
    assert {name for name in modules_after("import bot.app") if name.startswith("bot.moved.")} == {
        "bot.moved.names"
    }


def test_a_pickle_that_names_an_old_path_loads():
    assert pickle.loads(b"cbot.chat.message\nMessage\n.") is Message


def test_files_are_read_as_before():
    assert decode("Zoë".encode("utf-16")) == decode("Zoë".encode("cp1252")) == "Zoë"
    with pytest.raises(BadData, match="cut short"):
        decode("Zoë and Bo".encode("utf-16")[:-1])
    columns, width, rows = read_sheet(b"b;a\n1;2\n", {"a": [{"a"}], "b": [{"b"}]}, ())
    assert (columns, width, rows) == ({"a": 1, "b": 0}, 2, [(2, ["1", "2"])])


def test_stamp_pastes_a_picture_or_a_colour_through_a_mask():
    target, mask = Image.new("P", (4, 1)), Image.frombytes("L", (2, 1), b"\xff\x00")
    stamp(target, 7, mask, 0, 0)
    stamp(target, Image.new("P", (2, 1), 9), mask, 2, 0)
    assert target.tobytes() == bytes([7, 0, 9, 0])
    assert new_label().image.getcolors()[1:]


async def test_a_released_handler_answers_with_an_ask(server, monkeypatch):
    monkeypatch.setitem(HANDLERS, "describe", HANDLERS["describe"])

    @on_press("describe")
    async def instead(ask, press):
        table = await ask.table("drops")
        assert table.key == (await ask.pressed(press)).key
        assert places.problem_here(ask.interaction) is None
        told = await moves.describe(ask=ask, press=press)
        await ask.change(table, lifecycle.end, user_id=ask.member.id, manages_channel=False)
        return f"{ask.footnote}{ask.member.name} saw: {getattr(told, 'content', told)}"

    await server.start()
    assert "Row 1" in said(await server.press(server.ann, "Describe")).partition("Ann saw:")[2]
    assert "Ann" in server.messages()[-1].content and not buttons(server.messages()[-1])
    assert await server.env.bot.desk.tables.active_in(server.channel.id) is None


async def test_a_released_command_is_answered_through_the_desk(server):
    async def greet(ask, greeting):
        await ask.active("drops")
        return Message(f"{greeting}, {ask.member.name}", Controls([[Button("Bye", "cancel")]]))

    @server.env.bot.tree.command()
    async def hello(interaction):
        await answer(
            desk=server.env.bot.desk, interaction=interaction, handler=greet, greeting="Hi"
        )

    with server.env._bot_scope():
        await server.env.bot.tree.sync()
    assert said(await server.run(server.bo, "hello")) == "Hi, Bo"


def new_lobby(server):
    host, now = Member(server.ann.id, "Ann", "ann"), server.env.now()
    return lobby.new_table("drops", lobby.Options(), server.guild.id, server.channel.id, host, now)


async def test_the_desk_changes_a_table_and_its_keeper_posts_it(server):
    desk = server.env.bot.desk
    with server.env._bot_scope():
        table = await desk.tables.open(new_lobby(server))
        table = await desk.tables.change(table, lobby.add_computer, user_id=server.ann.id)
        assert not server.messages()
        table = await desk.keeper.attend(table)
        assert "Computer 1" in server.current().content
        await desk.change_each([table.key], lobby.add_guest, user_id=server.ann.id)
        assert await desk.courier.obstacle_for(table) is None
        assert await desk.workers.films.run(abs, -1) == 1
        assert "Guest Fox" in server.current().content
        await desk.courier.retire(table.channel_id, table.message_id, None)
    assert not buttons(server.messages()[-1])


async def test_parts_that_are_built_as_released_post_a_table_and_keep_its_timer(server):
    client, desk = server.env.bot, server.env.bot.desk
    with server.env._bot_scope():
        await desk.scheduler.stop()
        courier = Courier(client, pacer=Pacer(1))
        delivery = Delivery(desk.tables, desk.people, courier, desk.workers)
        keeper = Keeper(desk.tables, courier, delivery, desk.workers)
        table = await delivery.deliver(await desk.tables.open(new_lobby(server)), Errand())
        assert table.message_id == server.current().id
        scheduler = Scheduler(client, desk.timers, keeper)
        scheduler.start()
        scheduler.shard_up(0)
    await server.wait_until(table.due_at)
    await server.wait(1)
    with server.env._bot_scope():
        await scheduler.stop()
    assert (await desk.tables.get(table.key)).status is Status.ENDED


async def test_results_unpack_and_removals_erase_as_before(server):
    desk, guild_id = server.env.bot.desk, server.guild.id
    await server.start()
    await server.finish()
    ((game, mode, played, _won, _best),) = await desk.people.tallies(server.ann.id, guild_id)
    assert (game, mode, played) == ("drops", None, 1)
    placings = await desk.people.rated_placings(guild_id, "drops", 10)
    assert {name for _key, _id, name, _place in placings} == {"Ann", "Bo"}
    board = ratings.leaderboard(placings)
    assert {(name, games) for _id, name, _rating, games in board} == {("Ann", 1), ("Bo", 1)}

    timers, shards, when = desk.timers, desk.scheduler.shards({0}), datetime(2999, 1, 1, tzinfo=UTC)
    await timers.note_removal(guild_id, when)
    assert await timers.removed_guilds(shards) == {guild_id: when}
    await timers.cancel_removal(guild_id)
    await timers.erase_guild(guild_id)
    assert await timers.guilds_with_games(shards) == {guild_id}
    await timers.note_removal(guild_id, when)
    await timers.erase_guild(guild_id)
    assert await timers.guilds_with_games(shards) == set()
