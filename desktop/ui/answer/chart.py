"""Bar, line, comparison and share charts. Clicking a figure opens its source."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from connectors import tr
from desktop.assistant.answer import Chart
from desktop.ui.answer.axis import Axis, short
from desktop.ui.answer.marks import Marks
from desktop.ui.kit.text import sized, tip
from desktop.ui.tokens import GAP, SMALL, TINY, colours

_Align = Qt.AlignmentFlag
_HEAD, _LINE = 30, 18
# No fewer than an answer charts, or its title would tell of two cuts.
_MOST_BARS = 24


class ChartView(QWidget):
    def __init__(self, chart: Chart, marks: Marks, *, titled: bool = True) -> None:
        """It is not `titled` under a heading that says the same."""
        super().__init__()
        self._marks, self._title = marks, chart.title
        values = [marks.figures[at].value for series in chart.series for at in series.figures if at is not None]
        units = {marks.figures[at].unit for series in chart.series for at in series.figures if at is not None}
        self._unit = units.pop() if len(units) == 1 else None
        count, longest = len(chart.categories), max(map(len, chart.categories), default=0)
        # A ring cannot show a negative part, nor more parts than there are colours.
        ring = chart.kind == "share" and count <= len(colours().series) and sum(values) > 0 and min(values) >= 0
        if ring or chart.kind == "line":
            self.shape = "ring" if ring else "line"
        else:
            self.shape = "columns" if count * (longest + 2) <= 72 else "bars"
        if self.shape == "bars" and count > _MOST_BARS:
            self._title = tr("{title} (the first {shown} of {count:,})").format(
                title=chart.title, shown=_MOST_BARS, count=count
            )
            chart = chart.but(categories=chart.categories[:_MOST_BARS])
        self._chart = chart
        self._caption = self._title if titled or self._title != chart.title else ""
        self._axis = Axis.over([value for _, _, _, value in self._points()])
        self._targets: list[tuple[QPainterPath, int, str]] = []
        rows = len(chart.categories) * (10 + 16 * len(chart.series)) + _LINE + GAP
        self.setFixedHeight(_HEAD + (rows if self.shape == "bars" else 190))
        self.setMouseTracking(True)
        self.setAccessibleName(tr("Chart: {title}").format(title=self._title))
        marks.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._targets = []
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(sized(self.font(), SMALL))
            self._paint_head(painter)
            painter.setFont(sized(self.font(), TINY))
            area = QRectF(self.rect()).adjusted(0, _HEAD, 0, 0)
            shapes = {"ring": self._ring, "line": self._line, "columns": self._columns, "bars": self._bars}
            shapes[self.shape](painter, area)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        target = self._target(event.position())
        self.setToolTip(tip(target[1]) if target else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if target else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (target := self._target(event.position())):
            self._marks.chosen.emit(target[0])

    def _target(self, point: QPointF) -> tuple[int, str] | None:
        return next(((figure, text) for shape, figure, text in self._targets if shape.contains(point)), None)

    def _points(self) -> Iterator[tuple[int, int, int, float]]:
        """Series, category, figure and value."""
        for number, series in enumerate(self._chart.series):
            for category, figure in enumerate(series.figures[: len(self._chart.categories)]):
                if figure is not None:
                    yield number, category, figure, self._marks.figures[figure].value

    def _colour(self, series: int) -> QColor:
        palette = colours()
        if self.shape != "ring" and len(self._chart.series) == 2:
            return QColor((palette.reference, palette.series[0])[series])
        return QColor(palette.series[series % len(palette.series)])

    def _aim(self, shape: QPainterPath, series: int, category: int, figure: int) -> None:
        names = f"{self._chart.categories[category]} · {self._chart.series[series].label}"
        self._targets.append((shape, figure, f"{names}: {self._marks.figures[figure].shown}"))

    def _fill(self, painter: QPainter, place: QRectF, series: int, category: int, figure: int) -> None:
        shape, target = QPainterPath(), QPainterPath()
        shape.addRoundedRect(place.normalized(), 2, 2)
        painter.fillPath(shape, self._colour(series))
        if figure == self._marks.current:
            painter.strokePath(shape, QPen(QColor(colours().text), 1.5))
        target.addRect(place.normalized().adjusted(-2, -2, 2, 2))
        self._aim(target, series, category, figure)

    def _paint_head(self, painter: QPainter) -> None:
        right = float(self.width())
        named = list(enumerate(self._chart.series)) if len(self._chart.series) > 1 else []
        for number, series in reversed(named):
            width = min(_width(painter, series.label), self.width() * 0.75 / len(named) - 26)
            right -= width
            _write(painter, QRectF(right, 0, width, _LINE), series.label, _Align.AlignLeft)
            painter.fillRect(QRectF(right - 14, 4, 9, 9), self._colour(number))
            right -= 26
        _write(painter, QRectF(0, 0, right, _LINE), self._caption, _Align.AlignLeft)

    def _upright_axes(self, painter: QPainter, area: QRectF) -> QRectF:
        """Paints the grid and both axes' labels, and gives the room inside them."""
        left = max(_width(painter, short(tick, self._unit)) for tick in self._axis.ticks)
        below = _LINE - 4 if self._axis.ticks[0] < 0 else 0
        plot = area.adjusted(left + GAP, _LINE - 6, 0, -_LINE - 4 - below)
        for tick in self._axis.ticks:
            y = round(self._y(plot, tick)) + 0.5
            painter.setPen(QColor(colours().line if tick else colours().edge))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            _write(painter, QRectF(0, y - _LINE / 2, left, _LINE), short(tick, self._unit), _Align.AlignRight)
        names = self._chart.categories
        slot = plot.width() / max(1, len(names))
        widest = max((_width(painter, name) for name in names), default=0) + GAP
        every = math.ceil(widest / slot) if self.shape == "line" and slot > 0 else 1
        for place in range(0, len(names), every):
            room = min(widest, slot * every)
            label = QRectF(plot.left() + slot * (place + 0.5) - room / 2, area.bottom() - _LINE, room, _LINE)
            if label.right() <= area.right() + GAP / 2:
                _write(painter, label, names[place], _Align.AlignHCenter)
        return plot

    def _y(self, plot: QRectF, value: float) -> float:
        return plot.bottom() - plot.height() * self._axis.fraction(value)

    def _columns(self, painter: QPainter, area: QRectF) -> None:
        plot, count = self._upright_axes(painter, area), len(self._chart.series)
        slot = plot.width() / max(1, len(self._chart.categories))
        width = min(58, slot * 0.78 / max(1, count))
        labelled = all(_width(painter, short(value, self._unit)) <= width + GAP for *_, value in self._points())
        for series, category, figure, value in self._points():
            x, y = plot.left() + slot * (category + 0.5) + width * (series - count / 2), self._y(plot, value)
            self._fill(painter, QRectF(x + 2, y, width - 4, self._y(plot, 0) - y), series, category, figure)
            if labelled:
                label = QRectF(x - GAP, y - _LINE if value >= 0 else y, width + 2 * GAP, _LINE)
                painter.fillRect(label.adjusted(GAP + 2, 3, -GAP - 2, -3), QColor(colours().card))
                _write(painter, label, short(value, self._unit), _Align.AlignHCenter)

    def _line(self, painter: QPainter, area: QRectF) -> None:
        plot = self._upright_axes(painter, area)
        slot = plot.width() / max(1, len(self._chart.categories))
        placed: dict[tuple[int, int], QPointF] = {}
        for series, category, figure, value in self._points():
            point = placed[series, category] = QPointF(plot.left() + slot * (category + 0.5), self._y(plot, value))
            before = placed.get((series, category - 1))
            painter.setPen(QPen(self._colour(series), 2, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.setBrush(self._colour(series))
            # A missing figure leaves a gap, not a line through it.
            if before is not None:
                painter.drawLine(before, point)
            radius = 5 if figure == self._marks.current else 2.2 if slot > 12 or before is None else 0
            painter.drawEllipse(point, radius, radius)
            target = QPainterPath()
            target.addEllipse(point, min(10, max(slot / 2, 2)), 10)
            self._aim(target, series, category, figure)

    def _bars(self, painter: QPainter, area: QRectF) -> None:
        names, count = self._chart.categories, len(self._chart.series)
        left = min(max(_width(painter, name) for name in names), area.width() * 0.36)
        room = max((_width(painter, short(value, self._unit)) for *_, value in self._points()), default=0) + GAP
        plot = area.adjusted(left + GAP + (room if self._axis.ticks[0] < 0 else 0), 0, -room, -_LINE - 2)
        slot = plot.height() / len(names)

        def x_of(value: float) -> float:
            return plot.left() + plot.width() * self._axis.fraction(value)

        for tick in self._axis.ticks:
            x = round(x_of(tick)) + 0.5
            painter.setPen(QColor(colours().line if tick else colours().edge))
            painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()))
            _write(painter, QRectF(x - 30, plot.bottom() + 2, 60, _LINE), short(tick, self._unit), _Align.AlignHCenter)
        for place, name in enumerate(names):
            _write(painter, QRectF(0, plot.top() + slot * place, left, slot), name, _Align.AlignRight, colours().text)
        for series, category, figure, value in self._points():
            y, end = plot.top() + slot * (category + 0.5) + 16 * (series - count / 2), x_of(value)
            self._fill(painter, QRectF(x_of(0), y + 1, end - x_of(0), 14), series, category, figure)
            label = QRectF(end + 5 if value >= 0 else end - room - 5, y, room, 16)
            _write(painter, label, short(value, self._unit), _Align.AlignLeft if value >= 0 else _Align.AlignRight)

    def _ring(self, painter: QPainter, area: QRectF) -> None:
        points = [point for point in self._points() if point[0] == 0]
        side = area.height() - 2 * GAP
        outer = QRectF(area.left() + GAP, area.top() + GAP, side, side)
        inner = outer.adjusted(side / 5, side / 5, -side / 5, -side / 5)
        whole, angle = sum(value for *_, value in points) or 1, 90.0
        top, left = area.center().y() - 11.5 * len(points), outer.right() + 30
        for place, (_, category, figure, value) in enumerate(points):
            sweep, shape = -360 * value / whole, QPainterPath()
            shape.arcMoveTo(outer, angle)
            shape.arcTo(outer, angle, sweep)
            shape.arcTo(inner, angle + sweep, -sweep)
            shape.closeSubpath()
            angle += sweep
            painter.fillPath(shape, self._colour(place))
            painter.strokePath(shape, QPen(QColor(colours().card), 2))
            entry = QRectF(left, top + 23 * place, min(260, area.right() - left), 23)
            shown = self._marks.figures[figure].shown
            painter.fillRect(QRectF(left, entry.top() + 7, 9, 9), self._colour(place))
            name = entry.adjusted(16, 0, -_width(painter, shown) - GAP, 0)
            _write(painter, name, self._chart.categories[category], _Align.AlignLeft, colours().text)
            _write(painter, entry, shown, _Align.AlignRight)
            shape.addRect(entry)
            self._aim(shape, 0, category, figure)


def _width(painter: QPainter, text: str) -> int:
    return painter.fontMetrics().horizontalAdvance(text) + 2


def _write(painter: QPainter, place: QRectF, text: str, align: Qt.AlignmentFlag, ink: str = "") -> None:
    painter.setPen(QColor(ink or colours().muted))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, math.ceil(place.width()))
    painter.drawText(place, align | _Align.AlignVCenter | Qt.TextFlag.TextSingleLine, shown)
