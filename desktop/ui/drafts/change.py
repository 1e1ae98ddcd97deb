"""The exact change: old and new values, or the mail as it will arrive."""

from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QGridLayout, QStyleOptionViewItem, QWidget

from connectors import RowChange, tr
from desktop.approvals.wording import state_label
from desktop.assistant import Column
from desktop.ui.drafts.attachments import Attachments
from desktop.ui.drafts.review import DraftReview
from desktop.ui.kit.layout import Surface, add, column, row, rule
from desktop.ui.kit.table import CellPainter, Index, Role, RowsView, TextRows
from desktop.ui.kit.text import Chip, Label, Prose, paint_pill, tip
from desktop.ui.kit.tokens import BODY, GAP, WIDE, Tone, colours

# An old value and a new one, in words. A creation has no old one, and a deletion no new one.
Pair = tuple[str | None, str | None]
_SHORT = 22
_ARROW = 24


def _pair(review: DraftReview, change: RowChange, name: str) -> Pair:
    old, new = (review.shown(name, side[name]) if name in side else None for side in (change.before, change.after))
    return old, new


class MailView(Surface):
    def __init__(self, review: DraftReview) -> None:
        super().__init__(gap=GAP, pad=(14, WIDE))
        for change in review.draft.change.rows:
            heads = [(review.label(n), review.shown(n, value)) for n, value in change.after.items() if n != "body"]
            for name, text in [(tr("Through"), review.draft.source), *heads]:
                label = Label(name, "muted")
                label.setFixedWidth(64)
                add(self.body, row(label, Prose(text)))
            add(self.body, rule(), Prose(str(change.after.get("body") or "")))
            if change.attachments:
                add(self.body, rule(), Attachments(change.attachments))


class RecordView(QWidget):
    """One record, field by field, with nothing cut short."""

    def __init__(self, review: DraftReview) -> None:
        super().__init__()
        change, grid = review.draft.change.rows[0], QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(GAP)
        grid.setColumnMinimumWidth(0, 110)
        grid.setColumnStretch(1, 1)
        present = review.present.get(change.record or "", {})
        key = review.dataset.key if review.dataset else ""
        lines = (
            [(review.label(key) or tr("Record"), row(Prose(change.record)))]
            if change.record and key not in review.names
            else []
        )
        lines += [(review.label(n), row(Prose(review.shown(n, present[n])))) for n in review.context if n in present]
        for name in review.names:
            old, new = _pair(review, change, name)
            short = len(old or "") + len(new or "") <= _SHORT + 6
            parts = [_value(old, "bad", short)] if old is not None else []
            parts += [Label("→" if short else "↓", wrap=False)] if old is not None and new is not None else []
            parts += [_value(new, "good", short)] if new is not None else []
            lines.append((review.label(name), row(*parts, None, gap=6) if short else column(*parts, gap=2)))
        for place, (label, value) in enumerate(lines):
            grid.addWidget(Label(label, "small"), 2 * place, 0)
            grid.addLayout(value, 2 * place, 1)
            grid.addWidget(rule(), 2 * place + 1, 0, 1, 2)


def _value(text: str, tone: Tone, short: bool) -> QWidget:
    widget = Chip(text, tone) if short else Prose(text)
    ink = colours().of(tone)[0]
    struck = "line-through" if tone == "bad" else "none"
    widget.setStyleSheet(f"font-size: {BODY}px; text-decoration: {struck};" + ("" if short else f"color: {ink};"))
    widget.setAccessibleName(
        (tr("Old value: {value}") if tone == "bad" else tr("New value: {value}")).format(value=text)
    )
    return widget


