"""Completes the business name that is being typed, from what this person may see."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from connectors import Term, tr
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.language.lexicon import lexicon
from desktop.language.tokens import WORD, fold, is_chinese

MOST_OFFERED = 6
LONGEST_COMPLETION = 80
_MOST_LOOKED_AT = 400


@dataclass(frozen=True)
class Completion:
    # The end of the text, which `name` takes the place of.
    typed: str
    name: str
    # What it is: a region, a figure.
    kind: str


class _Entry(NamedTuple):
    """`key` is the name from one of its words on. `rank` puts whole names, figures and common values first."""

    key: str
    rank: tuple[bool, int]
    name: str
    dataset: str = ""
    field: str = ""
    value: str | None = None


class Completer:
    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self._entries = sorted(self._all_entries(), key=lambda entry: entry.key)
        self._keys = [entry.key for entry in self._entries]
        self._visible: dict[tuple[str, str], frozenset[str]] = {}

    def complete(self, text: str) -> list[Completion]:
        """For the text before the cursor. The longest ending that begins a name decides."""
        for typed in _endings(text[-LONGEST_COMPLETION:]):
            key = fold(typed)
            first, last = (bisect_left(self._keys, end) for end in (key, f"{key}\U0010ffff"))
            nearby = self._entries[first : min(last, first + _MOST_LOOKED_AT)]
            found: dict[str, _Entry] = {}
            for entry in filter(self._may_see, sorted(nearby, key=lambda entry: entry.rank)):
                found.setdefault(fold(entry.name), entry)
            if key in found:
                return []
            if found:
                return [Completion(typed, each.name, self._kind(each)) for each in islice(found.values(), MOST_OFFERED)]
        return []

    def _all_entries(self) -> Iterator[_Entry]:
        for name, index in self.dictionary.indexes.items():
            for metric in index.dataset.metrics:
                yield from _entries(_names(metric), 0, name)
            for field in index.offered_fields:
                yield from _entries(_names(field), 0, name, field.name)
                for place, value in enumerate(field.values if field.role != "text" else (), 1):
                    term = field.value_terms.get(value)
                    yield from _entries(_names(term) if term else (value,), place, name, field.name, value)
            for own in self.dictionary.glossary.synonyms:
                if own.dataset == index.dataset.name and own.field in index.fields:
                    yield from _entries((own.word,), 0, name, own.field)

    def _may_see(self, entry: _Entry) -> bool:
        if entry.value is None:
            return True
        if (place := (entry.dataset, entry.field)) not in self._visible:
            self._visible[place] = frozenset(self.dictionary.values(*place))
        return entry.value in self._visible[place]

    def _kind(self, entry: _Entry) -> str:
        field = self.dictionary.dataset(entry.dataset).find(entry.field)
        if field and (entry.value is not None or entry.name not in field.wordings):
            return field.shown
        return tr("Column") if field and field.role != "measure" else tr("Figure")


def _names(term: Term) -> tuple[str, ...]:
    return (term.label, *term.translations.values())


def _entries(
    names: tuple[str, ...], place: int, dataset: str, field: str = "", value: str | None = None
) -> Iterator[_Entry]:
    for name in (" ".join(each.split()) for each in names if len(each) <= LONGEST_COMPLETION):
        folded = fold(name)
        for start in dict.fromkeys((0, *(word.start() for word in islice(WORD.finditer(folded), 4)))):
            yield _Entry(folded[start:], (start > 0, place), name, dataset, field, value)


def _endings(text: str) -> Iterator[str]:
    """Longest first. Chinese has no spaces, so there a name may begin at any character."""
    folded = fold(text)
    for start, character in enumerate(folded):
        before, ending = folded[start - 1 : start] if start else "", folded[start:]
        begins = is_chinese(character) or is_chinese(before) or not before.isalnum()
        long_enough = len(ending.strip()) > 1 or is_chinese(character)
        if begins and character.isalnum() and long_enough and not ending.isdigit() and ending.strip() not in lexicon():
            yield text[start:]
