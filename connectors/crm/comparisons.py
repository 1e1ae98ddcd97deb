"""A condition as the plain comparisons that every CRM's query language has."""

import re
from datetime import date, datetime
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from connectors.contract.operators import SEARCHES, WITHOUT_VALUES, Sign
from connectors.contract.query import Filter
from connectors.crm.table import CrmColumn
from connectors.remote import instants_of

# A longer list than this is checked on this computer, so that a request stays within a system's limits.
MOST_VALUES, MOST_BYTES = 100, 2_000
# Numbers and days that every system takes in a query.
_LARGEST, _LARGEST_WHOLE = 10**11, 2**31 - 1
_FIRST_DAY, _LAST_DAY = "1754-01-01", "3999-12-31"

# `not_in` keeps empty cells. `in` and `contains` mean any of the values, and ignore case.
Test = Literal["in", "not_in", "contains", "null", "not_null", "gt", "ge", "lt", "le"]
Operand = bool | int | float | str | date | datetime
_BOUNDS: dict[Sign, Test] = {">": "gt", ">=": "ge", "<": "lt", "<=": "le"}


class Comparison(NamedTuple):
    column: CrmColumn
    test: Test
    values: tuple[Operand, ...] = ()

    @property
    def is_impossible(self) -> bool:
        return self.test == "in" and not self.values


def comparisons_of(column: CrmColumn, item: Filter, id_pattern: str) -> list[Comparison] | None:
    """All must hold. None if the system would not apply the condition exactly."""
    if not column.filters:
        return None
    if item.op in WITHOUT_VALUES:
        if column.field.never_empty:
            return [Comparison(column, "in")] if item.op == "empty" else []
        return [Comparison(column, "null" if item.op == "empty" else "not_null")]
    if column.shape == "id" and item.op == "is":
        # A system refuses what is not shaped like an id, and no record has such a one.
        ids = tuple(dict.fromkeys(str(each) for each in item.values if re.fullmatch(id_pattern, str(each))))
        return [Comparison(column, "in", ids)] if len(ids) <= MOST_VALUES or not column.targets else None
    values = _operands(column, item)
    if values is None or len(values) > MOST_VALUES or len(str(values).encode()) > MOST_BYTES:
        return None
    if column.shape == "instant":
        span = instants_of(item, ZoneInfo(column.zone))
        ends: tuple[Test, ...] = ("ge", "lt")
        return span and [Comparison(column, test, (end,)) for test, end in zip(ends, span, strict=True) if end]
    if item.spec.signs:
        if column.field.kind == "text":  # Each system has an alphabetical order of its own.
            return None
        return [
            Comparison(column, _BOUNDS[sign], (value,)) for sign, value in zip(item.spec.signs, values, strict=True)
        ]
    if item.op in SEARCHES:
        is_free_text = column.shape in ("text", "name") and not column.field.closed
        return [Comparison(column, "contains", values)] if is_free_text else None
    return [Comparison(column, "in" if item.op == "is" else "not_in", values)]


def _operands(column: CrmColumn, item: Filter) -> tuple[Operand, ...] | None:
    texts = tuple(map(str, item.values))
    if column.shape == "id" or column.converted:
        return None
    if column.shape == "choice":
        found = [
            [code for label, codes in column.codes.items() if label.lower() == text.lower() for code in codes]
            for text in texts
        ]
        return tuple(code for codes in found for code in codes) if all(found) else None
    if column.field.kind == "date":
        return tuple(map(date.fromisoformat, texts)) if all(_FIRST_DAY <= day <= _LAST_DAY for day in texts) else None
    if column.shape == "number":
        numbers = tuple(column.stored(value) for value in item.values if value is not None)
        fits = (
            abs(float(each)) <= (_LARGEST_WHOLE if column.whole else _LARGEST)
            and round(float(each), 0 if column.whole else 10) == each
            for each in numbers
        )
        return numbers if all(fits) else None
    # Systems trim text, and would find "a" when asked for "a ".
    return texts if item.op in SEARCHES or all(text == text.strip() for text in texts) else None
