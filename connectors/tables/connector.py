"""The connector contract over a shelf of tables."""

from collections.abc import Mapping
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from connectors.change import MOST_RECORDS, Change, ChangeRequest, RowChange, RowOutcome
from connectors.contract import Connector
from connectors.description import Dataset
from connectors.errors import InvalidInput, Stopped, Unavailable
from connectors.i18n import tr
from connectors.query import MOST_LINES, Evidence, Filter, Line, Query
from connectors.rules import checked_values
from connectors.sql import SqlResult
from connectors.stop import StopSignal
from connectors.tables.engine import quoted
from connectors.tables.shelf import Shelf, Version
from connectors.tables.snapshot import Snapshot
from connectors.tables.statement import Statement
from connectors.tables.writer import Writer
from connectors.value import Cell


class TableConnector(Connector):
    speaks_sql = True

    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.shelf = Shelf(folder)
        self._latest: Snapshot | None = None

    def describe(self) -> tuple[Dataset, ...]:
        return self.snapshot().datasets

    def snapshot(self) -> Snapshot:
        version, latest = self.shelf.version(), self._latest
        if latest is None or latest.version != version:
            latest = self._latest = Snapshot(self.shelf, version)
        return latest

    def dataset_at(self, name: str, version: str | None) -> Dataset:
        return self._as_of(Query(dataset=name, version=version))[1]

    def query(self, query: Query, stop: StopSignal | None = None) -> Evidence:
        stop = stop or StopSignal()
        snapshot, dataset = self._as_of(query)
        query = query.but(date_field=query.date_field or dataset.date_field, version=None)
        statement = Statement(query, dataset, snapshot.rows_sql)
        shown = Statement(query, dataset, quoted)
        lines: tuple[Line, ...] = ()
        records: tuple[dict[str, Cell], ...] = ()
        if query.measures:
            found, split = self._fetch(statement.figures(), stop), len(query.group_by)
            lines = tuple(Line(keys=row[:split], values=row[split:-2], rows=row[-2]) for row in found[:MOST_LINES])
            rows = int(found[0][-1] or 0) if found else self._fetch(statement.count(), stop)[0][0]
            complete = len(found) <= MOST_LINES
        else:
            found, names = self._fetch(statement.records(), stop), statement.record_fields
            records = tuple(dict(zip(names, row, strict=True)) for row in found[:MOST_LINES])
            rows = self._fetch(statement.count(), stop)[0][0]
            complete = len(records) == rows
        return Evidence(
            connection=self.name,
            source=dataset.source,
            query=query,
            lines=lines,
            records=records,
            rows=rows,
            complete=complete,
            notes=(*dataset.cautions, *self._notes(query, statement, stop)),
            fetched_at=datetime.now(UTC).replace(microsecond=0),
            version=str(snapshot.version),
            statement=shown.figures() if query.measures else shown.records(),
        )

    def run_sql(
        self, sql: str, permitted: Mapping[str, tuple[Filter, ...]], stop: StopSignal | None = None
    ) -> SqlResult:
        from connectors.sql.running import run  # sqlglot is slow to import.

        return run(sql, self.snapshot(), permitted, stop or StopSignal())

    def preview(self, request: ChangeRequest) -> Change:
        dataset = self.dataset(request.dataset)
        values = checked_values(dataset, request.op, request.values)
        account = self.snapshot().tables[dataset.name].lineage
        change = Change(connection=self.name, account=account, dataset=dataset.name, rows=())
        if request.op == "create":
            return change.but(rows=(RowChange(op="create", label=dataset.label_of(values), after=values),))
        matching = self.query(Query(dataset=dataset.name, filters=request.filters, limit=MOST_RECORDS))
        if not matching.complete:
            raise InvalidInput(
                tr("{count:,} records match, and one draft can change at most {most:,}.").format(
                    count=matching.rows, most=MOST_RECORDS
                ),
                tr("Narrow the request."),
            )
        rows = []
        for record in matching.records:
            after = {name: value for name, value in values.items() if record[name] != value}
            touched = [field.name for field in dataset.own_fields] if request.op == "delete" else list(after)
            if touched:
                before = {name: record[name] for name in touched}
                key, label = dataset.key_of(record), dataset.label_of(record)
                rows.append(RowChange(op=request.op, record=key, label=label, before=before, after=after))
        return change.but(rows=tuple(rows), unchanged=matching.rows - len(rows))

    def apply(self, change: Change, token: str) -> tuple[RowOutcome, ...]:
        with self.shelf.exclusively():
            outcomes = self.shelf.recall(token)
            if change.rows and not outcomes:
                outcomes = Writer(self, self.shelf, self.snapshot(), change).write()
                self.shelf.remember(token, outcomes)
        return outcomes

    def outcome_of(self, token: str) -> tuple[RowOutcome, ...]:
        with self.shelf.exclusively():  # Waits for a write that is still under way.
            return self.shelf.recall(token)

    def close(self) -> None:
        self.shelf.close()

    def _as_of(self, query: Query) -> tuple[Snapshot, Dataset]:
        snapshot = self.snapshot()
        if query.version and snapshot.version.follows(query.version):
            earlier = Snapshot(self.shelf, Version.parse(query.version))
            for dataset in earlier.datasets:
                if dataset.name == query.dataset:
                    return earlier, dataset
        return snapshot, self.dataset(query.dataset)

    def _notes(self, query: Query, statement: Statement, stop: StopSignal) -> list[str]:
        notes = [
            tr("{count:,} cells in {field} could not be read, and count as empty.").format(
                count=field.unread_cells, field=field.shown
            )
            for field in statement.fields
            if field.unread_cells
        ]
        for relation in statement.relations:
            if count := self._fetch(statement.unpartnered(relation), stop)[0][0]:
                notes.append(tr("{count:,} rows have no match in “{name}”.").format(count=count, name=relation.target))
        averaged = {measure.field for measure in query.measures if measure.aggregate in ("average", "median")}
        for field in statement.fields:
            skips_empty = field.name in averaged or (query.period and field.name == query.date_field)
            if skips_empty and (count := self._fetch(statement.empty_cells(field.name), stop)[0][0]):
                notes.append(
                    tr("{count:,} rows have no {field} and are left out.").format(count=count, field=field.shown)
                )
        return notes

    def _fetch(self, sql: str, stop: StopSignal) -> list[tuple[Any, ...]]:
        import duckdb

        cursor = self.shelf.cursor()
        try:
            with cursor, stop.interrupting(cursor.interrupt):
                rows = cursor.execute(sql).fetchall()
        except duckdb.InterruptException as error:
            raise Stopped from error
        except duckdb.IOException as error:
            raise Unavailable(
                tr("The workspace's copy of this data is missing or damaged."), tr("Add the file again.")
            ) from error
        stop.check()  # DuckDB forgets an interrupt that comes just before it starts.
        return [tuple(map(_cell, row)) for row in rows]


def _cell(value: Any) -> Any:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value
