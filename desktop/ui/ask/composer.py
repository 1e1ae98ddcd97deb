"""Where a request is typed."""

import math
from collections.abc import Callable

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from connectors import tr
from desktop.ui.kit.controls import Button, MenuButton, is_enter
from desktop.ui.kit.layout import Surface, add, restyle, row
from desktop.ui.kit.text import Label
from desktop.ui.kit.tokens import GAP, TIGHT, WIDE

Entries = Callable[[], list[tuple[str, Callable[[], object]]]]
_MOST_LINES, _TALL_LINE = 6, 21


class RequestBox(QPlainTextEdit):
    entered = Signal()
    focused = Signal(bool)
    # Page Up or Page Down, as -1 or 1, where the text itself has nowhere to go.
    paged = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._composing = False
        self.setProperty("look", "bare")
        self.setAccessibleName(tr("Your request"))
        self.setPlaceholderText(tr("Ask a question, or drop a spreadsheet or a document here"))
        self.setTabChangesFocus(True)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def put(self, text: str) -> None:
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown) and not self.verticalScrollBar().maximum():
            self.paged.emit(-1 if event.key() == Qt.Key.Key_PageUp else 1)
        elif not is_enter(event) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
        elif not self._composing and not event.isAutoRepeat():
            self.entered.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        # While an input method is composing, Enter is its to use.
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file goes to the window, not into the text."""
        return not any(url.isLocalFile() for url in source.urls()) and super().canInsertFromMimeData(source)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit(True)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.focused.emit(False)

    def _fit(self) -> None:
        lines = max(1, math.ceil(self.document().size().height()))
        # Chinese stands taller than the font's own line.
        line = max(self.fontMetrics().lineSpacing(), _TALL_LINE)
        self.setFixedHeight(min(_MOST_LINES, lines) * line + 10)
        policy = Qt.ScrollBarPolicy
        self.setVerticalScrollBarPolicy(policy.ScrollBarAsNeeded if lines > _MOST_LINES else policy.ScrollBarAlwaysOff)


class Composer(Surface):
    def __init__(self, subjects: Entries, saved: Entries = list) -> None:
        super().__init__(look="composer", gap=TIGHT, pad=(WIDE, GAP + 1))
        self.box = RequestBox()
        self.subject = MenuButton("", subjects)
        self.saved = MenuButton(tr("Saved questions"), saved)
        self.attach = Button(tr("Attach"))
        self.stop = Button(tr("Stop"))
        self.send = Button(tr("Send"), self.box.entered.emit, "primary")
        about = row(Label(tr("About"), "small", wrap=False), self.subject, gap=2)
        about.setContentsMargins(TIGHT, 0, 0, 0)
        add(self.body, self.box, row(about, self.saved, None, self.attach, self.stop, self.send))
        self.stop.hide()
        self.saved.hide()
        self.box.focused.connect(self._outline)

    def _outline(self, focused: bool) -> None:
        restyle(self, "chosen", focused)
