"""One command, press or choice, from the user's act to the bot's last reply."""

import time

from tests.stub.errors import ApiError, invalid
from tests.stub.installs import GUILD_INSTALL
from tests.stub.lengths import FILE_SIZE, check_choices
from tests.stub.messages import EPHEMERAL, LOADING, Message
from tests.stub.waiting import PATIENCE, Watched
from tests.stub.world import Permission

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
REPLY, THINK, DEFER, UPDATE, SUGGEST = 4, 5, 6, 7, 8
ANSWERS = {
    COMMAND: (REPLY, THINK),
    COMPONENT: (REPLY, THINK, DEFER, UPDATE),
    AUTOCOMPLETE: (SUGGEST,),
}
TOKEN_LIFE = 15 * 60
FOLLOW_UPS = 5  # where only a user has installed the app


class Interaction(Watched):
    def __init__(self, type, user, channel, data, owners, *, ack_window, message=None):
        self.id = channel.world.ids.fresh()
        self.token = f"interaction-{self.id}"
        self.type = type
        self.user = user
        self.channel = channel
        self.data = data
        self.owners = owners  # whose installs allow it: see installs.py
        self.message = message  # the one that holds the button or select
        self.sent_at = time.monotonic()
        self.deadline = self.sent_at + ack_window
        self.lapses_at = self.sent_at + TOKEN_LIFE
        self.follow_ups = 0
        self.deliveries = 0  # how many live connections it was sent down
        self.acknowledged_at = None
        self.callback_type = None
        self.original = None
        self.replies = []
        self.choices = None  # an autocomplete's suggestions, name to value

    def __repr__(self):
        what = self.data.get("custom_id") or self.data["name"]
        return f"<Interaction {what!r} by {self.user.name}>"

    @property
    def private_replies(self):
        return [m for m in self.replies if m.private and not m.loading]

    @property
    def by_user_install_alone(self):
        return GUILD_INSTALL not in self.owners

    def age(self, seconds):
        """Bring the end of its token that much nearer."""
        self.lapses_at -= seconds

    async def acknowledged(self):
        """Return the seconds it took. Raises TimeoutError once Discord would have given up."""
        left = round(max(0, self.deadline - time.monotonic()), 3)
        await self.until(lambda: self.callback_type, left, f"{self} to be acknowledged")
        return self.acknowledged_at - self.sent_at

    async def reply(self, *, within=PATIENCE):
        """The first reply, public or private, that is past "thinking"."""
        return await self.until(
            lambda: next((m for m in self.replies if not m.loading), None),
            within,
            f"a reply to {self}",
        )

    async def private_reply(self, *, within=PATIENCE):
        what = f"a private reply to {self}"
        return (await self.until(lambda: self.private_replies, within, what))[0]

    async def suggestions(self):
        await self.acknowledged()
        return self.choices

    def acknowledge(self, type, body, uploads):
        now = time.monotonic()
        if self.callback_type:
            raise ApiError(40060)
        if now > self.deadline:
            raise ApiError(10062)
        if type not in ANSWERS[self.type]:
            raise invalid("type", f"Value must be one of {ANSWERS[self.type]}.")
        if type == REPLY:
            self.original = self._add_reply(body, uploads)
        elif type == THINK:
            flags = (body.get("flags") or 0) & EPHEMERAL | LOADING
            self.original = self._add_reply({"flags": flags}, {})
        elif type == SUGGEST:
            check_choices(body)
            self.choices = {choice["name"]: choice["value"] for choice in body["choices"]}
        else:
            if type == UPDATE:
                self.message.edit(body, uploads)
            self.original = self.message
        self.callback_type, self.acknowledged_at = type, now
        self.changed()

    def check_token(self):
        if not self.original:
            raise ApiError(10015)
        if time.monotonic() > self.lapses_at:
            raise ApiError(50027)

    def follow_up(self, body, uploads):
        # The first follow-up to "thinking" fills the placeholder in, and keeps its visibility.
        if self.callback_type == THINK and self.original.loading and not self.original.deleted:
            self.original.edit(body, uploads)
            return self.original
        if self.by_user_install_alone and self.follow_ups >= FOLLOW_UPS:
            raise ApiError(40094)
        message = self._add_reply(body, uploads)
        self.follow_ups += 1
        return message

    def _may_reply_in_public(self, uploads):
        if not (self.channel.guild and self.by_user_install_alone):
            return True
        if self.channel.slow_mode:  # as if they had just written there
            return False
        if uploads and Permission.ATTACH_FILES not in self.user.permissions:
            return False
        in_thread = Permission.SEND_MESSAGES_IN_THREADS
        send = in_thread if self.channel.parent else Permission.SEND_MESSAGES
        return send | Permission.USE_EXTERNAL_APPS in self.user.permissions

    def _add_reply(self, body, uploads):
        if not self._may_reply_in_public(uploads):
            body = body | {"flags": (body.get("flags") or 0) | EPHEMERAL}
        message = self.channel.post(Message(self.channel, body, uploads, interaction=self))
        self.replies.append(message)
        self.channel.changed()  # a private reply too is something new to see there
        self.changed()
        return message

    def callback_payload(self):
        about = {"id": str(self.id), "type": self.type}
        resource = {"type": self.callback_type}
        if self.callback_type in (REPLY, THINK, UPDATE):
            about["response_message_id"] = str(self.original.id)
            about["response_message_loading"] = self.original.loading
            about["response_message_ephemeral"] = self.original.private
        if self.callback_type in (REPLY, UPDATE):
            resource["message"] = self.original.payload()
        return {"interaction": about, "resource": resource}

    def metadata(self):
        return {
            "id": str(self.id),
            "type": self.type,
            "user": self.user.payload(),
            "authorizing_integration_owners": {str(k): str(v) for k, v in self.owners.items()},
        }

    def payload(self):
        channel, guild = self.channel, self.channel.guild
        payload = self.metadata() | {
            "application_id": str(channel.world.bot.id),
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "app_permissions": str(channel.app_permissions.value),
            "locale": self.user.locale,
            "entitlements": [],
            "context": channel.context,
            "attachment_size_limit": FILE_SIZE,
        }
        if guild:
            del payload["user"]
            payload["member"] = self.user.member_payload()
            payload["member"]["permissions"] = str(self.user.permissions.value)
            payload["guild_id"] = str(guild.id)
            payload["guild"] = {"id": str(guild.id), "locale": guild.locale, "features": []}
            payload["guild_locale"] = guild.locale
        elif channel.people:
            others = [user.payload() for user in channel.people if user is not self.user]
            payload["channel"]["recipients"] = others
        if self.message:
            payload["message"] = self.message.payload()
        return payload
