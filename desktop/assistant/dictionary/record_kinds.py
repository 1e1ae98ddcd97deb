"""Which datasets hold tasks or visits, and what their fields are for."""

from connectors import Dataset, Field
from desktop.language.concepts import is_about


def is_due(field: Field) -> bool:
    return is_about(field, "due")


def is_subject(field: Field) -> bool:
    return is_about(field, "subject")


def is_free_text(field: Field, dataset: Dataset) -> bool:
    return field.role == "text" or is_subject(field) or (field.role == "name" and is_for_things_to_do(dataset))


def holds_people(field: Field, dataset: Dataset) -> bool:
    return field.name == dataset.owner_field or is_about(field, "owner") or is_about(field, "manager")


def is_for_things_to_do(dataset: Dataset) -> bool:
    return is_about(dataset, "task")


def is_a_log(dataset: Dataset) -> bool:
    return is_about(dataset, "visit")


def is_work(dataset: Dataset) -> bool:
    """It belongs to whoever adds it, unless they say otherwise."""
    return is_for_things_to_do(dataset) or is_a_log(dataset)
