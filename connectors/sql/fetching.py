"""SQL for a system that has none: it hands over the records, and the statement runs on those."""

import json
from collections.abc import Callable, Mapping, Sequence

from connectors.base.i18n import ntr
from connectors.base.value import Cell
from connectors.contract.description import ROW, Dataset, Field
from connectors.contract.query import Evidence, Query
from connectors.engine.duck import COLUMN_TYPES, literal, quoted
from connectors.sql.running import Permitted, run_over
from connectors.sql.values import SqlResult
from connectors.stop import StopSignal


def run_on_records(
    sql: str, datasets: Sequence[Dataset], permitted: Permitted, read: Callable[[Query], Evidence], stop: StopSignal
) -> SqlResult:
    notes, cut = list[str](), list[str]()

    def rows_of(query: Query, dataset: Dataset, fields: Mapping[str, Field]) -> str:
        found = read(query)
        notes.extend(found.notes)
        if found.capped or len(found.records) < found.rows:
            cut.append(
                ntr(
                    "This result is incomplete: only {count:,} row of “{name}” could be read.",
                    "This result is incomplete: only {count:,} rows of “{name}” could be read.",
                    len(found.records),
                    name=dataset.shown,
                )
            )
        columns = [_column(ROW, "BIGINT", range(1, len(found.records) + 1))]
        for name, field in fields.items():
            columns.append(_column(name, COLUMN_TYPES[field.kind], [each.get(field.name) for each in found.records]))
        return f"SELECT {', '.join(columns)}"

    result = run_over(sql, datasets, permitted, rows_of, "", stop, push_down=True)
    return result.but(notes=tuple(dict.fromkeys((*cut, *notes, *result.notes))), complete=result.complete and not cut)


def _column(name: str, kind: str, cells: Sequence[Cell]) -> str:
    listed = json.dumps([None if cell == "" else cell for cell in cells])
    return f"unnest(from_json({literal(listed)}, '[\"{kind}\"]')) AS {quoted(name)}"
