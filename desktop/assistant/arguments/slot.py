"""What every kind of argument provides."""

import dataclasses
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel
from rapidfuzz import process

from connectors import ROW, Cell, Dataset, Field, InvalidInput, tr
from desktop.assistant.conversation.form import FormEdit, FormField
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.index import Fit, Index
from desktop.language.calendar import Calendar
from desktop.language.periods import resolve
from desktop.language.tokens import fold, key_of


class Atom(NamedTuple):
    """One thing that a call asserts, such as Atom("value", "West", "Region", "is"). Origins are traced atom by atom."""

    kind: str
    value: Hashable = None
    # What the value is for: a field, an input, or a tool's connection.
    name: str | None = None
    op: str | None = None


@dataclasses.dataclass(frozen=True)
class CallScope:
    """The call that an argument belongs to, and what its names are looked up in."""

    arguments: Any
    dictionary: Dictionary
    calendar: Calendar
    # What is slow to work out, for as long as one request is worked on.
    kept: dict[str, Any] = dataclasses.field(default_factory=dict)

    @property
    def index(self) -> Index:
        return self.dictionary.index(self.arguments.dataset)

    @property
    def dataset(self) -> Dataset:
        return self.index.dataset

    def field(self, name: str) -> Field:
        """A field by its name, or by a wording that can mean only it."""
        index = self.index
        if name in index.fields:
            return index.fields[name]
        senses = [s for s in index.look_up(key_of(name), one_word=False) if s.kind == "field" and s.fit >= Fit.SYNONYM]
        best = {sense.field for sense in senses if sense.fit == max(other.fit for other in senses)}
        if len(best) == 1:
            return index.fields[best.pop()]
        near = process.extract(name, [field.name for field in index.offered_fields], processor=fold, limit=5)
        raise InvalidInput(
            tr("“{name}” has no field called “{field}”.").format(name=self.dataset.shown, field=name),
            tr("The nearest are: {names}.").format(names=", ".join(match[0] for match in near)),
        )

    def cell(self, field: Field, value: Cell, *, known: bool) -> Cell:
        """A value as the field stores it. With `known`, it must be one that the data has."""
        if field.kind == "date" and isinstance(value, str):
            period = resolve(value, self.calendar)
            value = period.start.isoformat() if period and period.start and period.start == period.end else value
        if field.kind == "number" and isinstance(value, str) and value.endswith("%") and field.unit == "%":
            value = float(field.checked(value[:-1]) or 0) / 100
        cell = field.checked(value)
        if not isinstance(cell, str) or field.kind != "text" or field.role == "text" or cell in field.values:
            return cell
        senses = self.index.look_up(key_of(cell), one_word=False)
        least = Fit.PART if known or field.name == self.dataset.owner_field else Fit.SYNONYM
        same = {s.value for s in senses if s.kind == "value" and s.field == field.name and s.fit >= least}
        if len(same) == 1 and (known or field.role == "dimension"):
            return same.pop()
        if known and field.all_values_listed:
            near = [value for _, value, _ in self.dictionary.nearest(self.arguments.dataset, cell, field.name)]
            near = near or list(self.dictionary.values(self.arguments.dataset, field.name)[:6])
            raise InvalidInput(
                tr("There is no “{value}” in {field}.").format(value=cell, field=field.shown),
                tr("The nearest are: {names}.").format(names=", ".join(near)),
            )
        return cell

    def field_name(self, name: str) -> str:
        return name if name == ROW else self.field(name).name


class Slot:
    """`name` is the argument's name and `value` its value. One argument may give several form fields."""

    def checked(self, value: Any, place: CallScope) -> Any:
        """The value in the dictionary's own names, or an error that says what is wrong."""
        return value

    def shown(self, name: str, value: Any, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        """The fields that are on the form, each with what it asserts."""
        raise NotImplementedError

    def blank(self, name: str, value: Any, place: CallScope) -> Iterator[FormField]:
        """The fields that a person can add."""
        return iter(())

    def with_choices(self, field: FormField, value: Any, place: CallScope) -> FormField:
        return field

    def edited(self, value: Any, field: FormField, edit: FormEdit, place: CallScope) -> Any:
        return edit.value


def slots_of(arguments: BaseModel) -> Iterator[tuple[str, Slot, Any]]:
    for name, declared in type(arguments).model_fields.items():
        for slot in declared.metadata:
            if isinstance(slot, Slot):
                yield name, slot, getattr(arguments, name)


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value in (None, "") else [value]
