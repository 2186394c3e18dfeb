"""The guilds, channels, threads and users that the stub knows."""

import enum
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from tests.stub.errors import ApiError
from tests.stub.ids import BOT_ID, Ids, timestamp
from tests.stub.messages import Message, button_rows
from tests.stub.waiting import PATIENCE, Watched

TEXT, DM, GROUP_DM, PUBLIC_THREAD, PRIVATE_THREAD = 0, 1, 3, 11, 12
IN_GUILD, IN_BOT_DM, IN_OTHER_DM = 0, 1, 2  # an interaction's contexts


class Permission(enum.IntFlag):
    ADMINISTRATOR = 1 << 3
    MANAGE_CHANNELS = 1 << 4
    MANAGE_GUILD = 1 << 5
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    MANAGE_MESSAGES = 1 << 13
    EMBED_LINKS = 1 << 14
    ATTACH_FILES = 1 << 15
    READ_MESSAGE_HISTORY = 1 << 16
    MENTION_EVERYONE = 1 << 17
    USE_EXTERNAL_EMOJIS = 1 << 18
    USE_APPLICATION_COMMANDS = 1 << 31
    MANAGE_THREADS = 1 << 34
    CREATE_PUBLIC_THREADS = 1 << 35
    CREATE_PRIVATE_THREADS = 1 << 36
    SEND_MESSAGES_IN_THREADS = 1 << 38
    MODERATE_MEMBERS = 1 << 40
    USE_EXTERNAL_APPS = 1 << 50


EVERYDAY = (
    Permission.VIEW_CHANNEL
    | Permission.SEND_MESSAGES
    | Permission.EMBED_LINKS
    | Permission.ATTACH_FILES
    | Permission.READ_MESSAGE_HISTORY
    | Permission.USE_APPLICATION_COMMANDS
    | Permission.CREATE_PUBLIC_THREADS
    | Permission.SEND_MESSAGES_IN_THREADS
    | Permission.USE_EXTERNAL_APPS
)
IN_TIME_OUT = Permission.VIEW_CHANNEL | Permission.READ_MESSAGE_HISTORY
IN_DMS = Permission.ATTACH_FILES | Permission.EMBED_LINKS | Permission.MENTION_EVERYONE


class World:
    def __init__(self, start=None):
        """Its clock runs on from `start`, or else is the machine's."""
        self._offset = start - datetime.now(UTC) if start else timedelta()
        self.ids = Ids(self.now)
        self.bot = User(BOT_ID, "Bunnybot", bot=True)
        self.origin = None  # the server's address, once it listens
        self.guilds = {}  # those that have the bot
        self.channels = {}
        self.users = {}
        self.messages = {}
        self.listeners = []

    def now(self):
        return datetime.now(UTC) + self._offset

    def announce(self, guild, event, payload):
        """Tell the listeners. `payload` is called only if a bot is there to hear."""
        for listener in self.listeners:
            listener(guild, event, payload)

    def add_user(self, name, id=None, permissions=EVERYDAY):
        user = User(id or next(self.ids.users), name, permissions)
        self.users[user.id] = user
        return user

    def shares_a_guild_with(self, user):
        return any(user.id in guild.members for guild in self.guilds.values())

    def dm(self, user):
        if not user.dm:
            user.dm = Channel(self, None, user.name, type=DM)
            user.dm.recipient = user
        return user.dm


@dataclass(eq=False, slots=True)
class User:
    id: int
    name: str
    permissions: Permission = EVERYDAY
    bot: bool = False
    accepts_dms: bool = True
    dm: "Channel | None" = None
    locale: str = "en-US"
    has_installed: bool = False  # the app, on their own account

    def __repr__(self):
        return f"<User {self.name}>"

    @property
    def mention(self):
        return f"<@{self.id}>"

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name.lower(),
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def member_payload(self):
        return {
            "user": self.payload(),
            "nick": None,
            "roles": [],
            "joined_at": timestamp(BOT_ID),
            "deaf": False,
            "mute": False,
            "flags": 0,
        }


