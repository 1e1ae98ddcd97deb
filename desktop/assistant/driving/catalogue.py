"""The datasets as a model is told of them. Where all would not fit, those that the request is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from connectors import Field
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.index import Fit, Sense
from desktop.assistant.reader.request import Request

VALUES_TOLD = 12
# A request that spans systems is seldom about more datasets than this.
MOST_RELEVANT = 4
# Beyond this many, the rest would bury the request even in a window that has room for them.
MOST_DESCRIBED = 40


@dataclass(frozen=True)
class Detail:
    """How much is told. None is all."""

    only_relevant: bool = False
    values: bool = True
    fields: int | None = None
    other_names: int = 40


class Catalogue:
    """`in_use` names the datasets that the turn is known to be about."""

    def __init__(self, dictionary: Dictionary, request: Request, in_use: Sequence[str]) -> None:
        self._dictionary, self._request = dictionary, request
        self._names = [name for name, index in dictionary.indexes.items() if not index.dataset.sends_messages]
        self._in_use = [name for name in dict.fromkeys(in_use) if name in self._names]

    def text(self, detail: Detail) -> str:
        if detail.only_relevant or len(self._names) > MOST_DESCRIBED:
            lines = [self._line(name, detail) for name in self._relevant]
            others = [name for name in self._ranked if name not in self._relevant]
            unnamed = len(others) - detail.other_names
            named = [*others[: detail.other_names], *([f"{unnamed} more"] if unnamed > 0 else [])]
            lines += [f"Not described here: {', '.join(named)}"] if others else []
        else:
            lines = [self._line(name, detail) for name in self._names]
        skills = [f"{name}: {skill.when}" for name, skill in self._dictionary.skills.items()]
        return "\n".join([*lines, *(["", "Skills:", *skills] if skills else [])])

    @cached_property
    def _weights(self) -> dict[str, dict[int, int]]:
        """For each dataset: how surely it knows each of the request's words."""
        weights: dict[str, dict[int, int]] = {name: {} for name in self._names}
        for name, known in weights.items():
            for span, senses in self._request.terms(self._dictionary.indexes[name]).items():
                for place in range(*span):
                    known[place] = max(known.get(place, 0), *map(_weight, senses))
        return weights

    @cached_property
    def _ranked(self) -> list[str]:
        """Of those that the request says nothing for, the fuller first."""
        indexes = self._dictionary.indexes
        return sorted(self._names, key=lambda name: (-sum(self._weights[name].values()), -indexes[name].dataset.rows))

    @cached_property
    def _relevant(self) -> list[str]:
        """Each further one explains words that the earlier ones do not, so a second system is not crowded out."""
        chosen = list(self._in_use)

        def gain(name: str) -> int:
            return sum(
                max(0, weight - max((self._weights[each].get(place, 0) for each in chosen), default=0))
                for place, weight in self._weights[name].items()
            )

        while len(chosen) < MOST_RELEVANT and self._names and (gain(best := max(self._ranked, key=gain)) or not chosen):
            chosen.append(best)
        return chosen

    def _line(self, name: str, detail: Detail) -> str:
        index = self._dictionary.indexes[name]
        dataset, offered = index.dataset, index.offered_fields
        if detail.fields is not None and len(offered) > detail.fields:
            named = {
                sense.field
                for senses in self._request.terms(index).values()
                for sense in senses
                if sense.fit > Fit.PART
            }
            usual = {dataset.key, dataset.name_field, dataset.date_field, dataset.main_measure, dataset.owner_field}

            def rank(field: Field) -> tuple[bool, ...]:
                says_little = field.kind == "text" and (field.role == "identifier" or not field.values)
                return field.name not in usual, field.name not in named, says_little, bool(field.link)

            offered = sorted(offered, key=rank)[: detail.fields]
        parts = [self._field(field, name, values=detail.values) for field in offered]
        parts += [f"{metric.label} (measure)" for metric in dataset.metrics]
        parts += [f"{len(index.offered_fields) - len(offered)} more"] if offered is not index.offered_fields else []
        facts = [
            *([f"in {dataset.source}"] if self._spans_systems else []),
            f"key {dataset.key}",
            *([f"usual date {dataset.date_field}"] if dataset.date_field else []),
            *dataset.operations,
        ]
        facts += [
            f"unless asked otherwise, only {each.filter.field} = {'|'.join(map(str, each.filter.values))}"
            for each in dataset.usual_filters
        ]
        return f"{name} [{', '.join(facts)}]: {'; '.join(parts)}"

    @cached_property
    def _spans_systems(self) -> bool:
        return len({self._dictionary.indexes[name].connection for name in self._names}) > 1

    def _field(self, field: Field, dataset: str, *, values: bool) -> str:
        if field.kind != "text":
            facts = [
                "defined measure: sum" if field.defined else field.kind,
                "fraction" if field.unit == "%" else "",
                "has a target" if field.target else "",
            ]
            return f"{field.name} ({', '.join(filter(None, facts))})"
        if values and field.role == "dimension" and 0 < len(field.values) <= VALUES_TOLD and field.all_values_listed:
            return f"{field.name} ({'|'.join(self._dictionary.values(dataset, field.name))})"
        return field.name


def _weight(sense: Sense) -> int:
    """A dataset's own name says more than a field that many have."""
    return sense.fit * (2 if sense.kind == "records" else 1)
