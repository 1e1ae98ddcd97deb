"""Reads the records that a change or a mail is made for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from connectors import Cell, Dataset, Evidence, Filter, InvalidInput, Query, RowChange, tr
from connectors.contract.change import MOST_RECORDS
from desktop.approvals.changes import check_size
from desktop.assistant.arguments.row_source import SourceColumn, columns_of, source_of
from desktop.assistant.statements.schema import ForeignKey, Schema
from desktop.assistant.tools.base import ToolContext

Record = dict[str, Cell]


@dataclass(frozen=True)
class SourceRow:
    label: str
    outputs: Sequence[Cell]
    # Empty for a row that is no single record, such as a group.
    record: Record = field(default_factory=dict)
    key: str | None = None

    def cell(self, column: SourceColumn) -> Cell:
        return self.record[column.name] if column.output is None else self.outputs[column.output]


class SourceRows:
    def __init__(self, call: Any, context: ToolContext, check: Callable[[int], None]) -> None:
        """`check` refuses a number of rows that is too large."""
        self._context, self._check, self.name = context, check, source_of(call)
        self.dataset = context.dictionary.dataset(self.name)
        self.columns = columns_of(call, context.dictionary)
        self.rows = self._selected(call) if call.rows else [self._row(each, ()) for each in self._read(call.filters)]
        self._connection = context.dictionary.index(self.name).connection
        self._drafted = {
            row.record: row
            for part in context.parts
            if (part.change.connection, part.change.dataset) == (self._connection, self.dataset.name)
            for row in part.change.rows
            if row.op == "update"
        }

    def column(self, name: str) -> SourceColumn:
        return next(each for each in self.columns if each.name == name)

    def changed_by(self, row: SourceRow) -> RowChange | None:
        """The row of this same draft that changes the record."""
        return self._drafted.get(row.key)

    def as_it_will_be(self, row: SourceRow, column: SourceColumn) -> Cell:
        """A mail about a deal that the same draft moves names the new date."""
        after = changed.after if (changed := self.changed_by(row)) and column.table == self.name else {}
        return after.get(column.field.name, row.cell(column))

    def partners(self, values: Sequence[Cell], links: Sequence[ForeignKey]) -> dict[Cell, list[Record]]:
        """For each value of the first link's field, the records at the end of the links."""
        reached: dict[Cell, list[Record]] = {value: [{links[0].field: value}] for value in values}
        for link in links:
            wanted = {each[link.field] for records in reached.values() for each in records} - {None}
            target, found = self._context.dictionary.dataset(link.target), dict[Cell, list[Record]]()
            query = Query(dataset=target.name, filters=(Filter(field=link.target_field, values=tuple(wanted)),))
            for record in self._context.read(link.target, query).records if wanted else ():
                found.setdefault(record[link.target_field], []).append(record)
            reached = {
                value: [partner for each in records for partner in found.get(each[link.field], ())]
                for value, records in reached.items()
            }
        return reached

    def _row(self, record: Record, outputs: Sequence[Cell]) -> SourceRow:
        if not record:
            return SourceRow(next((each for each in outputs if isinstance(each, str)), ""), outputs)
        return SourceRow(self.dataset.label_of(record), outputs, record, self.dataset.key_of(record))

    def _read(self, filters: tuple[Filter, ...]) -> Sequence[Record]:
        found = self._context.read(self.name, Query(dataset=self.dataset.name, filters=filters, limit=MOST_RECORDS))
        self._check(found.rows)
        _require_all(found.complete)
        return found.records

    def _selected(self, call: Any) -> list[SourceRow]:
        from desktop.assistant.statements.selection import Selection  # sqlglot is slow to import.

        context, dictionary = self._context, self._context.dictionary
        selection, access = Selection(call.rows, Schema(dictionary)), dictionary.access(self.name)
        datasets: list[Dataset] = [dictionary.dataset(each.name) for each in selection.tree.datasets.values()]
        listed = {} if selection.is_of_records else {self.dataset.name: call.filters}
        statement = selection.with_keys()
        result = access.run_sql(statement, {each.name: () for each in datasets} | listed, context.stop)
        _require_all(result.complete)
        for each in datasets:
            read = Evidence(
                id=context.next_id(),
                connection=access.name,
                source=each.source,
                query=Query(dataset=each.name, filters=access.scope(each.name)),
                rows=result.rows_read.get(each.name, 0),
                fetched_at=result.fetched_at,
                version=result.version,
                statement=statement,
            )
            context.evidence.append(read)
        rows = list(dict.fromkeys(result.rows))
        if not selection.is_of_records:
            self._check(len(rows))
            return [self._row({}, each) for each in rows]
        key, keys = self.dataset.key, tuple(dict.fromkeys(each[-1] for each in rows))
        self._check(0 if call.filters else len(keys))
        found = self._read((*call.filters, Filter(field=key, values=keys))) if keys else ()
        records = {each[key]: each for each in found}
        return [self._row(records[each[-1]], each) for each in rows if each[-1] in records]


def most_records(count: int) -> None:
    check_size(count, 0)


def most_mails(count: int) -> None:
    check_size(0, count)


def _require_all(complete: bool) -> None:
    if not complete:
        raise InvalidInput(
            tr("Not every record could be searched, so the draft might miss some."), tr("Narrow the request.")
        )
