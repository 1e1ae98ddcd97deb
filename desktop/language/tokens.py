"""Cuts a request into words, numbers and single Chinese characters, keeping where each stood."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

IDEOGRAPH = "\u3400-\u9fff"
TOKEN = re.compile(
    rf"""(?P<address>[a-z0-9._%+-]+@[a-z0-9-]+(?:\.[a-z0-9-]+)*)
    |(?P<phone>(?<![\w-])(?!\d{{4}}-\d\d-)
        (?:\+\d[\d -]{{6,}}\d|\(?\d{{3}}\)?[ -]\d{{3,4}}-\d{{4}}|\d{{3}}-\d{{4}})(?![\w-]))
    |(?P<possessive>(?<=\w)'(?:s|re|ll|ve|d|m)\b)
    |(?P<word>[{IDEOGRAPH}]|\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)*(?![a-z]\d)|[^\W_{IDEOGRAPH}]+(?:'(?!(?:s|re|ll|ve|d|m)\b)[a-z]+)?)
    |(?P<sign>[<>!]=|->|[<>=%&#≥≤÷/+→])
    |(?P<stop>[.?!;。\n]+)
    |(?P<pause>[,:、()]|\s[-–—]+\s|—+)""",
    re.VERBOSE,
)
NOT_A_LETTER = re.compile(r"[\W_]+")
WORD = re.compile(rf"[{IDEOGRAPH}]+|[^\W_{IDEOGRAPH}]+")
QUOTES = {"’": "'", "‘": "'", "“": '"', "”": '"', "「": '"', "」": '"'}


@dataclass(frozen=True)
class Token:
    kind: str
    start: int
    end: int
    key: str


@cache
def _folded_character(character: str) -> str:
    return QUOTES.get(character) or unicodedata.normalize("NFKD", character).lower()[0]


def fold(text: str) -> str:
    """Lower case, without accents or full-width forms, and exactly as long as it was."""
    return text.lower() if text.isascii() else "".join(map(_folded_character, text))


def key_of(text: str) -> str:
    """Equal for spellings that differ only in case, spaces or punctuation."""
    return NOT_A_LETTER.sub("", fold(text))


def keys_of(texts: Sequence[str]) -> list[str]:
    """`key_of` each, several times as fast for thousands."""
    lines = "\n".join(text.lower() if text.isascii() else fold(text) for text in texts)
    if lines.count("\n") != len(texts) - 1:
        return list(map(key_of, texts))
    return re.sub(r"[^\w\n]+", "", lines).replace("_", "").split("\n")


def words_of(text: str) -> list[str]:
    return WORD.findall(fold(text))


def tokens_of(folded: str) -> list[Token]:
    return [
        Token(kind, match.start(), match.end(), match[0] if kind in ("sign", "possessive") else key_of(match[0]))
        for match in TOKEN.finditer(folded)
        if (kind := match.lastgroup)
    ]


def is_chinese(text: str) -> bool:
    return bool(text) and "\u3400" <= text[-1] <= "\u9fff"


def singular(key: str) -> str:
    """Equal for a word's singular and plural. It need not be a real word."""
    if len(key) < 4 or key[-1] != "s" or not key.isascii():
        return key
    if key.endswith("ies"):
        return key[:-3] + "y"
    if key.endswith("lves"):
        return key[:-3] + "f"
    if key.endswith(("sses", "xes", "ches", "shes", "uses")):
        return key[:-2]
    return key if key.endswith(("ss", "us")) else key[:-1]


@lru_cache(maxsize=8192)
def root(key: str) -> str:
    """Equal for "ship", "shipped" and "shipping"; for "region" and "regional"."""
    key = singular(key)
    for ending in ("ing", "ed", "al", "e"):
        if key.endswith(ending) and len(key) - len(ending) >= 4:
            key = key.removesuffix(ending)
            break
    return key[:-1] if len(key) > 4 and key[-1] == key[-2] and key.isascii() else key
