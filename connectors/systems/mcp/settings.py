"""A server's settings: the program to start or the address to call, and its secrets."""

import hashlib
import json
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.kinds import TOKEN, Setup

COMMAND, URL, FOLDER, ENVIRONMENT, HEADERS = "command", "url", "folder", "environment", "headers"
# A shorter value, such as "true", is no key, and hiding it would garble results.
SHORTEST_SECRET = 8
_NAME = re.compile(r"[A-Za-z_][\w.-]*", re.ASCII)


@dataclass(frozen=True)
class Launch:
    """How to reach a server, secrets included."""

    command: tuple[str, ...]
    folder: Path
    url: str
    environment: Mapping[str, str] = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)

    @classmethod
    def of(cls, setup: Setup) -> "Launch":
        settings, secrets = setup.settings, setup.secrets
        folder = Path(settings.get(FOLDER) or Path.home()).expanduser()
        if command := words_in(settings.get(COMMAND, "")):
            return cls(tuple(command), folder, "", pairs_in(secrets.get(ENVIRONMENT, "")), {})
        return cls((), folder, settings[URL], {}, headers_in(secrets))

    @cached_property
    def account(self) -> str:
        """MCP cannot say who is signed in, so other secrets count as another account. Slow to guess them from."""
        place = json.dumps([self.command, self.command and str(self.folder), self.url]).encode()
        secrets = json.dumps([self.environment, self.headers], sort_keys=True).encode()
        return hashlib.scrypt(secrets, salt=place, n=2**14, r=8, p=1, dklen=8).hex()

    def without_secrets(self, text: str) -> str:
        values = {*self.environment.values(), *self.headers.values()}
        values |= {value.rpartition(" ")[2] for value in self.headers.values()}
        values |= {json.dumps(value, ensure_ascii=False)[1:-1] for value in values}
        for value in sorted(values, key=len, reverse=True):
            text = text.replace(value, "•••") if len(value) >= SHORTEST_SECRET else text
        return text


def words_in(line: str) -> list[str]:
    """Quotes hold words together. A backslash is an ordinary character, as in a Windows path. No shell is involved."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        return list(lexer)
    except ValueError:
        raise InvalidInput(tr("A quotation mark is opened and never closed."), tr("Check the settings.")) from None


def line_of(pairs: Mapping[str, str]) -> str:
    return shlex.join(f"{name}={value}" for name, value in pairs.items())


def pairs_in(line: str) -> dict[str, str]:
    parts = [word.partition("=") for word in words_in(line)]
    if not all(sign and _NAME.fullmatch(name) and "\0" not in value for name, sign, value in parts):
        raise InvalidInput(
            tr("Keys and headers are written as NAME=value."), tr("Put quotes around a value that has spaces.")
        )
    return {name: value for name, _, value in parts}


def headers_in(secrets: Mapping[str, str]) -> dict[str, str]:
    token = secrets.get(TOKEN, "").strip()
    headers = pairs_in(secrets.get(HEADERS, "")) | ({"Authorization": f"Bearer {token}"} if token else {})
    if not all(value.isascii() and value.isprintable() for value in headers.values()):
        raise InvalidInput(tr("The token or a header holds a character that cannot be sent."), tr("Copy it again."))
    return {name: value.strip() for name, value in headers.items()}
