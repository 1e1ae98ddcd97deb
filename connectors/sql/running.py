"""Runs a statement over a snapshot of a shelf's tables."""

import math
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

from sqlglot import exp

from connectors.description import ROW, Dataset, Field
from connectors.i18n import tr
from connectors.query import Filter, Query
from connectors.sql.multiplying import check_not_multiplied
from connectors.sql.parsing import parse
from connectors.sql.sandbox import Sandbox, sandbox
from connectors.sql.tree import Tree, folded, source_of
from connectors.sql.values import SqlResult
from connectors.sql.wording import column_names
from connectors.stop import StopSignal
from connectors.tables.engine import quoted
from connectors.tables.snapshot import Snapshot
from connectors.tables.statement import Statement
from connectors.value import Cell


def run(sql: str, snapshot: Snapshot, permitted: Mapping[str, tuple[Filter, ...]], stop: StopSignal) -> SqlResult:
    tree = parse(sql, [dataset for dataset in snapshot.datasets if dataset.name in permitted])
    tables = {}
    for name, dataset in tree.datasets.items():
        query = Query(dataset=dataset.name, filters=permitted[dataset.name])
        tables[name] = _PermittedRows(query, dataset, snapshot.rows_sql).select(tree.fields_read(name))
    with sandbox(tables, stop) as box:
        # What runs is written from the checked tree, so DuckDB cannot read the text in another way than the checks did.
        found, complete = box.fetch_within_limits(tree.root.sql("duckdb", comments=False))
        notes = [*_cautions(tree), *check_not_multiplied(tree, box.fetch), *_unpartnered(tree, box)]
        read = {d.name: box.fetch(f"SELECT count(*) FROM {quoted(name)}")[0][0] for name, d in tree.datasets.items()}
    if any(isinstance(value, float) and not math.isfinite(value) for row in found for value in row):
        notes.append(tr("A figure that has no value, such as one divided by zero, is left empty."))
    if not complete:
        notes.append(
            tr("The result is too long, and only its first {count:,} lines are here.").format(count=len(found))
        )
    return SqlResult(
        columns=column_names(tree),
        rows=tuple(tuple(map(_cell, row)) for row in found),
        complete=complete,
        notes=tuple(dict.fromkeys(notes)),
        version=str(snapshot.version),
        fetched_at=datetime.now(UTC).replace(microsecond=0),
        rows_read=read,
    )


class _PermittedRows(Statement):
    """Filters mean here exactly what they mean in a `Query`."""

    def select(self, fields: list[Field]) -> str:
        columns = [f"t.{ROW}", *(f"t.{quoted(field.name)} AS {quoted(folded(field.name))}" for field in fields)]
        return f"SELECT {', '.join(columns)} {self._matching()}"


def _cautions(tree: Tree) -> Iterator[str]:
    for name, dataset in tree.datasets.items():
        yield from dataset.cautions
        for field in tree.fields_read(name):
            if field.unread_cells:
                yield tr("{count:,} cells in {field} could not be read, and count as empty.").format(
                    count=field.unread_cells, field=field.shown
                )


def _unpartnered(tree: Tree, box: Sandbox) -> Iterator[str]:
    """Rows that a join along a known relation finds no partner for."""
    for equality in tree.root.find_all(exp.EQ):
        ends = [
            (source.name, side.name)
            for side in (equality.this, equality.expression)
            if isinstance(side, exp.Column) and isinstance(source := source_of(side), exp.Table)
        ]
        for (table, column), (target, key) in zip(ends, reversed(ends), strict=True):
            dataset = tree.datasets[table]
            if len(ends) == 2 and _is_related(dataset, column, target, key):
                partner = f"SELECT 1 FROM {quoted(target)} AS b WHERE b.{quoted(key)} = a.{quoted(column)}"
                [(count,)] = box.fetch(f"SELECT count(*) FROM {quoted(table)} AS a WHERE NOT EXISTS ({partner})")
                if count:
                    yield tr("{count:,} rows of “{name}” have no match in “{other}”.").format(
                        count=count, name=dataset.shown, other=tree.datasets[target].shown
                    )


def _is_related(dataset: Dataset, column: str, target: str, key: str) -> bool:
    known = ((folded(r.field), folded(r.target), folded(r.target_field)) for r in dataset.relations)
    return (column, target, key) in known


def _cell(value: object) -> Cell:
    match value:
        case bool():
            return tr("Yes") if value else tr("No")
        case None | str() | int():
            return value
        case float() | Decimal():
            number = float(value)
            return (
                int(number)
                if number.is_integer() and abs(number) < 2**53
                else number
                if math.isfinite(number)
                else None
            )
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case date():
            return value.isoformat()
        case timedelta():
            return _cell(value / timedelta(days=1))
    return str(value)
