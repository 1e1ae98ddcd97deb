"""One dataset as a BI system has it, with its measures put before its raw columns."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.bi.columns import BiColumn, is_ratio
from connectors.contract.description import Dataset, Field
from connectors.inference import vocabulary

Item = TypeVar("Item")
_TOTAL = re.compile(r"^(?:total|sum of|sum) | (?:total|sum)$|^总|合计$")


@dataclass(frozen=True)
class BiTable:
    dataset: Dataset
    columns: Mapping[str, BiColumn]
    # How the system's own language refers to it.
    ref: Any

    def column(self, field: Field) -> BiColumn:
        """The kept description may be older than this table."""
        column = self.columns.get(field.name)
        if column is None or (column.field.kind, column.field.defined) != (field.kind, field.defined):
            raise changed(field.shown)
        return column


def changed(name: str) -> InvalidInput:
    return InvalidInput(
        tr("“{name}” has been changed or removed in its system.").format(name=name),
        tr("Test the connection, which reads its description again."),
    )


def table_of(dataset: Dataset, columns: Sequence[BiColumn], ref: Any) -> BiTable:
    """`dataset` has no fields yet."""
    fields = _measures_first([column.field for column in columns])
    measures = [field for field in fields if field.defined]
    main = min(measures, key=_rank).name if measures else None
    dataset = dataset.but(fields=fields, main_measure=main)
    return BiTable(dataset, {column.field.name: column for column in columns}, ref)


def named_apart(named: Iterable[tuple[str, object, Item]]) -> dict[str, Item]:
    """By name. The first of a name keeps it, and later ones have their id added."""
    found: dict[str, Item] = {}
    for name, number, item in named:
        found[f"{name} ({number})" if name in found else name] = item
    return found


def _measures_first(fields: list[Field]) -> tuple[Field, ...]:
    """Where a measure "Total sales" stands beside a column "Sales", the word "sales" means the measure."""
    measures = [field for field in fields if field.defined]
    meant = {_bare(field.label) for field in measures}
    exact = {vocabulary.words(field.label) for field in measures}

    def worded(field: Field) -> Field:
        bare = _bare(field.label)
        if field.defined:
            return field if bare in exact else field.but(synonyms=(bare,))
        if field.role == "measure" and bare in meant:
            return field.but(label=f"Raw {field.label}", translations={"zh": f"原始{field.label}"})
        return field

    return tuple(map(worded, (*measures, *(field for field in fields if not field.defined))))


def _bare(label: str) -> str:
    return _TOTAL.sub("", vocabulary.words(label)) or label


def _rank(field: Field) -> tuple[bool, bool, int, int]:
    label = field.label
    rank = vocabulary.rank(label, vocabulary.MAIN_MEASURE)
    return is_ratio(field), label in vocabulary.SIDE_AMOUNT, rank, len(_bare(label).split())
