"""Searches a dataset for names that its description lacks: those beyond the listed ones, and those added since."""

from collections.abc import Callable, Sequence

from connectors.base.value import Cell
from connectors.contract.description import Dataset, Field
from connectors.contract.query import Filter, Group, Line, Measure, Query

# Each field costs a request.
MOST_FIELDS = 5
MOST_NAMES = 20


def names_in(
    dataset: Dataset,
    texts: Sequence[str],
    lines_of: Callable[[Query], Sequence[Line]],
    is_worth: Callable[[Field, Filter], bool],
) -> list[dict[str, Cell]]:
    """The values that are one of `texts`, or else hold the first of them, each as part of a record.

    Only the conditions that are `is_worth` asking about are asked about."""
    fields = _naming_fields(dataset, coded=any(character.isdigit() for character in texts[0]))
    for op, values in (("is", texts), ("contains", texts[:1])):
        found: list[dict[str, Cell]] = []
        for field in fields:
            item = Filter(field=field.name, op=op, values=tuple(values))
            if is_worth(field, item):
                counted = Query(dataset=dataset.name, measures=(Measure(aggregate="count"),), filters=(item,))
                lines = lines_of(counted.but(group_by=(Group(field=field.name),), limit=MOST_NAMES))
                found += [{field.name: line.keys[0]} for line in lines if line.keys[0] not in field.values]
        if found:
            return found
    return []


def _naming_fields(dataset: Dataset, *, coded: bool) -> list[Field]:
    """The record's own name first, then the fields with the most values, which are likeliest to have others."""
    roles = ("name", "dimension", *(["identifier"] if coded else []))
    fields = [each for each in dataset.stored_fields if each.kind == "text" and each.role in roles and not each.closed]
    return sorted(fields, key=lambda each: (each.name != dataset.name_field, -len(each.values)))[:MOST_FIELDS]
