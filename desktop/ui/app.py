"""Starts the window."""

import json
import logging
import signal
import sys
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from connectors import CountersignError, tr
from desktop.ui import theme
from desktop.ui.tasks import in_words
from desktop.ui.window import MainWindow
from desktop.workspace import Workspace


def run(open_workspace: Callable[[], Workspace], *, smoke_test: bool = False) -> int:
    app = QApplication(["countersign"])
    app.setApplicationName("Countersign")
    theme.follow_system(app)
    try:
        workspace = open_workspace()
    except Exception as error:
        return _cannot_open(error, smoke_test)
    with workspace:
        try:
            window = MainWindow(workspace)
        except Exception as error:
            return _cannot_open(error, smoke_test)

        def unexpected(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
            logging.getLogger(__name__).error("Unexpected error", exc_info=(kind, error, trace))
            window.show_trouble(in_words(error))
            if smoke_test:
                app.exit(1)

        sys.excepthook = unexpected
        for request_to_end in (signal.SIGINT, signal.SIGTERM):
            signal.signal(request_to_end, lambda *_: QTimer.singleShot(0, window, window.close))
        window.painted.connect((lambda: app.exit(_smoke_test(window))) if smoke_test else window.wake)
        window.show()
        try:
            return app.exec()
        finally:
            window.close()


def _cannot_open(error: Exception, smoke_test: bool) -> int:
    if not isinstance(error, CountersignError):
        logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    if smoke_test:
        print(json.dumps({"ok": False, "error": in_words(error)}), flush=True)
        return 1
    print(in_words(error), file=sys.stderr)
    box = QMessageBox(QMessageBox.Icon.Warning, "Countersign", tr("Countersign could not open your workspace."))
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{box.text()}\n\n{in_words(error)}")
    box.exec()
    return 1


def _smoke_test(window: MainWindow) -> int:
    """Press a key wherever the focus is, see it arrive in the request box, and put back what was there."""
    box, focused = window.pages.ask.composer.box, window.focusWidget()
    before = box.toPlainText()
    if focused:
        QApplication.sendEvent(
            focused, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_A, Qt.KeyboardModifier.NoModifier, "a")
        )
    ok = box.isVisible() and box.toPlainText() == f"{before}a"
    box.put(before)
    size = {"width": window.width(), "height": window.height()}
    print(json.dumps({"ok": ok, "platform": QApplication.platformName(), **size}), flush=True)
    return 0 if ok else 1
