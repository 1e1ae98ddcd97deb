"""The arguments that name data, new values and text."""

from collections.abc import Iterator
from typing import Any

from connectors import Cell, Field, InvalidInput, tr
from connectors.rules import checked_values, recipients
from desktop.assistant.arguments.conditions import value_choices
from desktop.assistant.arguments.figures import OptionalSlot, one_of
from desktop.assistant.arguments.slot import Atom, CallScope, Slot, listed
from desktop.assistant.conversation.form import Choice, FormEdit, FormField
from desktop.assistant.dictionary import formatting
from desktop.assistant.dictionary.outboxes import Outbox


class DatasetSlot(Slot):
    def checked(self, value: str, place: CallScope) -> str:
        return place.dictionary.name_of(value)

    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        field = FormField(
            name=name, label=tr("Data"), widget="choice", value=value, shown=place.dataset.shown, required=True
        )
        yield field, [Atom("dataset", value)]

    def with_choices(self, field: FormField, value: str, place: CallScope) -> FormField:
        op = getattr(place.arguments, "op", None)
        choices = [
            Choice(value=name, label=formatting.dataset(index.dataset))
            for name, index in place.dictionary.indexes.items()
            if name == value or op is None or (op in index.dataset.operations and not index.dataset.sends_messages)
        ]
        return field.but(choices=tuple(choices))


class OperationSlot(Slot):
    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        options = {"update": tr("Change records"), "create": tr("Add a record"), "delete": tr("Delete records")}
        allowed = {op: label for op, label in options.items() if op == value or op in place.dataset.operations}
        yield one_of(name, tr("Action"), value, allowed).but(required=True), [Atom("op", value)]


