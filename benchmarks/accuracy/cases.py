"""The sets of requests, read into one shape."""

import json
import re
from dataclasses import dataclass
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
    return [_case(name, number, json.loads(line)) for number, line in enumerate(filter(str.strip, lines), 1)]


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
