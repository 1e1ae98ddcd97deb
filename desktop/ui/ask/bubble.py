"""A request as it was asked. A pasted page is folded."""

import math

from PySide6.QtCore import QSize
from PySide6.QtGui import QFontMetricsF

from connectors import tr
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import Surface, add, row
from desktop.ui.kit.text import Prose
from desktop.ui.kit.tokens import TIGHT

_WIDEST, _SIDES = 640, 14
_FOLDED_LINES, _FOLDED_LENGTH = 6, 400


class Bubble(Surface):
    def __init__(self, text: str) -> None:
        super().__init__(look="bubble", gap=TIGHT, pad=(_SIDES, 9))
        self._text, self._whole, self._natural = "", False, 0
        self._prose = Prose()
        self._more = Button("", self._fold, "link")
        add(self.body, self._prose, row(self._more, None))
        self._more.hide()
        self.say(text)

    def say(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self._write()

    def sizeHint(self) -> QSize:
        return QSize(min(_WIDEST, self._natural + 2 * _SIDES), super().sizeHint().height())

    def _fold(self) -> None:
        self._whole = not self._whole
        self._write()

    def _write(self) -> None:
        beginning = "\n".join(self._text[:_FOLDED_LENGTH].split("\n")[:_FOLDED_LINES])
        long = beginning != self._text
        shown = f"{beginning.rstrip()}…" if long and not self._whole else self._text
        self._prose.setPlainText(shown)
        self._prose.setAccessibleName(beginning)
        metrics = QFontMetricsF(self.font())
        widest = max(metrics.horizontalAdvance(line[:_FOLDED_LENGTH].expandtabs(16)) for line in shown.split("\n"))
        self._natural = _WIDEST if long else math.ceil(widest) + 4
        self._more.say(tr("Show less") if self._whole else tr("Show all"))
        self._more.setVisible(long)
        self.updateGeometry()
