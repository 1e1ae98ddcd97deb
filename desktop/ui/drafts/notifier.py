"""Counts what waits for this person, and tells the desktop when something new does."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QSystemTrayIcon, QWidget

from connectors import tr
from desktop.approvals.approvals import Approvals
from desktop.approvals.draft import Draft
from desktop.ui.kit.tasks import Tasks


class Notifier(QObject):
    counted = Signal(int)
    notified = Signal(str)
    clicked = Signal()

    def __init__(self, desk: Approvals, tasks: Tasks, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._tasks, self._widget = desk, tasks, parent
        self._known: set[str] | None = None
        self._looks = 0
        self._tray: QSystemTrayIcon | None = None

    def look(self) -> None:
        self._looks += 1
        look = self._looks
        self._tasks.start(
            self,
            lambda _: self._desk.waiting_for_me(),
            lambda found: self._show(found) if look == self._looks else None,
        )

    def _show(self, waiting: list[Draft]) -> None:
        new = [draft for draft in waiting if self._known is not None and draft.id not in self._known]
        self._known = {draft.id for draft in waiting}
        self.counted.emit(len(waiting))
        if not new:
            return
        # None of the draft's content: a notification shows on a locked screen, and some desktops read it as markup.
        text = tr("{name} asks for your signature.").format(name=self._desk.name_of(new[0].requester))
        self.notified.emit(text)
        window = self._widget.window()
        QApplication.alert(window)
        if QSystemTrayIcon.isSystemTrayAvailable():
            if self._tray is None:
                self._tray = QSystemTrayIcon(window.windowIcon(), self)
                self._tray.messageClicked.connect(self.clicked)
                self._tray.activated.connect(self.clicked)
                self._tray.show()
            self._tray.showMessage("Countersign", text)
