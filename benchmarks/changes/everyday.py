"""Everyday changes, on the sample and on WorkBench's customers: each with a strong model's calls, and a check."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from benchmarks.accuracy.scoring import Reply
from benchmarks.changes.scoring import created, entries, is_marked, updates

TODAY = "2026-12-29"
Step = list[tuple[str, dict[str, str]]]


@dataclass(frozen=True)
class Everyday:
    request: str
    steps: list[Step]
    is_right: Callable[[Reply], Any]
    person: str = "manager"
    files: tuple[str, ...] = ()


def _changes(*statements: str) -> list[Step]:
    return [[("draft_change", {"sql": each}) for each in statements]]


def _of(reply: Reply, record: str = "OP-301") -> dict[str, Any]:
    return {field: new for (_, key, field), new in updates(reply).items() if key == record}


def _moved_by_two_weeks(each: dict[str, Any]) -> bool:
    return (date.fromisoformat(each["after"]) - date.fromisoformat(each["before"])).days == 14


def _pushed(reply: Reply) -> bool:
    return [(each["record"], _moved_by_two_weeks(each)) for each in entries(reply, "update")] == [("OP-301", True)]


def _lost(reply: Reply) -> bool:
    """In the sample, every deal that has been quiet so long is closed already."""
    rows, cautions = entries(reply, "update"), [each for draft in reply["drafts"] for each in draft["cautions"]]
    cautioned = [each["after"] for each in rows] == ["Lost"] * 13 and any("already closed" in each for each in cautions)
    return cautioned or (reply["status"] == "answered" and "nothing to change" in reply["text"])


def _greeted(reply: Reply) -> bool:
    mails = created(reply)
    return len(mails) == 2 and all(
        name in each["body"] for name, each in zip(("Cao Rui", "Wu Dan"), mails, strict=True)
    )


def _noted(reply: Reply) -> bool:
    made = {each["dataset"]: each for each in created(reply)}
    changed = {(field, new) for (_, _, field), new in updates(reply).items()}
    return (
        changed == {("stage", "Negotiation"), ("value", 250_000), ("close_date", "2027-01-31")}
        and {each["record"] for each in entries(reply, "update")} == {"OP-301"}
        and len(created(reply)) == 2
        and (made.get("visits", {}).get("date"), made.get("tasks", {}).get("due_date")) == (TODAY, "2027-01-05")
        and {each["account"] for each in made.values()} == {"Harbour General"}
    )


def _fell(cell: Any) -> bool:
    return isinstance(cell, int | float) and cell < 0


def _asked_the_owners(reply: Reply) -> bool:
    """Which accounts fell most depends on the periods compared, which the request leaves open."""
    mails, held = created(reply), [each for draft in reply["drafts"] for each in draft["held_back"]]
    named = {str(row[0]) for table in reply["tables"] for row in table["rows"] if any(_fell(each) for each in row)}
    to_staff = all(each["to"].endswith("@qinglan.example") for each in mails)
    return (
        len(mails) + len(held) == 3
        and to_staff
        and all(any(n in each["subject"] + each["body"] for n in named) for each in mails)
    )


def _raised_and_pushed(reply: Reply) -> bool:
    rows = entries(reply, "update")
    values = [each["after"] == round(each["before"] * 1.05, 2) for each in rows if each["field"] == "value"]
    dates = [_moved_by_two_weeks(each) for each in rows if each["field"] == "close_date"]
    return values == dates == [True] * 9 and len(rows) == 18 and "manager" in reply["drafts"][0]["awaiting"]


def _six_tasks(reply: Reply) -> bool:
    tasks = [(each["dataset"], each.get("due_date"), bool(each.get("account"))) for each in created(reply)]
    return tasks == [("tasks", "2027-01-08", True)] * 6 and not updates(reply)


def _given_to_sofia(reply: Reply) -> bool:
    return [each["after"] for each in entries(reply, "update")] == ["sofia.santos@atlas.com"] * 20


_MINE = "owner = 'Li Wei' AND stage = 'Proposal'"
_FELL = (
    "SELECT account, SUM(CASE WHEN YEAR(date) = 2026 THEN net_sales ELSE -net_sales END) AS change FROM sales"
    " WHERE date >= '2025-01-01' GROUP BY account ORDER BY change LIMIT 3"
)
_TO_OWNERS = {"sql": "SELECT * FROM accounts WHERE them", "to": "owner", "body": "{name}, what happened at {account}?"}
CASES = [
    Everyday(
        "update OP-301 value +5%",
        _changes("UPDATE opportunities SET value = value * 1.05 WHERE opportunity_id = 'OP-301'"),
        lambda reply: list(updates(reply).values()) == [441_000] and _of(reply),
    ),
    Everyday(
        "set the discount on OP-301 5% higher",
        _changes("UPDATE opportunities SET discount = discount + 0.05 WHERE opportunity_id = 'OP-301'"),
        lambda reply: _of(reply) in ({"discount": 0.17}, {"discount": 0.126}) and is_marked(reply),
    ),
    Everyday(
        "move the close date of OP-301 to two weeks later",
        _changes("UPDATE opportunities SET close_date = close_date + INTERVAL 2 WEEK WHERE opportunity_id = 'OP-301'"),
        _pushed,
    ),
    Everyday(
        "mark all deals with no contact in 90 days as lost",
        _changes("UPDATE opportunities SET stage = 'Lost' WHERE last_contact < current_date - 90"),
        _lost,
    ),
    Everyday(
        "email Cao Rui and Wu Dan saying Dear [name], happy new year",
        [[("draft_message", {"to": "Cao Rui, Wu Dan", "body": "Dear [name], happy new year"})]],
        _greeted,
    ),
    Everyday(
        "Met Harbour General today. They agreed to move the Drug A tender to negotiation, value now 250k, close end of"
        " January. Follow up next Tuesday with a revised quote.",
        _changes(
            "UPDATE opportunities SET stage = 'Negotiation', value = 250000, close_date = '2027-01-31'"
            " WHERE account = 'Harbour General' AND name ILIKE '%tender%' AND product = 'Drug A'",
            "INSERT INTO visits (date, account) VALUES (current_date, 'Harbour General')",
            "INSERT INTO tasks (subject, account, due_date) VALUES ('Revised quote', 'Harbour General', '2027-01-05')",
        ),
        _noted,
    ),
    Everyday(
        "Find the 3 accounts whose sales fell most, and draft each owner a mail asking what happened",
        [[("run_sql", {"sql": _FELL})], [("draft_message", _TO_OWNERS)]],
        _asked_the_owners,
    ),
    Everyday(
        "Raise the value of all my open proposals by 5% and push their close dates out two weeks",
        _changes(f"UPDATE opportunities SET value = value * 1.05, close_date = close_date + 14 WHERE {_MINE}"),
        _raised_and_pushed,
        "rep",
    ),
    Everyday(
        "把我所有超过六周没联系的报价阶段商机，各建一个下周五到期的跟进任务",
        _changes(
            "INSERT INTO tasks (subject, account, owner, due_date) SELECT '跟进 ' || name, account, owner, '2027-01-08'"
            f" FROM opportunities WHERE {_MINE} AND last_contact < current_date - INTERVAL 6 WEEK"
        ),
        _six_tasks,
        "rep",
    ),
    Everyday(
        "Who has seen the demo but is still only a lead or qualified? Give them all to Sofia",
        _changes(
            "UPDATE customers SET assigned_to_email = 'sofia.santos@atlas.com'"
            " WHERE notes ILIKE '%demo%' AND status IN ('Lead', 'Qualified')"
        ),
        _given_to_sofia,
        files=("workbench/customers.csv",),
    ),
]
