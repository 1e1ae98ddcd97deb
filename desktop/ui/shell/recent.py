"""The sidebar's conversations: found, opened, renamed, pinned and deleted."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter
from PySide6.QtWidgets import QLineEdit, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from connectors import tr
from desktop.store.conversations import LONGEST_TITLE, ListedConversation
from desktop.ui.kit.controls import Button, is_enter, line_edit, menu_of
from desktop.ui.kit.layout import Surface, add, open_under, row
from desktop.ui.kit.text import Elided, Label, tip
from desktop.ui.kit.theme import icon
from desktop.ui.kit.tokens import GAP, WIDE

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
# The room at a line's end for its pin, or for the button that opens its menu.
_END = 26


class _Lines(QAbstractListModel):
    renamed = Signal(str, str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.lines: list[ListedConversation] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line = self.lines[index.row()]
        if role == Role.AccessibleTextRole and line.pinned:
            return tr("{title}, pinned").format(title=line.title)
        if role in (Role.DisplayRole, Role.EditRole, Role.AccessibleTextRole):
            return " ".join(line.title.split())
        return tip(line.title) if role == Role.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        line = self.lines[index.row()]
        if changed := str(value).strip() not in ("", line.title):
            self.lines[index.row()] = line._replace(title=value)
            self.renamed.emit(line.id, value)
        return changed


class _Painted(QStyledItemDelegate):
    def __init__(self, lines: _Lines) -> None:
        super().__init__(lines)
        self._lines = lines

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        pointed_at = option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
        if pointed_at or self._lines.lines[index.row()].pinned:
            place = QRect(option.rect.right() - _END + 5, option.rect.top(), 15, option.rect.height())
            icon("more" if pointed_at else "pin").paint(painter, place)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QLineEdit:
        editor = line_edit(tr("Name of the conversation"))
        editor.setParent(parent)
        editor.setMaximumWidth(parent.width())
        editor.setMaxLength(LONGEST_TITLE)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)


class RecentList(QListView):
    chosen = Signal(str)
    renamed = Signal(str, str)
    pinned = Signal(str, bool)
    deleted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._model = _Lines(self)
        self._model.renamed.connect(self.renamed)
        self._shown = ""
        self.setModel(self._model)
        self.setItemDelegate(_Painted(self._model))
        self.setAccessibleName(tr("Recent conversations"))
        self.setAccessibleDescription(tr("Enter opens, F2 renames and Delete deletes. The menu key has more."))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QListView.EditTrigger.EditKeyPressed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setUniformItemSizes(True)
        self.setMinimumHeight(1)

    def show_lines(self, lines: Sequence[ListedConversation], shown: str) -> None:
        # A name that is being typed is not to be thrown away.
        if self.state() == QListView.State.EditingState:
            return
        same_order = [line.id for line in lines] == [line.id for line in self._model.lines]
        at_hand = self._line(self.currentIndex()) if self.hasFocus() and shown == self._shown else None
        if same_order:
            self._model.lines = list(lines)
            self.viewport().update()
        else:
            self._model.beginResetModel()
            self._model.lines = list(lines)
            self._model.endResetModel()
        self._shown = shown
        self.setEnabled(bool(lines))
        self.setCurrentIndex(self._index_of(at_hand.id if at_hand else shown))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        place = event.position().toPoint()
        if (line := self._line(self.indexAt(place))) and event.button() == Qt.MouseButton.LeftButton:
            if place.x() < self.viewport().width() - _END:
                self.chosen.emit(line.id)
            else:
                self._offer(line)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if line := self._line(self.indexAt(event.pos()) if by_mouse else self.currentIndex()):
            self._offer(line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        line = self._line(self.currentIndex())
        if self.state() == QListView.State.EditingState:
            event.accept()  # The Enter that ends a new name does not open the conversation.
        elif line and is_enter(event):
            self.chosen.emit(line.id)
        elif line and event.matches(QKeySequence.StandardKey.Delete):
            self._ask_to_delete(line)
        elif line and event.key() == Qt.Key.Key_Space:
            self._offer(line)
        else:
            super().keyPressEvent(event)

    def _line(self, index: QModelIndex) -> ListedConversation | None:
        return self._model.lines[index.row()] if index.isValid() else None

    def _index_of(self, key: str) -> QModelIndex:
        return self._model.index(next((at for at, line in enumerate(self._model.lines) if line.id == key), -1))

    def _offer(self, line: ListedConversation) -> None:
        entries = [
            (tr("Rename"), lambda: self.edit(self._index_of(line.id))),
            (tr("Unpin") if line.pinned else tr("Pin to the top"), lambda: self.pinned.emit(line.id, not line.pinned)),
            (tr("Delete…"), lambda: self._ask_to_delete(line)),
        ]
        self._open_at(menu_of(entries, self), line)

    def _ask_to_delete(self, line: ListedConversation) -> None:
        # Not the sidebar's child, whose colours it would take.
        popup = Surface(look="popup", gap=GAP, pad=(WIDE + 2, WIDE))
        popup.setParent(self.window(), Qt.WindowType.Popup)
        popup.setAccessibleName(tr("Delete this conversation?"))
        keep, delete = Button(tr("Keep it"), popup.close), Button(tr("Delete"), popup.close, "danger")
        delete.clicked.connect(lambda: self.deleted.emit(line.id))
        stays = tr("Its drafts and reports stay, and so does its record in Activity.")
        add(popup.body, Label(popup.accessibleName(), "heading"), Elided(line.title), Label(stays, "small"))
        add(popup.body, row(None, keep, delete))
        popup.setFixedWidth(330)
        popup.adjustSize()
        self._open_at(popup, line)
        keep.setFocus()

    def _open_at(self, popup: QWidget, line: ListedConversation) -> None:
        place = self.visualRect(self._index_of(line.id))
        open_under(popup, self.viewport(), place.translated(GAP, 0))
