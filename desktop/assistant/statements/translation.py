"""A statement's conditions and figures as a `Query`'s filters and measures, where it has words for them."""

from sqlglot import exp, parse_one

from connectors import Filter, Measure
from connectors.contract.aggregates import AGGREGATES, Aggregate
from connectors.contract.operators import OPERATORS, SEARCHES
from connectors.sql.behind import Basis
from connectors.sql.conditions import condition_at, conjuncts, constant, is_constant
from connectors.sql.tree import Tree, source_of
from desktop.assistant.statements.schema import Schema

_AGGREGATES: dict[type[exp.Expr], Aggregate] = {
    type(call): name for name, spec in AGGREGATES.items() if (call := parse_one(spec.sql.format("x"))).this.name == "x"
}


class Unsayable(Exception):
    """A `Query` has no words for this part."""


def measure_of(node: exp.Expr, tree: Tree, table: exp.Table, schema: Schema) -> Measure | None:
    """In the fields of one table."""
    try:
        return Translation(tree, schema, table).measure(node)
    except Unsayable:
        return None


def need(holds: object) -> None:
    if not holds:
        raise Unsayable


class Translation:
    def __init__(self, tree: Tree, schema: Schema, table: exp.Table | None = None) -> None:
        self._tree, self._schema = tree, schema
        self._table = table or Basis.of(tree).table
        self.dataset = tree.datasets[self._table.name]
        # By alias: the related datasets, whose fields this one has too.
        self._linked: dict[str, str] = {}

    def filter(self, test: exp.Expr) -> Filter:
        if isinstance(test, exp.Or):
            sides = [self.filter(side.unnest()) for side in test.flatten()]
            need(len({(side.field, side.op) for side in sides}) == 1 and sides[0].op in ("is", *SEARCHES))
            return sides[0].but(values=tuple(value for side in sides for value in side.values))
        found = condition_at(test)
        need(found and found.exact and "" not in found.values)
        assert found
        name = self._name(found.subject)
        field = self.dataset.field(name)
        if field.kind == "date":
            need(all(len(str(value)) == len("2000-01-01") for value in found.values))
        need(field.kind != "number" or not any(isinstance(value, str) for value in found.values))
        need(field.kind != "text" or OPERATORS[found.op].suits("text"))
        return Filter(field=name, op=found.op, values=found.values)

    def measure(self, node: exp.Expr) -> Measure:
        node = bare(node)
        if isinstance(node, exp.Div):
            top, bottom = self.measure(node.this), self.measure(node.expression)
            need(not (top.per or bottom.per))
            return top.but(per=bottom)
        only: tuple[Filter, ...] = ()
        if isinstance(node, exp.Filter):
            only, node = tuple(map(self.filter, conjuncts(node.expression))), node.this
        aggregate, value = _AGGREGATES.get(type(node)), node.this
        need(aggregate and not node.expressions)
        assert aggregate
        if isinstance(value, exp.Distinct):
            need(aggregate == "count" and len(value.expressions) == 1)
            aggregate, value = "count_distinct", value.expressions[0]
        if isinstance(value, exp.Case):
            need(len(value.args["ifs"]) == 1 and not value.this)
            branch, otherwise = value.args["ifs"][0], value.args.get("default") or exp.Null()
            zero = aggregate == "sum" and is_constant(otherwise) and constant(otherwise) == 0
            need(zero or isinstance(otherwise, exp.Null))
            only, value = (*only, *map(self.filter, conjuncts(branch.this))), branch.args["true"]
        if value is None or isinstance(value, exp.Star) or is_constant(value):
            need(aggregate == "count" or (aggregate == "sum" and is_constant(value) and constant(value) == 1))
            return Measure(aggregate="count", only=only)
        field = self.dataset.field(self._name(value))
        if aggregate == "count" and field.name == self.dataset.key:
            return Measure(aggregate="count", only=only)
        need(AGGREGATES[aggregate].counts or (field.kind == "number" and not field.link))
        return Measure(aggregate="sum" if field.defined else aggregate, field=field.name, only=only)

    def _is_own(self, node: exp.Expr) -> bool:
        return isinstance(node, exp.Column) and source_of(node) is self._table

    def _name(self, node: exp.Expr) -> str:
        field = self._tree.field(node)
        need(field and (self._is_own(node) or node.text("table") in self._linked))
        assert field
        name = field.name if self._is_own(node) else f"{self._linked[node.text('table')]}.{field.name}"
        need(self.dataset.find(name))
        return name


def bare(node: exp.Expr) -> exp.Expr:
    """Without what only guards a division, or rounds."""
    while True:
        if isinstance(node, exp.Cast) and not node.to.is_type(*exp.DataType.REAL_TYPES):
            return node
        if isinstance(node, exp.Alias | exp.Paren | exp.Round | exp.Cast) or (
            isinstance(node, exp.Nullif) and node.expression.name == "0"
        ):
            node = node.this
        elif isinstance(node, exp.Mul) and (ones := [s for s in node.iter_expressions() if s.name in ("1", "1.0")]):
            node = node.expression if ones[0] is node.this else node.this
        else:
            return node
