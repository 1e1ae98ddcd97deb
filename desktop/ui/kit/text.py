"""Text. None of it is ever read as markup, since most of it comes from data."""

import html
import math
from typing import Literal

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QColor,
    QFont,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QLabel, QSizePolicy, QTextEdit, QWidget

from desktop.ui.kit.layout import restyle, row
from desktop.ui.kit.tokens import CHIP_RADIUS, GAP, Tone, colours

State = Literal["planned", "running", "done", "warning", "failed"]


def tip(text: str) -> str:
    """Qt reads a tooltip as HTML if it looks like it, so make it so and escape it."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def announce(widget: QWidget, text: str) -> None:
    """Has a screen reader say it, without moving the focus."""
    if text and QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def sized(font: QFont, pixels: int, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    font = QFont(font)
    font.setPixelSize(pixels)
    font.setWeight(weight)
    return font


def paint_pill(painter: QPainter, place: QRectF, text: str, ink: str, fill: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(place, CHIP_RADIUS, CHIP_RADIUS)
    painter.setPen(QColor(ink))
    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)


class Label(QLabel):
    def __init__(self, text: str = "", look: str = "", *, tone: Tone | None = None, wrap: bool = True) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("look", look)
        self.setProperty("tone", tone)
        self.setWordWrap(wrap)
        if wrap:
            self.setMinimumWidth(1)


class Elided(Label):
    """One line that gives way when there is no room."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__(text, look, wrap=False)
        self.setMinimumWidth(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        shown = self.fontMetrics().elidedText(
            " ".join(self.text().split()), Qt.TextElideMode.ElideRight, room.width() + 1
        )
        self.setToolTip(tip(self.text()) if shown != self.text() else "")
        with QPainter(self) as painter:
            painter.drawText(room, self.alignment(), shown)


class Chip(Label):
    def __init__(self, text: str = "", tone: Tone = "plain") -> None:
        super().__init__(text, "chip", tone=tone, wrap=False)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def say(self, text: str, tone: Tone) -> None:
        self.setText(text)
        restyle(self, "tone", tone)


class Notice(Label):
    """A tinted message, which takes no room while it has nothing to say."""

    def __init__(self, text: str = "", tone: Tone = "warn") -> None:
        super().__init__(text, "notice", tone=tone)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        if not text:
            self.hide()

    def say(self, text: str, tone: Tone = "bad") -> None:
        if text != self.text():
            announce(self, text)
        self.setText(text)
        restyle(self, "tone", tone)
        self.setVisible(bool(text))


class Prose(QTextEdit):
    """Text that can be selected and is shown whole, however long its words."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        self.setProperty("look", look)
        self.setReadOnly(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(1)
        self.document().setDocumentMargin(0)
        self.document().documentLayout().documentSizeChanged.connect(self.fit)
        self.setPlainText(text)
        self.setAccessibleName(text[:200])

    def fit(self) -> None:
        self.setFixedHeight(math.ceil(self.document().size().height()) + 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()


class StateIcon(QWidget):
    """Painted, since not every system has a font with these signs."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.setFixedSize(QSize(14, 17))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = colours()
        inks = {"done": palette.good, "warning": palette.warn, "failed": palette.bad, "running": palette.accent}
        strokes: dict[State, list[list[tuple[float, float]]]] = {
            "done": [[(2, 9), (5.5, 12.5), (12, 4.5)]],
            "failed": [[(3, 4.5), (11, 12.5)], [(11, 4.5), (3, 12.5)]],
            "warning": [[(7, 3.5), (7, 9.5)], [(7, 12.8), (7, 13)]],
        }
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ink = QColor(inks.get(self._state, palette.muted))
            painter.setPen(QPen(ink, 1.6, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            for stroke in strokes.get(self._state, ()):
                painter.drawPolyline([QPointF(*point) for point in stroke])
            if self._state not in strokes:
                painter.setBrush(ink if self._state == "running" else QColor(Qt.GlobalColor.transparent))
                painter.drawEllipse(QPointF(7, 8.5), 4, 4)


class StateLine(QWidget):
    def __init__(self, text: str, state: State) -> None:
        super().__init__()
        tones: dict[State, Tone] = {"warning": "warn", "failed": "bad"}
        icon = StateIcon(state)
        line = row(icon, Label(text, "small", tone=tones.get(state)), gap=GAP - 2, on=self)
        line.setAlignment(icon, Qt.AlignmentFlag.AlignTop)
