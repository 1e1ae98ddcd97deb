"""Gives each value that a statement looks for its real spelling, and holds it to a dataset's usual conditions."""

from typing import NamedTuple

from sqlglot import exp

from connectors import Field, InvalidInput, tr
from connectors.sql.conditions import Condition, conditions_in, predicate
from connectors.sql.tree import Tree, folded, source_of, sources
from desktop.assistant.dictionary.index import Fit
from desktop.assistant.statements.binding import column_of
from desktop.assistant.statements.kinds import behind
from desktop.assistant.statements.schema import Schema
from desktop.language.short_forms import stands_for
from desktop.language.tokens import key_of

A_SLIP = 88


class TableField(NamedTuple):
    table: str
    field: Field


class UnknownValue(InvalidInput):
    """A statement looks for something that the data does not have."""

    def __init__(self, value: str, field: Field, nearest: list[str], choices: tuple[str, ...]) -> None:
        super().__init__(
            tr("There is no “{value}” in {field}.").format(value=value, field=field.shown),
            tr("The nearest are: {names}.").format(names=", ".join(nearest)) if nearest else "",
        )
        self.value, self.field, self.nearest, self.choices = value, field, nearest, choices


def place_of(node: exp.Expr, tree: Tree) -> TableField | None:
    """The table and the field whose values an expression gives."""
    column = behind(node)
    field = tree.field(column)
    source = source_of(column) if isinstance(column, exp.Column) else None
    return TableField(tree.datasets[source.name].name, field) if field and source else None


def respell(tree: Tree, schema: Schema) -> None:
    for found in conditions_in(tree.root):
        place = place_of(found.subject, tree)
        if place and place.field.kind == "text" and place.field.values and found.op in ("is", "is_not"):
            subject, values = _spelt(found, *place, tree, schema)
            found.node.replace(predicate(subject, found.op, values))


def check_values(tree: Tree, schema: Schema) -> None:
    """Rows outside the person's access, or with a value that the data lacks, would look like a plain zero."""
    for found in conditions_in(tree.root):
        if found.op == "is" and (place := place_of(found.subject, tree)):
            table, field = place
            for value in found.values:
                access = schema.dictionary.access(table)
                access.check_values(schema.dictionary.dataset(table).name, {field.name: value})
            listed = field.kind == "text" and field.values and field.all_values_listed
            if listed and not any(_is_known(str(value), table, field, schema) for value in found.values):
                raise _unknown(str(found.values[0]), table, field, schema)


def _spelt(found: Condition, table: str, field: Field, tree: Tree, schema: Schema) -> tuple[exp.Expr, list[str]]:
    texts = [str(value) for value in found.values]
    spelt = [_real(text, table, field, schema) for text in texts]
    select = found.subject.parent_select
    if not any(spelt) and select and field.all_values_listed:
        # The right value under the wrong heading.
        others = [
            (column_of(source, folded(other.name)), real)
            for source in sources(select)
            if isinstance(source, exp.Table)
            for other in tree.datasets[source.name].own_fields
            if (real := [v for v in other.values if key_of(v) in map(key_of, texts) and not v.isdigit()])
        ]
        if others:
            return others[0]
    if found.op == "is" and any(spelt) and field.all_values_listed:
        texts = [text for text, real in zip(texts, spelt, strict=True) if real or len(texts) < 3]
        spelt = [_real(text, table, field, schema) for text in texts]
    values = [value for text, real in zip(texts, spelt, strict=True) for value in real or [text]]
    return found.subject, list(dict.fromkeys(values))


def _real(text: str, table: str, field: Field, schema: Schema) -> list[str]:
    """The values that a text stands for. There are several for a word such as "open"."""
    if text in field.values or not key_of(text):
        return [text] if text in field.values else []
    if same := [value for value in field.values if value.casefold() == text.casefold()]:
        return same
    if text.isdigit():
        return [value for value in field.values if value.isdigit() and int(value) == int(text)]
    dictionary = schema.dictionary
    senses = [s for s in dictionary.indexes[table].look_up(key_of(text), one_word=False) if s.field == field.name]
    for fit in (Fit.REMEMBERED, Fit.EXACT, Fit.NOUN, Fit.SYNONYM, Fit.PART):
        meant = list(dict.fromkeys(s.value for s in senses if s.kind == "value" and s.fit == fit))
        if meant and (fit > Fit.PART or len(meant) == 1):
            return meant
    if not field.all_values_listed or any(map(str.isdigit, text)):
        return []
    short = [value for value in field.values if stands_for(text, value) or stands_for(value, text)]
    slips = [value for _, value, score in dictionary.nearest(table, text, field.name, 2) if score >= A_SLIP]
    return short if len(short) == 1 else slips if len(slips) == 1 else []


def _is_known(value: str, table: str, field: Field, schema: Schema) -> bool:
    """A product that has never sold is known from the list of products."""
    link = schema.pointer(table, field.name)
    return value in field.values or bool(link and value in schema.tables[link.target].field(link.target_field).values)


def _unknown(value: str, table: str, field: Field, schema: Schema) -> UnknownValue:
    near = [each for _, each, _ in schema.dictionary.nearest(table, value, field.name)]
    choices = schema.dictionary.values(table, field.name)
    return UnknownValue(value, field, near or list(choices[:6]), choices)
