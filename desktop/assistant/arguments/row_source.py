"""The records that a change or a mail is made for, as the call describes them: their columns, and their form fields."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import Any

from connectors import ROW, Field, Filter, tr
from desktop.assistant.arguments.conditions import ConditionsSlot
from desktop.assistant.arguments.slot import Atom, CallScope, Slot
from desktop.assistant.arguments.statement import Sql
from desktop.assistant.conversation.form import FormEdit, FormField
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.statements.schema import Schema
from desktop.language.tokens import key_of

Shown = Iterator[tuple[FormField, list[Atom]]]


@dataclass(frozen=True)
class SourceColumn:
    name: str
    field: Field
    # The dataset whose stored field it is. None for what a statement works out.
    table: str | None
    # Its position among a statement's outputs.
    output: int | None = None

    def is_called(self, words: str) -> bool:
        return key_of(words) in map(key_of, (self.name, *self.field.wordings))


def source_of(call: Any) -> str:
    """Empty for a single new record, and for mail to named people."""
    return str(call.each or (call.dataset if getattr(call, "op", "create") != "create" else ""))


def columns_of(call: Any, dictionary: Dictionary) -> list[SourceColumn]:
    """A statement's outputs, then the record's own fields where each of its rows is one record."""
    if not (name := source_of(call)):
        return []
    own = [SourceColumn(each.name, each, name) for each in dictionary.dataset(name).stored_fields]
    if not call.rows:
        return own
    from desktop.assistant.statements.selection import Selection  # sqlglot is slow to import.

    selection = Selection(call.rows, Schema(dictionary))
    outputs = [SourceColumn(*each, output=at) for at, each in enumerate(selection.outputs)]
    return [*outputs, *(own if selection.is_of_records else ())]


def _at_source(place: CallScope) -> CallScope:
    return replace(place, arguments=SimpleNamespace(dataset=source_of(place.arguments)))


class Each(Slot):
    def checked(self, value: str, place: CallScope) -> str:
        return value and place.dictionary.name_of(value)

    def shown(self, name: str, value: str, place: CallScope) -> Shown:
        if value:
            shown = place.dictionary.dataset(value).shown
            field = FormField(name=name, label=tr("One for each record in"), widget="choice", value=value, shown=shown)
            yield field.but(locked=True), [Atom("dataset", value)]


class SourceConditions(ConditionsSlot):
    """Beside a statement, they only say which listed rows it is about."""

    def checked(self, value: tuple[Filter, ...], place: CallScope) -> tuple[Filter, ...]:
        if not source_of(place.arguments):
            return ()
        listed = tuple(each for each in value if each.field == ROW and each.op == "is")
        return (*listed, *super().checked(tuple(each for each in value if each not in listed), _at_source(place)))

    def shown(self, name: str, value: tuple[Filter, ...], place: CallScope) -> Shown:
        for field, atoms in super().shown(name, value, _at_source(place)) if source_of(place.arguments) else ():
            if field.name == f"filter:{ROW}":
                yield field.but(widget="value", kind="text", value=field.shown, op=None, locked=True), atoms
            elif not (place.arguments.rows and field.name.startswith("access:")):
                yield field.but(name=f"listed_{field.name}", locked=True) if place.arguments.rows else field, atoms

    def blank(self, name: str, value: tuple[Filter, ...], place: CallScope) -> Iterator[FormField]:
        if source_of(place.arguments) and not place.arguments.rows:
            yield from super().blank(name, value, _at_source(place))

    def with_choices(self, field: FormField, value: Any, place: CallScope) -> FormField:
        return super().with_choices(field, value, _at_source(place))


class Every(Slot):
    """With no condition at all, a change must be meant for all records."""

    def shown(self, name: str, value: bool, place: CallScope) -> Shown:
        if value and not place.arguments.filters:
            yield self._field(name).but(value=True, shown=tr("every record")), [Atom("every")]

    def blank(self, name: str, value: bool, place: CallScope) -> Iterator[FormField]:
        call = place.arguments
        if source_of(call) and not (value or call.filters or call.rows):
            yield self._field(name)

    def edited(self, value: bool, field: FormField, edit: FormEdit, place: CallScope) -> bool:
        return bool(edit.value)

    def _field(self, name: str) -> FormField:
        return FormField(name=name, label=tr("Every record"), widget="flag", value=False)


class Rows(Sql):
    """Its conditions are on the form. What it selects is shown as the new values, or in the mail."""

    _OUTPUTS = ("data", "fields", "measures", "group_by")

    def checked(self, value: str, place: CallScope) -> str:
        return value and super().checked(value, place)

    def shown(self, name: str, value: str, place: CallScope) -> Shown:
        for field, atoms in super().shown(name, value, place) if value else ():
            if field.name not in self._OUTPUTS:
                yield field, atoms
            elif further := [atom for atom in atoms if atom.kind in ("constant", "negation")]:
                yield field.but(label=tr("Worked out from"), locked=True), further

    def blank(self, name: str, value: str, place: CallScope) -> Iterator[FormField]:
        offered = super().blank(name, value, place) if value else ()
        return (field for field in offered if field.widget in ("condition", "period"))
