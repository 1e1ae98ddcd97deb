"""A statement that a `Query` can say becomes one, and so runs in its own system."""

from typing import Any

from sqlglot import exp

from connectors import Group, Threshold
from connectors.contract.operators import COMPARISONS
from connectors.sql.conditions import condition_at, conjuncts
from connectors.sql.tree import Tree, source_of, sources
from desktop.assistant.arguments.calls import FindCall, QueryCall
from desktop.assistant.statements.comparing import period_of
from desktop.assistant.statements.grouping import aggregates_in, group_terms, is_grouped, meant
from desktop.assistant.statements.kinds import grain_of
from desktop.assistant.statements.schema import Schema
from desktop.assistant.statements.translation import Translation, Unsayable, bare, need

_CLAUSES = {"expressions", "from_", "joins", "where", "group", "having", "order", "limit"}
MOST_MEASURES, MOST_GROUPS, MOST_RANKED = 6, 3, 10_000


def as_query(tree: Tree, schema: Schema) -> QueryCall | FindCall | None:
    try:
        return CallTranslation(tree, schema).call()
    except Unsayable:
        return None


# A row with no partner passes these.
_OPEN = ("is_not", "empty")


class CallTranslation(Translation):
    def call(self) -> QueryCall | FindCall:
        select = self._tree.root
        need(isinstance(select, exp.Select) and {key for key, value in select.args.items() if value} <= _CLAUSES)
        assert isinstance(select, exp.Select)
        need(len(list(select.find_all(exp.Query))) == 1 and not select.find(exp.Window, exp.Rollup, exp.Cube))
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

    def _follow(self, join: exp.Join, tests: list[exp.Expr]) -> None:
        """A query keeps the rows that have no partner, so there must be none, or a condition that they fail."""
        on = join.args.get("on")
        need(isinstance(on, exp.EQ) and join.kind in ("", "INNER") and join.side in ("", "LEFT"))
        assert on is not None
        need(all(self._tree.field(side) for side in on.iter_expressions()))
        ours, theirs = sorted(on.iter_expressions(), key=lambda side: not self._is_own(side))
        source, field, key = source_of(theirs), self._tree.field(ours), self._tree.field(theirs)
        assert source and field and key
        need(self._is_own(ours) and source is not self._table and source.name != self._table.name)
        need(not join.side or sources(join.parent or join)[0] is self._table)
        target = self._tree.datasets[source.name]
        link = self._schema.pointer(self.dataset.name, field.name)
        need(link and (link.target, link.target_field) == (target.name, key.name))
        own_name = self._schema.dictionary.dataset(target.name).name
        relations = [each for each in self.dataset.relations if each.target == own_name]
        need(len(relations) == 1 and own_name not in self._linked.values())
        self._linked[source.alias_or_name] = own_name
        found = filter(None, map(condition_at, tests))
        narrowed = any(each.subject.text("table") == source.alias_or_name and each.op not in _OPEN for each in found)
        listed = field.values and field.all_values_listed and not field.has_gaps
        partnered = listed and set(field.values) <= {*key.values, *relations[0].near_matches}
        need(join.side or narrowed or partnered or any(each.defined for each in self.dataset.fields))

    def _figures(self, select: exp.Select, common: dict[str, Any]) -> QueryCall:
        terms, outputs = group_terms(select), [each.unalias() for each in select.selects]
        need(all(term in outputs for term in terms) and all(each in terms or aggregates_in(each) for each in outputs))
        groups = [self._group(each) for each in outputs if each in terms]
        measures = [self.measure(each) for each in outputs if each not in terms]
        need(0 < len(measures) <= MOST_MEASURES and len(groups) <= MOST_GROUPS)
        leading = []
        if having := select.args.get("having"):
            found = condition_at(having.this.unnest())
            need(groups and found and found.op in COMPARISONS)
            assert found
            need(not isinstance(found.values[0], str) and bare(meant(found.subject)) is meant(found.subject))
            common["having"] = Threshold.model_validate({"op": found.op, "value": found.values[0]})
            leading.append(self.measure(meant(found.subject)))
        ordered = select.args["order"].expressions if select.args.get("order") and groups else []
        if ordered and aggregates_in(meant(ordered[0].this)):
            common["order"] = "highest" if ordered[0].args.get("desc") else "lowest"
            leading.append(self.measure(meant(ordered[0].this)))
        elif ordered:
            need(groups[0].grain and not ordered[0].args.get("desc"))
        need(len(set(leading)) <= 1 and (not groups or "limit" not in common or "order" in common))
        common |= {} if groups else {"limit": None}
        return QueryCall(measures=tuple(dict.fromkeys([*leading, *measures])), group_by=tuple(groups), **common)

    def _records(self, select: exp.Select, common: dict[str, Any]) -> FindCall:
        names = [self._name(each.unalias()) for each in select.selects]
        need(not any(self.dataset.field(name).defined for name in names))
        need(not all(self.dataset.field(name).link for name in names))
        ordered = select.args["order"].expressions if select.args.get("order") else []
        need(len(ordered) < 2)
        for first in ordered:
            common |= {"order_field": self._name(meant(first.this))}
            common |= {"order": "highest" if first.args.get("desc") else "lowest"}
        everything = len(names) >= len(self.dataset.stored_fields) > 3
        return FindCall(fields=() if everything else tuple(dict.fromkeys(names)), **common)

    def _limit(self, select: exp.Select) -> dict[str, Any]:
        if not (limit := select.args.get("limit")):
            return {}
        need(limit.expression and limit.expression.is_int and not limit.args.get("limit_options"))
        need(0 < int(limit.expression.name) <= MOST_RANKED)
        return {"limit": int(limit.expression.name)}

    def _group(self, term: exp.Expr) -> Group:
        subject, grain = grain_of(term) or (term, None)
        return Group(field=self._name(subject), grain=grain)
