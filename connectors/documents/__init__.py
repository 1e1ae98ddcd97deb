"""Search over policies and the person's own PDF, Word, Markdown and text files."""

from connectors.documents.library import Library
from connectors.documents.quantities import quantities
from connectors.documents.reading import is_document, reads_as_document
from connectors.documents.values import Document, Hit, Quantity

__all__ = ["Document", "Hit", "Library", "Quantity", "is_document", "quantities", "reads_as_document"]
