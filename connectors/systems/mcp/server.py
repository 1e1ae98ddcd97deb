"""A server, started when it is first needed and kept until the workspace closes. Its faults are put in plain words."""

import json
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import httpx2
from mcp import Client, MCPError, types

from connectors.base.errors import (
    CountersignError,
    InvalidInput,
    OutcomeUnknown,
    SignInNeeded,
    Stopped,
    Unavailable,
    causes,
)
from connectors.base.i18n import tr
from connectors.base.progress import report_progress
from connectors.network.clients import unreachable
from connectors.remote.http import unconfirmed
from connectors.stop import StopSignal
from connectors.systems.mcp.inputs import one_line
from connectors.systems.mcp.listing import MOST_TOOLS, all_tools, schema_of
from connectors.systems.mcp.schema import Flaw, flaw_in
from connectors.systems.mcp.session import McpSession
from connectors.systems.mcp.settings import Launch
from connectors.systems.mcp.tool import ServerTool

START_SECONDS = 30.0
CALL_SECONDS = 120.0
# With these, the server says that it did not begin.
_NOT_BEGUN = (types.INVALID_PARAMS, types.METHOD_NOT_FOUND)


@dataclass(frozen=True)
class ToolReply:
    text: str
    failed: bool = False


class McpServer:
    def __init__(self, name: str, launch: Callable[[], Launch]) -> None:
        self._name, self._launch = name, launch
        self._last: McpSession | None = None
        self._lock = threading.Lock()
        self._flaws: dict[str, Flaw | None] = {}

    def tools(self, stop: StopSignal) -> list[ServerTool]:
        """As they are now. A server that has gone away since it was last used is started again."""
        session = self._session()
        was_running = session.has_started
        try:
            if not was_running:
                report_progress(tr("Waiting for “{name}” to start").format(name=self._name))
            session.wait_for_start(START_SECONDS, stop)
            listed = session.run(all_tools, START_SECONDS, stop)
        except Stopped:
            if not session.has_started:
                session.end()
            raise
        except Exception as error:
            session.close()
            if was_running and not isinstance(error, TimeoutError):
                return self.tools(stop)
            raise self._in_words(error, session, START_SECONDS) from None
        if len(listed) > MOST_TOOLS:
            many = tr("“{name}” lists more than {count:,} tools.").format(name=self._name, count=MOST_TOOLS)
            raise Unavailable(many, tr("Ask its owner for a smaller set."))
        return list({each.name: self._tool(each, session.launch) for each in listed}.values())

    def call(self, tool: ServerTool, arguments: dict[str, Any], stop: StopSignal, *, writes: bool) -> ToolReply:
        """Sent once, just after `tools`."""
        session = self._last
        assert session is not None
        try:
            result = session.run(partial(_calling, tool.name, arguments, not writes), CALL_SECONDS, stop)
        except Stopped:
            raise
        except Exception as error:
            if isinstance(error, MCPError) and error.code in _NOT_BEGUN:
                return ToolReply(session.launch.without_secrets(error.message), failed=True)
            if isinstance(error, InvalidInput):
                raise
            # An error in the protocol's own words comes from a server that is alive, and may be doing other work.
            if not isinstance(error, MCPError) or error.code == types.CONNECTION_CLOSED:
                session.close()
            raise (unconfirmed(self._name) if writes else self._in_words(error, session, CALL_SECONDS)) from None
        if not isinstance(result, types.CallToolResult):
            asks = tr("“{name}” stopped to ask for more, which Countersign cannot give.").format(name=self._name)
            raise OutcomeUnknown(asks, tr("Check there before trying again.")) if writes else Unavailable(asks)
        return ToolReply(session.launch.without_secrets(_text_of(result)), result.is_error)

    def close(self) -> None:
        with self._lock:
            if self._last:
                self._last.close()

    def _session(self) -> McpSession:
        launch = self._launch()
        with self._lock:
            last = self._last
            if last and last.is_open and last.launch == launch:
                return last
            if last:
                last.close()
            self._last = McpSession(launch, CALL_SECONDS)
            return self._last

    def _tool(self, listed: types.Tool, launch: Launch) -> ServerTool:
        tool = ServerTool(
            name=listed.name,
            title=listed.title or "",
            description=launch.without_secrets(listed.description or ""),
            inputs=schema_of(listed),
            outputs=listed.output_schema,
        )
        if tool.version not in self._flaws:
            self._flaws[tool.version] = flaw_in(tool.inputs)
        return tool.but(flaw=self._flaws[tool.version])

    def _in_words(self, error: Exception, session: McpSession, seconds: float) -> CountersignError:
        launch, name = session.launch, self._name
        settings = tr("Check its settings under Connections.")
        if isinstance(error, CountersignError):
            return error
        if session.status in (401, 403):
            return SignInNeeded(name)
        if isinstance(error, TimeoutError):
            silent = tr("“{name}” did not answer within {count:g} seconds.").format(name=name, count=seconds)
            return Unavailable(silent, tr("Try again, or check its settings under Connections."))
        if launch.url and any(isinstance(cause, httpx2.TransportError) for cause in causes(error)):
            fault = unreachable(error, launch.url)
            return Unavailable(tr("“{name}”: {fault}").format(name=name, fault=fault.message), fault.next_step)
        if session.status == 429 or session.status >= 500:
            return Unavailable(tr("“{name}” is busy or down.").format(name=name), tr("Try again in a moment."))
        if launch.command and isinstance(error, OSError | ValueError) and not session.has_started:
            missing = tr("“{name}” could not be started: {program} or its folder was not found, or may not be run.")
            return Unavailable(missing.format(name=name, program=launch.command[0]), settings)
        if launch.command and (isinstance(error, OSError) or getattr(error, "code", 0) == types.CONNECTION_CLOSED):
            ended = tr("“{name}” stopped before it answered.").format(name=name)
            return Unavailable(" ".join([ended, quoted(session.last_words, 300)]).strip(), settings)
        said = quoted(launch.without_secrets(error.message), 300) if isinstance(error, MCPError) else ""
        wrong = tr("“{name}” did not answer as an MCP server should.").format(name=name)
        return Unavailable(f"{wrong} {said}".strip(), settings)


def quoted(text: str, longest: int) -> str:
    """A server's words, set apart from ours."""
    return tr("It said: “{text}”").format(text=one_line(text, longest)) if text.strip() else ""


async def _calling(name: str, arguments: dict[str, Any], checked: bool, client: Client) -> object:
    # Not `client.call_tool`, which may send a call again.
    result = await client.session.call_tool(name, arguments, allow_input_required=True)
    if checked and isinstance(result, types.CallToolResult) and not result.is_error:
        try:
            await client.session.validate_tool_result(name, result)
        except RuntimeError:
            raise InvalidInput(tr("The tool's result is not as its server describes it, so it was not used.")) from None
    return result


def _text_of(result: types.CallToolResult) -> str:
    def text(block: types.ContentBlock) -> str:
        if isinstance(block, types.ResourceLink):
            return f"{block.name}: {block.uri}"
        inner = block.resource if isinstance(block, types.EmbeddedResource) else block
        return getattr(inner, "text", tr("(A picture, sound or file, which is not shown.)"))

    parts = [text(block) for block in result.content]
    if not any(parts) and result.structured_content is not None:
        return json.dumps(result.structured_content, ensure_ascii=False, indent=2)
    return "\n".join(parts)
