"""A colour, picked from a palette or typed as the code that a brand guide gives."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QFrame, QWidget

from connectors import tr
from desktop.ui.kit.controls import Button, line_edit
from desktop.ui.kit.layout import row

_SWATCH, _CODE_WIDTH = 32, 110


class ColourInput(QWidget):
    def __init__(self, name: str, colour: str, usual: str) -> None:
        super().__init__()
        self._usual = usual
        self.code = line_edit(name, usual)
        self.code.setFixedWidth(_CODE_WIDTH)
        self._swatch = QFrame()
        self._swatch.setProperty("look", "well")
        self._swatch.setFixedSize(_SWATCH, _SWATCH)
        row(Button(tr("Choose a colour…"), self._choose), self._swatch, self.code, None, on=self)
        self.setAccessibleName(name)
        self.code.setText(colour)
        self.code.textChanged.connect(self._show_swatch)
        self._show_swatch()

    def value(self) -> str:
        return self.code.text().strip() or self._usual

    def _show_swatch(self) -> None:
        if QColor.isValidColorName(self.value()):
            self._swatch.setStyleSheet(f"background: {QColor(self.value()).name()};")

    def _choose(self) -> None:
        if (chosen := QColorDialog.getColor(QColor(self.value()), self, self.accessibleName())).isValid():
            self.code.setText(chosen.name())
