"""Opens a draft's records in their own system."""

from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from connectors import tr
from desktop.ui.drafts.review import PartReview
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import add, row
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.text import Elided


class RecordLinks(QWidget):
    """A draft can come from another computer, so only web addresses are opened, and their host is shown."""

    def __init__(self, review: PartReview) -> None:
        super().__init__()
        links, line = _links(review), row(on=self)
        if not links:
            self.hide()
            return
        first, source = next(iter(links)), review.part.source
        if len(review.part.change.rows) == 1:
            add(line, Button(tr("Open it in {source}").format(source=source), partial(_open, first), "link"))
        else:
            name = tr("Open a record in {source}").format(source=source)
            picker = Picker(name, links, empty=name)
            picker.edited.connect(lambda: _open(picker.chosen[0]))
            picker.edited.connect(lambda: picker.set_chosen([]))
            line.addWidget(picker, 2)
        line.addWidget(Elided(QUrl(first).host(), "small"), 1)


def _links(review: PartReview) -> dict[str, str]:
    """Each record's name, by its address. A new record has one once it is made, and a deleted one no longer."""
    dataset, links = review.dataset, {}
    for place, change in enumerate(review.part.change.rows):
        receipt = review.receipts[place] if review.receipts else None
        record = (receipt and receipt.record) or change.record
        if dataset and record and not (receipt and receipt.outcome == "done" and change.op == "delete"):
            links[dataset.link_to({dataset.key: record})] = change.label or record
    host = QUrl(next(iter(links), "")).host()
    return {url: name for url, name in links.items() if (QUrl(url).host(), QUrl(url).scheme()) in _web(host)}


def _web(host: str) -> tuple[tuple[str, str], ...]:
    return ((host, "https"), (host, "http")) if host else ()


def _open(url: str) -> None:
    QDesktopServices.openUrl(QUrl(url))
