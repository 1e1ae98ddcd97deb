"""Signed drafts, the policy and the log, shared between desks. The database decides who may do what."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.resources import files
from typing import Any, NamedTuple

from pydantic_core import to_json

from connectors import Unavailable, tr
from desktop.store.log import Kind, Log
from desktop.store.register import DraftRow, PolicyRow, Register
from desktop.store.team.server import Server, not_a_member

FORMAT = 1
PAGE = 500


class News(NamedTuple):
    team: str
    policy: PolicyRow | None
    drafts: list[str]
    # For each person that this login signs for, how far their drafts have been read.
    read_to: dict[str, int]
    more: bool


class TeamLog(Log):
    def __init__(self, server: Server) -> None:
        self._server = server

    def erase(self, person: str, subjects: Sequence[str], before: str) -> int:
        return int(self._rows("SELECT erase(?, ?)", [list(subjects), before])[0][0])

    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]:
        with self._server.connected() as db:
            return db.execute(sql.replace("?", "%s"), values).fetchall()


class TeamStore(Register):
    def __init__(self, server: Server) -> None:
        self._server = server
        self.name, self.login = server.name, server.login
        self.log = TeamLog(server)

    def create(self, policy: str) -> None:
        """Run once, by the login that owns the database."""
        with self._server.connected() as db, db.transaction():
            for script in ("tables.sql", "functions.sql"):
                db.execute((files(__package__) / script).read_bytes())
            db.execute("SELECT put_policy(1, %s, '{}')", [policy])

    def save_draft(self, person: str, row: DraftRow, kind: Kind, content: object) -> bool:
        return bool(self._one("SELECT save_draft(%s, %s, %s)", row.body, kind, to_json(content).decode())[0])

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
            if version != FORMAT:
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
