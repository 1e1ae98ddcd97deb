"""Rows, columns and surfaces."""

from collections.abc import Iterator

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QLayoutItem, QScrollArea, QVBoxLayout, QWidget

from desktop.ui.kit.tokens import GAP, MARGIN, PAD, READING_WIDTH, WIDE

# In a row or a column, None is the space that stretches.
Part = QWidget | QLayout | None


def add(box: QBoxLayout, *parts: Part) -> None:
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)


def row(*parts: Part, gap: int = GAP, on: QWidget | None = None) -> QBoxLayout:
    return _filled(QHBoxLayout(on) if on else QHBoxLayout(), parts, gap)


def column(*parts: Part, gap: int = GAP, on: QWidget | None = None) -> QBoxLayout:
    return _filled(QVBoxLayout(on) if on else QVBoxLayout(), parts, gap)


def _filled(box: QBoxLayout, parts: tuple[Part, ...], gap: int) -> QBoxLayout:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(gap)
    add(box, *parts)
    return box


def discard(widget: QWidget) -> None:
    # Qt would hand the focus to the next button, where an Enter meant for this one could press it.
    focused, parent = widget.window().focusWidget(), widget.parentWidget()
    if focused and parent and (focused is widget or widget.isAncestorOf(focused)):
        parent.setFocus()
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property that the style sheet reads."""
    widget.setProperty(name, value)
    for each in (widget, *widget.findChildren(QWidget)):
        each.style().unpolish(each)
        each.style().polish(each)


def in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    """What Tab can reach. Qt's own order is that of creation, which is wrong for a page that grows."""
    if not widget.isVisible() or not widget.isEnabled():
        return
    if widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not widget.focusProxy():
        yield widget
    layout = widget.layout()
    children = [child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow()]
    for child in dict.fromkeys([*(_laid_out(layout) if layout else ()), *children]):
        yield from in_reading_order(child)


def open_under(popup: QWidget, anchor: QWidget, part: QRect | None = None) -> None:
    """Under the anchor or a part of it. Or above, where the window ends."""
    part = part or anchor.rect()
    screen = anchor.screen().availableGeometry().intersected(anchor.window().geometry())
    place = anchor.mapToGlobal(part.bottomLeft() + QPoint(0, 3))
    if place.y() + popup.height() > screen.bottom():
        place.setY(max(screen.top(), place.y() - part.height() - popup.height() - 4))
    place.setX(max(screen.left(), min(place.x(), screen.right() - popup.width())))
    popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Or the click that closes it would open it again.
    popup.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
    popup.move(place)
    popup.show()


def reveal(widget: QWidget) -> None:
    """Scroll to it."""
    around = widget.parentWidget()
    while around and not isinstance(around, QScrollArea):
        around = around.parentWidget()
    if isinstance(around, QScrollArea):
        around.ensureWidgetVisible(widget, 0, MARGIN)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield widget
        elif inner := item.layout():
            yield from _laid_out(inner)


class Surface(QFrame):
    """A column on a card, a panel or a well."""

    def __init__(self, *parts: Part, look: str = "card", gap: int = WIDE, pad: tuple[int, int] = (PAD, 14)) -> None:
        super().__init__()
        self.setProperty("look", look)
        self.body = column(*parts, gap=gap, on=self)
        self.body.setContentsMargins(*pad, *pad)


def rule() -> QFrame:
    line = QFrame()
    line.setProperty("look", "rule")
    return line


def centred(widget: QWidget) -> QBoxLayout:
    """As wide as the page, up to a width that is still easy to read."""
    widget.setMaximumWidth(READING_WIDTH)
    box = row(None, widget, None, gap=0)
    box.setStretch(1, 1000)
    return box


class Scroller(QScrollArea):
    """A column that scrolls up and down only."""

    def __init__(self, *, gap: int = WIDE, pad: tuple[int, int] = (MARGIN, PAD)) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        content = QWidget()
        self.body = column(gap=gap, on=content)
        sheet = Surface(centred(content), None, look="sheet", gap=0, pad=pad)
        sheet.setMinimumWidth(1)
        self.setWidget(sheet)

        def make_room(_first: int, last: int) -> None:
            """The scroll bar stands in the margin, so that nothing shifts when it appears."""
            bar = self.verticalScrollBar().sizeHint().width() if last else 0
            sheet.body.setContentsMargins(*pad, pad[0] - bar, pad[1])

        self.verticalScrollBar().rangeChanged.connect(make_room)


class Flow(QLayout):
    """A row that wraps."""

    def __init__(self, *widgets: QWidget, gap: int = GAP) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(1, max((item.sizeHint().height() for item in self._items), default=0))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in zip(self._items, self._places(rect.width()), strict=True):
            item.setGeometry(place.translated(rect.topLeft()))

    def _places(self, width: int) -> Iterator[QRect]:
        x = y = tallest = 0
        for item in self._items:
            size = item.sizeHint()
            if x and x + size.width() > width:
                x, y, tallest = 0, y + tallest + self._gap, 0
            yield QRect(x, y, min(size.width(), width), size.height())
            x, tallest = x + size.width() + self._gap, max(tallest, size.height())
