"""The systems that can be connected, grouped by what they are for."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QGridLayout

from connectors import tr
from connectors.central_policy import managed
from connectors.kinds import Kind
from desktop.connections.catalogue import category_names
from desktop.ui.connections.tile import Tile
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import Scroller, add, column, row
from desktop.ui.kit.locked import locked
from desktop.ui.kit.text import Label
from desktop.ui.kit.tokens import GAP, PAD, TIGHT

_COLUMNS = 4


class SystemChoice(Scroller):
    def __init__(
        self,
        kinds: Mapping[str, Kind],
        choose: Callable[[str], object],
        import_tools: Callable[[], object],
        go_back: Callable[[], object],
    ) -> None:
        super().__init__(gap=TIGHT)
        self.back = Button(tr("Cancel"), go_back)
        promise = tr("You see only what you may see there. A connection only reads until you switch writing on.")
        head = row(
            column(Label(tr("Connect a system"), "title"), Label(promise, "muted"), gap=TIGHT), self.back, gap=PAD
        )
        head.setStretch(0, 1)
        grid = QGridLayout()
        grid.setSpacing(GAP)
        for place in range(_COLUMNS):
            grid.setColumnStretch(place, 1)
        add(self.body, head, grid)
        for category, heading in category_names().items():
            tiles = []
            for name, kind in kinds.items():
                if kind.category == category:
                    tiles.append(Tile(kind.label, partial(choose, name)))
                    tiles[-1].tell(kind.summary)
            if category == "tools" and tiles:
                tiles.append(Tile(tr("Import MCP servers…"), import_tools))
                tiles[-1].tell(tr("From the settings that you use in another assistant."))
            if tiles:
                _add_group(grid, heading, tiles)
        if managed().block_own_connections:
            head.insertWidget(1, locked(*self.findChildren(Tile)))


def _add_group(grid: QGridLayout, heading: str, tiles: list[Tile]) -> None:
    label, top = Label(heading, "heading"), grid.rowCount()
    label.setContentsMargins(0, GAP, 0, 0)
    grid.addWidget(label, top, 0, 1, _COLUMNS)
    for place, tile in enumerate(tiles):
        grid.addWidget(tile, top + 1 + place // _COLUMNS, place % _COLUMNS)
