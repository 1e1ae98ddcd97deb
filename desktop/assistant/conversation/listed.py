"""The records of a list, for a later step to act on."""

from collections.abc import Sequence

from connectors import Dataset, Filter, Value
from desktop.assistant.conversation.turn import Result, Turn
from desktop.assistant.dictionary.dictionary import Dictionary

# The condition by which a model refers to them.
THEM = "them"


class Listed(Value):
    dataset: str
    filters: tuple[Filter, ...]
    count: int
    ticked: bool = False


def last_listed(turns: Sequence[Turn], dictionary: Dictionary) -> Listed | None:
    """The rows that are ticked in the latest list, or else all of them."""
    for turn in reversed(turns):
        for result in reversed([each for each in turn.results if not each.draft]):
            if turn.ticked.get(result.id) or not any(turn.ticked.values()):
                return listed_in(turn, result, dictionary)
    return None


def are_records(turn: Turn, result: Result, dictionary: Dictionary) -> bool:
    every_row = turn.but(ticked={result.id: tuple(range(len(result.shown)))})
    return listed_in(every_row, result, dictionary) is not None


def listed_in(turn: Turn, result: Result, dictionary: Dictionary) -> Listed | None:
    name, ticked = _dataset_of(turn, result, dictionary), turn.ticked.get(result.id, ())
    if not name or not result.shown:
        return None
    rows = [result.shown[at] for at in ticked or range(len(result.shown))]
    read = next(each for each in turn.evidence if each.id in result.evidence)
    is_partial = result.call.tool == "find_records" and len(read.records) < read.rows
    if is_partial and not (ticked or result.call.arguments.get("limit")):
        return None if read.query.period else Listed(dataset=name, filters=read.query.filters, count=read.rows)
    for table, field, own in _identities(name, dictionary):
        values = [each.values[0] for row in rows for each in row if (each.field, each.op) == (own, "is")]
        if len(values) == len(rows):
            named = Filter(field=field, values=tuple(dict.fromkeys(values)))
            return Listed(dataset=table, filters=(named,), count=len(named.values), ticked=bool(ticked))
    return None


def _dataset_of(turn: Turn, result: Result, dictionary: Dictionary) -> str:
    read = [(each.connection, each.query.dataset) for each in turn.evidence if each.id in result.evidence]
    indexes = dictionary.indexes.items()
    return next((name for name, index in indexes if (index.connection, index.dataset.name) in read[:1]), "")


def _identities(name: str, dictionary: Dictionary) -> list[tuple[str, str, str]]:
    """The fields that tell a row's record: its own, or in a breakdown the one that each group stands for."""
    index = dictionary.indexes[name]
    dataset: Dataset = index.dataset
    found = [(name, dataset.key, dataset.key)]
    if dataset.name_field and index.names_each_record(dataset.name_field):
        found.append((name, dataset.name_field, dataset.name_field))
    for other, target in dictionary.indexes.items():
        for each in dataset.relations:
            if (target.connection, target.dataset.name) == (index.connection, each.target):
                found += [(other, each.target_field, each.field)] if target.names_each_record(each.target_field) else []
    return found
