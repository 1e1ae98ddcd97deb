"""The old and new values of several records. Nothing is cut: where columns do not fit, each record's lines stack."""

from html import escape
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QTextDocument, QTextOption
from PySide6.QtWidgets import QStyleOptionViewItem

from connectors import tr
from desktop.assistant import Column
from desktop.ui.drafts.left_out import LeftOut
from desktop.ui.drafts.review import Pair, PartReview
from desktop.ui.kit.table import TICK, CellPainter, Index, Role, RowsView, TextRows
from desktop.ui.kit.tokens import GAP, ROW_HEIGHT, colours

_MOST_ROWS = 12
_SLACK = 6
# A value this short, such as a date, is kept on one line.
_UNBROKEN = 16


class ChangeRows(TextRows):
    """While the person is choosing, each record has a box that keeps it in the change."""

    def __init__(self, review: PartReview, left_out: LeftOut) -> None:
        self._places, self._left_out = review.places, left_out
        changes, context = review.part.change.rows, review.context
        # A new record's name heads its row already.
        named = review.dataset.name_field if review.dataset and changes[0].op == "create" else None
        names = [name for name in review.names if name != named]
        remarks = [review.remark(at) for at in range(len(changes))]
        columns = [Column(label=tr("Record")), *(Column(label=review.label(name)) for name in names)]
        columns += [Column(label=tr("Outcome"))] if any(remarks) else []
        columns += [Column(label=review.label(name)) for name in context]
        self.pairs: list[list[Pair]] = [[review.pair(change, name) for name in names] for change in changes]
        rows = []
        for at, change in enumerate(changes):
            present = review.present.get(change.record or "", {})
            rows.append(
                [
                    change.label or change.record or "",
                    *(" → ".join(side for side in pair if side is not None) for pair in self.pairs[at]),
                    *(remarks[at : at + 1] if any(remarks) else ()),
                    *(review.shown(name, present[name]) if name in present else "" for name in context),
                ]
            )
        super().__init__(columns, rows)
        left_out.changed.connect(self._repaint)

    @property
    def has_ticks(self) -> bool:
        return self._left_out.choosing

    def is_kept(self, row: int) -> bool:
        return self._places[row] not in self._left_out.places

    def flags(self, index: Index) -> Qt.ItemFlag:
        ticks = self.has_ticks and index.column() == 0 and not self._left_out.follows(self._places[index.row()])
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable if ticks else super().flags(index)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.CheckStateRole and self.has_ticks and index.column() == 0:
            return Qt.CheckState.Checked if self.is_kept(index.row()) else Qt.CheckState.Unchecked
        if role == Role.AccessibleTextRole and index.column() == 0:
            cells = zip(self.columns[1:], self.rows[index.row()][1:], strict=True)
            return ". ".join([self.rows[index.row()][0], *(f"{each.label}: {text}" for each, text in cells if text)])
        return None if role == Role.ToolTipRole else super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            self._left_out.keep([self._places[index.row()]], not self.is_kept(index.row()))
        return role == Role.CheckStateRole

    def cell_html(self, row: int, column: int) -> str:
        """The old value is struck out and the new one is in the accent colour. Neither is red or green."""
        palette = colours()
        if not 0 < column <= len(self.pairs[row]):
            ink = palette.text if column == 0 and self.is_kept(row) else palette.of("plain")[0]
            return f'<span style="color:{ink}">{_html(self.rows[row][column])}</span>'
        old, new = self.pairs[row][column - 1]
        grey, kept = palette.of("plain")[0], self.is_kept(row)
        struck, accent = f"color:{grey}; text-decoration:line-through", f"color:{palette.of('accent')[0]}"
        sides = ((old, struck if kept else f"color:{grey}"), (new, accent if kept else struck))
        arrow = f'<span style="color:{grey}"> → </span>'
        return arrow.join(f'<span style="{style}">{_html(text)}</span>' for text, style in sides if text is not None)

    def stacked_html(self, row: int) -> str:
        grey = colours().of("plain")[0]
        lines = (
            f'<span style="color:{grey}">{_html(each.label)}:</span>&nbsp;{self.cell_html(row, at)}'
            for at, each in enumerate(self.columns)
            if at and self.rows[row][at]
        )
        between = (
            "<br>" if any(old is not None and new is not None for old, new in self.pairs[row]) else " &nbsp;·&nbsp; "
        )
        return f'<span style="font-weight:500">{self.cell_html(row, 0)}</span><br>{between.join(lines)}'

    def _repaint(self) -> None:
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))


