"""Buttons and plain inputs, each with a name for screen readers."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QMenu,
    QProgressBar,
    QPushButton,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from connectors import tr
from desktop.ui.kit.layout import open_under, row
from desktop.ui.kit.text import Notice, tip
from desktop.ui.kit.theme import icon


def is_enter(event: QKeyEvent) -> bool:
    return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def literal(text: str) -> str:
    """For buttons and menus, where an ampersand would mark a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


class Button(QPushButton):
    def __init__(self, text: str, action: Callable[[], object] | None = None, look: str = "") -> None:
        super().__init__()
        self.setProperty("look", look)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.say(text)
        if action:
            self.clicked.connect(lambda: action())

    def say(self, text: str) -> None:
        self.setText(literal(text))
        self.setAccessibleName(text)

    def sizeHint(self) -> QSize:
        """As tall with Chinese on it, whose font has taller lines, as its neighbour without."""
        metrics = self.fontMetrics()
        taller = metrics.size(0, self.text()).height() - metrics.size(0, "x").height()
        plain = self.property("look") in ("", "primary", "danger", "chosen", "suggestion", "tab")
        return super().sizeHint() - QSize(0, max(taller, 0) if plain else 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(170, 1000))

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionButton()
        self.initStyleOption(option)
        if (short := self.sizeHint().width() - self.width()) > 0 and option.text:
            room = self.fontMetrics().horizontalAdvance(option.text) - short
            option.text = self.fontMetrics().elidedText(option.text, Qt.TextElideMode.ElideRight, room)
            self.setToolTip(tip(self.accessibleName()))
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second click may land on a button that has taken the first one's place, such as Sign after Save."""
        if self.isCheckable():
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


class MenuButton(Button):
    """`entries` is asked at each opening, and gives each entry's text with its action.

    The entry that says `ticked` has a tick, or else the one that says the same as the button.
    """

    def __init__(self, text: str, entries: Callable[[], list[tuple[str, Callable[[], object]]]]) -> None:
        super().__init__(text, look="menu")
        self._entries, self.ticked = entries, ""
        self.clicked.connect(self._open)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            icon("down").paint(painter, min(self.width(), self.sizeHint().width()) - 17, 1, 14, self.height())

    def _open(self) -> None:
        if entries := self._entries():
            open_under(menu_of(entries, self, self.ticked or self.accessibleName()), self)


def menu_of(entries: Sequence[tuple[str, Callable[[], object]]], parent: QWidget, ticked: str = "") -> QMenu:
    menu = QMenu(parent)
    menu.setAccessibleName(parent.accessibleName())
    for text, action in entries:
        entry = menu.addAction(literal(text))
        entry.triggered.connect(lambda _=False, action=action: action())
        entry.setCheckable(text == ticked)
        entry.setChecked(text == ticked)
    menu.adjustSize()
    return menu


def close_button(name: str, action: Callable[[], object]) -> Button:
    return icon_button("close", name, action)


def icon_button(picture: str, name: str, action: Callable[[], object]) -> Button:
    button = Button("", action, "quiet")
    button.setIcon(icon(picture))
    button.setFixedSize(22, 22)
    button.setAccessibleName(name)
    button.setToolTip(tip(name))
    return button


class Disclosure(Button):
    """Opens and folds `content`."""

    def __init__(self, text: str, content: QWidget) -> None:
        super().__init__(text, look="quiet")
        self._content = content
        self.setCheckable(True)
        self.toggled.connect(self._show)
        self._show(False)

    def _show(self, opened: bool) -> None:
        self.setIcon(icon("down" if opened else "right"))
        self._content.setVisible(opened)


class Confirmation(QWidget):
    """Asks in place before something that cannot be undone. Hidden until it is shown."""

    def __init__(self, question: str, answer: str, action: Callable[[], object]) -> None:
        super().__init__()
        confirm = Button(answer, action)
        confirm.clicked.connect(self.hide)
        row(Notice(question), Button(tr("Keep it"), self.hide), confirm, on=self).setStretch(0, 1)
        self.hide()


def line_edit(name: str, placeholder: str = "") -> QLineEdit:
    edit = QLineEdit()
    edit.setAccessibleName(name)
    edit.setPlaceholderText(placeholder)
    return edit


def progress_bar(name: str) -> QProgressBar:
    """It shows activity until it is given a range."""
    bar = QProgressBar()
    bar.setRange(0, 0)
    bar.setTextVisible(False)
    bar.setAccessibleName(name)
    return bar
