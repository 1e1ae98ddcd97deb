"""An UPDATE, a DELETE or an INSERT, as the change to draft. It is never executed."""

from sqlglot import exp

from connectors import Cell, InvalidInput, Period, tr
from connectors.sql.conditions import constant, is_constant
from connectors.sql.tree import sources
from desktop.assistant.arguments.calls import ChangeCall
from desktop.assistant.gate.statement_query import CallTranslation
from desktop.assistant.statements.binding import Binder
from desktop.assistant.statements.mending import mend
from desktop.assistant.statements.schema import Schema
from desktop.assistant.statements.translation import Unsayable


def as_change(statement: exp.Expr, schema: Schema) -> ChangeCall:
    if isinstance(statement, exp.Insert) and isinstance(statement.expression, exp.Values):
        records, columns = statement.expression.expressions, statement.this.expressions
        if len(records) != 1 or len(columns) != len(records[0].expressions):
            raise InvalidInput(tr("Name the fields, and add one record at a time."))
        name = Binder(statement, schema).table_name(statement.this.this.name)
        return ChangeCall(op="create", dataset=name, values=_values(columns, records[0].expressions))
    if not isinstance(statement, exp.Update | exp.Delete) or not isinstance(statement.this, exp.Table):
        raise InvalidInput(tr("A change must be one UPDATE, DELETE or INSERT … VALUES."))
    select = exp.select(exp.Count(this=exp.Star())).from_(statement.this.copy())
    select.set("where", statement.args.get("where"))
    bare = {name: dataset.but(usual_filters=()) for name, dataset in schema.tables.items()}
    tree = mend(select, schema.with_tables(bare)).tree
    table = sources(tree.root)[0]
    assert isinstance(tree.root, exp.Select) and isinstance(table, exp.Table)
    translation = CallTranslation(tree, schema, table)
    try:
        if statement.args.get("from_") or statement.args.get("using"):
            raise Unsayable
        rows = translation.rows(tree.root)
    except Unsayable:
        raise InvalidInput(
            tr("The records to change cannot be picked in that way."), tr("Look them up first, then name them.")
        ) from None
    filters = rows["filters"]
    if "period" in rows:
        period, dated = Period.from_iso(rows["period"]), rows["date_field"] or translation.dataset.date_field
        op = "between" if period.start and period.end else "at_least" if period.start else "at_most"
        filters.append({"field": dated, "op": op, "values": [str(day) for day in (period.start, period.end) if day]})
    sets = statement.expressions if isinstance(statement, exp.Update) else []
    values = _values([each.this for each in sets], [each.expression for each in sets])
    return ChangeCall(op="update" if sets else "delete", dataset=rows["dataset"], filters=filters, values=values)


def _values(columns: list[exp.Expr], given: list[exp.Expr]) -> dict[str, Cell]:
    if not all(each is not None and (is_constant(each) or isinstance(each, exp.Null)) for each in given):
        raise InvalidInput(
            tr("A new value cannot be worked out from the old one yet."), tr("Say the new value itself.")
        )
    cells = (constant(each) if is_constant(each) else None for each in given)
    return {column.name: cell for column, cell in zip(columns, cells, strict=True)}
