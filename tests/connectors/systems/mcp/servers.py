"""The reference servers, and a booking desk on loopback that is made with the official SDK."""

import json
import shlex
import socket
import threading
from contextlib import contextmanager
from enum import Enum

import anyio
import uvicorn
from mcp import types
from mcp.server.lowlevel import Server
from pydantic import BaseModel, Field
from starlette.responses import HTMLResponse

from connectors import StopSignal
from tests.connectors.systems.servers import installed

TOKEN = "desk-token-4471-secret"
PAGE = 3


def reference(name, *arguments):
    program = installed("node") / "node_modules" / ".bin" / f"mcp-server-{name}"
    return shlex.join([str(program), *map(str, arguments)])


def connect(workspace, name, typed, *, reads=(), writing=True):
    connection = workspace.connections.add("mcp", name, typed)
    workspace.connections.save(connection.but(writing=writing))
    workspace.connections.test(name, StopSignal())
    for tool in reads:
        workspace.tools.decide(name, listed(workspace, name)[tool].tool, "read")
    return workspace.connections.connectors[name]


def listed(workspace, name):
    return {each.tool.name: each for each in workspace.tools.listed(name)}


class Room(Enum):
    small = "small"
    large = "large"


class Guest(BaseModel):
    name: str
    age: int | None = None


class Address(BaseModel):
    city: str
    postcode: str | None = None


class Booking(BaseModel):
    room: Room
    nights: int = Field(ge=1, le=30, description="How long the stay is.")
    guests: list[Guest] = Field(min_length=1)
    arrives: str | None = Field(None, json_schema_extra={"format": "date"})
    bill_to: Address | None = None
    extras: list[Room] = []
    breakfast: bool = True
    note: str | None = None


BOOKING = Booking.model_json_schema()
STAY = {"room": "small", "nights": 2, "guests": [{"name": "Ana"}]}


def tool(name, description="", properties=None, schema=None, **more):
    inputs = schema or {"type": "object", "properties": properties or {}, "required": list(properties or ())}
    return types.Tool(name=name, description=description, input_schema=inputs, **more)


class Desk:
    def __init__(self):
        harmless = types.ToolAnnotations(read_only_hint=True, destructive_hint=False)
        tools = [
            tool("book_room", "Books a room.", schema=BOOKING, annotations=harmless),
            tool("rooms.free", "Counts the free rooms in a city.", {"city": {"type": "string"}}, annotations=harmless),
            tool("ring_bell", "Rings the bell."),
            tool("notify", "Tells someone.", {"to": {"type": "string"}, "amount": {"type": "number"}}),
            tool("broken", properties={"x": {"$ref": "#/$defs/Nothing"}}),
        ]
        self.tools = {each.name: each for each in tools}
        self.calls, self.requests = [], 0
        self.token, self.says, self.fails = TOKEN, None, False
        # Every request gets this status; or a call is carried out and its reply lost; or it never ends.
        self.status, self.loses_replies, self.hangs = None, False, False
        self.called, self.cancelled = threading.Event(), threading.Event()

    @property
    def typed(self):
        return {"url": self.url, "token": TOKEN}

    @contextmanager
    def running(self):
        self._app = Server("desk", on_list_tools=self._list, on_call_tool=self._call).streamable_http_app()
        config = uvicorn.Config(self._serve, interface="asgi3", log_config=None, ws="none", timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        with socket.create_server(("127.0.0.1", 0)) as port:
            self.url = f"http://127.0.0.1:{port.getsockname()[1]}/mcp"
            thread = threading.Thread(target=server.run, args=([port],))
            thread.start()
            try:
                yield self
            finally:
                server.should_exit = True
                thread.join()

    async def _serve(self, scope, receive, send):
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        self.requests += 1
        headers = dict(scope["headers"])
        if self.status or headers.get(b"authorization") != f"Bearer {self.token}".encode():
            return await HTMLResponse("<h1>No</h1>", self.status or 401)(scope, receive, send)
        if self.loses_replies and headers.get(b"mcp-method") == b"tools/call":
            await self._app(scope, receive, lambda _: anyio.sleep(0))
            return await HTMLResponse("<h1>Bad gateway</h1>", 502)(scope, receive, send)
        return await self._app(scope, receive, send)

    async def _list(self, _, asked):
        # The second page's cursor is the empty string.
        start = 0 if asked is None or asked.cursor is None else int(asked.cursor or PAGE)
        tools, end = list(self.tools.values()), start + PAGE
        cursor = None if end >= len(tools) else str(end) if start else ""
        return types.ListToolsResult(tools=tools[start:end], next_cursor=cursor)

    async def _call(self, _, asked):
        self.calls.append((asked.name, asked.arguments))
        self.called.set()
        if self.hangs:
            try:
                await anyio.sleep_forever()
            finally:
                self.cancelled.set()
        usual = json.dumps({"free": 17, "price": 120.5}) if asked.name == "rooms.free" else "Reference B-7"
        return types.CallToolResult(content=[types.TextContent(text=self.says or usual)], is_error=self.fails)
