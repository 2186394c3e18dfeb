"""What each REST route does. A route's name, for fault rules and counts, is its function's."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from tests.stub.commands import as_listed, as_stored, check_commands
from tests.stub.errors import ApiError, found
from tests.stub.gateway import GUILDS_PER_SHARD
from tests.stub.lengths import fits
from tests.stub.messages import EPHEMERAL, Message
from tests.stub.world import PRIVATE_THREAD, PUBLIC_THREAD, TEXT, Permission

MESSAGE = "/channels/{channel}/messages/{message}"
REPLY = "/webhooks/{application}/{token}/messages/{message}"
COMMANDS = "/applications/{application}/commands"
ROUTES = {}


class Route(NamedTuple):
    method: str
    path: str
    act: Callable

    @property
    def counted(self):
        """Interaction routes carry their own token, and are outside the bot's limits."""
        return "{token}" not in self.path


def route(method, path):
    def register(act):
        ROUTES[act.__name__] = Route(method, path, act)
        return act

    return register


@route("GET", "/users/@me")
def login(stub, call):
    return stub.world.bot.payload()


@route("GET", "/oauth2/applications/@me")
def get_application(stub, call):
    bot = stub.world.bot
    return {
        "id": str(bot.id),
        "name": bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": bot.payload() | {"id": str(bot.id + 1), "username": "operator", "bot": False},
        "verify_key": "",
        "flags": 0,
        "integration_types_config": {str(kind): {} for kind in stub.install_types},
    }


@route("GET", "/users/@me/guilds")
def get_guilds(stub, call):
    after, limit = int(call.query.get("after", 0)), int(call.query.get("limit", 200))
    ids = sorted(id for id in stub.world.guilds if id > after)[:limit]
    return [{"id": str(id), "name": stub.world.guilds[id].name} for id in ids]


@route("GET", "/gateway/bot")
def get_gateway(stub, call):
    return {
        "url": stub.gateway.url,
        "shards": stub.shards or math.ceil(len(stub.world.guilds) / GUILDS_PER_SHARD) or 1,
        "session_start_limit": {
            "total": 1000,
            "remaining": max(0, 1000 - stub.gateway.logins),
            "reset_after": 86_400_000,
            "max_concurrency": 1,
        },
    }


@route("GET", COMMANDS)
def get_commands(stub, call):
    translations = _is_true(call, "with_localizations")
    return [as_listed(command, translations=translations) for command in stub.commands]


@route("PUT", COMMANDS)
def sync_commands(stub, call):
    check_commands(call.body, stub.install_types)
    known = {command["name"]: command["id"] for command in stub.commands}
    stub.commands = [
        {
            **as_stored(command, stub.install_types),
            "id": known.get(command["name"]) or str(stub.world.ids.fresh()),
            "application_id": str(stub.world.bot.id),
        }
        for command in call.body
    ]
    return [as_listed(command, translations=True) for command in stub.commands]


@route("POST", "/interactions/{interaction}/{token}/callback")
def callback(stub, call):
    interaction = found(stub.interactions, call.path["token"], 10062)
    interaction.acknowledge(call.body.get("type"), call.body.get("data") or {}, call.uploads)
    return interaction.callback_payload() if _is_true(call, "with_response") else None


@route("POST", "/webhooks/{application}/{token}")
def follow_up(stub, call):
    return _interaction(stub, call).follow_up(call.body, call.uploads).payload()


@route("GET", REPLY)
def get_reply(stub, call):
    return _reply(stub, call).payload()


@route("PATCH", REPLY)
def edit_reply(stub, call):
    message = _reply(stub, call)
    message.edit(call.body, call.uploads)
    return message.payload()


@route("DELETE", REPLY)
def delete_reply(stub, call):
    _reply(stub, call).delete()


@route("GET", "/channels/{channel}")
def get_channel(stub, call):
    return _channel(stub, call).payload()


@route("PATCH", "/channels/{channel}")
def edit_thread(stub, call):
    thread, body = _channel(stub, call), call.body
    if not thread.parent:
        raise ApiError(50013)
    archived = body.get("archived", thread.archived)
    locked = body.get("locked", thread.locked)
    if thread.archived and archived:
        raise ApiError(50083)
    only_reopens = not archived and "name" not in body
    if thread.locked or locked or (thread.owner and not only_reopens):
        thread.require(Permission.MANAGE_THREADS)
    if "name" in body:
        thread.name = _thread_name(thread.guild, body)
    thread.set_state(archived=archived, locked=locked)
    return thread.payload()


