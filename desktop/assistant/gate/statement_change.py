"""An UPDATE, a DELETE or an INSERT, as the change to draft. It is never executed."""

from functools import partial
from typing import Any

from sqlglot import exp

from connectors import Cell, Field, Filter, InvalidInput, Period, tr
from connectors.engine.duck import quoted
from connectors.sql.conditions import conjuncts, constant, drop, is_constant
from connectors.sql.tree import Tree, source_of, sources
from desktop.assistant.arguments.calls import ChangeCall, MessageCall
from desktop.assistant.arguments.new_values import NewValues
from desktop.assistant.conversation.listed import THEM, Listed
from desktop.assistant.gate.statement_formula import shift_in
from desktop.assistant.gate.statement_query import CallTranslation
from desktop.assistant.statements.binding import Binder
from desktop.assistant.statements.mending import mend, text_of
from desktop.assistant.statements.schema import Schema
from desktop.assistant.statements.selection import Selection
from desktop.assistant.statements.table_lines import filter_sql
from desktop.assistant.statements.translation import Unsayable, need
from desktop.language.tokens import key_of


class ChangeReader:
    """`listed` is what `them` stands for in a condition."""

    def __init__(self, schema: Schema, listed: Listed | None) -> None:
        self._schema, self._listed = schema, listed
        # Names that only resemble the ones that were taken for them.
        self.guessed: dict[str, str] = {}

    def change(self, statement: exp.Expr) -> ChangeCall:
        if isinstance(statement, exp.Insert):
            return self._insert(statement)
        if not isinstance(statement, exp.Update | exp.Delete) or not isinstance(statement.this, exp.Table):
            raise InvalidInput(tr("A change must be one UPDATE, DELETE or INSERT."))
        sets = statement.expressions if isinstance(statement, exp.Update) else []
        if not all(isinstance(each, exp.EQ) and isinstance(each.this, exp.Column) for each in sets):
            raise InvalidInput(tr("Set one field at a time: SET a = …, b = …."))
        name, op = self._table(statement.this.name, statement), "update" if sets else "delete"
        given = {each.this.name: each.expression for each in sets}
        rows = self._rows(_selecting(statement), given, name, own=True)
        return ChangeCall(op=op, dataset=name, **{key: value for key, value in rows.items() if key != "each"})

    def mails(self, statement: exp.Expr, call: MessageCall) -> MessageCall:
        """Any column of the statement can fill a placeholder."""
        if not isinstance(statement, exp.Query):
            raise InvalidInput(tr("The recipients must come from one SELECT."))
        plain = isinstance(statement, exp.Select) and statement.is_star and len(statement.selects) == 1
        if plain and isinstance(statement, exp.Select):
            rows = self._rows(statement, {}, "", own=False)
            return call.but(**{key: value for key, value in rows.items() if key != "values"})
        listed = self._without_them(statement)
        sql = text_of(self._mended(statement, ""))
        return call.but(each=Selection(sql, self._schema).dataset.name, rows=sql, filters=listed)

    def _insert(self, statement: exp.Insert) -> ChangeCall:
        source, columns = statement.expression, [each.name for each in statement.this.expressions]
        source = source.unnest() if isinstance(source, exp.Subquery) else source
        several = isinstance(source, exp.Values) and len(source.expressions) != 1
        given = (
            source.expressions[0].expressions
            if isinstance(source, exp.Values)
            else source.expressions
            if source
            else []
        )
        if several or not isinstance(source, exp.Values | exp.Select) or not columns or len(columns) != len(given):
            raise InvalidInput(tr("Name the fields, and add one record at a time, or one for each row of a SELECT."))
        name = self._table(statement.this.this.name, statement)
        values = {column: each.unalias() for column, each in zip(columns, given, strict=True)}
        if isinstance(source, exp.Select) and source.args.get("from_"):
            source.set("with_", source.args.get("with_") or statement.args.get("with_"))
            return ChangeCall(op="create", dataset=name, **self._rows(source, values, name, own=False))
        cells = {column: _cell(_named_in(each)) for column, each in values.items()}
        return ChangeCall(op="create", dataset=name, values=cells)

    def _table(self, written: str, statement: exp.Expr) -> str:
        binder = Binder(statement, self._schema)
        name = binder.table_name(written)
        self.guessed |= binder.guessed
        return name

    def _rows(self, select: exp.Select, given: dict[str, exp.Expr], target: str, *, own: bool) -> dict[str, Any]:
        """As plain conditions and formulas where those can say it, and otherwise with the statement kept."""
        values: NewValues = {name: _cell(node) for name, node in given.items() if _is_cell(node)}
        worked = {name: node for name, node in given.items() if name not in values}
        listed = self._without_them(select)
        for ordered in select.args["order"].expressions if select.args.get("order") else ():
            _spell_out(ordered.this, select)
        aliases = [exp.alias_(node.copy(), f"value {at}", quoted=True) for at, node in enumerate(worked.values(), 1)]
        select.set("expressions", aliases or [exp.Star()])
        tree = self._mended(select, target if own else "")
        root, each = tree.root, Selection(text_of(tree), self._schema)
        assert isinstance(root, exp.Select)
        kept: list[exp.Expr] = []
        for name, output in zip(worked, root.selects, strict=False):
            field = self._field(target, name)
            start, formula = shift_in(output.unalias(), field)
            stored = tree.field(start) if each.is_of_records and _is_own(start, root) else None
            kept += [] if stored else [exp.alias_(start.copy(), output.alias, quoted=True)]
            named = output.alias if not stored else "" if own and stored == field else stored.name
            values[name] = formula.but(start=named)
        found = {"each": each.dataset.name, "values": {name: values[name] for name in given}}
        filters = None if kept else self._filters(tree)
        if filters is not None:
            return found | {"filters": (*listed, *filters), "every": not (listed or filters)}
        root.set("expressions", kept or root.selects[:1])
        bare = not (listed or root.args.get("where") or root.args.get("limit") or root.args.get("having"))
        return found | {"filters": listed, "rows": text_of(tree), "every": bare}

    def _field(self, table: str, written: str) -> Field | None:
        return next(
            (each for each in self._schema.tables[table].own_fields if key_of(each.name) == key_of(written)), None
        )

    def _mended(self, select: exp.Expr, changed: str) -> Tree:
        """What a dataset usually leaves out of its figures can still be changed."""
        tables = {
            name: each.but(usual_filters=()) if name == changed else each for name, each in self._schema.tables.items()
        }
        mended = mend(select, self._schema.with_tables(tables))
        self.guessed |= mended.guessed
        return mended.tree

    def _filters(self, tree: Tree) -> list[Filter] | None:
        root = tree.root
        try:
            need({key for key, value in root.args.items() if value} <= {"expressions", "from_", "joins", "where"})
            need(len(list(root.find_all(exp.Query))) == 1 and isinstance(table := sources(root)[0], exp.Table))
            assert isinstance(root, exp.Select) and isinstance(table, exp.Table)
            translation = CallTranslation(tree, self._schema, table)
            rows = translation.rows(root)
        except Unsayable:
            return None
        filters: list[Filter] = rows["filters"]
        if "period" in rows:
            period, dated = Period.from_iso(rows["period"]), rows["date_field"] or translation.dataset.date_field
            op = "between" if period.start and period.end else "at_least" if period.start else "at_most"
            filters.append(Filter(field=dated, op=op, values=[str(day) for day in (period.start, period.end) if day]))
        return filters

    def _without_them(self, select: exp.Expr) -> tuple[Filter, ...]:
        """On the listed dataset itself, `them` becomes plain conditions. Elsewhere it is spelt out."""
        first, listed = sources(select)[0] if isinstance(select, exp.Select) else None, self._listed
        plain = [each for each in conjuncts(select.args.get("where")) if _is_them(each)]
        if plain and listed and isinstance(first, exp.Table) and self._table(first.name, select) == listed.dataset:
            drop(plain[0])
            spell_out_them(select, listed)
            return listed.filters
        spell_out_them(select, listed)
        return ()


