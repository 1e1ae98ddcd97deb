"""Matches a policy's names as a person would: `close_date` is "Close Date"."""

import re
from fnmatch import fnmatchcase

from connectors import Dataset, Field


def key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def ascii_key(name: str) -> bytes:
    """As the team store folds a name, whatever its locale."""
    return re.sub(rb"[\s_-]", b"", name.encode(errors="replace")).lower()


def fits(name: str, pattern: str) -> bool:
    return key(name) == key(pattern) or fnmatchcase(key(name), key(pattern))


def field_called(dataset: Dataset, name: str) -> Field | None:
    """By its own name, or else by what it is shown as."""
    named = (field for field in dataset.fields if key(field.name) == key(name))
    labelled = (field for field in dataset.fields if key(field.label) == key(name))
    return dataset.find(name) or next(named, None) or next(labelled, None)
