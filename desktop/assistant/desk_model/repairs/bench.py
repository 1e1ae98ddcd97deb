"""What every repair works with."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlglot import exp

from connectors import Dataset, Field
from connectors.sql.tree import Tree, folded, source_of, sources
from desktop.assistant.dictionary.index import Fit
from desktop.assistant.gate.grounding import Grounding
from desktop.assistant.mentions.cues import Cues
from desktop.assistant.statements.schema import Schema


class DatasetField(NamedTuple):
    dataset: Dataset
    field: Field


@dataclass
class RepairContext:
    tree: Tree
    cues: Cues
    grounding: Grounding
    schema: Schema

    @property
    def flat(self) -> exp.Select | None:
        """The statement, if it is one SELECT straight from the datasets."""
        root = self.tree.root
        reads_tables = all(isinstance(each, exp.Table) for each in sources(root))
        return root if isinstance(root, exp.Select) and reads_tables and not root.find(exp.Window) else None

    def replace_root(self, root: exp.Query) -> None:
        self.tree = replace(self.tree, root=root)

    def datasets(self, select: exp.Select) -> list[Dataset]:
        return [self.tree.datasets[each.name] for each in sources(select) if isinstance(each, exp.Table)]

    def column(self, select: exp.Select, table: str, field: str) -> exp.Column | None:
        """A table that the SELECT lacks is joined later, provided that this repeats no rows."""
        source = next((each for each in sources(select) if each.name == folded(table)), None)
        path = None if source else self.schema.path([each.name for each in self.datasets(select)], table)
        if source is None and not (path and all(link.unique for link in path)):
            return None
        return exp.column(folded(field), table=source.alias_or_name if source else folded(table), quoted=True)

    def place(self, node: exp.Expr) -> DatasetField | None:
        field = self.tree.field(node)
        source = source_of(node) if isinstance(node, exp.Column) else None
        return DatasetField(self.tree.datasets[source.name], field) if field and source else None

    def is_named(self, node: exp.Expr) -> bool:
        """Whether the request has a word for a column, for one of its values, or for what it identifies."""
        if (place := self.place(node)) is None:
            return True
        dataset, field = place
        link = self.schema.pointer(dataset.name, field.name)
        owners = {link.target if link else dataset.name if field.role in ("identifier", "name") else ""}
        return any(
            (table == dataset.name and sense.field == field.name and sense.fit >= Fit.PART)
            or (sense.kind == "records" and table in owners)
            for table, mention in self.cues.said.terms
            for sense in mention.senses
        )


def rebuild(select: exp.Select, new: exp.Select) -> None:
    """In place, as the tree holds its root."""
    for key in list(select.args):
        select.set(key, None)
    for key, value in new.args.items():
        select.set(key, value)


def over(inner: exp.Select, *outputs: exp.Expr) -> exp.Select:
    return exp.select(*outputs).from_(inner.copy().subquery("totals"))


def without(select: exp.Select, *clauses: str) -> exp.Select:
    other = select.copy()
    for clause in clauses:
        other.set(clause, None)
    return other
