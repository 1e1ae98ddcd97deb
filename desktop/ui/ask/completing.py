"""Business names, offered above the request as it is typed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from connectors import tr
from desktop.assistant import LONGEST_COMPLETION, Completion
from desktop.language.tokens import is_chinese
from desktop.ui.ask.composer import RequestBox
from desktop.ui.kit.controls import is_enter
from desktop.ui.kit.layout import Surface, add
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Label, announce
from desktop.ui.kit.tokens import GAP, PAD, TIGHT

_PAUSE_MS, _ROW_HEIGHT, _WIDTH = 120, 28, 380
_Key = Qt.Key


class Completions(Surface):
    """It lies over the page and is no popup, which would take the keyboard from the box and its input method."""

    def __init__(
        self, box: RequestBox, page: QWidget, find: Callable[[], Callable[[str], list[Completion]]], tasks: Tasks
    ) -> None:
        """`find` gives the look-up for the conversation in sight, which then runs on a worker."""
        super().__init__(look="popup", gap=TIGHT, pad=(6, 6))
        self.setParent(page)
        self._box, self._page, self._find, self._tasks = box, page, find, tasks
        self.offered: list[Completion] = []
        self._composing = self._looking = False
        # The text that the list was last offered or closed for.
        self._settled, self._left = "", 0
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Names that fit"))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.clicked.connect(lambda index: self._take(index.row()))
        hint = Label(tr("Tab completes · ↑ ↓ choose · Esc closes"), "small")
        hint.setIndent(GAP)
        add(self.body, self.list, hint)
        self.hide()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._look)
        box.cursorPositionChanged.connect(self._typed)
        box.textChanged.connect(self._typed)
        box.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QInputMethodEvent):
            self._composing = bool(event.preeditString())
            self._typed()
        elif event.type() == QEvent.Type.FocusOut:
            self.hide()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self.isVisible():
            return not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier and self._pressed(event)
        return False

    def _pressed(self, event: QKeyEvent) -> bool:
        """Enter takes a name only after the arrows chose it: otherwise it sends what was typed."""
        row, count = self.list.currentRow(), len(self.offered)
        if event.key() in (_Key.Key_Down, _Key.Key_Up):
            row = (row + 1) % count if event.key() == _Key.Key_Down else (max(row, 0) - 1) % count
            self.list.setCurrentRow(row)
            announce(self._box, self.list.item(row).text())
        elif event.key() == _Key.Key_Tab or (is_enter(event) and row >= 0):
            self._take(max(row, 0))
        elif event.key() == _Key.Key_Escape:
            self.hide()
        else:
            return False
        return True

    def _before_cursor(self) -> str:
        """Nothing while there is a selection, or inside a word."""
        cursor = self._box.textCursor()
        after = self._box.document().characterAt(cursor.position())
        if self._composing or cursor.hasSelection() or (after.isascii() and after.isalnum()):
            return ""
        cursor.setPosition(
            max(cursor.block().position(), cursor.position() - 2 * LONGEST_COMPLETION), QTextCursor.MoveMode.KeepAnchor
        )
        return cursor.selectedText()

    def _typed(self) -> None:
        text = self._before_cursor()
        if text == self._settled:
            return
        # What still fits stays in place, so that the list does not blink at every key.
        more = text.removeprefix(self._settled) if self.isVisible() and text.startswith(self._settled) else None
        longer = [Completion(each.typed + more, each.name, each.kind) for each in self.offered if more]
        self._offer(text, [each for each in longer if each.typed.casefold() in each.name.casefold()[:-1]])
        self._pause.start()

    def _look(self) -> None:
        text, find = self._before_cursor(), self._find()
        if self._looking or not (text.strip() and self._box.hasFocus()):
            return

        def found(offered: list[Completion]) -> None:
            self._looking = False
            if text == self._before_cursor():
                self._offer(text, offered)
            else:
                self._look()

        self._looking = True
        # A system that cannot be reached says so when a request meets it.
        self._tasks.start(self, lambda _: find(text), found, lambda _: found([]))

    def _offer(self, text: str, offered: list[Completion]) -> None:
        self._settled = text
        if not (offered and self._box.hasFocus()):
            self.hide()
        elif offered != self.offered or not self.isVisible():
            self._list(offered)
        self.offered = offered

    def _list(self, offered: list[Completion]) -> None:
        self.list.clear()
        for each in offered:
            item = QListWidgetItem(f"{each.name}  ·  {each.kind}", self.list)
            item.setSizeHint(QSize(1, _ROW_HEIGHT))
        self.list.setFixedHeight(len(offered) * _ROW_HEIGHT + 2)
        self.resize(_WIDTH, self.body.totalHeightForWidth(_WIDTH))
        if not self.isVisible():
            back = self._box.fontMetrics().horizontalAdvance(offered[0].typed) + PAD
            self._left = self._box.mapTo(self._page, self._box.cursorRect().topLeft()).x() - back
            announce(self._box, tr("Press Tab for {name}").format(name=offered[0].name))
        top = self._box.mapTo(self._page, QPoint()).y() - self.height() - GAP - TIGHT
        self.move(max(0, min(self._left, self._page.width() - _WIDTH - GAP)), top)
        self.raise_()
        self.show()

    def _take(self, row: int) -> None:
        chosen, cursor = self.offered[row], self._box.textCursor()
        # Qt counts in UTF-16 units.
        start = cursor.position() - len(chosen.typed.encode("utf-16-le", "surrogatepass")) // 2
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        self.hide()
        cursor.insertText(chosen.name if is_chinese(chosen.name) else f"{chosen.name} ")
        self._box.setTextCursor(cursor)
        self._pause.stop()