class Guild:
    def __init__(self, world, name, id=None, *, has_bot=True, has_commands=True):
        self.world = world
        self.id = id or next(world.ids.guilds)
        self.name = name
        self.channels = {}
        self.members = {}
        self.locale = "en-US"
        self.system_channel = None
        self.has_commands = has_commands
        self.blocked_words = []  # AutoMod refuses a thread whose name holds one
        self._time_out_ends = None
        self.unavailable = False
        if has_bot:
            self.add_bot()

    @property
    def has_bot(self):
        return self.id in self.world.guilds

    @property
    def bot_is_timed_out(self):
        return bool(self._time_out_ends) and self.world.now() < self._time_out_ends

    def announce(self, event, payload):
        if self.has_bot:
            self.world.announce(self, event, payload)

    def shard(self, count):
        return (self.id >> 22) % count

    def add_channel(self, name="games", *, id=None):
        channel = Channel(self.world, self, name, id=id)
        self.announce("CHANNEL_CREATE", channel.payload)
        return channel

    def add_member(self, who, *, id=None, permissions=Permission(0)):  # noqa: B008
        """Add a new user by name, with `permissions` beyond the everyday ones, or a known User."""
        if not isinstance(who, User):
            who = self.world.add_user(who, id, EVERYDAY | permissions)
        self.members[who.id] = self.world.users[who.id] = who
        return who

    def remove_member(self, user):
        """The bot hears nothing of this, as it has no members intent."""
        del self.members[user.id]

    def add_bot(self):
        self.world.guilds[self.id] = self
        self.has_commands = True
        self.announce("GUILD_CREATE", self.payload)

    def remove_bot(self):
        self.announce("GUILD_DELETE", lambda: {"id": str(self.id)})
        del self.world.guilds[self.id]

    def go_down(self):
        """An outage of this one server. Its channels answer 503, and nobody can press there."""
        self.unavailable = True
        self.announce("GUILD_DELETE", lambda: {"id": str(self.id), "unavailable": True})

    def come_back(self):
        self.unavailable = False
        self.announce("GUILD_CREATE", lambda: self.payload() | {"unavailable": False})

    def time_out_bot(self, seconds):
        """No event tells when it runs out. 0 seconds lifts it."""
        self._time_out_ends = self.world.now() + timedelta(seconds=seconds) if seconds else None
        self.announce(
            "GUILD_MEMBER_UPDATE", lambda: self.bot_payload() | {"guild_id": str(self.id)}
        )

    def end_time_out_unheard(self):
        """As when it runs out."""
        self._time_out_ends = None

    def bot_payload(self):
        until = self._time_out_ends and self._time_out_ends.isoformat()
        return self.world.bot.member_payload() | {"communication_disabled_until": until}

    def payload(self):
        channels = self.channels.values()
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(EVERYDAY.value)}
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(BOT_ID + 1),
            "preferred_locale": self.locale,
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "member_count": len(self.members) + 1,
            "members": [self.bot_payload()],
            "roles": [everyone],
            "channels": [c.payload() for c in channels if not c.parent],
            "threads": [
                c.payload() for c in channels if c.parent and c.admits_bot and not c.archived
            ],
        }


