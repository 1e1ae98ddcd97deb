"""What a request says that its changes and mails leave out."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from connectors import Period
from desktop.assistant.arguments.addressees import person_field
from desktop.assistant.arguments.calls import ChangeCall, MessageCall
from desktop.assistant.arguments.formula import Formula
from desktop.assistant.arguments.row_source import source_of
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.dictionary import record_kinds
from desktop.assistant.dictionary.outboxes import address_field
from desktop.assistant.gate.change_grounding import ChangeGrounding, is_as_long
from desktop.assistant.mentions import change_terms
from desktop.assistant.mentions.notes import sentences_of
from desktop.language.concepts import wordings
from desktop.language.numerals import Numeral
from desktop.language.periods import NamedPeriod
from desktop.language.tokens import fold, key_of

_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class ChangeOmissions(ChangeGrounding):
    def unused_by(self, atoms: Collection[Atom], calls: Sequence[ChangeCall | MessageCall]) -> tuple[str, ...]:
        """Also a mail, or a kind of record to create, that the request speaks of and no call makes."""
        steps = [atom.value for atom in atoms if isinstance(atom.value, Formula) and atom.value.by]
        sizes = {size for each in steps for size in _sizes(each)}
        said, rest = self._said, [atom for atom in atoms if not isinstance(atom.value, Formula)]
        self._steps = steps
        words = list(super().unused([*rest, *(Atom("constant", size) for size in sizes)]))
        written = " ".join(fold(str(atom.value)) for atom in rest if atom.kind in ("set", "text"))
        if said.dictionary.outboxes and not any(isinstance(call, MessageCall) for call in calls):
            mailing = (each for each in said.doing("send") if not each.has_tag("not_a_mail"))
            words += [
                each.text
                for each in mailing
                if change_terms.is_about_mail(each.text) and not self._is_a_field(each.start)
            ]
        touched = {atom.value for atom in atoms if atom.kind == "dataset"}
        for table, each in said.terms:
            dataset = said.dictionary.dataset(table)
            undone = table not in touched and dataset.operations and record_kinds.is_for_things_to_do(dataset)
            words += [each.text] if undone and each.meaning("records") and fold(each.text) not in written else []
        words += self._names_passed_over(rest, written, selects=any(map(source_of, calls)))
        return tuple(dict.fromkeys([*words, *self._fields_passed_over(atoms, calls), *self._unsought(rest, calls)]))

    def _unsought(self, atoms: Collection[Atom], calls: Sequence[ChangeCall | MessageCall]) -> list[str]:
        """A word that no list of values has may be a condition on the records' free text."""
        said, sources = self._said, [self._said.dictionary.dataset(name) for name in map(source_of, calls) if name]
        searchable = any(field.role == "text" for each in sources for field in each.stored_fields)
        sought = " ".join(fold(str(atom.value)) for atom in atoms)
        named = any(atom.op == "is" and atom.name in (each.key, each.name_field) for atom in atoms for each in sources)
        moving = (*wordings("changes", "more"), *wordings("changes", "less"), *wordings("changes", "past"))
        open_ = searchable and not (named or sentences_of(said.text))
        return [each for each in said.unknown_words if open_ and fold(each) not in moving and fold(each) not in sought]

    def _names_passed_over(self, atoms: Collection[Atom], written: str, *, selects: bool) -> list[str]:
        """A stage or a region that is only mentioned in a mail's text has picked no record."""
        values, fields = {atom.value for atom in atoms}, self._said.dictionary.indexes
        found = []
        for name in (each for each in self._names_in if values.isdisjoint(holder.value for holder in each.holders)):
            is_a_kind = all(fields[each.table].fields[each.field].role == "dimension" for each in name.holders)
            mentioned = fold(name.text) in written and not (selects and is_a_kind)
            plain = name in self._said.names and (len({each.value for each in name.holders}) > 1 or not is_a_kind)
            found += [] if mentioned or plain else [name.text]
        return found

    def _fields_passed_over(self, atoms: Collection[Atom], calls: Sequence[ChangeCall | MessageCall]) -> list[str]:
        """The words for fields that no call reads, sets or fills into a mail."""
        said, used = (
            self._said,
            key_of(" ".join(f"{atom.name} {atom.value}" for atom in atoms if atom.kind != "dataset")),
        )
        used += key_of(" ".join(f"{call.rows} {getattr(call, 'to', '')}" for call in calls))
        for index in said.dictionary.indexes.values() if any(isinstance(call, MessageCall) for call in calls) else ():
            used += " ".join(
                key_of(each.name) for each in (person_field(index.dataset), address_field(index.dataset)) if each
            )
        touched = {source_of(call) for call in calls} | {getattr(call, "dataset", "") for call in calls}
        spans: dict[tuple[int, int], bool] = {}
        for table, each in said.terms:
            fields = said.dictionary.indexes[table].fields
            named = [fields[sense.field] for sense in each.meaning("field")]
            names = [field.link.field if field.link else field.name for field in named]
            other = len(names) < len(each.senses) or key_of(each.text) in used
            covered = other or any(key_of(name) in used for name in names)
            if covered or (table in touched):
                spans[each.start, each.end] = spans.get((each.start, each.end), False) or covered
        return [
            said.text[a:b]
            for (a, b), covered in spans.items()
            if not covered and not any(c and x <= a and b <= y for (x, y), c in spans.items())
        ]

    def _is_a_field(self, start: int) -> bool:
        return any(
            each.start == start and each.meaning("field") for _, each in self._said.terms
        ) and not self._said.doing("each")

    def _uses_period(self, named: NamedPeriod, periods: Sequence[Period], values: Sequence[object]) -> bool:
        meant = [named.period, *filter(None, [named.upcoming])]
        if any(str(day) in values for each in meant for day in (each.start, each.end)):
            return True
        written = self._said.folded[named.start : named.end]
        if any(is_as_long(step, named) for step in self._steps) or any(written in fold(str(each)) for each in values):
            return True
        return any(
            super(ChangeOmissions, self)._uses_period(replace(named, period=each), periods, values) for each in meant
        )

    def _uses_number(
        self, numeral: Numeral, periods: Sequence[Period], values: Sequence[object], *, loosely: bool = True
    ) -> bool:
        """A length of time may have become a date, or a step."""
        days = [Period.from_iso(f"{each}/{each}") for each in values if _DAY.fullmatch(str(each))]
        return super()._uses_number(numeral, [*periods, *days], values, loosely=loosely)


def _sizes(formula: Formula) -> set[float]:
    size = abs(formula.by)
    others = {"day": size / 7, "week": size * 7, "month": size / 12, "percent": (1 - size) * 10}
    return {size, others.get(formula.step, size)}
