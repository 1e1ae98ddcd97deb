"""Progress lines. They are open while work goes on, and fold to one line afterwards."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from connectors import tr
from connectors.base.i18n import ntr
from desktop.assistant import Step, Usage
from desktop.ui.kit.controls import Button, Disclosure
from desktop.ui.kit.layout import Surface, add, clear, column, row
from desktop.ui.kit.text import Elided, Label, StateLine, announce, tip
from desktop.ui.kit.tokens import GAP, PAD, TIGHT
from desktop.ui.kit.usage import usage_line


class ProgressCard(Surface):
    change_requested = Signal()

    def __init__(self) -> None:
        super().__init__(gap=TIGHT, pad=(PAD, GAP + 1))
        self.steps: tuple[Step, ...] = ()
        self._running = False
        lines = QWidget()
        self._lines, self._usage = column(gap=TIGHT), Label("", "small")
        self._sent: tuple[str, ...] = ()
        self._sent_place = column()
        self._show_sent = Button(tr("What the model was sent"), self._toggle_sent, "link")
        self._show_sent.hide()
        usage = row(self._usage, None, self._show_sent)
        usage.setStretch(0, 1)
        column(self._lines, usage, self._sent_place, gap=GAP, on=lines).setContentsMargins(3, 0, 0, 2)
        self._usage.hide()
        self.fold = Disclosure("", lines)
        self._summary = Elided("", "small")
        self._change = Button(tr("Change"), self.change_requested.emit, "link")
        self._change.setToolTip(tip(tr("Edit this answer's form and run it again")))
        head = row(self.fold, None, self._summary, self._change, gap=GAP - 2)
        add(self.body, head, lines)

    def _toggle_sent(self) -> None:
        if self._sent_place.count():
            clear(self._sent_place)
            return
        text = QPlainTextEdit("\n\n".join(self._sent), readOnly=True, tabChangesFocus=True)
        text.setAccessibleName(self._show_sent.accessibleName())
        text.setFixedHeight(240)
        add(self._sent_place, text)

    def show_usage(self, usage: Usage, sent: tuple[str, ...]) -> None:
        self._sent = sent
        self._show_sent.setVisible(bool(sent))
        self._usage.setText(usage_line(usage))
        self._usage.setVisible(bool(usage.model_calls))

    def show_steps(
        self, steps: tuple[Step, ...], *, running: bool, summary: str = "", changeable: bool = False
    ) -> None:
        if running and not any(step.state == "running" for step in steps):
            taken = sum(step.state != "planned" for step in steps)
            steps = (*steps[:taken], Step(text=tr("Working on it…")), *steps[taken:])
        if steps != self.steps:
            clear(self._lines)
            add(self._lines, *(StateLine(step.text, step.state) for step in steps))
            if running:
                announce(self, next(step.text for step in steps if step.state == "running"))
        if running != self._running:
            self.fold.setChecked(running)
        self.steps, self._running = steps, running
        count = ntr("{count} step", "{count} steps", len(steps))
        if any(step.state in ("warning", "failed") for step in steps):
            count = tr("{steps}, with a warning").format(steps=count)
        self.fold.say(tr("Working") if running else count if steps else tr("Details"))
        self._summary.setText(" ".join(summary.split()))
        self._change.setVisible(changeable)
