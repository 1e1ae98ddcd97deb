"""How a control looks when the central policy has set it."""

from PySide6.QtWidgets import QWidget

from connectors import tr
from desktop.ui.kit.layout import restyle
from desktop.ui.kit.text import Chip, tip


def locked(*controls: QWidget) -> Chip:
    """Disables the controls, and gives the words to place beside them."""
    words = tr("Set by your organisation")
    for control in controls:
        control.setEnabled(False)
        if control.property("look") == "danger":
            restyle(control, "look", "")
        control.setToolTip(tip(words))
        (control.focusProxy() or control).setAccessibleDescription(words)
    return Chip(words)
