"""What a record takes from the one that it is made for."""

from connectors import Dataset
from desktop.assistant.statements.schema import Schema


def inherited(dataset: Dataset, source: Dataset, schema: Schema) -> dict[str, str]:
    """By field, the source's field: its links, and its owner."""
    found: dict[str, str] = {}
    for field in (each for each in dataset.stored_fields if each.writable and each.name != dataset.key):
        for own in source.stored_fields:
            link = schema.pointer(dataset.name, field.name)
            owns = (field.name, own.name) == (dataset.owner_field, source.owner_field)
            if owns or (link and schema.related(dataset.name, field.name, source.name, own.name)):
                found.setdefault(field.name, own.name)
    return found
