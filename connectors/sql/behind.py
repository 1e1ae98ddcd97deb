"""Finds the stored rows that a statement's figures rest on."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlglot import exp

from connectors.contract.description import ROW
from connectors.contract.query import Filter
from connectors.sql.conditions import conjuncts, own_filters, predicate
from connectors.sql.tree import Tree, branches, folded, origins, own, source_of, sources


@dataclass(frozen=True)
class Basis:
    """The SELECT that reads the rows, and the one of its tables that they are rows of."""

    tree: Tree
    select: exp.Select
    table: exp.Table

    @classmethod
    def of(cls, tree: Tree) -> "Basis":
        select = branches(tree.root)[0]
        while not (tables := [each for each in sources(select) if isinstance(each, exp.Table)]):
            inner = [*sources(select), *select.find_all(exp.Subquery), *select.find_all(exp.Exists)][0]
            select = inner.find(exp.Select) or select
        totals = (total for total in own(select, exp.AggFunc) if not isinstance(total, exp.Count))
        measured = [source_of(column) for total in totals for column in total.find_all(exp.Column)]
        pointed_at = {folded(each.target) for table in tables for each in tree.datasets[table.name].relations}
        table = min(tables, key=lambda each: (all(each is not m for m in measured), each.name in pointed_at))
        return cls(tree, select, table)

    @property
    def filters(self) -> tuple[Filter, ...]:
        return tuple(item for _, item in own_filters(self.tree, self.table))

    @property
    def is_only_filtered(self) -> bool:
        """Whether `filters` pick exactly its rows."""
        further = self.select.args.get("joins") or (
            self.select.args.get("having") and self.select is not self.tree.root
        )
        return not further and len(conjuncts(self.select.args.get("where"))) == len(self.filters)

    def term(self, place: int) -> exp.Expr | None:
        """What an output of the statement is in each of these rows, unless it is worked out from several."""
        node = branches(self.tree.root)[0].selects[place].unalias()
        while node.parent_select is not self.select and isinstance(node, exp.Column) and origins(node):
            node = origins(node)[0]
        return None if node.parent_select is not self.select or node.find(exp.AggFunc, exp.Window) else node

    def keys_sql(self, picks: Sequence[exp.Expr] = (), key: str = ROW) -> str:
        """A SELECT of the rows' keys. `picks` are further conditions."""
        rows = self.select.copy()
        for clause in ("distinct", "group", "having", "qualify", "order", "limit", "offset", "windows"):
            rows.set(clause, None)
        column = exp.column(folded(key), table=self.table.alias_or_name, quoted=True)
        rows.set("expressions", [column])
        rows.where(predicate(column, "not_empty", ()), *picks, copy=False)
        group = self.select.args.get("group")
        if self.select.args.get("having") and group and group.expressions:
            kept = self.select.copy()
            kept.set("expressions", [term.copy() for term in group.expressions])
            kept.set("order", None)
            kept.set("limit", None)
            terms = [term.copy() for term in group.expressions]
            subject = exp.Tuple(expressions=terms) if len(terms) > 1 else terms[0]
            rows.where(exp.In(this=subject, query=exp.Subquery(this=kept)), copy=False)
        return rows.distinct(copy=False).sql("duckdb", comments=False)
