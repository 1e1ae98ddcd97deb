"""The constants that a statement's author typed: which choose rows, and which end up in a figure."""

import math
from collections.abc import Iterable, Iterator

from sqlglot import exp

from connectors.base.value import Cell
from connectors.contract.operators import MIRRORED, NEGATED, Operator
from connectors.sql.tree import Tree, branches, origins, outcomes

Condition = tuple[str, str, Cell]

OPERATORS: dict[type[exp.Expr], Operator] = {
    exp.EQ: "is", exp.NullSafeEQ: "is", exp.NEQ: "is_not", exp.NullSafeNEQ: "is_not",
    exp.GT: "above", exp.GTE: "at_least", exp.LT: "below", exp.LTE: "at_most",
    exp.Like: "contains", exp.ILike: "contains", exp.Contains: "contains", exp.StartsWith: "contains",
    exp.EndsWith: "contains", exp.RegexpLike: "contains",
}  # fmt: skip
# Their other arguments say how to round, cut or pick from the first, and add nothing to it.
SHAPING = (
    exp.Round, exp.Trunc, exp.Substring, exp.Left, exp.Right, exp.SplitPart, exp.RegexpExtract, exp.Trim,
    exp.Cast, exp.Quantile, exp.PercentileCont, exp.PercentileDisc, exp.NthValue, exp.GroupConcat, exp.Nullif,
    exp.Window, exp.Filter, exp.Order, exp.StrToTime, exp.StrToDate,
)  # fmt: skip
TIME_FACTORS = (7, 12, 24, 60, 365, 365.25, 1440, 3600, 86400)
# These give a count, a rank or a yes or no, whatever they are given.
COUNTING = (exp.Count, exp.CountIf, exp.Ntile, exp.Predicate, exp.Contains, exp.StartsWith, exp.EndsWith)


def constants_of(tree: Tree) -> tuple[tuple[Condition, ...], tuple[Cell, ...]]:
    """The literals that are compared with a field, and the others."""
    conditions: list[Condition] = []
    compared: set[int] = set()
    for node in tree.root.walk(bfs=False):
        for subject, op, other in _comparisons(node):
            literal = _bare(other)
            if not isinstance(literal, exp.Literal | exp.Null) or len(fields := tree.fields(subject)) != 1:
                continue
            value = _value(literal) if isinstance(literal, exp.Literal) else None
            if isinstance(node, exp.Like | exp.ILike) and isinstance(value, str):
                value = value.strip("%")
            conditions.append((fields[0].name, NEGATED.get(op, "is_not") if _is_negated(node) else op, value))
            compared.add(id(literal))
    literals = tree.root.find_all(exp.Literal, bfs=False)
    others = [_value(literal) for literal in literals if id(literal) not in compared and not is_syntax(literal)]
    return tuple(dict.fromkeys(conditions)), tuple(dict.fromkeys(others))


def typed_columns(tree: Tree) -> tuple[int, ...]:
    columns = zip(*(select.selects for select in branches(tree.root)), strict=True)
    return tuple(place for place, column in enumerate(columns) if any(_is_typed(part, tree) for part in column))


def _comparisons(node: exp.Expr) -> Iterator[tuple[exp.Expr, str, exp.Expr]]:
    if op := OPERATORS.get(type(node)):
        yield node.this, op, node.expression
        yield node.expression, MIRRORED.get(op, op), node.this
    elif isinstance(node, exp.In):
        yield from ((node.this, "is", value) for value in node.expressions)
    elif isinstance(node, exp.Between):
        yield node.this, "at_least", node.args["low"]
        yield node.this, "at_most", node.args["high"]
    elif isinstance(node, exp.Is):
        yield node.this, "empty", node.expression
    elif isinstance(node, exp.Case) and node.this:
        yield from ((node.this, "is", branch.this) for branch in node.args["ifs"])


def _is_negated(node: exp.Expr) -> bool:
    negated = bool(node.args.get("negate"))
    while isinstance(node.parent, exp.Not | exp.Paren | exp.Connector | exp.Escape):
        node = node.parent
        negated ^= isinstance(node, exp.Not)
    return negated


