"""The stub as a test sees it: its settings, what users can do, and what the bot has asked."""

import random

from tests.stub.faults import Faults
from tests.stub.gateway import Gateway
from tests.stub.inputs import command_data, control_data, find_control
from tests.stub.installs import GUILD_INSTALL, USER_INSTALL, owners_of_command, owners_of_press
from tests.stub.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, Interaction
from tests.stub.messages import Message, button_rows, controls_in
from tests.stub.network import Network
from tests.stub.rates import Limiter, Rate
from tests.stub.routes import ROUTES
from tests.stub.server import API, Server
from tests.stub.world import DM, GROUP_DM, Channel, Guild, World

GLOBAL_RATE = Rate(50, 1)
# Discord publishes no figure for these three.
CHANNEL_RATE = Rate(5, 5)
THREAD_RATE = Rate(50, 300)
NONCE_WINDOW = 120


class Stub:
    """Use it with `async with`. Leaving raises if the bot asked for something the stub lacks."""

    def __init__(
        self,
        *,
        seed=0,
        start=None,
        ack_window=3.0,
        nonce_window=NONCE_WINDOW,
        global_rate=GLOBAL_RATE,
        channel_rate=CHANNEL_RATE,
        shards=None,
        delivery="newest",
        keep_uploads=(".json",),
        thread_rate=THREAD_RATE,
        user_installs=True,
    ):
        self.ack_window = ack_window
        self.nonce_window = nonce_window
        self.shards = shards  # the count it recommends; by default the fewest that will do
        self.delivery = delivery  # with two processes on a shard: "newest", "random" or "both"
        self.keep_uploads = keep_uploads  # suffixes of the files whose bytes are kept
        self.user_installs = user_installs  # the tick on the application's Installation page
        self.world = World(start)
        self.network = Network()
        self.tokens = set()
        self.token = self.new_token()
        self.commands = []
        self.interactions = {}  # by token
        self.nonces = {}
        self.requests = []
        self.limiter = Limiter(global_rate, channel_rate, thread_rate)
        self.faults = Faults(list(ROUTES), random.Random(f"faults {seed}"))
        self.gateway = Gateway(
            self.world, self.network, self.tokens, random.Random(f"delivery {seed}")
        )
        self._server = Server(self)

    async def __aenter__(self):
        self.world.origin = await self._server.start()
        return self

    async def __aexit__(self, *_):
        self.network.restore()
        self.gateway.close()
        await self._server.stop()

    @property
    def api_base(self):
        return self.world.origin + API

    @property
    def install_types(self):
        return (GUILD_INSTALL, USER_INSTALL) if self.user_installs else (GUILD_INSTALL,)

    def new_token(self):
        """Another token for the same bot, by which to tell one process's shards from another's."""
        token = f"stub.token.{len(self.tokens):06}"
        self.tokens.add(token)
        return token

    def add_guild(self, name="Warren", *, id=None, has_bot=True, has_commands=False):
        """Guilds without an `id` of their own go to the shards in turn, starting with shard 0.

        One without the bot has only what its members have installed, unless it `has_commands`.
        """
        return Guild(self.world, name, id, has_bot=has_bot, has_commands=has_commands)

    def add_user(self, name, *, has_installed=False, locale="en-US"):
        """Someone who is in no guild yet."""
        user = self.world.add_user(name)
        user.has_installed, user.locale = has_installed, locale
        return user

    def dm(self, user):
        """The user's DM with the bot."""
        return self.world.dm(user)

    def add_dm(self, *people):
        """A DM between two people, or a group DM of more. The bot can only answer there."""
        channel = Channel(self.world, None, "friends", type=GROUP_DM if len(people) > 2 else DM)
        channel.people, channel.admits_bot = people, False
        return channel

    def age_tokens(self, seconds):
        """As if every interaction so far were that much older. A token lasts 900 seconds."""
        for interaction in self.interactions.values():
            interaction.age(seconds)

    def run(self, user, channel, line, /, **options):
        """Run a slash command: `run(ann, channel, "/drops take", line="row 1")`."""
        data = command_data(self.commands, line, options, user.locale)
        return self._send(COMMAND, user, channel, data)

    def autocomplete(self, user, channel, line, /, **options):
        """Type in the last of `options`, and get the Interaction whose `suggestions` to await."""
        data = command_data(self.commands, line, options, user.locale, focused=list(options)[-1])
        return self._send(AUTOCOMPLETE, user, channel, data)

    def press(self, user, where, name, *, stale=False):
        """Press a button, by label or custom_id, on a message or a channel's newest that has it.

        With `stale`, a button that has since been edited away counts too, as on a lagging screen.
        """
        return self._use(user, where, name, (), select=False, stale=stale)

    def choose(self, user, where, *picks, select=None, stale=False):
        """Choose labels, values or users in the first select, or the one that `select` names."""
        return self._use(user, where, select, picks, select=True, stale=stale)

    def press_unknown(self, user, message, custom_id, *values):
        """Press a button that is not there, as if some other version of the bot had put it.

        With `values`, it is a select.
        """
        rows = button_rows({"Unknown": custom_id})
        data = control_data(controls_in(rows)[0])
        if values:
            data |= {"component_type": 3, "values": list(values)}
        return self._send(COMPONENT, user, message.channel, data, message, rows)

    def count(self, route=None, **fields):
        """How many requests fit: `count(to_channel=True)`, `count("follow_up", status=429)`."""
        if route:
            if route not in ROUTES:
                raise LookupError(f"No route {route!r} among {list(ROUTES)}.")
            fields["route"] = route
        return sum(
            all(getattr(request, name) == value for name, value in fields.items())
            for request in self.requests
        )

    def _use(self, user, where, name, picks, **which):
        messages = [where] if isinstance(where, Message) else reversed(where.messages)
        control, message, rows = find_control(messages, name, **which)
        if message.private and message.interaction.user is not user:
            raise ValueError(f"{user} cannot see {message}.")
        data = control_data(control, picks)
        return self._send(COMPONENT, user, message.channel, data, message, rows)

    def _send(self, type, user, channel, data, message=None, rows=None):
        if channel.guild and user.id not in channel.guild.members:
            raise ValueError(f"{user} is not in the guild of {channel}.")
        if not channel.guild:
            if user not in (channel.recipient, *channel.people):
                raise ValueError(f"{user} is not in {channel}.")
            data.get("resolved", {}).pop("members", None)
        if message:
            owners = owners_of_press(message)
        else:
            command = next(each for each in self.commands if each["id"] == data["id"])
            owners = owners_of_command(command, user, channel)
        interaction = Interaction(
            type, user, channel, data, owners, message=message, ack_window=self.ack_window
        )
        self.interactions[interaction.token] = interaction
        payload = interaction.payload()
        if message:
            payload["message"]["components"] = rows
        interaction.deliveries = self.gateway.deliver(channel.guild, payload, self.delivery)
        return interaction
