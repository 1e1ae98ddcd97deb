"""Mends slips of the fingers in ordinary words and field names. A misspelt value is asked about instead."""

from collections.abc import Iterable
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from desktop.assistant.dictionary.concepts import concepts_by_key
from desktop.assistant.dictionary.index import Index
from desktop.assistant.language.lexicon import lexicon
from desktop.assistant.language.tokens import singular
from desktop.assistant.reader.mentions import Request

CALENDAR_WORDS = ("january", "february", "march", "april", "august", "september", "october", "november", "december", "last", "this", "since")  # fmt: skip


@cache
def _ordinary_words() -> frozenset[str]:
    return frozenset(word for phrase in lexicon() for word in phrase.split() if word.isascii()) | set(CALENDAR_WORDS)


def mended(request: Request, indexes: Iterable[Index]) -> str:
    indexes = list(indexes)
    text = request.text
    for token in reversed(request.tokens):
        word = token.key
        known = word in _ordinary_words() or singular(word) in concepts_by_key("fields")
        if token.kind != "word" or len(word) < 3 or not (word.isascii() and word.isalpha()) or known:
            continue
        if any(period.start <= token.start < period.end for period in request.periods):
            continue
        if any(index.knows(word) for index in indexes):
            continue
        terms = {form for index in indexes for key in index.vocabulary for form in (key, f"{key}s", f"{key[:-1]}ies")}
        is_name = token.start > 0 and text[token.start].isupper()
        if meant := _meant(word, terms) or (None if is_name else _meant(word, _ordinary_words())):
            text = text[: token.start] + meant + text[token.end :]
    return text


def _meant(word: str, vocabulary: Iterable[str]) -> str | None:
    near = process.extract(word, list(vocabulary), scorer=OSA.distance, score_cutoff=2 if len(word) > 8 else 1, limit=8)
    slips = [other for other, distance, _ in near if distance == near[0][1] and _is_slip(word, other)]
    swapped = [other for other in slips if sorted(other) == sorted(word)]
    meant = swapped or slips
    return max(meant, key=len) if len({singular(other) for other in meant}) == 1 else None


def _is_slip(word: str, other: str) -> bool:
    """In a short word one wrong letter usually makes another real word, so only swaps and omissions count."""
    if sorted(word) == sorted(other):
        return word[0] == other[0] or len(word) > 4
    if word[0] != other[0] or len(word) < 4:
        return False
    doubled = any(
        word[place] == word[place + 1] and word[:place] + word[place + 1 :] == other for place in range(len(word) - 1)
    )
    return doubled or len(word) > 5 or (len(other) > len(word) and not other.startswith(word))