def _html(text: str) -> str:
    return escape(text).replace(" ", "&nbsp;") if len(text) <= _UNBROKEN else escape(text).replace("\n", "<br>")


class _OldAndNew(CellPainter):
    def __init__(self, table: "ChangeTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self.paint_ground(painter, option, index)
        table, place = self._table, option.rect
        indent = GAP + TICK * (table.rows.has_ticks and index.column() == 0)
        html = (
            table.rows.stacked_html(index.row()) if table.stacked else table.rows.cell_html(index.row(), index.column())
        )
        text = _document(html, option.font, place.width() - indent - GAP if table.stacked else -1)
        painter.save()
        painter.translate(QPointF(place.left() + indent, place.top() + (place.height() - text.size().height()) / 2))
        text.drawContents(painter)
        painter.restore()


def _document(html: str, font: QFont, width: int) -> QTextDocument:
    text, wrapping = QTextDocument(), QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    text.setDefaultTextOption(wrapping)
    text.setDefaultFont(font)
    text.setDocumentMargin(0)
    text.setHtml(html)
    text.setTextWidth(width)
    return text


class ChangeTable(RowsView):
    def __init__(self, review: PartReview, left_out: LeftOut) -> None:
        self.rows, self.stacked = ChangeRows(review, left_out), False
        self._fitted: tuple[int, QFont] | None = None
        super().__init__(tr("The records that change"), self.rows, most_rows=_MOST_ROWS)
        self.setItemDelegate(_OldAndNew(self))
        self.setVerticalScrollMode(RowsView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().valueChanged.connect(self._measure_in_sight)

    def _fit(self) -> None:
        if self._fitted == (self.width(), self.font()):
            return
        self._fitted, rows, header = (self.width(), self.font()), self.rows, self.horizontalHeader()
        count = len(rows.rows)
        room = self.width() - (self.verticalScrollBar().sizeHint().width() if count > _MOST_ROWS else 0)
        widths = [self._width_of(at) for at in range(len(rows.columns))]
        self.stacked = sum(widths) > room or any("\n" in text for line in rows.rows for text in line)
        header.setVisible(not self.stacked)
        for at, width in enumerate(widths):
            self.setColumnHidden(at, self.stacked and at > 0)
            self.setColumnWidth(at, room if self.stacked else width * room // sum(widths))
        self._measured: set[int] = set()
        usual = self._height_of(0)
        self.verticalHeader().setDefaultSectionSize(usual)
        self._measure(range(min(count, _MOST_ROWS)))
        heading = 0 if self.stacked else header.sizeHint().height()
        self.setFixedHeight(heading + sum(map(self.rowHeight, range(min(count, _MOST_ROWS)))))
        self._measure_in_sight()

    def _width_of(self, column: int) -> int:
        metrics = QFontMetrics(self.font())
        widest = max(map(metrics.horizontalAdvance, {line[column][:200] for line in self.rows.rows}))
        ticks = TICK * (self.rows.has_ticks and column == 0)
        return max(widest + 2 * GAP + _SLACK + ticks, self.horizontalHeader().sectionSizeHint(column))

    def _height_of(self, row: int) -> int:
        if not self.stacked:
            return ROW_HEIGHT
        width = self.columnWidth(0) - 2 * GAP - TICK * self.rows.has_ticks
        return int(_document(self.rows.stacked_html(row), self.font(), width).size().height()) + 2 * GAP

    def _measure_in_sight(self) -> None:
        """A thousand rows are not laid out before they are needed."""
        top = max(self.rowAt(0), 0)
        self._measure(range(top, min(len(self.rows.rows), top + 3 * _MOST_ROWS)))

    def _measure(self, rows: range) -> None:
        for row in set(rows) - self._measured:
            self._measured.add(row)
            self.setRowHeight(row, self._height_of(row))
