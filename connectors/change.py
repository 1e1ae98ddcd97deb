"""The one change that every writing connector previews and applies."""

import hashlib
import json
from typing import Literal

from connectors.query import Filter
from connectors.value import Cell, Value

Operation = Literal["create", "update", "delete"]

# One draft changes at most this many records, so that a person can still read what they sign.
MOST_RECORDS = 1_000


class ChangeRequest(Value):
    """What is wanted: set `values` on, or delete, the records that match; or create one with `values`."""

    dataset: str
    op: Operation
    filters: tuple[Filter, ...] = ()
    values: dict[str, Cell] = {}


class RowChange(Value):
    """An update holds the changed fields only; a deletion holds the whole record in `before`."""

    op: Operation
    record: str | None = None
    label: str = ""
    before: dict[str, Cell] = {}
    after: dict[str, Cell] = {}


class Change(Value):
    """Exactly what will be written, and where."""

    connection: str
    # The account or copy that is written to. If it is another by the time of writing, nothing is written.
    account: str
    dataset: str
    rows: tuple[RowChange, ...]
    # Records that matched and already have the wanted values.
    unchanged: int = 0

    def row_hashes(self) -> tuple[str, ...]:
        """What a signature binds to."""
        target = [self.connection, self.account, self.dataset]
        return tuple(
            hashlib.sha256(json.dumps([target, row.model_dump()], sort_keys=True).encode()).hexdigest()
            for row in self.rows
        )


class RowOutcome(Value):
    """A system's word on one row. `written` becomes "done" only after the executor has read it back."""

    state: Literal["written", "accepted", "stale", "refused"]
    record: str | None = None
    reason: str = ""