class NewValuesSlot(Slot):
    def checked(self, value: dict[str, Cell], place: CallScope) -> dict[str, Cell]:
        call = place.arguments
        if call.op != "create" and not call.filters:
            raise InvalidInput(tr("Say which records this is about."))
        fields = {name: place.field(name) for name in value}
        values = {field.name: place.cell(field, value[name], known=field.closed) for name, field in fields.items()}
        place.dictionary.access(call.dataset).check_values(place.dataset.name, values)
        checked_values(place.dataset, call.op, self._with_home(values, place) if call.op == "create" else values)
        return {} if call.op == "delete" else values

    def _with_home(self, values: dict[str, Cell], place: CallScope) -> dict[str, Cell]:
        return place.dictionary.access(place.arguments.dataset).home(place.dataset.name) | values

    def shown(self, name: str, value: dict[str, Cell], place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        for field in self._writable(place):
            needed = place.arguments.op == "create" and field.required and field.name not in self._with_home({}, place)
            if field.name in value or needed:
                cell = value.get(field.name)
                shown = self._field(field, place).but(value=cell, shown=formatting.cell(field, cell), required=needed)
                yield shown, [Atom("set", cell, field.name)] if field.name in value else []

    def blank(self, name: str, value: dict[str, Cell], place: CallScope) -> Iterator[FormField]:
        on_form = {field.name for field, _ in self.shown(name, value, place)}
        return (blank for field in self._writable(place) if (blank := self._field(field, place)).name not in on_form)

    def with_choices(self, field: FormField, value: Any, place: CallScope) -> FormField:
        described = place.dataset.field(field.name.removeprefix("set:"))
        return (
            field.but(choices=value_choices(described, place))
            if described.role == "dimension" or described.closed
            else field
        )

    def edited(self, value: dict[str, Cell], field: FormField, edit: FormEdit, place: CallScope) -> dict[str, Any]:
        name = field.name.removeprefix("set:")
        others = {other: cell for other, cell in value.items() if other != name}
        return others if edit.value in (None, "") else others | {name: edit.value}

    def _writable(self, place: CallScope) -> list[Field]:
        op, key = place.arguments.op, place.dataset.key
        return [
            f for f in place.dataset.own_fields if op != "delete" and f.writable and (f.name != key or op == "create")
        ]

    def _field(self, field: Field, place: CallScope) -> FormField:
        label = field.shown if place.arguments.op == "create" else tr("New {field}").format(field=field.shown)
        return FormField(
            name=f"set:{field.name}", label=label, widget="value", kind=field.kind, unit=field.unit, closed=field.closed
        )


class FieldsSlot(Slot):
    def checked(self, value: tuple[str, ...], place: CallScope) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(place.field_name, value)))

    def shown(self, name: str, value: tuple[str, ...], place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        shown = ", ".join(formatting.field_name(place.dataset, field) for field in value)
        field = FormField(name=name, label=tr("Show"), widget="choices", value=list(value), shown=shown)
        yield field, [Atom("field", name) for name in value]

    def with_choices(self, field: FormField, value: Any, place: CallScope) -> FormField:
        return field.but(choices=tuple(Choice(value=f.name, label=f.shown) for f in place.index.offered_fields))

    def edited(self, value: Any, field: FormField, edit: FormEdit, place: CallScope) -> list[str]:
        return listed(edit.value)


class SortField(OptionalSlot):
    def checked(self, value: str | None, place: CallScope) -> str | None:
        return place.field_name(value) if value else None

    def field(self, name: str, value: str | None, place: CallScope) -> FormField:
        return one_of(name, tr("Sorted by"), value, {field.name: field.shown for field in place.index.offered_fields})


class TextSlot(Slot):
    def edited(self, value: str, field: FormField, edit: FormEdit, place: CallScope) -> str:
        return str(edit.value or "")


def _outbox(place: CallScope) -> Outbox | None:
    return place.dictionary.outboxes.find(place.arguments.to, place.arguments.through)


class Recipients(TextSlot):
    def checked(self, value: str, place: CallScope) -> str:
        outbox = place.dictionary.outboxes.choose(value, place.arguments.through)
        if not recipients(value):
            raise InvalidInput(tr("Say whom the message is for."))
        if not outbox.is_chat:
            if place.dictionary.outboxes.means_a_channel(value):
                raise InvalidInput(tr("“{value}” is not a mail address.").format(value=value))
            return ", ".join(recipients(value))
        # A channel that is not listed may be new, so the system itself is asked when the draft is made.
        return outbox.channel(value) or value.strip()

    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        field = FormField(name=name, label=tr("To"), widget="value", value=value, shown=value, required=True)
        named = [value] if place.dictionary.outboxes.means_a_channel(value) else recipients(value)
        yield field, [Atom("to", each) for each in named]

    def with_choices(self, field: FormField, value: str, place: CallScope) -> FormField:
        channels = outbox.channels if (outbox := _outbox(place)) else ()
        return field.but(choices=tuple(Choice(value=channel, label=channel) for channel in channels))


class Through(TextSlot):
    """Empty, it follows from the recipient, also when the person changes that."""

    def checked(self, value: str, place: CallScope) -> str:
        return value and place.dictionary.outboxes.choose(place.arguments.to, value).name

    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        outboxes, chosen = place.dictionary.outboxes, _outbox(place)
        # With only the sample's outbox there is nothing to choose.
        if outboxes.connected or value:
            options = {each.name: each.dataset.source for each in (*outboxes, *filter(None, [chosen]))}
            field = one_of(name, tr("Send through"), chosen.name if chosen else None, options)
            yield field.but(required=True), [Atom("through", value)] if value else []


class Subject(TextSlot):
    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        if value or not ((outbox := _outbox(place)) and outbox.is_chat):
            field = FormField(name=name, label=tr("Subject"), widget="value", value=value, shown=value)
            yield field, [Atom("text", value)]


class Body(TextSlot):
    def checked(self, value: str, place: CallScope) -> str:
        if not value.strip():
            raise InvalidInput(tr("Write what the message should say."))
        return value

    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        yield (
            FormField(name=name, label=tr("Message"), widget="long_text", value=value, required=True),
            [Atom("text", value)],
        )
