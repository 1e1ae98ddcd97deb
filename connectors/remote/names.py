"""Asks a system for names that its description lacks: those beyond the sample, and those added since."""

from collections.abc import Sequence

from connectors.description import Dataset, Field
from connectors.query import Filter, Group, Measure, Query
from connectors.remote.source import Source
from connectors.remote.survey import Ask
from connectors.value import Cell

# Each field costs a request.
MOST_FIELDS = 5
MOST_NAMES = 20


def names_in(dataset: Dataset, texts: Sequence[str], source: Source, ask: Ask) -> list[dict[str, Cell]]:
    """The values that are one of `texts`, or else hold the first of them, each as part of a record."""
    fields = _naming_fields(dataset, coded=any(character.isdigit() for character in texts[0]))
    for op, values in (("is", texts), ("contains", texts[:1])):
        found: list[dict[str, Cell]] = []
        for field in fields:
            item = Filter(field=field.name, op=op, values=tuple(values))
            # Otherwise every record would be fetched for the sake of one name.
            if source.applies(dataset, field, item):
                counted = Query(dataset=dataset.name, measures=(Measure(aggregate="count"),), filters=(item,))
                lines = ask(counted.but(group_by=(Group(field=field.name),), limit=MOST_NAMES)).lines
                found += [{field.name: line.keys[0]} for line in lines if line.keys[0] not in field.values]
        if found:
            return found
    return []


def _naming_fields(dataset: Dataset, *, coded: bool) -> list[Field]:
    """The record's own name first, then the fields with the most values, which are likeliest to have others."""
    roles = ("name", "dimension", *(["identifier"] if coded else []))
    fields = [each for each in dataset.stored_fields if each.kind == "text" and each.role in roles and not each.closed]
    return sorted(fields, key=lambda each: (each.name != dataset.name_field, -len(each.values)))[:MOST_FIELDS]
