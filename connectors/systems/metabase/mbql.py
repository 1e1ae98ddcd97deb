"""The clauses of a query in MBQL, whose values are JSON and so never part of its syntax."""

from typing import Any

from connectors.bi import BiColumn, BiFigure, is_plain_search
from connectors.contract.operators import COMPARISONS, SEARCHES, WITHOUT_VALUES
from connectors.contract.query import Filter, Grain

Clause = list[Any]

_OPERATORS = {"is": "=", "is_not": "!=", "between": "between", **COMPARISONS}


def field_of(column: BiColumn, grain: Grain | None = None) -> Clause:
    """With a grain, Metabase takes a time's day or month in its report time zone."""
    kind, name, options = column.ref
    return [kind, name, options | {"temporal-unit": grain} if grain else options or None]


def condition_of(column: BiColumn, item: Filter) -> Clause | None:
    field, values = field_of(column, "day" if column.storage == "date" else None), column.operands(item)
    if values is None:
        return None
    if item.op in WITHOUT_VALUES:
        test = "is" if item.op == "empty" else "not"
        return [f"{test}-{'empty' if column.storage == 'text' else 'null'}", field]
    if item.op in SEARCHES:
        searches = [["contains", field, value, {"case-sensitive": False}] for value in values]
        return joined("or", searches) if all(map(is_plain_search, values)) else None
    clause = [_OPERATORS[item.op], field, *values]
    return ["or", ["is-null", field], clause] if item.op == "is_not" else clause


def aggregation_of(figure: BiFigure) -> Clause:
    return [figure.how, field_of(figure.column)] if figure.column else ["count"]


def joined(word: str, clauses: list[Clause]) -> Clause:
    return [word, *clauses] if len(clauses) > 1 else clauses[0]
