"""A dataset's usual conditions in a statement. They hold as they do in a `Query`."""

from collections.abc import Iterator

from sqlglot import exp

from connectors import Dataset, Filter
from connectors.contract.description import UsualFilter
from connectors.sql.conditions import conditions_in, predicate
from connectors.sql.tree import Tree, folded, source_of, sources
from desktop.assistant.statements.binding import column_of
from desktop.assistant.statements.grouping import group_terms


def add_usual_conditions(tree: Tree, *, always: bool = False) -> None:
    for select, source, usual in list(_untested(tree)):
        if (always and not usual.groups_need_all) or not _is_shown_apart(tree, select, source, usual):
            item = usual.filter
            dates = tree.datasets[source.name].field(item.field).kind == "date"
            held = predicate(column_of(source, folded(item.field)), item.op, item.values, dates=dates)
            if isinstance(source.parent, exp.Join) and source.parent.side:
                source.parent.on(held, copy=False)
            else:
                select.where(held, copy=False)


def lifted_by_groups(tree: Tree) -> list[tuple[Dataset, Filter]]:
    return [
        (tree.datasets[source.name], usual.filter)
        for select, source, usual in _untested(tree)
        if _is_shown_apart(tree, select, source, usual)
    ]


def _untested(tree: Tree) -> Iterator[tuple[exp.Select, exp.Table, UsualFilter]]:
    """Those on whose matter the statement has no condition of its own."""
    for select in tree.root.find_all(exp.Select):
        found = [each for each in conditions_in(select) if each.op != "is_not"]
        tested = [column for each in found for column in each.subject.find_all(exp.Column)]
        for source in (each for each in sources(select) if isinstance(each, exp.Table)):
            dataset = tree.datasets[source.name]
            for usual in dataset.usual_filters:
                field = dataset.find(usual.filter.field)
                if field and not field.link and not any(_is_about(each, source, usual, tree) for each in tested):
                    yield select, source, usual


def _is_shown_apart(tree: Tree, select: exp.Select, source: exp.Table, usual: UsualFilter) -> bool:
    """The result has a line for each group, and nothing that adds the groups up."""
    keys = group_terms(select) or ([each.unalias() for each in select.selects] if select.args.get("distinct") else [])
    groups = [each for each in keys if isinstance(each, exp.Column) and _is_about(each, source, usual, tree)]
    by_own_field = any(each.name == folded(usual.filter.field) for each in groups)
    adds_up = select is not tree.root or select.find(exp.Window, exp.Subquery, exp.Rollup, exp.Cube)
    return bool(groups) and (not adds_up or (by_own_field and select is tree.root))


def _is_about(column: exp.Column, source: exp.Table, usual: UsualFilter, tree: Tree) -> bool:
    """`unless` may name a field of a related dataset, as "Account.Name"."""
    names, home = set(map(folded, (usual.filter.field, *usual.unless))), source_of(column)
    if home is source:
        return column.name in names
    return isinstance(home, exp.Table) and folded(f"{tree.datasets[home.name].name}.{column.name}") in names
