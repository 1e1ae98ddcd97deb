"""Mends what a statement totals, and what it totals by."""

from sqlglot import exp

from connectors.sql.conditions import conjuncts, drop
from connectors.sql.tree import Tree, is_windowed, origins, own, source_of, sources
from desktop.assistant.statements.kinds import adds_up


def aggregates_in(node: exp.Expr) -> list[exp.AggFunc]:
    return [each for each in own(node, exp.AggFunc) if not is_windowed(each)]


def is_grouped(select: exp.Select) -> bool:
    return bool(select.args.get("group") or aggregates_in(select))


def meant(node: exp.Expr) -> exp.Expr:
    """The output that a name in ORDER BY stands for."""
    node = node.unalias()
    return origins(node)[0] if isinstance(node, exp.Column) and not node.table and origins(node) else node


def group_terms(select: exp.Select) -> list[exp.Expr]:
    group = select.args.get("group")
    if group and group.args.get("all"):
        return [each.unalias() for each in select.selects if not aggregates_in(each) and each.find(exp.Column)]
    return list(group.expressions) if group else []


def regroup(tree: Tree) -> None:
    for select in reversed(list(tree.root.find_all(exp.Select))):
        _unnest_defined_measures(select)
        _move_totals_out_of_where(select)
        group = select.args.get("group")
        for term in [term for term in (group.expressions if group else ()) if aggregates_in(term)]:
            term.pop()
        if group and not any(group.args.values()):
            group.pop()
        having = select.args.get("having")
        if having and not is_grouped(select):
            select.where(having.pop().this, copy=False)
        if is_grouped(select) and not (group and (group.args.get("all") or group.find(exp.Rollup, exp.Cube))):
            _account_for_bare_columns(select, tree)


def _unnest_defined_measures(select: exp.Select) -> None:
    """`SUM(margin)`, where the margin is already a ratio of totals."""
    for node in aggregates_in(select):
        if isinstance(node, exp.Sum | exp.Avg) and node.this.meta.get("measure"):
            node.replace(node.this)


def _move_totals_out_of_where(select: exp.Select) -> None:
    for part in conjuncts(select.args.get("where")):
        totals = aggregates_in(part)
        if totals and _bare_columns(part, []) and not select.args.get("group"):
            for total in totals:  # "Above the average."
                whole = exp.Select(expressions=[total.copy()], from_=select.args["from_"].copy())
                whole.set("joins", [join.copy() for join in select.args.get("joins") or ()])
                total.replace(exp.Subquery(this=whole))
        elif totals:
            select.having(part.copy(), copy=False)
            drop(part)


def _bare_columns(node: exp.Expr, terms: list[exp.Expr]) -> list[exp.Column]:
    def is_settled(part: exp.Expr) -> bool:
        totalled = isinstance(part, exp.AggFunc) and not is_windowed(part)
        return totalled or part in terms or isinstance(part, exp.Query | exp.Filter | exp.WithinGroup)

    select = node.parent_select
    columns = (each for each in node.walk(bfs=False, prune=is_settled) if isinstance(each, exp.Column))
    found = [each for each in columns if each not in terms and each.table]
    return [each for each in found if select and any(source_of(each) is source for source in sources(select))]


def _account_for_bare_columns(select: exp.Select, tree: Tree) -> None:
    totals, had_groups = aggregates_in(select), bool(select.args.get("group"))
    extreme = totals[0] if len(set(totals)) == 1 and isinstance(totals[0], exp.Min | exp.Max) else None
    clauses = [*select.selects, *filter(None, map(select.args.get, ("having", "order")))]
    for clause in clauses:
        whole = clause.unalias()
        if clause.arg_key == "expressions" and not (aggregates_in(whole) or whole.find(exp.Window, exp.Query)):
            parts: list[exp.Expr] = [whole] if _bare_columns(whole, group_terms(select)) else []
        else:
            parts = list(_bare_columns(whole, group_terms(select)))
        for part in parts:
            if part in group_terms(select):
                continue
            if _is_settled_by_key(part, select, tree):
                select.group_by(part.copy(), copy=False)
            elif extreme and clause.arg_key == "expressions":  # SQLite's way to ask whose the highest is.
                pick = exp.ArgMax if isinstance(extreme, exp.Max) else exp.ArgMin
                part.replace(pick(this=part.copy(), expression=extreme.this.copy()))
            elif adds_up(part, tree) and _is_the_finest(part, select, tree):
                part.replace(exp.Sum(this=part.copy()))
            elif clause.arg_key == "order" and had_groups:
                descending = (ordered := part.find_ancestor(exp.Ordered)) and ordered.args.get("desc")
                part.replace((exp.Max if descending else exp.Min)(this=part.copy()))
            elif clause.arg_key == "order":
                clause.pop()
            else:
                select.group_by(part.copy(), copy=False)


def _is_settled_by_key(part: exp.Expr, select: exp.Select, tree: Tree) -> bool:
    """Each group is one record of the table that the part is from."""
    terms = group_terms(select)
    for equality in (eq for join in select.args.get("joins") or () for eq in join.find_all(exp.EQ)):
        if equality.this in terms or equality.expression in terms:
            terms = [*terms, equality.this, equality.expression]

    def is_key(term: exp.Expr, source: exp.Expr | None) -> bool:
        field = tree.field(term)
        if not (field and isinstance(term, exp.Column) and source and source_of(term) is source):
            return False
        return field.name in (tree.datasets[source.name].key, tree.datasets[source.name].name_field)

    return all(any(is_key(term, source_of(column)) for term in terms) for column in part.find_all(exp.Column))


def _is_the_finest(part: exp.Expr, select: exp.Select, tree: Tree) -> bool:
    """No other table of the SELECT points at the part's, which would repeat its rows."""
    read = [tree.datasets[source.name] for source in sources(select) if isinstance(source, exp.Table)]
    own_tables = [source_of(column) for column in part.find_all(exp.Column)]
    ours = [tree.datasets[source.name] for source in own_tables if isinstance(source, exp.Table)]
    keys = {(each.name, each.key) for each in ours}
    pointed = {(relation.target, relation.target_field) for each in read for relation in each.relations}
    return bool(keys - pointed)
