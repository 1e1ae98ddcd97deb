"""What the sections for measures and for defaults share: a list, and under it an editor for one dataset."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QWidget

from connectors import Dataset, InvalidInput, tr
from desktop.assistant import Assistant, DatasetDefaults, Materials, formatting
from desktop.ui.kit.controls import Button, is_enter
from desktop.ui.kit.layout import Part, add, clear, column, reveal, row, rule
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import Section
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.tokens import GAP, MARGIN

# With its connection, by a key for the picker.
Datasets = Mapping[str, tuple[str, Dataset]]
_LAID_OUT_MS = 50


def key_for(connection: str, dataset: str) -> str:
    return f"{connection}/{dataset}"


def side_by_side(*parts: Part) -> QBoxLayout:
    line = row(*(column(part, None, gap=0) for part in parts), gap=MARGIN)
    for place in range(len(parts)):
        line.setStretch(place, 1)
    return line


class PerDataset(Section):
    def __init__(self, title: str, purpose: str, assistant: Assistant, tasks: Tasks) -> None:
        super().__init__(title, purpose)
        self.assistant, self._tasks = assistant, tasks
        self._datasets: Datasets = {}
        self.materials: Materials | None = None
        self.entries = column(gap=GAP + 2)
        self.data = Picker(tr("In"), {})
        self.data.edited.connect(self._load)
        # Its controls wait for a dataset to be chosen.
        self.details, self._editor = QWidget(), QWidget()
        self._save = Button(tr("Save"), self._submit, "primary")
        self.top = column()
        buttons = row(None, Button(tr("Cancel"), self._close), self._save)
        column(rule(), self.top, self.details, self.outcome, buttons, gap=GAP + 2, on=self._editor)
        add(self.body, self.entries, self._editor)
        self._editor.hide()

    def list_entries(self, known: list[tuple[DatasetDefaults, Dataset | None]]) -> None:
        """A dataset is None where it is no longer there."""
        raise NotImplementedError

    def fill(self, materials: Materials) -> None:
        raise NotImplementedError

    def storing(self, materials: Materials) -> Callable[[], object]:
        """Reads the editor, and gives the work that stores what it holds."""
        raise NotImplementedError

    def show_datasets(self, datasets: Datasets) -> None:
        self._datasets = datasets
        self.data.labels = {
            key: formatting.dataset(each) for key, (_, each) in datasets.items() if not each.sends_messages
        }
        if not set(self.data.chosen) <= datasets.keys():
            self.data.set_chosen([])
            self._editor.hide()
        self._list()

    def open_editor(self, habits: DatasetDefaults | None, first: QWidget) -> None:
        if habits:
            self.data.set_chosen([key_for(habits.connection, habits.dataset)])
        self._editor.show()
        first.setFocus()
        self._load()

    def take_back(self, work: Callable[[], object]) -> None:
        self._tasks.start(self, lambda _: work(), lambda _: self._list())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._editor.isVisible() and is_enter(event):
            self._save.click()
        elif self._editor.isVisible() and event.matches(QKeySequence.StandardKey.Cancel):
            self._close()
        else:
            super().keyPressEvent(event)

    def _list(self) -> None:
        clear(self.entries)
        described = {key: dataset for key, (_, dataset) in self._datasets.items()}
        habits = self.assistant.glossary.habits
        self.list_entries([(each, described.get(key_for(each.connection, each.dataset))) for each in habits])

    def _load(self) -> None:
        self._show_materials(None)
        if not (chosen := self.data.chosen):
            return
        connection, dataset = self._datasets[chosen[0]]
        self._tasks.start(
            self,
            lambda _: self.assistant.definitions.materials(connection, dataset.name),
            lambda materials: self._show_materials(materials) if chosen == self.data.chosen else None,
            self.show_failure,
        )

    def _show_materials(self, materials: Materials | None) -> None:
        self.materials = materials
        self.outcome.say("")
        self.details.setEnabled(materials is not None)
        self._save.setEnabled(materials is not None)
        if materials:
            self.fill(materials)
        QTimer.singleShot(_LAID_OUT_MS, self, lambda: reveal(self._editor) if self._editor.isVisible() else None)

    def _submit(self) -> None:
        try:
            if self.materials:
                work = self.storing(self.materials)
                self._tasks.start(self, lambda _: work(), lambda _: self._close(), self.show_failure)
        except InvalidInput as error:
            self.show_failure(error)

    def _close(self) -> None:
        self.setFocus()
        self._editor.hide()
        self._list()
