"""The arguments that name data, new values and text."""

from collections.abc import Iterator
from typing import Any

from connectors import InvalidInput, tr
from connectors.rules import recipients
from desktop.assistant.arguments.addressees import addressing_of, addressings
from desktop.assistant.arguments.figures import OptionalSlot, one_of
from desktop.assistant.arguments.row_source import columns_of
from desktop.assistant.arguments.slot import Atom, CallScope, Slot, listed
from desktop.assistant.conversation.form import Choice, FormEdit, FormField
from desktop.assistant.dictionary.outboxes import Outbox, address_field
from desktop.language import formatting


def _is_for_each(place: CallScope) -> bool:
    """Its other arguments would mean nothing on other data, or in another action."""
    return bool(getattr(place.arguments, "rows", "") or getattr(place.arguments, "each", ""))


class DatasetSlot(Slot):
    def checked(self, value: str, place: CallScope) -> str:
        return place.dictionary.name_of(value)

    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        field = FormField(
            name=name, label=tr("Data"), widget="choice", value=value, shown=place.dataset.shown, required=True
        )
        yield field.but(locked=_is_for_each(place)), [Atom("dataset", value)]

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
        options = {
            "update": tr("Change records"),
            "create": tr("Add records") if place.arguments.each else tr("Add a record"),
            "delete": tr("Delete records"),
        }
        allowed = {op: label for op, label in options.items() if op == value or op in place.dataset.operations}
        yield (
            one_of(name, tr("Action"), value, allowed).but(required=True, locked=_is_for_each(place)),
            [Atom("op", value)],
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
    return place.dictionary.outboxes.find(_to(place), place.arguments.through)


def _to(place: CallScope) -> str:
    """For a mail merge, an address that stands for its recipients."""
    if not place.arguments.each:
        return str(place.arguments.to)
    for way in addressings(place.arguments, place.dictionary):
        field = address_field(place.dictionary.dataset(way.links[-1].target)) if way.links else way.column.field
        return field.values[0] if field and field.values else "@"
    return "@"


class Recipients(TextSlot):
    def checked(self, value: str, place: CallScope) -> str:
        outbox = place.dictionary.outboxes.choose(_to(place), place.arguments.through)
        if place.arguments.each and outbox.is_chat:
            raise InvalidInput(tr("Only mail can go to each record."))
        if place.arguments.each:
            if not (place.arguments.filters or place.arguments.rows or place.arguments.every):
                raise InvalidInput(tr("Say which records this is about."))
            return addressing_of(place.arguments, place.dictionary).name
        if not recipients(value):
            raise InvalidInput(tr("Say whom the message is for."))
        if not outbox.is_chat:
            if place.dictionary.outboxes.means_a_channel(value):
                raise InvalidInput(tr("“{value}” is not a mail address.").format(value=value))
            return ", ".join(recipients(value))
        # A channel that is not listed may be new, so the system itself is asked when the draft is made.
        return outbox.channel(value) or value.strip()

    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        if place.arguments.each:
            offered = addressings(place.arguments, place.dictionary)
            chosen = next((each for each in offered if each.name == value), None)
            field = one_of(name, tr("To"), value, {each.name: each.label for each in offered}).but(required=True)
            rivals = len({each.is_to_owners for each in offered}) > 1
            whom = [Atom("addressing", chosen.is_to_owners, chosen.column.field.name, "or" * rivals)] if chosen else []
            yield field, whom
            return
        field = FormField(name=name, label=tr("To"), widget="value", value=value, shown=value, required=True)
        named = [value] if place.dictionary.outboxes.means_a_channel(value) else recipients(value)
        yield field, [Atom("to", each) for each in named]

    def with_choices(self, field: FormField, value: str, place: CallScope) -> FormField:
        if place.arguments.each:
            return field
        channels = outbox.channels if (outbox := _outbox(place)) else ()
        return field.but(choices=tuple(Choice(value=channel, label=channel) for channel in channels))


class Through(TextSlot):
    """Empty, it follows from the recipient, also when the person changes that."""

    def checked(self, value: str, place: CallScope) -> str:
        return value and place.dictionary.outboxes.choose(_to(place), value).name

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
        own = [each for each in columns_of(place.arguments, place.dictionary) if each.table]
        # Alone, {name} is the recipient's.
        columns = [f"{each.table}." * each.is_called("name") + each.field.shown for each in own]
        names = " ".join(f"{{{each}}}" for each in dict.fromkeys([tr("name"), *columns]))
        hint = tr("Filled in for each mail: {names}").format(names=names) if columns else ""
        field = FormField(name=name, label=tr("Message"), widget="long_text", value=value, required=True, hint=hint)
        yield field, [Atom("text", value)]