def _bare(node: exp.Expr) -> exp.Expr:
    while isinstance(node, exp.Paren | exp.Cast | exp.Neg | exp.Lower | exp.Upper | exp.Date) and node.this:
        node = node.this
    return node


def _value(literal: exp.Literal) -> Cell:
    if literal.is_string or not math.isfinite(number := float(literal.name)):
        return literal.name
    number = -number if isinstance(literal.parent, exp.Neg) else number
    return int(number) if number.is_integer() else number


def is_syntax(literal: exp.Literal) -> bool:
    """A unit ('month'), a format ('%Y'), a type's size, a column's position, or a 1 that stands for a row."""
    if not literal.is_string:
        select = literal.parent.parent if isinstance(literal.parent, exp.Alias) else literal.parent
        in_exists = isinstance(select, exp.Select) and isinstance(select.parent, exp.Exists)
        return in_exists or isinstance(literal.parent, exp.DataTypeParam | exp.Group | exp.Ordered | exp.Count)
    names_part = isinstance(literal.parent, exp.Anonymous | exp.Extract) and not literal.index
    return (names_part or literal.arg_key in ("unit", "format")) and not any(map(str.isdigit, literal.name))


def _converts_a_time(node: exp.Expr) -> bool:
    if not (isinstance(node, exp.Mul | exp.Div) and _is_number(node.expression, *TIME_FACTORS)):
        return False
    time = node.this
    while isinstance(time, exp.Paren | exp.AggFunc) and not isinstance(time, exp.Count):
        time = time.this
    return isinstance(time, exp.DateDiff) or _converts_a_time(time)


def _is_typed(node: exp.Expr, tree: Tree, *, counted: bool = False) -> bool:
    """`counted` holds straight inside a sum or an average, where a CASE's 1 counts a row."""
    if isinstance(node, exp.Literal):
        return not is_syntax(node) and (node.is_number or any(map(str.isalnum, node.name)))
    if isinstance(node, COUNTING):
        return False
    counted = counted or isinstance(node, exp.Sum | exp.Avg)
    return any(_is_typed(part, tree, counted=counted) for part in _ingredients(node, tree, counted) if part)


def _ingredients(node: exp.Expr, tree: Tree, counted: bool) -> list[exp.Expr]:
    """The parts whose values end up in this one's."""
    if isinstance(node, exp.Column):
        return origins(node)
    if isinstance(node, exp.Query):
        return [select.selects[0] for select in branches(node)]
    if isinstance(node, exp.Case | exp.If):
        harmless = (0, 1) if counted else (0,) if any(map(tree.fields, outcomes(node))) else ()
        return _without(outcomes(node), *harmless)
    if isinstance(node, exp.Sum) and _is_number(node.this, 1):
        return []
    if isinstance(node, exp.Lag | exp.Lead):
        return [node.this, *_without((part for part in node.iter_expressions() if part.arg_key == "default"), 0)]
    if isinstance(node, SHAPING):
        return [] if isinstance(node.parent, exp.WithinGroup) and node.arg_key == "this" else [node.this]
    if isinstance(node, exp.Coalesce):
        return [node.this, *_without(node.expressions, 0)]
    return _operands(node, tree)


def _operands(node: exp.Expr, tree: Tree) -> list[exp.Expr]:
    parts = list(node.iter_expressions())
    if _converts_a_time(node):
        return [node.this]
    if isinstance(node, exp.Mul):
        harmless = (1, 100) if sum(_is_number(factor, 100) for factor in node.flatten()) == 1 else (1,)
        return _without(parts, *harmless) or parts
    if isinstance(node, exp.Sub) and any(_is_ratio(part, tree) for part in parts):
        return _without(parts, 1)
    return parts


def _without(parts: Iterable[exp.Expr], *numbers: float) -> list[exp.Expr]:
    return [part for part in parts if not _is_number(part, *numbers)]


def _is_number(node: exp.Expr, *numbers: float) -> bool:
    literal = _bare(node)
    return isinstance(literal, exp.Literal) and _value(literal) in numbers


def _is_ratio(node: exp.Expr, tree: Tree) -> bool:
    """Growth is a ratio less 1, and what a discount leaves is 1 less a share."""
    field = tree.field(node.unnest())
    return field.unit == "%" if field else isinstance(node.unnest(), exp.Div)
