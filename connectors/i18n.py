"""Translation for every layer. The catalogues are Qt Linguist files, read without Qt."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Literal
from xml.etree import ElementTree

Language = Literal["en", "zh"]

_language: ContextVar[Language] = ContextVar("language", default="en")


def current_language() -> Language:
    return _language.get()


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
    language = _language.get()
    return text if language == "en" else _catalogue(language).get(text, text)


@cache
def _catalogue(language: Language) -> dict[str, str]:
    root = ElementTree.fromstring((files("connectors") / "translations" / f"{language}.ts").read_bytes())
    pairs = ((message.findtext("source"), message.findtext("translation")) for message in root.iter("message"))
    return {source: translation for source, translation in pairs if source and translation}
