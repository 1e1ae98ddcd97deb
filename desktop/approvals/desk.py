"""What one person can do with drafts: make, edit, sign, decide and undo them."""

import secrets
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from connectors import Cell, Change, InvalidInput, NotPermitted, Person, Unavailable, tr
from connectors.errors import SignInNeeded
from desktop.approvals.access import Access
from desktop.approvals.changes import briefed, edited, reverse_of, with_rows
from desktop.approvals.draft import Background, Draft, Edit, Signature, why_not
from desktop.approvals.executor import Executor, changed_rows
from desktop.approvals.ledger import Ledger, changed_meanwhile


class Desk:
    """`seen` is the revision that the person was shown. If the draft has moved on since, nothing is done.

    Getting and listing read this computer only, and are quick. Every other step may wait for a system.
    """

    def __init__(
        self,
        person: Person,
        ledger: Ledger,
        access: Mapping[str, Access],
        executor: Executor,
        background_of: Callable[[str], Background] = lambda _turn: Background(),
    ) -> None:
        self._person, self._me, self._ledger, self._policy = person, person.id, ledger, ledger.policy
        self._access, self._executor, self._background_of = access, executor, background_of

    def get(self, draft_id: str) -> Draft:
        draft = self._ledger.get(draft_id)
        involved = {draft.requester, *(signature.person for signature in draft.signatures)}
        if self._me not in involved and not self._policy.seats(self._me).keys() & {s.person for s in draft.signers}:
            raise NotPermitted(tr("This draft is someone else's, and you are not one of its signers."))
        return self._as_it_stands(draft)

    def drafts(self, limit: int = 200, containing: str = "") -> list[Draft]:
        """Mine, and those that were sent to me. Newest first."""
        return [
            self._as_it_stands(draft)
            for draft in self._ledger.involving(self._me, limit, containing)
            if self._me in (draft.requester, *(each.person for each in draft.signers))
            or any(signature.person == self._me for signature in draft.signatures)
        ]

    def waiting_for_me(self) -> list[Draft]:
        seats = self._policy.seats(self._me)
        waiting = map(self._as_it_stands, self._ledger.in_state("waiting", seats))
        return [draft for draft in waiting if self._policy.seat_for(draft, self._me, seats)]

    def seat(self, draft: Draft) -> str | None:
        """Whose awaited countersignature this person may give."""
        return self._policy.seat_for(draft, self._me)

    def holds_data(self, draft: Draft) -> bool:
        return draft.desk == self._ledger.desk and draft.change.connection in self._access

    def name_of(self, person: str) -> str:
        return self._policy.name_of(person)

    def propose(
        self,
        change: Change,
        request: str,
        *,
        turn: str | None = None,
        cautions: tuple[str, ...] = (),
        undoes: str | None = None,
    ) -> Draft:
        access = self._access[change.connection]
        access.check_change(change)
        dataset = access.dataset(change.dataset)
        draft = Draft(
            id=secrets.token_hex(8 if self._ledger.team else 5),
            created_at=datetime.now(UTC),
            requester=self._me,
            requester_title=self._person.title,
            request=request,
            turn=turn,
            change=change,
            source=dataset.source,
            dataset_label=dataset.term,
            is_message=dataset.sends_messages,
            cautions=cautions,
            undoes=undoes,
            desk=self._ledger.desk,
            team=self._ledger.team_name,
        )
        return self._ledger.save(self._prepared(draft, Background()), self._me, "draft", change)

    def edit(
        self,
        draft_id: str,
        values: Mapping[int, dict[str, Cell]],
        *,
        leave_out: Collection[int] = (),
        seen: int | None = None,
    ) -> Draft:
        """Put new values into rows, by position, or drop rows. Every signature is void afterwards."""
        draft = self._current(draft_id, seen)
        if draft.requester != self._me:
            self._seat(draft)
        access = self._access[draft.change.connection] if self.holds_data(draft) else None
        dataset = access.dataset(draft.change.dataset) if access else draft.described
        if dataset is None or not draft.is_open:
            raise InvalidInput(why_not(draft.state))
        rows, edits = [], list(draft.edits)
        for place, row in enumerate(draft.change.rows):
            if place not in leave_out:
                rows.append(new := edited(row, values.get(place, {}), dataset, access))
                edits += [
                    Edit(record=row.record, field=name, drafted=value, chosen=new.after.get(name))
                    for name, value in row.after.items()
                    if new.after.get(name) != value
                ]
        change = with_rows(draft.change, rows)
        if change == draft.change:
            return draft
        again = tr("Edited by {person} after signing, so it must be signed again.").format(person=self._person.name)
        note = again if draft.signatures else draft.note
        changed = draft.moved_to("draft", change=change, edits=tuple(edits), signatures=(), note=note)
        # Its signer may still read what they sent back, so they stay listed until it is signed again.
        signers = self._policy.signers(changed) if draft.requester == self._me else draft.signers
        return self._ledger.save(changed.but(signers=signers), self._me, "edit", change)

    def submit(self, draft_id: str, *, reason: str = "", seen: int | None = None) -> Draft:
        """The requester's signature. The draft runs if it needs no other."""
        draft = self._mine(draft_id, seen)
        if draft.state != "draft":
            raise InvalidInput(why_not(draft.state))
        if draft.desk == self._ledger.desk and draft.change.connection not in self._access:
            raise InvalidInput(tr("{source} is no longer connected.").format(source=draft.source))
        if not self.holds_data(draft):
            raise NotPermitted(tr("This draft is signed at the desk where it was made."), tr("Open Countersign there."))
        try:
            self._ledger.refresh()
        except Unavailable:
            if not draft.sent and draft.note != (
                unsent := tr("It has not been sent: the team store was out of reach.")
            ):
                self._ledger.save(draft.moved_to("draft", note=unsent), self._me, "decision", unsent)
            raise
        self._access[draft.change.connection].check_change(draft.change)
        ready = self._prepared(draft, self._background_of(draft.turn) if draft.turn else Background()).but(
            note="",
            reason=reason.strip() or draft.reason,
            requester_title=self._policy.person(self._me).title,
            expires_at=datetime.now(UTC) + timedelta(days=self._policy.organisation.expiry_days),
        )
        signed = self._sign(draft, ready.but(sent=self._ledger.team is not None), self._me)
        return self._executor.run(signed) if signed.state == "approved" else signed

    def approve(
        self, draft_id: str, *, leave_out: Collection[int] = (), note: str = "", seen: int | None = None
    ) -> Draft:
        """A countersignature, on the rows that remain."""
        draft = self._current(draft_id, seen)
        seat = self._seat(draft)
        rows = [row for place, row in enumerate(draft.change.rows) if place not in leave_out]
        signed = self._sign(
            draft, draft.but(change=with_rows(draft.change, rows), note=note.strip() or draft.note), seat
        )
        # The sample's people share one desk, so there is no requester's app to wait for.
        return self._executor.run(signed) if signed.state == "approved" and not self._ledger.team else signed

    def reject(self, draft_id: str, reason: str, *, seen: int | None = None) -> Draft:
        """Decline a draft: one's own, or one that waits for one's signature."""
        draft = self._current(draft_id, seen)
        if draft.requester != self._me:
            self._seat(draft)
            _require(reason)
        return self._ledger.save(draft.moved_to("rejected", note=reason), self._me, "decision", reason)

    def send_back(self, draft_id: str, comment: str, *, seen: int | None = None) -> Draft:
        draft = self._current(draft_id, seen)
        self._seat(draft)
        _require(comment)
        note = tr("Sent back by {person}: “{comment}”").format(person=self._person.name, comment=comment.strip())
        return self._ledger.save(draft.moved_to("draft", signatures=(), note=note), self._me, "decision", note)

    def withdraw(self, draft_id: str, *, seen: int | None = None) -> Draft:
        return self._ledger.save(self._mine(draft_id, seen).moved_to("withdrawn"), self._me, "decision", "")

    def run(self, draft_id: str) -> Draft:
        """Carry out an approved draft, or look again at one whose outcome is unknown."""
        draft = self._mine(draft_id, None)
        return self._executor.find_out(draft) if draft.state == "unknown" else self._executor.run(draft)

    def settle(self, draft_id: str, *, happened: bool, seen: int | None = None) -> Draft:
        """The person has looked in the system, and says what became of a write whose outcome is unknown."""
        said = (
            tr("{person} checked, and it went through.")
            if happened
            else tr("{person} checked, and it did not go through.")
        )
        draft, reason = self._mine(draft_id, seen), said.format(person=self._person.name)
        return self._executor.settle(draft, "accepted" if happened else "not_done", reason)

    def again(self, draft_id: str) -> Draft:
        """A new draft of a change that was not made. It needs every signature anew."""
        draft = self._mine(draft_id, None)
        if not draft.can_be_repeated or not self.holds_data(draft):
            raise InvalidInput(tr("Only a change that expired or was not done can be drafted again, at its own desk."))
        return self.propose(draft.change, draft.request, turn=draft.turn, cautions=draft.cautions)

    def undo(self, draft_id: str) -> Draft:
        """Draft the reverse of the rows that were done."""
        draft = self.get(draft_id)
        if draft.is_message:
            raise InvalidInput(tr("A message cannot be taken back."))
        if not draft.is_reversible:
            raise NotPermitted(
                tr("That kind of change cannot be made to “{name}”.").format(name=draft.dataset_label.shown)
            )
        if not draft.can_be_undone:
            raise InvalidInput(tr("This draft changed nothing, so there is nothing to undo."))
        if not self.holds_data(draft):
            raise NotPermitted(tr("This can be undone at the desk where it was made."))
        change = reverse_of(draft, self._access[draft.change.connection])
        return self.propose(change, tr("Undo: {request}").format(request=draft.request), undoes=draft.id)

    def carry_out(self) -> list[Draft]:
        """Run what has been approved since this desk last looked, and put on the record what has expired."""
        moved = []
        for draft in (*self._ledger.in_state("approved", [self._me]), *self._ledger.in_state("waiting", [self._me])):
            if draft.requester == self._me and self.holds_data(draft):
                # Someone has just decided it otherwise, or it waits for a sign-in.
                with suppress(InvalidInput, NotPermitted, SignInNeeded):
                    if draft.is_overdue:
                        moved.append(self._ledger.save(draft.moved_to("expired"), self._me, "decision", ""))
                    elif draft.state == "approved":
                        moved.append(self._executor.run(draft))
        return moved

    def changed_since(self, draft: Draft) -> set[int]:
        """The positions of the rows whose records have changed, as far as this desk can tell."""
        if not self.holds_data(draft):
            return set()
        # A signer's own scope may hide the records, which is not the same as their having changed.
        mine = draft.requester == self._me
        return (
            changed_rows(self._access[draft.change.connection], draft.change) if mine else self._executor.changed(draft)
        )

    def _prepared(self, draft: Draft, background: Background) -> Draft:
        amounts = [rule.amount_field for rule in self._policy.organisation.rules]
        draft = briefed(draft, self._access[draft.change.connection], background.chosen_by, amounts)
        return draft.but(signers=self._policy.signers(draft), evidence=background.evidence)

    def _sign(self, stored: Draft, draft: Draft, seat: str) -> Draft:
        if len(self.changed_since(draft)) == len(draft.change.rows):
            return self._ledger.save(stored.moved_to("stale", note=why_not("stale")), self._me, "decision", "")
        title, rows = self._policy.person(self._me).title, draft.change.row_hashes()
        signature = Signature(person=self._me, seat=seat, title=title, at=datetime.now(UTC), rows=rows)
        signed = draft.but(signatures=(*draft.signatures, signature))
        detail = {"signature": signature, "request": "" if stored.signatures else draft.request, "change": draft.change}
        return self._ledger.save(
            signed.moved_to("waiting" if signed.awaited else "approved"), self._me, "signature", detail
        )

    def _as_it_stands(self, draft: Draft) -> Draft:
        """Time and the policy end a draft without anybody's doing."""
        if draft.is_overdue:
            return draft.but(state="expired")
        left = draft.is_open and draft.sent and not self._policy.is_active(draft.requester)
        return draft.but(state="withdrawn") if left else draft

    def _current(self, draft_id: str, seen: int | None) -> Draft:
        if (draft := self.get(draft_id)).team != self._ledger.team_name:
            raise NotPermitted(tr("This draft was made before this desk joined or left a team."), tr("Ask again."))
        if draft.sent:
            self._ledger.refresh()
            draft = self.get(draft_id)
        if seen not in (None, draft.revision):
            raise changed_meanwhile() if draft.is_open else InvalidInput(why_not(draft.state))
        return draft

    def _mine(self, draft_id: str, seen: int | None) -> Draft:
        draft = self._current(draft_id, seen)
        if draft.requester != self._me:
            raise NotPermitted(tr("Only the person who asked for this change can do that."))
        return draft

    def _seat(self, draft: Draft) -> str:
        if draft.requester == self._me:
            raise NotPermitted(tr("Nobody countersigns their own request."))
        if draft.state != "waiting":
            raise InvalidInput(why_not(draft.state))
        if (seat := self.seat(draft)) is None:
            raise NotPermitted(tr("This draft is waiting for someone else's signature."))
        return seat


def _require(reason: str) -> None:
    if not reason.strip():
        raise InvalidInput(tr("Say why, so that the person who asked knows what to do next."))
