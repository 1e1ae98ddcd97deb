"""What stands in a page's or a list's place while it loads, when it is empty, and when it failed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from connectors import tr
from desktop.ui.kit.controls import Button, progress_bar
from desktop.ui.kit.layout import Surface, add, clear, column, row
from desktop.ui.kit.tasks import in_words
from desktop.ui.kit.text import Label, announce
from desktop.ui.kit.tokens import GAP, MARGIN, TIGHT

_TEXT_WIDTH, _BAR_WIDTH = 460, 160


class Placeholder(Surface):
    """Hidden until one of its states is shown. Hide it again when there is content."""

    def __init__(self, look: str = "") -> None:
        super().__init__(look=look, gap=GAP, pad=(MARGIN, MARGIN))
        self.hide()

    def loading(self, text: str) -> None:
        bar = progress_bar(text)
        bar.setFixedWidth(_BAR_WIDTH)
        self._show("", text, bar)

    def empty(self, title: str, text: str, *buttons: Button) -> None:
        self._show(title, text, *buttons)

    def failed(
        self, error: Exception, retry: Callable[[], object] | None = None, title: str = "", *others: Button
    ) -> None:
        again = [Button(tr("Try again"), retry)] if retry else []
        self._show(title or tr("This could not be shown"), in_words(error), *again, *others)
        announce(self, in_words(error))

    def _show(self, title: str, text: str, *controls: QWidget) -> None:
        clear(self.body)
        lines = [Label(said, look) for said, look in ((title, "heading"), (text, "muted")) if said]
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        words = QWidget()
        words.setMaximumWidth(_TEXT_WIDTH)
        column(*lines, gap=TIGHT + 2, on=words)
        middle = row(None, words, None, gap=0)
        middle.setStretch(1, 1000)
        under = row(None, *controls, None)
        under.setContentsMargins(0, GAP if controls else 0, 0, 0)
        add(self.body, None, middle, under, None)
        if self.parentWidget():
            self.show()
        else:  # It would flash up as a window of its own. This way it shows once it has been placed.
            self.setAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide, False)
