"""Runs slow work off the window's thread. Workers return values and never touch a widget."""

import contextvars
import logging
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from connectors import CountersignError, Stopped, StopSignal, tr
from connectors.base.disk import disk_full
from desktop import logs

Result = TypeVar("Result")


def in_words(error: BaseException) -> str:
    if isinstance(error, CountersignError):
        return str(error)
    if isinstance(error, Stopped):
        return tr("Stopped.")
    if full := disk_full(error):
        return str(full)
    return tr("Something went wrong inside Countersign. Your work is kept. Try again, or restart Countersign.")


class Task:
    """What a worker is given: the Stop button, and a way to tell the window how far it is."""

    def __init__(self, report: Callable[[Any], None]) -> None:
        self.stop = StopSignal()
        self.report = report
        self.ended = threading.Event()


class Tasks(QObject):
    """No work runs before `begin`, so that nothing competes with the first paint."""

    # A failure, in words, that no caller shows in a place of its own.
    trouble = Signal(str)
    # An error that nobody foresaw, whether or not a caller shows it.
    unexpected = Signal(object)
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[Task, threading.Thread] = {}
        self._closed = self._abandoned = False
        self._begun = threading.Event()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._running

    def begin(self) -> None:
        self._begun.set()

    def start(
        self,
        owner: QObject,
        work: Callable[[Task], Result],
        done: Callable[[Result], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        *,
        progress: Callable[[Any], object] | None = None,
        after: Task | None = None,
    ) -> Task:
        """The callbacks run on the window's thread, if `owner` still exists. The work waits for `after` to end."""

        def tell(callback: Callable[[Any], object] | None, value: object) -> None:
            if callback:
                self._posted.emit(lambda: callback(value) if isValid(owner) else None)

        def run() -> None:
            try:
                self._begun.wait()
                if self._abandoned:
                    return
                if after:
                    after.ended.wait()
                tell(done, work(task))
            except Exception as error:
                if isinstance(error, CountersignError):
                    logs.note("INFO Work in the window was refused or failed", error)
                elif not isinstance(error, Stopped):
                    logging.getLogger(__name__).exception("Unexpected error")
                    tell(self.unexpected.emit, error)
                tell(failed or self._report, error)
            finally:
                task.ended.set()
                self._posted.emit(lambda: self._running.pop(task).join())

        task = Task(lambda value: tell(progress, value))
        if not self._closed:
            # The copied context carries the language.
            self._running[task] = threading.Thread(target=contextvars.copy_context().run, args=(run,), name="task")
            self._running[task].start()
        return task

    def close(self) -> None:
        """Stop everything and wait. Work that does not heed Stop, such as a signed write, is finished first."""
        self._closed, self._abandoned = True, not self._begun.is_set()
        self._begun.set()
        for task in self._running:
            task.stop.stop()
        while self._running:
            self._running.popitem()[1].join()

    def _call(self, callback: Callable[[], object]) -> None:
        if not self._closed:
            callback()

    def _report(self, error: Exception) -> None:
        if not isinstance(error, Stopped):
            self.trouble.emit(in_words(error))


def favour_the_window() -> None:
    """Once. Each call into Qt gives up Python's lock, and would wait 5 ms to get it back from a busy worker."""
    sys.setswitchinterval(0.0001)
