"""One request and what came of it."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QWidget

from connectors import tr
from desktop.approvals.desk import Desk
from desktop.assistant.answer import Answer
from desktop.assistant.assistant import Assistant
from desktop.assistant.reports.plan import basis_of
from desktop.assistant.turn import Offer, Turn
from desktop.ui.answer.card import AnswerCard
from desktop.ui.answer.parts import parts_of, without_repeats
from desktop.ui.ask.progress import ProgressCard
from desktop.ui.drafts.card import DraftCard
from desktop.ui.form.card import FormCard
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import Flow, add, clear, column, row
from desktop.ui.kit.text import Label, Notice, Prose
from desktop.ui.tasks import Tasks
from desktop.ui.tokens import WIDE

_REQUEST_IN_SIGHT = 100


class Bubble(Label):
    def __init__(self, text: str) -> None:
        super().__init__(text, "bubble")
        self.setContentsMargins(14, 10, 14, 10)
        self.setIndent(0)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def sizeHint(self) -> QSize:
        width = min(640, self.fontMetrics().size(0, self.text()).width() + 32)
        return QSize(width, self.heightForWidth(width))


class TurnView(QWidget):
    """It is on screen before its turn exists, so that progress starts at once."""

    run_requested = Signal(object)
    cancel_requested = Signal()
    change_requested = Signal()
    asked = Signal(str)
    source_requested = Signal(int)
    draft_requested = Signal(str)
    # The turn, and the role.
    report_requested = Signal(object, str)

    def __init__(self, request: str, assistant: Assistant, desk: Desk, tasks: Tasks) -> None:
        super().__init__()
        self._assistant, self._desk, self._tasks = assistant, desk, tasks
        self.request = request
        self.turn: Turn | None = None
        self.form: FormCard | None = None
        self.answer: AnswerCard | None = None
        self.progress = ProgressCard()
        self.progress.change_requested.connect(self.change_requested)
        self._reply, self._drafts = column(gap=WIDE), column(gap=WIDE)
        self._drafts_shown: list[tuple[str, int]] = []
        self._bubble = Bubble(request)
        column(row(None, self._bubble), self.progress, self._reply, self._drafts, gap=WIDE, on=self)

    @property
    def skippable(self) -> int:
        """How much of a long request can scroll away, so that the reply is seen."""
        return max(0, self._bubble.height() - _REQUEST_IN_SIGHT)

    def show_running(self) -> None:
        self._clear_reply()
        self.turn = self.turn and self.turn.but(status="running")
        self.progress.show_steps(self.turn.steps if self.turn else (), running=True)
        self.progress.show()

    def show_trouble(self, message: str) -> None:
        """For a request that failed without leaving a turn that says so."""
        self._clear_reply()
        self.progress.hide()
        add(self._reply, Notice(message, "bad"))

    def show_turn(self, turn: Turn, *, live: bool = False) -> None:
        """`live` says that this window is working on it."""
        if live:
            turn = turn.but(status="running")
        elif turn.status == "running":
            unfinished = tr("This has not finished. It was cut off, or the command line is still working on it.")
            turn = turn.but(status="stopped", answer=Answer.saying(unfinished))
        # An open form keeps what is being typed into it.
        unchanged = turn == self.turn or (self.form is not None and turn.status == "needs_review")
        self.turn = turn
        self._bubble.setText(turn.request)
        if not unchanged:
            self._show_progress(turn)
            self._show_reply(turn)
        self.refresh_drafts()

    def refresh_drafts(self) -> None:
        drafts = [self._desk.get(key) for key in self.turn.drafts] if self.turn else []
        if (shown := [(draft.id, draft.revision) for draft in drafts]) != self._drafts_shown:
            self._drafts_shown = shown
            clear(self._drafts)
            add(self._drafts, *(DraftCard(draft, partial(self.draft_requested.emit, draft.id)) for draft in drafts))

    def _show_progress(self, turn: Turn) -> None:
        running, ran = turn.status == "running", turn.status in ("answered", "drafted")
        # A step that was cut off would read as if it were still going on.
        taken = [step for step in turn.steps if step.state in ("done", "warning")]
        self.progress.show_usage(turn.usage)
        self.progress.show_steps(
            turn.steps,
            running=running,
            summary=(ran and turn.form.summary) or (taken[-1].text if taken and not running else ""),
            changeable=turn.status == "answered" and bool(turn.form.fields),
        )
        self.progress.setVisible(running or bool(turn.steps or turn.usage.model_calls))

    def _clear_reply(self) -> None:
        clear(self._reply)
        self.form = self.answer = None

    def _show_reply(self, turn: Turn) -> None:
        self._clear_reply()
        answer = without_repeats(turn)
        if turn.status == "running":
            return
        if turn.status == "needs_review":
            self.form = FormCard(turn, self._assistant, self._tasks)
            self.form.run_requested.connect(self.run_requested)
            self.form.cancel_requested.connect(self.cancel_requested)
            add(self._reply, *([Prose(answer.text)] if answer.text and not answer.figures else []), self.form)
        elif turn.status in ("failed", "stopped") and not (answer.figures or answer.tables or answer.unchecked):
            said = "\n".join((answer.text or tr("Stopped."), *answer.notes))
            offers = (*turn.offers, Offer(label=tr("Ask again"), request=turn.request))
            buttons = Flow(*(Button(offer.label, partial(self.asked.emit, offer.request)) for offer in offers))
            add(self._reply, Notice(said, "bad") if turn.status == "failed" else Label(said, "muted"), buttons)
        elif answer.text.strip() or answer.figures or answer.tables or answer.notes or turn.offers:
            reportable = bool(answer.figures) and basis_of(turn) is not None
            self.answer = AnswerCard(answer, parts_of(answer, turn), turn.offers, reportable=reportable)
            self.answer.report_requested.connect(partial(self.report_requested.emit, turn))
            self.answer.offer_chosen.connect(self.asked)
            self.answer.marks.chosen.connect(self.source_requested)
            add(self._reply, self.answer)
