"""Superset's tokens last 15 minutes, so one is kept in memory, and the password gets the next."""

import threading
from collections.abc import Mapping
from contextlib import closing

from connectors.remote import Auth, Http, Setup
from connectors.stop import StopSignal


class PasswordSignIn(Auth):
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._headers_now: dict[str, str] = {}
        self._lock = threading.Lock()

    def headers(self, stop: StopSignal) -> Mapping[str, str]:
        with self._lock:
            self._headers_now = self._headers_now or {"Authorization": f"Bearer {self._token(stop)}"}
            return self._headers_now

    def renew(self, refused: Mapping[str, str], stop: StopSignal) -> bool:
        with self._lock:
            if self._headers_now == refused:
                self._headers_now = {}
        return True

    def forget(self) -> None:
        with self._lock:
            self._headers_now = {}

    def _token(self, stop: StopSignal) -> str:
        setup = self._setup
        login = {key: setup.settings[key] for key in ("username", "provider")} | {"password": setup.secret("password")}
        with closing(Http(setup.name, setup.settings["url"])) as http:
            return str(http.read("POST", "api/v1/security/login", stop, json=login).json()["access_token"])
