"""One run of a server, or one conversation with it. The SDK is asynchronous, so it gets a thread of its own."""

import asyncio
import logging
import re
import tempfile
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AsyncExitStack
from typing import Any, TypeVar

import anyio
import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Implementation

from connectors.network.clients import sdk_client
from connectors.stop import StopSignal
from connectors.systems.mcp.listing import tolerating_odd_schemas
from connectors.systems.mcp.settings import Launch

T = TypeVar("T")
_GOODBYE_SECONDS = 3
_COMPLAINT = re.compile(r"error|missing|required|not set|not found", re.IGNORECASE)

# The SDK logs what a server wrote, which can hold its keys.
for _name in ("mcp", "client"):
    logging.getLogger(_name).propagate = False
    logging.getLogger(_name).addHandler(logging.NullHandler())


class McpSession:
    """It starts at once. `run` raises `TimeoutError`, `Stopped`, or whatever went wrong in the SDK."""

    def __init__(self, launch: Launch, reply_seconds: float) -> None:
        self.launch, self._reply_seconds = launch, reply_seconds
        # The last HTTP status of a message, and what a program complained of before it ended.
        self.status, self.last_words = 0, ""
        self._client: Future[Client] = Future()
        self._ending: Future[None] = Future()
        self._ended: Future[BaseException] = Future()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._live, name="mcp", daemon=True)
        self._lock = threading.Lock()
        self._thread.start()

    @property
    def is_open(self) -> bool:
        return not (self._ending.done() or self._ended.done())

    @property
    def has_started(self) -> bool:
        return self._client.done()

    def wait_for_start(self, seconds: float, stop: StopSignal) -> None:
        self._result(self._client, seconds, stop)

    def run(self, work: Callable[[Client], Coroutine[Any, Any, T]], seconds: float, stop: StopSignal) -> T:
        with self._lock:
            if not (self.is_open and self.has_started):
                raise ConnectionError
            running = asyncio.run_coroutine_threadsafe(work(self._client.result()), self._loop)
        try:
            return self._result(running, seconds, stop)
        finally:
            with self._lock:
                if not self._ended.done():
                    running.cancel()

    def end(self) -> None:
        """Without waiting. A program that does not leave when asked is killed, with its children."""
        with self._lock:
            if self.is_open:
                self._ending.set_result(None)

    def close(self) -> None:
        self.end()
        self._thread.join()

    def _result(self, awaited: Future[T], seconds: float, stop: StopSignal) -> T:
        stopped: Future[None] = Future()
        with stop.interrupting(lambda: None if stopped.done() else stopped.set_result(None)):
            outcomes: list[Future[Any]] = [awaited, stopped, self._ended]
            wait(outcomes, seconds, FIRST_COMPLETED)
        stop.check()
        if awaited.done() and not awaited.cancelled():
            return awaited.result()
        raise self._ended.result() if self._ended.done() else TimeoutError

    def _live(self) -> None:
        fault: BaseException = ConnectionError()
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner, tempfile.TemporaryFile() as complaints:
            try:
                runner.run(self._hold(complaints))
            except Exception as error:
                fault = error
            complaints.seek(max(complaints.seek(0, 2) - 4000, 0))
            lines = self.launch.without_secrets(complaints.read().decode(errors="replace")).strip().splitlines()
            self.last_words = next(filter(_COMPLAINT.search, reversed(lines)), lines[-1] if lines else "")
            while isinstance(fault, BaseExceptionGroup):
                fault = fault.exceptions[0]
            with self._lock:
                self._ended.set_result(fault)

    async def _hold(self, complaints: Any) -> None:
        asked = asyncio.Event()

        def leave() -> None:
            asked.set()
            # The SDK shields its clean-up from a cancel scope, and not from the cancelling of its task.
            self._loop.call_later(_GOODBYE_SECONDS * self.has_started, scope.cancel)

        with anyio.CancelScope() as scope:
            self._ending.add_done_callback(lambda _: self._loop.call_soon_threadsafe(leave))
            async with AsyncExitStack() as opened:
                client = Client(
                    await self._transport(opened, complaints),
                    client_info=Implementation(name="Countersign", version="1"),
                    validate_tool_results=False,
                    cache=None,
                    middleware=[tolerating_odd_schemas],
                )
                self._client.set_result(await opened.enter_async_context(client))
                await asked.wait()

    async def _transport(self, opened: AsyncExitStack, complaints: Any) -> Any:
        launch = self.launch
        if launch.command:
            # The SDK adds only the likes of PATH and HOME from our own environment.
            program, *arguments = launch.command
            started = StdioServerParameters(
                command=program, args=arguments, env=dict(launch.environment), cwd=launch.folder
            )
            return stdio_client(started, complaints)
        http = await opened.enter_async_context(sdk_client(launch.url, self._reply_seconds))
        http.headers.update(launch.headers)
        http.event_hooks["response"].append(self._note_status)
        return streamable_http_client(launch.url, http_client=http)

    async def _note_status(self, response: httpx2.Response) -> None:
        if response.request.method == "POST":
            self.status = response.status_code
