"""The arguments of the tools that do not read one dataset: a skill's inputs, and words to search for."""

from collections.abc import Iterator
from typing import Any

from connectors import Cell, InvalidInput, tr
from desktop.assistant.arguments.names_and_text import TextSlot
from desktop.assistant.arguments.slot import Atom, CallScope, Slot
from desktop.assistant.conversation.form import Choice, FormEdit, FormField
from desktop.assistant.dictionary.skill import ME, MY_BOSS, SkillInput, worded


class SkillInputs(Slot):
    def checked(self, value: dict[str, Cell], place: CallScope) -> dict[str, Cell]:
        declared = place.dictionary.skill(place.arguments.name).inputs
        for name, given in value.items():
            choices = self._choices(declared[name], place, everything=True) if name in declared else {}
            if name not in declared or (choices and given not in choices):
                raise InvalidInput(tr("“{value}” is not one of the choices.").format(value=given))
        for name, each in declared.items() if value else ():
            if each.required and name not in value:
                raise InvalidInput(tr("{field} cannot be empty.").format(field=worded(each.label)))
        return value

    def shown(self, name: str, value: dict[str, Cell], place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        for key, declared in place.dictionary.skill(place.arguments.name).inputs.items():
            if key in value:
                shown = self._choices(declared, place, everything=True).get(str(value[key]), str(value[key]))
                yield self._field(key, declared).but(value=value[key], shown=shown), [Atom("input", value[key], key)]

    def blank(self, name: str, value: dict[str, Cell], place: CallScope) -> Iterator[FormField]:
        declared = place.dictionary.skill(place.arguments.name).inputs
        return (self._field(key, each) for key, each in declared.items() if value and key not in value)

    def with_choices(self, field: FormField, value: Any, place: CallScope) -> FormField:
        declared = place.dictionary.skill(place.arguments.name).inputs[field.name.removeprefix("input:")]
        offered = self._choices(declared, place, everything=False)
        return field.but(choices=tuple(Choice(value=key, label=label) for key, label in offered.items()))

    def edited(self, value: dict[str, Cell], field: FormField, edit: FormEdit, place: CallScope) -> dict[str, Any]:
        key = field.name.removeprefix("input:")
        others = {other: cell for other, cell in value.items() if other != key}
        return others if edit.value in (None, "") else others | {key: edit.value}

    def _field(self, key: str, declared: SkillInput) -> FormField:
        typed = declared.kind in ("number", "text")
        return FormField(
            name=f"input:{key}",
            label=worded(declared.label),
            widget="value" if typed else "choice",
            kind="number" if declared.kind == "number" else "text",
            required=declared.required or declared.kind == "choice",
        )

    def _choices(self, declared: SkillInput, place: CallScope, *, everything: bool) -> dict[str, str]:
        if not declared.dataset:
            return {key: worded(choice.label) for key, choice in declared.choices.items()}
        field = place.dictionary.dataset(declared.dataset).field(declared.field)
        values = field.values if everything else place.dictionary.values(declared.dataset, declared.field)
        people = {ME: tr("You"), MY_BOSS: tr("Your boss")} if declared.kind == "person" else {}
        return people | {value: field.shown_value(value) for value in sorted(values)}


class SearchWords(TextSlot):
    def checked(self, value: str, place: CallScope) -> str:
        if not value.strip():
            raise InvalidInput(tr("Say what to look for."))
        return value

    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        field = FormField(name=name, label=tr("Look for"), widget="value", value=value, shown=value, required=True)
        yield field, [Atom("text", value)]
