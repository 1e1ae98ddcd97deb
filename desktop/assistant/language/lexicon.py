"""The jobs that ordinary words do in a request, from `lexicon.toml`."""

import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files

from desktop.assistant.language.tokens import fold, tokens_of


def listed(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",")]


def phrase_key(phrase: str) -> str:
    """Words stay apart, so that "a bit" is not "abit" and "per cent" not "percent"."""
    return " ".join(token.key for token in tokens_of(fold(phrase)))


@cache
def lexicon() -> dict[str, frozenset[str]]:
    jobs: dict[str, set[str]] = defaultdict(set)
    for job, phrases in tomllib.loads((files(__package__) / "lexicon.toml").read_text("utf-8")).items():
        for phrase in listed(phrases):
            jobs[phrase_key(phrase)].add(job)
    return {key: frozenset(found) for key, found in jobs.items()}
