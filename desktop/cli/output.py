"""What a command has to say, once for people and once for scripts."""

import re
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Output:
    text: str
    data: dict[str, Any]
    failed: bool = False


def printable(text: str) -> str:
    """Without control characters, with which text from a file could take over the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)