class Channel(Watched):
    """A text channel, a thread (it has a `parent`), the bot's DM (a `recipient`) or another DM."""

    recipient = None
    people = ()  # in a DM or group DM without the bot
    owner = None  # of a thread that the bot did not open
    admits_bot = True  # not in a private thread that it has not joined, or in others' DM
    archived = False
    locked = False
    slow_mode = 0  # seconds
    denied = Permission(0)  # what the bot may not do here or in the threads below
    granted = Permission(0)  # what it may do there beyond the everyday

    def __init__(self, world, guild, name, *, id=None, type=TEXT, parent=None):
        self.world = world
        self.guild = guild
        self.id = id or next(world.ids.channels)
        self.name = name
        self.type = type
        self.parent = parent
        self.messages = []  # the public ones, oldest first
        self.ever_posted = []  # with those that were deleted
        world.channels[self.id] = self
        if guild:
            guild.channels[self.id] = self

    def __repr__(self):
        return f"<Channel {self.name} {self.id}>"

    @property
    def threads(self):
        return [c for c in self.guild.channels.values() if c.parent is self]

    @property
    def context(self):
        return IN_GUILD if self.guild else IN_BOT_DM if self.recipient else IN_OTHER_DM

    @property
    def app_permissions(self):
        if not self.guild:
            return IN_DMS | Permission.USE_EXTERNAL_EMOJIS if self.recipient else IN_DMS
        inherited = self.parent.app_permissions if self.parent else EVERYDAY
        permissions = (inherited | self.granted) & ~self.denied
        return permissions & IN_TIME_OUT if self.guild.bot_is_timed_out else permissions

    def add_thread(self, name="thread", *, id=None, type=PUBLIC_THREAD, owner=None):
        thread = Channel(self.world, self.guild, name, id=id, type=type, parent=self)
        thread.owner = owner
        thread.admits_bot = type != PRIVATE_THREAD or not owner
        thread.announce("THREAD_CREATE", lambda: {**thread.payload(), "newly_created": True})
        return thread

    def add_private_thread(self, owner, name="secret"):
        """Commands work there, but the bot cannot see it until `mention_bot`."""
        return self.add_thread(name, type=PRIVATE_THREAD, owner=owner)

    def mention_bot(self):
        self.admits_bot = True
        self.announce("THREAD_CREATE", self.payload)

    def announce(self, event, payload):
        if self.admits_bot:
            self.guild.announce(event, payload)

    def add_message(self, content, buttons=None, *, id=None):
        """Put a message here as if the bot had posted it. `buttons` maps label to custom_id."""
        body = {"content": content, "components": button_rows(buttons or {})}
        return self.post(Message(self, body, id=id))

    def archive(self, *, locked=False):
        self.set_state(archived=True, locked=locked)

    def reopen(self):
        self.set_state(archived=False, locked=False)

    def set_state(self, *, archived, locked):
        if not self.parent:
            raise ValueError(f"{self} is not a thread.")
        self.archived, self.locked = archived, locked
        self.announce("THREAD_UPDATE", self.payload)
        self.changed()

    def delete(self):
        for thread in self.threads:
            thread.delete()
        del self.world.channels[self.id], self.guild.channels[self.id]
        event = "THREAD_DELETE" if self.parent else "CHANNEL_DELETE"
        self.announce(event, self.payload)

    def newest(self, button=None):
        """The newest message, or the newest on which `button` can be pressed; else None."""
        fitting = (m for m in reversed(self.messages) if button is None or button in m.buttons)
        return next(fitting, None)

    def next_message(self, *, after=None, button=None, where=None, within=PATIENCE):
        """Await the first fitting message since `after` (a message or interaction), or since now.

        A "thinking" placeholder counts only once it is filled in.
        """
        since = after.id if after else self.world.ids.latest

        def find():
            first = None
            for message in reversed(self.messages):
                if message.id <= since:
                    break
                ready = not message.loading and (button is None or button in message.buttons)
                if ready and (where is None or where(message)):
                    first = message
            return first

        return self.until(find, within, f"a message in {self}")

    def post(self, message):
        self.world.messages[message.id] = message
        if not message.private:
            if self.archived and not self.locked:
                self.reopen()
            self.messages.append(message)
            self.ever_posted.append(message)
            self.changed()
        return message

    def require(self, permission):
        if self.guild and permission not in self.app_permissions:
            raise ApiError(50001 if permission is Permission.VIEW_CHANNEL else 50013)

    def payload(self):
        payload = {"id": str(self.id), "type": self.type}
        if self.people:
            payload["recipients"] = [user.payload() for user in self.people]
            group = {"name": self.name, "icon": None, "owner_id": str(self.people[0].id)}
            return payload | group if self.type == GROUP_DM else payload
        if self.recipient:
            return payload | {"recipients": [self.recipient.payload()]}
        payload |= {"guild_id": str(self.guild.id), "name": self.name}
        payload["rate_limit_per_user"] = self.slow_mode
        if not self.parent:
            return payload | {"position": 0, "parent_id": None, "permission_overwrites": []}
        return payload | {
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner.id if self.owner else BOT_ID),
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(self.id),
            },
        }
