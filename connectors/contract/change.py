"""The one change that every writing connector previews and applies."""

import base64
import hashlib
import json
from typing import Literal

from pydantic import Field

from connectors.base.value import Cell, Value
from connectors.contract.query import Filter

Operation = Literal["create", "update", "delete"]

# One draft changes at most this many records, so that a person can still read what they sign.
MOST_RECORDS = 1_000
MOST_MAILS = 200


class Attachment(Value):
    """A file that goes with a message. Its content is part of the row, and so of what is signed."""

    name: str
    base64: str

    @classmethod
    def of(cls, name: str, content: bytes) -> "Attachment":
        return cls(name=name, base64=base64.b64encode(content).decode())

    @property
    def content(self) -> bytes:
        return base64.b64decode(self.base64)


class ChangeRequest(Value):
    """What is wanted: set `values` on, or delete, the records that match; or create one with `values`."""

    dataset: str
    op: Operation
    filters: tuple[Filter, ...] = ()
    values: dict[str, Cell] = {}
    # Only for a message. A system that cannot send them leaves them out of its preview.
    attachments: tuple[Attachment, ...] = ()


class Prerequisite(Value):
    """An earlier row of the same draft, without which this one is not written."""

    ref: str
    # The field that takes the key of the record which that row creates.
    key_into: str = ""


class RowChange(Value):
    """An update holds the changed fields only; a deletion holds the whole record in `before`."""

    op: Operation
    record: str | None = None
    label: str = ""
    before: dict[str, Cell] = {}
    after: dict[str, Cell] = {}
    # Left out of the JSON when empty, so that signatures on rows without any stay valid.
    attachments: tuple[Attachment, ...] = Field((), exclude_if=lambda attachments: not attachments)
    # What later rows of the draft know it by. A connector has no use for these two.
    ref: str = Field("", exclude_if=lambda ref: not ref)
    needs: Prerequisite | None = Field(None, exclude_if=lambda needs: not needs)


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

    state: Literal["written", "accepted", "stale", "refused", "unknown"]
    record: str | None = None
    reason: str = ""
