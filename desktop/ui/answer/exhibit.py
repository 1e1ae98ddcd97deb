"""A chart with its table one click away, or a table alone. Either can be copied with its source."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QMimeData, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from connectors import tr
from desktop.assistant import Answer, Chart, Table
from desktop.ui.answer.chart import ChartView
from desktop.ui.answer.copying import answer_data, chart_data
from desktop.ui.answer.list_actions import ListBar
from desktop.ui.answer.marks import Marks
from desktop.ui.answer.table import AnswerTable
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import add, column, row
from desktop.ui.kit.text import Elided, announce
from desktop.ui.kit.tokens import GAP, WIDE

_COPIED_MS = 1500


@dataclass(frozen=True)
class Copy:
    """Waits for the source lines of its figures, which take a worker to word."""

    figures: tuple[int, ...]
    make: Callable[[list[str]], QMimeData]
    button: "CopyButton"

    def finish(self, source: list[str]) -> None:
        QApplication.clipboard().setMimeData(self.make(source))
        self.button.confirm()


class CopyButton(Button):
    def __init__(self, text: str, action: Callable[[], object], look: str = "") -> None:
        super().__init__(text, action, look)
        self._text = text
        self._confirming = QTimer(self, singleShot=True, interval=_COPIED_MS)
        self._confirming.timeout.connect(lambda: self.offer(self._text))

    def offer(self, text: str) -> None:
        self._text = text
        self.setMinimumWidth(0)
        self.say(text)

    def confirm(self) -> None:
        self.setMinimumWidth(self.width())
        self.say(tr("Copied"))
        announce(self, tr("Copied"))
        self._confirming.start()


class Exhibit(QWidget):
    copy_requested = Signal(object)

    def __init__(
        self,
        chart: Chart | None,
        table: Table | None,
        answer: Answer,
        marks: Marks,
        *,
        title: str,
        titled: bool,
        bar: ListBar | None = None,
    ) -> None:
        """It is not `titled` under a heading that says the same."""
        super().__init__()
        self._chart, self._table, self._answer, self._marks = chart, table, answer, marks
        self._bar = bar
        self._chart_view = ChartView(chart, marks) if chart else None
        self._table_view: AnswerTable | None = None
        self._title = self._chart_view.plot.title if self._chart_view else title
        caption = Elided(self._title if titled or self._title != title else "", "small")
        self._switch = Button("", lambda: self._show(as_table=not self._as_table), "link")
        self._copy = CopyButton("", self._request_copy, "link")
        head = row(caption, None, self._switch, self._copy, gap=WIDE)
        self._body = column(head, *filter(None, [self._chart_view]), gap=GAP - 2, on=self)
        self._switch.setVisible(bool(chart and table))
        self._show(as_table=chart is None)

    def _show(self, *, as_table: bool) -> None:
        self._as_table = as_table
        if as_table and self._table and not self._table_view:
            self._table_view = AnswerTable(
                self._table.but(title=self._table.title or self._title), self._marks, self._bar
            )
            add(self._body, self._table_view, *filter(None, [self._bar]))
        for view, shown in ((self._chart_view, not as_table), (self._table_view, as_table)):
            if view:
                view.setVisible(shown)
        self._switch.say(tr("Show the chart") if as_table else tr("Show the table"))
        self._copy.offer(tr("Copy the table") if as_table else tr("Copy the chart"))

    def _request_copy(self) -> None:
        if self._chart and not self._as_table:
            figures: Iterable[int | None] = (at for series in self._chart.series for at in series.figures)
            make = partial(chart_data, self._chart, self._answer)
        elif self._table:
            figures = (span.figure for line in self._table.rows for span in line)
            make = partial(answer_data, self._answer.but(spans=(), tables=(self._table,)))
        self.copy_requested.emit(Copy(tuple(at for at in figures if at is not None), make, self._copy))
