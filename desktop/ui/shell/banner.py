"""The line above the pages, for trouble that has no place of its own."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths, qVersion
from PySide6.QtWidgets import QApplication, QFileDialog

from connectors import InvalidInput, tr
from connectors.base.i18n import current_language
from desktop.ui.kit.controls import Button, close_button
from desktop.ui.kit.layout import Surface, add, row
from desktop.ui.kit.tasks import Tasks, in_words
from desktop.ui.kit.text import Notice
from desktop.ui.kit.tokens import GAP, MARGIN

_FAULTS_KEPT = 20


class Banner(Surface):
    def __init__(self, tasks: Tasks) -> None:
        super().__init__(look="", pad=(MARGIN, GAP))
        self._tasks = tasks
        self._faults: list[str] = []
        self.notice = Notice()
        self._save = Button(tr("Save a report for IT…"), self.save_report)
        line = row(self.notice, self._save, close_button(tr("Dismiss"), self.hide))
        line.setStretch(0, 1)
        add(self.body, line)
        self.hide()

    def say(self, message: str) -> None:
        # A page may pass on the words of an unexpected error, which is shown with its button already.
        if not (self.isVisible() and message == self.notice.text()):
            self.notice.say(message)
            self._save.hide()
            self.show()

    def show_unexpected(self, error: BaseException) -> None:
        from desktop.fault_report import described

        self._faults = [*self._faults, described(error)][-_FAULTS_KEPT:]
        self.notice.say(in_words(error), "warn")
        self._save.show()
        self.show()

    def save_report(self) -> None:
        from desktop.fault_report import report

        folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        chosen, _ = QFileDialog.getSaveFileName(
            self, tr("Save a report for IT"), str(folder / "countersign-error-report.txt"), tr("Text files (*.txt)")
        )
        if not chosen:
            return
        faults = list(self._faults)
        surroundings = {
            "Qt": f"{qVersion()} on {QApplication.platformName()}",
            "Scaling": self.devicePixelRatio(),
            "Language": current_language(),
        }

        def write(_: object) -> None:
            try:
                Path(chosen).write_text(report(faults, surroundings), encoding="utf-8")
            except OSError as error:
                unwritten = tr("“{file}” could not be written.").format(file=Path(chosen).name)
                raise InvalidInput(unwritten, tr("Choose another folder.")) from error

        saved = tr("Saved to {path}. It says where the error arose, and holds none of your data.").format(path=chosen)
        self._tasks.start(
            self, write, lambda _: self.notice.say(saved, "good"), lambda error: self.notice.say(in_words(error))
        )
