"""Slow work on another system, with its progress, Stop and outcome."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QWidget

from connectors import Stopped, tr
from connectors.base.progress import hearing_progress
from desktop.ui.kit.controls import Button, progress_bar
from desktop.ui.kit.layout import Surface, column, row
from desktop.ui.kit.tasks import Task, Tasks, in_words
from desktop.ui.kit.text import Label, Notice, announce
from desktop.ui.kit.tokens import GAP, WIDE, Tone

Result = TypeVar("Result")


class Work(QWidget):
    """It takes no room while it has nothing to say. Work that reports a `QUrl` has it opened in the browser."""

    busy_changed = Signal(bool)

    def __init__(self, tasks: Tasks) -> None:
        super().__init__()
        self._tasks, self._address = tasks, ""
        self._task: Task | None = None
        self._doing, self._outcome = Label(look="small"), Notice()
        self._copy = Button(tr("Copy the sign-in link"), self._copy_address, "link")
        self._stop = Button(tr("Stop"), self.stop)
        line = row(column(self._doing, progress_bar(tr("Progress"))), self._copy, self._stop, gap=WIDE)
        line.setStretch(0, 1)
        self._running = Surface(line, look="well", pad=(WIDE, GAP))
        column(self._running, self._outcome, on=self)
        self.say("")

    @property
    def busy(self) -> bool:
        return self._task is not None

    def start(
        self,
        doing: str,
        work: Callable[[Task], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Whatever was under way is stopped first, and its outcome dropped."""

        def heard(task: Task) -> Result:
            with hearing_progress(task.report):
                return work(task)

        def succeeded(result: Result) -> None:
            if self._task is task:
                self._rest()
                done(result)

        def ended_badly(error: Exception) -> None:
            if self._task is task:
                self._rest()
                self.say(in_words(error), "plain" if isinstance(error, Stopped) else "bad")
                if failed:
                    failed(error)

        self.stop()
        task = self._task = self._tasks.start(
            self, heard, succeeded, ended_badly, progress=self._hear, after=self._task
        )
        self.destroyed.connect(lambda: task.stop.stop())
        self._copy.hide()
        self._hear(doing)
        self.say("")
        self.busy_changed.emit(True)

    def stop(self) -> None:
        if self._task:
            self._task.stop.stop()

    def say(self, text: str, tone: Tone = "bad") -> None:
        self._outcome.say(text, tone)
        self._running.setVisible(self.busy)
        self.setVisible(self.busy or bool(text))

    def _rest(self) -> None:
        # Or Qt would hand the focus to the next button, which an Enter meant for Stop could press.
        if self._stop.hasFocus() and (parent := self.parentWidget()):
            parent.setFocus()
        self._task = None
        self.say("")
        self.busy_changed.emit(False)

    def _hear(self, news: str | QUrl) -> None:
        if isinstance(news, QUrl):
            self._address = news.toString(QUrl.ComponentFormattingOption.FullyEncoded)
            self._copy.show()
            if not QDesktopServices.openUrl(news):
                self._hear(tr("No browser could be opened. Copy the sign-in link into one on this computer."))
        else:
            self._doing.setText(news)
            announce(self, news)

    def _copy_address(self) -> None:
        QGuiApplication.clipboard().setText(self._address)
