"""Gives each name in a statement the table or column that it stands for."""

import re

from rapidfuzz import fuzz, process
from sqlglot import exp

from connectors import Dataset, InvalidInput, tr
from connectors.base.naming import some_of
from connectors.inference.vocabulary import words
from connectors.sql.tree import branches, own, sources
from desktop.assistant.dictionary.index import Fit
from desktop.assistant.statements.schema import Schema, sql_name
from desktop.assistant.statements.table_lines import measure_sql
from desktop.language.concepts import term_key
from desktop.language.tokens import key_of, singular

NEAR_ENOUGH = 86
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class UnknownName(InvalidInput):
    """A statement names a table or a column that the data does not have."""

    def __init__(self, message: str, advice: str, written: str, choices: list[str]) -> None:
        super().__init__(message, advice)
        self.written, self.choices = written, tuple(dict.fromkeys(map(sql_name, choices)))


def column_of(source: exp.Expr, name: str) -> exp.Column:
    return exp.column(name, table=source.alias_or_name, quoted=True)


def table_of(name: str, select: exp.Select) -> exp.Table:
    """Under an alias that is free."""
    taken = {table.alias_or_name.lower() for table in select.root().find_all(exp.Table, exp.Subquery)}
    alias = name
    while alias.lower() in taken:
        alias += "_"
    return exp.table_(name, alias=alias, quoted=True)


