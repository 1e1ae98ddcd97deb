"""What the sample's CRM does about a change, as a real one would: it fills in what follows, and guards refunds."""

from datetime import date

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.base.value import Cell
from connectors.connector import Connector
from connectors.contract.change import Change, Operation
from connectors.contract.description import Dataset
from connectors.contract.query import Filter, Query
from connectors.sample.records import Record

# The generated visits grow by the day, so logged ones are numbered far beyond them.
FIRST_LOGGED_VISIT = 10_000_001


def completed(reader: Connector, dataset: Dataset, op: Operation, values: Record, today: date) -> Record:
    """Adds the hospital and place that the values imply. Who may see a record depends on its region."""
    values = values | _implied(reader, dataset, values)
    if dataset.name in ("refunds", "visits") and op == "create":
        values.setdefault("date", today.isoformat())
    if dataset.name == "tasks" and op == "create":
        values.setdefault("status", "To do")
    if op == "create" and values.get("owner") and not values.get("region"):
        values["region"] = _record(reader, "staff", "name", values["owner"])["region"]
    return values


def check(reader: Connector, change: Change) -> None:
    """Asked again just before writing: the draft may have been edited, or another refund signed."""
    dataset = reader.dataset(change.dataset)
    for after in {tuple(row.after.items()) for row in change.rows}:
        _implied(reader, dataset, dict(after))
    if dataset.name == "refunds":
        _check_amounts(reader, change)
    if dataset.name == "visits" and any(row.record and int(row.record) < FIRST_LOGGED_VISIT for row in change.rows):
        raise InvalidInput(tr("In the sample, only a visit that was logged here can be deleted."))


def _implied(reader: Connector, dataset: Dataset, values: Record) -> Record:
    parent, key = ("orders", "order") if dataset.name == "refunds" else ("accounts", "account")
    if not values.get(key):
        return {}
    record = _record(reader, parent, key, values[key])
    implied = {name: record[name] for name in ("region", "province", "city", "account") if dataset.find(name)}
    for name, value in implied.items():
        if values.get(name) not in (None, value):
            field = dataset.field(name)
            raise InvalidInput(
                tr("{field} is not {value} for “{name}”.").format(
                    field=field.shown,
                    value=field.shown_value(str(values[name])),
                    name=dataset.field(key).shown_value(str(values[key])),
                ),
                tr("Check that it is the one you meant, and that you have access to it."),
            )
    return implied


def _check_amounts(reader: Connector, change: Change) -> None:
    """No order is refunded for more than was paid. The refund window is policy, and is the signers' to judge."""
    for number in dict.fromkeys(row.after.get("order") for row in change.rows):
        earlier = sum(float(refund["amount"] or 0) for refund in _records(reader, "refunds", "order", number))
        left = round(float(_record(reader, "orders", "order", number)["amount"] or 0) - earlier, 2)
        if left <= 0:
            raise InvalidInput(tr("Order {order} has already been refunded in full.").format(order=number))
        if sum(float(row.after.get("amount") or 0) for row in change.rows if row.after.get("order") == number) > left:
            raise InvalidInput(
                tr("The refund is more than what is left to refund on order {order}.").format(order=number),
                tr("Look at the order and its earlier refunds, then lower the amount."),
            )


def _record(reader: Connector, dataset: str, field: str, value: Cell) -> Record:
    for record in _records(reader, dataset, field, value):
        return record
    raise InvalidInput(
        tr("There is no “{value}” in “{name}”.").format(value=value, name=reader.dataset(dataset).shown),
        tr("Check the spelling."),
    )


def _records(reader: Connector, dataset: str, field: str, value: Cell) -> tuple[Record, ...]:
    return reader.query(Query(dataset=dataset, filters=(Filter(field=field, values=(value,)),))).records
