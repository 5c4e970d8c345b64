"""The gateway: one shard's session, which outlives a dropped connection so that it can resume."""

import asyncio
import contextlib
import itertools
import secrets
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

import msgspec
from aiohttp import WSMsgType, web
from discord import Intents

from tests.loopback.components import Json

HEARTBEAT_MS = 41_250
PRIVILEGED = Intents(members=True, presences=True, message_content=True).value
GUILDS = Intents(guilds=True).value
GUILD_MESSAGES = Intents(guild_messages=True).value
DM_MESSAGES = Intents(dm_messages=True).value
GOING_AWAY = 1001
AUTHENTICATION_FAILED = 4004
DISALLOWED_INTENTS = 4014
DAILY_IDENTIFIES = 1000


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    PRESENCE = 3
    RESUME = 6
    REQUEST_GUILD_MEMBERS = 8
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Failure(Enum):
    """How a connection fails during an outage."""

    ERROR_503 = auto()
    CLOSED_BEFORE_HELLO = auto()
    SILENCE = auto()


@dataclass
class Session:
    intents: int
    id: str = field(default_factory=secrets.token_hex)
    sequence: int = 0
    recent: deque[bytes] = field(default_factory=lambda: deque(maxlen=2000))


class Connection:
    """A socket with an outbox, so that events go out in order without being awaited."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.socket = socket
        self.transport = transport
        self.outbox: asyncio.Queue[bytes] = asyncio.Queue()
        self.silent = False

    def send(self, op: Op, data: object = None) -> None:
        self.outbox.put_nowait(msgspec.json.encode({"op": op, "d": data}))

    async def send_queued(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                frame = await self.outbox.get()
                if not self.silent:
                    await self.socket.send_frame(frame, WSMsgType.TEXT)


class Gateway:
    """`connected` is set while a bot is listening; `identifies` and `resumes` count its arrivals."""

    def __init__(self, token: str, ready_payloads: Callable[[], tuple[Json, list[Json]]]) -> None:
        self.connected = asyncio.Event()
        self.identifies = 0
        self.resumes = 0
        self.turned_away = 0
        self.member_requests = 0
        self.answers_member_requests = True
        self.identifies_left = DAILY_IDENTIFIES
        self.reset_after = 86_400.0
        self.presence: Json | None = None
        self._failures: Iterator[Failure] | None = None
        self.token = token
        self._ready_payloads = ready_payloads
        self._session: Session | None = None
        self._live: Connection | None = None
        self._identified = asyncio.Condition()

    def dispatch(self, event: str, data: Json, intent: int = 0) -> None:
        """Send an event that the bot's intents cover, or keep it for a resume."""
        session = self._session
        if session is None or intent & ~session.intents:
            return
        session.sequence += 1
        frame = msgspec.json.encode({"op": Op.DISPATCH, "t": event, "s": session.sequence, "d": data})
        session.recent.append(frame)
        if self._live:
            self._live.outbox.put_nowait(frame)

    def drop(self, *, resumable: bool = True) -> None:
        """Cut the connection. A bot that cannot resume must identify again, and misses events."""
        if self._live:
            self._live.transport.abort()
        self._live = None
        self.connected.clear()
        if not resumable:
            self._session = None

    def go_down(self, *failures: Failure, resumable: bool = True) -> None:
        """Cut the connection, and fail each new one in these ways, taken in turn, until `come_back`."""
        self._failures = itertools.cycle(failures or (Failure.ERROR_503, Failure.CLOSED_BEFORE_HELLO))
        self.drop(resumable=resumable)

    def go_silent(self) -> None:
        """Leave the connection open, but send nothing more on it."""
        assert self._live
        self._live.silent = True

    def session_start_limit(self) -> Json:
        left, reset = self.identifies_left, int(self.reset_after * 1000)
        return {"total": DAILY_IDENTIFIES, "remaining": left, "reset_after": reset, "max_concurrency": 1}

    def come_back(self) -> None:
        self._failures = None

    async def wait_for_identify(self, count: int) -> None:
        """Wait until bots have identified this many times in all."""
        async with self._identified:
            await self._identified.wait_for(lambda: self.identifies >= count)

    async def serve(self, request: web.Request) -> web.StreamResponse:
        failure = next(self._failures) if self._failures else None
        self.turned_away += failure is not None
        if failure is Failure.ERROR_503:
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False)
        transport = request.transport
        assert transport
        await socket.prepare(request)
        connection = Connection(socket, transport)
        if failure is Failure.CLOSED_BEFORE_HELLO:
            await socket.close(code=GOING_AWAY)
        elif failure is None:
            connection.send(Op.HELLO, {"heartbeat_interval": HEARTBEAT_MS})
        send_queued = asyncio.create_task(connection.send_queued())
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, msgspec.json.decode(frame.data))
        finally:
            send_queued.cancel()
            if self._live is connection:
                self._live = None
                self.connected.clear()
        return socket

    async def _receive(self, connection: Connection, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if op == Op.HEARTBEAT:
            connection.send(Op.HEARTBEAT_ACK)
        elif op == Op.PRESENCE:
            self.presence = data
        elif op == Op.REQUEST_GUILD_MEMBERS:
            self.member_requests += 1
            chunk = {"guild_id": str(data["guild_id"]), "members": [], "chunk_index": 0, "chunk_count": 1}
            if self.answers_member_requests:
                self.dispatch("GUILD_MEMBERS_CHUNK", chunk | {"nonce": data["nonce"]})
        elif op in (Op.IDENTIFY, Op.RESUME) and data["token"] != self.token:
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif op == Op.IDENTIFY:
            await self._identify(connection, data)
        elif op == Op.RESUME:
            self._resume(connection, data)

    async def _identify(self, connection: Connection, data: Json) -> None:
        if data["intents"] & PRIVILEGED:
            await connection.socket.close(code=DISALLOWED_INTENTS)
            return
        if not self.identifies_left:
            self.token = "reset by Discord"
            await connection.socket.close(code=AUTHENTICATION_FAILED)
            return
        self.identifies_left -= 1
        self._session = Session(data["intents"])
        self._adopt(connection)
        ready, guilds = self._ready_payloads()
        self.dispatch("READY", ready | {"session_id": self._session.id, "shard": [0, 1]})
        for guild in guilds:
            self.dispatch("GUILD_CREATE", guild | {"unavailable": False}, GUILDS)
        self.identifies += 1
        async with self._identified:
            self._identified.notify_all()

    def _resume(self, connection: Connection, data: Json) -> None:
        session = self._session
        if (
            session is None
            or session.id != data["session_id"]
            or (missed := session.sequence - data["seq"]) > len(session.recent)
        ):
            connection.send(Op.INVALID_SESSION, False)
            return
        for frame in list(session.recent)[len(session.recent) - missed :]:
            connection.outbox.put_nowait(frame)
        self._adopt(connection)
        self.dispatch("RESUMED", {})
        self.resumes += 1

    def _adopt(self, connection: Connection) -> None:
        self.drop()
        self._live = connection
        self.connected.set()