class Binder:
    def __init__(self, root: exp.Expr, schema: Schema) -> None:
        self._root, self._schema = root, schema
        self._ctes = {cte.alias.lower(): cte for cte in root.find_all(exp.CTE)}
        # The author's names that only resemble the ones that were taken for them.
        self.guessed: dict[str, str] = {}

    def bind(self) -> None:
        self._bind_tables()
        for select in reversed(list(self._root.find_all(exp.Select))):
            self._spell_out_joins(select)
            for column in list(own(select, exp.Column)):
                if not isinstance(column.this, exp.Star):
                    self._bind(column, select)
        for union in self._root.find_all(exp.SetOperation):
            for column in union.args["order"].find_all(exp.Column) if union.args.get("order") else ():
                column.replace(exp.column(_same(column.name, branches(union)[0].named_selects) or column.name))

    def _bind_tables(self) -> None:
        for number, query in enumerate(self._root.find_all(exp.Subquery)):
            if isinstance(query.parent, exp.From | exp.Join) and not query.alias:
                query.set("alias", exp.TableAlias(this=exp.to_identifier(f"step{number + 1}")))
        for join in list(self._root.find_all(exp.Join)):
            earlier = sources(join.parent or join)[: (join.index or 0) + 1]
            if isinstance(join.this, exp.Table) and join.this in earlier:
                join.pop()
        for table in self._root.find_all(exp.Table):
            if table.db and not table.catalog and _same(table.name, list(self._schema.tables)):
                table.set("db", None)  # The schema that it had in some database.
            if isinstance(table.this, exp.Identifier) and not self._is_cte(table) and not table.db:
                table.set("alias", table.args.get("alias") or exp.TableAlias(this=table.this.copy()))
                table.set("this", exp.to_identifier(self.table_name(table.name), quoted=True))

    def table_name(self, written: str) -> str:
        tables = self._schema.tables
        found = _same(written, list(tables)) or next(
            (name for name, each in tables.items() if term_key(written) in map(term_key, (name, *each.wordings))), None
        )
        if found:
            return found
        near = process.extractOne(written, list(tables), scorer=fuzz.WRatio, processor=key_of, score_cutoff=NEAR_ENOUGH)
        if likely := near[0] if near else self._table_by_its_columns():
            return self.guessed.setdefault(written, likely)
        raise UnknownName(
            tr("There is no data called “{name}”.").format(name=written),
            tr("Choose one of: {names}.").format(names=some_of(tables, written)),
            written,
            list(tables),
        )

    def _table_by_its_columns(self) -> str | None:
        """The only one that has most of the columns which the statement names."""
        written = {column.name for column in self._root.find_all(exp.Column)}
        held = {
            name: sum(bool(_same(each, [field.name for field in dataset.own_fields])) for each in written)
            for name, dataset in self._schema.tables.items()
        }
        best = [name for name, count in held.items() if count == max(held.values())]
        return best[0] if len(best) == 1 and (len(held) == 1 or 2 * held[best[0]] > len(written)) else None

    def _is_cte(self, table: exp.Table) -> bool:
        cte = self._ctes.get(table.name.lower())
        return cte is not None and table.find_ancestor(exp.CTE) is not cte and not table.meta.get("dataset")

    def _dataset(self, source: exp.Expr) -> Dataset | None:
        is_table = isinstance(source, exp.Table) and not self._is_cte(source)
        return self._schema.tables.get(source.name) if is_table else None

    def _inner(self, source: exp.Expr) -> list[exp.Select]:
        if isinstance(source, exp.Table):
            return branches(self._ctes[source.name.lower()].this) if self._is_cte(source) else []
        return branches(source)

    def _outputs(self, source: exp.Expr) -> list[str]:
        if dataset := self._dataset(source):
            return [field.name for field in dataset.own_fields]
        named = self._ctes[source.name.lower()] if isinstance(source, exp.Table) and self._is_cte(source) else source
        names = list(named.alias_column_names)
        for select in self._inner(source)[:1] if not names else ():
            for output in select.selects:
                starred = [s for s in sources(select) if output.is_star and output.text("table") in ("", s.alias)]
                names += [name for each in starred for name in self._outputs(each)] or [output.alias_or_name]
        return names

    def _spell_out_joins(self, select: exp.Select) -> None:
        for place, join in enumerate(select.args.get("joins") or (), 1):
            for name in join.args.get("using") or ():
                theirs = _same(name.name, self._outputs(join.this))
                earlier = ((each, _same(name.name, self._outputs(each))) for each in sources(select)[:place])
                source, ours = next((pair for pair in earlier if pair[1]), (None, None))
                if source and ours and theirs:
                    join.on(column_of(source, ours).eq(column_of(join.this, theirs)), copy=False)
            join.set("using", None)
            join.set("method", None if join.method == "NATURAL" else join.args.get("method"))

    def _bind(self, column: exp.Column, select: exp.Select) -> None:
        written, own_sources = column.name, sources(select)
        reachable = [source for scope in _scopes(select) for source in sources(scope)]
        named = [source for source in reachable if key_of(column.table) == key_of(source.alias_or_name)]
        named = named or [s for s in reachable if column.table and term_key(column.table) == term_key(s.name)]
        alias = None if column.table else self._alias(column, select)
        if alias and _prefers_alias(column, select):
            column.replace(exp.column(alias, quoted=True))
            return
        elsewhere = self._named_table(column.table) if column.table and not named else None
        found = (
            self._among(written, named)
            or (elsewhere and self._joined(written, select, [elsewhere]))
            or self._among(written, reachable)
            or (alias and exp.column(alias, quoted=True))
            or _as_text(column)
            or self._unnamed_output(written, own_sources)
            or self._measure(written, select)
            or self._own_name(written, named or own_sources)
            or self._joined(written, select, list(self._schema.tables))
            or self._by_what_it_holds(column, [*named, *own_sources])
            or self._resembling(written, [*named, *own_sources], select)
            or self._dated(column, named or own_sources)
        )
        if not found:
            listed = "; ".join(
                f"{s.name or s.alias}: {', '.join(map(sql_name, self._outputs(s)))}" for s in own_sources
            )
            raise UnknownName(
                tr("There is no field called “{field}” there.").format(field=written),
                tr("Text goes in single quotes. The fields are {fields}.").format(fields=listed),
                written,
                [name for source in own_sources for name in self._outputs(source)],
            )
        keeps_its_name = column.parent is select and select.parent and key_of(found.name) != key_of(written)
        column.replace(exp.alias_(found, written) if keeps_its_name and column.arg_key == "expressions" else found)

    def _alias(self, column: exp.Column, select: exp.Select) -> str | None:
        outputs = [each for each in select.selects if isinstance(each, exp.Alias)]
        others = [each.alias for each in outputs if all(node is not column for node in each.walk())]
        return _same(column.name, others)

    def _among(self, written: str, candidates: list[exp.Expr]) -> exp.Expr | None:
        found = ((source, _same(written, self._outputs(source))) for source in candidates)
        return next((column_of(source, name) for source, name in found if name), None)

    def _named_table(self, written: str) -> str | None:
        return next((name for name in self._schema.tables if term_key(name) == term_key(written)), None)

    def _joined(self, written: str, select: exp.Select, tables: list[str]) -> exp.Expr | None:
        """From the nearest of some tables that the statement forgot to read. The join gets its condition later."""
        present = [source.name for source in sources(select) if self._dataset(source)]
        found = [
            (len(path), table, name)
            for table in tables
            if (name := _same(written, [field.name for field in self._schema.tables[table].own_fields]))
            and (path := self._schema.path(present, table))
        ]
        if not found:
            return None
        _, table, name = min(found, key=lambda each: (each[0], -self._schema.tables[each[1]].rows))
        source = table_of(table, select)
        source.meta["dataset"] = True
        select.append("joins", exp.Join(this=source))
        return column_of(source, name)

    def _unnamed_output(self, written: str, candidates: list[exp.Expr]) -> exp.Expr | None:
        """The `fee` of a step that selects `SUM(fee)`."""
        for source in candidates:
            for output in (output for select in self._inner(source)[:1] for output in select.selects):
                if _same(written, [each.name for each in output.find_all(exp.Column)]) and output.find(exp.AggFunc):
                    name = output.alias or written
                    output.replace(exp.alias_(output.unalias(), name, quoted=True))
                    return column_of(source, name)
        return None

    def _measure(self, written: str, select: exp.Select) -> exp.Expr | None:
        """A measure that the business has defined, by its name."""
        for source in sources(select):
            for metric in dataset.metrics if (dataset := self._dataset(source)) else ():
                if term_key(written) in map(term_key, metric.wordings):
                    worked = exp.Paren(this=exp.condition(measure_sql(metric.measure), dialect="duckdb"))
                    for column in list(worked.find_all(exp.Column)):
                        column.replace(self._among(column.name, [source]) or column)
                    worked.meta["measure"] = True
                    return worked
        return None

    def _own_name(self, written: str, candidates: list[exp.Expr]) -> exp.Expr | None:
        """The `name` of an account is what it goes by, though another table has a column called that."""
        dataset = self._dataset(candidates[0]) if candidates and written.lower() == "name" else None
        return column_of(candidates[0], dataset.name_field) if dataset and dataset.name_field else None

    def _by_what_it_holds(self, column: exp.Column, candidates: list[exp.Expr]) -> exp.Expr | None:
        """The only column that has the text which this one is tested for."""
        texts = {text for text in _tested_for(column) if not text.isdigit()}
        found = {
            (source.alias_or_name, field.name): source
            for source in candidates
            if (dataset := self._dataset(source))
            for field in dataset.own_fields
            if texts and texts <= set(field.values)
        }
        return next(column_of(source, name) for (_, name), source in found.items()) if len(found) == 1 else None

    def _dated(self, column: exp.Column, candidates: list[exp.Expr]) -> exp.Expr | None:
        """What is tested against days is a date, and likeliest the usual one."""
        texts = _tested_for(column)
        for source in candidates if texts and all(map(_DAY.fullmatch, texts)) else ():
            if (dataset := self._dataset(source)) and dataset.date_field:
                if sum(field.kind == "date" for field in dataset.own_fields) > 1:
                    self.guessed[column.name] = dataset.date_field
                return column_of(source, dataset.date_field)
        return None

    def _resembling(self, written: str, candidates: list[exp.Expr], select: exp.Select) -> exp.Expr | None:
        for source in candidates:
            if (dataset := self._dataset(source)) and (name := self._synonym(written, dataset)):
                return column_of(source, name)
        present = {source.name for source in candidates}
        for table, dataset in self._schema.tables.items():
            name = None if table in present else _with_subject(written, dataset)
            if name and (found := self._joined(name, select, [table])):
                return found
        options = [(source, name) for source in candidates for name in self._outputs(source)]
        names = [name for _, name in options]
        near = process.extractOne(written, names, scorer=fuzz.WRatio, processor=key_of, score_cutoff=NEAR_ENOUGH)
        if near is None:
            return None
        self.guessed[written] = near[0]
        return column_of(*options[near[2]])

    def _synonym(self, written: str, dataset: Dataset) -> str | None:
        index = self._schema.dictionary.indexes[dataset.name]
        senses = [s for s in index.look_up(key_of(written), one_word=False) if s.kind == "field" and s.fit > Fit.PART]
        names = {sense.field for sense in senses if not index.fields[sense.field].link}
        return names.pop() if len(names) == 1 else _with_subject(written, dataset)


