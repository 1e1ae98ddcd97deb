"""Saving rows to a file that the person names."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog

from connectors import Query, StopSignal, tr
from desktop.ui.kit.controls import Button
from desktop.ui.kit.tasks import Task, Tasks, in_words
from desktop.ui.kit.text import Notice

Export = Callable[[str, Query, Path, StopSignal], int]


class ExportButton(Button):
    """Turns into Stop while it writes. `outcome` is for the caller to place."""

    def __init__(self, connection: str, query: Query, export: Export, tasks: Tasks, text: str = "") -> None:
        super().__init__(text or tr("Export to Excel"))
        self._text = self.accessibleName()
        self._connection, self._query, self._export, self._tasks = connection, query, export, tasks
        self._task: Task | None = None
        self.outcome = Notice()
        self.clicked.connect(self._pressed)

    def _pressed(self) -> None:
        if self._task:
            self._task.stop.stop()
            return
        folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        name = tr("{name} export").format(name=re.sub(r"[^\w -]", "_", self._query.dataset))
        kinds = tr("Excel workbook (*.xlsx);;CSV file (*.csv)")
        chosen, kind = QFileDialog.getSaveFileName(self, tr("Export"), str(folder / f"{name}.xlsx"), kinds)
        if not chosen:
            return
        path = Path(chosen) if Path(chosen).suffix else Path(chosen + (".csv" if ".csv" in kind else ".xlsx"))
        if str(path) != str(Path(chosen)) and path.exists():
            self.outcome.say(tr("{name} is there already. Choose it by its full name to replace it.").format(name=path))
            return
        self.say(tr("Stop exporting"))
        self._task = self._tasks.start(
            self,
            lambda task: self._export(self._connection, self._query, path, task.stop),
            lambda rows: self._ended(tr("Saved to {path}. Rows: {count:,}.").format(count=rows, path=path), True),
            lambda error: self._ended(in_words(error), False),
        )

    def _ended(self, message: str, saved: bool) -> None:
        self._task = None
        self.say(self._text)
        self.outcome.say(message, "good" if saved else "bad")
