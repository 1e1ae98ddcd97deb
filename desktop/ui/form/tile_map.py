"""Places as tiles to click. It is a second way to choose from the list above it, which names them all."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from connectors import tr
from connectors.base.i18n import current_language
from desktop.ui.form.maps import MapTile, Placed
from desktop.ui.kit.text import announce, sized, tip
from desktop.ui.kit.tokens import CHIP_RADIUS, TINY, colours

_HEIGHT, _BETWEEN, _SMALLEST_TEXT = 208, 1.5, 10
_Key = Qt.Key
_DIRECTIONS = {_Key.Key_Left: (-1, 0), _Key.Key_Right: (1, 0), _Key.Key_Up: (0, -1), _Key.Key_Down: (0, 1)}
# The strokes before a chosen tile's label, so that it is not told by colour alone.
_TICK = (((0, 0), (2.5, 2.5), (6.5, -3)),)
_CROSS = (((0.5, -2.5), (5.5, 2.5)), ((5.5, -2.5), (0.5, 2.5)))
_SIGN = 9


class TileMap(QWidget):
    # With the value.
    picked = Signal(str)

    def __init__(self, name: str, placed: Placed, labels: Mapping[str, str]) -> None:
        super().__init__()
        self._map, self.values, self._labels = placed.map, placed.values, labels
        self._chosen: Sequence[str] = ()
        self._excluded = False
        self._at = min(self.values, key=lambda tile: (tile.top, tile.left))
        self._hovered: MapTile | None = None
        self.setFixedHeight(_HEIGHT)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(tr("{field}, as a map").format(field=name))
        self.setAccessibleDescription(tr("The arrow keys move, and Space chooses a place or lets it go."))

    def show_chosen(self, chosen: Sequence[str], *, excluded: bool) -> None:
        self._chosen, self._excluded = tuple(chosen), excluded
        if not self.hasFocus():
            self._at = next((tile for tile, value in self.values.items() if value in chosen), self._at)
        self.update()

    def place_of(self, tile: MapTile) -> QRectF:
        width, height = self.width() / self._map.columns, self.height() / self._map.rows
        return QRectF(tile.left * width, tile.top * height, tile.width * width, tile.height * height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for tile in self._map.tiles:
                self._paint(painter, tile)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        tile = self._hovered = self._tile_at(event.position())
        self.setToolTip(tip(self._told(tile)) if tile else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if tile in self.values else Qt.CursorShape.ArrowCursor)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (tile := self._tile_at(event.position())) in self.values:
            self.picked.emit(self.values[tile])

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        announce(self, self._told(self._at))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := _DIRECTIONS.get(_Key(event.key())):
            self._at = self._next(*direction)
        elif event.key() == _Key.Key_Space:
            self.picked.emit(self.values[self._at])
        else:
            super().keyPressEvent(event)
            return
        announce(self, self._told(self._at))
        self.update()

    def _next(self, right: int, down: int) -> MapTile:
        """The nearest that way, where a step sideways counts double."""

        def steps(tile: MapTile) -> tuple[float, float]:
            x = tile.left + tile.width / 2 - self._at.left - self._at.width / 2
            y = tile.top + tile.height / 2 - self._at.top - self._at.height / 2
            return x * right + y * down, abs(x * down + y * right)

        ahead = {tile: way[0] + 2 * way[1] for tile in self.values if (way := steps(tile))[0] > 0}
        return min(ahead, key=ahead.__getitem__, default=self._at)

    def _tile_at(self, point: QPointF) -> MapTile | None:
        return next((tile for tile in self._map.tiles if self.place_of(tile).contains(point)), None)

    def _told(self, tile: MapTile) -> str:
        if tile not in self.values:
            return tr("{place}: not in your data").format(place=_name(tile))
        value = self.values[tile]
        state = tr("{place}: left out") if self._excluded else tr("{place}: chosen")
        return state.format(place=self._labels[value]) if value in self._chosen else self._labels[value]

    def _paint(self, painter: QPainter, tile: MapTile) -> None:
        palette, known = colours(), tile in self.values
        place = self.place_of(tile).adjusted(_BETWEEN, _BETWEEN, -_BETWEEN, -_BETWEEN)
        chosen = known and self.values[tile] in self._chosen
        ink, fill = (palette.text, palette.accent_soft if tile == self._hovered else palette.sunken)
        if chosen:
            ink, fill = palette.of("bad") if self._excluded else (palette.on_action, palette.action)
        elif not known:
            ink, fill = palette.muted, palette.card
        painter.setBrush(QColor(fill))
        painter.setPen(QPen(QColor(fill)) if known else QPen(QColor(palette.edge), 1, Qt.PenStyle.DotLine))
        if self.hasFocus() and tile == self._at:
            painter.setPen(QPen(QColor(palette.text), 2))
        painter.drawRoundedRect(place, CHIP_RADIUS, CHIP_RADIUS)
        painter.setPen(QPen(QColor(ink), 1.4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        room = place.adjusted(1 + (_SIGN + 1) * chosen, 0, -1, 0)
        text = self._fitted(painter, tile, room.width(), bold=chosen)
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)
        sign = room.center() - QPointF(painter.fontMetrics().horizontalAdvance(text) / 2 + _SIGN, 0)
        for stroke in (_CROSS if self._excluded else _TICK) if chosen else ():
            painter.drawPolyline([sign + QPointF(*point) for point in stroke])

    def _fitted(self, painter: QPainter, tile: MapTile, room: float, *, bold: bool) -> str:
        """Sets the largest font in which the tile's label fits, and cuts a label that fits in none."""
        text = tile.code if self._map.by_code else _name(tile)
        for size in range(TINY, _SMALLEST_TEXT - 1, -1):
            painter.setFont(sized(self.font(), size, QFont.Weight.DemiBold if bold else QFont.Weight.Normal))
            if painter.fontMetrics().horizontalAdvance(text) <= room:
                return text
        return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(room))


def _name(tile: MapTile) -> str:
    return tile.chinese if current_language() == "zh" else tile.english
