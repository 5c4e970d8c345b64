"""The server: each request is read, counted, limited, perhaps made to fail, and answered."""

import functools
import re
import socket
import struct
import sys
from collections import Counter
from dataclasses import dataclass, field
from typing import Self

import msgspec
from aiohttp import web

from tests.loopback import schema
from tests.loopback.errors import Code, Malformed, Refusal
from tests.loopback.faults import Fault, Faults
from tests.loopback.interactions import Interactions
from tests.loopback.limits import Limits, Scope, Throttled
from tests.loopback.messages import Messages, Upload
from tests.loopback.model import Channel
from tests.loopback.people import People
from tests.loopback.routes import Call, Handler, Routes
from tests.loopback.world import World

REQUEST_LIMIT = 25 * 2**20
FILE_PART = re.compile(r'name="files\[(?P<index>\d+)\]"; filename="(?P<name>.*)"')
NO_LINGER = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)


@dataclass
class Counts:
    """Requests received, whatever their answer. Injected 429s have the scope `shared`."""

    against_global: int = 0
    uploads: int = 0
    by_route: Counter[str] = field(default_factory=Counter)
    throttled: Counter[Scope] = field(default_factory=Counter)
    refused: Counter[Code] = field(default_factory=Counter)
    faults: Counter[Fault] = field(default_factory=Counter)


class Loopback:
    """A Discord on 127.0.0.1 for the length of an `async with`. The package docstring is its manual."""

    def __init__(
        self,
        *,
        seed: int = 0,
        validate: bool = False,
        keep_messages: int | None = None,
        keep_files: bool = True,
    ) -> None:
        self.world = World()
        self.gateway = self.world.gateway
        self.messages = Messages(self.world, keep_messages, keep_files)
        self.interactions = Interactions(self.messages)
        self.people = People(self.world, self.interactions)
        self.limits = Limits()
        self.faults = Faults(seed)
        self.counts = Counts()
        self.violations: Counter[str] = Counter()
        self._validate = validate
        self._crash: Exception | None = None
        if validate:
            schema.specification()

        app = web.Application(client_max_size=REQUEST_LIMIT)
        app.router.add_get("/", self.gateway.serve)
        for route, handler in Routes(self.world, self.messages, self.interactions).table().items():
            method, path = route.split()
            app.router.add_route(method, f"/api/v10{path}", functools.partial(self._serve, route, handler))
        app.router.add_route("*", "/{anything:.+}", self._unknown_route)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.world.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.drop()
        await self._runner.cleanup()
        if self._crash:
            raise self._crash

    async def _unknown_route(self, request: web.Request) -> web.Response:
        self.violations[f"{request.method} {request.path}: no such route here"] += 1
        return _json(404, {"code": 0, "message": "404: Not Found"})

    async def _serve(self, route: str, handler: Handler, request: web.Request) -> web.Response:
        try:
            call = await _read(request)
            return self._count_and_answer(route, handler, call, request)
        except ConnectionError:
            # The bot died mid-upload, so its request never happened.
            return web.Response(status=400)
        except web.HTTPRequestEntityTooLarge:
            return self._refuse(route, Refusal(Code.REQUEST_TOO_LARGE))
        except Exception as error:
            # A bug here, or an observer's failed assertion, must not pass for one of Discord's 500s.
            self._crash = self._crash or error
            raise

    def _count_and_answer(self, route: str, handler: Handler, call: Call, request: web.Request) -> web.Response:
        """Count a request, then answer it or fail it."""
        self.counts.by_route[route] += 1
        self.counts.uploads += len(call.uploads)
        self.counts.against_global += _token(call) is None
        if self._validate and call.body is not None and (problem := schema.violation(route, call.body)):
            self.violations[f"{route}: {problem}"] += 1

        authorized = request.headers.get("Authorization") == f"Bot {self.world.token}"
        fault = self.faults.draw(route, self._channel(call))
        if fault is None:
            return self._answer(route, handler, call, authorized)
        self.counts.faults[fault] += 1
        if fault.takes_effect:
            self._answer(route, handler, call, authorized)
        if fault is Fault.RATE_LIMIT:
            return self._throttle(Throttled("shared", self.faults.retry_after))
        if fault.status is None and request.transport:
            # Closing without lingering sends a TCP reset.
            request.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, NO_LINGER)
            request.transport.abort()
        return web.Response(status=fault.status or 500, text="upstream error")

    def _answer(self, route: str, handler: Handler, call: Call, authorized: bool) -> web.Response:
        headers: dict[str, str] = {}
        try:
            if _token(call) is None:
                if not authorized:
                    raise Refusal(Code.UNAUTHORIZED)
                headers = self.limits.admit(route, call.path.get("channel_id") or call.path.get("guild_id", ""))
            elif token := call.path.get("webhook_token"):
                headers = self.limits.admit_token(token)
            result = handler(call)
        except Throttled as throttled:
            return self._throttle(throttled)
        except Refusal as refusal:
            return self._refuse(route, refusal, headers)
        return web.Response(status=204, headers=headers) if result is None else _json(200, result, headers)

    def _refuse(self, route: str, refusal: Refusal, headers: dict[str, str] | None = None) -> web.Response:
        self.counts.refused[refusal.code] += 1
        if isinstance(refusal, Malformed):
            self.violations[f"{route}: {refusal}"] += 1
        return _json(refusal.code.status, {"code": refusal.code, "message": str(refusal)}, headers)

    def _throttle(self, throttled: Throttled) -> web.Response:
        self.counts.throttled[throttled.scope] += 1
        body = {
            "message": "You are being rate limited.",
            "retry_after": throttled.retry_after,
            "global": throttled.scope == "global",
        }
        return _json(429, body | ({"code": throttled.code} if throttled.code else {}), throttled.headers)

    def _channel(self, call: Call) -> Channel | None:
        if token := _token(call):
            interaction = self.interactions.find(token)
            return interaction.channel if interaction else None
        return self.world.channels.get(int(call.path.get("channel_id", 0)))


def _token(call: Call) -> str | None:
    """The token of an interaction route, which needs no login and is outside the global limit."""
    return call.path.get("interaction_token") or call.path.get("webhook_token")


async def _read(request: web.Request) -> Call:
    raw = await request.read()
    _, _, boundary = request.headers.get("Content-Type", "").partition("boundary=")
    uploads = []
    if boundary:
        # aiohttp's own multipart reader would take most of the server's time under load.
        for part in (b"\r\n" + raw).split(f"\r\n--{boundary}".encode())[1:-1]:
            headers, _, data = part.partition(b"\r\n\r\n")
            if file := FILE_PART.search(headers.decode()):
                uploads.append(Upload(int(file["index"]), file["name"], data))
            else:
                raw = data
    return Call(request.match_info, request.query, msgspec.json.decode(raw) if raw else None, uploads)


def _json(status: int, body: object, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py wants this content type exactly, and takes a 429 without Via for a ban.
    fixed = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(status=status, body=msgspec.json.encode(body), headers=fixed | (headers or {}))
