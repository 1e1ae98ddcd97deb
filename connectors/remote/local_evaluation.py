"""Finishes here what a system left undone, with the same SQL that reads a file, so that both give the same figures."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from connectors.base.value import Cell
from connectors.contract.aggregates import AggregateSpec
from connectors.contract.description import ROW, Dataset, Field
from connectors.contract.query import Filter, Measure, Query
from connectors.engine.duck import COLUMN_TYPES, literal, quoted
from connectors.engine.query_sql import QuerySql
from connectors.remote.source import Partial

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# The parts of a `Summary`.
_PARTS = ("cells", "total", "least", "greatest")


def load(cursor: "DuckDBPyConnection", table: str, columns: Mapping[str, str], rows: Iterable[Sequence[Cell]]) -> None:
    """A table that lasts as long as the cursor. `columns` gives each one's kind."""
    cells = [
        [str(number), *(None if cell is None else str(cell) for cell in row)] for number, row in enumerate(rows, 1)
    ]
    typed = (
        f"r[{place}]::{COLUMN_TYPES[kind]} AS {quoted(name)}" for place, (name, kind) in enumerate(columns.items(), 2)
    )
    text = literal(json.dumps(cells, ensure_ascii=False).encode(errors="replace").decode())
    cursor.execute(
        f"CREATE TEMP TABLE {quoted(table)} AS SELECT {', '.join([f'r[1]::BIGINT AS {ROW}', *typed])}"
        f" FROM (SELECT unnest({text}::JSON::VARCHAR[][]) AS r)"
    )


def load_partials(
    cursor: "DuckDBPyConnection", table: str, keys: Sequence[Field], numbers: Sequence[Field], lines: Sequence[Partial]
) -> None:
    columns: dict[str, str] = {field.name: field.kind for field in keys} | {"__rows": "number"}
    columns |= {f"__{part} {field.name}": "number" for field in numbers for part in _PARTS}
    rows = ([*line.keys, line.rows, *(part for each in line.numbers for part in each)] for line in lines if line.rows)
    load(cursor, table, columns, rows)


class OverRecords(QuerySql):
    """`defined` names the table that holds each of the system's own measures, with a column for each group."""

    def __init__(
        self,
        query: Query,
        dataset: Dataset,
        rows_sql: Callable[[str], str],
        *,
        ignores_case: bool = False,
        defined: Mapping[tuple[str, tuple[Filter, ...]], str] | None = None,
    ) -> None:
        super().__init__(query, dataset, rows_sql)
        self._ignores_case, self._defined = ignores_case, defined or {}

    def _equated(self, column: str, field: Field) -> str:
        return f"{column} COLLATE NOCASE" if self._ignores_case and field.kind == "text" else column

    def _measure(self, measure: Measure) -> str:
        if not measure.per and (table := self._defined.get((str(measure.field), measure.only))):
            return f"any_value({quoted(table)}.__value)"
        return super()._measure(measure)

    def _joins(self) -> list[str]:
        joins = super()._joins()
        for table in map(quoted, self._defined.values()):
            same = (
                f"{table}.__key{place} IS NOT DISTINCT FROM {self._key(group)}"
                for place, group in enumerate(self._query.group_by)
            )
            joins.append(f"LEFT JOIN {table} ON {' AND '.join(same) or 'true'}")
        return joins


class OverPartials(OverRecords):
    """Each row of the table stands for many."""

    def empty_cells(self, field: str) -> str:
        if self._field(field).kind != "number":
            return super().empty_cells(field)
        return f"SELECT coalesce(sum(t.__rows - {_part('cells', field)}), 0) {self._matching()}"

    def _is_filled(self, field: Field) -> str:
        return f"{_part('cells', field.name)} > 0"

    def _rows(self, only: str = "") -> str:
        return f"coalesce(sum(t.__rows){only}, 0)"

    def _aggregate(self, aggregate: AggregateSpec, field: Field, column: str, only: str) -> str:
        if not aggregate.from_totals:
            return super()._aggregate(aggregate, field, column, only)
        if field.kind != "number" or field.link:
            return f"coalesce(sum(CASE WHEN {column} IS NOT NULL THEN t.__rows END){only}, 0)"
        cells, total, least, greatest = (_part(part, field.name) for part in _PARTS)
        # Some systems give 0 as the sum of no cells.
        return aggregate.from_totals.format(
            cells=f"sum({cells}){only}",
            total=f"fsum(CASE WHEN {cells} > 0 THEN {total} END){only}",
            least=f"min(CASE WHEN {cells} > 0 THEN {least} END){only}",
            greatest=f"max(CASE WHEN {cells} > 0 THEN {greatest} END){only}",
        )


def _part(part: str, field: str) -> str:
    return f"t.{quoted(f'__{part} {field}')}"
