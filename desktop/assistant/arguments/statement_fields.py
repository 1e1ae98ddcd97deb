"""A statement as the usual fields of a form, and a person's edits as changes to its tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args

from sqlglot import exp

from connectors import Dataset, Field, Filter, Group, InvalidInput, Period, tr
from connectors.contract.operators import OPERATORS, WITHOUT_VALUES, operators_for, usual_operator
from connectors.contract.query import Grain
from connectors.engine.duck import quoted
from connectors.sql.behind import Basis
from connectors.sql.conditions import Condition, condition_at, conditions_in, conjuncts, constant, drop, predicate
from connectors.sql.constants import is_syntax
from connectors.sql.tree import Tree, branches, folded, is_inside, sources
from connectors.sql.wording import describe
from desktop.assistant.arguments.conditions import filter_atoms, period_choices
from desktop.assistant.arguments.figures import measures_of, one_of
from desktop.assistant.arguments.slot import Atom, listed
from desktop.assistant.conversation.form import Choice, FormEdit, FormField
from desktop.assistant.statements.binding import column_of
from desktop.assistant.statements.comparing import period_of, within
from desktop.assistant.statements.grouping import aggregates_in, group_terms, is_grouped, meant
from desktop.assistant.statements.kinds import field_behind, hundredfold, kind_of, unit_of
from desktop.assistant.statements.outputs import label_of
from desktop.assistant.statements.schema import Schema
from desktop.assistant.statements.table_lines import measure_sql
from desktop.assistant.statements.values import place_of
from desktop.language import formatting
from desktop.language.calendar import Calendar

Shown = tuple[FormField, list[Atom]]


@dataclass
class _Test:
    """One condition, with every place where the statement repeats it."""

    field: FormField
    atoms: list[Atom]
    copies: list[Condition]


class StatementForm:
    def __init__(self, tree: Tree, schema: Schema, calendar: Calendar) -> None:
        self.tree, self._schema, self._calendar = tree, schema, calendar
        self._select = branches(tree.root)[0]
        self._tables = [each for each in sources(self._select) if isinstance(each, exp.Table)]
        # Its figures and groups can be chosen afresh only where it reads the datasets themselves, in one go.
        self._is_flat = self._select is tree.root and self._tables == sources(self._select) != []
        self._is_flat &= not self._select.find(exp.Window)
        self._tests = self._find_tests()

    def shown(self) -> Iterator[Shown]:
        names = tr(", ").join(dataset.shown for dataset in self.tree.datasets.values())
        data = FormField(name="data", label=tr("Data"), widget="choice", value=names, shown=names, locked=True)
        yield data, [Atom("dataset", dataset.name) for dataset in self.tree.datasets.values()]
        for name in ("measures", "group_by") if is_grouped(self._select) else ("fields",):
            if chosen := self._chosen(name):
                further = [] if name == "group_by" and self._chosen("measures") else self._further_atoms()
                yield self._outputs_field(name), [*(Atom("output", self._label(each)) for each in chosen), *further]
        yield from ((test.field, test.atoms) for test in self._tests.values())
        yield from self._access()
        if order := self.tree.root.args.get("order"):
            yield self._order_field(order.expressions[0]), [Atom("order", bool(order.expressions[0].args.get("desc")))]
        if (limit := self.tree.root.args.get("limit")) and limit.expression and limit.expression.is_int:
            yield _limit_field(int(limit.expression.name)), [Atom("limit", int(limit.expression.name))]
        if self._has_more_than_widgets():
            told = describe(self.tree)
            field = FormField(name="sql", label=tr("What it does"), widget="long_text", value=told, locked=True)
            yield field.but(shown=" ".join(told.split("\n"))), [Atom("sql")]

    def blank(self) -> Iterator[FormField]:
        if is_grouped(self._select) and self._is_flat and not self._chosen("group_by"):
            yield self._outputs_field("group_by")
        if self._dated() and "period" not in self._tests:
            yield FormField(name="period", label=tr("Period"), widget="period", shown=formatting.period(None))
        for name, (dataset, field) in self._addable().items():
            op = usual_operator(field.kind, field.role)
            label = field.shown if name == f"filter:{field.name}" else f"{field.shown} ({dataset.shown})"
            yield FormField(
                name=name, label=label, widget="condition", value=[], op=op, kind=field.kind, unit=field.unit
            )
        if self._select is self.tree.root and (group_terms(self._select) or not is_grouped(self._select)):
            yield from [] if self._select.args.get("order") else [self._order_field(None)]
            yield from [] if self._select.args.get("limit") else [_limit_field(None)]

    def with_choices(self, field: FormField) -> FormField:
        if field.widget == "choices":
            offered = self._offered(field.name) if self._is_flat else self._keyed(self._chosen(field.name))
            return field.but(choices=tuple(Choice(value=key, label=label) for key, (label, _) in offered.items()))
        table, described = self._place(field.name) or (None, None)
        if field.widget == "period":
            return field.but(choices=period_choices(described, self._calendar))
        if field.widget != "condition" or field.locked:
            return field
        operators = dict.fromkeys([*operators_for(field.kind), field.op or "is"])
        values = sorted(self._schema.dictionary.values(table, described.name)) if table and described else []
        return field.but(
            choices=tuple(Choice(value=value, label=formatting.cell(described, value)) for value in values),
            operators=tuple(Choice(value=op, label=formatting.operator(op, field.kind)) for op in operators),
        )

    def edit(self, field: FormField, edit: FormEdit) -> None:
        root = self.tree.root
        if field.widget == "choices":
            self._choose(field.name, [str(key) for key in listed(edit.value)])
        elif field.name == "limit":
            if edit.value and not (isinstance(edit.value, int | float) and edit.value == int(edit.value) > 0):
                raise _cannot_take(field)
            root.set(
                "limit", exp.Limit(expression=exp.Literal.number(int(listed(edit.value)[0]))) if edit.value else None
            )
        elif field.name == "order":
            terms = root.args["order"].expressions if root.args.get("order") else []
            term = terms[0].this if terms else self._select.selects[-1].unalias().copy()
            first = exp.Ordered(this=term, desc=edit.value == "highest", nulls_first=False)
            root.set("order", exp.Order(expressions=[first, *terms[1:]]) if edit.value else None)
        elif test := self._tests.get(field.name):
            for found in test.copies:
                new = self._predicate(found.subject, field, edit)
                found.node.replace(new) if new else drop(found.node)
        elif place := self._place(field.name):
            self._narrow(*place, field, edit)

    def _narrow(self, name: str, described: Field, field: FormField, edit: FormEdit) -> None:
        """A new condition holds wherever its dataset is read."""
        for table in [each for each in self.tree.root.find_all(exp.Table) if each.name == folded(name)]:
            if (new := self._predicate(column_of(table, folded(described.name)), field, edit)) and table.parent_select:
                table.parent_select.where(new, copy=False)

    def _predicate(self, subject: exp.Expr, field: FormField, edit: FormEdit) -> exp.Expr | None:
        if field.widget == "period":
            period = Period.from_iso(str(edit.value)) if edit.value else Period()
            return within(subject, period) if period.start or period.end else None
        op, described = edit.op or field.op or "is", Field(name="", label=field.label, kind=field.kind, role="text")
        values = [cell for value in listed(edit.value) if (cell := described.checked(value)) is not None]
        if not values and edit.op not in WITHOUT_VALUES:
            return None
        if OPERATORS[op].signs and len(values) != OPERATORS[op].values_wanted(len(values)):
            raise InvalidInput(tr("The condition on {field} is missing a value.").format(field=field.label))
        return predicate(subject, op, values, dates=field.kind == "date")

    def _find_tests(self) -> dict[str, _Test]:
        tests: dict[str, _Test] = {}
        for found in conditions_in(self.tree.root):
            if found.values == (0,) and isinstance(found.subject, exp.CountIf):
                continue  # "Has any such row": the condition inside it says all.
            field, atoms = self._test_field(found)
            if same := next((each for each in tests.values() if each.atoms == atoms), None):
                same.copies.append(found)
                continue
            prefix, colon, rest = field.name.partition(":")
            while f"{prefix}{colon}{rest}" in tests:
                prefix += "+"
            tests[f"{prefix}{colon}{rest}"] = _Test(field.but(name=f"{prefix}{colon}{rest}"), atoms, [found])
        return tests

    def _test_field(self, found: Condition) -> Shown:
        label, described = self._label(found.subject), field_behind(found.subject, self.tree)
        either = found.node.find_ancestor(exp.Or, exp.Select)
        titled = (
            tr("or {field}") if isinstance(either, exp.Or) and not is_inside(found.node, either.this) else "{field}"
        )
        in_part = isinstance(found.node.find_ancestor(exp.If, exp.Filter, exp.Select), exp.If | exp.Filter)
        field = FormField(name="period", label=titled.format(field=label), widget="period")
        field = field.but(hint=tr("This holds for a part of the figure.") if in_part else "")
        if period := period_of(found, self.tree):
            return field.but(value=period.iso, shown=formatting.period(period)), [Atom("period", period.iso)]
        kind = kind_of(found.subject, self.tree) or ("text" if str in map(type, found.values) else "number")
        unit = None if hundredfold(found.subject, self.tree) else unit_of(found.subject, self.tree)
        described = described or Field(name=label, label=label, kind=kind, role="text", unit=unit)
        item = Filter(field=described.name, op=found.op, values=found.values)
        shown = formatting.condition_values(Dataset(name="", label="", source="", fields=(described,)), item)
        field = field.but(name=f"filter:{item.field}", widget="condition", value=list(item.values), op=item.op)
        if not found.exact:  # A pattern such as 'A%' has no widget.
            field, shown = field.but(locked=True, hint=self._label(found.node)), self._label(found.node)
        atoms = filter_atoms(item.but(field=item.field if self.tree.field(found.subject) else label))
        atoms += [Atom("excluded_twice")] if found.op == "is_not" and _is_excluded(found.node) else []
        return field.but(shown=shown, kind=described.kind, unit=described.unit), atoms

    def _access(self) -> Iterator[Shown]:
        dictionary = self._schema.dictionary
        scopes = {
            item: dataset
            for dataset in self.tree.datasets.values()
            for item in dictionary.access(dataset.name).scope(dictionary.dataset(dataset.name).name)
        }
        for item, dataset in scopes.items():
            field = FormField(
                name=f"access:{item.field}", label=formatting.field_name(dataset, item.field), widget="condition"
            )
            shown = formatting.condition_values(dataset, item)
            yield field.but(value=list(item.values), op=item.op, shown=shown, locked=True), []

    def _further_atoms(self) -> list[Atom]:
        """The constants that no widget shows, and whether it subtracts or excludes."""
        root, held = self.tree.root, conditions_in(self.tree.root)
        values = [
            side for each in held for side in each.node.find_all(exp.Literal) if not is_inside(side, each.subject)
        ]
        atoms: list[Atom] = []
        for literal in root.find_all(exp.Literal):
            shaping = isinstance(literal.parent, exp.Round | exp.If | exp.Case | exp.Concat | exp.DPipe | exp.Alias)
            if shaping or is_syntax(literal) or any(literal is value for value in values):
                continue
            if not (isinstance(literal.parent, exp.Limit) and literal.parent.parent is root):
                atoms.append(Atom("constant", constant(literal)))
        excludes = any(not isinstance(each.this.unnest(), exp.Is) for each in root.find_all(exp.Not))
        excludes |= any(each.op == "is" and isinstance(each.subject, exp.CountIf) for each in held)
        atoms += [Atom("negation")] if excludes or root.find(exp.Except, exp.NEQ) else []
        return [*atoms, *([Atom("calculated")] if root.find(exp.Sub) else [])]

    def _has_more_than_widgets(self) -> bool:
        held = [found.node for test in self._tests.values() for found in test.copies]
        parts = [part for clause in ("where", "having") for part in conjuncts(self._select.args.get(clause))]
        tests = [each.unnest() for part in parts for each in (part.flatten() if isinstance(part, exp.Or) else [part])]
        nested = len(list(self.tree.root.find_all(exp.Select))) > 1 or self.tree.root.args.get("offset")
        return bool(nested) or not self._is_flat or not all(any(each is node for node in held) for each in tests)

    def _chosen(self, name: str) -> list[exp.Expr]:
        if name == "group_by":
            return group_terms(self._select)
        return [each.unalias() for each in self._select.selects if name == "fields" or aggregates_in(each)]

    def _outputs_field(self, name: str) -> FormField:
        keyed = self._keyed(self._chosen(name))
        return FormField(
            name=name,
            label={"measures": tr("Figure"), "group_by": tr("Broken down by"), "fields": tr("Show")}[name],
            widget="choices",
            value=list(keyed),
            shown=tr(", ").join(label for label, _ in keyed.values()),
            required=name != "group_by",
            locked=not self._is_flat,
        )

    def _keyed(self, nodes: list[exp.Expr]) -> dict[str, tuple[str, exp.Expr]]:
        """A key stays the same when a condition inside the figure is edited."""
        keyed: dict[str, tuple[str, exp.Expr]] = {}
        for node in nodes:
            label = self._label(node)
            key = tr("Figure {number}").format(number=len(keyed) + 1) if conditions_in(node) else label
            keyed[f"{key} ({node.text('table')})" if key in keyed else key] = (label, node)
        return keyed

    def _offered(self, name: str) -> dict[str, tuple[str, exp.Expr]]:
        offered, main = self._keyed(self._chosen(name)), Basis.of(self.tree).table
        taken = [node for _, node in offered.values()]

        def offer(label: str, node: exp.Expr, table: exp.Table) -> None:
            if node not in taken:
                twice = label in offered and table is not main
                offered.setdefault(
                    f"{label} ({self.tree.datasets[table.name].shown})" if twice else label, (label, node)
                )

        for table in [main] if name == "measures" else self._tables:
            dataset = self.tree.datasets[table.name]
            for measure in measures_of(dataset) if name == "measures" else ():
                node: exp.Expr = exp.condition(measure_sql(measure, quoted), dialect="duckdb")
                for column in list(node.find_all(exp.Column)):
                    column.replace(column_of(table, folded(column.name)))
                offer(formatting.measure(dataset, measure), node, table)
            for field in dataset.stored_fields if name != "measures" else ():
                if name == "fields" or field.role in ("dimension", "name", "identifier"):
                    offer(field.shown, column_of(table, folded(field.name)), table)
            if name == "group_by" and (dated := self._date_of(dataset)):
                for grain in get_args(Grain):
                    node = exp.TimestampTrunc(this=column_of(table, folded(dated.name)), unit=exp.var(grain.upper()))
                    offer(formatting.group(dataset, Group(field=dated.name, grain=grain)), node, table)
        return offered

    def _choose(self, name: str, keys: list[str]) -> None:
        offered, select, old = self._offered(name), self._select, self._chosen(name)
        for key in (key for key in keys if key not in offered):
            raise InvalidInput(tr("“{value}” is not one of the choices.").format(value=key))
        if not keys and name != "group_by":
            raise InvalidInput(tr("Choose which figure to work out."))
        new = [offered[key][1].copy() for key in keys]
        if new == old:
            return
        for ordered in list(select.args["order"].expressions) if select.args.get("order") else ():
            term = meant(ordered.this)
            if term in old and term not in new and not new:
                ordered.pop()
            else:
                ordered.set("this", (new[0] if term in old and term not in new else term).copy())
        if select.args.get("order") and not select.args["order"].expressions:
            select.set("order", None)
        for column in list(select.args["having"].find_all(exp.Column)) if select.args.get("having") else ():
            column.replace(meant(column).copy())
        kept = [each for each in select.selects if each.unalias() not in old]
        select.set("expressions", [*new, *kept] if name == "group_by" else [*kept, *new])
        if name == "group_by":
            select.set("group", exp.Group(expressions=[each.copy() for each in new]) if new else None)

    def _order_field(self, ordered: exp.Ordered | None) -> FormField:
        label = tr("Order by {field}").format(
            field=self._label(meant(ordered.this) if ordered else self._select.selects[-1])
        )
        value = None if ordered is None else "highest" if ordered.args.get("desc") else "lowest"
        return one_of("order", label, value, {"highest": tr("Highest first"), "lowest": tr("Lowest first")})

    def _addable(self) -> dict[str, tuple[Dataset, Field]]:
        found: dict[str, tuple[Dataset, Field]] = {}
        for dataset in self.tree.datasets.values():
            for field in dataset.stored_fields:
                name = f"filter:{field.name}"
                if name in found and not self._schema.related(
                    dataset.name, field.name, found[name][0].name, field.name
                ):
                    name = f"filter:{dataset.name}.{field.name}"
                if name not in self._tests:
                    found.setdefault(name, (dataset, field))
        return found

    def _dated(self) -> tuple[str, Field] | None:
        dataset = self.tree.datasets[Basis.of(self.tree).table.name]
        return (dataset.name, dated) if (dated := self._date_of(dataset)) else None

    def _date_of(self, dataset: Dataset) -> Field | None:
        return dated if (dated := dataset.find(dataset.date_field)) and not dated.link else None

    def _place(self, name: str) -> tuple[str, Field] | None:
        """The table and the field that a field of the form tests."""
        if name in self._tests:
            return place_of(self._tests[name].copies[0].subject, self.tree)
        if name == "period":
            return self._dated()
        dataset, field = self._addable().get(name, (None, None))
        return (dataset.name, field) if dataset and field else None

    def _label(self, node: exp.Expr) -> str:
        return label_of(node, self.tree, self._schema)


def _is_excluded(node: exp.Expr) -> bool:
    """The rows that pass it are those that the statement leaves out."""
    taken_away = node.find_ancestor(exp.Except)
    counted = node.find_ancestor(exp.CountIf)
    none = (
        counted and counted.parent and (test := condition_at(counted.parent)) and (test.op, test.values) == ("is", (0,))
    )
    return bool(node.find_ancestor(exp.Not) or none or (taken_away and is_inside(node, taken_away.expression)))


def _limit_field(count: Any) -> FormField:
    label = tr("How many to show")
    return FormField(name="limit", label=label, widget="value", kind="number", value=count, shown=str(count or ""))


def _cannot_take(field: FormField) -> InvalidInput:
    return InvalidInput(tr("{field} cannot take that value.").format(field=field.label))
