"""A sign-in through the person's own browser: OAuth's code flow with PKCE, answered on this computer's loopback."""

import base64
import contextvars
import hashlib
import html
import os
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from http.server import BaseHTTPRequestHandler
from secrets import compare_digest, token_urlsafe
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from connectors.base.errors import CountersignError, InvalidInput, NotPermitted, SignInNeeded, Unavailable
from connectors.base.i18n import current_language, tr
from connectors.base.progress import report_progress
from connectors.kinds import BrowserSignIn
from connectors.remote.bearer import granted
from connectors.remote.http import web_address
from connectors.stop import StopSignal

# Long enough for a forgotten password and a second factor.
WAIT_SECONDS = 300.0

_PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8"><title>Countersign</title>
<meta name="viewport" content="width=device-width"><style>
:root{{color-scheme:light dark}}
body{{margin:0;min-height:90vh;display:grid;place-items:center;font:16px/1.5 system-ui,sans-serif}}
main{{max-width:28em;margin:1em;padding:2em 2.5em;border:1px solid #8885;border-radius:12px}}
h1{{font-size:1.4em;margin:.3em 0}} p{{margin:0;opacity:.75}}
</style><main><p><b>Countersign</b></p><h1>{title}</h1><p>{text}</p></main></html>"""


def browser_grant(
    connection: str, sign_in: BrowserSignIn, open_page: Callable[[str], object], stop: StopSignal
) -> dict[str, Any]:
    """What to keep in the secret `GRANT`. `open_page` shows an address in the person's browser."""
    authorize_url = web_address(sign_in.authorize_url)
    with _Listener(connection, sign_in) as listener:
        threading.Thread(target=listener.serve_forever, args=(0.05,), name="sign-in", daemon=True).start()
        try:
            with stop.interrupting(listener.ended.set):
                report_progress(tr("Waiting for you to sign in, in your browser…"))
                question = urlencode(listener.question, quote_via=quote)
                open_page(f"{authorize_url}{'&' if '?' in authorize_url else '?'}{question}")
                listener.ended.wait(WAIT_SECONDS)
        finally:
            listener.shutdown()
    stop.check()
    if not listener.grant.done():
        raise Unavailable(
            tr("The sign-in to “{name}” was not finished in time.").format(name=connection),
            tr("Try again, and finish it in your browser. If the browser showed an error, pass that on to IT."),
        )
    return listener.grant.result()


class _Listener(ThreadingTCPServer):
    """Takes one answer. A thread for each connection, since browsers open spare ones and leave them idle."""

    daemon_threads = True
    # On Windows the option would let two programs share the port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, connection: str, sign_in: BrowserSignIn) -> None:
        self._connection, self._sign_in = connection, sign_in
        self._verifier, self._state = token_urlsafe(48), token_urlsafe(24)
        self._unanswered = threading.Lock()
        self.context = contextvars.copy_context()
        self.grant: Future[dict[str, Any]] = Future()
        self.ended = threading.Event()
        wanted = urlsplit(sign_in.redirect)
        if wanted.scheme != "http" or wanted.hostname not in ("localhost", "127.0.0.1"):
            raise InvalidInput(tr("A sign-in can only return to an address that begins with http://localhost."))
        try:
            super().__init__(("127.0.0.1", wanted.port or 0), _Visit)
        except OSError:
            raise Unavailable(
                tr("Another program is using port {port}, which this sign-in needs.").format(port=wanted.port),
                tr("Finish or close any other sign-in, and try again."),
            ) from None
        self._redirect = wanted._replace(netloc=f"{wanted.hostname}:{self.server_address[1]}")

    @property
    def question(self) -> dict[str, str]:
        challenge = base64.urlsafe_b64encode(hashlib.sha256(self._verifier.encode()).digest())
        return self._sign_in.parameters | {
            "response_type": "code",
            "client_id": self._sign_in.client_id,
            "redirect_uri": self._redirect.geturl(),
            "scope": " ".join(self._sign_in.scopes),
            "state": self._state,
            "code_challenge": challenge.rstrip(b"=").decode(),
            "code_challenge_method": "S256",
        }

    def answer(self, address: str) -> tuple[bool, str]:
        """Whether this visit ends the sign-in, and the page for it. A stray one leaves the sign-in waiting."""
        path, _, query = address.partition("?")
        said = dict(parse_qsl(query))
        ours = path == (self._redirect.path or "/") and compare_digest(
            said.get("state", "").encode(), self._state.encode()
        )
        if not ours or not self._unanswered.acquire(blocking=False):
            return False, _page(tr("This sign-in is out of date"), tr("Close this tab, and go back to Countersign."))
        try:
            self.grant.set_result(self._exchanged(said))
        except CountersignError as error:
            self.grant.set_exception(error)
            return True, _page(tr("You are not signed in"), str(error))
        title = tr("You are signed in to {name}").format(name=self._connection)
        return True, _page(title, tr("You can close this tab, and go back to Countersign."))

    def handle_error(self, *_: object) -> None:
        """A browser that hangs up is no fault."""

    def _exchanged(self, said: Mapping[str, str]) -> dict[str, Any]:
        if "code" not in said:
            refused = tr("The sign-in to “{name}” was cancelled or refused.").format(name=self._connection)
            if reason := " ".join((said.get("error_description") or said.get("error", "")).split())[:300]:
                refused += " " + tr("It says: “{reason}”").format(reason=reason)
            raise NotPermitted(refused, tr("Try again, or ask IT whether you may use Countersign with it."))
        asked = {
            "grant_type": "authorization_code",
            "code": said["code"],
            "redirect_uri": self._redirect.geturl(),
            "code_verifier": self._verifier,
        }
        try:
            return granted(self._connection, self._sign_in, asked)
        except SignInNeeded:
            raise NotPermitted(
                tr("The sign-in service of {name} did not accept Countersign.").format(name=self._connection),
                tr("Ask IT to check that the app is registered for desktops, with no client secret."),
            ) from None


class _Visit(BaseHTTPRequestHandler):
    server: _Listener
    timeout = 10

    def do_GET(self) -> None:
        # The copied context carries the language.
        last, page = self.server.context.copy().run(self.server.answer, self.path)
        try:
            self.send_response(200 if last else 400)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(page.encode())))
            self.send_header("Cache-Control", "no-store")
            self.send_header("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
            self.end_headers()
            self.wfile.write(page.encode())
        finally:
            if last:
                self.server.ended.set()

    def log_message(self, *_: object) -> None:
        """The address holds the code."""


def _page(title: str, text: str) -> str:
    return _PAGE.format(language=current_language(), title=html.escape(title), text=html.escape(text))
