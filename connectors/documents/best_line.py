"""Picks the sentence, list item or table row of a passage that a query is about."""

from collections import Counter
from collections.abc import Iterator

from connectors.documents.passages import CELL_SEPARATOR, LIST_MARK, sentences
from connectors.documents.quantities import quantities
from connectors.documents.words import Wanted, terms

Span = tuple[int, int]


def best_line(text: str, headings: str, wanted: Wanted) -> Span:
    asked = set(wanted.terms)
    above = asked.intersection(terms(headings))
    lines = [(span, asked.intersection(terms(text[slice(*span)])), lead) for span, lead in _lines(text)]
    spread = Counter(term for _, found, _ in lines for term in found)

    def weight(found: set[str]) -> float:
        return sum(1 + 1 / max(spread[term], 1) for term in sorted(found))

    def rank(line: tuple[Span, set[str], str | None]) -> tuple[float, bool, float, bool]:
        span, found, lead = line
        context = above | asked.intersection(terms(lead or ""))
        # An entry is read with the line that introduces it, but wins only if the query singles it out:
        # otherwise the first department's limit would pass for everyone's.
        whole = found | (context if found - context else above)
        return weight(whole), lead is None, weight(found), bool(quantities(text[slice(*span)]))

    return max(lines, key=rank)[0]


def _lines(text: str) -> Iterator[tuple[Span, str | None]]:
    """Each span, with the line that introduces it if it is an entry of a list or a table."""
    start, lead, in_table = 0, "", False
    for line in text.split("\n"):
        mark, is_row = LIST_MARK.match(line), CELL_SEPARATOR in line
        is_entry = bool(mark) or (is_row and in_table) or (bool(lead) and not is_row and _is_bare_entry(line))
        if is_entry or is_row:
            yield (start + (mark.end() if mark else 0), start + len(line)), lead if is_entry else None
        else:
            yield from (((start + first, start + last), None) for first, last in sentences(line))
        start, lead, in_table = start + len(line) + 1, lead if is_entry else line, is_row


def _is_bare_entry(line: str) -> bool:
    """A row of a PDF's table, which has no mark and no separators."""
    return not line.endswith(tuple(".。!！?？:：;；")) and bool(quantities(line))
