"""The turns of one conversation, and the work that moves them on."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPoint, QTimer, Signal

from connectors import StopSignal, tr
from desktop.approvals.desk import Desk
from desktop.assistant.assistant import Assistant
from desktop.assistant.events import Event, Finished, Paused, Started
from desktop.assistant.form import FormEdit
from desktop.assistant.turn import Conversation, Turn
from desktop.ui.ask.turn_view import TurnView
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import Scroller, add, column, row
from desktop.ui.tasks import Task, Tasks, in_words
from desktop.ui.tokens import PAD

# Earlier turns are built when they are asked for, so a long conversation opens as quickly as a short one.
_TURNS_AT_ONCE = 12


class Thread(Scroller):
    busy_changed = Signal()
    # Conversations or drafts were stored.
    stored = Signal()
    failed = Signal(str)
    source_requested = Signal(object, int)
    draft_requested = Signal(str)
    report_requested = Signal(object, str)

    def __init__(self, conversation: Conversation, assistant: Assistant, desk: Desk, tasks: Tasks) -> None:
        super().__init__(gap=PAD)
        self.conversation, self._assistant, self._desk, self._tasks = conversation, assistant, desk, tasks
        self.views: list[TurnView] = []
        self._working: dict[TurnView, Task] = {}
        self._held: tuple[TurnView, int] | None = None
        self._earlier: list[Turn] = assistant.turns(conversation.id)
        self._more = Button(tr("Show earlier requests"), self._show_earlier, "link")
        self._turns = column(gap=PAD)
        # For what stands before the first turn.
        self.opening = column()
        add(self.body, self.opening, row(None, self._more, None), self._turns)
        self._show_earlier()
        self._following = True
        # Once the turns have been laid out, which is after the range changes.
        laid_out = QTimer(self, singleShot=True, interval=0)
        laid_out.timeout.connect(self._follow)
        self.verticalScrollBar().rangeChanged.connect(lambda: laid_out.start())
        self.verticalScrollBar().actionTriggered.connect(self._let_go)

    @property
    def busy(self) -> bool:
        return any(not task.stop.stopped for task in self._working.values())

    @property
    def idle(self) -> bool:
        return not self._working

    @property
    def waiting(self) -> TurnView | None:
        """The turn whose form is open."""
        return next((view for view in reversed(self.views) if view.form), None)

    def ask(self, request: str) -> None:
        self.stop()
        edits_stored = self.keep_typing()
        view = self._append(request)
        self._drain(view, partial(self._assistant.ask, self.conversation, request), edits_stored)

    def stop(self) -> None:
        for task in self._working.values():
            task.stop.stop()
        self.busy_changed.emit()

    def keep_typing(self) -> Task | None:
        """Stores what was typed into an open form, and gives the work that does so."""
        form = self.waiting.form if self.waiting else None
        if form:
            form.store_edits()
        return form.last_task if form else None

    def refresh(self) -> None:
        """Catch up with the store. A turn that is being worked on here has newer news of its own."""
        known = {view.turn.id: view for view in self.views if view.turn}
        folded = {turn.id for turn in self._earlier}
        unborn = any(view.turn is None for view in self._working)
        for turn in self._assistant.turns(self.conversation.id):
            if view := known.get(turn.id):
                if view not in self._working:
                    view.show_turn(turn)
            elif turn.id not in folded and not unborn:
                self._append(turn.request).show_turn(turn)

    def _show_earlier(self) -> None:
        self._following = False
        self._held = (self.views[0], self._top_of(self.views[0])) if self.views else None
        for turn in reversed(self._earlier[-_TURNS_AT_ONCE:]):
            view = self._view(turn.request)
            self.views.insert(0, view)
            self._turns.insertWidget(0, view)
            view.show_turn(turn)
        del self._earlier[-_TURNS_AT_ONCE:]
        self._more.setVisible(bool(self._earlier))

    def _append(self, request: str) -> TurnView:
        self.views.append(view := self._view(request))
        self._turns.addWidget(view)
        return view

    def _view(self, request: str) -> TurnView:
        view = TurnView(request, self._assistant, self._desk, self._tasks)
        view.asked.connect(self.ask)
        view.draft_requested.connect(lambda _: self._hold(view))
        view.source_requested.connect(lambda _: self._hold(view))
        view.draft_requested.connect(self.draft_requested)
        view.report_requested.connect(self.report_requested)
        view.source_requested.connect(partial(self.source_requested.emit, view))
        view.run_requested.connect(partial(self._run, view))
        view.cancel_requested.connect(partial(self._alter, view, self._assistant.cancel))
        view.change_requested.connect(partial(self._alter, view, self._assistant.reopen))
        return view

    def _run(self, view: TurnView, edits: dict[str, FormEdit]) -> None:
        if view.turn and view.form:
            self._drain(view, partial(self._assistant.run, view.turn.id, edits), view.form.last_task)

    def _alter(self, view: TurnView, alteration: Callable[[str], Turn]) -> None:
        if turn := view.turn:
            self._following = True
            self._tasks.start(self, lambda _: alteration(turn.id), lambda _: self.refresh(), after=self.keep_typing())

    def _drain(self, view: TurnView, events: Callable[[StopSignal], Iterator[Event]], after: Task | None) -> None:
        def work(task: Task) -> None:
            for event in events(task.stop):
                task.report(event)

        self._following = True
        view.show_running()
        self._working[view] = self._tasks.start(
            self, work, None, partial(self._broke, view), progress=partial(self._heard, view), after=after
        )
        self.busy_changed.emit()

    def _heard(self, view: TurnView, event: Event) -> None:
        ended = isinstance(event, Paused | Finished)
        view.show_turn(event.turn, live=not ended)
        if ended:
            self._working.pop(view, None)
            self.busy_changed.emit()
            if event.turn.status in ("failed", "declined"):
                self.failed.emit(view.request)
        if ended or isinstance(event, Started):
            self.refresh()
            self.stored.emit()

    def _broke(self, view: TurnView, error: Exception) -> None:
        self._working.pop(view, None)
        self.busy_changed.emit()
        self.refresh()
        if view.form:
            self._tasks.trouble.emit(in_words(error))
        else:
            view.show_trouble(in_words(error))
            self.failed.emit(view.request)

    def _follow(self) -> None:
        """Keep the newest turn in sight: the end of a form, where Run is, and the beginning of an answer."""
        bar = self.verticalScrollBar()
        if self._following and self.views:
            last = self.views[-1]
            bar.setValue(bar.maximum() if last.form else bar.value() + self._top_of(last) + last.skippable - PAD)
        elif self._held:
            bar.setValue(bar.value() + self._top_of(self._held[0]) - self._held[1])

    def _top_of(self, view: TurnView) -> int:
        return view.mapTo(self.viewport(), QPoint()).y()

    def _hold(self, view: TurnView) -> None:
        """A panel makes the text above wrap anew. The turn that opened it stays where it is."""
        self._following = self._following and view is self.views[-1]
        self._held = view, self._top_of(view)

    def _let_go(self) -> None:
        self._following, self._held = False, None
