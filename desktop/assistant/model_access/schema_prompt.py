"""The datasets as a model is told of them. Where all would not fit, those that the request is about."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from connectors import Field, tr
from desktop.assistant.dictionary.index import Fit, Sense
from desktop.assistant.mentions.finder import Request
from desktop.assistant.statements.schema import Schema
from desktop.assistant.statements.table_lines import facts_of, stated_fields, table_line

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
    # Dates, definitions and usual conditions, which a small model would add to every statement.
    facts: bool = True


class SchemaPrompt:
    """`in_use` names the datasets that the turn is known to be about. `discreet` is for a hosted model."""

    def __init__(self, schema: Schema, request: Request, in_use: Sequence[str], *, discreet: bool) -> None:
        self._discreet = discreet
        self._schema, self._dictionary, self._request = schema, schema.dictionary, request
        self._names = list(schema.tables)
        self._in_use = [name for name in dict.fromkeys(in_use) if name in self._names]

    def text(self, detail: Detail) -> str:
        listed = set[object]() if detail.values else None
        if not (detail.only_relevant or len(self._names) > MOST_DESCRIBED):
            return "\n".join(self._line(name, detail, listed) for name in self._names)
        others = [name for name in self._ranked if name not in self._relevant]
        unnamed = len(others) - detail.other_names
        named = [*others[: detail.other_names], *([f"{unnamed} more"] if unnamed > 0 else [])]
        rest = [f"Not described here: {', '.join(named)}"] if others else []
        return "\n".join([*(self._line(name, detail, listed) for name in self._relevant), *rest])

    def hides_what_may_matter(self, detail: Detail) -> bool:
        """Fields are left out, and the request has words that those which are told do not account for."""
        cut = any(
            len(self._told(name, detail)) < len(stated_fields(self._schema.tables[name])) for name in self._relevant
        )
        known = {place for name in self._relevant for place, weight in self._weights[name].items() if weight > Fit.PART}
        words = (place for place, token in enumerate(self._request.tokens) if token.kind == "word")
        return cut and any(self._request.is_unusual(range(at, at + 1)) and at not in known for at in words)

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

    def _line(self, name: str, detail: Detail, listed: set[object] | None) -> str:
        dataset = self._schema.tables[name]
        system = [f"in {dataset.source}"] if self._spans_systems else []
        facts = [*system, *facts_of(dataset)] if detail.facts else []
        return table_line(self._schema, name, self._told(name, detail), listed, facts, discreet=self._discreet)

    def _told(self, name: str, detail: Detail) -> list[Field]:
        dataset = self._schema.tables[name]
        fields = stated_fields(dataset)
        if detail.fields is None or len(fields) <= detail.fields:
            return fields
        terms = self._request.terms(self._dictionary.indexes[name])
        named = {sense.field for senses in terms.values() for sense in senses if sense.fit > Fit.PART}
        usual = {dataset.key, dataset.name_field, dataset.date_field, dataset.main_measure, dataset.owner_field}
        usual |= {relation.field for relation in dataset.relations}

        def rank(field: Field) -> tuple[bool, ...]:
            says_little = field.kind == "text" and (field.role == "identifier" or not field.values)
            return field.name not in named, field.name not in usual, says_little

        return sorted(fields, key=rank)[: detail.fields]

    @cached_property
    def _spans_systems(self) -> bool:
        return len(set(map(self._schema.system, self._names))) > 1


def too_wide() -> str:
    return tr("The data has more fields than the model can read at once, so it may have missed the one that you mean.")


def _weight(sense: Sense) -> int:
    """A dataset's own name says more than a field that many have."""
    return sense.fit * (2 if sense.kind == "records" else 1)
