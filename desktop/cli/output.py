"""What a command has to say, once for people and once for scripts."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Output:
    text: str
    data: dict[str, Any]
    failed: bool = False
