"""Signed drafts, the policy and the log, shared between desks. The database decides who may do what."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.resources import files
from typing import Any, NamedTuple

from pydantic_core import to_json

from connectors import NotPermitted, Unavailable, tr
from desktop.store.log import Kind, Log
from desktop.store.register import DraftRow, PolicyRow, Register
from desktop.store.team.server import TeamServer, not_a_member, policy_has_changed

# The script that leads to each format. Append one to change it; never edit one that has been released.
SCRIPTS = ("tables.sql", "tables_2.sql")
FORMAT = len(SCRIPTS)
PAGE = 500


class News(NamedTuple):
    team: str
    policy: PolicyRow | None
    drafts: list[str]
    # For each person that this login signs for, how far their drafts have been read.
    read_to: dict[str, int]
    more: bool


class Sighting(NamedTuple):
    """A system that someone is connected to, and the policy does not know."""

    address: str
    person: str
    name: str


class TeamLog(Log):
    def __init__(self, server: TeamServer) -> None:
        self._server = server

    def erase(self, person: str, subjects: Sequence[str], before: str) -> int:
        return int(self._rows("SELECT erase(?, ?)", [list(subjects), before])[0][0])

    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
        with self._server.connected() as db:
            return db.execute(sql.replace("?", "%s"), values).fetchall()


class TeamStore(Register):
    def __init__(self, server: TeamServer) -> None:
        self._server = server
        self.name, self.login = server.name, server.login
        self.log = TeamLog(server)

    def create(self, policy: str) -> None:
        """Run once, by the login that owns the database."""
        with self._server.connected() as db, db.transaction():
            for script in (*SCRIPTS, "functions.sql"):
                db.execute((files(__package__) / script).read_bytes())
            db.execute("SELECT put_policy(1, %s, '{}')", [policy])

    def upgrade(self) -> bool:
        """By the owner. False if there was nothing to do."""
        with self._server.connected() as db, db.transaction():
            [(version,)] = db.execute("SELECT version FROM format FOR UPDATE")
            for script in (*SCRIPTS[version:], "functions.sql") if version < FORMAT else ():
                db.execute((files(__package__) / script).read_bytes())
        return bool(version < FORMAT)

    @property
    def is_old(self) -> bool:
        return bool(self._one("SELECT version FROM format")[0] < FORMAT)

    def save_draft(self, person: str, row: DraftRow, kind: Kind, content: object) -> bool:
        try:
            return bool(self._one("SELECT save_draft(%s, %s, %s)", row.body, kind, to_json(content).decode())[0])
        except NotPermitted as error:
            # An older store takes a signer that it did not expect for a fault.
            if error.message == policy_has_changed() and self.is_old:
                raise _needs_upgrade() from error
            raise

    def report_systems(self, names: Mapping[str, str]) -> bool:
        """By address. False if the store is too old to be told."""
        return not self.is_old and bool(self._one("SELECT report_systems(%s)", json.dumps(dict(names))))

    def sightings(self) -> list[Sighting]:
        """None but for an admin."""
        if self.is_old:
            raise _needs_upgrade()
        with self._server.connected() as db:
            return [Sighting(*row) for row in db.execute("SELECT address, person, name FROM sightings ORDER BY 1, 2")]

    def leave(self, content: object) -> None:
        if self.is_old:
            raise _needs_upgrade()
        self._one("SELECT leave(%s)", to_json(content).decode())

    def draft(self, draft_id: str) -> str | None:
        return next(iter(self._one("SELECT body FROM drafts WHERE id = %s", draft_id)), None)

    def policy(self, newer_than: int = 0) -> PolicyRow | None:
        row = self._one("SELECT version, body FROM policy WHERE version > %s", newer_than)
        return PolicyRow(*row) if row else None

    def save_policy(self, person: str, row: PolicyRow, holders: Mapping[str, str]) -> bool:
        return bool(self._one("SELECT save_policy(%s, %s, %s)", *row, json.dumps(holders))[0])

    def news(self, policy_version: int, read_to: Mapping[str, int]) -> News:
        """What has changed for this login since it last looked."""
        with self._server.connected() as db:
            [(version, name, me, seats)] = db.execute("SELECT *, me(), ARRAY(SELECT seat FROM seats()) FROM format")
            if version > FORMAT:
                raise Unavailable(
                    tr("The team store was set up by another version of Countersign."), tr("Update Countersign.")
                )
            if me is None:
                raise not_a_member()
            policy = db.execute("SELECT version, body FROM policy WHERE version > %s", [policy_version]).fetchone()
            bodies, reached, more = [], {}, False
            for seat in seats:
                # One erasure changes many drafts at once, so a page runs on to the end of its last entry.
                page = db.execute(
                    "SELECT changed, (SELECT body FROM drafts WHERE id = draft) FROM draft_people"
                    " WHERE person = %s AND changed > %s ORDER BY changed FETCH FIRST %s ROWS WITH TIES",
                    [seat, read_to.get(seat, 0), PAGE],
                ).fetchall()
                bodies += [body for _, body in page]
                reached[seat] = page[-1][0] if page else read_to.get(seat, 0)
                more = more or len(page) >= PAGE
        return News(name, PolicyRow(*policy) if policy else None, bodies, reached, more)

    @contextmanager
    def listening(self, people: Collection[str]) -> Iterator[Callable[[float], bool]]:
        """Gives a function that waits so many seconds at most, and says whether there is news for these people."""
        with self._server.connected() as db:
            db.execute("LISTEN countersign")
            for person in people:
                db.execute(f"LISTEN countersign_{hashlib.sha256(person.encode()).hexdigest()[:32]}")
            yield lambda seconds: bool(list(db.notifies(timeout=seconds, stop_after=1)))

    def _one(self, sql: str, *values: object) -> tuple[Any, ...]:
        with self._server.connected() as db:
            return db.execute(sql, values).fetchone() or ()


def _needs_upgrade() -> Unavailable:
    return Unavailable(
        tr("The team store must be upgraded before it can take this."), tr("Ask IT to run “countersign team upgrade”.")
    )
