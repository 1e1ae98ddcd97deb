"""A stretch of a request, with everything that it could mean."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from desktop.assistant.dictionary.index import Sense
from desktop.language.lexicon import lexicon, phrase_key
from desktop.language.numerals import Numeral
from desktop.language.periods import NamedPeriod
from desktop.language.tokens import singular, words_of

MOST_RANKED = 10_000
TIME_UNITS = ("hours", "minutes", "seconds")

Kind = Literal["term", "word", "period", "number", "literal", "unknown", "pause", "stop", "nothing"]


@dataclass(eq=False)
class Mention:
    kind: Kind
    start: int
    end: int
    text: str
    senses: list[Sense] = field(default_factory=list)
    jobs: frozenset[str] = frozenset()
    period: NamedPeriod | None = None
    number: Numeral | None = None
    # Written like a name: with a capital, and not only because it opens a sentence.
    proper: bool = False
    used: bool = False

    def __bool__(self) -> bool:
        return self.kind != "nothing"

    @property
    def is_strange(self) -> bool:
        """An unknown word that is not written as a name."""
        return self.kind == "unknown" and not self.proper

    def has_role(self, *jobs: str) -> bool:
        return not self.jobs.isdisjoint(jobs)

    def has_tag(self, *marks: str) -> bool:
        return not lexicon("marks").get(phrase_key(self.text), frozenset()).isdisjoint(marks)

    def is_another_unit_than(self, heading: str) -> bool:
        """ "Hours", for a column of minutes."""
        kept = {mark for word in words_of(heading) for mark in lexicon("marks").get(phrase_key(word), ())}
        return self.has_tag(*TIME_UNITS) and not kept.isdisjoint(TIME_UNITS) and not self.has_tag(*kept)

    @property
    def plural(self) -> bool:
        return singular(self.text.lower()) != self.text.lower() or self.has_tag("several")

    @property
    def as_limit(self) -> int | None:
        """Its number, as how many to show."""
        return max(1, min(int(self.number.value), MOST_RANKED)) if self.number else None

    @property
    def is_colon(self) -> bool:
        return self.text in (":", "：")

    def meaning(self, *kinds: str) -> list[Sense]:
        return [sense for sense in self.senses if sense.kind in kinds]


# Stands where there is no mention, such as before the first. It is false, and does and means nothing.
NOTHING = Mention("nothing", 0, 0, "")


def first_of(mentions: Iterable[Mention]) -> Mention:
    return next(filter(None, mentions), NOTHING)
