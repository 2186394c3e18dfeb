"""The gateway: sessions, shards, events and resuming."""

import asyncio
import contextlib
import json
import time
import zlib
from collections import deque

from aiohttp import WSMsgType, web

from tests.stub.sockets import reset
from tests.stub.waiting import PATIENCE, Watched

DISPATCH, HEARTBEAT, IDENTIFY, PRESENCE, RESUME, RECONNECT = 0, 1, 2, 3, 6, 7
REQUEST_MEMBERS, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 8, 9, 10, 11
GUILDS_PER_SHARD = 2500
REPLAYABLE_EVENTS = 1000
RESUME_WINDOW = 120


class Connection:
    """One websocket. Frames queue up, so that events go out in order from plain calls."""

    def __init__(self, socket, request):
        self.socket = socket
        self.transport = request.transport
        self.session = None
        self._frames = asyncio.Queue()
        # discord.py also reads plain text when it has asked for zstd.
        self._zlib = zlib.compressobj(1) if request.query.get("compress") == "zlib-stream" else None

    def send(self, frame):
        self._frames.put_nowait(frame)

    def send_op(self, op, data=None):
        self.send(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    async def write(self, network):
        with contextlib.suppress(ConnectionError):
            while True:
                frame = await self._frames.get()
                await network.working()
                if self._zlib:
                    packed = self._zlib.compress(frame.encode())
                    await self.socket.send_bytes(packed + self._zlib.flush(zlib.Z_SYNC_FLUSH))
                else:
                    await self.socket.send_str(frame)


class Session:
    """One login on one shard. It outlives its connection for a while, to be resumed."""

    def __init__(self, id, token, shard, shard_count):
        self.id = id
        self.token = token
        self.shard = shard
        self.shard_count = shard_count
        self.connection = None
        self.lost_at = None
        self.sequence = 0
        self.events = deque(maxlen=REPLAYABLE_EVENTS)
        self.caught_up_by = 0  # the sequence number of its READY's last guild, or of its RESUMED
        self.ready = False

    def serves(self, guild):
        return self.shard == (guild.shard(self.shard_count) if guild else 0)

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.events.append(frame)
        if self.connection:
            self.connection.send(frame)

    def attach(self, connection):
        self.detach()
        self.connection, connection.session = connection, self

    def detach(self):
        if self.connection:
            self.connection.session = None
        self.connection, self.ready, self.lost_at = None, False, time.monotonic()

    def ask_if_ready(self):
        # The heartbeat that answers this shows that the bot has read all that came before.
        self.caught_up_by = self.sequence
        self.connection.send_op(HEARTBEAT)


class Gateway(Watched):
    def __init__(self, world, network, tokens, rng):
        self._world = world
        self._network = network
        self._tokens = tokens
        self._rng = rng
        self._connections = set()
        self.sessions = []  # oldest first
        self.heartbeat_interval = 41.25
        self.logins = 0
        self.resumes = 0
        self.heartbeats = 0
        self.member_requests = 0
        self.members_delay = 0  # seconds until one is answered
        world.listeners.append(self._broadcast)

    @property
    def url(self):
        return self._world.origin.replace("http", "ws", 1) + "/gateway"

    async def ready(self, *, token=None, shards=None, within=PATIENCE):
        """Wait until `shards` (by default all) have read their guilds, or their missed events."""

        def all_ready():
            ready = [s for s in self.sessions if s.ready and token in (None, s.token)]
            return ready and {s.shard for s in ready} >= set(shards or range(ready[-1].shard_count))

        await self.until(all_ready, within, "the shards to be ready")

    def drop(self, shard=None, *, resumable=True):
        """Reset the connections of one shard, or of all."""
        for session in self._connected(shard):
            reset(session.connection.transport)
            session.detach()
            if not resumable:
                self.sessions.remove(session)

    def ask_to_reconnect(self, shard=None):
        for session in self._connected(shard):
            session.connection.send_op(RECONNECT)
            session.detach()

    def close(self):
        for connection in self._connections:
            reset(connection.transport)

    def deliver(self, guild, payload, delivery):
        """Send an interaction, and return how many live connections it went to."""
        if guild and guild.unavailable:
            return 0
        sessions = [s for s in self.sessions if s.serves(guild)]
        # With nobody connected, it waits in the newest session in case that is resumed.
        sessions = [s for s in sessions if s.connection] or sessions[-1:]
        if delivery == "newest":
            sessions = sessions[-1:]
        elif delivery == "random":
            sessions = sessions and [self._rng.choice(sessions)]
        elif delivery != "both":
            raise ValueError(f"Delivery is newest, random or both, not {delivery!r}.")
        for session in sessions:
            session.dispatch("INTERACTION_CREATE", payload)
        return sum(bool(session.connection) for session in sessions)

    def _connected(self, shard):
        return [s for s in self.sessions if s.connection and shard in (None, s.shard)]

    def _broadcast(self, guild, event, payload):
        for session in self.sessions:
            if session.serves(guild):
                session.dispatch(event, payload())

    async def serve(self, request):
        try:
            await self._network.carry(request)
        except ConnectionError:
            return web.Response()
        # A goodbye is answered on returning, and so not during a silence.
        socket = web.WebSocketResponse(compress=False, autoclose=False)
        await socket.prepare(request)
        connection = Connection(socket, request)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write(self._network))
        connection.send_op(HELLO, {"heartbeat_interval": int(self.heartbeat_interval * 1000)})
        try:
            while (frame := await self._next_frame(socket)).type is WSMsgType.TEXT:
                if close_code := self._receive(connection, **frame.json()):
                    await socket.close(code=close_code)
            # A clean goodbye ends the session for good.
            if connection.session and frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001):
                self.sessions.remove(connection.session)
        finally:
            writer.cancel()
            self._connections.remove(connection)
            if connection.session:
                connection.session.detach()
        return socket

    async def _next_frame(self, socket):
        frame = await socket.receive()
        await self._network.working()
        return frame

    def _receive(self, connection, op, d):
        """Act on one frame. Return a close code to refuse it."""
        session = connection.session
        if op == HEARTBEAT:
            self.heartbeats += 1
            connection.send_op(HEARTBEAT_ACK)
            if session and (d or 0) >= session.caught_up_by:
                session.ready = True
                self.changed()
            return None
        if op == REQUEST_MEMBERS and session:
            return self._send_members(session, d)
        if op not in (IDENTIFY, RESUME):
            return 4003 if not session else None if op == PRESENCE else 4001
        if session:
            return 4005
        if d["token"] not in self._tokens:
            return 4004
        expired = time.monotonic() - RESUME_WINDOW
        self.sessions = [s for s in self.sessions if s.connection or s.lost_at > expired]
        return self._identify(connection, d) if op == IDENTIFY else self._resume(connection, d)

    def _send_members(self, session, data):
        """By id only: anything else takes the members intent."""
        ids = [int(id) for id in data.get("user_ids", ())]
        if not 0 < len(ids) <= 100:
            return 4002
        self.member_requests += 1
        guild = self._world.guilds[int(data["guild_id"])]
        members = [guild.members[id].member_payload() for id in ids if id in guild.members]
        members += [guild.bot_payload()] if self._world.bot.id in ids else []
        chunk = {"guild_id": str(guild.id), "nonce": data["nonce"], "members": members}
        chunk |= {"chunk_index": 0, "chunk_count": 1}
        answer = (session.dispatch, "GUILD_MEMBERS_CHUNK", chunk)
        asyncio.get_running_loop().call_later(self.members_delay, *answer)
        return None

    def _identify(self, connection, data):
        shard, count = data.get("shard", (0, 1))
        if not 0 <= shard < count:
            return 4010
        session = Session(f"session-{self.logins}", data["token"], shard, count)
        guilds = [guild for guild in self._world.guilds.values() if session.serves(guild)]
        if len(guilds) > GUILDS_PER_SHARD:
            return 4011
        self.logins += 1
        self.sessions.append(session)
        session.attach(connection)
        ready = {
            "v": 10,
            "user": self._world.bot.payload(),
            "application": {"id": str(self._world.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for guild in (guild for guild in guilds if not guild.unavailable):
            # Only this field tells a guild that is back from one that has just added the bot.
            session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})
        session.ask_if_ready()
        return None

    def _resume(self, connection, data):
        session = next((s for s in self.sessions if s.id == data["session_id"]), None)
        missed = session.sequence - (data["seq"] or 0) if session else -1
        if missed < 0 or missed > len(session.events):
            connection.send_op(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.attach(connection)
        for frame in list(session.events)[len(session.events) - missed :]:
            connection.send(frame)
        session.dispatch("RESUMED", {})
        session.ask_if_ready()