def _tested_for(column: exp.Column) -> list[str]:
    tested = isinstance(column.parent, exp.Predicate) and column.arg_key == "this"
    sides = list(column.parent.iter_expressions()) if tested and column.parent else []
    return [each.name for each in sides if each.is_string]


def _with_subject(written: str, dataset: Dataset) -> str | None:
    """`name` for `customer_name` in the customers, and the other way round."""
    subject = {singular(word) for word in words(dataset.label).split()}

    def rest(name: str) -> list[str]:
        return [word for word in words(name).split() if singular(word) not in subject]

    found = [field.name for field in dataset.own_fields if rest(field.name) == rest(written)]
    return found[0] if len(found) == 1 and rest(written) else None


def _same(written: str, names: list[str]) -> str | None:
    if written in names:
        return written
    key = key_of(written) or written
    return next((name for name in names if key in (key_of(name), key_of(sql_name(name)))), None)


def _scopes(select: exp.Select) -> list[exp.Select]:
    """Itself, and those around it whose columns it can use."""
    holder = select.parent.parent if isinstance(select.parent, exp.Subquery) else select.parent
    outer = None if isinstance(holder, exp.From | exp.Join | exp.CTE) else select.parent_select
    return [select, *(_scopes(outer) if outer else [])]


def _prefers_alias(column: exp.Column, select: exp.Select) -> bool:
    clause = column.find_ancestor(exp.Order, exp.Having, exp.Qualify, exp.Group, exp.AggFunc, exp.Select)
    if isinstance(clause, exp.Group):
        return any(key_of(each.alias) == key_of(column.name) and not each.find(exp.AggFunc) for each in select.selects)
    return isinstance(clause, exp.Order | exp.Having | exp.Qualify) and clause.parent is select


def _as_text(column: exp.Column) -> exp.Expr | None:
    """SQLite takes double quotes for text where no column has that name."""
    compared = isinstance(column.parent, exp.Predicate) and column.arg_key != "this"
    return exp.Literal.string(column.name) if compared and column.this.quoted and not column.table else None
