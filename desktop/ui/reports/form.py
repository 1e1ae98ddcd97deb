"""The one form behind which a report reads what its answer lacks."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout

from connectors import InvalidInput, tr
from desktop.assistant import Form, FormEdit
from desktop.reports.reports import Reports
from desktop.reports.store import Report
from desktop.ui.form.field import FieldView
from desktop.ui.kit.controls import Button, is_enter
from desktop.ui.kit.layout import Surface, add, row
from desktop.ui.kit.tasks import Task, Tasks, in_words
from desktop.ui.kit.text import Label, Notice
from desktop.ui.kit.tokens import GAP, MARGIN


class ReportForm(Surface):
    frozen = Signal(object)
    cancelled = Signal()

    def __init__(self, report: Report, reports: Reports, tasks: Tasks) -> None:
        super().__init__()
        self._report, self._reports, self._tasks = report, reports, tasks
        self.fields: dict[str, FieldView] = {}
        self._task: Task | None = None
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(MARGIN)
        self._grid.setVerticalSpacing(GAP + 2)
        for side in (0, 1):
            self._grid.setColumnStretch(side, 1)
        self._problem, self._progress = Notice(), Label("", "small")
        self._run = Button(tr("Run ↵"), self.run, "primary")
        self._run.setAccessibleName(tr("Run"))
        self._run.setEnabled(False)
        once = tr("It is read once, and every role's report is made from the same figures.")
        foot = row(self._progress, Button(tr("Cancel"), self._cancel), self._run)
        foot.setStretch(0, 1)
        heading = Label(tr("Here is what the report will read"), "heading")
        add(self.body, heading, Label(once, "small"), self._grid, self._problem, foot)
        tasks.start(self, lambda _: reports.form(report), self._build, self._failed)

    def run(self) -> None:
        if not self._run.isEnabled():
            return
        try:
            held = {key: FormEdit() if view.isHidden() else view.editor.edit() for key, view in self.fields.items()}
        except InvalidInput as error:
            self._problem.say(str(error))
            return
        edits = {key: edit for key, edit in held.items() if edit != self.fields[key].told}
        self.setFocus()
        self._run.setEnabled(False)
        self._problem.say("")
        self._progress.setText(tr("Reading…"))
        self._task = self._tasks.start(
            self,
            lambda task: self._reports.run(self._report.id, edits, task.stop, task.report),
            self.frozen.emit,
            self._failed,
            progress=self._progress.setText,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and not event.isAutoRepeat():
            self.run()
        else:
            super().keyPressEvent(event)

    def _build(self, form: Form) -> None:
        for place, field in enumerate(form.fields):
            view = self.fields[field.key] = FieldView(field)
            view.removed.connect(partial(view.setHidden, True))
            self._grid.addWidget(view, place // 2, place % 2)
        self._run.setEnabled(True)
        self._run.setFocus()

    def _cancel(self) -> None:
        if self._task:
            self._task.stop.stop()
        else:
            self.cancelled.emit()

    def _failed(self, error: Exception) -> None:
        self._task = None
        self._progress.setText("")
        self._problem.say(in_words(error))
        self._run.setEnabled(bool(self.fields))
