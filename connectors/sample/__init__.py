"""The sample company: a fictional drug maker in China. No code outside this package knows its names."""

from importlib.resources import files

from connectors.sample.connector import SampleConnector
from connectors.sample.organisation import ORGANISATION

__all__ = ["ORGANISATION", "SampleConnector", "policies", "skills"]


def policies() -> list[tuple[str, str]]:
    """The file name and the Markdown text of each policy, in each language."""
    return _texts("policies")


def skills() -> list[tuple[str, str]]:
    """The file name and the text of each of the company's own skills."""
    return _texts("skills")


def _texts(folder: str) -> list[tuple[str, str]]:
    found = (file for file in (files(__name__) / folder).iterdir() if file.name.endswith(".md"))
    return sorted((file.name, file.read_text(encoding="utf-8")) for file in found)
