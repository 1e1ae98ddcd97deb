"""What a statement would do, and what it gave."""

from datetime import datetime

from connectors.base.value import Cell, Value


class SqlPlan(Value):
    datasets: tuple[str, ...]
    # Worded by code from the parse tree, one sentence a line.
    description: str
    # (field, `Operator`, literal) for each literal compared with a field, or with something worked out from one.
    conditions: tuple[tuple[str, str, Cell], ...] = ()
    other_constants: tuple[Cell, ...] = ()
    # Positions, from 0, of the output columns that rest on a constant which the author typed.
    typed_columns: tuple[int, ...] = ()
    # It aggregates over a join. Running it checks the data, and refuses if rows really are multiplied.
    joins_may_multiply: bool = False


class SqlResult(Value):
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    complete: bool = True
    notes: tuple[str, ...] = ()
    version: str | None = None
    fetched_at: datetime
    # For each dataset, how many rows the statement could see. A remote system has applied its simple conditions.
    rows_read: dict[str, int] = {}
    # For the dataset that its figures rest on, how many rows met its conditions.
    rows_used: dict[str, int] = {}
