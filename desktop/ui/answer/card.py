"""An answer: its text, its main figures, what must be read beside them, charts and tables."""

import csv
import io
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from connectors import tr
from desktop.assistant.answer import Answer, Span
from desktop.assistant.turn import Offer
from desktop.ui.answer.chart import ChartView
from desktop.ui.answer.marks import Mark, Marks
from desktop.ui.answer.sentence import Sentence, as_text
from desktop.ui.answer.table import AnswerTable
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import Flow, Surface, add, column, row
from desktop.ui.kit.text import Label, Notice
from desktop.ui.tokens import MARGIN, TIGHT


class AnswerCard(Surface):
    offer_chosen = Signal(str)

    def __init__(self, answer: Answer, offers: tuple[Offer, ...]) -> None:
        super().__init__()
        self._answer = answer
        self.marks = Marks(answer.figures, self)
        if answer.spans:
            add(self.body, Sentence(answer.spans, self.marks))
        if answer.headline:
            add(self.body, Flow(*map(self._headline, answer.headline)))
        if answer.notes:
            add(self.body, Notice("\n".join(answer.notes)))
        add(self.body, *(ChartView(chart, self.marks) for chart in answer.charts))
        for table in answer.tables:
            if table.title and all(chart.title != table.title for chart in answer.charts):
                add(self.body, Label(table.title, "small"))
            add(self.body, AnswerTable(table, self.marks))
        foot = row()
        foot.addLayout(Flow(*(Button(o.label, partial(self.offer_chosen.emit, o.request)) for o in offers)), 1)
        if answer.figures or answer.tables:
            self._copy = Button(tr("Copy"), self._copy_all)
            foot.addWidget(self._copy, 0, Qt.AlignmentFlag.AlignBottom)
        if offers or foot.count() > 1:
            add(self.body, foot)

    def _headline(self, position: int) -> QWidget:
        figure, tile, mark = self.marks.figures[position], QWidget(), Mark(self.marks, position)
        number = row(Label(figure.shown, "figure", wrap=False), mark, None, gap=1)
        number.setAlignment(mark, Qt.AlignmentFlag.AlignTop)
        labels = [self.marks.figures[other].label for other in self._answer.headline]
        group = [str(value) for value in figure.group.values()] if labels.count(figure.label) > 1 else []
        name = Label(" · ".join([figure.label, *group]), "small", wrap=False)
        column(name, number, gap=TIGHT - 2, on=tile).setContentsMargins(0, 0, MARGIN + MARGIN // 2, 0)
        return tile

    def _copy_all(self) -> None:
        QApplication.clipboard().setText(copied(self._answer))
        self._copy.say(tr("Copied"))
        QTimer.singleShot(1500, self._copy, lambda: self._copy.say(tr("Copy")))


def copied(answer: Answer) -> str:
    """The text and its notes, then each table with tabs between its cells, as a spreadsheet takes it."""
    text = io.StringIO()
    for line in ("".join(map(as_text, answer.spans)), *answer.notes):
        text.write(f"{_inert(line)}\n")
    for table in answer.tables:
        text.write("\n")
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        writer.writerow(_inert(each.label) for each in table.columns)
        for spans in table.rows:
            writer.writerow(_cell(span, each.numeric) for span, each in zip(spans, table.columns, strict=True))
    return text.getvalue().rstrip("\n")


def _cell(span: Span, numeric: bool) -> str:
    return as_text(span) if numeric else _inert(as_text(span))


def _inert(text: str) -> str:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
