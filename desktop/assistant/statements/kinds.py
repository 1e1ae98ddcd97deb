"""What an expression gives: text, a number or a date, and in which unit."""

from typing import NamedTuple

from sqlglot import exp

from connectors import Field, tr
from connectors.contract.description import Kind
from connectors.contract.query import Grain
from connectors.sql.conditions import constant, is_constant
from connectors.sql.dialects import elapsed_unit
from connectors.sql.tree import Tree, branches, origins, outcomes
from desktop.language.concepts import is_about

# These give a value of the same sort as their first argument.
_KEEPING = (
    exp.Alias, exp.Paren, exp.Ordered, exp.Min, exp.Max, exp.AnyValue, exp.ArgMax, exp.ArgMin, exp.First, exp.Last,
    exp.Coalesce, exp.Nullif, exp.Filter, exp.Window, exp.Lag, exp.Lead, exp.FirstValue, exp.LastValue, exp.Mode,
    exp.Greatest, exp.Least,
)  # fmt: skip
_SCALED = (exp.Sum, exp.Avg, exp.Median, exp.Round, exp.Abs, exp.Neg, exp.Cast, exp.Quantile, exp.Stddev)
_GRAINS: dict[str, Grain] = {"DAY": "day", "WEEK": "week", "MONTH": "month", "QUARTER": "quarter", "YEAR": "year"}
_LAYOUTS: dict[str, Grain] = {"%Y": "year", "%Y-%m": "month", "%Y-%m-%d": "day"}


def behind(node: exp.Expr, *, scaled: bool = False) -> exp.Expr:
    """What a value is picked from: through names, steps, lowest and highest, and with `scaled` through totals."""
    while True:
        inner: list[exp.Expr] = []
        if isinstance(node, exp.WithinGroup):
            inner = node.expression.expressions[:1] if scaled else []
        elif isinstance(node, _KEEPING) or (scaled and isinstance(node, _SCALED)):
            inner = [node.this]
        elif isinstance(node, exp.Distinct):
            inner = node.expressions
        elif isinstance(node, exp.Column):
            inner = origins(node)
        elif isinstance(node, exp.Query):
            inner = [select.selects[0] for select in branches(node)]
        elif isinstance(node, exp.Case | exp.If):
            inner = [each for each in outcomes(node) if not is_constant(each) and not isinstance(each, exp.Null)]
        if not inner:
            return node
        node = inner[0]


def field_behind(node: exp.Expr, tree: Tree) -> Field | None:
    return tree.field(behind(node))


def kind_of(node: exp.Expr, tree: Tree) -> Kind | None:
    node = behind(node)
    if field := tree.field(node):
        return field.kind
    if isinstance(node, exp.Cast) and node.to.is_type(*exp.DataType.TEMPORAL_TYPES):
        return "date"
    if isinstance(node, exp.TimestampTrunc | exp.DateTrunc | exp.DateAdd):
        return "date"
    if isinstance(node, exp.Add | exp.Sub):
        ours, theirs = kind_of(node.this, tree), kind_of(node.expression, tree)
        return "date" if ours == "date" and theirs != "date" else "number"
    return "number" if isinstance(node, exp.AggFunc | exp.DateDiff | exp.Mul | exp.Div) else None


class OverTime(NamedTuple):
    date: exp.Expr
    grain: Grain


def grain_of(node: exp.Expr) -> OverTime | None:
    """The date of a breakdown over time, and its step."""
    node = node.unalias().unnest()
    while isinstance(node, exp.Cast):
        node = node.this
    if isinstance(node, exp.TimestampTrunc | exp.DateTrunc) and (grain := _GRAINS.get(node.text("unit").upper())):
        return OverTime(node.this, grain)
    if isinstance(node, exp.TimeToStr) and (grain := _LAYOUTS.get(node.text("format"))):
        return OverTime(node.this, grain)
    return OverTime(node.this, "year") if isinstance(node, exp.Year) else None


def is_label(node: exp.Expr, tree: Tree) -> bool:
    """A number that names something, such as a year or a code."""
    node = behind(node)
    node = behind(node.this) if isinstance(node, exp.Cast) and not node.this.find(exp.AggFunc) else node
    field = tree.field(node)
    parts = (exp.Year, exp.Quarter, exp.Month, exp.Week, exp.Extract, exp.DayOfWeek, exp.RowNumber, exp.Rank)
    return field.role != "measure" if field else isinstance(node, (*parts, exp.DenseRank))


def adds_up(node: exp.Expr, tree: Tree) -> bool:
    """An amount of one row, such as sales, or price times quantity. Not a price, a rate or a number of days."""
    node = node.unalias().unnest()
    if field := tree.field(node):
        return field.role == "measure" and field.aggregate == "sum"
    if isinstance(node, exp.Add | exp.Sub):
        return adds_up(node.this, tree) and adds_up(node.expression, tree)
    if isinstance(node, exp.Mul):
        return adds_up(node.this, tree) or adds_up(node.expression, tree)
    return isinstance(node, exp.Coalesce) and adds_up(node.this, tree)


def unit_of(node: exp.Expr, tree: Tree) -> str | None:
    node = behind(node, scaled=True)
    if field := tree.field(node):
        return field.unit
    if unit := elapsed_unit(node):
        short = {"SECOND": tr("seconds"), "MINUTE": tr("minutes"), "HOUR": tr("hours")}
        return (short | {"DAY": tr("days"), "WEEK": tr("weeks"), "MONTH": tr("months")}).get(unit)
    if isinstance(node, exp.Div):
        return _unit_of_ratio(node, tree)
    if not isinstance(node, exp.Add | exp.Sub | exp.Mul):
        return None
    sides = [side for side in (node.this, node.expression) if not is_constant(side)]
    units = {unit_of(side, tree) for side in sides}
    if isinstance(node, exp.Mul) and len(sides) == 2:
        units -= {None, "%"}
    return units.pop() if len(units) == 1 else None


def hundredfold(node: exp.Expr, tree: Tree) -> bool:
    """A share that its author has multiplied by 100."""
    node = behind(node, scaled=True)
    if not isinstance(node, exp.Mul | exp.Div):
        return False
    sides = [node.this, node.expression] if isinstance(node, exp.Mul) else [node.this]
    return any(constant(side) == 100 if is_constant(side) else hundredfold(side, tree) for side in sides)


def _unit_of_ratio(node: exp.Div, tree: Tree) -> str | None:
    top, bottom = (_unscaled(side) for side in (node.this, node.expression))
    if is_constant(bottom):
        return unit_of(top, tree) if constant(bottom) == 1 else None
    counts = [isinstance(side, exp.Count | exp.CountIf | exp.Case | exp.If) for side in (top, bottom)]
    per_thing = isinstance(bottom.this, exp.Distinct) and not isinstance(top.this, exp.Distinct)
    if all(counts):
        return None if per_thing else "%"
    if counts[1]:
        return unit_of(top, tree)
    above, below = ([f for f in tree.fields(side) if f.role == "measure"] for side in (top, bottom))
    if len(below) == 1 and (below[0] in above or any(is_about(field, "profit") for field in above)):
        return "%"
    units = unit_of(top, tree), unit_of(bottom, tree)
    return units[0] if units[1] is None else None


def _unscaled(node: exp.Expr) -> exp.Expr:
    node = behind(node, scaled=True)
    if isinstance(node, exp.Mul) and (sides := [s for s in node.iter_expressions() if not is_constant(s)]):
        return _unscaled(sides[0]) if len(sides) == 1 else node
    return node
