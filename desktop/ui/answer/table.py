"""An answer's table. A click or Enter opens a figure's source, and on a row's name drills into that row."""

from PySide6.QtCore import QModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPalette
from PySide6.QtWidgets import QStyleOptionViewItem, QWidget

from connectors import tr
from desktop.assistant.answer import Table
from desktop.ui.answer.marks import Marks, mark_size
from desktop.ui.answer.sentence import as_text
from desktop.ui.kit.controls import is_enter
from desktop.ui.kit.table import CellPainter, Index, RowsView, TextRows
from desktop.ui.kit.text import paint_pill
from desktop.ui.tokens import GAP, TIGHT, colours


def _drilled(table: Table, marks: Marks, index: Index) -> int | None:
    """For the name of a row that can be drilled into: the row's first figure."""
    if not index.isValid() or table.columns[index.column()].numeric:
        return None
    figure = next((span.figure for span in table.rows[index.row()] if span.figure is not None), None)
    return figure if figure in marks.drillable else None


class _MarkedCells(CellPainter):
    def __init__(self, table: Table, marks: Marks, parent: QWidget) -> None:
        super().__init__(parent)
        self._table, self._marks = table, marks
        # The same room for every mark, so that the digits line up.
        self._room = mark_size(len(marks.figures)).width() + TIGHT

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        marked = self._table.rows[index.row()][index.column()].figure is not None
        return super().sizeHint(option, index) + QSize(self._room + TIGHT if marked else 0, 0)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if _drilled(self._table, self._marks, index) is not None:
            option.palette.setColor(QPalette.ColorRole.Text, QColor(colours().accent))
            option.text += " ›"

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        span = self._table.rows[index.row()][index.column()]
        if span.unchecked:
            self.paint_ground(painter, option, index)
            self._paint_unchecked(painter, option, index)
            return
        if span.figure is None:
            super().paint(painter, option, index)
            return
        self.paint_ground(painter, option, index)
        cell, size = option.rect.adjusted(GAP, 0, -GAP, 0), mark_size(span.figure)
        text = cell.adjusted(0, 0, -self._room, 0)
        if not self._table.columns[index.column()].numeric:
            text.setWidth(min(text.width(), option.fontMetrics.horizontalAdvance(span.text) + 1))
        painter.save()
        painter.setFont(option.font)
        painter.setPen(QColor(colours().text))
        painter.drawText(text, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, span.text)
        place = QRectF(text.right() + TIGHT + 1, cell.center().y() - size.height() / 2, size.width(), size.height())
        self._marks.paint(painter, place, span.figure)
        painter.restore()

    def _paint_unchecked(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell = QRectF(option.rect).adjusted(TIGHT, TIGHT + 1, -TIGHT, -TIGHT - 1)
        # The end, which says that it was not checked, is never the part that is cut.
        text = option.fontMetrics.elidedText(index.data(), Qt.TextElideMode.ElideLeft, int(cell.width()) - TIGHT)
        spare = max(0, cell.width() - option.fontMetrics.horizontalAdvance(text) - GAP)
        numeric = self._table.columns[index.column()].numeric
        painter.save()
        painter.setFont(option.font)
        paint_pill(painter, cell.adjusted(spare * numeric, 0, -spare * (not numeric), 0), text, *colours().of("warn"))
        painter.restore()


class AnswerTable(RowsView):
    def __init__(self, table: Table, marks: Marks) -> None:
        rows = [[as_text(span) for span in line] for line in table.rows]
        super().__init__(table.title or tr("The answer as a table"), TextRows(table.columns, rows), most_rows=12)
        # Wider than this, the eye loses the line between a name and its figure.
        self.setMaximumWidth(290 * len(table.columns))
        self._table, self._marks = table, marks
        self.setItemDelegate(_MarkedCells(table, marks, self))
        how = [tr("Press Enter on a figure to see where it comes from.")]
        how += [tr("Press Enter on a name to drill down.")] if marks.drillable else []
        self.setAccessibleDescription(" ".join(how))
        self.setMouseTracking(True)
        self.clicked.connect(self._open)
        self.entered.connect(self._point)
        marks.changed.connect(self.viewport().update)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) or event.key() == Qt.Key.Key_Space:
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _figure(self, index: QModelIndex) -> int | None:
        return self._table.rows[index.row()][index.column()].figure if index.isValid() else None

    def _open(self, index: QModelIndex) -> None:
        if (figure := self._figure(index)) is not None:
            self._marks.chosen.emit(figure)
        elif (figure := _drilled(self._table, self._marks, index)) is not None:
            cells = zip(self._table.rows[index.row()], self._table.columns, strict=True)
            name = " · ".join(span.text for span, column in cells if not column.numeric)
            self._marks.open(figure, name, self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def _point(self, index: QModelIndex) -> None:
        plain = self._figure(index) is None and _drilled(self._table, self._marks, index) is None
        self.viewport().setCursor(Qt.CursorShape.ArrowCursor if plain else Qt.CursorShape.PointingHandCursor)
