"""The guilds, channels, threads and users that the stub knows."""

import enum
from dataclasses import dataclass

from tests.stub.errors import ApiError
from tests.stub.ids import BOT_ID, Ids, timestamp
from tests.stub.messages import Message, button_rows
from tests.stub.waiting import PATIENCE, Watched

TEXT, DM, PUBLIC_THREAD = 0, 1, 11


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
    USE_APPLICATION_COMMANDS = 1 << 31
    MANAGE_THREADS = 1 << 34
    CREATE_PUBLIC_THREADS = 1 << 35
    SEND_MESSAGES_IN_THREADS = 1 << 38


EVERYDAY = (
    Permission.VIEW_CHANNEL
    | Permission.SEND_MESSAGES
    | Permission.EMBED_LINKS
    | Permission.ATTACH_FILES
    | Permission.READ_MESSAGE_HISTORY
    | Permission.USE_APPLICATION_COMMANDS
    | Permission.CREATE_PUBLIC_THREADS
    | Permission.SEND_MESSAGES_IN_THREADS
)


class World:
    def __init__(self):
        self.ids = Ids()
        self.bot = User(BOT_ID, "Bunnybot", bot=True)
        self.origin = None  # the server's address, once it listens
        self.guilds = {}
        self.channels = {}
        self.users = {}
        self.messages = {}
        self.listeners = []

    def announce(self, guild, event, payload):
        """Tell the listeners. `payload` is called only if a bot is there to hear."""
        for listener in self.listeners:
            listener(guild, event, payload)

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
    def __init__(self, world, name, id=None):
        self.world = world
        self.id = id or next(world.ids.guilds)
        self.name = name
        self.channels = {}
        self.members = {}
        world.guilds[self.id] = self
        world.announce(self, "GUILD_CREATE", self.payload)

    def shard(self, count):
        return (self.id >> 22) % count

    def add_channel(self, name="games", *, id=None):
        channel = Channel(self.world, self, name, id=id)
        self.world.announce(self, "CHANNEL_CREATE", channel.payload)
        return channel

    def add_member(self, who, *, id=None, permissions=Permission(0)):  # noqa: B008
        """Add a new user by name, with `permissions` beyond the everyday ones, or a known User."""
        if not isinstance(who, User):
            who = User(id or next(self.world.ids.users), who, EVERYDAY | permissions)
        self.members[who.id] = self.world.users[who.id] = who
        return who

    def remove_member(self, user):
        """The bot hears nothing of this, as it has no members intent."""
        del self.members[user.id]

    def remove_bot(self):
        del self.world.guilds[self.id]
        self.world.announce(self, "GUILD_DELETE", lambda: {"id": str(self.id)})

    def payload(self):
        channels = self.channels.values()
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": str(EVERYDAY.value)}
        return {
            "id": str(self.id),
            "name": self.name,
            "unavailable": False,
            "owner_id": str(BOT_ID + 1),
            "preferred_locale": "en-US",
            "member_count": len(self.members) + 1,
            "members": [self.world.bot.member_payload()],
            "roles": [everyone],
            "channels": [c.payload() for c in channels if not c.parent],
            "threads": [c.payload() for c in channels if c.parent and not c.archived],
        }


class Channel(Watched):
    """A text channel, a thread (it has a `parent`) or a DM (it has a `recipient`)."""

    recipient = None
    archived = False
    locked = False
    denied = Permission(0)  # what the bot may not do here or in the threads below

    def __init__(self, world, guild, name, *, id=None, type=TEXT, parent=None):
        self.world = world
        self.guild = guild
        self.id = id or next(world.ids.channels)
        self.name = name
        self.type = type
        self.parent = parent
        self.messages = []  # the public ones, oldest first
        world.channels[self.id] = self
        if guild:
            guild.channels[self.id] = self

    def __repr__(self):
        return f"<Channel {self.name} {self.id}>"

    @property
    def threads(self):
        return [c for c in self.guild.channels.values() if c.parent is self]

    @property
    def app_permissions(self):
        return (self.parent.app_permissions if self.parent else EVERYDAY) & ~self.denied

    def add_thread(self, name="thread", *, id=None, type=PUBLIC_THREAD):
        thread = Channel(self.world, self.guild, name, id=id, type=type, parent=self)
        self.world.announce(
            self.guild, "THREAD_CREATE", lambda: {**thread.payload(), "newly_created": True}
        )
        return thread

    def add_message(self, content, buttons=None, *, id=None):
        """Put a message here as if the bot had posted it. `buttons` maps label to custom_id."""
        body = {"content": content, "components": button_rows(buttons or {})}
        return self.post(Message(self, body, id=id))

    def archive(self, *, locked=False):
        self._set_state(archived=True, locked=locked)

    def reopen(self):
        self._set_state(archived=False, locked=False)

    def _set_state(self, *, archived, locked):
        if not self.parent:
            raise ValueError(f"{self} is not a thread.")
        self.archived, self.locked = archived, locked
        self.world.announce(self.guild, "THREAD_UPDATE", self.payload)

    def delete(self):
        for thread in self.threads:
            thread.delete()
        del self.world.channels[self.id], self.guild.channels[self.id]
        event = "THREAD_DELETE" if self.parent else "CHANNEL_DELETE"
        self.world.announce(self.guild, event, self.payload)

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
            self.changed()
        return message

    def require(self, permission):
        if permission not in self.app_permissions:
            raise ApiError(50001 if permission is Permission.VIEW_CHANNEL else 50013)

    def payload(self):
        payload = {"id": str(self.id), "type": self.type}
        if self.recipient:
            return payload | {"recipients": [self.recipient.payload()]}
        payload |= {"guild_id": str(self.guild.id), "name": self.name}
        if not self.parent:
            return payload | {"position": 0, "parent_id": None, "permission_overwrites": []}
        return payload | {
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT_ID),
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(self.id),
            },
        }
