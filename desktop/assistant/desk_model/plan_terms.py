"""The numbers, days and lengths of time in a request, as a plan writes them. Each picks records or is a value."""

from collections.abc import Collection
from datetime import date
from functools import cached_property

from connectors import Field, Period
from connectors.engine.duck import literal
from desktop.assistant.mentions import change_terms
from desktop.assistant.mentions.notes import sentences_of
from desktop.assistant.mentions.said import Said
from desktop.assistant.statements.table_lines import period_sql
from desktop.language.calendar import MONTHS_IN
from desktop.language.numerals import Numeral
from desktop.language.periods import NamedPeriod

_SIGNS = {"above": ">", "at_least": ">=", "or_more": ">=", "below": "<", "at_most": "<=", "or_less": "<="}
_NEXT_TO = 3


class PlanTerms:
    def __init__(self, said: Said) -> None:
        self.said, self.today = said, literal(str(said.calendar.today))
        self._lengths, self._are_notes = change_terms.lengths(said), bool(sentences_of(said.text))
        self._numbers = [n for n in said.numbers if not any(each.start <= n.start < each.end for each in self._lengths)]

    @cached_property
    def bounds(self) -> list[tuple[str, Numeral]]:
        cues = [
            (each, _SIGNS[job]) for each in self.said.words for job in each.jobs & _SIGNS.keys() if each.text != "+"
        ]
        return [
            (sign, number)
            for number in self._numbers
            for sign in [sign for cue, sign in cues if _are_adjacent(cue.start, cue.end, number, sign)][:1]
        ]

    @cached_property
    def amounts(self) -> list[Numeral]:
        """Not a count, as in "one task" or "3 accounts"."""
        bounds, text = [number for _, number in self.bounds], self.said.folded
        counting = {each.start - 1 for _, each in self.said.terms if each.meaning("records")}
        counted = (each for each in self._numbers if each not in bounds and each.end not in counting)
        return [each for each in counted if each.value > 1 or any(map(str.isdigit, text[each.start : each.end]))]

    @cached_property
    def signs(self) -> list[str]:
        ways = change_terms.directions(self.said) or {1, -1}
        return [sign for way, sign in ((1, "+"), (-1, "-")) if way in ways]

    @property
    def has_steps(self) -> bool:
        steps = [each for each in self.amounts if not change_terms.is_a_target(each, self.said)]
        return bool(change_terms.directions(self.said) and (steps or self.steps_in_time)) and not self._are_notes

    def written(self, number: Numeral, field: Field) -> str:
        """Empty where the number cannot be one of this field."""
        if field.unit == "%":
            size = abs(number.value) * (100 if number.percent else 1)
            return f"{size:g}%" if size <= 100 else ""
        return "" if number.percent else f"{abs(number.value):.15g}"

    def as_a_value(self, number: Numeral, field: Field) -> str:
        is_a_step = change_terms.directions(self.said) and not change_terms.is_a_target(number, self.said)
        return "" if is_a_step and not self._are_notes else self.written(number, field)

    def as_a_step(self, number: Numeral, field: Field) -> str:
        if change_terms.is_a_target(number, self.said) and number.percent <= (field.unit == "%"):
            return ""
        if self.said.text.startswith("折", number.end):  # 八五折 is 15% off, and 九折 10%.
            return f"{100 - number.value * (10 if number.value < 10 else 1):g}%"
        return f"{abs(number.value) * 100:g}%" if number.percent else self.written(number, field)

    @cached_property
    def steps_in_time(self) -> list[str]:
        steps = (each for each in self._lengths if not change_terms.picks_records(each, self.said))
        return [_length(each) for each in steps if not change_terms.counts_from_today(each, self.said)]

    @cached_property
    def tests_in_time(self) -> list[list[str]]:
        """For each thing that the request says of when, the tests that it could mean."""
        lengths = [_length(each) for each in self._lengths if change_terms.picks_records(each, self.said)]
        found = [
            [f"< current_date - {each}", f">= current_date - {each}", f"BETWEEN current_date AND current_date + {each}"]
            for each in lengths
        ]
        is_past = change_terms.has_word(self.said, "past") and not (found or self.stretches)
        return [] if self._are_notes else [*found, *[["< current_date"]] * is_past]

    @cached_property
    def days(self) -> list[str]:
        return [literal(str(day)) for day in dict.fromkeys(self._days.values())]

    def days_beside(self, words: Collection[str]) -> list[str]:
        """In notes, the days in a sentence that has one of some words."""
        sentences = [each for each in sentences_of(self.said.text) if any(word in each for word in words)]
        named = (change_terms.days_named(Said(each, self.said.dictionary, self.said.calendar)) for each in sentences)
        return [literal(str(day)) for days in named for day in days.values() if literal(str(day)) in self.days]

    @cached_property
    def stretches(self) -> list[Period]:
        return [] if self._are_notes else list(self._stretches.values())

    def told(self) -> list[str]:
        days = {words: Period(start=day, end=day) for words, day in self._days.items()}
        return [
            f'"{words}" is {period_sql(each).removeprefix("= ")}' for words, each in (self._stretches | days).items()
        ]

    @cached_property
    def _days(self) -> dict[str, date]:
        said = self.said
        counted = [
            said.text[each.start : each.end] for each in self._lengths if change_terms.counts_from_today(each, said)
        ]
        found = change_terms.days_named(said)
        kept = {words: day for words, day in found.items() if words.removesuffix(" from today") in (words, *counted)}
        return {words: day for words, day in kept.items() if not (counted and day == said.calendar.today)}

    @cached_property
    def _stretches(self) -> dict[str, Period]:
        said = self.said
        found = {
            said.text[each.start : each.end]: change_terms.nearest(each, said.calendar.today)
            for each in said.periods
            if not each.length
        }
        return {words: each for words, each in found.items() if not any(day.endswith(words) for day in self._days)}


def _are_adjacent(start: int, end: int, number: Numeral, sign: str) -> bool:
    return 0 <= number.start - end <= _NEXT_TO or (0 <= start - number.end <= 1 and "=" in sign)


def _length(named: NamedPeriod) -> str:
    count, grain = named.length or (0, "day")
    return f"{count * MONTHS_IN[grain]} months" if grain in MONTHS_IN else f"{count} {grain}s"
