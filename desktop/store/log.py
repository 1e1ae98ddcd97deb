"""The append-only, hash-chained log. The chain holds metadata and salted digests; the content lies beside it."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from connectors import Value, tr

Kind = Literal[
    "request", "route", "call", "verdict", "result", "answer", "edit", "draft", "signature", "decision", "intent",
    "receipt", "file", "export", "erasure", "policy", "deletion", "connection", "leaving",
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


class Log(ABC):
    """Reading and checking, which are the same wherever the log is kept."""

    @abstractmethod
    def _rows(self, sql: str, values: Sequence[object]) -> list[tuple[Any, ...]]: ...

    @abstractmethod
    def erase(self, person: str, subjects: Sequence[str], before: str) -> int:
        """Remove for good what was said and drafted under these subjects, in entries from before a time.

        The chain stays whole and says what was erased. Drafts that are still open are left. Returns how many entries.
        """

    def entries(self, *, newest_first: bool = False, since: str = "", before: str = "9") -> Iterator[Entry]:
        """The times are ISO text in UTC."""
        further, order, last = ("<", "DESC", 2**62) if newest_first else (">", "ASC", 0)
        while True:
            page = self._rows(
                f"SELECT {', '.join(Entry.model_fields)} FROM log LEFT JOIN log_content USING (seq)"
                f" WHERE seq {further} ? AND at >= ? AND at < ? ORDER BY seq {order} LIMIT {PAGE}",
                [last, since, before],
            )
            yield from (Entry(**dict(zip(Entry.model_fields, row, strict=True))) for row in page)
            if len(page) < PAGE:
                return
            last = page[-1][0]

    def subjects(self, before: str) -> list[str]:
        """Those that still have content from before a time."""
        rows = self._rows(
            "SELECT DISTINCT subject FROM log JOIN log_content USING (seq) WHERE at < ? AND kind != 'erasure'",
            [before],
        )
        return [subject for (subject,) in rows]

    def verify(self) -> Verdict:
        [(last, head)] = self._rows("SELECT seq, hash FROM log_head", [])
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
    if entry.hash != hash_of(link) or (
        entry.content is not None and entry.digest != digest_of(entry.salt, entry.content)
    ):
        return tr("Entry {number} has been changed.").format(number=expected)
    return None


def digest_of(salt: str | None, content: str) -> str:
    return hashlib.sha256(f"{salt}{content}".encode()).hexdigest()


def hash_of(link: Sequence[object]) -> str:
    """The team store's `record` function computes the same."""
    return hashlib.sha256("\x1f".join(map(str, link)).encode()).hexdigest()
