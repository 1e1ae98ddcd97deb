"""Pasted notes and quoted mail: their sentences, and which words are the person's own."""

import re

QUOTE = ">"
# Fewer sentences than this are a request, and not notes.
FEWEST_SENTENCES = 3
_BETWEEN = re.compile(r"(?<=[.!?])(?<!\b[A-Z][a-z]\.)(?<!\b[A-Z]\.)(?<!\bMrs\.)\s+|(?<=[。！？；])|\n")


def own_words(text: str) -> str:
    """Quoted lines are someone else's, and so are data."""
    return "\n".join(line for line in text.split("\n") if not line.lstrip().startswith(QUOTE))


def quotes_something(text: str) -> bool:
    return "\n" in text and own_words(text) != text


def sentences_of(text: str) -> list[str]:
    """Empty unless the text is notes."""
    quoted = [line.lstrip().removeprefix(QUOTE) for line in text.split("\n") if line.lstrip().startswith(QUOTE)]
    parts = _BETWEEN.split("\n".join(quoted) if quotes_something(text) else text)
    found = [each for part in parts if any(map(str.isalnum, each := part.strip().lstrip("-•* ")))]
    return found if quotes_something(text) or len(found) >= FEWEST_SENTENCES else []
