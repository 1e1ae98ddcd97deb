"""Under a list of records: which rows are ticked, and what to draft for them."""

from collections.abc import Collection

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from connectors import tr
from desktop.assistant import ListActions, ListChoice
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import Flow, Surface, add, column, row
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.text import Label
from desktop.ui.kit.tokens import GAP, WIDE


class ListBar(QWidget):
    ticks_changed = Signal()
    # With a `ListChoice`.
    chosen = Signal(object)

    def __init__(self, rows: int, ticked: Collection[int]) -> None:
        super().__init__()
        self._rows, self.ticked = rows, set(ticked)
        self._count = Label("", "small", wrap=False)
        self._all = Button("", lambda: self._tick(set() if self.ticked else set(range(rows))), "link")
        self._offers = Surface(look="well", gap=GAP, pad=(WIDE, GAP + 2))
        self.field: Picker | None = None
        self.task, self.mail = QCheckBox(tr("Create a task for each")), QCheckBox(tr("Write to each"))
        self.go = Button(tr("Fill in the form"), self._choose, "primary")
        for box in (self.task, self.mail):
            box.toggled.connect(self._show_state)
            box.setMinimumHeight(self.go.sizeHint().height())
        for control in (self.task, self.mail, self.go):
            control.setParent(self)
            control.hide()
        column(row(self._count, self._all, None, gap=WIDE), self._offers, gap=GAP, on=self)
        self._show_state()

    def toggle(self, at: int) -> None:
        self._tick(self.ticked ^ {at})

    def offer(self, actions: ListActions) -> None:
        if self._offers.body.count():
            return
        name = tr("Change a field")
        self.field = Picker(name, actions.fields, empty=name) if actions.fields else None
        offered = [*filter(None, [self.field]), *[self.task] * actions.tasks, *[self.mail] * actions.mails]
        if self.field:
            self.field.setFixedWidth(170)
            self.field.edited.connect(self._show_state)
        further = Label(tr("Or ask about “them” in your next request."), "small")
        add(self._offers.body, *([Flow(*offered, self.go)] if offered else []), further)
        for control in (*offered, self.go) if offered else ():
            control.show()
        self._show_state()

    def _tick(self, ticked: set[int]) -> None:
        self.ticked = ticked
        self._show_state()
        self.ticks_changed.emit()

    def _show_state(self) -> None:
        counted = tr("Ticked: {count:,} of {all:,}").format(count=len(self.ticked), all=self._rows)
        self._count.setText(counted if self.ticked else tr("Tick rows to act on them."))
        self._all.say(tr("Untick all") if self.ticked else tr("Tick all"))
        self._offers.setVisible(bool(self.ticked and self._offers.body.count()))
        self.go.setEnabled(self._choice != ListChoice())

    @property
    def _choice(self) -> ListChoice:
        field = next(iter(self.field.chosen), "") if self.field else ""
        return ListChoice(field=field, task=self.task.isChecked(), mail=self.mail.isChecked())

    def _choose(self) -> None:
        self.chosen.emit(self._choice)
