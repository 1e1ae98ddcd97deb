"""A chart on the screen. A click on a figure, or the arrow keys and Enter, drills into it or opens its source."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from connectors import tr
from desktop.assistant import Chart
from desktop.ui.answer.marks import Marks
from desktop.ui.answer.plot import Plot, Point
from desktop.ui.kit.controls import is_enter
from desktop.ui.kit.text import announce, tip
from desktop.ui.kit.tokens import colours

_Key = Qt.Key
_STEPS = {_Key.Key_Left: -1, _Key.Key_Up: -1, _Key.Key_Right: 1, _Key.Key_Down: 1}


class ChartView(QWidget):
    def __init__(self, chart: Chart, marks: Marks) -> None:
        super().__init__()
        self._marks, self.plot = marks, Plot(chart, marks.figures)
        self.shape = self.plot.shape
        self._hovered: Point | None = None
        self._at = 0
        self._picture = QPixmap()
        self._painted: object = None
        self.setFixedHeight(self.plot.height)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if self.plot.points else Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(tr("Chart: {title}").format(title=self.plot.title))
        self.setAccessibleDescription(tr("The arrow keys go from figure to figure, and Enter opens one."))
        marks.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        sourced = next((point for point in self.plot.points if point.figure == self._marks.current), None)
        marked = self._hovered or (self.plot.points[self._at] if self.hasFocus() else sourced)
        # Scrolling paints it many times over.
        if (state := (self.size(), self.devicePixelRatioF(), colours(), marked)) != self._painted:
            self._painted, self._picture = state, QPixmap(self.size() * self.devicePixelRatioF())
            self._picture.setDevicePixelRatio(self.devicePixelRatioF())
            self._picture.fill(QColor(colours().card))
            with QPainter(self._picture) as painter:
                painter.setFont(self.font())
                self.plot.paint(painter, QRectF(self.rect()), colours(), marked)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (point := self._point_at(event.position())) != self._hovered:
            self._hover(point)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (point := self._point_at(event.position())):
            self._marks.open(point.figure, self.plot.name(point), event.globalPosition().toPoint())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        announce(self, self._told(self.plot.points[self._at]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        last = len(self.plot.points) - 1
        step = (_STEPS | {_Key.Key_Home: -last, _Key.Key_End: last}).get(_Key(event.key()))
        if step is not None:
            self._at = max(0, min(last, self._at + step))
            point = self.plot.points[self._at]
            QToolTip.showText(self._place(point), tip(self._told(point)), self)
            announce(self, self._told(point))
            self.update()
        elif is_enter(event) or event.key() == _Key.Key_Space:
            QToolTip.hideText()
            point = self.plot.points[self._at]
            self._marks.open(point.figure, self.plot.name(point), self._place(point))
        else:
            super().keyPressEvent(event)

    def _hover(self, point: Point | None) -> None:
        self._hovered = point
        how = tr("Click to drill down") if point and point.figure in self._marks.drillable else ""
        self.setToolTip(tip(f"{self._told(point)}\n{how}".strip()) if point else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if point else Qt.CursorShape.ArrowCursor)
        self.update()

    def _told(self, point: Point) -> str:
        shown = self._marks.figures[point.figure].shown
        return tr("{field}: {values}").format(field=self.plot.name(point), values=shown)

    def _point_at(self, position: QPointF) -> Point | None:
        return next((point for point, shape in self.plot.places.items() if shape.contains(position)), None)

    def _place(self, point: Point) -> QPoint:
        shape = self.plot.places.get(point)
        return self.mapToGlobal(shape.boundingRect().center().toPoint() if shape else QPoint())
