"""Links a file's column to the records of another file."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from connectors import Dataset, tr
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import Surface, add, row
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.text import Label
from desktop.ui.kit.tokens import GAP, WIDE


class LinkEditor(Surface):
    # Our field, the other dataset, and its field.
    chosen = Signal(str, str, str)

    def __init__(self, dataset: Dataset, others: Sequence[Dataset]) -> None:
        super().__init__(look="well", pad=(WIDE, WIDE), gap=GAP)
        ours = {field.name: field.shown for field in dataset.own_fields if field.kind != "date"}
        self._theirs = [(each, field) for each in others for field in each.own_fields if field.kind == "text"]
        theirs = {str(at): f"{each.shown} · {field.shown}" for at, (each, field) in enumerate(self._theirs)}
        self.ours = Picker(tr("Column of this file"), ours, list(ours)[:1])
        self.theirs = Picker(tr("Column of the other file"), theirs, list(theirs)[:1])
        line = row(self.ours, Label(tr("matches"), "muted", wrap=False), self.theirs)
        line.setStretch(0, 1)
        line.setStretch(2, 1)
        add(line, Button(tr("Link them"), self._choose, "primary"), Button(tr("Cancel"), self.hide))
        add(
            self.body,
            Label(tr("Each row here then belongs to the one row there that has the same value."), "small"),
            line,
        )
        self.hide()

    def _choose(self) -> None:
        if self.ours.chosen and self.theirs.chosen:
            other, field = self._theirs[int(self.theirs.chosen[0])]
            self.chosen.emit(self.ours.chosen[0], other.name, field.name)
