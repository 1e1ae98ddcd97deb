"""A draft in full, with whatever this person can do to it. The conversation and Approvals share it."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from connectors import CountersignError, InvalidInput, tr
from connectors.base.i18n import sentences
from desktop.approvals import wording
from desktop.approvals.access import Access
from desktop.approvals.approvals import Approvals
from desktop.approvals.draft import Draft
from desktop.ui.drafts.checks import checks
from desktop.ui.drafts.editor import DraftEditor, Values
from desktop.ui.drafts.grounds import Grounds
from desktop.ui.drafts.left_out import LeftOut
from desktop.ui.drafts.part import PartView
from desktop.ui.drafts.review import DraftReview, review_of, tone_of
from desktop.ui.kit.controls import Button, close_button, line_edit
from desktop.ui.kit.layout import Scroller, Surface, add, clear, column, row
from desktop.ui.kit.saved_state import SavedState
from desktop.ui.kit.tasks import Tasks, in_words
from desktop.ui.kit.text import Chip, Label, Notice, StateLine, announce
from desktop.ui.kit.tokens import GAP, PAD, TIGHT


class DraftPane(Surface):
    """Every act names the revision on screen, so nobody signs what they have not seen."""

    changed = Signal()
    closed = Signal()

    def __init__(
        self,
        draft_id: str,
        me: str,
        desk: Approvals,
        access: Mapping[str, Access],
        memory: SavedState,
        tasks: Tasks,
        *,
        look: str = "panel",
    ) -> None:
        super().__init__(look=look, gap=0, pad=(0, 0))
        self.draft_id, self._me, self._desk, self._access = draft_id, me, desk, access
        self._saved, self._tasks, self._closable = memory, tasks, look == "panel"
        self.review: DraftReview | None = None
        self.parts: list[PartView] = []
        self._acting = False
        self._loads = 0
        self._typed: Values = {}
        self._scroller = Scroller(pad=(PAD + TIGHT, PAD))
        self.problem = Notice()
        self.note = line_edit(tr("Note"), tr("Add a note (needed to send back or reject)"))
        self.reason = line_edit(tr("Your reason"), tr("Tell the signer why (optional)"))
        self._buttons = row()
        self._foot = Surface(
            self.problem, self.note, self.reason, self._buttons, look="", pad=(PAD + TIGHT, PAD - TIGHT)
        )
        add(self._scroller.body, Label(tr("Opening the draft…"), "small"))
        add(self.body, self._scroller, self._foot)
        self.note.hide()
        self.reason.hide()
        self._load()

    @property
    def editors(self) -> list[DraftEditor]:
        return [part.editor for part in self.parts if part.editor]

    def refresh(self) -> None:
        if not self.review or self._acting:
            return
        try:
            now, shown = self._desk.get(self.draft_id), self.review.draft
        except CountersignError as error:
            self._unavailable(error)
            return
        if (now.revision, now.state) != (shown.revision, shown.state):
            changed = tr("This draft has just changed. This is how it stands now.")
            self.problem.say(changed if now.is_open else "", "warn")
            self.review = None
            self._load()

    def keep_typing(self) -> None:
        """Edits that were not saved yet come back when the draft is next opened."""
        if self.editors and self.review:
            for editor in self.editors:
                with suppress(InvalidInput):
                    editor.values()
            unsaved = {str(place): values for place, values in self._typed.items()}
            self._saved.keep(f"draft/{self.draft_id}", {"revision": self.review.draft.revision, "values": unsaved})

    def _load(self) -> None:
        self._loads += 1
        load, draft_id = self._loads, self.draft_id
        self._foot.setEnabled(False)
        self._tasks.start(
            self,
            lambda _: review_of(draft_id, self._desk, self._access),
            lambda review: self._loaded(review) if load == self._loads else None,
            self._unavailable,
        )

    def _unavailable(self, error: Exception) -> None:
        self.review, self.parts = None, []
        clear(self._scroller.body)
        clear(self._buttons)
        self.note.hide()
        self.reason.hide()
        add(self._scroller.body, Notice(in_words(error), "bad"))

    def _loaded(self, review: DraftReview) -> None:
        self.review = review
        unsaved = self._saved.recall(f"draft/{self.draft_id}")
        if unsaved and unsaved["revision"] == review.draft.revision:
            self._show(review, {int(place): values for place, values in unsaved["values"].items()})
        else:
            self._show(review)

    def _show(self, review: DraftReview, editing: Values | None = None) -> None:
        draft, body = review.draft, self._scroller.body
        deciding = review.seat is not None
        clear(body)
        self._typed = {} if editing is None else editing
        self._out = LeftOut(draft, choosing=deciding or editing is not None)
        shown = [each for each in review.parts if (each.places or each.part.held_back) and not draft.erased]
        self.parts = [
            PartView(
                each,
                self._out,
                None if editing is None else self._typed,
                heading=wording.part_title(each.part) if len(shown) > 1 else "",
            )
            for each in shown
        ]
        head = row(Label(wording.title(draft), "heading" if self._closable else "title"))
        head.setStretch(0, 1)
        add(head, Chip(wording.state_label(draft.state), tone_of(draft.state)))
        if self._closable:
            add(head, close_button(tr("Close the draft"), self.closed.emit))
        status = self._why_me(review) if deciding else wording.status(draft)
        self.status = Notice(status, tone_of(draft.state)) if draft.receipt else Label(status, "small")
        add(body, column(head, self.status, gap=GAP))
        add(body, Grounds(draft, None if self._desk.is_mine(draft) else self._desk.name_of(draft.requester)))
        add(body, Notice("\n".join(filter(None, (*(draft.warnings if draft.is_open else ()), review.problem)))))
        add(body, *self.parts)
        if draft.is_open:
            add(body, consequence := Label(self._consequence(review)))
            self._out.changed.connect(lambda: consequence.setText(self._consequence(review)))
        me = draft.requester if self._desk.is_mine(draft) else self._me
        add(body, column(*(StateLine(*line) for line in checks(review, me, self._desk.name_of)), gap=GAP - 2))
        self.note.setVisible(deciding and not self.editors)
        asking = draft.state == "draft" and self._desk.is_mine(draft) and bool(draft.signers)
        self.reason.setVisible(asking and not self.editors)
        clear(self._buttons)
        add(self._buttons, *self._actions(review, deciding))
        self._foot.setEnabled(True)

    def _why_me(self, review: DraftReview) -> str:
        draft = review.draft
        reasons = (
            reason.shown for signer in draft.signers if signer.person == review.seat for reason in signer.reasons
        )
        nothing = tr("Not sent yet.") if draft.only_sends else tr("Nothing has changed yet.")
        return sentences(nothing, tr("You sign because {reasons}.").format(reasons=tr(" and ").join(reasons)))

    def _consequence(self, review: DraftReview) -> str:
        draft = review.draft
        if self.editors and draft.signatures:
            return tr("Saving an edit removes every signature, and the draft must be signed again.")
        totals = (each.total(self._out.places) for each in review.parts if not each.part.is_message)
        return sentences(*totals, *wording.consequences(draft))

    def _actions(self, review: DraftReview, deciding: bool) -> list[QWidget | None]:
        draft, desk = review.draft, self._desk
        key, seen, mine = draft.id, draft.revision, self._desk.is_mine(draft)

        def button(text: str, work: Callable[[], Draft], look: str = "") -> Button:
            return Button(text, lambda: self._act(work), look)

        if self.editors:
            return [None, Button(tr("Cancel"), self._stop_editing), Button(tr("Save edits"), self._save, "primary")]
        editable = all(review.datasets) and (len(draft.rows) > 1 or draft.rows[0].after)
        edit = [Button(tr("Edit"), lambda: self._edit(review))] if editable else []
        if deciding:
            self._approve = Button(
                "", lambda: self._decide(desk.approve, leave_out=self._out.places, note=self.note.text()), "primary"
            )
            self._count_kept()
            self._out.changed.connect(self._count_kept)
            return [
                Button(tr("Reject"), lambda: self._decide(desk.reject, reason=self.note.text())),
                Button(tr("Send back"), lambda: self._decide(desk.send_back, comment=self.note.text())),
                *edit,
                None,
                self._approve,
            ]
        if mine and draft.state == "draft":
            alone = tr("Sign and send") if draft.only_sends else tr("Sign and apply")
            alone = tr("Sign and delete") if all(row.op == "delete" for row in draft.rows) else alone
            sign = tr("Sign and ask for approval") if draft.signers else alone
            discard = button(tr("Discard"), lambda: desk.reject(key, "", seen=seen))
            return [
                discard,
                *edit,
                None,
                Button(sign, lambda: self._decide(desk.submit, reason=self.reason.text()), "primary"),
            ]
        if mine and draft.is_open:
            run = [button(tr("Run now"), lambda: desk.run(key), "primary")] if draft.state == "approved" else []
            return [button(tr("Withdraw"), lambda: desk.withdraw(key, seen=seen)), *edit, None, *run]
        if mine and draft.state == "unknown":
            return [
                button(tr("It went through"), lambda: desk.settle(key, happened=True, seen=seen)),
                button(tr("It did not"), lambda: desk.settle(key, happened=False, seen=seen)),
                None,
                button(tr("Check again"), lambda: desk.run(key), "primary"),
            ]
        if mine and review.here and draft.can_be_repeated:
            return [button(tr("Draft it again"), lambda: desk.again(key)), None]
        return [button(tr("Undo"), lambda: desk.undo(key)), None] if review.here and draft.can_be_undone else []

    def _count_kept(self) -> None:
        kept = len(self.review.draft.rows) - len(self._out.places) if self.review else 0
        self._approve.say(tr("Approve {count:,} changes").format(count=kept) if kept > 1 else tr("Approve"))
        self._approve.setEnabled(kept > 0)

    def _edit(self, review: DraftReview) -> None:
        self.problem.say("")
        self._show(review, {})
        for control in [each for editor in self.editors for each in editor.inputs.values()][:1]:
            control.setFocus()

    def _stop_editing(self) -> None:
        self._saved.keep(f"draft/{self.draft_id}", None)
        self.problem.say("")
        if self.review:
            self._show(self.review)

    def _save(self) -> None:
        try:
            for editor in self.editors:
                editor.values()
        except InvalidInput as error:
            self.problem.say(str(error))
            return
        parts = self.review.parts if self.review else []
        edited = {each.review.places: each.template for each in self.editors if each.template}
        templates = {number: edited[each.places] for number, each in enumerate(parts) if each.places in edited}
        self._decide(self._desk.edit, values=self._typed, templates=templates, leave_out=self._out.places)

    def _decide(self, decision: Callable[..., Draft], **details: object) -> None:
        if review := self.review:
            self._act(lambda: decision(review.draft.id, seen=review.draft.revision, **details))

    def _act(self, work: Callable[[], Draft]) -> None:
        self._acting = True
        # Disabling a button hands its focus on, and a second Enter must not land on another button.
        self.setFocus()
        self._foot.setEnabled(False)
        self.problem.say(tr("Working on it…"), "plain")
        self._tasks.start(self, lambda _: work(), self._acted, self._refused)

    def _acted(self, draft: Draft) -> None:
        self._saved.keep(f"draft/{self.draft_id}", None)
        announce(self, wording.status(draft))
        self._acting, self.draft_id, self.review, self.parts = False, draft.id, None, []
        self.problem.say("")
        self.note.clear()
        self._load()
        self.changed.emit()

    def _refused(self, error: Exception) -> None:
        self._acting = False
        self._foot.setEnabled(True)
        self.refresh()
        # A signature can stand though the write was refused, as when a sign-in has expired.
        self.changed.emit()
        self.problem.say(in_words(error))
        if self.note.isVisible():
            self.note.setFocus()
