"""A BI system's columns and measures as fields, and their values on the way out and back."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any, Literal

from connectors.base.value import Cell
from connectors.contract.description import Field, Role, Term
from connectors.contract.operators import SEARCHES
from connectors.contract.query import Filter
from connectors.inference import vocabulary
from connectors.rules import UNSTORABLE

Storage = Literal["text", "number", "date", "boolean"]

_YES_NO = {"Yes": True, "No": False}
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,18}")
# Every system's calendar holds these days, and their neighbours.
_FIRST_DAY, _LAST_DAY = date(1900, 3, 1), date(9998, 12, 31)


@dataclass(frozen=True)
class BiColumn:
    field: Field
    # How the system holds it. An id is a number there and text here.
    storage: Storage
    # How the system's own language refers to it.
    ref: Any
    # It belongs to a related table.
    is_looked_up: bool = False

    def cell(self, raw: Any) -> Cell:
        """A date is the day that the system wrote, whatever its offset: that is the day it filters and groups by."""
        if raw is None or raw == "":
            return None
        if self.storage == "date":
            return date.fromisoformat(raw[:10]).isoformat()
        if self.storage == "boolean":
            return "Yes" if raw else "No"
        if self.field.kind == "number":
            return number_of(raw)
        return str(int(raw) if isinstance(raw, float) and raw.is_integer() else raw)

    def operands(self, item: Filter) -> list[Any] | None:
        """The condition's values as the system holds them, or None if it would not compare them as we do."""
        texts = [str(value) for value in item.values]
        if self.field.kind != "text":
            return list(item.values)
        if item.op in SEARCHES:
            return texts if self.storage == "text" and not any(map(UNSTORABLE.search, texts)) else None
        # Each system has its own alphabetical order.
        if item.op not in ("is", "is_not", "empty", "not_empty") or any(map(UNSTORABLE.search, texts)):
            return None
        if self.storage == "boolean":
            return [_YES_NO[text] for text in texts] if set(texts) <= _YES_NO.keys() else None
        if self.storage == "number":
            return list(map(int, texts)) if all(map(_WHOLE.fullmatch, texts)) else None
        return texts


def number_of(raw: Any) -> int | float | None:
    """Integers beyond 2^53 and "NaN" arrive as text."""
    if raw is None or isinstance(raw, int):
        return raw
    number = int(raw) if isinstance(raw, str) and raw.lstrip("-").isdigit() else float(raw)
    return number if math.isfinite(number) else None


def days_of(item: Filter) -> tuple[date | None, date | None] | None:
    """A condition on a date as the days from the first up to, but without, the second. None if it is no one span."""
    if item.op != "is" and not item.spec.signs:
        return None
    if item.op == "is" and len(item.values) > 1:
        return None

    def day(place: int, later: bool) -> date:
        return min(max(date.fromisoformat(str(item.values[place])), _FIRST_DAY), _LAST_DAY) + timedelta(later)

    start = None if item.op in ("below", "at_most") else day(0, item.op == "above")
    return start, None if item.op in ("above", "at_least") else day(-1, item.op != "below")


def is_plain_search(text: str) -> bool:
    """Every database's LIKE finds it alike: it has no wildcard, and no letter whose case only some can fold."""
    return not set(text) & set("%_\\[") and all(each.isascii() or each.lower() == each.upper() for each in text)


def column_of(
    name: str, label: str, storage: Storage, ref: Any, *, is_code: bool = False, unit: str | None = None
) -> BiColumn:
    """Numbers that are ids, years or classes become text, so that they are never added up."""
    label = vocabulary.readable(label)
    if storage == "date":
        return BiColumn(Field(name=name, label=label, kind="date", role="date"), storage, ref)
    if storage == "boolean":
        terms = {"Yes": Term(label="Yes", translations={"zh": "是"}), "No": Term(label="No", translations={"zh": "否"})}
        field = Field(name=name, label=label, kind="text", role="dimension", closed=True, values=tuple(terms))
        return BiColumn(field.but(value_terms=terms), storage, ref)
    is_other = label in vocabulary.CURRENCY or (storage == "number" and (unit or vocabulary.is_averaged(label)))
    role: Role = "identifier" if is_code or (vocabulary.names_a_code(label) and not is_other) else "dimension"
    if storage == "number" and role == "dimension":
        classes = (vocabulary.YEAR, vocabulary.PERIOD, vocabulary.CLASS)
        if unit or vocabulary.names_a_figure(label) or not any(label in sense for sense in classes):
            return BiColumn(Field(name=name, label=label, kind="number", role="measure", unit=unit), storage, ref)
    return BiColumn(Field(name=name, label=label, kind="text", role=role), storage, ref)


def measure_of(name: str, label: str, ref: Any, unit: str | None) -> BiColumn:
    label = vocabulary.readable(label)
    return BiColumn(
        Field(name=name, label=label, kind="number", role="measure", unit=unit, defined=True), "number", ref
    )


def is_ratio(field: Field) -> bool:
    return field.unit == "%" or vocabulary.is_averaged(field.label)


def looked_up(column: BiColumn, table: str, taken: Collection[BiColumn]) -> BiColumn:
    """A related table's column, worded for the table that points to it: a customer's "Name" is the "Customer"."""
    label = column.field.label
    if label.casefold() in ("name", "title", "名称"):
        label = table
    if label.casefold() in (each.field.label.casefold() for each in taken):
        label = f"{table} {column.field.label}"
    return replace(column, field=column.field.but(label=label), is_looked_up=True)
