"""A SELECT that picks what a change or a mail is made for."""

from functools import cached_property

import sqlglot
from sqlglot import exp

from connectors import Dataset, Field
from connectors.sql.behind import Basis
from connectors.sql.tree import folded, source_of, sources
from desktop.assistant.statements.binding import column_of
from desktop.assistant.statements.grouping import is_grouped
from desktop.assistant.statements.kinds import kind_of, unit_of
from desktop.assistant.statements.mending import runnable, tree_of
from desktop.assistant.statements.outputs import label_of
from desktop.assistant.statements.schema import Schema


class Selection:
    def __init__(self, sql: str, schema: Schema) -> None:
        self._sql, self._schema, self.tree = sql, schema, tree_of(sql, schema)

    @cached_property
    def _table(self) -> exp.Table | None:
        """Where each row stands for one record of its first table."""
        root = self.tree.root
        if not isinstance(root, exp.Select) or is_grouped(root) or root.args.get("distinct"):
            return None
        first, steps = sources(root)[0], {each.alias for each in root.ctes}
        return first if isinstance(first, exp.Table) and first.name not in steps else None

    @property
    def is_of_records(self) -> bool:
        return self._table is not None

    @property
    def dataset(self) -> Dataset:
        return self.tree.datasets[(self._table or Basis.of(self.tree).table).name]

    @cached_property
    def outputs(self) -> list[tuple[str, Field, str | None]]:
        """Each one's name and description, and its dataset if it is a stored field just as it is."""
        found: list[tuple[str, Field, str | None]] = []
        for output in self.tree.root.selects:
            node, name = output.unalias(), output.alias_or_name
            stored = self._stored(node)
            kind, label = kind_of(node, self.tree) or "text", label_of(node, self.tree, self._schema)
            worked_out = Field(name=name, label=label, kind=kind, role="text", unit=unit_of(node, self.tree))
            found.append((name, *stored) if stored else (name, worked_out, None))
        return found

    def with_keys(self) -> str:
        """As its system runs it, and with each record's key as a last output."""
        root = sqlglot.parse_one(runnable(self._sql, self._schema, near=True), dialect="duckdb")
        if self._table and isinstance(root, exp.Select):
            root.select(column_of(self._table, folded(self.dataset.key)).as_("record_key", quoted=True), copy=False)
        return root.sql("duckdb")

    def _stored(self, node: exp.Expr) -> tuple[Field, str] | None:
        source = source_of(node) if isinstance(node, exp.Column) else None
        field = self.tree.field(node) if source else None
        return (field, self.tree.datasets[source.name].name) if field and source else None
