"""The jobs that ordinary words do in a request, from `lexicon.toml`."""

import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files

from desktop.language.tokens import fold, tokens_of


def listed(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",")]


@lru_cache(maxsize=8192)
def phrase_key(phrase: str) -> str:
    """Words stay apart, so that "a bit" is not "abit"."""
    folded = fold(phrase)
    if folded.isascii() and folded.isalpha():
        return folded
    return folded if folded.startswith("'") else " ".join(token.key for token in tokens_of(folded))


@cache
def _sections() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "lexicon.toml").read_text("utf-8"))


@cache
def lexicon(section: str = "jobs") -> dict[str, frozenset[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for name, phrases in _sections()[section].items():
        for phrase in listed(phrases):
            found[phrase_key(phrase)].add(name)
    return {key: frozenset(names) for key, names in found.items()}
