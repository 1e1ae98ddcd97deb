"""Generates the review form from the calls' arguments, and takes a person's edits back into them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from connectors import InvalidInput, Measure, tr
from desktop.assistant.arguments.calls import FindCall, QueryCall, SqlCall
from desktop.assistant.arguments.figures import one_of
from desktop.assistant.arguments.slot import Atom, CallScope, Slot, slots_of
from desktop.assistant.arguments.usual_conditions import lifted_by_groups, wanted_by
from desktop.assistant.conversation.form import Form, FormEdit, FormField
from desktop.assistant.conversation.turn import Call
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.tools.toolbox import TOOLS, arguments_of
from desktop.language.calendar import Calendar

# The choice between two readings of a request.
READING = "reading"
# More than these, over several reads, are too many to take in.
MOST_FIELDS = 8
_READS = (QueryCall.tool, FindCall.tool, SqlCall.tool)


class FormBuilder:
    def __init__(self, dictionary: Dictionary, calendar: Calendar) -> None:
        self._dictionary, self._calendar = dictionary, calendar
        self._kept: dict[str, Any] = {}

    def place(self, arguments: Any) -> CallScope:
        return CallScope(arguments, self._dictionary, self._calendar, self._kept)

    def fields(self, arguments: Any) -> Iterator[tuple[FormField, list[Atom]]]:
        for name, slot, value in slots_of(arguments):
            yield from slot.shown(name, value, self.place(arguments))

    def atoms(self, calls: Sequence[Call]) -> set[Atom]:
        atoms = {atom for call in calls for _, each in self.fields(arguments_of(call)) for atom in each}
        return atoms | ({Atom("calculated")} if any(call.tool == "calculate" for call in calls) else set())

    def form(self, calls: Sequence[Call], *, editable: bool = False) -> Form:
        fields, more, headings = [], [], []
        for number, call in enumerate(self._on_the_form(calls).values()):
            arguments = arguments_of(call)
            place = self.place(arguments)
            headings.append(TOOLS[call.tool].heading(arguments, self._dictionary))
            fields += [self._reading(call, call.other).but(call=number)] if call.other else []
            for name, slot, value in slots_of(arguments):
                shown = [_traced(field, call, number) for field, _ in slot.shown(name, value, place)]
                fields += [slot.with_choices(field, value, place) if editable else field for field in shown]
                if editable:
                    more += [
                        slot.with_choices(field.but(call=number), value, place)
                        for field in slot.blank(name, value, place)
                    ]
        explores = len(headings) > 1 and all(call.proposed and call.tool in _READS for call in calls)
        lines = (" · ".join(filter(None, [text, _summary(fields, at)])) for at, text in enumerate(headings))
        return Form(
            fields=tuple(fields),
            headings=tuple(headings),
            plan=tuple(lines) if explores and len(fields) > MOST_FIELDS else (),
            summary=_summary(fields, 0),
            more=tuple(more),
        )

    def edited(self, calls: Sequence[Call], edits: Mapping[str, FormEdit]) -> tuple[Call, ...]:
        """Exactly what the person put in. Whether it can run is for the gate to say."""
        edited = list(calls)
        places = list(self._on_the_form(calls))
        # Fields are told apart by their order, so those that are emptied go last, and from the end.
        for key, edit in sorted(
            edits.items(),
            key=lambda item: (
                not item[0].endswith(("/dataset", f"/{READING}")),
                not item[1].value,
                -item[0].count("+"),
            ),
        ):
            number, _, name = key.partition("/")
            if not number.isdigit() or int(number) >= len(places):
                raise InvalidInput(tr("The form has no such field."))
            edited[places[int(number)]] = self._edited(edited[places[int(number)]], name, edit)
        return tuple(edited)

    def _on_the_form(self, calls: Sequence[Call]) -> dict[int, Call]:
        """By position. A calculation, say, has nothing to review."""
        return {place: call for place, call in enumerate(calls) if any(self.fields(arguments_of(call)))}

    def _reading(self, call: Call, other: Call) -> FormField:
        ours, theirs = (self.form([each.but(other=None)]) for each in (call, other))
        options = {each.summary or each.headings[0]: None for each in (ours, theirs)}
        labels = [*options, theirs.headings[0]]
        field = one_of(
            READING, tr("Meaning"), _reading_key(call), {_reading_key(call): labels[0], _reading_key(other): labels[1]}
        )
        hint = tr("It could also mean: {other}.").format(other=labels[1])
        chosen = READING in call.edited
        return field.but(required=True, origin="said" if chosen else "guessed", edited=chosen, hint=hint)

    def _edited(self, call: Call, field_name: str, edit: FormEdit) -> Call:
        if field_name == READING and call.other:
            one, other = call.but(other=None), call.other
            one, other = (other, one) if edit.value == _reading_key(other) else (one, other)
            return one.but(other=other, edited=(*one.edited, READING))
        arguments = arguments_of(call)
        found = self._find(arguments, field_name)
        if found is None:
            if not edit.value:
                return call
            raise InvalidInput(tr("The form has no such field."))
        name, slot, field = found
        value = slot.edited(getattr(arguments, name), field, edit, self.place(arguments))
        try:
            changed = type(arguments).model_validate(dict(arguments) | {name: value})
            list(self.fields(changed if name != "dataset" else self._moved(changed)))
        except (ValidationError, ValueError) as error:
            raise InvalidInput(tr("{field} cannot take that value.").format(field=field.label)) from error
        if changed == arguments:
            return call
        changed = self._moved(changed) if name == "dataset" else changed
        if isinstance(arguments, QueryCall) and isinstance(changed, QueryCall) and name in ("group_by", "show"):
            dataset = self.place(changed).dataset
            again = [each for each in lifted_by_groups(arguments, dataset) if each in wanted_by(changed, dataset)]
            changed = changed.but(filters=(*changed.filters, *again))
        hints = {other: hint for other, hint in call.hints.items() if other != field_name}
        kept = {each.name for each, atoms in self.fields(changed) if atoms}
        return call.but(
            arguments=changed.model_dump(mode="json"),
            origins={other: origin for other, origin in call.origins.items() if other in kept} | {field_name: "said"},
            hints=hints,
            edited=tuple(dict.fromkeys((*call.edited, field_name))),
        )

    def _find(self, arguments: Any, field_name: str) -> tuple[str, Slot, FormField] | None:
        place = self.place(arguments)
        for name, slot, value in slots_of(arguments):
            for field in (*(each for each, _ in slot.shown(name, value, place)), *slot.blank(name, value, place)):
                if field.name == field_name and not field.locked:
                    return name, slot, field
        return None

    def _moved(self, arguments: Any) -> Any:
        """On other data, only what that data also has is kept."""
        index = self._dictionary.index(arguments.dataset)

        def fits(part: Any) -> bool:
            if isinstance(part, Measure):
                return (
                    part.field in (None, *index.fields)
                    and (part.per is None or fits(part.per))
                    and all(map(fits, part.only))
                )
            return getattr(part, "field", part) in index.fields

        kept: dict[str, Any] = {}
        for name, value in arguments:
            if isinstance(value, tuple | dict):
                kept[name] = (
                    tuple(filter(fits, value))
                    if isinstance(value, tuple)
                    else {k: v for k, v in value.items() if fits(k)}
                )
            elif name.endswith("_field") and not fits(value):
                kept[name] = None
        return arguments.but(**kept)


def _reading_key(call: Call) -> str:
    return "model" if call.proposed else "rules"


def _summary(fields: Sequence[FormField], call: int) -> str:
    untold = ("dataset", "data", "date_field", READING, "sql")
    telling = (_in_a_summary(each) for each in fields if each.call == call and each.name not in untold and each.value)
    return " · ".join(dict.fromkeys(filter(None, telling)))


def _in_a_summary(field: FormField) -> str:
    if field.name == "group_by":
        return tr("by {groups}").format(groups=field.shown)
    if field.name == "limit":
        return tr("the first {count}").format(count=field.shown)
    return f"{field.label} {field.shown}" if field.op not in (None, "is") else field.shown


def _traced(field: FormField, call: Call, number: int) -> FormField:
    return field.but(
        call=number,
        origin=call.origins.get(field.name, "default"),
        edited=field.name in call.edited,
        hint=call.hints.get(field.name) or field.hint,
    )
