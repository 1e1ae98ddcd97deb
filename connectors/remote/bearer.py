"""Signs requests with a pasted token, or with the tokens of a sign-in through the browser, which it keeps fresh."""

import json
from collections.abc import Mapping
from contextlib import AbstractContextManager, closing, suppress
from typing import Any

from filelock import FileLock, Timeout

from connectors.base.errors import OutcomeUnknown, SignInNeeded, Unavailable
from connectors.base.i18n import tr
from connectors.kinds import GRANT, TOKEN, BrowserSignIn, Setup
from connectors.remote.http import Auth, Http
from connectors.stop import StopSignal


class Bearer(Auth):
    def __init__(self, setup: Setup, sign_in: BrowserSignIn | None = None) -> None:
        self._setup, self._sign_in = setup, sign_in

    @property
    def grant(self) -> dict[str, Any]:
        """Empty with a pasted token. Some vendors name the address to call in it."""
        grant: dict[str, Any] = json.loads(self._setup.secrets.get(GRANT) or "{}")
        return grant

    def headers(self, stop: StopSignal) -> Mapping[str, str]:
        return {"Authorization": f"Bearer {self.grant.get('access_token') or self._setup.secret(TOKEN).strip()}"}

    def renew(self, refused: Mapping[str, str], stop: StopSignal) -> bool:
        # One at a time, across processes too: using a rotated refresh token twice revokes the whole sign-in.
        with self._turn(stop):
            if self.headers(stop) != refused:
                return True
            grant = self.grant
            if not self._sign_in or not grant.get("refresh_token"):
                return False
            asked = {"grant_type": "refresh_token", "refresh_token": grant["refresh_token"]}
            self._setup.secrets[GRANT] = json.dumps(grant | granted(self._setup.name, self._sign_in, asked))
        return True

    def _turn(self, stop: StopSignal) -> AbstractContextManager[object]:
        self._setup.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self._setup.folder / "sign-in.lock")
        while True:
            stop.check()
            with suppress(Timeout):
                return lock.acquire(timeout=0.2)


def granted(connection: str, sign_in: BrowserSignIn, asked: Mapping[str, str]) -> dict[str, Any]:
    """The token endpoint's reply. A code or a refresh token can be used once, so this is never sent twice."""
    with closing(Http(connection, sign_in.token_url)) as http:
        try:
            reply = http.write("POST", "", data={**asked, "client_id": sign_in.client_id}, accept=(400, 401))
            grant: dict[str, Any] = reply.json()
        except OutcomeUnknown:
            raise Unavailable(
                tr("The sign-in service of {name} did not answer.").format(name=connection),
                tr("Try again in a moment."),
            ) from None
    if not isinstance(grant, dict) or not grant.get("access_token"):
        raise SignInNeeded(connection)
    return {key: value for key, value in grant.items() if key != "id_token"}
