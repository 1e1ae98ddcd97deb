"""Evaluates one stage of MBQL as Metabase does on a SQL database, in the report time zone."""

import math
import operator
import re
from collections import defaultdict
from datetime import date, datetime

COMPARISONS = {">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
AGGREGATES = {
    "sum": lambda cells: sum(cells) if isinstance(cells[0], int) else math.fsum(cells),
    "min": min,
    "max": max,
}
CLAUSES = {"source-table", "fields", "filter", "breakout", "aggregation", "order-by", "page", "limit"}


class MbqlError(Exception):
    pass


class Stage:
    """`reader_of` turns a field's id or name and its options into a function that reads it from a row."""

    def __init__(self, query, reader_of, zone):
        if unknown := query.keys() - CLAUSES:
            raise MbqlError(f"Invalid query: {sorted(unknown)}")
        self.query, self._reader_of, self._zone = query, reader_of, zone

    def run(self, rows):
        query = self.query
        rows = list(filter(self._test(query["filter"]), rows)) if "filter" in query else rows
        found = self._grouped(rows) if "aggregation" in query else self._listed(rows)
        if page := query.get("page"):
            if min(page["page"], page["items"]) < 1:
                raise MbqlError("Invalid query: page")
            found = found[(page["page"] - 1) * page["items"] :][: page["items"]]
        return found[: query.get("limit")]

    def _listed(self, rows):
        # With no order, a database need not give the same one twice.
        rows = rows[:: -1 if self.query.get("page", {}).get("page", 1) % 2 else 1]
        for way, field in reversed(self.query.get("order-by", ())):
            read = self._reader(field)
            rows = sorted(rows, key=lambda row, read=read: _last_if_empty(read(row)), reverse=way == "desc")
        readers = list(map(self._reader, self.query["fields"]))
        return [[read(row) for read in readers] for row in rows]

    def _grouped(self, rows):
        readers = [self._reader(field, usual_unit="day") for field in self.query.get("breakout", ())]
        groups = defaultdict(list) if readers else {(): rows}
        for row in rows if readers else ():
            groups[tuple(read(row) for read in readers)].append(row)
        figures = [self._aggregate(*each) for each in self.query["aggregation"]]
        ordered = sorted(groups, key=lambda keys: list(map(_last_if_empty, keys)))
        return [[*keys, *(figure(groups[keys]) for figure in figures)] for keys in ordered]

    def _aggregate(self, name, field=None):
        read = self._reader(field) if field else lambda row: True

        def figure(rows):
            cells = [cell for row in rows if (cell := read(row)) is not None]
            return len(cells) if name == "count" else AGGREGATES[name](cells) if cells else None

        return figure

    def _reader(self, field, usual_unit=None):
        kind, name, options = field
        if kind != "field":
            raise MbqlError(f"Invalid query: {field}")
        read, unit = self._reader_of(name, options or {}), (options or {}).get("temporal-unit", usual_unit)

        def value(row):
            cell = read(row)
            if isinstance(cell, datetime):
                cell = cell.astimezone(self._zone)
                cell = cell.date() if unit else cell
            return cell.replace(day=1) if unit == "month" and cell else cell

        return value

    def _test(self, clause):
        name, *arguments = clause
        if name in ("and", "or"):
            if len(arguments) < 2:
                raise MbqlError(f"Invalid query: {name} takes two or more clauses")
            tests = list(map(self._test, arguments))
            return lambda row: (all if name == "and" else any)(test(row) for test in tests)
        read, values = self._reader(arguments[0], usual_unit="day"), arguments[1:]
        if name in ("is-null", "not-null", "is-empty", "not-empty"):
            nothing = (None, "") if name.endswith("empty") else (None,)
            return lambda row: (read(row) in nothing) == name.startswith("is")
        return lambda row: (cell := read(row)) is not None and _passes(name, cell, values)


def _passes(name, cell, values):
    if name == "contains":
        # The text goes into LIKE as it is, wildcards and all.
        pattern = "".join({"%": ".*", "_": "."}.get(each) or re.escape(each) for each in values[0])
        exact = len(values) < 2 or values[1]["case-sensitive"]
        return bool(re.search(pattern, cell, 0 if exact else re.IGNORECASE))
    values = [date.fromisoformat(value) if isinstance(cell, date) else value for value in values]
    if any(isinstance(value, str) != isinstance(cell, str) for value in values):
        raise MbqlError("ERROR: operator does not exist for these types")
    if name in ("=", "!="):
        return (cell in values) == (name == "=")
    return values[0] <= cell <= values[1] if name == "between" else COMPARISONS[name](cell, values[0])


def _last_if_empty(cell):
    return cell is None, cell
