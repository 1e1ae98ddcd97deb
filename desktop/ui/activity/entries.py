"""The table of the log's entries. A long one wraps, and is never cut."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from connectors import tr
from desktop.assistant import Column
from desktop.ui.kit.table import TextRows
from desktop.ui.kit.tokens import ROW_HEIGHT, WIDE

_WHAT, _PADDING = 2, 20


class Entries(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self._rows = TextRows([Column(label=name) for name in (tr("When"), tr("Who"), tr("What"), tr("System"))])
        self._rows.setParent(self)
        self.setModel(self._rows)
        self.setProperty("look", "rows")
        self.setAccessibleName(tr("What has happened"))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setSectionResizeMode(_WHAT, QHeaderView.ResizeMode.Stretch)
        for place, width in ((0, 160), (1, 120), (3, 140)):
            self.setColumnWidth(place, width)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._fit_those_in_sight)
        self.verticalScrollBar().valueChanged.connect(lambda: self._soon.start())

    def fill(self, rows: list[list[str]]) -> None:
        self._rows.beginResetModel()
        self._rows.rows = list(rows)
        self._rows.endResetModel()
        self._soon.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._soon.start()

    def _fit_those_in_sight(self) -> None:
        """Measuring a thousand rows would hold the window up."""
        rooms = [self.columnWidth(column) - _PADDING for column in range(self._rows.columnCount())]
        for place in range(max(self.rowAt(0), 0), self._rows.rowCount()):
            if self.rowViewportPosition(place) > self.viewport().height():
                return
            self.setRowHeight(place, max(ROW_HEIGHT, max(map(self._height_of, self._rows.rows[place], rooms)) + WIDE))

    def _height_of(self, text: str, room: int) -> int:
        """Qt's own measure leaves out the style sheet's padding, and so can be a line short."""
        return self.fontMetrics().boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, " ".join(text.split())).height()
