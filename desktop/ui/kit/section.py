"""A titled card on a settings page, and the lines of its list."""

from PySide6.QtWidgets import QBoxLayout

from desktop.ui.kit.layout import Part, Surface, add, column, row, rule
from desktop.ui.kit.tasks import in_words
from desktop.ui.kit.text import Label, Notice
from desktop.ui.kit.tokens import GAP, TIGHT, WIDE


class Section(Surface):
    """Subclasses add their controls to `head`, and place `outcome`."""

    def __init__(self, title: str, purpose: str) -> None:
        super().__init__(gap=GAP + 2)
        self.head = row(column(Label(title, "heading"), Label(purpose, "small"), gap=TIGHT), gap=WIDE)
        self.head.setStretch(0, 1)
        self.outcome = Notice()
        add(self.body, self.head)

    def show_failure(self, error: Exception) -> None:
        self.outcome.say(in_words(error))


def entry(name: str, detail: str = "", *controls: Part) -> QBoxLayout:
    texts = [Label(name, "strong"), Label(detail, "small")] if detail else [Label(name, "muted")]
    line = row(column(*texts, gap=2), *controls, gap=WIDE)
    line.setStretch(0, 1)
    return column(rule(), line, gap=GAP + 2)


def labelled(name: str, control: Part) -> QBoxLayout:
    return column(Label(name, "field"), control, gap=TIGHT)
