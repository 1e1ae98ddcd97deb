"""What the sample's CRM does about a change, as a real one would: it fills in what follows, and guards refunds."""

from datetime import date

from connectors.change import Change, Operation
from connectors.contract import Connector
from connectors.description import Dataset
from connectors.errors import InvalidInput
from connectors.i18n import tr
from connectors.query import Filter, Query
from connectors.sample.records import Record
from connectors.value import Cell


def completed(reader: Connector, dataset: Dataset, op: Operation, values: Record, today: date) -> Record:
    """Adds the hospital and place that the values imply. Who may see a record depends on its region."""
    implied: Record = {}
    if dataset.name == "refunds":
        order = _order(reader, values["order"])
        implied = {"date": values.get("date") or today.isoformat()} | {key: order[key] for key in ("account", "region")}
    elif values.get("account"):
        for account in _records(reader, "accounts", "account", values["account"]):
            implied = {key: account[key] for key in ("region", "city") if dataset.find(key)}
    elif op == "create" and values.get("owner") and not values.get("region"):
        for person in _records(reader, "staff", "name", values["owner"]):
            implied = {"region": person["region"]}
    return values | implied


def check_refunds(reader: Connector, change: Change) -> None:
    """No order is refunded for more than was paid. The refund window is policy, and is the signers' to judge."""
    if change.dataset != "refunds":
        return
    for number in dict.fromkeys(row.after.get("order") for row in change.rows):
        earlier = sum(float(refund["amount"] or 0) for refund in _records(reader, "refunds", "order", number))
        left = round(float(_order(reader, number)["amount"] or 0) - earlier, 2)
        if left <= 0:
            raise InvalidInput(tr("Order {order} has already been refunded in full.").format(order=number))
        if sum(float(row.after.get("amount") or 0) for row in change.rows if row.after.get("order") == number) > left:
            raise InvalidInput(
                tr("The refund is more than what is left to refund on order {order}.").format(order=number),
                tr("Look at the order and its earlier refunds, then lower the amount."),
            )


def _order(reader: Connector, number: Cell) -> Record:
    for order in _records(reader, "orders", "order", number):
        return order
    raise InvalidInput(tr("There is no order {order}.").format(order=number), tr("Check the order number."))


def _records(reader: Connector, dataset: str, field: str, value: Cell) -> tuple[Record, ...]:
    return reader.query(Query(dataset=dataset, filters=(Filter(field=field, values=(value,)),))).records
