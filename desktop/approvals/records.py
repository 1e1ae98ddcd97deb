"""A draft's records as they are now."""

from collections.abc import Sequence

from connectors import Cell, Change, Connector, Dataset, Filter, Query

Records = dict[str, dict[str, Cell]]


def present_records(connector: Connector, dataset_name: str, keys: list[str]) -> Records:
    if not keys:
        return {}
    dataset = connector.dataset(dataset_name)
    return {dataset.key_of(record): record for record in matching(connector, dataset, dataset.key, keys)}


def changed_rows(connector: Connector, change: Change) -> set[int]:
    """The positions of the rows whose records are no longer as the draft found them."""
    present = present_records(connector, change.dataset, [row.record for row in change.rows if row.record])
    return {at for at, row in enumerate(change.rows) if row.record and not holds(present.get(row.record), row.before)}


def holds(record: dict[str, Cell] | None, values: dict[str, Cell]) -> bool:
    return record is not None and all(record.get(name) == value for name, value in values.items())


def matching(connector: Connector, dataset: Dataset, field: str, values: Sequence[Cell]) -> Sequence[dict[str, Cell]]:
    wanted = Filter(field=field, values=tuple(dict.fromkeys(values)))
    return connector.query(Query(dataset=dataset.name, filters=(wanted,))).records if values else ()
