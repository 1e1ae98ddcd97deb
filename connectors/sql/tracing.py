"""Rewrites a SELECT so that each value travels with the identity of the stored row that it came from."""

from dataclasses import dataclass, field
from itertools import count

from sqlglot import exp

from connectors.contract.description import ROW
from connectors.engine.duck import quoted
from connectors.sql.tree import branches, is_windowed, outcomes, own, reaches_outside, sources


@dataclass
class Traced:
    """A query with hidden columns of identities added. An identity that occurs twice is a row taken twice."""

    sql: str
    # For each output, one identity for each thing that it adds up: `a.x - b.y` has two, `a.x * b.y` has one.
    values: dict[str, list[str]]
    # What a row of this query can be said to be one of: identity, and the table's name if it is a stored row.
    rows: dict[str, str] = field(default_factory=dict)


class RowTracer:
    def __init__(self) -> None:
        self._numbers = count()

    def trace(self, query: exp.Expr) -> Traced:
        """Alters the query, so pass a copy."""
        query = query.unnest()
        if isinstance(query, exp.Union):
            return self._union(query)
        if not isinstance(query, exp.Select):
            row = self._name()
            values = {name: [row] for name in branches(query)[0].named_selects}
            return Traced(f"SELECT *, row_number() OVER () AS {row} FROM ({query.sql('duckdb')})", values, {row: ""})
        distinct = query.args.get("distinct")
        if not distinct or distinct.args.get("on"):
            return self._select(query)
        for clause in ("distinct", "order", "limit", "offset"):
            query.set(clause, None)
        return self._without_repeats(self._select(query))

    def _select(self, select: exp.Select) -> Traced:
        grouped = select.args.get("group") or any(not is_windowed(node) for node in own(select, exp.AggFunc))
        inner: dict[str, Traced | None] = {}
        rows: dict[str, str] = {}
        replacements: dict[int, str] = {}
        for source in sources(select):
            if isinstance(source.parent, exp.Join) and source.parent.kind in ("SEMI", "ANTI"):
                continue
            alias = source.alias_or_name
            traced = inner[alias] = None if isinstance(source, exp.Table) else self.trace(source)
            for identity, table in (traced.rows if traced else {ROW: source.name}).items():
                rows[f"{quoted(alias)}.{identity}"] = table
            if traced:
                replacements[id(source)] = traced.sql
        for source in sources(select):
            if id(source) in replacements:
                source.set("this", exp.Var(this=replacements[id(source)]))

        def carried(identity: str) -> str:
            name = self._name()
            select.append("expressions", exp.Var(this=f"{f'min({identity})' if grouped else identity} AS {name}"))
            return name

        # A figure worked out from a group is known by the first of its rows.
        group = [combined(*rows)] if grouped and rows else []
        values: dict[str, list[str]] = {}
        for output in list(select.selects):
            values.setdefault(output.alias_or_name, list(map(carried, self._identities(output, inner) or group)))
        if not grouped:
            kinds = {carried(identity): table for identity, table in rows.items()}
            return Traced(select.sql("duckdb"), values, kinds)
        row = self._name()
        return Traced(f"SELECT *, row_number() OVER () AS {row} FROM ({select.sql('duckdb')})", values, {row: ""})

    def _identities(self, node: exp.Expr, inner: dict[str, Traced | None]) -> list[str]:
        if isinstance(node, exp.Column):
            if node.table not in inner:
                return []
            traced = inner[node.table]
            return [f"{quoted(node.table)}.{name}" for name in (traced.values[node.name] if traced else [ROW])]
        if isinstance(node, exp.Query):  # A look-up in a subquery repeats a row just as a join does.
            if not reaches_outside(node, node):
                return []
            found = self.trace(node.copy())
            return [f"(SELECT min({name}) FROM ({found.sql}))" for name in next(iter(found.values.values()))]
        if isinstance(node, exp.Count) or (isinstance(node, exp.Sum | exp.Avg) and not is_windowed(node)):
            return []  # A new figure, which is checked where it is worked out.
        parts = list(node.iter_expressions())
        if isinstance(node, exp.Case | exp.If):
            parts = outcomes(node)
        elif isinstance(node, exp.Window | exp.Filter | exp.Nullif):
            parts = [node.this]
        each = [identities for part in parts if (identities := self._identities(part, inner))]
        identities = list(dict.fromkeys(identity for group in each for identity in group))
        if isinstance(node, exp.Mul | exp.Div | exp.DateDiff) and len(each) > 1 and len(identities) > 1:
            return [combined(*identities)]
        return identities

    def _union(self, union: exp.Union) -> Traced:
        sides = [self.trace(union.this), self.trace(union.expression)]
        outputs = zip(*(side.values.values() for side in sides), strict=False)
        widths = dict(zip(sides[0].values, (max(map(len, pair)) for pair in outputs), strict=False))
        values = {name: [self._name() for _ in range(width)] for name, width in widths.items()}
        rows = {self._name(): "" for _ in range(max(1, *(len(side.rows) for side in sides)))}
        selects = []
        for number, side in enumerate(sides):
            columns = list(map(quoted, side.values))
            for names, identities in zip(
                [*values.values(), list(rows)], [*side.values.values(), list(side.rows)], strict=False
            ):
                for place, name in enumerate(names):
                    identity = identities[place % len(identities)] if identities else "row_number() OVER ()"
                    columns.append(f"{tagged(number, identity)} AS {name}")
            selects.append(f"SELECT {', '.join(columns)} FROM ({side.sql})")
        traced = Traced(" UNION ALL ".join(selects), values, rows)
        return self._without_repeats(traced) if union.args.get("distinct") else traced

    def _without_repeats(self, traced: Traced) -> Traced:
        row, outputs = self._name(), ", ".join(map(quoted, traced.values))
        kept = "".join(f"min({name}) AS {name}, " for names in traced.values.values() for name in names)
        sql = f"SELECT {outputs}, {kept}row_number() OVER () AS {row} FROM ({traced.sql}) GROUP BY {outputs}"
        return Traced(sql, traced.values, {row: ""})

    def _name(self) -> str:
        return f"__identity{next(self._numbers)}"


def combined(*identities: str) -> str:
    return f"CASE WHEN coalesce({', '.join(identities)}) IS NOT NULL THEN hash({', '.join(identities)}) END"


def tagged(number: int, identity: str) -> str:
    """Keeps the identities of different sources apart."""
    return f"CASE WHEN {identity} IS NOT NULL THEN hash({identity}, 'source {number}') END"
