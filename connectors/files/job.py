"""What the steps of one import share."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from connectors.errors import AmbiguousFile
from connectors.stop import StopSignal
from connectors.tables import literal

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

SPACES = " \t\r\n\u00a0\u202f\u3000\u200b\ufeff"
# Stands before a fraction that a workbook stored as a number, so that its decimal point is never in doubt.
STORED_NUMBER = "\x1f"


@dataclass
class Job:
    path: Path
    scratch: Path
    duck: "DuckDBPyConnection"
    stop: StopSignal
    progress: Callable[[str], None]

    def run(self, sql: str) -> list[tuple[Any, ...]]:
        self.stop.check()
        return self.duck.execute(sql).fetchall()


@dataclass
class Sheet:
    """A grid of text cells, in a scratch file of UTF-8."""

    name: str
    file: Path
    separator: str
    in_workbook: bool = False
    reading: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    # First row, first column, last row and last column of each merged range.
    merged: Sequence[tuple[int, int, int, int]] = ()


class Answers(dict[str, str]):
    """What the person has said about files of this shape."""

    def settle(self, choice: str, options: Mapping[str, str], cause: str, question: str) -> str:
        if self.get(choice) not in options:
            raise AmbiguousFile(cause, question, choice=choice, options=options)
        return self[choice]


def trimmed(column: str) -> str:
    """SQL for a cell without its stray spaces: NULL if nothing else is in it."""
    return f"nullif(trim({column}, {literal(SPACES + STORED_NUMBER)}), '')"


def rows_of(rows: Sequence[Sequence[str | None]]) -> str:
    """SQL for these rows, each as the list `r`. One JSON literal is far quicker than as many parameters."""
    return f"(SELECT unnest({literal(json.dumps(rows))}::JSON::VARCHAR[][]) AS r)"
