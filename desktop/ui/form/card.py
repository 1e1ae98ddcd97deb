"""“Here is what I understood”: the review form, generated from its data."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout

from connectors import InvalidInput, tr
from desktop.assistant import Assistant, Form, FormEdit, FormField, Turn
from desktop.ui.form.field import FieldView
from desktop.ui.form.tile_map import TileMap
from desktop.ui.kit.controls import Button, is_enter
from desktop.ui.kit.layout import Surface, add, clear, discard, in_reading_order, row
from desktop.ui.kit.picker import ChoiceList, Picker
from desktop.ui.kit.tasks import Task, Tasks, in_words
from desktop.ui.kit.text import Label, Notice
from desktop.ui.kit.tokens import GAP, MARGIN, WIDE

# Which other fields there are depends on these.
_RESHAPING = ("dataset", "op", "reading")
_DRAFTING = ("draft_change", "draft_message", "draft_tool_call")
_TYPING_PAUSE_MS = 300
_ROWS_BESIDE_A_MAP = 4


class FormCard(Surface):
    # With the edits that have not been stored yet.
    run_requested = Signal(object)
    cancel_requested = Signal()
    sign_in_requested = Signal()
    # The request of a turn that nobody typed follows its form.
    reworded = Signal(str)

    def __init__(self, turn: Turn, assistant: Assistant, tasks: Tasks) -> None:
        super().__init__(gap=WIDE - 2)
        self._turn, self._assistant, self._tasks = turn, assistant, tasks
        self.fields: dict[str, FieldView] = {}
        self._more: dict[str, FormField] = {}
        self._tried = False
        self._headings: list[Label] = []
        self._unstored: dict[str, FormEdit] = {}
        # Each piece of work waits for the one before, so that edits are stored in order.
        self.last_task: Task | None = None
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.store_edits)

        self.unused, self.problem = Notice(), Notice()
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(MARGIN)
        self._grid.setVerticalSpacing(GAP + 2)
        for side in (0, 1):
            self._grid.setColumnStretch(side, 1)
        self._add = Button(tr("+ Add a condition or another field"), self._offer_more, "link")
        self._unfold = Button(tr("Show and change the details"), self._show_details, "link")
        self._unfold.hide()
        self._folded = bool(turn.form.plan)
        self._additions = Picker(tr("Add a field"), {})
        self._additions.setParent(self)
        self._additions.hide()
        self._additions.edited.connect(self._add_chosen)
        only_assumed = QCheckBox(tr("Show this only when something was assumed"))
        only_assumed.setProperty("look", "small")
        only_assumed.setMinimumWidth(1)
        only_assumed.setChecked(assistant.form_only_when_assumed)
        only_assumed.toggled.connect(partial(setattr, assistant, "form_only_when_assumed"))
        self.run_button = Button(tr("Run ↵"), self.run, "primary")
        self.run_button.setAccessibleName(tr("Run"))
        so_far = tr("Nothing has been changed") if turn.evidence else tr("Nothing has been read yet")
        if any(call.tool in _DRAFTING for call in turn.pending):
            so_far = tr("This only makes a draft")
        sign_in = [Button(tr("Sign in again"), self.sign_in_requested.emit, "primary")] if turn.form.sign_in else []
        self.run_button.setProperty("look", "" if sign_in else "primary")
        add(
            self.body,
            row(
                Label(tr("Here is what I understood"), "heading", wrap=False), None, Label(so_far, "small", wrap=False)
            ),
            self.unused,
            self._grid,
            row(self._add, self._unfold, None),
            self.problem,
            row(only_assumed, None, Button(tr("Cancel"), self.cancel_requested.emit), self.run_button, *sign_in),
        )
        self._open()

    def run(self) -> None:
        if not self.run_button.isEnabled():
            return
        self._tried = True
        if mistake := self._mistake():
            self.problem.say(mistake)
            return
        self._pause.stop()
        self.run_requested.emit(self._unstored | self._new_edits())

    def store_edits(self) -> None:
        if edits := self._new_edits():
            reshape = any(self.fields[key].field.name in _RESHAPING for key in edits)
            if reshape:
                self.setFocus()
            self._revise(edits, reshape=reshape)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and not event.isAutoRepeat():
            self.run()
        else:
            super().keyPressEvent(event)

    def _mistake(self) -> str:
        try:
            for view in self.fields.values():
                view.editor.edit()
        except InvalidInput as error:
            return str(error)
        return ""

    def _new_edits(self) -> dict[str, FormEdit]:
        edits = {}
        for key, view in self.fields.items():
            try:
                edit = view.editor.edit()
            except InvalidInput:  # Half typed. Run says so if it stays that way.
                continue
            if edit != view.told:
                edits[key] = view.told = edit
        return edits

    def _revise(self, edits: dict[str, FormEdit], *, reshape: bool = False) -> None:
        def store(_: Task) -> tuple[Turn, Form]:
            turn = assistant.revise(turn_id, edits)
            return turn, assistant.open_form(turn)

        def stored(revised: tuple[Turn, Form]) -> None:
            turn, form = revised
            self.reworded.emit(turn.request)
            self._unstored = {key: edit for key, edit in self._unstored.items() if edits.get(key) is not edit}
            if task is self.last_task:
                (self._adjust if self.run_button.isEnabled() else self._build)(form)

        self._unstored |= edits
        if reshape:
            self._set_ready(False)
        assistant, turn_id = self._assistant, self._turn.id
        task = self.last_task = self._tasks.start(
            self,
            store,
            stored,
            self._failed,
            after=self.last_task,
        )

    def _open(self) -> None:
        self._set_ready(False)
        assistant, turn = self._assistant, self._turn
        self.last_task = self._tasks.start(
            self, lambda _: assistant.open_form(turn), self._build, self._failed, after=self.last_task
        )

    def _failed(self, error: Exception) -> None:
        self.problem.say(in_words(error))
        self._set_ready(True)

    def _set_ready(self, ready: bool) -> None:
        self.run_button.setEnabled(ready)
        self._add.setEnabled(ready)
        for view in self.fields.values():
            view.setEnabled(ready)

    def _build(self, form: Form) -> None:
        clear(self._grid)
        for view in self.fields.values():
            discard(view)
        self.fields = {}
        self._more = {field.key: field for field in form.more}
        # One call on a dataset is plain from its fields. A skill or a search is not.
        plain = len(form.headings) == 1 and any(field.name in ("dataset", "data") for field in form.fields)
        self._headings = [] if plain else [Label(text, "strong") for text in form.headings]
        if self._folded:
            self._headings = [Label(f"{number}. {line}") for number, line in enumerate(form.plan, 1)]
        for field in form.fields:
            self._make(field)
        self._arrange()
        self._show_remarks(form)
        self._set_ready(True)

    def _adjust(self, form: Form) -> None:
        """An edit can bring a field onto the form or take one off. The others keep their widgets and their focus."""
        possible = {field.key for field in (*form.fields, *form.more)}
        for key in self.fields.keys() - possible:
            discard(self.fields.pop(key))
        for field in form.fields:
            if field.key not in self.fields:
                self._make(field)
        self._more = {field.key: field for field in form.more if field.key not in self.fields}
        self._arrange()
        self._show_remarks(form)

    def _show_remarks(self, form: Form) -> None:
        quoted = ", ".join(f"“{word}”" for word in form.unused)
        unused = (
            tr("Not used: {words}. Add what is missing below, or run without it.")
            if form.more
            else tr("Not used: {words}. Run without it, or ask in other words.")
        )
        self.unused.say(unused.format(words=quoted) if form.unused else "", "warn")
        self.problem.say((self._tried and self._mistake()) or form.problem)

    def _make(self, field: FormField, *, added: bool = False) -> FieldView:
        view = self.fields[field.key] = FieldView(field, added=added)
        view.editor.edited.connect(self.store_edits if field.name in _RESHAPING else self._pause.start)
        view.removed.connect(partial(self._remove, field.key))
        return view

    def _arrange(self) -> None:
        """Two columns, call by call. Long text takes both, and a map stands on the right beside several fields."""
        while self._grid.takeAt(0):
            pass
        free = [0, 0]
        for call in sorted({view.field.call for view in self.fields.values()}):
            views = [view for view in self.fields.values() if view.field.call == call]
            # A guess is never folded away.
            for view in [each for each in views if self._folded and each.field.origin != "guessed"]:
                view.setParent(self)
                view.hide()
                views.remove(view)
            parts = [*self._headings[call : call + 1], *sorted(views, key=lambda view: not view.has_map)]
            placed = []
            for part in parts:
                if not isinstance(part, FieldView) or part.field.widget == "long_text":
                    placed.append((max(free), 0, 1, 2, part))
                    free = [max(free) + 1] * 2
                else:
                    side = int(free[1] < free[0] or (part.has_map and free[1] == free[0]))
                    rows = _ROWS_BESIDE_A_MAP if part.has_map else 1
                    placed.append((free[side], side, rows, 1, part))
                    free[side] += rows
            # Tab follows the order in which they are added.
            for top, side, rows, columns, part in sorted(placed, key=lambda each: each[:2]):
                self._grid.addWidget(part, top, side, rows, columns)
        self._add.setVisible(bool(self._more) and not self._folded)
        self._unfold.setVisible(self._folded)

    def _show_details(self) -> None:
        self.setFocus()
        self._folded = False
        self._revise(self._new_edits(), reshape=True)

    def _offer_more(self) -> None:
        headings = dict(enumerate(heading.text() for heading in self._headings))
        self._additions.labels = {key: field.label for key, field in self._more.items()}
        self._additions.details = {
            key: headings.get(field.call) or (tr("condition") if field.widget == "condition" else "")
            for key, field in self._more.items()
        }
        self._additions.set_chosen([])
        ChoiceList(self._additions, self).open_under(self._add)

    def _add_chosen(self) -> None:
        if (field := self._more.pop(self._additions.chosen[0], None)) is None:
            return
        view = self._make(field, added=True)
        self._arrange()
        view.show()
        for control in [each for each in in_reading_order(view.editor) if not isinstance(each, TileMap)][-1:]:
            control.setFocus()

    def _remove(self, key: str) -> None:
        self.setFocus()
        self._revise(self._new_edits() | {key: FormEdit()}, reshape=True)
