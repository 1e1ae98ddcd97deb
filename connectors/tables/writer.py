"""Writes one signed change to a shelf, row by row, where the old values still hold."""

import re

from connectors.base.i18n import tr
from connectors.base.value import Cell
from connectors.connector import Connector
from connectors.contract.change import Change, RowChange, RowOutcome
from connectors.contract.description import ROW
from connectors.contract.query import Filter, Query
from connectors.tables.snapshot import Snapshot
from connectors.tables.store import TableStore


class Writer:
    """Used inside the shelf's write lock, so that nothing changes between the comparison and the write."""

    def __init__(
        self, reader: Connector, shelf: TableStore, snapshot: Snapshot, change: Change, first_row: int
    ) -> None:
        """No new row is numbered below `first_row`."""
        self._first_row = first_row
        self._reader, self._shelf, self._snapshot, self._change = reader, shelf, snapshot, change
        self._dataset = reader.dataset(change.dataset)

    def write(self) -> tuple[RowOutcome, ...]:
        if self._snapshot.tables[self._dataset.name].lineage != self._change.account:
            reason = tr("The data was replaced by a newer version after this draft was made.")
            return tuple(RowOutcome(state="stale", record=row.record, reason=reason) for row in self._change.rows)
        present = self._records([row.record for row in self._change.rows if row.record is not None])
        return tuple(
            self._create(row) if row.op == "create" else self._alter(row, present.get(row.record or ""))
            for row in self._change.rows
        )

    def _alter(self, row: RowChange, record: dict[str, Cell] | None) -> RowOutcome:
        if record is None:
            return RowOutcome(state="stale", record=row.record, reason=tr("The record no longer exists."))
        if any(record.get(name) != value for name, value in row.before.items()):
            return RowOutcome(
                state="stale", record=row.record, reason=tr("The record changed after the draft was made.")
            )
        written = None if row.op == "delete" else record | row.after
        self._shelf.write_row(self._change.account, int(record[ROW] or 0), written)
        return RowOutcome(state="written", record=row.record)

    def _create(self, row: RowChange) -> RowOutcome:
        dataset, lineage = self._dataset, self._change.account
        changed = self._shelf.changed_rows(lineage, self._shelf.version())
        number = max([self._snapshot.tables[dataset.name].dataset.rows, self._first_row - 1, *changed]) + 1
        record: dict[str, Cell] = {**row.after, ROW: number}
        if record.get(dataset.key) is None:
            record[dataset.key] = self._next_key(list(map(dataset.key_of, self._shelf.records_written(lineage))))
        elif self._records([dataset.key_of(record)]):
            return RowOutcome(state="stale", reason=tr("A record with this key already exists."))
        self._shelf.write_row(lineage, number, record)
        return RowOutcome(state="written", record=dataset.key_of(record))

    def _next_key(self, written: list[str]) -> str:
        """The next in the series of the highest key: A-1099 is followed by A-1100. Deleted keys are not used again."""
        key = self._dataset.key
        highest = self._reader.query(Query(dataset=self._dataset.name, order="highest", order_field=key, limit=1))
        known = [*self._dataset.field(key).values, *written, *map(self._dataset.key_of, highest.records)]
        series = [match for value in known if (match := re.fullmatch(r"(.*?)(\d+)", value))]
        last = max(series, key=lambda match: int(match[2]), default=None)
        prefix, digits = last.groups() if last else ("", "0")
        number = int(digits) + 1
        while self._records([candidate := f"{prefix}{number:0{len(digits)}}"]):
            number += 1
        return candidate

    def _records(self, keys: list[str]) -> dict[str, dict[str, Cell]]:
        if not keys:
            return {}
        query = Query(dataset=self._dataset.name, filters=(Filter(field=self._dataset.key, values=tuple(keys)),))
        return {self._dataset.key_of(record): record for record in self._reader.query(query).records}
