"""Translation for every layer, with gettext."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Literal

Language = Literal["en", "zh"]

_language: ContextVar[Language] = ContextVar("language")
_usual: Language = "en"


def set_language(language: Language) -> None:
    """For every thread, outside any `speaking` block."""
    global _usual
    _usual = language


def current_language() -> Language:
    return _language.get(_usual)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Word everything inside the block in this language."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def language_of(text: str) -> Language:
    """Chinese, unless the Chinese characters are only a name inside an English sentence."""
    ideographs = sum("\u4e00" <= character <= "\u9fff" for character in text)
    english_words = sum(word.isascii() and word.isalpha() and word.islower() for word in text.split())
    return "zh" if ideographs > 2 * english_words else "en"


def tr(text: str) -> str:
    """Translate a literal. Fill in values afterwards: `tr("{count} rows").format(count=3)`."""
    return _catalogue(current_language()).gettext(text)


def ntr(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate in the form that fits a count, and fill in: `ntr("{count} row", "{count} rows", 3)`."""
    form = _catalogue(current_language()).ngettext(one, many, count)
    return form.format(count=count, **values)


def sentences(*parts: str) -> str:
    """One after another, with no space after a Chinese full stop, which carries its own."""
    return "".join(part if part.endswith(("。", "？", "！")) else f"{part} " for part in parts if part).strip()


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation("countersign", Path(__file__).parent / "translations", [language])
