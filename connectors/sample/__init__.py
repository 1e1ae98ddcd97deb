"""The sample company: a fictional drug maker in China. No code outside this package knows its names."""

from importlib.resources import files

from connectors.sample.connector import SampleConnector
from connectors.sample.organisation import ORGANISATION

__all__ = ["ORGANISATION", "SampleConnector", "policies"]


def policies() -> list[tuple[str, str]]:
    """The file name and the Markdown text of each policy, in each language."""
    folder = files(__name__) / "policies"
    return sorted(
        (file.name, file.read_text(encoding="utf-8")) for file in folder.iterdir() if file.name.endswith(".md")
    )
