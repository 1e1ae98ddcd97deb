"""The base of every vendor's stand-in: an HTTP server on loopback, with the faults that any vendor has."""

import json
import threading
import traceback
from collections import deque
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    method: str
    # Decoded, without the query.
    path: str
    query: dict
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Response:
    """A body that is neither text nor None is sent as JSON."""

    status: int = 200
    body: object = None
    headers: dict = field(default_factory=dict)


WEB_PAGE = "<html><body><h1>Please sign in to the guest network</h1></body></html>"


class StandIn:
    """A subclass answers in `handle`, and says what its vendor sends for an expired token and for too many requests.

    `planned` holds responses that the next requests get in place of their own."""

    def __init__(self):
        self.requests, self.planned = [], deque()
        self.token = "test-token-8127"
        # Set to an Event, and each request waits for it.
        self.held = None
        self._losing, self._lock = False, threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self._server.handle_error = lambda *_: None  # A client that gave up.
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def handle(self, request):
        raise NotImplementedError

    def is_signed_in(self, request):
        return request.headers.get("Authorization") == f"Bearer {self.token}"

    def is_write(self, request):
        return False

    def expired(self):
        return Response(401)

    def throttled(self):
        return Response(429, headers={"Retry-After": "0"})

    def lose_next_write_reply(self):
        """The write is committed, and the connection then closed without a word."""
        self._losing = True

    def respond(self, request):
        self.requests.append(request)
        if self.held:
            self.held.wait(30)
        with self._lock:
            if self.planned:
                return self.planned.popleft()
            if not self.is_signed_in(request):
                return self.expired()
            response = self.handle(request)
            if self._losing and self.is_write(request):
                self._losing = False
                return None
            return response


def _handler(stand_in):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def answer(self):
            parts, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length") or 0))
            query = dict(parse_qsl(parts.query, keep_blank_values=True))
            try:
                response = stand_in.respond(Request(self.command, unquote(parts.path), query, self.headers, body))
            except Exception as error:
                response = Response(418, f"The stand-in failed: {error!r}")
                traceback.print_exc()
            if response is None:
                self.close_connection = True
                return
            is_json = not isinstance(response.body, str | None)
            content = (json.dumps(response.body) if is_json else response.body or "").encode()
            kind = {"Content-Type": "application/json" if is_json else "text/html; charset=utf-8"}
            self.send_response(response.status)
            for name, value in (kind | response.headers | {"Content-Length": str(len(content))}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

        def log_message(self, *_):
            pass

    return Handler
