"""A file while it is being read: progress, Stop, and any question that it raises."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from connectors import AmbiguousFile, Dataset, Stopped, tr
from connectors.documents import Document
from desktop.assistant import DOCUMENTS
from desktop.ui.ask.subjects import FILES, About
from desktop.ui.kit.controls import Button, close_button, progress_bar
from desktop.ui.kit.layout import Surface, add, clear, row
from desktop.ui.kit.tasks import Task, Tasks, in_words
from desktop.ui.kit.text import Elided, Label, Notice
from desktop.ui.kit.tokens import GAP
from desktop.workspace import reads_as_document

AddFile = Callable[[Path, Mapping[str, str], Task], About]


def read_in(
    add_table: Callable[..., tuple[Dataset, ...]],
    add_document: Callable[..., Document],
    path: Path,
    choices: Mapping[str, str],
    task: Task,
) -> About:
    """Adds a file as whichever it is, and gives the subject that it makes."""
    if reads_as_document(path):
        return {DOCUMENTS: (add_document(path, stop=task.stop, progress=task.report).name,)}
    return {FILES: tuple(each.name for each in add_table(path, choices=choices, stop=task.stop, progress=task.report))}


class ImportCard(Surface):
    read = Signal(object)
    dismissed = Signal()

    def __init__(self, path: Path, add_file: AddFile, tasks: Tasks, after: Task | None) -> None:
        super().__init__(gap=GAP)
        self._path, self._add_file, self._tasks = path, add_file, tasks
        self._choices: dict[str, str] = {}
        self._start(after)

    def _start(self, after: Task | None = None) -> None:
        path, choices = self._path, dict(self._choices)
        line = Elided(tr("Opening the file…"), "small")
        self.task = self._tasks.start(
            self,
            partial(self._add_file, path, choices),
            self.read.emit,
            self._failed,
            progress=line.setText,
            after=after,
        )
        clear(self.body)
        head = row(Elided(path.name, "strong"), line, None, Button(tr("Stop"), self.task.stop.stop, "link"))
        add(self.body, head, progress_bar(tr("Reading the file")))

    def _failed(self, error: Exception) -> None:
        if isinstance(error, Stopped):
            self.dismissed.emit()
            return
        clear(self.body)
        dismiss = close_button(tr("Leave this file out"), self.dismissed.emit)
        add(self.body, row(Elided(self._path.name, "strong"), None, dismiss))
        if not isinstance(error, AmbiguousFile):
            add(self.body, Notice(in_words(error), "bad"))
            return
        add(self.body, Label(str(error)))
        for key, label in error.options.items():
            add(self.body, Button(label, partial(self._choose, error.choice, key), "suggestion"))

    def _choose(self, choice: str, key: str) -> None:
        self._choices[choice] = key
        self._start()
