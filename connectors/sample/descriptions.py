"""Turns data/datasets.toml into the sample's dataset descriptions."""

from typing import Any

from connectors.contract.description import Dataset, Field, Term
from connectors.sample.lists import definitions, term, terms
from connectors.sample.records import Record


def descriptions(records: dict[str, list[Record]]) -> list[Dataset]:
    deals = {str(deal["name"]): term(str(deal["name"]), str(deal["zh"])) for deal in records["opportunities"]}
    orders = tuple(str(order["order"]) for order in records["orders"])

    def field(name: str, own: dict[str, Any]) -> Field:
        entry = {"name": name, "kind": "text", "role": "dimension", **definitions()["fields"].get(name, {}), **own}
        named: dict[str, Term] = {}
        match entry.pop("terms", None):
            case "orders":  # So that an order is known by its number before it has a refund.
                entry["values"] = orders
            case "opportunities":
                named = deals
            case str(list_name):
                named = terms(list_name)
        return Field(**_translated(entry), value_terms=named)

    datasets = []
    for name, entry in definitions()["datasets"].items():
        fields = [field(*item) for item in entry["fields"].items()]
        if "operations" in entry:
            # A change may use a choice that no record has yet.
            fields = [field.but(values=tuple(field.value_terms)) if field.closed else field for field in fields]
        metrics = [_translated(metric) for metric in entry.get("metrics", ())]
        datasets.append(Dataset(**_translated(entry) | {"name": name, "fields": fields, "metrics": metrics}))
    return datasets


def _translated(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in entry.items() if key != "zh"} | {"translations": {"zh": entry["zh"]}}
