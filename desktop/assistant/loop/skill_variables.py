"""What a skill's placeholders stand for: `{traveller}` an input, `{staff.department}` a field of a step's record."""

import re
from typing import Any

from connectors import Cell, Dataset
from desktop.assistant.conversation.answer import Figure
from desktop.assistant.conversation.turn import Turn
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.skill import ME, Skill, worded
from desktop.assistant.dictionary.suggestions import breakdowns
from desktop.language import formatting

# `{amount|order.amount}` is the first of the two that has a value.
PLACEHOLDER = re.compile(r"\{([\w.|]+)\}")


class Variables:
    def __init__(self, skill: Skill, inputs: dict[str, Any], turn: Turn, dictionary: Dictionary) -> None:
        self._skill, self._turn, self._dictionary = skill, turn, dictionary
        self._results = {result.call.step: result for result in turn.results if result.call.step}
        self._inputs: dict[str, Cell] = dict(inputs)
        for step in skill.steps:
            self._inputs |= {
                name: self.value(f"{step.name}.{field}")
                for name, field in step.sets.items()
                if step.name in self._results
            }

    def given(self, name: str) -> Cell:
        return self._inputs.get(name)

    def found(self, step: str) -> int:
        """How many records a step found, or for a search, how many lines answer it."""
        result = self._results[step]
        rows = [each.rows for each in self._turn.evidence if each.id in result.evidence]
        return rows[0] if rows else len(result.answer.headline)

    def value(self, reference: str) -> Cell:
        return next((value for name in reference.split("|") if (value := self._value(name)) is not None), None)

    def text(self, reference: str) -> str:
        name = next((name for name in reference.split("|") if self._value(name) is not None), reference)
        step, _, field = name.partition(".")
        declared, value = self._skill.inputs.get(name), self._value(name)
        if declared and declared.kind == "choice" and value in declared.choices:
            return worded(declared.choices[str(value)].label)
        dataset = (
            self._dictionary.dataset(declared.dataset) if declared and declared.dataset else self._dataset_of(step)
        )
        return formatting.cell(dataset.find(declared.field if declared else field) if dataset else None, value)

    def figure(self, reference: str) -> Figure | None:
        step, _, field = reference.partition(".")
        result, dataset = self._results.get(step), self._dataset_of(step)
        described = dataset.find(field) if dataset else None
        figures = result.answer.figures if result else ()
        return next(
            (each for each in figures if field == "figure" or (described and each.label == described.shown)), None
        )

    def _value(self, name: str) -> Cell:
        step, _, field = name.partition(".")
        if not field:
            value = ME if name == "me" else self._inputs.get(name)
            return self._dictionary.person.name if value == ME else value
        if step == "request":
            return self._breakdown()
        if field == "figure":
            return figure.value if (figure := self.figure(name)) else None
        result = self._results.get(step)
        records = [
            record for each in self._turn.evidence if result and each.id in result.evidence for record in each.records
        ]
        return records[0].get(field) if records else None

    def _dataset_of(self, step: str) -> Dataset | None:
        name = self._results[step].call.arguments.get("dataset") if step in self._results else None
        return self._dictionary.dataset(name) if name else None

    def _breakdown(self) -> str | None:
        """`{request.breakdown}`: the most telling field that the request's own query has not fixed."""
        call = next((each.call.arguments for each in self._turn.results if "measures" in each.call.arguments), None)
        if call is None:
            return None
        fixed = {item["field"] for item in call["filters"]}
        return next(
            (field.name for field in breakdowns(call["dataset"], self._dictionary) if field.name not in fixed), None
        )
