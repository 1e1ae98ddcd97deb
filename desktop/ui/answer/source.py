"""Where a figure comes from: its facts and rows, or the passage that it is quoted from."""

from collections.abc import Callable, Mapping
from datetime import datetime

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLayout, QWidget

from connectors import Connector, tr
from connectors.base.i18n import ntr
from desktop.assistant import Figure, FigureSource, Passage, Reading, formatting
from desktop.ui.answer.links import SystemLinks
from desktop.ui.answer.rows import SourceRows
from desktop.ui.kit.controls import Disclosure, close_button
from desktop.ui.kit.exporting import Export, ExportButton
from desktop.ui.kit.layout import Scroller, Surface, add, clear, column, row, rule
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.table import RowsView
from desktop.ui.kit.tasks import Tasks, in_words
from desktop.ui.kit.text import Chip, Label, Notice, Prose
from desktop.ui.kit.tokens import GAP, LIGHT, PAD, TIGHT, WIDE


class SourcePanel(Surface):
    closed = Signal()

    def __init__(
        self,
        figure: Figure,
        find: Callable[[], FigureSource],
        access: Mapping[str, Connector],
        export: Export,
        tasks: Tasks,
    ) -> None:
        super().__init__(look="panel", pad=(0, 0))
        self._figure, self._access, self._export, self._tasks = figure, access, export, tasks
        title = Label(tr("Where {figure} comes from").format(figure=figure.shown), "heading")
        self.setAccessibleName(title.text())
        self._scroller = Scroller(pad=(PAD, PAD))
        self._content = column(Label(tr("Looking it up…"), "small"), gap=WIDE)
        add(self._scroller.body, row(title, close_button(tr("Close the source"), self.closed.emit)), self._content)
        add(self.body, self._scroller)
        tasks.start(self, lambda _: find(), self._show, self._failed)

    def _failed(self, error: Exception) -> None:
        clear(self._content)
        add(self._content, Notice(in_words(error), "bad"))

    def _show(self, source: FigureSource) -> None:
        clear(self._content)
        readings = source.readings
        if source.passage:
            self._show_passage(source.passage)
        if source.passage and self._figure.quote:
            self._show_records(readings)
            return
        if len(readings) > 1:
            labels = {str(place): f"{place + 1}. {reading.label}" for place, reading in enumerate(readings)}
            picker = Picker(tr("Which reading to show"), labels, ["0"])
            picker.edited.connect(lambda: self._show_reading(readings[int(picker.chosen[0])]))
            add(
                self._content,
                Label(ntr("It rests on {count} reading.", "It rests on {count} readings.", len(readings)), "small"),
                picker,
            )
        if readings:
            self._reading = column(gap=WIDE)
            add(self._content, self._reading)
            self._show_reading(readings[0])

    def _show_records(self, readings: tuple[Reading, ...]) -> None:
        """What made this passage the one that applies: all in sight at once."""
        if readings:
            add(self._content, Label(tr("The records that it also rests on"), "heading"))
        for reading in readings:
            told = Label(" · ".join(fact.text for fact in reading.facts), "small")
            rows, remark = self._rows(reading)
            table = RowsView(tr("The rows behind it"), rows, most_rows=5)
            links = SystemLinks(reading.dataset, table, rows)
            add(self._content, column(told, Notice("\n".join(reading.notes)), remark, table, links, gap=TIGHT))

    def _rows(self, reading: Reading) -> tuple[SourceRows, Notice]:
        rows, remark = SourceRows(reading, self._access[reading.connection], self._tasks), Notice()

        def read_later(moment: datetime) -> None:
            later = tr("These rows were read later ({time}), so they may not add up to the figure.")
            remark.say(later.format(time=formatting.moment(moment)), "warn")

        rows.read_later.connect(read_later)
        rows.failed.connect(remark.say)
        rows.fetchMore()
        return rows, remark

    def _show_reading(self, reading: Reading) -> None:
        clear(self._reading)
        whole = Chip(tr("complete"), "good") if reading.complete else Chip(tr("incomplete"), "warn")
        facts = [_fact(fact.label, _value(fact.text)) for fact in reading.facts]
        facts.insert(1, _fact(tr("Figure"), _value(f"{self._figure.formula} = {self._figure.shown}")))
        count = row(Label(f"{reading.rows:,}", "field", wrap=False), whole, None)
        facts.insert(len(facts) - 1, _fact(tr("Rows"), count))
        rows, remark = self._rows(reading)
        table = RowsView(tr("The rows behind it"), rows, most_rows=max(5, (self.height() - 470) // 33))
        export = ExportButton(reading.connection, reading.rows_query, self._export, self._tasks)
        add(
            self._reading,
            column(*facts, gap=0),
            Notice("\n".join(reading.notes)),
            Label(tr("The rows behind it"), "heading"),
            remark,
            table,
            SystemLinks(reading.dataset, table, rows),
            row(export, None),
            export.outcome,
        )
        if reading.statement:
            details = Surface(Prose(reading.statement, "small"), look="well", pad=(WIDE, WIDE))
            add(self._reading, row(Disclosure(tr("Technical details"), details), None), details)

    def _show_passage(self, passage: Passage) -> None:
        text = Prose(passage.text)
        if quote := self._figure.quote:
            cursor, style = QTextCursor(text.document()), QTextCharFormat()
            # Qt counts in UTF-16 units, and takes a Windows line end as one.
            start, end = (len(passage.text[:at].replace("\r\n", "\n").encode("utf-16-le")) // 2 for at in quote)
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            style.setBackground(QColor(LIGHT.badge))
            style.setForeground(QColor(LIGHT.text))
            style.setFontWeight(QFont.Weight.DemiBold)
            cursor.mergeCharFormat(style)
        facts = (
            (tr("System") if passage.from_tool else tr("Document"), passage.document),
            (tr("Tool") if passage.from_tool else tr("Section"), passage.heading),
            (tr("Read"), formatting.moment(passage.fetched_at)),
        )
        add(
            self._content,
            column(*(_fact(label, _value(value)) for label, value in facts if value), gap=0),
            Label(tr("What it returned") if passage.from_tool else tr("The passage"), "heading"),
            Surface(text, look="well", pad=(WIDE, WIDE)),
        )


def _value(text: str) -> QWidget:
    return Prose(text, "small")


def _fact(label: str, value: QWidget | QLayout) -> QLayout:
    name = Label(label, "small")
    name.setFixedWidth(76)
    name.setAlignment(Qt.AlignmentFlag.AlignTop)
    line = row(name, value)
    line.setContentsMargins(GAP, GAP, 0, GAP - 1)
    return column(line, rule(), gap=0)
