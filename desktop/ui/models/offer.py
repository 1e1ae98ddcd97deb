"""Offers the desk model above the composer: on the first screen, and after a request that needed one."""

from PySide6.QtCore import Signal

from connectors import tr
from desktop.models.allowed import restricts_models
from desktop.models.catalog import ModelCatalog, downloadable
from desktop.ui.kit.controls import Button, close_button
from desktop.ui.kit.layout import Surface, add, row
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Label
from desktop.ui.kit.tokens import GAP, TIGHT, WIDE
from desktop.ui.models.local import DownloadRow


class ModelOffer(Surface):
    others_requested = Signal()
    declined = Signal()

    def __init__(self, catalog: ModelCatalog, tasks: Tasks) -> None:
        super().__init__(look="outline", pad=(WIDE, GAP), gap=TIGHT)
        self.download = DownloadRow(downloadable()[0], catalog, tasks)
        self.download.button.setProperty("look", "primary")
        self._why, self._possible, self._wanted = Label("", "small"), False, False
        head = row(self._why, Button(tr("Other models…"), self.others_requested.emit, "link"))
        head.setStretch(0, 1)
        self._close = close_button(tr("Not now"), self._decline)
        add(head, self._close)
        add(self.body, head, self.download)
        self.hide()

    def show_model(self, *, in_use: bool) -> None:
        self._possible = not (in_use or restricts_models())
        self._update()

    def want(self, *, first: bool, again: bool) -> None:
        self._wanted = first or again
        if self._wanted:
            needed = tr("That request needs a model. This one runs on this computer, and nothing leaves it.")
            plain = tr("Without a model, only plain requests are understood. This one runs on this computer.")
            self._why.setText(needed if again else plain)
        self._update()

    def _decline(self) -> None:
        self._wanted = False
        self._update()
        self.declined.emit()

    def _update(self) -> None:
        if self.parentWidget():
            self.setVisible(self._possible and (self._wanted or self.download.is_running))
