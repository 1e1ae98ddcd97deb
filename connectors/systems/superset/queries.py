"""The parts of a query to Superset's chart data API. No value is ever put into SQL."""

from collections.abc import Sequence
from typing import Any

from connectors.bi import BiColumn, BiFigure, Grouping, days_of, is_plain_search
from connectors.contract.operators import SEARCHES, WITHOUT_VALUES
from connectors.contract.query import Filter

Condition = list[dict[str, Any]]

_GRAINS = {"day": "P1D", "week": "P1W", "month": "P1M", "quarter": "P3M", "year": "P1Y"}
# Superset reads these as no value and as empty text.
_RESERVED = ("<NULL>", "<empty string>")


def condition_of(column: BiColumn, item: Filter) -> Condition | None:
    """Superset's filters all have to hold, so it has no way to say "not this, or empty"."""
    name, values = column.ref.name, column.operands(item)
    if values is None or item.op == "is_not" or not all(map(_arrives_whole, values)):
        return None
    if item.op in WITHOUT_VALUES:
        if column.storage == "text":
            return [{"col": name, "op": "IN" if item.op == "empty" else "NOT IN", "val": [None, ""]}]
        return [{"col": name, "op": "IS NULL" if item.op == "empty" else "IS NOT NULL"}]
    if column.storage == "date":
        # A query's own `time_range` is ignored without a word unless it has a granularity.
        span = days_of(item)
        return span and [{"col": name, "op": "TEMPORAL_RANGE", "val": " : ".join(str(day or "") for day in span)}]
    if item.op in SEARCHES:
        plain = len(values) == 1 and is_plain_search(values[0])
        return [{"col": name, "op": "ILIKE", "val": f"%{values[0]}%"}] if plain else None
    if item.op == "is":
        # Superset takes a list's type from its first value, and would drop the fractions after a whole number.
        return [{"col": name, "op": "IN", "val": sorted(values, key=lambda value: not isinstance(value, float))}]
    signs = item.spec.signs
    return [{"col": name, "op": sign, "val": value} for sign, value in zip(signs, values, strict=True)]


def with_empty(column: BiColumn, condition: Condition) -> Condition | None:
    """A list of values, with the empty cells too."""
    if condition[0]["op"] != "IN":
        return None
    return [condition[0] | {"val": [*condition[0]["val"], None, *([""] if column.storage == "text" else [])]}]


def cell_of(column: BiColumn, place: int) -> str | dict[str, Any]:
    name: str = column.ref.name
    return {"sqlExpression": column.ref.day, "label": f"day_{place}_only"} if column.ref.day else name


def group_of(group: Grouping, place: int) -> str | dict[str, Any]:
    name: str = group.column.ref.name
    if not group.grain:
        return name
    # Under the column's own name, the dataset's hours offset would be added to each first day.
    label = f"period_{place}_start"
    return {"columnType": "BASE_AXIS", "sqlExpression": name, "label": label, "timeGrain": _GRAINS[group.grain]}


def metric_of(figure: BiFigure, place: int) -> str | dict[str, Any]:
    label = f"figure_{place}_{figure.how}"
    if figure.column is None:
        return {"expressionType": "SQL", "sqlExpression": "COUNT(*)", "label": label}
    name: str = figure.column.ref.name
    if figure.how == "defined":
        return name
    column = {"column_name": name}
    return {"expressionType": "SIMPLE", "aggregate": figure.how.upper(), "column": column, "label": label}


def ascending(columns: Sequence[str | dict[str, Any]]) -> list[tuple[str, bool]]:
    return [(each if isinstance(each, str) else each["label"], True) for each in columns]


def _arrives_whole(value: object) -> bool:
    return not isinstance(value, str) or (value not in _RESERVED and value == value.strip("\t\n"))
