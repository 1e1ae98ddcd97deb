"""A card that is pressed as a whole."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSizePolicy

from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import column, restyle, row
from desktop.ui.kit.text import Chip, Elided, Label
from desktop.ui.kit.tokens import TIGHT, WIDE, Tone


class Tile(Button):
    def __init__(self, title: str, action: Callable[[], object]) -> None:
        super().__init__("", action, "suggestion")
        self.setAccessibleName(title)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        name, self._chip, self._detail = Elided(title, "strong"), Chip(), Label(look="small")
        head = row(name, self._chip)
        head.setStretch(0, 1)
        self._body = column(head, self._detail, None, gap=TIGHT, on=self)
        self._body.setContentsMargins(WIDE + 2, WIDE - 1, WIDE + 2, WIDE - 1)
        for label in (name, self._chip, self._detail):
            label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def tell(self, detail: str, tag: str = "", tone: Tone = "plain") -> None:
        self._detail.setText(detail)
        self._chip.say(tag, tone)
        self._chip.setVisible(bool(tag))
        self.setAccessibleDescription(f"{tag}. {detail}" if tag else detail)

    def set_chosen(self, chosen: bool) -> None:
        restyle(self, "look", "chosen" if chosen else "suggestion")

    def sizeHint(self) -> QSize:
        return self._body.totalSizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._body.totalMinimumSize()
