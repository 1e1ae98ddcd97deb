"""The marks on a model's change: each new value is traced to the request, and so is each step up or down."""

import math
from collections.abc import Collection
from functools import cached_property

from connectors import Cell, Field, Period, tr
from desktop.assistant.arguments.calls import ChangeCall, MessageCall
from desktop.assistant.arguments.formula import Formula
from desktop.assistant.arguments.row_source import columns_of
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.arguments.understanding import Claim
from desktop.assistant.dictionary import record_kinds
from desktop.assistant.gate.grounding import Grounding
from desktop.assistant.mentions import change_names, change_terms
from desktop.assistant.mentions.notes import sentences_of
from desktop.assistant.mentions.said import Name
from desktop.language.calendar import DAY, MONTHS_IN
from desktop.language.numerals import Numeral, numerals_in
from desktop.language.periods import NamedPeriod
from desktop.language.placeholders import filled_in
from desktop.language.tokens import fold

_DAYS_IN = {"day": 1, "week": 7}


class ChangeGrounding(Grounding):
    def objection(self, atom: Atom, call: ChangeCall | MessageCall) -> Claim | None:
        """What holds whatever else vouches for it, as against a number that the request may mean in another way."""
        if atom.kind == "every":
            meant = any(each.has_tag("quantifier") or each.has_role("each") for each in self._said.words)
            return Claim("said") if meant else Claim("guessed", hint=tr("The request does not ask for every record."))
        if atom.kind == "op" and isinstance(call, ChangeCall) and call.op == "create" and call.each:
            asked = change_terms.names_records(self._said, call.dataset) or sentences_of(self._said.text)
            return None if asked else Claim("guessed", hint=tr("The model chose this."))
        if atom.kind != "set" or not isinstance(call, ChangeCall):
            return None
        field = self._said.dictionary.dataset(call.dataset).field(str(atom.name))
        picked = {value for each in call.filters for value in each.values if each.op == "is"}
        if (
            call.each
            and isinstance(atom.value, str)
            and atom.value in picked
            and record_kinds.holds_people(field, self._said.dictionary.dataset(call.dataset))
        ):
            named = [each for each in self._names_in if any(holder.value == atom.value for holder in each.holders)]
            if len(named) == 1 and not change_names.is_possessive(named[0], self._said):
                return Claim("guessed", hint=tr("This name also picks the records."))
        hint = self._against_step(atom.value, field) if isinstance(atom.value, Formula) else ""
        if call.op == "update" and isinstance(atom.value, int | float | str):
            hint = self._against_value(atom.value, field)
        return Claim("guessed", hint=hint) if hint else None

    def of_a_change(
        self, atom: Atom, call: ChangeCall | MessageCall, known: Collection[Atom], usual: Collection[Atom]
    ) -> Claim | None:
        """None where this has no view."""
        said = self._said
        if atom.kind == "set" and isinstance(call, ChangeCall):
            field = said.dictionary.dataset(call.dataset).field(str(atom.name))
            if isinstance(atom.value, Formula):
                return self._formula(atom.value, field, call)
            return self._cell(atom.value, field, call)  # type: ignore[arg-type]
        if atom.op == "is" and isinstance(atom.value, str) and (claim := self._by_first_name(atom.value)):
            return claim
        if atom.op in ("at_most", "below") and atom.value in (str(self._today), str(self._today - DAY)):
            return Claim("default", hint=tr("Counted from today."))
        if atom.kind == "op":
            return Claim("default") if atom.value != "delete" else None
        if atom.kind == "addressing":
            to_owners = change_terms.has_word(said, "colleague") or self._names(atom.name)
            return Claim("default" if bool(atom.value) == bool(to_owners) or not atom.op else "guessed")
        return None if atom.kind in ("to", "text", "through") else self.trace(atom, known, usual)

    def _by_first_name(self, value: Cell) -> Claim | None:
        """Where nobody else in the data has it."""
        names = (name for name in self._names_in if {each.value for each in name.holders} == {value})
        return next((Claim("said", hint=tr("From “{words}”").format(words=name.text)) for name in names), None)

    def _formula(self, formula: Formula, field: Field, call: ChangeCall) -> Claim:
        if formula.by and not self._is_said_step(formula, field):
            return Claim("guessed", hint=tr("The request does not say this in so many words."))
        start = next((each for each in columns_of(call, self._said.dictionary) if each.name == formula.start), None)
        if not (start and start.table) or self._names(start.field.name):
            return Claim("said")
        carried_over = call.op == "create" and not formula.by and field.kind == "text"
        return Claim("default") if carried_over else Claim("guessed", hint=tr("The model chose this."))

    def _is_said_step(self, formula: Formula, field: Field) -> bool:
        if field.kind == "date":
            return any(is_as_long(formula, each) for each in change_terms.lengths(self._said))
        size = abs(formula.by)
        if formula.step == "percent":
            # 八五折 is 85% of the price.
            rest = [(1 - size) * scale for scale in (10, 100)] if "折" in self._said.text else []
            return any(math.isclose(each.value, size) and each.percent for each in self._numerals) or any(
                math.isclose(each.value, number) for each in self._numerals for number in rest
            )
        return any(not each.percent or field.unit == "%" for each in self._numerals_for(size))

    def _against_step(self, formula: Formula, field: Field) -> str:
        if not formula.by:
            return ""
        numerals = list(self._numerals_for(formula.by)) if field.kind == "number" else []
        if numerals and all(change_terms.is_a_target(each, self._said) for each in numerals):
            return tr("The request may give the new value itself.")
        if field.unit == "%" and any(each.percent for each in numerals):
            return tr("This could mean {size} points, or {share} of the present value.").format(
                size=(size := f"{abs(formula.by) * 100:g}"), share=f"{size}%"
            )
        if math.copysign(1, formula.by) not in change_terms.directions(self._said):
            return tr("The request may mean the other way.")
        return ""

    def _against_value(self, value: Cell, field: Field) -> str:
        said, moves = self._said, change_terms.directions(self._said)
        if field.kind == "number":
            numerals: list[Numeral] = list(self._numerals_for(value))
            steps = [
                each.percent > (field.unit == "%") or (moves and not change_terms.is_a_target(each, said))
                for each in numerals
            ]
            return tr("The request may mean a step from the present value.") if steps and all(steps) else ""
        if field.kind == "text":
            return self._against_name(str(value), field)
        counted = [words for words, day in change_terms.days_named(said).items() if str(day) == value]
        if field.kind == "date" and counted and all(words.endswith(" from today") for words in counted):
            return (
                ""
                if change_terms.has_word(said, "from_today")
                else tr("Counted from today, and not from the present date.")
            )
        return ""

    def _against_name(self, value: str, field: Field) -> str:
        names = [name for name in self._names_in if any(each.value == value for each in name.holders)]
        if names and all(change_names.is_possessive(each, self._said) for each in names):
            return tr("The request may mean the other way.")
        elsewhere = names and field.role == "identifier" and field.values and value not in field.values
        return tr("This is a value of another field.") if elsewhere else ""

    @cached_property
    def _names_in(self) -> list[Name]:
        return change_names.names_in(self._said)

    def _cell(self, value: Cell, field: Field, call: ChangeCall) -> Claim | None:
        if value is None:
            return Claim("said") if self._said.doing("delete", "empty") else None
        if field.kind == "date":
            days = {str(day) for day in change_terms.days_named(self._said).values()}
            today = call.op == "create" and value == str(self._today) and not record_kinds.is_due(field)
            return Claim("said") if value in days else Claim("default") if today else None
        if not isinstance(value, str):
            return Claim("said") if any(self._numerals_for(value)) else None
        if claim := self._text(field.name, value) or self._by_first_name(value):
            return claim
        dataset, person = self._said.dictionary.dataset(call.dataset), self._said.dictionary.person
        if call.op == "create" and field.name == dataset.owner_field and value in (person.name, dataset.signed_in_as):
            return Claim("default")
        if call.op != "create" or not record_kinds.is_free_text(field, dataset):
            return None
        # The words of a task are the model's to choose, but not its numbers.
        own = filled_in(fold(value), lambda _: "")
        return (
            Claim("default")
            if all(
                own[each.start : each.end] in self._said.folded
                for each in numerals_in(own)
                if own[each.start].isdigit()
            )
            else None
        )

    @cached_property
    def _stretches(self) -> list[Period]:
        return [*Grounding(self._said)._stretches, *filter(None, (each.upcoming for each in self._said.periods))]


def is_as_long(formula: Formula, named: NamedPeriod) -> bool:
    count, grain = named.length or (0, "day")
    if formula.step in _DAYS_IN and grain in _DAYS_IN:
        return abs(formula.by) * _DAYS_IN[formula.step] == count * _DAYS_IN[grain]
    return formula.step == "month" and grain in MONTHS_IN and abs(formula.by) == count * MONTHS_IN[grain]
