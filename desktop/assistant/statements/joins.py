"""Makes each join follow a known link."""

from sqlglot import exp

from connectors import InvalidInput, tr
from connectors.sql.conditions import condition_at, conjuncts, drop
from connectors.sql.tree import sources
from desktop.assistant.statements.binding import column_of, table_of
from desktop.assistant.statements.schema import Schema
from desktop.language.tokens import key_of


def link_up(select: exp.Select, schema: Schema) -> None:
    """Its columns must have been bound."""
    if not select.args.get("joins"):
        return
    tables = {source.alias_or_name: source.name for source in sources(select) if _is_dataset(source, schema)}
    for part in _links(select):
        if isinstance(part, exp.EQ) and _follows_no_link(part, tables, schema):
            drop(part)
    while stray := next((alias for alias in tables if alias not in _connected(select, tables)), None):
        _connect(stray, select, tables, schema)
    for join in select.args["joins"]:
        for part in conjuncts(join.args.get("on")):
            if _last_join(part, select) > (join.index or 0):
                _attach(part.copy(), select)
                drop(part)
    for join in select.args["joins"]:
        parts = [part for part in conjuncts(join.args.get("on")) if part != exp.true()]
        join.set("on", exp.and_(*parts) if parts else exp.true() if join.side else None)
        if not join.side and join.kind in ("", "CROSS", "INNER"):
            join.set("kind", None if parts else "CROSS")
            _keep_the_unmatched(join, select, schema)


def _is_dataset(source: exp.Expr, schema: Schema) -> bool:
    ctes = {cte.alias.lower() for cte in source.root().find_all(exp.CTE)}
    return isinstance(source, exp.Table) and source.name in schema.tables and source.name.lower() not in ctes


def _links(select: exp.Select) -> list[exp.Expr]:
    clauses = [*(join.args.get("on") for join in select.args["joins"]), select.args.get("where")]
    return [part for clause in clauses for part in conjuncts(clause)]


def _follows_no_link(equality: exp.EQ, tables: dict[str, str], schema: Schema) -> bool:
    """Only where there is a link to follow in its place."""
    ends = [(tables[side.text("table")], side.name) for side in equality.iter_expressions() if _is_own(side, tables)]
    if equality.this == equality.expression:
        return True
    if len(ends) != 2 or ends[0][0] == ends[1][0] or schema.related(*ends[0], *ends[1]):
        return False
    one, other = (schema.tables[table].field(name) for table, name in ends)
    codes = one.role == "identifier" or other.role == "identifier"
    if one.kind == other.kind != "text" and not codes:
        return False
    keys = [schema.tables[table].key == name for table, name in ends]
    both_keys, (table, name) = all(keys), ends[keys[0]]
    # A code that points nowhere else, such as a sender's, may well point at this key.
    if keys[0] != keys[1] and one.role == other.role == "identifier" and not schema.pointer(table, name):
        return False
    if key_of(one.name) == key_of(other.name) and not both_keys:
        return False
    shared = {value for value in set(one.values) & set(other.values) if not value.isdigit()}
    # A long way round is likelier to be another relation than the one that was meant.
    return not shared and 0 < len(schema.path([ends[0][0]], ends[1][0]) or ()) <= 2


def _is_own(node: exp.Expr, tables: dict[str, str]) -> bool:
    return isinstance(node, exp.Column) and node.table in tables


def _connected(select: exp.Select, tables: dict[str, str]) -> set[str]:
    """The sources that conditions tie to the first table."""
    joining = [part for part in _links(select) if not part.find(exp.Query)]
    ties = [{column.table for column in part.find_all(exp.Column)} for part in joining if _is_a_tie(part)]
    reached = set(list(tables)[:1])
    while more := {alias for tie in ties if tie & reached for alias in tie} - reached:
        reached |= more
    return reached


def _is_a_tie(part: exp.Expr) -> bool:
    """A test of one table's amount against another's, in WHERE, says nothing of which rows belong together."""
    return bool(part.find(exp.EQ, exp.NullSafeEQ)) or isinstance(part.find_ancestor(exp.Join, exp.Select), exp.Join)


def _connect(stray: str, select: exp.Select, tables: dict[str, str], schema: Schema) -> None:
    reached = {tables[alias]: alias for alias in reversed(tables) if alias in _connected(select, tables)}
    path = schema.path(reached, tables[stray])
    if not path:
        one, other = (schema.tables[name].shown for name in (next(iter(tables.values())), tables[stray]))
        raise InvalidInput(
            tr("Nothing links “{name}” to “{other}”.").format(name=one, other=other),
            tr("Ask about each by itself, or link them on the Data page."),
        )
    for link in path:
        alias = stray if link is path[-1] else next((a for a, name in tables.items() if name == link.target), None)
        if alias is None:
            added = table_of(link.target, select)
            select.append("joins", exp.Join(this=added))
            tables[alias := added.alias] = link.target
        found = {source.alias_or_name: source for source in sources(select)}
        ours, theirs = column_of(found[reached[link.table]], link.field), column_of(found[alias], link.target_field)
        _attach(ours.eq(theirs), select)
        reached[link.target] = alias


def _last_join(part: exp.Expr, select: exp.Select) -> int:
    used = {column.table for column in part.find_all(exp.Column)}
    return max((at for at, join in enumerate(select.args["joins"]) if join.this.alias_or_name in used), default=0)


def _attach(part: exp.Expr, select: exp.Select) -> None:
    select.args["joins"][_last_join(part, select)].on(part, copy=False)


def _keep_the_unmatched(join: exp.Join, select: exp.Select, schema: Schema) -> None:
    """A partner's key is empty only where there is no partner."""
    dataset = schema.tables.get(join.this.name)
    for part in conjuncts(select.args.get("where")) if dataset else ():
        found = condition_at(part)
        if found and found.op == "empty" and found.subject.text("table") == join.this.alias_or_name:
            field = dataset.find(found.subject.name) if dataset else None
            if field and field.role == "identifier":
                join.set("side", "LEFT")
