"""What was read from a document, and what could not be."""

from connectors import tr
from connectors.base.i18n import ntr
from connectors.documents import Document
from desktop.ui.kit.layout import Surface, add, column, row
from desktop.ui.kit.text import Elided, Notice
from desktop.ui.kit.tokens import GAP

_PAGES_NAMED = 20


class DocumentCard(Surface):
    def __init__(self, document: Document) -> None:
        super().__init__(gap=GAP)
        size = ntr("{name} · {count:,} passage", "{name} · {count:,} passages", document.passages, name=document.name)
        facts = Elided(size, "small")
        # Callers add their buttons to it.
        self.head = row(column(Elided(document.title, "heading"), facts, gap=2))
        self.head.setStretch(0, 1)
        add(self.body, self.head, Notice(_unread(document.unread_pages)))


def _unread(pages: tuple[int, ...]) -> str:
    if not pages:
        return ""
    named = tr(", ").join(map(str, pages[:_PAGES_NAMED]))
    if len(pages) > _PAGES_NAMED:
        named = tr("{pages} and {count:,} more").format(pages=named, count=len(pages) - _PAGES_NAMED)
    if len(pages) == 1:
        return tr("Page {pages} has no text and may be a scan. A search finds nothing on it.").format(pages=named)
    return tr("Pages {pages} have no text and may be scans. A search finds nothing on them.").format(pages=named)
