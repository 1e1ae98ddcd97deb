"""Choosing which of a system's datasets are connected, among hundreds."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTableView, QWidget

from connectors import tr
from connectors.contract.description import Offered
from desktop.connections.registry import Connections
from desktop.ui.connections.work import Work
from desktop.ui.kit.controls import Button, is_enter, line_edit
from desktop.ui.kit.layout import Surface, column, row
from desktop.ui.kit.states import Placeholder
from desktop.ui.kit.table import ROOT, Index, Role
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Label
from desktop.ui.kit.tokens import GAP, ROW_HEIGHT, WIDE, colours


class DatasetTable(QTableView):
    """Fills its room, in columns of one width."""

    def __init__(self, name: str, model: QAbstractTableModel) -> None:
        super().__init__()
        self.setProperty("look", "rows")
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        model.setParent(self)
        self.setModel(model)


class Offers(QAbstractTableModel):
    """Those that were chosen come first, and stay in place while ticks change."""

    def __init__(self) -> None:
        super().__init__()
        self.all: list[Offered] = []
        self.shown: list[Offered] = []
        self.chosen: set[str] = set()

    def fill(self, offers: Sequence[Offered], chosen: Sequence[str]) -> None:
        self.chosen = set(chosen)
        self.all = sorted(offers, key=lambda each: (each.name not in self.chosen, each.label.casefold()))

    def narrow(self, words: str, *, only_chosen: bool) -> None:
        self.beginResetModel()
        self.shown = [
            each
            for each in self.all
            if all(word in f"{each.label} {each.name}".casefold() for word in words.casefold().split())
            if each.name in self.chosen or not only_chosen
        ]
        self.endResetModel()

    def toggle(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen ^= {self.shown[index.row()].name}
            self.dataChanged.emit(index.siblingAtColumn(0), index.siblingAtColumn(0))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        named = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return (tr("Data"), tr("In the system"))[section] if named else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        offered = self.shown[index.row()]
        if role in (Role.DisplayRole, Role.AccessibleTextRole):
            return offered.name if index.column() else offered.label
        if role == Role.CheckStateRole and not index.column():
            return Qt.CheckState.Checked if offered.name in self.chosen else Qt.CheckState.Unchecked
        return QColor(colours().muted) if role == Role.ForegroundRole and index.column() else None


class _Ticks(DatasetTable):
    def __init__(self, offers: Offers) -> None:
        super().__init__(tr("Data to connect"), offers)
        self._offers = offers
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.clicked.connect(offers.toggle)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space or is_enter(event):
            self._offers.toggle(self.currentIndex())
        else:
            super().keyPressEvent(event)


class DatasetChoice(QWidget):
    # The names of those to connect.
    chosen = Signal(object)

    def __init__(self, connections: Connections, name: str, tasks: Tasks) -> None:
        super().__init__()
        self._connections, self._name = connections, name
        self._offers, self._saved = Offers(), set[str]()
        self.search = line_edit(tr("Search the data"), tr("Search"))
        self.search.setClearButtonEnabled(True)
        self._only = QCheckBox(tr("Only those chosen"))
        self._only.setAccessibleName(self._only.text())
        self.table = _Ticks(self._offers)
        self._none, self._state, self._work = Placeholder(), Placeholder(), Work(tasks)
        self._count = Label(look="small")
        self._save = Button(tr("Save the choice"), self._choose, "primary")
        foot = row(self._count, self._save)
        foot.setStretch(0, 1)
        top = row(self.search, self._only, gap=WIDE)
        self._list = Surface(top, self.table, self._none, foot, look="", gap=GAP, pad=(0, 0))
        self._list.body.setStretch(2, 1)
        body = column(self._work, self._list, self._state, on=self)
        body.setStretch(1, 1)
        body.setStretch(2, 1)
        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self.table.setFocus)
        self._only.toggled.connect(self._narrow)
        self._offers.dataChanged.connect(self._show_count)

    def refresh(self) -> None:
        """The system is asked once. Ticks that are not saved yet are kept."""
        if self._offers.all:
            if self._offers.chosen == self._saved:
                self._fill(self._offers.all)
        elif not self._work.busy:
            self._list.hide()
            self._state.empty("", tr("The list appears here."))
            connections, name = self._connections, self._name
            doing = tr("Asking {name} what it holds…").format(name=name)
            self._work.start(doing, lambda task: connections.offers(name, task.stop), self._fill, self._failed)

    def _failed(self, error: Exception) -> None:
        self._work.say("")
        self._state.failed(error, self.refresh, tr("Its data could not be listed"))

    def _fill(self, offers: Sequence[Offered]) -> None:
        self._offers.fill(offers, self._connections.get(self._name).chosen_of(offers))
        self._saved = set(self._offers.chosen)
        self._list.setVisible(bool(offers))
        self._state.hide()
        if not offers:
            why = tr("Your account may not read anything there. Ask its administrator for access.")
            self._state.empty(tr("There is no data to connect"), why, Button(tr("Try again"), self.refresh))
        self._narrow()

    def _narrow(self) -> None:
        self._offers.narrow(self.search.text(), only_chosen=self._only.isChecked())
        self.table.setVisible(bool(self._offers.shown))
        self._none.hide()
        if not self._offers.shown:
            self._none.empty("", tr("Nothing matches."))
        self._show_count()

    def _show_count(self) -> None:
        chosen = self._offers.chosen
        text = tr("{count:,} of {total:,} chosen. Fewer are quicker to read, and easier to tell apart.")
        text = text.format(count=len(chosen), total=len(self._offers.all))
        self._count.setText(text if chosen else tr("Choose at least one."))
        # What was chosen before may since have gone from the system, and is then dropped by saving.
        gone = set(self._connections.get(self._name).datasets) - self._saved
        self._save.setEnabled(bool(chosen) and bool(chosen != self._saved or gone))

    def _choose(self) -> None:
        self._saved = set(self._offers.chosen)
        self.chosen.emit(tuple(each.name for each in self._offers.all if each.name in self._saved))
