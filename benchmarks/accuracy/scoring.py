"""Judge one reply of `countersign ask --json` against the right answer."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from benchmarks.accuracy.cases import Case

Reply = dict[str, Any]
Verdict = Literal["right", "asked", "flagged", "silently wrong", "crashed"]

# The status of a run that gave no JSON. It is never right, even where the right answer is no figure.
CRASHED = "crashed"
NO_ANSWER = ("needs_input", "needs_review", "declined", "failed")


def verdict(case: Case, reply: Reply) -> Verdict:
    if reply["status"] == CRASHED:
        return "crashed"
    if _is_right(case, reply):
        return "right"
    if reply["status"] in NO_ANSWER and not reply.get("figures") and not reply.get("drafts"):
        return "asked"
    return "flagged" if form_marks(reply) else "silently wrong"


def is_false_alarm(case: Case, reply: Reply) -> bool:
    """A right answer that the person is told to doubt."""
    return verdict(case, reply) == "right" and bool(marks(reply))


def form_marks(reply: Reply) -> list[str]:
    form = reply.get("form") or {}
    guessed = [field for field in form.get("fields", ()) if field["origin"] == "guessed"]
    return [
        *(f"guessed {field['name']}={field['value']}" for field in guessed),
        *(f"unused “{words}”" for words in form.get("unused", ())),
    ]


def marks(reply: Reply) -> list[str]:
    return [*form_marks(reply), *(f"unchecked {number}" for number in reply.get("unchecked", ()))]


def drafted(reply: Reply) -> list[list[Any]]:
    changes = [change for draft in reply.get("drafts", ()) for change in draft["changes"]]
    return [[change["op"], change.get("record"), change.get("field"), change.get("after")] for change in changes]


def _is_right(case: Case, reply: Reply) -> bool:
    if case.changes:
        return _same_changes(case.changes, drafted(reply))
    if reply.get("drafts"):
        return False
    if case.changes is not None:
        return True
    figures = reply.get("figures") or []
    if case.expect == "no figure":
        return not figures
    if not figures:
        return False
    if isinstance(case.expect, dict):
        return _same_breakdown(case.expect, figures)
    return _same_value(case.expect, figures[0]["value"])


def _same_value(expected: Any, given: Any) -> bool:
    if not isinstance(expected, int | float):
        return bool(expected == given)
    try:
        # The right answers are stored to six decimals.
        return math.isclose(expected, float(given), rel_tol=1e-9, abs_tol=1e-6)
    except (TypeError, ValueError):
        return False


def _same_breakdown(expected: dict[str, float], figures: Sequence[dict[str, Any]]) -> bool:
    first = figures[0]
    if not first.get("group"):
        return False
    wanted = {_group(name.split(" | ")): value for name, value in expected.items()}
    given = [
        (_group(figure["group"].values()), figure["value"])
        for figure in figures
        if figure["label"] == first["label"] and figure.get("group")
    ]
    same_groups = sorted(group for group, _ in given) == sorted(wanted)
    return same_groups and all(_same_value(wanted[group], value) for group, value in given)


def _group(names: Iterable[object]) -> tuple[str, ...]:
    # Sorted, since "by region and category" may come with either key first.
    return tuple(sorted(_first_day(str(name)) for name in names))


def _first_day(name: str) -> str:
    """A year, quarter or month (2024, 2024-Q2, 2024-04) as the right answers name it. Other text stays as it is."""
    period = re.fullmatch(r"(\d{4})(?:-Q([1-4])|-(\d\d))?", name)
    if not period:
        return name
    year, quarter, month = period.groups()
    return f"{year}-{int(quarter) * 3 - 2 if quarter else int(month or 1):02}-01"


def _same_changes(expected: Sequence[Sequence[Any]], given: Sequence[Sequence[Any]]) -> bool:
    # A new record may hold more than was asked for, such as its key or its date.
    listed = {field for op, _, field, _ in expected if op == "create"}
    if listed:
        given = [change for change in given if change[0] != "create" or change[2] in listed]
    return len(given) == len(expected) and all(any(_same_change(one, other) for other in given) for one in expected)


def _same_change(expected: Sequence[Any], given: Sequence[Any]) -> bool:
    op, record, field, value = expected
    if op != given[0] or (op != "create" and record != given[1]):
        return False
    return op == "delete" or (field == given[2] and _same_value(value, given[3]))
