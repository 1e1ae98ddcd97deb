"""Adds, changes, tests and removes a workspace's connections."""

import shutil
import threading
import uuid
from collections.abc import Callable, Mapping
from pathlib import Path

from connectors import Connector, InvalidInput, StopSignal, Unavailable, tr
from connectors.kinds import GRANT, TIME_ZONE, Setup, kind_called
from desktop.connections.connected import Connected
from desktop.connections.connection import Connection, Secrets
from desktop.store import Store

FORMAT = 1
RESERVED = ("files", "sample", "documents")
LONGEST_NAME = 60


class Connections:
    """`changed` is called whenever `connectors` gains or loses one. `person` says who to put on the record."""

    def __init__(self, store: Store, folder: Path, person: Callable[[], str], changed: Callable[[], object]) -> None:
        self._store, self._folder, self._person, self._changed = store, folder, person, changed
        self._syncing = threading.RLock()
        self.connectors = {each.name: Connected(each, self._open) for each in self.all()}

    def all(self) -> list[Connection]:
        stored = self._store.setting("connections", {"version": FORMAT, "connections": []})
        if stored["version"] > FORMAT:
            raise Unavailable(
                tr("This workspace was saved by a newer version of Countersign, and has not been touched."),
                tr("Update Countersign to open it."),
            )
        return [Connection(**each) for each in stored["connections"]]

    def get(self, name: str) -> Connection:
        known = self.all()
        for connection in known:
            if connection.name.casefold() == name.strip().casefold():
                return connection
        raise InvalidInput(
            tr("There is no connection called “{name}”.").format(name=name),
            tr("Choose one of: {names}.").format(names=", ".join(each.name for each in known)) if known else "",
        )

    def add(self, kind: str, name: str, typed: Mapping[str, str]) -> Connection:
        """`typed` holds settings and secrets alike. The connection is read-only, and has not been tested."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME or "/" in name or not name.isprintable():
            raise InvalidInput(
                tr("A connection needs a name of up to {count} characters, without “/”.").format(count=LONGEST_NAME)
            )
        if name.casefold() in (*RESERVED, *(each.name.casefold() for each in self.all())):
            raise InvalidInput(tr("The name “{name}” is taken.").format(name=name), tr("Choose another name."))
        return self.set_up(
            Connection(id=uuid.uuid4().hex, name=name, kind=kind, category=kind_called(kind).category), typed
        )

    def set_up(self, connection: Connection, typed: Mapping[str, str]) -> Connection:
        """Change settings or secrets. A saved secret is forgotten if the settings change, and could lead elsewhere."""
        kind = kind_called(connection.kind)
        values = kind.checked({**connection.settings, **typed})
        secret = {setting.key for setting in kind.settings if setting.secret}
        settings = {key: value for key, value in values.items() if key not in secret}
        secrets = self.secrets(connection)
        if connection.settings and settings | {TIME_ZONE: ""} != connection.settings | {TIME_ZONE: ""}:
            secrets.clear()
        if given := {key: values[key] for key in secret if values.get(key)}:
            del secrets[GRANT]
            secrets.update(given)
        return self.save(connection.but(settings=settings), reopen=True)

    def save(self, connection: Connection, *, reopen: bool = False) -> Connection:
        if connection.writing and not kind_called(connection.kind).writes:
            raise InvalidInput(tr("“{name}” can only be read.").format(name=connection.name))
        with self._store.together():
            known = {each.id: each for each in self.all()} | {connection.id: connection}
            self._keep(list(known.values()), connection, {"saved": connection})
        self.sync()
        self.connectors[connection.name].follow(connection, reopen=reopen)
        return connection

    def remove(self, name: str) -> None:
        connection = self.get(name)
        with self._store.together():
            self._keep(
                [each for each in self.all() if each.id != connection.id], connection, {"removed": connection.kind}
            )
        self.sync()
        self.secrets(connection).clear()
        shutil.rmtree(self._folder / connection.id, ignore_errors=True)

    def test(self, name: str, stop: StopSignal) -> str:
        """Sign in and read the description afresh. Returns what the system says of the sign-in."""
        connector = self.connectors[self.get(name).name]
        said = connector.check(stop)
        connector.refresh(stop)
        return said

    def secrets(self, connection: Connection) -> Secrets:
        try:
            keys = [setting.key for setting in kind_called(connection.kind).settings if setting.secret]
        except InvalidInput:  # Its connector is no longer installed.
            keys = []
        return Secrets(connection, (*keys, GRANT))

    def setup_of(self, connection: Connection) -> Setup:
        defaults = {each.key: each.default for each in kind_called(connection.kind).settings if not each.secret}
        settings, folder = defaults | connection.settings, self._folder / connection.id
        return Setup(connection.name, folder, settings, self.secrets(connection), connection.datasets)

    def sync(self) -> None:
        """Take in what this or another process has stored."""
        with self._syncing:
            stored, known = {each.name: each for each in self.all()}, self.connectors
            self.connectors = {name: known.get(name) or Connected(each, self._open) for name, each in stored.items()}
            for name, connector in known.items():
                if name not in stored:
                    connector.close()
                elif connector.connection != stored[name]:
                    connector.follow(stored[name])
            if stored.keys() != known.keys():
                self._changed()

    def close(self) -> None:
        for connector in self.connectors.values():
            connector.close()

    def _open(self, connection: Connection) -> Connector:
        return kind_called(connection.kind).open(self.setup_of(connection))

    def _keep(self, connections: list[Connection], changed: Connection, what: Mapping[str, object]) -> None:
        stored = [each.model_dump(mode="json") for each in connections]
        self._store.set_setting("connections", {"version": FORMAT, "connections": stored})
        self._store.log.record(self._person(), "connection", changed.name, what)
