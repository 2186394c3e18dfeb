"""A message from the bot: what it shows, and whom it notified."""

import re
import time
from typing import NamedTuple

from tests.stub.errors import ApiError
from tests.stub.ids import timestamp
from tests.stub.lengths import BUTTON, check_message
from tests.stub.waiting import PATIENCE

EPHEMERAL, LOADING, SILENT = 1 << 6, 1 << 7, 1 << 12


def controls_in(rows):
    return [control for row in rows for control in row["components"]]


def button_rows(buttons):
    """Action rows for a mapping of label to custom_id."""
    controls = [
        {"type": BUTTON, "style": 2, "label": label, "custom_id": custom_id}
        for label, custom_id in buttons.items()
    ]
    return [{"type": 1, "components": controls[n : n + 5]} for n in range(0, len(controls), 5)]


class Version(NamedTuple):
    content: str
    controls: list
    attachments: list


class Message:
    def __init__(self, channel, body, uploads=None, *, interaction=None, id=None):
        self.id = id or channel.world.ids.fresh()
        self.channel = channel
        self.interaction = interaction  # the one it replies to, if any
        self.flags = body.get("flags") or 0
        self.nonce = body.get("nonce")
        self.content = ""
        self.embeds = []
        self.components = []
        self.earlier_components = []
        self.attachments = []
        self.versions = []  # each text that it has had, with what was shown beside it
        self.mentions = set()  # the users that allowed_mentions let through
        self.posted_at = time.monotonic()
        self.edited_at = None
        self.edits = 0
        self.deleted = False
        self._write(body, uploads or {}, may_be_empty=self.loading)
        # Fixed here, because an edit never notifies.
        self.notified = self._audience(body)

    def __repr__(self):
        return f"<Message {self.content!r} buttons={self.buttons}>"

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        """Whether it is still the "thinking" placeholder of a deferred reply."""
        return bool(self.flags & LOADING)

    @property
    def controls(self):
        """The buttons and selects that can be used now, as Discord's JSON."""
        return [c for c in controls_in(self.components) if not c.get("disabled")]

    @property
    def buttons(self):
        """The labels of the buttons that can be pressed now."""
        return [c.get("label", "") for c in self.controls if c["type"] == BUTTON]

    def next_edit(self, *, within=PATIENCE):
        """Await the first edit since this call, as of a private message after a press on it."""
        edits = self.edits
        return self.channel.until(lambda: self.edits > edits and self, within, f"an edit of {self}")

    def edit(self, body, uploads):
        if self.deleted:
            raise ApiError(10008)
        if self.channel.archived and not self.private:
            raise ApiError(50083)
        self._write(body, uploads, may_be_empty=False)
        self.flags &= ~LOADING
        self.edited_at = time.monotonic()
        self.edits += 1
        self._tell_watchers()

    def delete(self):
        if self.deleted:
            raise ApiError(10008)
        self.deleted = True
        if not self.private:
            self.channel.messages.remove(self)
        self._tell_watchers()

    def _tell_watchers(self):
        self.channel.changed()
        if self.interaction:
            self.interaction.changed()

    def _write(self, body, uploads, *, may_be_empty):
        check_message(body)
        content = (body.get("content", self.content) or "").strip()
        embeds = body.get("embeds", self.embeds) or []
        components = body.get("components", self.components) or []
        attachments = self._attachments_after(body, uploads)
        if not (content or embeds or components or attachments or may_be_empty):
            raise ApiError(50006)
        if self.components and components != self.components:
            self.earlier_components.append(self.components)
        self.content, self.embeds = content, embeds
        self.components, self.attachments = components, attachments
        if "content" in body:
            self.mentions = self._mentioned(self._allowed(body))
            self.versions.append(Version(content, controls_in(components), attachments))

    def _attachments_after(self, body, uploads):
        listed = {str(entry["id"]): entry for entry in body.get("attachments") or ()}
        for index, upload in uploads.items():
            upload.id = self.channel.world.ids.fresh()
            upload.description = listed.get(index, {}).get("description")
        kept = [a for a in self.attachments if "attachments" not in body or str(a.id) in listed]
        return [*kept, *uploads.values()]

    def _allowed(self, body):
        if body.get("allowed_mentions") is not None:
            return body["allowed_mentions"]
        return {"parse": ["users"] if self.interaction else ["users", "roles", "everyone"]}

    def _mentioned(self, allowed):
        ids = set(map(int, re.findall(r"<@!?(\d+)>", self.content)))
        if "users" not in allowed.get("parse", ()):
            ids &= set(map(int, allowed.get("users") or ()))
        users = self.channel.world.users
        return {users[id] for id in ids if id in users}

    def _audience(self, body):
        if self.flags & SILENT:
            return set()
        if self.private:
            return self.mentions & {self.interaction.user}
        if self.channel.recipient:
            return {self.channel.recipient}
        if self.channel.people:
            return self.mentions & set(self.channel.people)
        members = self.channel.guild.members
        may_call_all = "everyone" in self._allowed(body).get("parse", ())
        if may_call_all and re.search("@everyone|@here", self.content):
            return set(members.values())
        return {user for user in self.mentions if user.id in members}

    def payload(self):
        world = self.channel.world
        payload = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": world.bot.payload(),
            "content": self.content,
            "timestamp": timestamp(self.id),
            "edited_timestamp": self.edited_at and timestamp(world.ids.latest),
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [user.payload() for user in self.mentions],
            "mention_roles": [],
            "attachments": [upload.payload(world.origin) for upload in self.attachments],
            "embeds": self.embeds,
            "components": self.components,
            "flags": self.flags,
        }
        if self.interaction:
            payload["webhook_id"] = payload["application_id"] = str(world.bot.id)
            payload["interaction_metadata"] = self.interaction.metadata()
        return payload
