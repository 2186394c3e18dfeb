"""A database is served by one Discord application."""

import shutil

import pytest

from bot.cli.doctor.application import examine_application
from bot.config import Settings
from bot.storage.address import parse_address
from bot.storage.application import WrongApplication
from bot.storage.backup import back_up
from bot.storage.migrations import stored_revision
from tests.storage.databases import KEPT, NEWEST, file_of, fill, fingerprint, rows_of, sql
from tests.storage.keep import FIRST_ID
from tests.stub.local import open_local_bot

OTHER = 42


@pytest.fixture
async def bot(database_url, monkeypatch):
    async with open_local_bot(database_url, monkeypatch) as bot:
        yield bot


@pytest.fixture
async def older(sqlite_url, monkeypatch):
    shutil.copy(KEPT / "0003.sqlite", file_of(sqlite_url))
    async with open_local_bot(sqlite_url, monkeypatch) as bot:
        yield bot


async def doctor_objects(bot):
    settings = Settings(
        database_url=bot.database_url,
        discord_token=bot.stub.token,
        discord_api_base=bot.stub.api_base,
    )
    return any("NEW_APPLICATION_ID" in each.text for each in await examine_application(settings))


async def refused(bot):
    """The refusal, which `doctor` foresees and which changes nothing here or in Discord."""

    def state():
        return fingerprint(bot.database_url), bot.stub.gateway.logins, bot.stub.commands

    before = state()
    assert await doctor_objects(bot)
    with pytest.raises(WrongApplication) as refusal:
        await bot.start()
    await bot.stop()
    assert state() == before
    return str(refusal.value)


async def test_another_application_is_refused_until_the_host_names_it(bot, monkeypatch):
    guild, first = bot.stub.add_guild(), bot.stub.world.bot.id
    channel, ann = guild.add_channel(), guild.add_member("Ann")
    await bot.start()
    await bot.run(ann, channel, "/drops new")
    await bot.restart()  # with a new token, as after a reset
    await bot.stop()

    bot.stub.world.bot.id = OTHER
    assert f"belongs to application {first}" in await refused(bot)
    monkeypatch.setenv("NEW_APPLICATION_ID", str(OTHER))
    assert not await doctor_objects(bot)
    await bot.start()
    assert (await bot.table(channel)).obstacle is None
    await bot.stop()

    bot.stub.world.bot.id = first
    assert f"belongs to application {OTHER}" in await refused(bot)


async def test_a_message_of_the_old_application_does_not_strand_its_game(bot):
    guild = bot.stub.add_guild()
    channel, ann, bo = guild.add_channel(), guild.add_member("Ann"), guild.add_member("Bo")
    await bot.start()
    await bot.run(ann, channel, "/drops new")
    await bot.press(bo, channel, "Join")
    bot.stub.faults.fail(403, "edit_message", code=50005, times=9)
    await bot.services.forget(bo.id)
    assert (
        bot.stub.count("edit_message", status=403) and (await bot.table(channel)).obstacle is None
    )


async def test_a_restored_database_belongs_to_the_backups_application(bot, tmp_path):
    await bot.start()
    await bot.stop()
    await back_up(parse_address(bot.database_url), tmp_path / "saved")
    bot.database_url = f"sqlite:///{tmp_path / 'restored.db'}"
    await fill(bot.database_url, tmp_path / "saved")

    first, bot.stub.world.bot.id = bot.stub.world.bot.id, OTHER
    await refused(bot)
    bot.stub.world.bot.id = first
    await bot.start()


async def test_an_older_database_adopts_only_an_application_in_one_of_its_servers(older):
    for number in range(1, 202):  # more than Discord lists at once
        older.stub.add_guild(id=number)
    assert "only servers that it is not in" in await refused(older)
    assert await stored_revision(parse_address(older.database_url)) == "0003"

    older.stub.add_guild(id=FIRST_ID)
    assert not await doctor_objects(older)
    await older.start()
    assert await stored_revision(parse_address(older.database_url)) == NEWEST
    assert (await rows_of(older.database_url))["application"] == [(older.stub.world.bot.id,)]


async def test_an_older_database_without_servers_adopts_any_application(older):
    with_servers = ("games", "results", "servers", "leagues", "daily_days", "daily_plays")
    for table in (*with_servers, "daily_names"):
        sql(older.database_url, f"UPDATE {table} SET guild_id = 0")
    await older.start()
    assert (await rows_of(older.database_url))["application"] == [(older.stub.world.bot.id,)]
