"""The two sets of questions whose answers are rows, and the judge of those."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from runpy import run_path
from typing import Any

from benchmarks.accuracy.cases import DATA

SETS = ("outside", "terse")
TERSE = Path(__file__).resolve().parents[1] / "terse"
# Whole databases, with their Chinese twins.
SET_ASIDE = ("ewallet", "employee_hire", "store_1", "loan_1", "small_bank")


@dataclass(frozen=True)
class Question:
    id: str
    set: str
    aside: bool
    files: tuple[str, ...]
    today: str
    request: str
    gold_sql: str
    rows: list[list[Any]]
    person: str | None = None
    before: tuple[str, ...] = ()

    @property
    def language(self) -> str:
        return "zh" if any("\u3400" <= character <= "\u9fff" for character in self.request) else "en"


def load(name: str, scratch: Path) -> list[Question]:
    """The files of the terse set are generated into `scratch`."""
    listed, folder = DATA / "outside", DATA / "outside"
    if name == "terse":
        listed, folder = TERSE, scratch / "terse"
        subprocess.run([sys.executable, TERSE / "make_files.py", folder], check=True, capture_output=True)
    lines = map(json.loads, (listed / "cases.jsonl").read_text("utf-8").splitlines())
    return [
        Question(
            set=name,
            aside=line.get("aside", line["db"].startswith(SET_ASIDE)),
            files=tuple(str(folder / file) for file in line["files"]),
            **{key: line[key] for key in ("id", "today", "request", "gold_sql", "rows")},
        )
        for line in lines
    ]


def judge() -> dict[str, Any]:
    """Its `verdict(reply, rows)` and `marked(reply)` come with the outside questions."""
    return run_path(str(DATA.parent / "tools" / "judge_rows.py"))
