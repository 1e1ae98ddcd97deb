"""Finds the sentence of the notes that each new value came from. Code does this, so a model cannot misquote."""

from collections.abc import Sequence

from connectors import Cell, Field
from desktop.approvals.draft import Part
from desktop.assistant.arguments.calls import ChangeCall
from desktop.assistant.arguments.formula import Formula
from desktop.assistant.conversation.turn import Call
from desktop.assistant.mentions import change_terms
from desktop.assistant.mentions.notes import sentences_of
from desktop.assistant.mentions.said import Said
from desktop.language.numerals import numerals_in
from desktop.language.tokens import fold, root, words_of


class NoteQuotes:
    def __init__(self, said: Said) -> None:
        self._sentences = [
            Said(each, said.dictionary, said.calendar) for each in dict.fromkeys(sentences_of(said.text))
        ]
        self._dictionary = said.dictionary

    def of(self, call: ChangeCall) -> dict[str, str]:
        dataset, quotes = self._dictionary.dataset(call.dataset), dict[str, str]()
        for name, new in call.values.items() if self._sentences else ():
            field = dataset.field(name)
            scores = [(_holds(each, field, new) * (1 + _names(each, field)), each) for each in self._sentences]
            score, best = max(scores, key=lambda each: each[0])
            quotes |= {name: best.text} if score else {}
        return quotes

    def passed_over(self, parts: Sequence[Part], calls: Sequence[Call]) -> tuple[str, ...]:
        """The first sentence to name a record that was picked has led to something too."""
        picked = {value for call in calls for each in call.arguments.get("filters", ()) for value in each["values"]}
        naming = ([each.text for each in self._sentences if _has_value(each, value)][:1] for value in picked)
        used = {sentence for part in parts for sentence in part.quotes.values()}.union(*naming)
        return tuple(each.text for each in self._sentences if each.text not in used)


def _holds(sentence: Said, field: Field, new: Cell | Formula) -> float:
    """From 0, for a sentence that has nothing of the value, to 1."""
    numbers = [each.value for each in numerals_in(sentence.folded)]
    if isinstance(new, Formula):
        sizes = {round(abs(new.by) * scale, 9) for scale in (1, 100, 1 / 7)}
        return bool(new.by and (not sizes.isdisjoint(numbers) or change_terms.lengths(sentence)))
    if new is None:
        return _names(sentence, field)
    if field.kind == "date":
        return str(new) in map(str, change_terms.days_named(sentence).values())
    if field.kind == "number":
        return new in numbers or round(float(new) * 100, 9) in numbers
    if _has_value(sentence, new):
        return 1
    ours, theirs = ({root(word) for word in words_of(text)} for text in (str(new), sentence.text))
    shared = len(ours & theirs) / max(len(ours), 1)
    return shared if shared >= 0.5 else 0


def _has_value(sentence: Said, value: Cell) -> bool:
    return sentence.has(fold(str(value))) or any(
        each.value == value for name in sentence.names for each in name.holders
    )


def _names(sentence: Said, field: Field) -> bool:
    return any(sense.field == field.name for _, each in sentence.terms for sense in each.meaning("field"))
