"""The places in a text that are filled in for each record: {City}, or [name] as people type it."""

import re
from collections.abc import Callable

_PLACEHOLDER = re.compile(r"\{+\s*([^{}\n]{1,60}?)\s*\}+|\[([^\[\]\n\d]{1,30})\](?!\()")
_FIGURE = re.compile(r"r\d+(\.\w+)?")


def placeholders(text: str) -> list[str]:
    return list(dict.fromkeys(name for match in _PLACEHOLDER.finditer(text) if (name := _name(match))))


def filled_in(text: str, value_of: Callable[[str], str]) -> str:
    """In one pass, so that a record's own text is never taken for a placeholder."""
    return _PLACEHOLDER.sub(lambda match: value_of(name) if (name := _name(match)) else match[0], text)


def _name(match: re.Match[str]) -> str:
    """Not a reference to a figure, nor a tag such as [URGENT]."""
    if match[1]:
        return "" if _FIGURE.fullmatch(match[1]) else match[1]
    return "" if match[2].isupper() and "NAME" not in match[2] else match[2].strip()