class ChangeRows(TextRows):
    """With `choosing`, each record has a box that keeps it in the change."""

    left_out_changed = Signal()

    def __init__(self, review: DraftReview, choosing: bool, narrow: bool) -> None:
        draft, context, names = review.draft, [] if narrow else review.context, review.names
        self._choosing = choosing
        self.left_out: set[int] = set()
        self.pairs: dict[tuple[int, int], Pair] = {}
        remarks = (
            [" · ".join(filter(None, (state_label(r.outcome), r.reason))) for r in draft.receipt.rows]
            if draft.receipt
            else []
        )
        if review.stale:
            remarks = [tr("Changed since") if place in review.stale else "" for place in range(len(draft.change.rows))]
        columns = [Column(label=tr("Record")), *(Column(label=review.label(name)) for name in names)]
        columns += [Column(label=tr("Outcome"))] if remarks else []
        for name in context:
            described = review.described(name)
            columns.append(Column(label=review.label(name), numeric=bool(described and described.kind == "number")))
        rows = []
        for place, change in enumerate(draft.change.rows):
            pairs = [_pair(review, change, name) for name in names]
            self.pairs |= {(place, at + 1): pair for at, pair in enumerate(pairs)}
            present = review.present.get(change.record or "", {})
            rows.append(
                [
                    change.label or change.record or "",
                    *(" → ".join(side for side in pair if side is not None) for pair in pairs),
                    *remarks[place : place + 1],
                    *(review.shown(name, present[name]) if name in present else "" for name in context),
                ]
            )
        super().__init__(columns, rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsUserCheckable if self._choosing and index.column() == 0 else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.CheckStateRole and self._choosing and index.column() == 0:
            return Qt.CheckState.Unchecked if index.row() in self.left_out else Qt.CheckState.Checked
        if role == Role.ToolTipRole:
            return tip(self.rows[index.row()][index.column()])
        return super().data(index, role)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.CheckStateRole:
            return False
        self.left_out ^= {index.row()}
        self.dataChanged.emit(self.index(index.row(), 0), self.index(index.row(), self.columnCount() - 1))
        self.left_out_changed.emit()
        return True


class _OldAndNew(CellPainter):
    def __init__(self, rows: ChangeRows, parent: QWidget) -> None:
        super().__init__(parent)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        extra = _ARROW + GAP if (index.row(), index.column()) in self._rows.pairs else 0
        return super().sizeHint(option, index) + QSize(extra, 0)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        pair = self._rows.pairs.get((index.row(), index.column()))
        if pair is None:
            super().paint(painter, option, index)
            return
        self.paint_ground(painter, option, index)
        (old, new), font, metrics = pair, option.font, QFontMetrics(option.font)
        place = QRectF(option.rect.adjusted(GAP, 7, -GAP, -7))
        kept = index.row() not in self._rows.left_out
        sides: list[tuple[str | None, Tone]] = [(old, "bad"), (new, "good")] if kept else [(old, "plain")]
        painter.save()
        for text, tone in sides:
            if text is None:
                continue
            shared = kept and tone == "bad" and new is not None
            room = (
                place.width() - _ARROW - min(metrics.horizontalAdvance(new or "") + 10, place.width() / 2)
                if shared
                else place.width()
            )
            shown = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, int(room) - 8)
            pill = QRectF(place.left(), place.top(), metrics.horizontalAdvance(shown) + 10, place.height())
            font.setStrikeOut(tone == "bad")
            painter.setFont(font)
            paint_pill(painter, pill, shown, *colours().of(tone))
            font.setStrikeOut(False)
            if shared:
                painter.setFont(font)
                painter.setPen(QColor(colours().text))
                painter.drawText(
                    QRectF(pill.right(), place.top(), _ARROW, place.height()), Qt.AlignmentFlag.AlignCenter, "→"
                )
            place.setLeft(pill.right() + _ARROW)
        painter.restore()


class ChangeTable(RowsView):
    def __init__(self, review: DraftReview, *, choosing: bool, narrow: bool) -> None:
        self.rows = ChangeRows(review, choosing, narrow)
        super().__init__(tr("The records that change"), self.rows, most_rows=50)
        self.setItemDelegate(_OldAndNew(self.rows, self))
