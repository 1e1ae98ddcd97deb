"""The append-only, hash-chained log. The chain holds metadata and salted digests; the content lies beside it."""

import hashlib
import json
import secrets
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any, Literal

from pydantic_core import to_json

from connectors import Value, tr
from connectors.sqlite import SharedDatabase

Kind = Literal[
    "request", "route", "call", "verdict", "result", "answer", "edit", "draft", "signature", "decision", "intent",
    "receipt", "file", "export", "erasure",
]  # fmt: skip
PAGE = 2_000


class Entry(Value):
    seq: int
    at: str
    person: str
    kind: str
    # The turn, draft or dataset that it concerns.
    subject: str
    digest: str
    previous: str
    hash: str
    # Both are None once erased.
    salt: str | None
    content: str | None


class Verdict(Value):
    entries: int
    # The newest hash. An auditor who keeps it can later tell a log that was rewritten from start to end.
    head: str
    fault: str | None = None
    fault_at: int | None = None


class Log:
    def __init__(self, database: SharedDatabase) -> None:
        self._database = database

    def record(self, person: str, kind: Kind, subject: str, content: Any) -> None:
        text, salt = to_json(content).decode(), secrets.token_hex(16)
        with self._database.writing() as db:
            last, previous = db.execute("SELECT seq, hash FROM log_head").fetchone()
            link = [last + 1, datetime.now(UTC).isoformat(), person, kind, subject, _digest(salt, text), previous]
            db.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [*link, _hash(link)])
            db.execute("INSERT INTO log_content VALUES (?, ?, ?)", [last + 1, salt, text])
            db.execute("UPDATE log_head SET seq = ?, hash = ?", [last + 1, _hash(link)])

    def erase(self, person: str, entries: Sequence[int]) -> None:
        """Remove content and salt for good. The chain stays whole, and says what was erased."""
        with self._database.writing() as db:
            db.execute("PRAGMA secure_delete = ON")
            for seq in entries:
                db.execute(
                    "DELETE FROM log_content WHERE seq IN (SELECT seq FROM log WHERE seq = ? AND kind != 'erasure')",
                    [seq],
                )
            self.record(person, "erasure", "log", list(entries))

    def entries(self) -> Iterator[Entry]:
        after = 0
        while True:
            with self._database.reading() as db:
                sql = "SELECT * FROM log LEFT JOIN log_content USING (seq) WHERE seq > ? ORDER BY seq LIMIT ?"
                page = [Entry(**row) for row in db.query(sql, [after, PAGE])]
            yield from page
            if len(page) < PAGE:
                return
            after = page[-1].seq

    def verify(self) -> Verdict:
        with self._database.reading() as db:
            last, head = db.execute("SELECT seq, hash FROM log_head").fetchone()
        count, previous, hash_at_last = 0, "", ""
        missing: set[int] = set()
        for count, entry in enumerate(self.entries(), 1):
            if fault := _fault(entry, count, previous):
                return Verdict(entries=count - 1, head=previous, fault=fault, fault_at=count)
            previous = entry.hash
            hash_at_last = entry.hash if count == last else hash_at_last
            if entry.content is None:
                missing.add(count)
            elif entry.kind == "erasure":
                missing -= set(json.loads(entry.content))
        verdict = Verdict(entries=count, head=previous)
        if hash_at_last != head:
            return verdict.but(fault=tr("The newest entries have been removed or replaced."), fault_at=count + 1)
        if missing:
            fault = tr("The content of entry {number} was removed, and no erasure is recorded.")
            return verdict.but(fault=fault.format(number=min(missing)), fault_at=min(missing))
        return verdict


def _fault(entry: Entry, expected: int, previous: str) -> str | None:
    link = [entry.seq, entry.at, entry.person, entry.kind, entry.subject, entry.digest, entry.previous]
    if entry.seq != expected:
        return tr("Entry {number} has been removed.").format(number=expected)
    if entry.previous != previous:
        return tr("Entry {number} is out of order.").format(number=expected)
    if entry.hash != _hash(link) or (entry.content is not None and entry.digest != _digest(entry.salt, entry.content)):
        return tr("Entry {number} has been changed.").format(number=expected)
    return None


def _digest(salt: str | None, content: str) -> str:
    return hashlib.sha256(f"{salt}{content}".encode()).hexdigest()


def _hash(link: Sequence[object]) -> str:
    return hashlib.sha256(json.dumps(link).encode()).hexdigest()
