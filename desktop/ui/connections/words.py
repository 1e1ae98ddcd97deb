"""What the business calls a connection's datasets and fields."""

import re
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from connectors import CountersignError, Dataset, Term, tr
from desktop.connections.connection import Connection
from desktop.connections.registry import Connections
from desktop.ui.connections.datasets import DatasetTable
from desktop.ui.kit.controls import Button, line_edit
from desktop.ui.kit.layout import Surface, add, clear, column, row
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.states import Placeholder
from desktop.ui.kit.table import ROOT, Index, Role
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Label, Notice, tip
from desktop.ui.kit.tokens import GAP, colours

_OWN, _LABEL, _SYNONYMS = range(3)


class WordsModel(QAbstractTableModel):
    """The first row is the dataset itself. Each edit is saved at once."""

    # Empty when an edit was saved.
    refused = Signal(str)

    def __init__(self, connections: Connections, name: str) -> None:
        super().__init__()
        self._connections, self._name = connections, name
        self._connection: Connection = connections.get(name)
        self._dataset = ""
        # The field, or None for the dataset, with the system's word for it.
        self._rows: list[tuple[str | None, str]] = []

    def show_dataset(self, dataset: Dataset, words: str) -> None:
        self.beginResetModel()
        self._connection, self._dataset = self._connections.get(self._name), dataset.name
        self._rows = [(None, tr("{data} (as a whole)").format(data=dataset.shown))]
        self._rows += [
            (field.name, field.shown)
            for field in dataset.own_fields
            if words.strip().casefold() in f"{field.shown} {field.name} {self._term(field.name).label}".casefold()
        ]
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 3

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        named = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return (tr("In the system"), tr("You call it"), tr("Other words for it"))[section] if named else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if index.column() > _OWN else Qt.ItemFlag.NoItemFlags)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        field, own = self._rows[index.row()]
        term = self._term(field)
        text = (own, term.label, ", ".join(term.synonyms))[index.column()]
        if role == Role.EditRole:
            return text
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return text or (tr("Rename…") if index.column() == _LABEL else tr("Add…"))
        if role == Role.ToolTipRole and index.column() == _OWN:
            return tip(field or self._dataset)
        return QColor(colours().muted) if role == Role.ForegroundRole and not text else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        field = self._rows[index.row()][0]
        term = self._term(field)
        label = value if index.column() == _LABEL else term.label
        synonyms = re.split(r"[,;，；、]", value) if index.column() == _SYNONYMS else term.synonyms
        try:
            old = self._connections.get(self._name)
            new = old.calling(self._dataset, field, label, synonyms)
            if new.words_for(self._dataset, field) != old.words_for(self._dataset, field):
                self._connection = self._connections.save(new)
        except CountersignError as error:
            self.refused.emit(str(error))
            return False
        self.refused.emit("")
        self.dataChanged.emit(index, index)
        return True

    def _term(self, field: str | None) -> Term:
        return self._connection.words_for(self._dataset, field) or Term(label="")


class _Editors(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        example = tr("Separate them with commas") if index.column() == _SYNONYMS else ""
        editor = line_edit(index.model().headerData(index.column(), Qt.Orientation.Horizontal), example)
        editor.setParent(parent)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)


class BusinessWords(QWidget):
    test_wanted = Signal()

    def __init__(self, connections: Connections, name: str, tasks: Tasks) -> None:
        super().__init__()
        self._connections, self._name, self._tasks = connections, name, tasks
        self._datasets: dict[str, Dataset] = {}
        self._words, self._picker, self._picking = WordsModel(connections, name), Picker(tr("Data"), {}), row()
        self._search = line_edit(tr("Search the fields"), tr("Search the fields"))
        self.table = DatasetTable(tr("Business words"), self._words)
        self.table.setItemDelegate(_Editors(self.table))
        triggers = QTableView.EditTrigger
        self.table.setEditTriggers(triggers.AnyKeyPressed | triggers.EditKeyPressed)
        refusal, self._state = Notice(), Placeholder()
        told = tr("Your names show in forms, answers and reports. All of these words are understood in a request.")
        add(self._picking, self._picker)
        top = row(self._picking, self._search)
        top.setStretch(0, 1)
        top.setStretch(1, 1)
        self._list = Surface(Label(told, "small"), top, refusal, self.table, look="", gap=GAP, pad=(0, 0))
        column(self._list, self._state, on=self)
        self._list.hide()
        self._state.loading(tr("Getting the fields…"))
        self._words.refused.connect(refusal.say)
        self._search.textChanged.connect(self._show_dataset)
        self.table.clicked.connect(self._edit)
        self.table.activated.connect(self._edit)

    def refresh(self) -> None:
        connections, connection = self._connections, self._connections.get(self._name)
        if connections.health(connection).described:
            self._tasks.start(
                self, lambda _: connections.connector(connection).inner.describe(), self._fill, self._failed
            )
        else:
            self._fill(())

    def _failed(self, error: Exception) -> None:
        self._list.hide()
        self._state.failed(error, self.refresh)

    def _fill(self, datasets: Sequence[Dataset]) -> None:
        self._datasets = {each.name: each for each in datasets}
        self._list.setVisible(bool(datasets))
        if not datasets:
            why = tr("Its fields are listed here once the connection has been tested, with some data chosen.")
            self._state.empty(tr("Nothing to name yet"), why, Button(tr("Test"), self.test_wanted.emit))
            return
        self._state.hide()
        chosen = [name for name in self._picker.chosen if name in self._datasets] or [datasets[0].name]
        clear(self._picking)
        self._picker = Picker(tr("Data"), {each.name: each.shown for each in datasets}, chosen)
        self._picker.edited.connect(self._show_dataset)
        add(self._picking, self._picker)
        self._show_dataset()

    def _show_dataset(self) -> None:
        self._words.show_dataset(self._datasets[self._picker.chosen[0]], self._search.text())

    def _edit(self, index: QModelIndex) -> None:
        if index.column() > _OWN and self.table.state() != QTableView.State.EditingState:
            self.table.edit(index)
