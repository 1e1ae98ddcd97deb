"""A checked statement, and the ways around it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from sqlglot import Dialect, exp

from connectors.contract.description import Dataset, Field

Node = TypeVar("Node", bound=exp.Expr)


@dataclass(frozen=True)
class Tree:
    """Each `*` is spelt out, each column names its source, and each CTE stands as a subquery where it is used."""

    root: exp.Query
    # Those that are read, by folded name.
    datasets: dict[str, Dataset]
    # The author's own spelling of each folded name.
    spellings: dict[str, str]

    def field(self, node: exp.Expr) -> Field | None:
        """The field that a column reads straight from a dataset."""
        source = source_of(node) if isinstance(node, exp.Column) else None
        if not isinstance(source, exp.Table) or source.name not in self.datasets:
            return None
        return next((f for f in self.datasets[source.name].own_fields if folded(f.name) == node.name), None)

    def fields(self, node: exp.Expr) -> list[Field]:
        """The fields that an expression is worked out from, through subqueries."""
        found: dict[str, Field] = {}
        for column in node.find_all(exp.Column):
            own = self.field(column)
            for field in [own] if own else [f for origin in origins(column) for f in self.fields(origin)]:
                found[field.name] = field
        return list(found.values())

    def fields_read(self, table: str) -> list[Field]:
        names = {
            column.name
            for column in self.root.find_all(exp.Column)
            if isinstance(source := source_of(column), exp.Table) and source.name == table
        }
        return [field for field in self.datasets[table].own_fields if folded(field.name) in names]


def folded(name: str) -> str:
    """A name as DuckDB compares it."""
    return Dialect.get_or_raise("duckdb").normalize_identifier(exp.to_identifier(name, quoted=True)).name


def sources(select: exp.Expr) -> list[exp.Expr]:
    return [clause.this for clause in (select.args.get("from_"), *(select.args.get("joins") or ())) if clause]


def source_of(column: exp.Column) -> exp.Expr | None:
    select = column.parent_select
    while select:
        for source in sources(select):
            if source.alias_or_name == column.table and not is_inside(column, source):
                return source
        select = select.parent_select
    return None


def branches(query: exp.Expr) -> list[exp.Select]:
    """The SELECTs of a union, or the one SELECT."""
    query = query.unnest()
    if isinstance(query, exp.SetOperation):
        return [*branches(query.this), *branches(query.expression)]
    return [query] if isinstance(query, exp.Select) else []


def origins(column: exp.Column) -> list[exp.Expr]:
    """What a column of a subquery, or an output that ORDER BY names, stands for: one expression for each branch."""
    query = source_of(column) if column.table else column.find_ancestor(exp.Select, exp.SetOperation)
    selects = branches(query) if query else []
    if not selects or column.name not in selects[0].named_selects:
        return []
    place = selects[0].named_selects.index(column.name)
    return [select.selects[place].unalias() for select in selects if not is_inside(column, select.selects[place])]


def own(root: exp.Expr, kind: type[Node]) -> Iterator[Node]:
    """The nodes of a kind in a SELECT or an expression, without those of its subqueries."""
    nodes = root.walk(bfs=False, prune=lambda node: node is not root and isinstance(node, exp.Query))
    return (node for node in nodes if isinstance(node, kind))


def is_inside(node: exp.Expr | None, outer: exp.Expr) -> bool:
    while node is not None and node is not outer:
        node = node.parent
    return node is outer


def reaches_outside(part: exp.Expr, query: exp.Expr) -> bool:
    """Whether a part of a subquery uses a column of the statement around it."""
    return any(column.table and not is_inside(source_of(column), query) for column in part.find_all(exp.Column))


def is_windowed(aggregate: exp.Expr) -> bool:
    while isinstance(aggregate.parent, exp.Filter | exp.IgnoreNulls) and aggregate.arg_key == "this":
        aggregate = aggregate.parent
    return isinstance(aggregate.parent, exp.Window) and aggregate.arg_key == "this"


def outcomes(choice: exp.Expr) -> list[exp.Expr]:
    """The values that a CASE or an IF can give."""
    if isinstance(choice, exp.Case):
        found = [*(branch.args["true"] for branch in choice.args["ifs"]), choice.args.get("default")]
    else:
        found = [choice.args.get("true"), choice.args.get("false")]
    return [value for value in found if value]
