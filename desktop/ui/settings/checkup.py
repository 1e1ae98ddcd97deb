"""Settings › Check-up: `doctor` in the window. It also stands in for a workspace that cannot be opened."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from connectors import Stopped, tr
from desktop.support.finding import Finding, State, summary
from desktop.ui.kit.controls import Button, progress_bar
from desktop.ui.kit.layout import Scroller, add, clear, column, row, rule
from desktop.ui.kit.section import Section
from desktop.ui.kit.tasks import Task, Tasks, in_words
from desktop.ui.kit.text import Chip, Label
from desktop.ui.kit.tokens import GAP, WIDE, Tone

if TYPE_CHECKING:
    from desktop.workspace import Workspace

_TONES: dict[State, Tone] = {"ok": "good", "warning": "warn", "failed": "bad", "skipped": "plain"}


class CheckupPage(Scroller):
    """Nothing is contacted until the person asks."""

    def __init__(self, folder: Path, opened: "Workspace | Exception", tasks: Tasks) -> None:
        super().__init__()
        self._folder, self._opened, self._tasks = folder, opened, tasks
        self._task: Task | None = None
        self.findings: list[Finding] = []
        purpose = tr("Tries your model, team store and connections, and says what to do about anything that fails.")
        self._section = Section(tr("Is everything working?"), purpose)
        self._run = Button(tr("Run the checks"), self.run, "primary")
        self._stop = Button(tr("Stop"), self.stop)
        self._save = Button(tr("Save a support bundle…"), self._save_bundle)
        self._busy, self._list = progress_bar(tr("Checking…")), column(gap=GAP + 2)
        add(self._section.head, self._save, self._run, self._stop)
        add(self._section.body, self._busy, self._section.outcome, self._list)
        add(self.body, Label(tr("Check-up"), "title"), self._section)
        self.refresh()

    def refresh(self) -> None:
        running = self._task is not None
        for control, shown in (
            (self._run, not running),
            (self._stop, running),
            (self._busy, running),
            (self._save, bool(self.findings) and not running),
        ):
            control.setVisible(shown)

    def run(self) -> None:
        folder, opened = self._folder, self._opened

        def work(task: Task) -> None:
            from desktop.support.doctor import examine

            for finding in examine(folder, opened, task.stop):
                task.report(finding)

        self.findings = []
        clear(self._list)
        self._section.outcome.say("")
        self._task = self._tasks.start(self, work, self._ended, self._ended, progress=self._show)
        self.refresh()
        self._stop.setFocus()

    def stop(self) -> None:
        if self._task:
            self._task.stop.stop()

    def _show(self, finding: Finding) -> None:
        self.findings.append(finding)
        words = [Label(finding.title, "strong"), Label(finding.said, "small")]
        words += [Label(finding.next_step)] if finding.next_step else []
        for label in words:
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        line, entry = row(column(*words, gap=2), Chip(finding.verdict, _TONES[finding.state]), gap=WIDE), QWidget()
        line.setStretch(0, 1)
        column(rule(), line, gap=GAP + 2, on=entry)
        add(self._list, entry)

    def _ended(self, error: Exception | None) -> None:
        self._task = None
        self.refresh()
        self._run.setFocus()
        states = {each.state for each in self.findings}
        if error:
            self._section.outcome.say(in_words(error), "plain" if isinstance(error, Stopped) else "bad")
        else:
            tone: Tone = "bad" if "failed" in states else "warn" if "warning" in states else "good"
            self._section.outcome.say(summary(self.findings), tone)

    def _save_bundle(self) -> None:
        from desktop.support import bundle

        folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        chosen, _ = QFileDialog.getSaveFileName(
            self, tr("Save a support bundle"), str(folder / "countersign-support.zip"), "ZIP (*.zip)"
        )
        if chosen:
            findings = list(self.findings)
            self._tasks.start(
                self,
                lambda _: bundle.save(findings, Path(chosen)),
                lambda saved: self._section.outcome.say(saved, "good"),
                self._section.show_failure,
            )


def check_alone(folder: Path, trouble: Exception, tasks: Tasks, parent: QWidget) -> None:
    """In a dialog, since a workspace that did not open has no pages."""
    dialog, page = QDialog(parent), CheckupPage(folder, trouble, tasks)
    dialog.setWindowTitle(tr("Check-up"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.resize(parent.size() * 0.85)
    column(page, on=dialog)
    dialog.finished.connect(page.stop)
    dialog.open()
    page.run()
