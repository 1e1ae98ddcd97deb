"""A scrolling column of any length, in which only what is in or near sight exists as widgets."""

from bisect import bisect_right
from dataclasses import dataclass

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QPalette, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop.ui.kit.layout import discard
from desktop.ui.kit.tokens import MARGIN, PAD, READING_WIDTH

MOST_BUILT = 10
_USUAL_HEIGHT = 340
_WHEEL_STEP = 24
# A new height rises one layout at a time.
_DEPTH = 5


@dataclass(eq=False)
class ItemPlace:
    """One item's place. Its height is a guess until it has been built."""

    key: str
    widget: QWidget | None = None
    top: int = 0
    height: int = _USUAL_HEIGHT


class VirtualColumn(QScrollArea):
    """Whatever is built or changes its height, what the person is looking at stays where it is."""

    def __init__(self) -> None:
        super().__init__()
        self.slots: list[ItemPlace] = []
        # A slot, and how far below the upper edge it is to stay.
        self.held: tuple[ItemPlace, int] | None = None
        self._arranging = False
        self._sheet = QWidget()
        # Being opaque, it is moved rather than painted again as it scrolls.
        self._sheet.setAutoFillBackground(True)
        self._sheet.setBackgroundRole(QPalette.ColorRole.Window)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._step)
        self.setWidget(self._sheet)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(_WHEEL_STEP)
        self.verticalScrollBar().valueChanged.connect(self._moved)

    def build(self, slot: ItemPlace) -> QWidget:
        raise NotImplementedError

    def must_stay(self, slot: ItemPlace) -> bool:
        """Whether its widget holds something that building it again would lose."""
        raise NotImplementedError

    def wanted_position(self) -> int | None:
        """Where to scroll to, or None to stay."""
        raise NotImplementedError

    def let_go(self) -> None:
        """The person has scrolled."""
        self.held = None

    def fill(self, slot: ItemPlace, widget: QWidget) -> None:
        slot.widget = widget
        widget.setParent(self._sheet)
        # Tab follows the order of the children.
        if below := next((each.widget for each in self.slots[self.slots.index(slot) + 1 :] if each.widget), None):
            widget.stackUnder(below)
        widget.resize(self._width, slot.height)
        widget.move(0, -slot.height)
        widget.show()
        self.arrange()

    def remove(self, slot: ItemPlace) -> None:
        self._empty(slot)
        self.slots.remove(slot)
        self.held = None

    def hold(self, slot: ItemPlace) -> None:
        self.held = slot, slot.top - self.verticalScrollBar().value()

    def arrange(self) -> None:
        if self._arranging:
            return
        self._arranging = True
        bar, width, top = self.verticalScrollBar(), self._width, PAD
        anchor = self.held or self._in_sight()
        for slot in self.slots:
            if widget := slot.widget:
                slot.height = max(
                    0, widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()
                )
                widget.setGeometry((self.width() - width) // 2, top, width, slot.height)
            slot.top, top = top, top + slot.height + (PAD if slot.height else 0)
        self._sheet.resize(self.width(), top)
        if (position := self.wanted_position()) is not None:
            bar.setValue(position)
        elif anchor:
            bar.setValue(anchor[0].top - anchor[1])
        self._arranging = False
        if self._missing():
            self._soon.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and watched is self._sheet:
            self.arrange()
        return super().eventFilter(watched, event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        arranging, self._arranging = self._arranging, True
        super().resizeEvent(event)
        self._arranging = arranging
        self.arrange()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.arrange()

    @property
    def _width(self) -> int:
        return max(1, min(READING_WIDTH, self.width() - 2 * MARGIN))

    def _moved(self) -> None:
        if not self._arranging:
            self.let_go()
            self._soon.start()

    def _between(self, upper: int, lower: int) -> list[ItemPlace]:
        first, last = (bisect_right(self.slots, edge, key=lambda slot: slot.top) for edge in (upper, lower))
        return self.slots[max(0, first - 1) : last]

    def _in_sight(self) -> tuple[ItemPlace, int] | None:
        position = self.verticalScrollBar().value()
        seen = [slot for slot in self._between(position, position + self.height()) if slot.top and slot.height]
        # A guessed height is about to change, so something that has been built is the surer anchor.
        slot = next((each for each in seen if each.widget), next(iter(seen), None))
        return (slot, slot.top - position) if slot else None

    def _distance(self, slot: ItemPlace) -> int:
        return abs(slot.top + slot.height // 2 - self.verticalScrollBar().value() - self.height() // 2)

    def _near(self) -> list[ItemPlace]:
        position = self.verticalScrollBar().value()
        return self._between(position - self.height() // 2, position + self.height() * 3 // 2)

    def _missing(self) -> list[ItemPlace]:
        return [slot for slot in self._near() if slot.widget is None] if self.isVisible() else []

    def _step(self) -> None:
        """One item at a time, so that keys and the wheel are heard in between."""
        if not (missing := self._missing()):
            return
        slot, near = min(missing, key=self._distance), self._near()
        self.held = self.held or self._in_sight()
        self.fill(slot, self.build(slot))
        # Text learns its height only once it has its width, and that must not wait for the next turn of the wheel.
        for _ in range(_DEPTH):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        built = sorted((each for each in self.slots if each.widget), key=self._distance)
        for far in built[MOST_BUILT:]:
            focused = far.widget is not None and far.widget.isAncestorOf(self.window().focusWidget())
            if not (focused or far in near or self.must_stay(far)):
                self._empty(far)

    def _empty(self, slot: ItemPlace) -> None:
        if slot.widget:
            discard(slot.widget)
        slot.widget = None
