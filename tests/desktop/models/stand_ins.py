"""Loopback servers that speak the vendors' formats.

with OpenAIStandIn() as server:
    server.script(Say(calls=[("query", {"dataset": "sales"})]), Say("Done.", delay=30))
    ...  # point a model at server.url
    assert server.hung_up.wait(5)
"""

import json
import select
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Say:
    """A model's turn. A call is (name, arguments); arguments given as text are sent as they are."""

    text: str = ""
    calls: list = field(default_factory=list)
    reasoning: str | None = None
    cut_off: bool = False
    delay: float = 0


@dataclass
class Raw:
    """Any HTTP response. A body that is neither text nor bytes is sent as JSON."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)
    delay: float = 0
    # Hang up after this many bytes of the body.
    cut_after: int | None = None


@dataclass
class Received:
    method: str
    path: str
    headers: dict
    body: object


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        stand_in = self.server.stand_in
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Received(self.command, self.path, headers, json.loads(content) if content else None)
        stand_in.received.append(request)
        reply = stand_in.answer(request)
        if self.client_left_within(reply.delay):
            stand_in.hung_up.set()
            return
        body = reply.body if isinstance(reply.body, str | bytes) else json.dumps(reply.body)
        body = body.encode() if isinstance(body, str) else body
        kind = "text/html" if body.startswith(b"<") else "application/json"
        with suppress(OSError):
            self.send_response(reply.status)
            for name, value in {"Content-Type": kind, "Content-Length": len(body), **reply.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body[: reply.cut_after])

    do_GET = do_POST = do_HEAD = serve

    def client_left_within(self, seconds):
        stand_in, deadline = self.server.stand_in, time.monotonic() + seconds
        while time.monotonic() < deadline and not stand_in.closing.is_set():
            stand_in.stalling.set()
            if select.select([self.connection], [], [], 0.02)[0]:
                return True
        return False

    def log_message(self, *_):
        pass


class StandIn:
    base = ""

    def __init__(self, tls=None):
        self.received = []
        # Set when a delayed reply is being held back, and when the client then closes the connection.
        self.stalling, self.hung_up = threading.Event(), threading.Event()
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in, self._server.daemon_threads = self, False
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_port}{self.base}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.01,))

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def answer(self, request):
        return Raw(200, {})


class ModelStandIn(StandIn):
    """Gives the scripted replies in order: a Say, a Raw, or a function from the request's body to either."""

    def __init__(self, key=None, tls=None):
        super().__init__(tls)
        self.key = key
        # The bodies of the chat requests.
        self.chats = []
        self._replies = deque()

    def script(self, *replies):
        self._replies.extend(replies)

    def answer(self, request):
        if self.key and self.key_in(request.headers) != self.key:
            return Raw(401, self.error(f"Incorrect API key provided: {self.key_in(request.headers)}"))
        if request.path.partition("?")[0] != self.chat_path:
            return self.other(request)
        self.chats.append(request.body)
        reply = self._replies.popleft() if self._replies else Raw(400, self.error("The script has run out."))
        reply = reply(request.body) if callable(reply) else reply
        return reply if isinstance(reply, Raw) else Raw(200, self.turn(reply), delay=reply.delay)

    def key_in(self, headers):
        return headers.get("authorization", "").removeprefix("Bearer ")

    def other(self, request):
        return Raw(404, "404 page not found")


class OpenAIStandIn(ModelStandIn):
    """`models` is what /models lists. Without it there is no such route."""

    kind, base, chat_path = "openai", "/v1", "/v1/chat/completions"

    def __init__(self, key=None, tls=None, models=None):
        super().__init__(key, tls)
        self.models = models

    def other(self, request):
        if request.path == "/v1/models" and self.models is not None:
            return Raw(200, {"object": "list", "data": self.models})
        return super().other(request)

    def error(self, message, code=None):
        return {"error": {"message": message, "type": "invalid_request_error", "code": code}}

    def turn(self, say):
        message = {"role": "assistant", "content": say.text or None}
        if say.reasoning is not None:
            message["reasoning_content"] = say.reasoning
        if say.calls:
            message["tool_calls"] = [
                {
                    "id": f"call_{len(self.chats)}_{index}",
                    "type": "function",
                    "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
                }
                for index, (name, given) in enumerate(say.calls)
            ]
        finish = "length" if say.cut_off else "tool_calls" if say.calls else "stop"
        return {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 1,
            "model": self.chats[-1]["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": finish}],
            "usage": {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18},
        }


class LlamaCppStandIn(OpenAIStandIn):
    """A guided model: it is sent a grammar, and answers in text."""

    def __init__(self, key=None, tls=None, window=4096):
        super().__init__(key, tls, [{"id": "model.gguf", "owned_by": "llamacpp", "meta": {"n_ctx": window}}])


class AnthropicStandIn(ModelStandIn):
    kind, chat_path = "anthropic", "/v1/messages"

    def key_in(self, headers):
        return headers.get("x-api-key") or super().key_in(headers)

    def error(self, message, code="invalid_request_error"):
        return {"type": "error", "error": {"type": code, "message": message}}

    def turn(self, say):
        content = [{"type": "thinking", "thinking": say.reasoning, "signature": "signed"}] if say.reasoning else []
        content += [{"type": "text", "text": say.text}] if say.text else []
        content += [
            {"type": "tool_use", "id": f"toolu_{len(self.chats)}_{index}", "name": name, "input": given}
            for index, (name, given) in enumerate(say.calls)
        ]
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": self.chats[-1]["model"],
            "content": content,
            "stop_reason": "max_tokens" if say.cut_off else "tool_use" if say.calls else "end_turn",
            "usage": {"input_tokens": 11, "output_tokens": 7},
        }


class OllamaStandIn(ModelStandIn):
    kind, chat_path = "ollama", "/api/chat"

    def __init__(self, key=None, tls=None):
        super().__init__(key, tls)
        self.shown = {
            "capabilities": ["completion", "tools", "thinking"],
            "model_info": {"general.architecture": "qwen3", "qwen3.context_length": 40960},
        }

    def other(self, request):
        return Raw(200, self.shown) if request.path == "/api/show" else super().other(request)

    def error(self, message, code=None):
        return {"error": message}

    def turn(self, say):
        calls = [{"function": {"name": name, "arguments": given}} for name, given in say.calls]
        return {
            "message": {"role": "assistant", "content": say.text, **({"tool_calls": calls} if calls else {})},
            "done": True,
            "done_reason": "length" if say.cut_off else "stop",
            "prompt_eval_count": 11,
            "eval_count": 7,
        }
