"""Judges the draft in a command line's reply against what a request should change and send."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from benchmarks.accuracy.scoring import Reply

VERDICTS = ("right", "flagged", "silently wrong", "no draft")


def entries(reply: Reply, op: str) -> list[dict[str, Any]]:
    return [each for draft in reply.get("drafts", ()) for each in draft["changes"] if each["op"] == op]


def updates(reply: Reply) -> dict[tuple[str, str, str], Any]:
    return {(each["dataset"], each["record"], each["field"]): each["after"] for each in entries(reply, "update")}


def created(reply: Reply) -> list[dict[str, Any]]:
    """Each new record or mail, with its dataset."""
    parts = (part for draft in reply.get("drafts", ()) for part in draft["parts"])
    return [
        row["after"] | {"dataset": part["dataset"]} for part in parts for row in part["rows"] if row["op"] == "create"
    ]


def is_marked(reply: Reply) -> bool:
    """Of the reading itself. A caution about the data does not say that the request was misread."""
    form = reply.get("form") or {}
    return bool(form.get("unused")) or any(each["origin"] == "guessed" for each in form.get("fields", ()))


def is_right(reply: Reply, case: dict[str, Any]) -> bool:
    changed, wanted = updates(reply), {tuple(each[:3]): each[3] for each in case["updates"]}
    deleted = sorted([each["dataset"], each["record"]] for each in entries(reply, "delete"))
    mails = [each for each in created(reply) if each["dataset"] == "outbox"]
    records = [each for each in created(reply) if each["dataset"] != "outbox"]
    return (
        len(reply.get("drafts", ())) == 1
        and changed.keys() == wanted.keys()
        and all(_same(changed[key], value) for key, value in wanted.items())
        and deleted == sorted(case["deletes"])
        and _pair_up(records, case["creates"], _is_the_record)
        and _pair_up(mails, case["mails"], _is_the_mail)
    )


def verdict(reply: Reply, right: bool) -> str:
    return (
        "right"
        if right
        else "no draft"
        if not reply.get("drafts")
        else "flagged"
        if is_marked(reply) or reply["drafts"][0]["held_back"]
        else "silently wrong"
    )


def _pair_up(made: Sequence[Any], wanted: Sequence[Any], fits: Callable[[Any, Any], bool]) -> bool:
    left = list(made)
    for each in wanted:
        if (found := next((one for one in left if fits(one, each)), None)) is None:
            return False
        left.remove(found)
    return not left


def _is_the_record(made: dict[str, Any], wanted: dict[str, Any]) -> bool:
    return made["dataset"] == wanted["dataset"] and all(_same(made.get(k), v) for k, v in wanted["values"].items())


def _is_the_mail(made: dict[str, Any], wanted: dict[str, Any]) -> bool:
    return made["to"] == wanted["to"] and all(each in made["subject"] + made["body"] for each in wanted["contains"])


def _same(ours: Any, theirs: Any) -> bool:
    numbers = all(isinstance(each, int | float) for each in (ours, theirs))
    return math.isclose(ours, theirs, abs_tol=1e-6) if numbers else bool(ours == theirs)
