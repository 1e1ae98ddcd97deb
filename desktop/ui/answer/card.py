"""An answer: its text, its main figures, what must be read beside them, charts and tables."""

import csv
import io
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from connectors import tr
from desktop.assistant.answer import Answer, Span
from desktop.assistant.turn import Offer
from desktop.ui.answer.chart import ChartView
from desktop.ui.answer.marks import Mark, Marks
from desktop.ui.answer.parts import Part
from desktop.ui.answer.sentence import Sentence, as_text
from desktop.ui.answer.table import AnswerTable
from desktop.ui.kit.controls import Button, Disclosure
from desktop.ui.kit.layout import Flow, Surface, add, column, row, rule
from desktop.ui.kit.text import Label, Notice
from desktop.ui.reports.buttons import ReportButtons
from desktop.ui.tokens import MARGIN, TIGHT


class AnswerCard(Surface):
    offer_chosen = Signal(str)
    # With the role.
    report_requested = Signal(str)

    def __init__(
        self, answer: Answer, parts: Sequence[Part], offers: tuple[Offer, ...], *, reportable: bool = False
    ) -> None:
        super().__init__()
        self._answer = answer
        self.marks = Marks(answer.figures, self)
        several = sum(bool(part.charts or part.tables) for part in parts) > 1
        for place, part in enumerate(parts):
            titled = bool(part.charts or part.tables) and len(parts) > 1
            if titled:
                add(self.body, *([rule()] if place else []), Label(part.title, "heading"))
            if part.spans:
                add(self.body, Sentence(part.spans, self.marks))
            if answer.headline and not place:
                add(self.body, Flow(*map(self._headline, answer.headline)))
            if part.notes:
                add(self.body, Notice("\n".join(part.notes)))
            self._add_exhibits(part, titled=titled, folded=several and bool(part.charts))
        foot = row()
        buttons = [Button(offer.label, partial(self.offer_chosen.emit, offer.request)) for offer in offers]
        foot.addLayout(Flow(*buttons, *([ReportButtons(self.report_requested.emit)] if reportable else [])), 1)
        if answer.figures or answer.tables:
            self._copy = Button(tr("Copy"), self._copy_all)
            foot.addWidget(self._copy, 0, Qt.AlignmentFlag.AlignBottom)
        if offers or foot.count() > 1:
            add(self.body, foot)

    def _add_exhibits(self, part: Part, *, titled: bool, folded: bool) -> None:
        """In a long answer, a table that repeats its chart is folded."""
        for chart in part.charts:
            add(self.body, ChartView(chart, self.marks, titled=not (titled and chart.title == part.title)))
        named = {chart.title for chart in part.charts} | {"", part.title if titled else ""}
        for table in part.tables:
            view = AnswerTable(table if table.title else table.but(title=part.title if titled else ""), self.marks)
            if folded:
                add(self.body, row(Disclosure(tr("As a table"), view), None))
            elif table.title not in named:
                add(self.body, Label(table.title, "small"))
            add(self.body, view)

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
