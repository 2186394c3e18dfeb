"""A stub with one guild, and real discord.py clients connected to it."""

import asyncio
import contextlib

import discord
import pytest
import yarl
from discord.gateway import DiscordWebSocket

from tests.stub import Stub


class Client(discord.AutoShardedClient):
    """Hands each interaction to the test, which then answers as the bot."""

    def __init__(self, **options):
        super().__init__(intents=discord.Intents(guilds=True), guild_ready_timeout=0.01, **options)
        self.inbox = asyncio.Queue()
        self.tree = discord.app_commands.CommandTree(self)

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Skip the five seconds between logins."""

    async def on_interaction(self, interaction):
        self.inbox.put_nowait(interaction)

    async def heard(self):
        return await asyncio.wait_for(self.inbox.get(), 5)


@pytest.fixture
async def stub(monkeypatch):
    async with Stub() as stub:
        monkeypatch.setattr(discord.http.Route, "BASE", stub.api_base)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(stub.gateway.url))
        yield stub


@pytest.fixture
def guild(stub):
    return stub.add_guild()


@pytest.fixture
def channel(guild):
    return guild.add_channel()


@pytest.fixture
def ann(guild):
    return guild.add_member("Ann")


@pytest.fixture
def board(channel):
    return channel.add_message("Your move", {"Roll": "roll:1"})


@pytest.fixture
async def connect(stub):
    async with contextlib.AsyncExitStack() as stack:

        async def connect(token=None, **options):
            client = await stack.enter_async_context(Client(**options))
            token = token or stub.new_token()
            await client.login(token)
            stack.callback(asyncio.create_task(client.connect()).cancel)
            await stub.gateway.ready(token=token, shards=options.get("shard_ids"))
            return client

        yield connect


@pytest.fixture
async def bot(connect, channel):
    return await connect()


@pytest.fixture
def outlet(bot, channel):
    """The channel, as the bot sends to it."""
    return bot.get_partial_messageable(channel.id)


@pytest.fixture
def refused():
    @contextlib.contextmanager
    def refused(code, match=None):
        with pytest.raises(discord.HTTPException, match=match) as caught:
            yield
        assert caught.value.code == code

    return refused
