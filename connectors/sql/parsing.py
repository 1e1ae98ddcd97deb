"""Turns text into a checked `Tree`, or says what to correct."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import sqlglot
from sqlglot import exp
from sqlglot.errors import ParseError, SqlglotError
from sqlglot.optimizer.normalize_identifiers import normalize_identifiers
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import Scope, traverse_scope
from sqlglot.schema import MappingSchema

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.contract.description import Dataset
from connectors.engine.duck import COLUMN_TYPES, quoted
from connectors.sql.allowed import check_allowed, not_allowed
from connectors.sql.tree import Tree, branches, folded, origins, source_of, sources

LONGEST_SQL = 10_000
# CTEs that use each other twice double in size at each step.
MOST_NODES = 20_000

# With no handler, sqlglot's warnings about a statement that is refused anyway would go to the terminal.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())


def parse(sql: str, datasets: Sequence[Dataset]) -> Tree:
    with readable(sql):
        return checked(_one_statement(sql), datasets)


def checked(statement: exp.Expr | None, datasets: Sequence[Dataset]) -> Tree:
    """Takes the statement over."""
    with readable():
        root = only_select(statement)
        check_allowed(root)
        spellings = {folded(alias.alias): alias.alias for alias in root.find_all(exp.Alias)}
        normalize_identifiers(root, dialect="duckdb")
        read = _datasets_read(root, datasets)
        tree = Tree(_without_ctes(_qualified(root, read)), read, spellings)
        _check_columns(tree)
    return tree


@contextmanager
def readable(sql: str = "") -> Iterator[None]:
    """Words the parser's faults."""
    if len(sql) > LONGEST_SQL:
        raise _too_long()
    try:
        yield
    except RecursionError as error:
        raise _too_long() from error
    except SqlglotError as error:
        first = error.errors[0] if isinstance(error, ParseError) and error.errors else None
        place = first["start_context"][-30:] + first["highlight"] if first else str(error)[:160]
        raise InvalidInput(
            tr("The SQL could not be understood here: {place}").format(place=place),
            tr("Write one SELECT for DuckDB, with double quotes around names and single quotes around text."),
        ) from error


def _one_statement(sql: str) -> exp.Expr | None:
    parsed = sqlglot.parse(sql, dialect="duckdb")
    statements = [statement for statement in parsed if statement and not isinstance(statement, exp.Semicolon)]
    return statements[0] if len(statements) == 1 else None


def only_select(root: exp.Expr | None) -> exp.Query:
    while isinstance(root, exp.Subquery) and root.is_wrapper:
        root = root.this.pop()
    if not isinstance(root, exp.Select | exp.SetOperation) or not all(s.selects for s in root.find_all(exp.Select)):
        raise InvalidInput(
            tr("The SQL must be exactly one SELECT, because it can only read."),
            tr("To change records, draft a change."),
        )
    return root


def _datasets_read(root: exp.Query, datasets: Sequence[Dataset]) -> dict[str, Dataset]:
    known = {folded(dataset.name): dataset for dataset in datasets}
    choose = tr("Choose one of: {names}.").format(names=", ".join(quoted(dataset.name) for dataset in datasets))
    read = {}
    for scope in traverse_scope(root):
        for table in (table for table in scope.tables if table.name not in scope.cte_sources):
            if table.name not in known:
                raise InvalidInput(tr("There is no data called “{name}”.").format(name=table.name), choose)
            read[table.name] = known[table.name]
    if not read:
        raise InvalidInput(tr("The SQL reads no data."), choose)
    return read


def _qualified(root: exp.Query, read: dict[str, Dataset]) -> exp.Query:
    columns: dict[str, object] = {
        name: {folded(field.name): COLUMN_TYPES[field.kind] for field in dataset.own_fields}
        for name, dataset in read.items()
    }
    schema = MappingSchema(columns, dialect="duckdb", normalize=False)
    return qualify(
        root, dialect="duckdb", schema=schema, validate_qualify_columns=False, allow_partial_qualification=True
    )


def _without_ctes(root: exp.Query) -> exp.Query:
    size = 0
    for scope in traverse_scope(root):  # Innermost and earliest first, so each copy is already free of CTEs.
        scope.expression.set("with_", None)
        for table in scope.tables:
            cte = scope.cte_sources.get(table.name)
            if isinstance(cte, Scope):
                size += sum(1 for _ in cte.expression.walk())
                if size > MOST_NODES:
                    raise _too_long()
                alias = exp.TableAlias(this=exp.to_identifier(table.alias_or_name, quoted=True))
                table.replace(exp.Subquery(this=cte.expression.unnest().copy(), alias=alias)).meta["cte"] = table.name
    return root


def _check_columns(tree: Tree) -> None:
    for node in tree.root.walk():
        if isinstance(node, exp.TableColumn):
            raise not_allowed(node)
        if isinstance(node, exp.Star) and not isinstance(node.parent, exp.Count):
            raise InvalidInput(
                tr("It is not clear which fields * stands for."), tr("List them, and give each a name of its own.")
            )
        if isinstance(node, exp.SetOperation) and len({len(select.selects) for select in branches(node)}) > 1:
            raise InvalidInput(tr("Each side of a UNION must select the same number of columns."))
    for column in tree.root.find_all(exp.Column):
        if not (tree.field(column) or origins(column)):
            raise _unknown(column, tree)


def _unknown(column: exp.Column, tree: Tree) -> InvalidInput:
    source, select = source_of(column), column.parent_select
    offered: dict[str, list[str]] = {}
    for item in [source] if source else sources(select) if select else []:
        if isinstance(item, exp.Table):
            offered[item.alias_or_name] = [field.name for field in tree.datasets[item.name].own_fields]
        else:
            offered[item.alias_or_name] = branches(item)[0].named_selects
    holders = [f"{alias}.{quoted(name)}" for alias in offered for name in offered[alias] if folded(name) == column.name]
    if holders:
        return InvalidInput(
            tr("It is not clear which “{field}” the SQL means.").format(field=column.name),
            tr("Choose one of: {names}.").format(names=", ".join(holders)),
        )
    listed = "; ".join(f"{alias}: {', '.join(map(quoted, names))}" for alias, names in offered.items())
    return InvalidInput(
        tr("There is no field called “{field}” there.").format(field=column.name),
        tr("Text goes in single quotes. The fields are {fields}.").format(fields=listed),
    )


def _too_long() -> InvalidInput:
    return InvalidInput(tr("The SQL is too long or too deeply nested."), tr("Ask in several smaller steps."))
