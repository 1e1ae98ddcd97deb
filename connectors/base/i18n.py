"""Translation for every layer. The catalogues are Qt Linguist files, read without Qt."""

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
    language = current_language()
    return text if language == "en" else _catalogue(language).get(text, text)


def sentences(*parts: str) -> str:
    """One after another, with no space after a Chinese full stop, which carries its own."""
    return "".join(part if part.endswith(("。", "？", "！")) else f"{part} " for part in parts if part).strip()


@cache
def _catalogue(language: Language) -> dict[str, str]:
    from xml.etree import ElementTree

    root = ElementTree.parse(Path(__file__).parent / "translations" / f"{language}.ts")
    pairs = ((message.findtext("source"), message.findtext("translation")) for message in root.iter("message"))
    return {source: translation for source, translation in pairs if source and translation}
