"""The comparisons of a statement with constants, in a `Filter`'s terms, and the way back."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlglot import exp

from connectors.base.value import Cell
from connectors.contract.operators import MIRRORED, NEGATED, SEARCHES, WITHOUT_VALUES, Operator
from connectors.contract.query import Filter
from connectors.sql.tree import Tree, source_of

_SIGNS: dict[Operator, type[exp.Binary]] = {
    "is": exp.EQ, "is_not": exp.NEQ, "above": exp.GT, "at_least": exp.GTE, "below": exp.LT, "at_most": exp.LTE,
}  # fmt: skip
_OPERATORS: dict[type[exp.Expr], Operator] = {sign: op for op, sign in _SIGNS.items()} | {exp.NullSafeNEQ: "is_not"}


@dataclass(frozen=True, eq=False)
class Condition:
    node: exp.Expr
    subject: exp.Expr
    op: Operator
    values: tuple[Cell, ...]
    # `op` says all of it. A pattern such as 'A%' only has the nearest operator.
    exact: bool = True


def conditions_in(root: exp.Expr) -> list[Condition]:
    """In the order that they are written."""
    return [found for node in root.walk(bfs=False) if (found := condition_at(node)) and _is_outermost(node, found)]


def condition_at(node: exp.Expr) -> Condition | None:
    if isinstance(node, exp.Not) and (inner := condition_at(node.this.unnest())) and inner.op in NEGATED:
        return Condition(node, inner.subject, NEGATED[inner.op], inner.values)
    subject = node.this if isinstance(node, exp.Predicate | exp.Contains) else None
    if not isinstance(subject, exp.Expr):
        return None
    if op := _OPERATORS.get(type(node)):
        return _comparison(node, op)
    if isinstance(node, exp.In) and node.expressions and all(map(is_constant, node.expressions)):
        return Condition(node, subject, "is", tuple(map(constant, node.expressions)))
    if isinstance(node, exp.Between) and is_constant(node.args["low"]) and is_constant(node.args["high"]):
        return Condition(node, subject, "between", (constant(node.args["low"]), constant(node.args["high"])))
    if isinstance(node, exp.Is) and isinstance(node.expression, exp.Null):
        return Condition(node, subject, "not_empty" if node.args.get("negate") else "empty", ())
    if isinstance(node, exp.Like | exp.ILike) and is_constant(node.expression):
        pattern = str(constant(node.expression))
        text = pattern.strip("%")
        exact = pattern == f"%{text}%" and not {"%", "_"} & set(text) and not node.args.get("negate")
        return Condition(node, subject, "contains", (text,), exact)
    if isinstance(node, exp.Contains) and is_constant(node.expression) and isinstance(subject, exp.Lower):
        return Condition(node, subject.this, "contains", (constant(node.expression),))
    return None


def _comparison(node: exp.Expr, op: Operator) -> Condition | None:
    subject = node.this
    if is_constant(node.expression) and not is_constant(subject):
        return Condition(node, subject, op, (constant(node.expression),))
    if is_constant(subject) and not is_constant(node.expression):
        return Condition(node, node.expression, MIRRORED.get(op, op), (constant(subject),))
    return None


def predicate(subject: exp.Expr, op: Operator, values: Sequence[Cell], *, dates: bool = False) -> exp.Expr:
    subject, given = subject.copy(), [literal_of(value, date=dates) for value in values]
    if op in WITHOUT_VALUES:
        empty = exp.Is(this=subject, expression=exp.Null())
        return empty if op == "empty" else exp.Not(this=empty)
    if op == "between":
        return exp.Between(this=subject, low=given[0], high=given[-1])
    if op in SEARCHES:
        return exp.or_(*(_containing(subject, str(value)) for value in values))
    if len(given) == 1:
        return _SIGNS[op](this=subject, expression=given[0])
    listed = exp.In(this=subject, expressions=given)
    return listed if op == "is" else exp.Not(this=listed)


def literal_of(value: Cell, *, date: bool = False) -> exp.Expr:
    if value is None:
        return exp.Null()
    if isinstance(value, str):
        return exp.cast(exp.Literal.string(value), "DATE") if date else exp.Literal.string(value)
    return exp.Literal.number(value)


def is_constant(node: exp.Expr) -> bool:
    return isinstance(_bare(node), exp.Literal)


def constant(node: exp.Expr) -> Cell:
    literal = _bare(node)
    if literal.is_string or not math.isfinite(number := float(literal.name)):
        return literal.name
    number = -number if isinstance(literal.parent, exp.Neg) else number
    return int(number) if number.is_integer() else number


def conjuncts(clause: exp.Expr | None) -> list[exp.Expr]:
    """The parts of a WHERE, a HAVING or an ON that must all hold."""
    node = clause.this if isinstance(clause, exp.Where | exp.Having) else clause
    if node is None:
        return []
    node = node.unnest() if isinstance(node, exp.Paren) else node
    return [*conjuncts(node.this), *conjuncts(node.expression)] if isinstance(node, exp.And) else [node]


def drop(node: exp.Expr) -> None:
    """Take a condition out, as if it had not been written."""
    while isinstance(node.parent, exp.Paren | exp.Not):
        node = node.parent
    parent = node.parent
    if isinstance(parent, exp.Connector):
        parent.replace(parent.expression if parent.this is node else parent.this)
    elif isinstance(parent, exp.Where) and isinstance(parent.parent, exp.Filter):
        parent.parent.replace(parent.parent.this)
    elif isinstance(parent, exp.Where | exp.Having | exp.Qualify):
        parent.pop()
    else:
        node.replace(exp.true())


def own_filters(tree: Tree, table: exp.Table) -> Iterator[tuple[Condition, Filter]]:
    """The conditions that each row of one source of a SELECT must pass by itself."""
    select = table.parent_select
    for part in conjuncts(select.args.get("where") if select else None):
        found = condition_at(part)
        if found and found.exact and isinstance(found.subject, exp.Column) and source_of(found.subject) is table:
            field = tree.field(found.subject)
            if field and "" not in found.values:
                yield found, Filter(field=field.name, op=found.op, values=found.values)


def pushed_down(tree: Tree, name: str) -> tuple[Filter, ...]:
    """Filters that a system can apply before it hands a dataset's rows over, with no change to the result."""
    tables = [table for table in tree.root.find_all(exp.Table) if table.name == name]
    if len(tables) != 1:
        return ()
    # A row that an outer join finds no partner for passes "is empty".
    return tuple(item for found, item in own_filters(tree, tables[0]) if _is_safe(tree, found))


def _is_safe(tree: Tree, found: Condition) -> bool:
    field = tree.field(found.subject)
    if field is None or found.op in ("empty", "is_not"):
        return False
    if field.kind == "text":
        return found.op == "is" and all(isinstance(value, str) for value in found.values)
    if field.kind == "date":
        return found.op not in SEARCHES and all(len(str(value)) == len("2000-01-01") for value in found.values)
    return found.op not in SEARCHES and not any(isinstance(value, str) for value in found.values)


def _containing(subject: exp.Expr, text: str) -> exp.Expr:
    if {"%", "_"} & set(text):
        return exp.Contains(this=exp.Lower(this=subject.copy()), expression=exp.Literal.string(text.lower()))
    return exp.ILike(this=subject.copy(), expression=exp.Literal.string(f"%{text}%"))


def _is_outermost(node: exp.Expr, found: Condition) -> bool:
    parent = node.parent
    while isinstance(parent, exp.Paren):
        parent = parent.parent
    return not (isinstance(parent, exp.Not) and found.op in NEGATED)


def _bare(node: exp.Expr) -> exp.Expr:
    while isinstance(node, exp.Paren | exp.Cast | exp.Neg) and node.this:
        node = node.this
    return node
