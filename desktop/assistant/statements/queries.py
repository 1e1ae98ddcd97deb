"""A statement that a `Query` can say becomes one, and so runs in its own system."""

from typing import Any

from sqlglot import exp

from connectors import Filter, Group, Measure, Threshold
from connectors.query import Aggregate
from connectors.sql.behind import Basis
from connectors.sql.conditions import condition_at, conjuncts, constant, is_constant
from connectors.sql.tree import Tree, source_of, sources
from desktop.assistant.calls import FindCall, QueryCall
from desktop.assistant.statements.comparing import period_of
from desktop.assistant.statements.grouping import aggregates_in, group_terms, is_grouped, meant
from desktop.assistant.statements.kinds import grain_of
from desktop.assistant.statements.schema import Schema

_AGGREGATES: dict[type[exp.Expr], Aggregate] = {
    exp.Sum: "sum", exp.Avg: "average", exp.Median: "median", exp.Min: "minimum", exp.Max: "maximum",
    exp.Count: "count",
}  # fmt: skip
_CLAUSES = {"expressions", "from_", "joins", "where", "group", "having", "order", "limit"}
MOST_MEASURES, MOST_GROUPS, MOST_RANKED = 6, 3, 10_000


class Unsayable(Exception):
    """A `Query` has no words for this part."""


def as_query(tree: Tree, schema: Schema) -> QueryCall | FindCall | None:
    try:
        return Translation(tree, schema).call()
    except Unsayable:
        return None


def measure_of(node: exp.Expr, tree: Tree, table: exp.Table, schema: Schema) -> Measure | None:
    """In the fields of one table."""
    try:
        return Translation(tree, schema, table).measure(node)
    except Unsayable:
        return None


def _need(holds: object) -> None:
    if not holds:
        raise Unsayable


