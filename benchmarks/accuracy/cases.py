"""The sets of requests, read into one shape."""

import csv
import json
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
REQUESTS = Path(__file__).with_name("requests")
SETS = ("shared", "workbench", "open", "unread")
# Whoever improves the product must not see these requests, or their score would say nothing about new ones.
SEALED = "unread"


@dataclass(frozen=True)
class Case:
    set: str
    id: str
    language: str
    request: str
    today: str
    files: tuple[str, ...] = ()  # Empty for the sample company.
    person: str | None = None
    before: tuple[str, ...] = ()
    expect: float | dict[str, float] | str | None = None
    changes: list[list[Any]] | None = None


def set_path(name: str, data: Path) -> Path:
    public = {"shared": data / "questions.jsonl", "workbench": data / "workbench" / "tasks.jsonl"}
    return public.get(name, REQUESTS / f"{name}.jsonl")


def load(name: str, data: Path) -> list[Case]:
    lines = set_path(name, data).read_text(encoding="utf-8").splitlines()
    cases = [_case(name, number, json.loads(line)) for number, line in enumerate(filter(str.strip, lines), 1)]
    return [_without_what_holds(case, data) for case in cases] if name == "workbench" else cases


def _without_what_holds(case: Case, data: Path) -> Case:
    """One of WorkBench's keys sets a field to the value that it already has. That is no change."""
    with (data / case.files[0]).open(encoding="utf-8", newline="") as file:
        records = {next(iter(record.values())): record for record in csv.DictReader(file)}
    changes = [each for each in case.changes or () if each[0] != "update" or records[each[1]][each[2]] != each[3]]
    return replace(case, changes=changes)


def _case(name: str, number: int, row: dict[str, Any]) -> Case:
    return Case(
        set=name,
        id=str(row.get("id", f"{name}-{row.get('task', number):02}")),
        language=row.get("language", "zh" if re.search("[\u4e00-\u9fff]", row["request"]) else "en"),
        request=row["request"],
        today=row["today"],
        files=("workbench/customers.csv",) if name == "workbench" else tuple(row["files"]),
        person=row.get("as"),
        before=tuple(row.get("before", ())),
        expect=row.get("expect"),
        changes=row.get("changes"),
    )
