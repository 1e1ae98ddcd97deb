"""Reads the `mcpServers` JSON that other programs use. Reading it starts nothing."""

import json
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.base.value import Value
from connectors.systems.mcp.declaration import declared
from connectors.systems.mcp.settings import COMMAND, ENVIRONMENT, FOLDER, HEADERS, URL, line_of

LARGEST = 1_000_000


class _Entry(Value):
    command: str = ""
    args: tuple[str | int | float, ...] = ()
    env: dict[str, str | bool | int | float] = {}
    cwd: str = ""
    url: str = ""
    serverUrl: str = ""
    headers: dict[str, str] = {}
    type: str = ""
    disabled: bool = False


@dataclass(frozen=True)
class ImportedServer:
    name: str
    # Settings and secrets, as if they had been typed.
    typed: dict[str, str] = field(default_factory=dict, repr=False)
    secret_names: tuple[str, ...] = ()
    # Why it cannot be added.
    problem: str = ""

    @property
    def shown(self) -> str:
        """All that will be run or called, with nothing hidden in characters that do not print."""
        typed = self.typed
        lines = [
            tr("Runs: {command}").format(command=typed[COMMAND]) if typed.get(COMMAND) else "",
            tr("In the folder: {folder}").format(folder=typed[FOLDER]) if typed.get(FOLDER) else "",
            tr("Calls: {address}").format(address=typed[URL]) if typed.get(URL) else "",
            tr("Given, and kept in the password store: {names}").format(names=", ".join(self.secret_names))
            if self.secret_names
            else "",
        ]
        return "\n".join("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) for line in lines if line)


def text_in(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(LARGEST + 1)
    except (OSError, UnicodeError):
        raise InvalidInput(
            tr("“{name}” could not be read as text.").format(name=path.name), tr("Choose the JSON file again.")
        ) from None


def servers_in(text: str) -> list[ImportedServer]:
    if len(text) > LARGEST:
        raise InvalidInput(tr("That is too long to be a list of MCP servers."))
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        raise InvalidInput(tr("That is not JSON."), tr("Check its brackets, quotes and commas.")) from None
    servers = whole.get("mcpServers") or whole.get("servers") if isinstance(whole, dict) else None
    if not servers or not isinstance(servers, dict):
        raise InvalidInput(tr("It lists no MCP servers."), tr("They are listed under “mcpServers”."))
    return [_found(" ".join(name.split()), entry) for name, entry in servers.items()]


def _found(name: str, given: Any) -> ImportedServer:
    try:
        entry = _Entry.model_validate(given)
    except ValidationError:
        return ImportedServer(name, problem=tr("Its settings are not in the usual form."))
    if entry.disabled:
        return ImportedServer(name, problem=tr("It is switched off in the file."))
    if entry.type == "sse":
        return ImportedServer(name, problem=tr("It uses the older SSE transport, which is not supported."))
    environment = {key: value if isinstance(value, str) else json.dumps(value) for key, value in entry.env.items()}
    typed = {
        COMMAND: shlex.join([entry.command, *map(str, entry.args)]) if entry.command else "",
        FOLDER: entry.cwd,
        URL: entry.url or entry.serverUrl,
        ENVIRONMENT: line_of(environment),
        HEADERS: line_of(entry.headers),
    }
    try:
        return ImportedServer(name, declared().checked(typed), (*environment, *entry.headers))
    except InvalidInput as error:
        return ImportedServer(name, problem=str(error))
