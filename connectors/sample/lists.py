"""Reads the lists in data/: places, hospitals, products and people, with what each is called."""

import csv
import hashlib
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from connectors.contract.description import Term

SEED = 20_240_101
MAIL_DOMAIN = "qinglan.example"

_DATA = files("connectors.sample") / "data"


def text_of(file: str) -> str:
    return (_DATA / file).read_text(encoding="utf-8")


@cache
def listed(name: str) -> tuple[dict[str, str], ...]:
    return tuple(csv.DictReader(text_of(f"{name}.csv").splitlines()))


@cache
def by_name(name: str) -> dict[str, dict[str, str]]:
    """A list's entries by their first column."""
    return {next(iter(entry.values())): entry for entry in listed(name)}


@cache
def definitions() -> dict[str, Any]:
    return tomllib.loads(text_of("datasets.toml"))


def terms(name: str) -> dict[str, Term]:
    """What the values of a field in choices.csv, or the entries of a list, are called."""
    choices = {entry["value"]: entry for entry in listed("choices") if entry["field"] == name}
    return {
        value: term(value, entry["zh"], *filter(None, entry.get("synonyms", "").split("|")))
        for value, entry in (choices or by_name(name)).items()
    }


def term(label: str, zh: str, *synonyms: str) -> Term:
    return Term(label=label, translations={"zh": zh}, synonyms=synonyms)


def address_of(name: str) -> str:
    return f"{name.lower().replace(' ', '.')}@{MAIL_DOMAIN}"


@cache
def edition() -> str:
    """Changes with any file in data/, so that a workspace does not keep an earlier release's sample."""
    contents = sorted(file.read_bytes() for file in _DATA.iterdir() if file.is_file())
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]
