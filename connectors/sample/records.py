"""The CRM's and HR's records. Their dates keep a fixed distance from today; their number and order never change."""

import hashlib
from collections.abc import Sequence
from datetime import date, timedelta
from typing import TypeVar

from connectors.base.value import Cell
from connectors.sample.lists import SEED, address_of, by_name, listed, terms

Record = dict[str, Cell]
T = TypeVar("T")

ORDERS = 120
DAYS_IN_TRANSIT = 3
# The orders that the manual names: hospital, product, boxes, days since it was placed, status.
KNOWN_ORDERS = {
    "A-1024": ("Harbour General", "Drug C", 10, 12, "Delivered"),
    "A-1025": ("Riverside Hospital", "Drug A", 20, 75, "Delivered"),
    "A-1026": ("West Lake Clinic", "Drug E", 40, 2, "Shipped"),
    "A-1027": ("Old Town Hospital", "Drug A", 8, 20, "Delivered"),
    "A-1028": ("Kapok Hospital", "Drug C", 25, 10, "Delivered"),
}
REFUNDED_ORDER = "A-1027"
REFUND_REASONS = ("Damaged in transit", "Wrong product sent", "Too close to expiry", "Ordered twice")


def records(today: date) -> dict[str, list[Record]]:
    orders = [_order(f"A-{1001 + place}", today) for place in range(ORDERS)]
    return {
        "accounts": _numbered("account_id", "H-", 101, accounts()),
        "contacts": _numbered("contact_id", "C-", 201, [_at(dict(entry)) for entry in listed("contacts")]),
        "opportunities": _numbered("opportunity_id", "OP-", 301, _opportunities(today)),
        "orders": orders,
        "refunds": _numbered("refund_id", "R-", 501, _refunds(orders, today)),
        "tasks": _numbered("task_id", "T-", 701, [_task(entry, today) for entry in listed("tasks")]),
        "staff": [{**entry, "email": address_of(entry["name"])} for entry in listed("staff")],
        "outbox": [],
    }


def accounts() -> list[Record]:
    def tier(beds: int) -> str:
        return "Tertiary" if beds >= 1000 else "Secondary" if beds >= 500 else "Community"

    return [_at({**entry, "tier": tier(int(entry["beds"]))}) for entry in listed("accounts")]


def _at(record: Record) -> Record:
    """Adds where the record's hospital is and, unless the record has its own owner, who looks after it."""
    if not record["account"]:
        return record
    city = by_name("cities")[by_name("accounts")[str(record["account"])]["city"]]
    region = by_name("provinces")[city["province"]]["region"]
    return {"owner": city["owner"], **record, "city": city["city"], "province": city["province"], "region": region}


def _opportunities(today: date) -> list[Record]:
    deals: list[Record] = [
        {
            **entry,
            "stage": "Proposal",
            "close_date": _day(today, 100 - int(entry["quiet_days"])),
            "last_contact": _day(today, -int(entry["quiet_days"])),
        }
        for entry in listed("quiet_proposals")
    ]
    for entry in listed("accounts"):
        subjects = ("tender", "expansion") if int(entry["beds"]) >= 1000 else ("annual contract",)
        deals += [_opportunity(entry["account"], subject, int(entry["beds"]), today) for subject in subjects]
    subject_terms = terms("subject")
    for deal in deals:
        account, subject = str(deal["account"]), str(deal["subject"])
        deal["name"] = f"{account}: {subject}"
        deal["zh"] = f"{by_name('accounts')[account]['zh']}：{subject_terms[subject].translations['zh']}"
    return [_at(deal) for deal in deals]


def _opportunity(account: str, subject: str, beds: int, today: date) -> Record:
    key = f"{account} {subject}"
    stage = _pick(list(terms("stage")), key, "stage")
    closed = stage in ("Won", "Lost")
    closes_in = _pick(range(-300, 0) if closed else range(5, 150), key, "close")
    deal: Record = {
        "account": account,
        "subject": subject,
        "product": _pick(_own_products(), key, "product"),
        "stage": stage,
        "value": beds * _pick(range(60, 260), key, "value") // 1000 * 1000,
        "discount": _pick(range(16), key, "discount") / 100,
        "close_date": _day(today, closes_in),
        "last_contact": _day(today, closes_in if closed else -_pick(range(1, 28), key, "contact")),
    }
    if beds >= 1400 and subject == "expansion":  # The biggest hospitals are the rep's boss's to grow.
        deal["owner"] = by_name("staff")[str(_at(deal)["owner"])]["boss"]
    return deal


def _order(number: str, today: date) -> Record:
    age = _pick(range(120), number, "age")
    status = "Processing" if age < 2 else "Shipped" if age < 2 + DAYS_IN_TRANSIT else "Delivered"
    account, product, units, age, status = KNOWN_ORDERS.get(number) or (
        _pick(list(by_name("accounts")), number, "account"),
        _pick(_own_products(), number, "product"),
        _pick(range(5, 61, 5), number, "units"),
        age,
        _pick([status] * 19 + ["Cancelled"], number, "status"),
    )
    return _at(
        {
            "order": number,
            "date": _day(today, -age),
            "account": account,
            "product": product,
            "units": units,
            "amount": units * int(by_name("products")[product]["price"]),
            "status": status,
            "delivery_date": _day(today, DAYS_IN_TRANSIT - age) if status == "Delivered" else None,
        }
    )


def _refunds(orders: list[Record], today: date) -> list[Record]:
    def refunded(number: str) -> bool:
        return number == REFUNDED_ORDER if number in KNOWN_ORDERS else _pick(range(12), number, "refunded") == 0

    return [
        order
        | {
            "reason": _pick(REFUND_REASONS, str(order["order"]), "reason"),
            "date": min(_day(date.fromisoformat(str(order["delivery_date"])), 4), today.isoformat()),
        }
        for order in orders
        if order["delivery_date"] and refunded(str(order["order"]))
    ]


def _task(entry: dict[str, str], today: date) -> Record:
    return _at({**entry, "due_date": _day(today, int(entry["due_in_days"]))})


def _own_products() -> list[str]:
    return [entry["product"] for entry in listed("products") if entry["ours"] == "1"]


def _numbered(key: str, prefix: str, first: int, unnumbered: list[Record]) -> list[Record]:
    return [record | {key: f"{prefix}{number}"} for number, record in enumerate(unnumbered, first)]


def _pick(choices: Sequence[T], key: str, purpose: str) -> T:
    digest = hashlib.sha256(f"{SEED} {key} {purpose}".encode()).digest()
    return choices[int.from_bytes(digest[:8]) % len(choices)]


def _day(start: date, days_later: int) -> str:
    return (start + timedelta(days=days_later)).isoformat()
