"""One or several choices from a list of any length, with search."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QListView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QWidget,
)

from connectors import tr
from desktop.ui.kit.controls import Button, is_enter, line_edit
from desktop.ui.kit.layout import Surface, add, open_under, row
from desktop.ui.kit.table import ROOT, Index, Role
from desktop.ui.kit.text import Label, sized, tip
from desktop.ui.kit.tokens import GAP, SMALL, TIGHT, colours

_ROWS_SHOWN, _ROW_HEIGHT = 12, 28
# The height of the search box and the buttons.
_AROUND_THE_ROWS = 90


class Picker(QComboBox):
    """`labels` and `details` are by value. An `open_ended` picker also takes a value that is typed."""

    edited = Signal()

    def __init__(
        self,
        name: str,
        labels: Mapping[str, str],
        chosen: Sequence[str] = (),
        *,
        several: bool = False,
        open_ended: bool = False,
        empty: str = "",
        details: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__()
        self.labels, self.details = dict(labels), dict(details or {})
        self.several, self.open_ended = several, open_ended
        self._empty = empty or tr("Choose…")
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.addItem("")
        self.set_chosen(chosen)

    def set_chosen(self, chosen: Sequence[str]) -> None:
        self.chosen = list(chosen)
        text = tr(", ").join(self.labels.setdefault(value, value) for value in chosen)
        if len(chosen) > 3:
            text = tr("{count:,} chosen: {names}").format(count=len(chosen), names=text[:500])
        self.setItemText(0, text or self._empty)
        self.setToolTip(tip(text) if len(text) > 30 else "")
        self.update()

    def pick(self, value: str) -> None:
        others = [each for each in self.chosen if each != value]
        self.set_chosen([value] if not self.several else others if value in self.chosen else [*others, value])
        self.edited.emit()

    def showPopup(self) -> None:
        choices = ChoiceList(self, self)
        choices.open_under(self)

    def sizeHint(self) -> QSize:
        return QSize(120, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(70, super().sizeHint().height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Down, Qt.Key.Key_F4):
            self.showPopup()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = self.rect().adjusted(11, 0, -28, 0)
        detail = self.details.get(self.chosen[0], "") if self.chosen else ""
        small = sized(self.font(), SMALL)
        with QPainter(self) as painter:
            self.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            strong = colours().text if self.chosen and self.isEnabled() else colours().muted
            parts = [(self.currentText(), strong, self.font()), (detail, colours().muted, small)]
            if detail and self.fontMetrics().horizontalAdvance(self.currentText() + detail) > room.width():
                parts = [(detail, strong, self.font())]
            for text, ink, font in parts:
                painter.setFont(font)
                painter.setPen(QColor(ink))
                shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
                room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(shown) + GAP)


class _Matches(QAbstractListModel):
    def __init__(self, picker: Picker, parent: QWidget) -> None:
        super().__init__(parent)
        self._picker = picker
        self.values: list[str] = []
        self.search("")

    def search(self, typed: str) -> None:
        picker, wanted = self._picker, typed.strip().casefold()
        self.beginResetModel()
        self.values = [value for value, label in picker.labels.items() if wanted in label.casefold()]
        if picker.several and len(picker.labels) > _ROWS_SHOWN:
            chosen = set(picker.chosen)
            self.values.sort(key=lambda value: value not in chosen)
        if wanted:
            self.values.sort(key=lambda value: picker.labels[value].casefold() != wanted)
            if picker.open_ended and not (self.values and picker.labels[self.values[0]].casefold() == wanted):
                self.values.append(typed.strip())
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.values)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        picker, value = self._picker, self.values[index.row()]
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            label = picker.labels[value] if value in picker.labels else tr("Use “{value}”").format(value=value)
            return "  ·  ".join(filter(None, (label, picker.details.get(value))))
        if role == Role.SizeHintRole:
            return QSize(1, _ROW_HEIGHT)
        if role == Role.CheckStateRole and picker.several:
            return Qt.CheckState.Checked if value in picker.chosen else Qt.CheckState.Unchecked
        return None


class ChoiceList(Surface):
    """The popup of a picker."""

    def __init__(self, picker: Picker, parent: QWidget) -> None:
        super().__init__(look="popup", gap=TIGHT, pad=(6, 6))
        self.setParent(parent, Qt.WindowType.Popup)
        self._picker = picker
        self._matches = _Matches(picker, self)
        self.search = line_edit(tr("Search"), tr("Search, or type a value") if picker.open_ended else tr("Search"))
        self.list = QListView()
        self.list.setAccessibleName(picker.accessibleName())
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(QStyledItemDelegate(self.list))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setModel(self._matches)
        self._nothing = Label(tr("Nothing matches."), "small")
        add(self.body, self.search, self._nothing, self.list)
        if picker.several:
            add(self.body, row(Button(tr("Clear"), self._clear, "link"), None, Button(tr("Done"), self.close, "link")))
        self._nothing.hide()
        self.search.setVisible(picker.open_ended or len(picker.labels) > _ROWS_SHOWN)
        self.search.textChanged.connect(self._search)
        self.list.clicked.connect(self._pick)
        first = next((place for place, value in enumerate(self._matches.values) if value in picker.chosen), 0)
        self.list.setCurrentIndex(self._matches.index(first))

    def open_under(self, anchor: QWidget) -> None:
        top = anchor.mapTo(anchor.window(), anchor.rect().topLeft()).y()
        room = max(top, anchor.window().height() - top - anchor.height()) - _AROUND_THE_ROWS
        rows = max(2, min(len(self._matches.values), _ROWS_SHOWN, room // _ROW_HEIGHT))
        self.list.setFixedHeight(rows * _ROW_HEIGHT + 2)
        self.resize(max(anchor.width(), 340 if self._picker.details else 260), self.sizeHint().height())
        open_under(self, anchor)
        (self.search if self.search.isVisible() else self.list).setFocus()
        self.list.installEventFilter(self)

    def eventFilter(self, watched: object, event: object) -> bool:
        pressed = isinstance(event, QKeyEvent) and event.type() == QKeyEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            self._pick(self.list.currentIndex())
            return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        moves = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
        if is_enter(event):
            self._pick(self.list.currentIndex())
            self.close()
        elif event.key() in moves:
            self.list.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        event.accept()

    def _search(self, typed: str) -> None:
        self._matches.search(typed)
        self._nothing.setVisible(not self._matches.values)
        self.list.setCurrentIndex(self._matches.index(0))

    def _pick(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        if not self._picker.several:
            self.close()
        self._picker.pick(self._matches.values[index.row()])
        self.list.viewport().update()

    def _clear(self) -> None:
        self._picker.set_chosen([])
        self._picker.edited.emit()
        self.list.viewport().update()