def spell_out_them(statement: exp.Expr, listed: Listed | None) -> None:
    for column in list(filter(_is_them, statement.find_all(exp.Column))):
        if listed is None:
            raise InvalidInput(tr("There is no list for “them” to stand for."), tr("Say which records this is about."))
        table = quoted(listed.dataset)
        tests = [filter_sql(each, partial(_column, table)) for each in listed.filters]
        column.replace(exp.paren(exp.and_(*tests or ["TRUE"], dialect="duckdb")))


def _column(table: str, name: str) -> str:
    return f"{table}.{quoted(name)}"


def _is_them(node: exp.Expr) -> bool:
    return isinstance(node, exp.Column) and node.name.lower() == THEM and not node.table


def _selecting(statement: exp.Update | exp.Delete) -> exp.Select:
    """The rows that it would touch."""
    select = exp.select("*").from_(statement.this.copy())
    others = [statement.args["from_"].this] if statement.args.get("from_") else statement.args.get("using") or []
    for table in (statement.this, *others):
        joins = table.args.get("joins") or []
        if table is not statement.this:
            select.append("joins", exp.Join(this=table.copy()))
        for join in joins:
            select.append("joins", join.copy())
    for table in sources(select):
        table.set("joins", None)
    for clause in ("where", "order", "limit", "with_"):
        select.set(clause, statement.args.get(clause))
    return select


def _spell_out(term: exp.Expr, select: exp.Select) -> None:
    """The outputs are about to be renamed."""
    named = {each.alias.lower(): each.this for each in select.selects if isinstance(each, exp.Alias)}
    if isinstance(term, exp.Column) and not term.table and term.name.lower() in named:
        term.replace(named[term.name.lower()].copy())


def _is_own(node: exp.Expr, select: exp.Select) -> bool:
    return isinstance(node, exp.Column) and source_of(node) is sources(select)[0]


def _is_cell(node: exp.Expr) -> bool:
    return is_constant(node) or isinstance(node, exp.Null)


def _cell(node: exp.Expr) -> Cell:
    if not _is_cell(node):
        raise InvalidInput(tr("A value that comes from other records needs INSERT … SELECT."))
    return constant(node) if is_constant(node) else None


def _named_in(node: exp.Expr) -> exp.Expr:
    """For "the key of the record called X", X: the record may be one that the same draft creates."""
    inner = node.unnest()
    tests = conjuncts(inner.args.get("where")) if isinstance(inner, exp.Select) else []
    by_name = len(tests) == 1 and isinstance(tests[0], exp.EQ) and tests[0].expression.is_string
    return tests[0].expression if by_name else node
