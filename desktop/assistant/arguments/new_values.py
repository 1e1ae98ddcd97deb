"""The new values of a change: given outright, or worked out for each record."""

from collections.abc import Iterator
from typing import Any, cast

from connectors import Cell, Field, InvalidInput, tr
from connectors.rules import checked_values
from desktop.assistant.arguments.conditions import value_choices
from desktop.assistant.arguments.formula import Formula, Step
from desktop.assistant.arguments.row_source import SourceColumn, columns_of, source_of
from desktop.assistant.arguments.slot import Atom, CallScope, Slot
from desktop.assistant.conversation.form import FormEdit, FormField, Way
from desktop.language import formatting
from desktop.language.placeholders import placeholders

NewValues = dict[str, Cell | Formula]
_STEPS: dict[str, tuple[Step, ...]] = {"number": ("percent", "amount"), "date": ("day", "week", "month"), "text": ()}


class NewValuesSlot(Slot):
    def checked(self, value: NewValues, place: CallScope) -> NewValues:
        call = place.arguments
        if source_of(call) and not (call.filters or call.rows or call.every):
            raise InvalidInput(tr("Say which records this is about."))
        fields, columns = {name: place.field(name) for name in value}, columns_of(call, place.dictionary)
        values = {field.name: _checked(value[name], field, columns, place) for name, field in fields.items()}
        fixed = {name: cell for name, cell in values.items() if not isinstance(cell, Formula)}
        access = place.dictionary.access(call.dataset)
        access.check_values(place.dataset.name, fixed)
        home = access.home(place.dataset.name) if call.op == "create" else {}
        checked_values(place.dataset, call.op, home | fixed, to_come=values.keys() - fixed.keys())
        return {} if call.op == "delete" else values

    def shown(self, name: str, value: NewValues, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        call = place.arguments
        columns, home = (
            columns_of(call, place.dictionary),
            place.dictionary.access(call.dataset).home(place.dataset.name),
        )
        for field in _writable(place):
            needed = call.op == "create" and field.required and field.name not in home
            if field.name in value or needed:
                new = value.get(field.name)
                unfilled = new == Formula()
                shown = _form_field(field, None if unfilled else new, columns, place).but(required=needed or unfilled)
                yield shown, [Atom("set", new, field.name)] if field.name in value and not unfilled else []

    def blank(self, name: str, value: NewValues, place: CallScope) -> Iterator[FormField]:
        on_form = {field.name for field, _ in self.shown(name, value, place)}
        columns = columns_of(place.arguments, place.dictionary)
        offered = (_form_field(field, None, columns, place) for field in _writable(place))
        return (field for field in offered if field.name not in on_form)

    def with_choices(self, field: FormField, value: Any, place: CallScope) -> FormField:
        described = place.dataset.field(field.name.removeprefix("set:"))
        listed = described.role == "dimension" or described.closed
        return field.but(choices=value_choices(described, place)) if listed else field

    def edited(self, value: NewValues, field: FormField, edit: FormEdit, place: CallScope) -> dict[str, Any]:
        name, new = field.name.removeprefix("set:"), cast(Any, edit.value)
        others = {other: cell for other, cell in value.items() if other != name}
        if edit.way:
            way = next((each for each in field.ways if each.key == edit.way), None)
            if way is None or (way.takes_a_number and not isinstance(new, int | float | None)):
                raise InvalidInput(tr("{field} cannot take that value.").format(field=field.label))
            step, _, start = way.key.partition(":")
            by = (new or 0) * (-1 if step.startswith("-") else 1) if way.takes_a_number else 0
            new = Formula(start=start, by=by, step=step[1:] or "amount") if new or not way.takes_a_number else None
        return others if new in (None, "") else others | {name: new}


def _writable(place: CallScope) -> list[Field]:
    op, key = place.arguments.op, place.dataset.key
    return [f for f in place.dataset.own_fields if op != "delete" and f.writable and (f.name != key or op == "create")]


def _checked(new: Cell | Formula, field: Field, columns: list[SourceColumn], place: CallScope) -> Cell | Formula:
    if not isinstance(new, Formula):
        for name in placeholders(new) if isinstance(new, str) and place.arguments.each else ():
            if not any(each.is_called(name) for each in columns):
                raise InvalidInput(tr("There is nothing to fill “{name}” with.").format(name=name))
        return place.cell(field, new, known=field.closed)
    if new == Formula():
        raise InvalidInput(tr("Say what {field} should become.").format(field=field.shown))
    own = place.arguments.op == "update" and not new.start
    start = field if own else next((each.field for each in columns if each.name == new.start), None)
    fits = start is not None and (start.kind == field.kind or field.kind == "text" or start.role == "text")
    whole = field.kind != "date" or new.by == int(new.by)
    if not (fits and whole and (not new.by or new.step in _STEPS[field.kind])):
        raise InvalidInput(tr("{field} cannot be worked out in that way.").format(field=field.shown))
    return new


def _form_field(field: Field, new: Cell | Formula, columns: list[SourceColumn], place: CallScope) -> FormField:
    updating = place.arguments.op == "update"
    label = tr("New {field}").format(field=field.shown) if updating else field.shown
    starts = {each.name: each.field.shown for each in columns}
    alike = [
        each.name for each in columns if _is_alike(each.field, field) and not (updating and each.name == field.name)
    ]
    moved = [*([""] if updating else alike[:2]), *([new.start] if isinstance(new, Formula) and new.by else [])]
    copied = [*alike, *([new.start] if isinstance(new, Formula) and new.start else [])]
    ways = [
        *(
            _way(Formula(start=start, by=sign, step=step), field, starts)
            for start in dict.fromkeys(moved)
            for step in _STEPS[field.kind]
            for sign in (1, -1)
        ),
        *(_way(Formula(start=start), field, starts) for start in dict.fromkeys(copied)),
    ]
    plain = FormField(name=f"set:{field.name}", label=label, widget="value", kind=field.kind, unit=field.unit)
    plain = plain.but(closed=field.closed, ways=tuple(ways))
    if not isinstance(new, Formula):
        return plain.but(value=new, shown=formatting.cell(field, new))
    way = _way(new, field, starts)
    amount = formatting.number(abs(new.by), way.unit).replace(".0%", "%") if new.by else ""
    return plain.but(way=way.key, value=abs(new.by) if new.by else way.label, shown=_words(new, field, starts, amount))


def _is_alike(other: Field, field: Field) -> bool:
    if field.kind != "text":
        return other.kind == field.kind and other.unit == field.unit and other.role == field.role
    return other.name == field.name or not set(other.values[:50]).isdisjoint(field.values)


def _way(formula: Formula, field: Field, starts: dict[str, str]) -> Way:
    sign = "=" if not formula.by else ("+" if formula.by > 0 else "-") + formula.step
    unit = "%" if formula.step == "percent" else field.unit if formula.step == "amount" else None
    label = _words(formula, field, starts, "… %" if formula.step == "percent" else "…")
    return Way(key=f"{sign}:{formula.start}", label=label, takes_a_number=bool(formula.by), unit=unit)


def _words(formula: Formula, field: Field, starts: dict[str, str], amount: str) -> str:
    start = starts.get(formula.start, formula.start)
    if not formula.by:
        return tr("same as {field}").format(field=start)
    up, down = {
        "percent": (tr("raise by {amount}"), tr("lower by {amount}")),
        "amount": (tr("add {amount}"), tr("take off {amount}")),
        "day": (tr("later by {amount} days"), tr("earlier by {amount} days")),
        "week": (tr("later by {amount} weeks"), tr("earlier by {amount} weeks")),
        "month": (tr("later by {amount} months"), tr("earlier by {amount} months")),
    }[formula.step]
    if amount == "1" and field.kind == "date":
        up, down = {
            "day": (tr("a day later"), tr("a day earlier")),
            "week": (tr("a week later"), tr("a week earlier")),
        }.get(formula.step, (tr("a month later"), tr("a month earlier")))
    words = (up if formula.by > 0 else down).format(amount=amount)
    return tr("{field}, {moved}").format(field=start, moved=words) if start else words
