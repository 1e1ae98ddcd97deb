"""Opens a dataset or a record in the system that it comes from."""

from PySide6.QtCore import QEvent, QObject, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent
from PySide6.QtWidgets import QWidget

from connectors import Dataset, tr
from desktop.ui.answer.rows import SourceRows
from desktop.ui.kit.controls import Button, is_enter
from desktop.ui.kit.layout import Flow, column
from desktop.ui.kit.table import RowsView
from desktop.ui.kit.text import Notice, tip


def web_address(text: str) -> QUrl | None:
    """A system's description is data, and must not be able to start a program or open a local file."""
    url = QUrl(text)
    return url if url.isValid() and url.scheme() in ("http", "https") and url.host() else None


class SystemLinks(QWidget):
    """Takes no room for data that has no pages of its own, such as a file."""

    def __init__(self, dataset: Dataset, table: RowsView, rows: SourceRows) -> None:
        super().__init__()
        self._table, self._rows, self._problem = table, rows, Notice()
        buttons = []
        if web_address(dataset.record_url.replace("{key}", "0")):
            buttons.append(
                Button(tr("Open the chosen row in {system}").format(system=dataset.source), self._open_record, "link")
            )
            table.doubleClicked.connect(self._open_record)
            table.installEventFilter(self)
        if url := web_address(dataset.url):
            text = tr("Open {data} in {system}").format(data=dataset.shown, system=dataset.source)
            buttons.append(Button(text, lambda: self._open(url), "link"))
            buttons[-1].setToolTip(tip(url.toDisplayString()))
        column(Flow(*buttons), self._problem, on=self)
        if not buttons:
            self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        entered = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and is_enter(event)
        if entered:
            self._open_record()
        return entered

    def _open_record(self) -> None:
        place = 0 if len(self._rows.links) == 1 else self._table.currentIndex().row()
        if place < 0:
            self._problem.say(tr("Click a row first."), "warn")
        elif url := web_address(self._rows.links[place]):
            self._open(url)
        else:
            self._problem.say(tr("This row has no page of its own."), "warn")

    def _open(self, url: QUrl) -> None:
        failed = tr("No browser could be opened. Copy this address into one: {address}")
        self._problem.say("" if QDesktopServices.openUrl(url) else failed.format(address=url.toDisplayString()), "warn")
