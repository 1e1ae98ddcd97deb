"""One record, field by field, with nothing cut short."""

from PySide6.QtWidgets import QGridLayout, QWidget

from connectors import tr
from desktop.ui.drafts.review import PartReview
from desktop.ui.kit.layout import column, row, rule
from desktop.ui.kit.text import Chip, Label, Prose
from desktop.ui.kit.tokens import BODY, GAP, colours

_SHORT = 24


class RecordView(QWidget):
    def __init__(self, review: PartReview) -> None:
        super().__init__()
        change, grid = review.part.change.rows[0], QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(GAP)
        grid.setColumnMinimumWidth(0, 96)
        grid.setColumnStretch(1, 1)
        present = review.present.get(change.record or "", {})
        key = review.dataset.key if review.dataset else ""
        lines = (
            [(review.label(key) or tr("Record"), row(Prose(change.record)))]
            if change.record and key not in review.names
            else []
        )
        lines += [(review.label(n), row(Prose(review.shown(n, present[n])))) for n in review.context if n in present]
        quoted = ""
        for name in review.names:
            old, new = review.pair(change, name)
            short = len((old or "").encode()) + len((new or "").encode()) <= _SHORT
            parts = [_value(old, short, is_old=True)] if old is not None else []
            parts += [Label("→" if short else "↓", wrap=False)] if old is not None and new is not None else []
            parts += [_value(new, short, is_old=False)] if new is not None else []
            value = row(*parts, None, gap=6) if short else column(*parts, gap=2)
            if (quote := review.part.quotes.get(name, quoted)) != quoted:
                value, quoted = column(value, Label(f"“{quote}”", "small"), gap=2), quote
            lines.append((review.label(name), value))
        for place, (label, value) in enumerate(lines):
            grid.addWidget(Label(label, "small"), 2 * place, 0)
            grid.addLayout(value, 2 * place, 1)
            grid.addWidget(rule(), 2 * place + 1, 0, 1, 2)


def _value(text: str, short: bool, *, is_old: bool) -> QWidget:
    """Neither red nor green: a new value, such as "Lost", is no better than the old one."""
    widget = Chip(text, "plain" if is_old else "accent") if short else Prose(text)
    ink = "" if short else f"color: {colours().of('plain' if is_old else 'accent')[0]};"
    widget.setStyleSheet(f"font-size: {BODY}px; text-decoration: {'line-through' if is_old else 'none'}; {ink}")
    widget.setAccessibleName((tr("Old value: {value}") if is_old else tr("New value: {value}")).format(value=text))
    return widget