@route("POST", "/channels/{channel}/messages")
def create_message(stub, call):
    channel, body = _channel(stub, call), call.body
    _check_may_send(channel, call)
    nonce = body.get("nonce")
    message = stub.nonces.get(nonce) if body.get("enforce_nonce") else None
    if not message or time.monotonic() - message.posted_at > stub.nonce_window:
        body["flags"] = (body.get("flags") or 0) & ~EPHEMERAL
        message = channel.post(Message(channel, body, call.uploads))
        if nonce is not None:
            stub.nonces[nonce] = message
    elif message.deleted:
        raise ApiError(10008)
    return message.payload() | {"nonce": nonce}


@route("GET", MESSAGE)
def get_message(stub, call):
    return _message(stub, call).payload()


@route("PATCH", MESSAGE)
def edit_message(stub, call):
    message = _message(stub, call)
    message.edit(call.body, call.uploads)
    return message.payload()


@route("DELETE", MESSAGE)
def delete_message(stub, call):
    _message(stub, call).delete()


@route("POST", "/channels/{channel}/threads")
def create_thread(stub, call):
    return _start_thread(stub, call, stub.world.ids.fresh(), call.body.get("type", PRIVATE_THREAD))


@route("POST", MESSAGE + "/threads")
def create_thread_from_message(stub, call):
    message = _message(stub, call)
    if message.id in stub.world.channels:
        raise ApiError(160004)
    return _start_thread(stub, call, message.id, PUBLIC_THREAD)


@route("PUT", "/channels/{channel}/thread-members/{user}")
def add_thread_member(stub, call):
    thread = _channel(stub, call)
    if not thread.parent:
        raise ApiError(50024)
    if thread.archived:
        raise ApiError(50083)
    if call.path["user"] != "@me":
        found(thread.guild.members, int(call.path["user"]), 10007)


@route("POST", "/users/@me/channels")
def create_dm(stub, call):
    user = found(stub.world.users, int(call.body["recipient_id"]), 10013)
    return stub.world.dm(user).payload()


@route("GET", r"/users/{user:\d+}")
def get_user(stub, call):
    return found(stub.world.users, int(call.path["user"]), 10013).payload()


@route("GET", "/guilds/{guild}/members/{user}")
def get_member(stub, call):
    guild = found(stub.world.guilds, int(call.path["guild"]), 10004)
    id = int(call.path["user"])
    if id == stub.world.bot.id:
        return guild.bot_payload()
    return found(guild.members, id, 10007).member_payload()


def _is_true(call, name):
    return call.query.get(name, "").lower() in ("1", "true")


def _interaction(stub, call):
    interaction = found(stub.interactions, call.path["token"], 10015)
    interaction.check_token()
    return interaction


def _reply(stub, call):
    interaction = _interaction(stub, call)
    replies = {str(m.id): m for m in interaction.replies} | {"@original": interaction.original}
    message = found(replies, call.path["message"], 10008)
    if message.deleted:
        raise ApiError(10008)
    return message


def _channel(stub, call):
    channel = found(stub.world.channels, int(call.path["channel"]), 10003)
    if not channel.admits_bot or (channel.guild and not channel.guild.has_bot):
        raise ApiError(50001)
    channel.require(Permission.VIEW_CHANNEL)
    return channel


def _message(stub, call):
    channel = _channel(stub, call)
    message = found(stub.world.messages, int(call.path["message"]), 10008)
    if message.channel is not channel or message.private or message.deleted:
        raise ApiError(10008)
    return message


def _check_may_send(channel, call):
    if user := channel.recipient:
        if not channel.world.shares_a_guild_with(user):
            raise ApiError(50278)
        if not user.accepts_dms:
            raise ApiError(50007)
    if channel.locked:
        raise ApiError(160005)
    in_thread = Permission.SEND_MESSAGES_IN_THREADS
    channel.require(in_thread if channel.parent else Permission.SEND_MESSAGES)
    if call.uploads:
        channel.require(Permission.ATTACH_FILES)
    if call.body.get("embeds"):
        channel.require(Permission.EMBED_LINKS)


def _start_thread(stub, call, id, type):
    channel = _channel(stub, call)
    if channel.type != TEXT:
        raise ApiError(50024)
    private = Permission.CREATE_PRIVATE_THREADS
    channel.require(private if type == PRIVATE_THREAD else Permission.CREATE_PUBLIC_THREADS)
    return channel.add_thread(_thread_name(channel.guild, call.body), id=id, type=type).payload()


def _thread_name(guild, body):
    name = fits(body, "name", 100, least=1)
    if any(word.lower() in name.lower() for word in guild.blocked_words):
        raise ApiError(200001)
    return name
