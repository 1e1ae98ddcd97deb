"""Refuses a total, average or count that a join makes take the same row more than once. The data decides."""

from collections.abc import Callable
from typing import Any

from sqlglot import exp

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.sql.tracing import RowTracer, Traced, combined, tagged
from connectors.sql.tree import Tree, is_windowed, own, reaches_outside, source_of, sources
from connectors.sql.wording import StatementWording

Fetch = Callable[[str], list[tuple[Any, ...]]]

# Repeating a row does not change what these give, or they only number and pick rows.
UNAFFECTED = (
    exp.Min, exp.Max, exp.AnyValue, exp.First, exp.Last, exp.ArgMax, exp.ArgMin, exp.LogicalAnd, exp.LogicalOr,
    exp.GroupConcat, exp.Grouping, exp.RowNumber, exp.Rank, exp.DenseRank, exp.PercentRank, exp.CumeDist, exp.Ntile,
    exp.Lag, exp.Lead, exp.FirstValue, exp.LastValue, exp.NthValue,
)  # fmt: skip
VALUE = "__value"


def aggregates_over_joins(tree: Tree) -> list[exp.Expr]:
    found: list[exp.Expr] = []
    for select in tree.root.find_all(exp.Select):
        looks_up = any(
            reaches_outside(query, query) and not query.find_ancestor(exp.Where, exp.Having)
            for query in select.find_all(exp.Select)
            if query is not select
        )
        if select.find(exp.Join) or looks_up:
            found += [
                node
                for node in own(select, exp.AggFunc)
                if not isinstance(node, UNAFFECTED)
                and not (isinstance(node, exp.Count) and isinstance(node.this, exp.Distinct))
            ]
    return found


def check_not_multiplied(tree: Tree, fetch: Fetch) -> list[str]:
    """Returns notes on what a count counted, where that is not the first dataset of a join."""
    notes = []
    for aggregate in aggregates_over_joins(tree):
        priced = _prices_its_rows(aggregate, tree)
        traced = RowTracer().trace(_rows_taken(aggregate))
        # Empty cells are never taken, and a repeated 0 changes no total.
        taken = f"FROM ({traced.sql}) WHERE {VALUE} IS NOT NULL"
        if isinstance(aggregate, exp.Sum | exp.CountIf):
            taken += f" AND try_cast({VALUE} AS DOUBLE) IS DISTINCT FROM 0"
        identities = traced.values[VALUE]
        if identities and not (priced or isinstance(aggregate, exp.CountIf)):
            if not isinstance(aggregate, exp.Sum):  # The average gap between two datasets' values is one per pair.
                identities = [combined(*identities)]
            # DISTINCT undoes the repeats, but also drops different rows that happen to hold the same value.
            each = f"count(DISTINCT {VALUE})" if isinstance(aggregate.this, exp.Distinct) else "count({})"
            checks = [f"{each.format(identity)} = count(DISTINCT {identity})" for identity in identities]
            if not all(fetch(f"SELECT {', '.join(checks)} {taken}")[0]):
                raise _refusal(aggregate, tree)
        elif traced.rows:
            counted = _counted(traced, taken, fetch)
            if not counted:
                raise _refusal(aggregate, tree)
            first = next(iter(traced.rows))
            if first not in counted and priced:
                raise _refusal(aggregate, tree)
            if first not in counted and (table := traced.rows[counted[0]]):
                notes.append(
                    tr("The count is of rows of “{name}”, joined to their matches.").format(
                        name=tree.datasets[table].shown
                    )
                )
    return notes


def _prices_its_rows(aggregate: exp.Expr, tree: Tree) -> bool:
    """A product's price is not an amount of its own: added up over the deals, it is taken once for each deal."""
    field = tree.field(aggregate.this) if isinstance(aggregate, exp.Sum) else None
    select = aggregate.parent_select
    looked_up = (
        isinstance(aggregate.this, exp.Column) and select and source_of(aggregate.this) is not sources(select)[0]
    )
    return bool(field and looked_up and field.role == "measure" and field.aggregate == "average")


def _counted(traced: Traced, taken: str, fetch: Fetch) -> list[str]:
    """The sources whose rows each occur once. A row that an outer join left without one is told by its others."""
    tags = [tagged(number, identity) for number, identity in enumerate(traced.rows)]
    checks = [f"count(*) = count(DISTINCT coalesce({tag}, {', '.join(reversed(tags))}))" for tag in tags]
    [passed] = fetch(f"SELECT {', '.join(checks)} {taken}")
    return [identity for identity, once in zip(traced.rows, passed, strict=True) if once]


def _rows_taken(aggregate: exp.Expr) -> exp.Select:
    """A SELECT of the value that the aggregate takes from each row."""
    original = aggregate.parent_select
    assert original is not None
    select, value = original.copy(), _argument(aggregate).copy()
    if isinstance(aggregate.parent, exp.Filter):
        value = exp.Case(ifs=[exp.If(this=aggregate.parent.expression.this.copy(), true=value)])
    dropped = ["distinct", "qualify", "order", "limit", "offset"]
    for clause in dropped if is_windowed(aggregate) else [*dropped, "expressions", "group", "having", "windows"]:
        select.set(clause, None)
    if where := original.args.get("where"):  # A correlated subquery is checked for all outer rows at once.
        parts = where.this.flatten() if isinstance(where.this, exp.And) else [where.this]
        kept = [part.copy() for part in parts if not reaches_outside(part, original)]
        select.set("where", exp.Where(this=exp.and_(*kept)) if kept else None)
    select.append("expressions", exp.Alias(this=value, alias=exp.to_identifier(VALUE)))
    return select


def _argument(aggregate: exp.Expr) -> exp.Expr:
    value: exp.Expr | None = aggregate.this
    if isinstance(aggregate.parent, exp.WithinGroup):
        value = aggregate.parent.expression.expressions[0].this
    elif isinstance(value, exp.Order):
        value = value.this
    elif isinstance(aggregate.expression, exp.Expr) and not aggregate.expression.is_number:
        value = exp.Mul(this=aggregate.this.copy(), expression=aggregate.expression.copy())  # Of pairs, such as CORR.
    if isinstance(value, exp.Distinct):
        value = value.expressions[0]
    return exp.Literal.number(1) if value is None or isinstance(value, exp.Star) else value


def _refusal(aggregate: exp.Expr, tree: Tree) -> InvalidInput:
    return InvalidInput(
        tr(
            "The join repeats rows, so {figure} would be wrong: a row with several matches is taken once for each."
        ).format(figure=StatementWording(tree).of(aggregate)),
        tr(
            "Total each dataset in its own subquery before joining, filter with EXISTS instead of a join, "
            "or count with COUNT(DISTINCT key)."
        ),
    )