class Translation:
    def __init__(self, tree: Tree, schema: Schema, table: exp.Table | None = None) -> None:
        self._tree, self._schema = tree, schema
        self._table = table or Basis.of(tree).table
        self.dataset = tree.datasets[self._table.name]
        # By alias: the related datasets, whose fields this one has too.
        self._linked: dict[str, str] = {}

    def call(self) -> QueryCall | FindCall:
        select = self._tree.root
        _need(isinstance(select, exp.Select) and {key for key, value in select.args.items() if value} <= _CLAUSES)
        assert isinstance(select, exp.Select)
        _need(len(list(select.find_all(exp.Query))) == 1 and not select.find(exp.Window, exp.Rollup, exp.Cube))
        common = self.rows(select) | self._limit(select)
        return self._figures(select, common) if is_grouped(select) else self._records(select, common)

    def rows(self, select: exp.Select) -> dict[str, Any]:
        tests = conjuncts(select.args.get("where"))
        for join in select.args.get("joins") or ():
            self._follow(join, tests)
        arguments: dict[str, Any] = {"dataset": self.dataset.name, "filters": []}
        for test in tests:
            found = condition_at(test)
            period = found and period_of(found, self._tree)
            if found and period and "period" not in arguments and self._is_own(found.subject):
                name = self._name(found.subject)
                arguments |= {"period": period.iso, "date_field": None if name == self.dataset.date_field else name}
            else:
                arguments["filters"].append(self.filter(test))
        return arguments

    def filter(self, test: exp.Expr) -> Filter:
        if isinstance(test, exp.Or):
            sides = [self.filter(side.unnest()) for side in test.flatten()]
            _need(len({(side.field, side.op) for side in sides}) == 1 and sides[0].op in ("is", "contains"))
            return sides[0].but(values=tuple(value for side in sides for value in side.values))
        found = condition_at(test)
        _need(found and found.exact and "" not in found.values)
        assert found
        name = self._name(found.subject)
        field = self.dataset.field(name)
        if field.kind == "date":
            _need(all(len(str(value)) == len("2000-01-01") for value in found.values))
        _need(field.kind != "number" or not any(isinstance(value, str) for value in found.values))
        _need(field.kind != "text" or found.op in ("is", "is_not", "contains", "empty", "not_empty"))
        return Filter(field=name, op=found.op, values=found.values)

    def measure(self, node: exp.Expr) -> Measure:
        node = _plain(node)
        if isinstance(node, exp.Div):
            top, bottom = self.measure(node.this), self.measure(node.expression)
            _need(not (top.per or bottom.per))
            return top.but(per=bottom)
        only: tuple[Filter, ...] = ()
        if isinstance(node, exp.Filter):
            only, node = tuple(map(self.filter, conjuncts(node.expression))), node.this
        aggregate, value = _AGGREGATES.get(type(node)), node.this
        _need(aggregate and not node.expressions)
        assert aggregate
        if isinstance(value, exp.Distinct):
            _need(aggregate == "count" and len(value.expressions) == 1)
            aggregate, value = "count_distinct", value.expressions[0]
        if isinstance(value, exp.Case):
            _need(len(value.args["ifs"]) == 1 and not value.this)
            branch, otherwise = value.args["ifs"][0], value.args.get("default") or exp.Null()
            zero = aggregate == "sum" and is_constant(otherwise) and constant(otherwise) == 0
            _need(zero or isinstance(otherwise, exp.Null))
            only, value = (*only, *map(self.filter, conjuncts(branch.this))), branch.args["true"]
        if value is None or isinstance(value, exp.Star) or is_constant(value):
            _need(aggregate == "count" or (aggregate == "sum" and is_constant(value) and constant(value) == 1))
            return Measure(aggregate="count", only=only)
        field = self.dataset.field(self._name(value))
        if aggregate == "count" and field.name == self.dataset.key:
            return Measure(aggregate="count", only=only)
        _need(aggregate in ("count", "count_distinct") or (field.kind == "number" and not field.link))
        return Measure(aggregate="sum" if field.defined else aggregate, field=field.name, only=only)

    def _follow(self, join: exp.Join, tests: list[exp.Expr]) -> None:
        """A query keeps the rows that have no partner, so there must be none, or a condition that they fail."""
        on = join.args.get("on")
        _need(isinstance(on, exp.EQ) and join.kind in ("", "INNER") and join.side in ("", "LEFT"))
        assert on is not None
        _need(all(self._tree.field(side) for side in on.iter_expressions()))
        ours, theirs = sorted(on.iter_expressions(), key=lambda side: not self._is_own(side))
        source, field, key = source_of(theirs), self._tree.field(ours), self._tree.field(theirs)
        assert source and field and key
        _need(self._is_own(ours) and source is not self._table and source.name != self._table.name)
        _need(not join.side or sources(join.parent or join)[0] is self._table)
        target = self._tree.datasets[source.name]
        link = self._schema.pointer(self.dataset.name, field.name)
        _need(link and (link.target, link.target_field) == (target.name, key.name))
        own_name = self._schema.dictionary.dataset(target.name).name
        relations = [each for each in self.dataset.relations if each.target == own_name]
        _need(len(relations) == 1 and own_name not in self._linked.values())
        self._linked[source.alias_or_name] = own_name
        found = filter(None, map(condition_at, tests))
        narrowed = any(each.subject.text("table") == source.alias_or_name and each.op not in _OPEN for each in found)
        listed = field.values and field.all_values_listed and not field.has_gaps
        partnered = listed and set(field.values) <= {*key.values, *relations[0].near_matches}
        _need(join.side or narrowed or partnered or any(each.defined for each in self.dataset.fields))

    def _figures(self, select: exp.Select, common: dict[str, Any]) -> QueryCall:
        terms, outputs = group_terms(select), [each.unalias() for each in select.selects]
        _need(all(term in outputs for term in terms) and all(each in terms or aggregates_in(each) for each in outputs))
        groups = [self._group(each) for each in outputs if each in terms]
        measures = [self.measure(each) for each in outputs if each not in terms]
        _need(0 < len(measures) <= MOST_MEASURES and len(groups) <= MOST_GROUPS)
        leading = []
        if having := select.args.get("having"):
            found = condition_at(having.this.unnest())
            _need(groups and found and found.op in ("above", "at_least", "below", "at_most"))
            assert found
            _need(not isinstance(found.values[0], str) and _plain(meant(found.subject)) is meant(found.subject))
            common["having"] = Threshold.model_validate({"op": found.op, "value": found.values[0]})
            leading.append(self.measure(meant(found.subject)))
        ordered = select.args["order"].expressions if select.args.get("order") and groups else []
        if ordered and aggregates_in(meant(ordered[0].this)):
            common["order"] = "highest" if ordered[0].args.get("desc") else "lowest"
            leading.append(self.measure(meant(ordered[0].this)))
        elif ordered:
            _need(groups[0].grain and not ordered[0].args.get("desc"))
        _need(len(set(leading)) <= 1 and (not groups or "limit" not in common or "order" in common))
        common |= {} if groups else {"limit": None}
        return QueryCall(measures=tuple(dict.fromkeys([*leading, *measures])), group_by=tuple(groups), **common)

    def _records(self, select: exp.Select, common: dict[str, Any]) -> FindCall:
        names = [self._name(each.unalias()) for each in select.selects]
        _need(not any(self.dataset.field(name).defined for name in names))
        _need(not all(self.dataset.field(name).link for name in names))
        ordered = select.args["order"].expressions if select.args.get("order") else []
        _need(len(ordered) < 2)
        for first in ordered:
            common |= {"order_field": self._name(meant(first.this))}
            common |= {"order": "highest" if first.args.get("desc") else "lowest"}
        everything = len(names) >= len(self.dataset.stored_fields) > 3
        return FindCall(fields=() if everything else tuple(dict.fromkeys(names)), **common)

    def _limit(self, select: exp.Select) -> dict[str, Any]:
        if not (limit := select.args.get("limit")):
            return {}
        _need(limit.expression and limit.expression.is_int and not limit.args.get("limit_options"))
        _need(0 < int(limit.expression.name) <= MOST_RANKED)
        return {"limit": int(limit.expression.name)}

    def _group(self, term: exp.Expr) -> Group:
        subject, grain = grain_of(term) or (term, None)
        return Group(field=self._name(subject), grain=grain)

    def _is_own(self, node: exp.Expr) -> bool:
        return isinstance(node, exp.Column) and source_of(node) is self._table

    def _name(self, node: exp.Expr) -> str:
        field = self._tree.field(node)
        _need(field and (self._is_own(node) or node.text("table") in self._linked))
        assert field
        name = field.name if self._is_own(node) else f"{self._linked[node.text('table')]}.{field.name}"
        _need(self.dataset.find(name))
        return name


# A row with no partner passes these.
_OPEN = ("is_not", "empty")


def _plain(node: exp.Expr) -> exp.Expr:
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
