"""The columns of a statement's result: what each is called, and whether it is a figure."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from sqlglot import exp

from connectors import Field, Group, Measure
from connectors.contract.query import Grain
from connectors.sql.constants import is_syntax, typed_columns
from connectors.sql.tree import Tree, branches, origins, source_of, sources
from connectors.sql.wording import StatementWording
from desktop.assistant.statements.kinds import adds_up, behind, field_behind, grain_of, hundredfold, is_label, unit_of
from desktop.assistant.statements.schema import Schema
from desktop.assistant.statements.translation import measure_of
from desktop.language import formatting

LONGEST_HEADING = 48


@dataclass(frozen=True)
class OutputColumn:
    # `label` is code's own account of it. `heading` is the author's name for it, where that account is too long.
    label: str
    heading: str
    formula: str
    field: Field | None
    grain: Grain | None
    unit: str | None
    # A share that was multiplied by 100.
    hundredfold: bool
    # Where its values are numbers: they name something, or rest on a constant that the author typed.
    names: bool
    typed: bool
    adds_up: bool
    is_total: bool


def outputs_of(tree: Tree, schema: Schema, asked: Collection[float] = ()) -> list[OutputColumn]:
    """`asked` are the numbers of the request, which a figure may rest on."""
    typed, found = typed_columns(tree), []
    for place, output in enumerate(branches(tree.root)[0].selects):
        node, label = _through_steps(output.unalias()), label_of(output, tree, schema)
        alias = tree.spellings.get(output.alias, "").replace("_", " ")
        named = len(label) > LONGEST_HEADING and len(alias) > 3 and not alias.startswith(" ")
        percent, measure = hundredfold(node, tree) and bool(node.find(exp.Div, exp.Avg)), _measure(node, tree, schema)
        unit = formatting.unit_of(tree.datasets[measure.table], measure.measure) if measure else unit_of(node, tree)
        counts = isinstance(node, exp.Count) and not isinstance(node.this, exp.Distinct)
        found.append(
            OutputColumn(
                label=label,
                heading=_capital(alias) if named else label,
                formula=_capital(StatementWording(tree, brief=True).of(output)),
                field=field_behind(node, tree),
                grain=dated.grain if (dated := grain_of(node)) else None,
                unit="%" if percent else unit,
                hundredfold=percent,
                names=is_label(node, tree),
                typed=place in typed and not _rests_on(output, tree, asked),
                adds_up=counts or adds_up(node.this if isinstance(node, exp.Sum) else node, tree),
                is_total=bool(node.find(exp.AggFunc)),
            )
        )
    return found


def label_of(node: exp.Expr, tree: Tree, schema: Schema) -> str:
    node = _through_steps(node.unalias().unnest() if not isinstance(node.unalias(), exp.Query) else node.unalias())
    subject, grain = grain_of(node) or (node, None)
    subject = behind(subject) if isinstance(subject, exp.TryCast | exp.ArgMax | exp.ArgMin) else subject
    if (field := tree.field(subject)) and isinstance(subject, exp.Column) and (source := source_of(subject)):
        return formatting.group(tree.datasets[source.name], Group(field=field.name, grain=grain))
    if measure := _measure(node, tree, schema):
        return formatting.measure(tree.datasets[measure.table], measure.measure)
    return _capital(StatementWording(tree, brief=True).of(node))


def _rests_on(node: exp.Expr, tree: Tree, asked: Collection[float]) -> bool:
    node = _through_steps(node.unalias())
    typed = [each for each in node.find_all(exp.Literal) if not (is_syntax(each) or each.find_ancestor(exp.Predicate))]
    allowed = [1, *(each for number in asked for each in (number, 1 + number, 1 - number))]
    known = (each.is_number and any(math.isclose(float(each.name), one) for one in allowed) for each in typed)
    return bool(asked and tree.fields(node)) and all(known)


class _TableMeasure(NamedTuple):
    table: str
    measure: Measure


def _measure(node: exp.Expr, tree: Tree, schema: Schema) -> _TableMeasure | None:
    tables = [each for each in sources(node.parent_select or node) if isinstance(each, exp.Table)]
    pointed_at = {relation.target for each in tables for relation in tree.datasets[each.name].relations}
    for table in sorted(tables, key=lambda each: tree.datasets[each.name].name in pointed_at):
        if measure := measure_of(node, tree, table, schema):
            return _TableMeasure(table.name, measure)
    return None


def _through_steps(node: exp.Expr) -> exp.Expr:
    while isinstance(node, exp.Column) and origins(node):
        node = origins(node)[0]
    return node


def _capital(text: str) -> str:
    text = text.removeprefix("the ").replace(" of the ", " of ")
    return text[:1].upper() + text[1:]
