"""Compiles a `Query` to DuckDB's SQL."""

import math
from collections.abc import Callable

from connectors.description import ROW, Dataset, Field, Relation
from connectors.errors import InvalidInput
from connectors.i18n import tr
from connectors.query import MOST_LINES, Filter, Group, Measure, Query
from connectors.tables.engine import literal, quoted
from connectors.value import Cell

COMPARISONS = {"above": ">", "at_least": ">=", "below": "<", "at_most": "<="}
# fsum keeps the cents that a plain floating-point sum loses over many rows.
FUNCTIONS = {"sum": "fsum", "average": "favg", "median": "median", "minimum": "min", "maximum": "max"}
ROW_FIELD = Field(name=ROW, label="#", kind="number", role="identifier")


class Statement:
    """`rows_sql` gives the rows of a dataset by name, as something to select from."""

    def __init__(self, query: Query, dataset: Dataset, rows_sql: Callable[[str], str]) -> None:
        self._query, self._dataset, self._rows_sql = query, dataset, rows_sql
        _check_shape(query)
        self.fields = [self._field(name) for name in query.fields_used()]
        targets = {field.link.dataset for field in self.fields if field.link}
        self.relations = [relation for relation in dataset.relations if relation.target in targets]

    @property
    def record_fields(self) -> list[str]:
        return [ROW, *(field.name for field in (*self._dataset.own_fields, *(f for f in self.fields if f.link)))]

    def records(self) -> str:
        query = self._query
        order = [f"t.{ROW}"]
        if query.order_field:
            order.insert(0, f"{self._column(query.order_field)} {self._direction} NULLS LAST")
        columns = ", ".join(map(self._column, self.record_fields))
        return f"SELECT {columns}\n{self._matching()}\nORDER BY {', '.join(order)}\n{self._page()}"

    def count(self) -> str:
        return f"SELECT count(*)\n{self._matching()}"

    def figures(self) -> str:
        """Each line holds the keys, the values, its own rows, and the rows of all lines."""
        query = self._query
        keys = [f"k{place}" for place in range(len(query.group_by))]
        columns = [
            *(f"{self._key(group)} AS {key}" for group, key in zip(query.group_by, keys, strict=True)),
            *(f"{self._measure(measure)} AS v{place}" for place, measure in enumerate(query.measures)),
            "count(*) AS n",
            "sum(count(*)) OVER () AS all_rows",
        ]
        sql = f"SELECT {', '.join(columns)}\n{self._matching()}"
        if not keys:
            return sql
        sql = f"SELECT * FROM ({sql}\nGROUP BY {', '.join(str(place + 1) for place in range(len(keys)))})"
        if query.having:
            sql += f"\nWHERE v0 {COMPARISONS[query.having.op]} {literal(query.having.value)}"
        order = ", ".join([f"v0 {self._direction} NULLS LAST", *keys] if query.order else keys)
        if query.limit_within and query.limit:
            rank = f"row_number() OVER (PARTITION BY k0 ORDER BY {order})"
            return f"{sql}\nQUALIFY {rank} <= {query.limit}\nORDER BY k0, {order} LIMIT {MOST_LINES + 1}"
        return f"{sql}\nORDER BY {order} {self._page()}"

    def unpartnered(self, relation: Relation) -> str:
        """Counts the rows that pass the other filters and have no partner along this relation."""
        others = [item for item in self._query.filters if not self._is_along(item.field, relation)]
        return "SELECT count(*) " + self._matching(others, f"{_alias(relation.target)}.__key IS NULL")

    def empty_cells(self, field: str) -> str:
        """Counts the rows that pass the filters and have nothing in this field, whatever their date."""
        dated = self._query.period is not None and field != self._query.date_field
        return f"SELECT count(*) {self._matching(None, f'{self._column(field)} IS NULL', dated=dated)}"

    @property
    def _direction(self) -> str:
        return "DESC" if self._query.order == "highest" else "ASC"

    def _page(self) -> str:
        # One more than the cap tells a full result from a cut one.
        limit = MOST_LINES + 1 if self._query.limit is None else min(self._query.limit, MOST_LINES + 1)
        return f"LIMIT {limit} OFFSET {self._query.offset}"

    def _matching(self, filters: list[Filter] | None = None, also: str = "", *, dated: bool = True) -> str:
        query = self._query
        conditions = [self._condition(item) for item in (query.filters if filters is None else filters)]
        if query.period and dated:
            if not query.date_field or self._field(query.date_field).kind != "date":
                raise InvalidInput(tr("“{name}” has no date to apply a period to.").format(name=self._dataset.shown))
            ends = ((">=", query.period.start), ("<=", query.period.end))
            conditions += [f"{self._column(query.date_field)} {sign} DATE '{day}'" for sign, day in ends if day]
        parts = [f"FROM {self._rows_sql(query.dataset)} AS t", *map(self._join, self.relations)]
        if conditions or also:
            parts.append("WHERE " + " AND ".join(filter(None, [*conditions, also])))
        return "\n".join(parts)

    def _join(self, relation: Relation) -> str:
        """One partner for each key. A field whose partners disagree is empty rather than multiplied or guessed."""
        alias, ours = _alias(relation.target), f"t.{quoted(relation.field)}"
        wanted = [quoted(f.link.field) for f in self.fields if f.link and f.link.dataset == relation.target]
        columns = ", ".join(f"CASE WHEN min({name}) = max({name}) THEN min({name}) END AS {name}" for name in wanted)
        if self._query.near_matches and relation.near_matches:
            cases = " ".join(f"WHEN {literal(a)} THEN {literal(b)}" for a, b in relation.near_matches.items())
            ours = f"CASE {ours} {cases} ELSE {ours} END"
        partners = f"SELECT {quoted(relation.target_field)} AS __key, {columns} FROM {self._rows_sql(relation.target)}"
        return f"LEFT JOIN ({partners} GROUP BY 1) AS {alias} ON {alias}.__key = {ours}"

    def _condition(self, item: Filter) -> str:
        field, column = self._field(item.field), self._column(item.field)
        if item.op in ("empty", "not_empty"):
            return f"{column} IS {'NULL' if item.op == 'empty' else 'NOT NULL'}"
        wanted = 2 if item.op == "between" else 1 if item.op in COMPARISONS else max(len(item.values), 1)
        if len(item.values) != wanted or None in item.values or "" in item.values:
            raise InvalidInput(tr("The condition on {field} is missing a value.").format(field=field.shown))
        if item.op == "contains":
            found = (f"contains(lower({column}::VARCHAR), {literal(str(value).lower())})" for value in item.values)
            return f"({' OR '.join(found)})"
        values = [_typed(field, value) for value in item.values]
        if item.op == "is":
            return f"{column} IN ({', '.join(values)})"
        if item.op == "is_not":
            return f"({column} IS NULL OR {column} NOT IN ({', '.join(values)}))"
        if item.op == "between":
            return f"{column} BETWEEN {values[0]} AND {values[1]}"
        return f"{column} {COMPARISONS[item.op]} {values[0]}"

    def _measure(self, measure: Measure) -> str:
        if measure.per:
            return f"{self._measure(measure.but(per=None))} / nullif({self._measure(measure.per)}, 0)"
        if measure.only:
            conditions = " AND ".join(map(self._condition, measure.only))
            part = f"{self._measure(measure.but(only=()))} FILTER (WHERE {conditions})"
            return f"coalesce({part}, 0)" if measure.aggregate == "sum" else part
        if measure.field is None:
            if measure.aggregate != "count":
                raise InvalidInput(tr("Say which figure to work out."))
            return "count(*)"
        field, column = self._field(measure.field), self._key(Group(field=measure.field, grain=measure.grain))
        if measure.aggregate in ("count", "count_distinct"):
            return f"count({'DISTINCT ' if measure.aggregate == 'count_distinct' else ''}{column})"
        field.check_aggregable()
        return f"{FUNCTIONS[measure.aggregate]}({column})"

    def _key(self, group: Group) -> str:
        column = self._column(group.field)
        if group.grain and self._field(group.field).kind == "date":
            return f"date_trunc('{group.grain}', {column})::DATE"
        return column

    def _is_along(self, name: str, relation: Relation) -> bool:
        link = self._field(name).link
        return link is not None and link.dataset == relation.target

    def _column(self, name: str) -> str:
        link = self._field(name).link
        return f"{_alias(link.dataset)}.{quoted(link.field)}" if link else f"t.{quoted(name)}"

    def _field(self, name: str) -> Field:
        field = ROW_FIELD if name == ROW else self._dataset.find(name)
        if field is None:
            raise InvalidInput(
                tr("“{name}” has no field called “{field}”.").format(name=self._dataset.shown, field=name)
            )
        return field


def _check_shape(query: Query) -> None:
    if min(query.limit or 0, query.offset) < 0:
        raise InvalidInput(tr("The number of rows to show or skip cannot be negative."))
    if query.having and not (query.measures and query.group_by and math.isfinite(query.having.value)):
        raise InvalidInput(
            tr("A threshold needs a number, a figure and a breakdown."), tr("Say what to break the figure down by.")
        )


def _alias(dataset: str) -> str:
    return quoted(f"to {dataset}")


def _typed(field: Field, value: Cell) -> str:
    cell = field.checked(value)
    return f"DATE '{cell}'" if field.kind == "date" and cell else literal(cell)
