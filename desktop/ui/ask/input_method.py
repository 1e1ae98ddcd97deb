"""While an input method is composing, Enter is its to use, in whichever field that is."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from desktop.ui.kit.controls import is_enter


class InputMethodGuard(QObject):
    """It watches only fields that have had the focus, as a filter on the whole application would slow every event."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._composing = False
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent):
            self._composing = bool(event.preeditString())
        return self._composing and isinstance(event, QKeyEvent) and is_enter(event)

    def _follow(self) -> None:
        self._composing = False
        focused: QWidget | None = QApplication.focusWidget()
        if focused and focused.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled):
            focused.installEventFilter(self)
