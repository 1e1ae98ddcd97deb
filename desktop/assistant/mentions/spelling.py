"""Mends slips of the fingers in ordinary words and field names. A misspelt value is asked about instead."""

from collections.abc import Collection, Container
from functools import cache
from typing import get_args

from rapidfuzz import process
from rapidfuzz.distance import OSA

from connectors.contract.query import Grain
from desktop.assistant.dictionary.index import Index
from desktop.assistant.mentions.finder import Request
from desktop.language.lexicon import lexicon
from desktop.language.period_parts import WEEKDAYS
from desktop.language.tokens import Token, is_chinese, singular

CALENDAR_WORDS = "january february march april june july august september october november december last this since"


@cache
def _ordinary_words() -> frozenset[str]:
    known = (word for phrase in lexicon() for word in phrase.split() if word.isascii())
    return frozenset((*known, *CALENDAR_WORDS.split(), *WEEKDAYS))


@cache
def english() -> Container[str]:
    """A real word is never mended: "contract" is no slip for "contact"."""
    from spellchecker import SpellChecker  # Slow to load, and needed only when a word might be a slip.

    return frozenset(SpellChecker().word_frequency.dictionary)


def mended(request: Request, indexes: Collection[Index]) -> str:
    text = request.text if request.text.isascii() else _mended_chinese(request, indexes)
    for token in reversed([token for token in request.tokens if _is_strange(token, request, indexes)]):
        terms = {form for index in indexes for key in index.vocabulary for form in (key, f"{key}s", f"{key[:-1]}ies")}
        is_name = token.start > 0 and text[token.start].isupper()
        ordinary = None if is_name else _meant(token.key, _ordinary_words())
        # A short word that is one letter from an ordinary one is as likely the trade's own. Few are near "year".
        is_short = len(token.key) == 4 == len(ordinary or "") and sorted(token.key) != sorted(ordinary or "")
        is_short = is_short and ordinary not in get_args(Grain)
        meant = _meant(token.key, terms) or (None if is_short else ordinary)
        if meant and token.key not in english():
            text = text[: token.start] + meant + text[token.end :]
    return text


def _is_strange(token: Token, request: Request, indexes: Collection[Index]) -> bool:
    word = token.key
    if token.kind != "word" or len(word) < 3 or not (word.isascii() and word.isalpha()) or word in _ordinary_words():
        return False
    in_a_period = any(period.start <= token.start < period.end for period in request.periods)
    return not (in_a_period or any(index.knows(word) or index.has_value_like(word) for index in indexes))


def _meant(word: str, vocabulary: Collection[str]) -> str | None:
    near = process.extract(word, list(vocabulary), scorer=OSA.distance, score_cutoff=2 if len(word) > 7 else 1, limit=8)
    nearest = [other for other, distance, _ in near if distance == near[0][1]]
    swapped = [other for other in nearest if sorted(other) == sorted(word)]
    meant = swapped or [other for other in nearest if other[0] == word[0] and len(other) > 2]
    return max(meant, key=len) if len({singular(other) for other in meant}) == 1 else None


def _mended_chinese(request: Request, indexes: Collection[Index]) -> str:
    """An input method's wrong character in a field's name of three or more: 消售额 for 销售额."""
    text = request.text
    names = {key for index in indexes for key in index.vocabulary if is_chinese(key) and len(key) > 2}
    for name in sorted(names - {name for name in names if name in text}):
        for start in range(len(text) - len(name) + 1):
            wrong = [start + place for place, character in enumerate(name) if text[start + place] != character]
            if len(wrong) == 1 and is_chinese(text[wrong[0]]) and not _is_explained(wrong[0], request, indexes):
                text = text[:start] + name + text[start + len(name) :]
    return text


def _is_explained(place: int, request: Request, indexes: Collection[Index]) -> bool:
    mentions = (mention for index in indexes for mention in request.mentions(index))
    return any(each.start <= place < each.end and each.kind != "unknown" for each in mentions)
