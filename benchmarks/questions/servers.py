"""Model servers for a run: one that sends given SQL, and one that keeps a real model's replies."""

import hashlib
import json
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from unittest.mock import patch

import httpx

from connectors import StopSignal
from desktop.models.runtime import Runtime

# Given a path and a body, which a GET lacks.
Respond = Callable[[str, dict[str, Any] | None], Any]


@contextmanager
def serving(respond: Respond) -> Iterator[None]:
    """Names the server in the environment."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = json.dumps(respond(self.path, json.loads(body) if body else None)).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(reply)

        do_POST = do_GET

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        names = {"COUNTERSIGN_MODEL_URL": f"http://127.0.0.1:{server.server_port}/v1", "COUNTERSIGN_MODEL": "measured"}
        try:
            with patch.dict(os.environ, names):
                yield
        finally:
            server.shutdown()


class Sending:
    """Calls `run_sql` with `sql` once. If that is refused it declines, and otherwise it leaves the words to code."""

    sql = refusal = ""

    def __call__(self, path: str, body: dict[str, Any] | None) -> Any:
        if body is None:
            return {"data": [{"id": "measured"}]}
        last, message = body["messages"][-1], {"role": "assistant", "content": " "}
        if last["role"] == "user" or "refused" in json.loads(last["content"]):
            name, arguments = ("run_sql", {"sql": self.sql}) if last["role"] == "user" else ("decline", {})
            function = {"name": name, "arguments": json.dumps(arguments)}
            message |= {"content": None, "tool_calls": [{"id": name, "type": "function", "function": function}]}
        if last["role"] == "tool" and "refused" in json.loads(last["content"]):
            self.refusal = last["content"]
        choice = {"index": 0, "finish_reason": "stop", "message": message}
        return {"id": "0", "object": "chat.completion", "created": 1, "model": "measured", "choices": [choice]}


@contextmanager
def keeping(model: Path, folder: Path) -> Iterator[Respond]:
    """A request that the model has answered before costs nothing, and the model starts only for a new one."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:

        @cache
        def client() -> httpx.Client:
            runtime = Runtime(model, folder)
            stack.callback(runtime.close)
            url, headers = runtime.address(StopSignal()), {"Authorization": f"Bearer {runtime.key}"}
            return stack.enter_context(httpx.Client(base_url=url, headers=headers, timeout=None, trust_env=False))

        read: list[str] = []

        def turn_to(instructions: str) -> None:
            """As the app does, keep what the model made of each kind of prompt while it works on another."""
            name = f"{hashlib.sha256((model.name + instructions).encode()).hexdigest()[:12]}.slot"
            if read[-1:] != [name]:
                for action, file in [*(("save", each) for each in read[-1:]), ("restore", name)]:
                    client().post(f"/slots/0?action={action}", json={"filename": file})
                read.append(name)

        def respond(path: str, body: dict[str, Any] | None) -> Any:
            asked = json.dumps([model.name, path, body], sort_keys=True)
            kept = folder / f"{hashlib.sha256(asked.encode()).hexdigest()[:24]}.json"
            if not kept.exists():
                if body and body.get("messages"):
                    turn_to(body["messages"][0]["content"])
                kept.write_bytes(client().request("POST" if body else "GET", path, json=body).content)
            return json.loads(kept.read_bytes())

        yield respond
