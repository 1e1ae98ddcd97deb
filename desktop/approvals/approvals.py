"""What one person can do with drafts: make, edit, sign, decide and undo them."""

import secrets
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from connectors import Cell, Change, InvalidInput, NotPermitted, Person, Term, Unavailable, tr
from connectors.base.errors import SignInNeeded
from desktop.approvals.access import Access
from desktop.approvals.changes import briefed, edited, reverse_of, with_rows
from desktop.approvals.draft import Background, Draft, Edit, Signature, Signer, why_not
from desktop.approvals.executor import Executor, changed_rows
from desktop.approvals.repository import DraftRepository, changed_meanwhile
from desktop.approvals.roster import Roster
from desktop.approvals.rules import Case
from desktop.approvals.systems import SAMPLE
from desktop.store.log import Kind


class Approvals:
    """`seen` is the revision that the person was shown. If the draft has moved on since, nothing is done.

    Getting and listing read this computer only, and are quick. Every other step may wait for a system.

    Without a team, `person` may be one of the sample's. All that is not the sample is signed by the `owner`, alone.
    """

    def __init__(
        self,
        person: Person,
        owner: Person,
        repository: DraftRepository,
        roster: Roster,
        access: Mapping[str, Access],
        executor: Executor,
        background_of: Callable[[str], Background] = lambda _turn: Background(),
    ) -> None:
        self._person, self._me, self._repository, self._policy = person, person.id, repository, repository.policy
        self._access, self._executor, self._background_of = access, executor, background_of
        self.owner, self._roster = owner, roster

    def is_mine(self, draft: Draft) -> bool:
        return draft.requester in (self._me, self._actor(draft).id)

    def get(self, draft_id: str) -> Draft:
        draft = self._repository.get(draft_id)
        involved = {draft.requester, *(signature.person for signature in draft.signatures)}
        signs = self._policy.seats(self._me).keys() & {each.person for each in draft.signers}
        if not (signs or self._me in involved or self.is_mine(draft)):
            raise NotPermitted(tr("This draft is someone else's, and you are not one of its signers."))
        return self._as_it_stands(draft)

    def drafts(self, limit: int = 200, containing: str = "") -> list[Draft]:
        """Mine, and those that were sent to me. Newest first."""
        found = {
            draft.id: draft
            for person in {self._me, self.owner.id}
            for draft in self._repository.involving(person, limit, containing)
            if self.is_mine(draft)
            or self._me in [s.person for s in draft.signers] + [s.person for s in draft.signatures]
        }
        newest = sorted(found.values(), key=lambda draft: draft.created_at, reverse=True)
        return [self._as_it_stands(draft) for draft in newest[:limit]]

    def waiting_for_me(self) -> list[Draft]:
        seats = self._policy.seats(self._me)
        waiting = map(self._as_it_stands, self._repository.in_state("waiting", seats))
        return [draft for draft in waiting if self._policy.seat_for(draft, self._me, seats)]

    def seat(self, draft: Draft) -> str | None:
        """Whose awaited countersignature this person may give."""
        return self._policy.seat_for(draft, self._me)

    def holds_data(self, draft: Draft) -> bool:
        return draft.desk == self._repository.desk and draft.change.connection in self._access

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
        dataset, requester = access.dataset(change.dataset), self._signs_for(change.connection)
        draft = Draft(
            id=secrets.token_hex(8 if self._repository.team else 5),
            created_at=datetime.now(UTC),
            requester=requester.id,
            requester_title=requester.title,
            request=request,
            turn=turn,
            change=change,
            source=dataset.source,
            dataset_label=dataset.term,
            is_message=dataset.sends_messages,
            cautions=cautions,
            undoes=undoes,
            desk=self._repository.desk,
            team=self._repository.team_name,
        )
        return self._save(self._prepared(draft, Background()), "draft", change)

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
        if not self.is_mine(draft):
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
        again = tr("Edited by {person} after signing, so it must be signed again.").format(
            person=self._actor(draft).name
        )
        note = again if draft.signatures else draft.note
        changed = draft.moved_to("draft", change=change, edits=tuple(edits), signatures=(), note=note)
        # Its signer may still read what they sent back, so they stay listed until it is signed again.
        signers = self._signers(changed) if self.is_mine(draft) else draft.signers
        return self._save(changed.but(signers=signers), "edit", change)

    def submit(self, draft_id: str, *, reason: str = "", seen: int | None = None) -> Draft:
        """The requester's signature. The draft runs if it needs no other."""
        draft = self._mine(draft_id, seen)
        if draft.state != "draft":
            raise InvalidInput(why_not(draft.state))
        if draft.desk == self._repository.desk and draft.change.connection not in self._access:
            raise InvalidInput(tr("{source} is no longer connected.").format(source=draft.source))
        if not self.holds_data(draft):
            raise NotPermitted(tr("This draft is signed at the desk where it was made."), tr("Open Countersign there."))
        try:
            self._repository.refresh()
        except Unavailable:
            if not draft.sent and draft.note != (
                unsent := tr("It has not been sent: the team store was out of reach.")
            ):
                self._save(draft.moved_to("draft", note=unsent), "decision", unsent)
            raise
        self._access[draft.change.connection].check_change(draft.change)
        ready = self._prepared(draft, self._background_of(draft.turn) if draft.turn else Background()).but(
            note="",
            reason=reason.strip() or draft.reason,
            requester_title=self._title(draft),
            expires_at=datetime.now(UTC) + timedelta(days=self._policy.organisation.expiry_days),
        )
        signed = self._sign(draft, ready.but(sent=self._repository.team is not None), draft.requester)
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
        return self._executor.run(signed) if signed.state == "approved" and not self._repository.team else signed

    def reject(self, draft_id: str, reason: str, *, seen: int | None = None) -> Draft:
        """Decline a draft: one's own, or one that waits for one's signature."""
        draft = self._current(draft_id, seen)
        if not self.is_mine(draft):
            self._seat(draft)
            _require(reason)
        return self._save(draft.moved_to("rejected", note=reason), "decision", reason)

    def send_back(self, draft_id: str, comment: str, *, seen: int | None = None) -> Draft:
        draft = self._current(draft_id, seen)
        self._seat(draft)
        _require(comment)
        note = tr("Sent back by {person}: “{comment}”").format(person=self._person.name, comment=comment.strip())
        return self._save(draft.moved_to("draft", signatures=(), note=note), "decision", note)

    def withdraw(self, draft_id: str, *, seen: int | None = None) -> Draft:
        draft = self._mine(draft_id, seen)
        return self._save(draft.moved_to("withdrawn"), "decision", "")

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
        draft = self._mine(draft_id, seen)
        reason = said.format(person=self._actor(draft).name)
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
        moved, mine = [], {self._me, self.owner.id}
        for draft in (*self._repository.in_state("approved", mine), *self._repository.in_state("waiting", mine)):
            if self.is_mine(draft) and self.holds_data(draft):
                # Someone has just decided it otherwise, or it waits for a sign-in.
                with suppress(InvalidInput, NotPermitted, SignInNeeded):
                    if draft.is_overdue:
                        moved.append(self._save(draft.moved_to("expired"), "decision", ""))
                    elif draft.state == "approved":
                        moved.append(self._executor.run(draft))
        return moved

    def changed_since(self, draft: Draft) -> set[int]:
        """The positions of the rows whose records have changed, as far as this desk can tell."""
        if not self.holds_data(draft):
            return set()
        # A signer's own scope may hide the records, which is not the same as their having changed.
        mine = self.is_mine(draft)
        return (
            changed_rows(self._access[draft.change.connection], draft.change) if mine else self._executor.changed(draft)
        )

    def _signs_for(self, connection: str) -> Person:
        return self._person if connection == SAMPLE else self.owner

    def _actor(self, draft: Draft) -> Person:
        return self._signs_for(draft.change.connection)

    def _save(self, draft: Draft, kind: Kind, detail: object) -> Draft:
        return self._repository.save(draft, self._actor(draft).id, kind, detail)

    def _title(self, draft: Draft) -> Term:
        actor = self._actor(draft)
        return self._policy.person(actor.id).title if actor is self._person else actor.title

    def _signers(self, draft: Draft, *, described: bool = True) -> tuple[Signer, ...]:
        """A description may have to be waited for."""
        if not (self._repository.team or draft.change.connection == SAMPLE):
            return ()
        datasets = self._access[draft.change.connection].describe() if described and self.holds_data(draft) else ()
        return self._policy.signers(Case(draft, self._roster.systems, self._repository.beside(draft), datasets))

    def _prepared(self, draft: Draft, background: Background) -> Draft:
        amounts = [rule.amount_field for rule in self._policy.organisation.rules]
        draft = briefed(draft, self._access[draft.change.connection], background.chosen_by, amounts)
        draft = draft.but(address=self._roster.address(draft.change.connection))
        return draft.but(signers=self._signers(draft), evidence=background.evidence)

    def _sign(self, stored: Draft, draft: Draft, seat: str) -> Draft:
        if len(self.changed_since(draft)) == len(draft.change.rows):
            return self._save(stored.moved_to("stale", note=why_not("stale")), "decision", "")
        title, rows = self._title(draft), draft.change.row_hashes()
        signature = Signature(person=self._actor(draft).id, seat=seat, title=title, at=datetime.now(UTC), rows=rows)
        signed = draft.but(signatures=(*draft.signatures, signature))
        detail = {"signature": signature, "request": "" if stored.signatures else draft.request, "change": draft.change}
        return self._save(signed.moved_to("waiting" if signed.awaited else "approved"), "signature", detail)

    def _as_it_stands(self, draft: Draft) -> Draft:
        """Time and the policy end a draft without anybody's doing."""
        if draft.is_overdue:
            return draft.but(state="expired")
        if draft.state == "draft" and not draft.sent and self.is_mine(draft) and self._repository.beside(draft):
            # Its request has gone on to draft more.
            signers = {each.person: each for each in (*self._signers(draft, described=False), *draft.signers)}
            return draft.but(signers=tuple(signers.values()))
        left = draft.is_open and draft.sent and not self._policy.is_active(draft.requester)
        return draft.but(state="withdrawn") if left else draft

    def _current(self, draft_id: str, seen: int | None) -> Draft:
        if (draft := self.get(draft_id)).team != self._repository.team_name:
            raise NotPermitted(tr("This draft was made before this desk joined or left a team."), tr("Ask again."))
        if draft.sent:
            self._repository.refresh()
            draft = self.get(draft_id)
        if seen not in (None, draft.revision):
            raise changed_meanwhile() if draft.is_open else InvalidInput(why_not(draft.state))
        return draft

    def _mine(self, draft_id: str, seen: int | None) -> Draft:
        draft = self._current(draft_id, seen)
        if not self.is_mine(draft):
            raise NotPermitted(tr("Only the person who asked for this change can do that."))
        return draft

    def _seat(self, draft: Draft) -> str:
        if self.is_mine(draft):
            raise NotPermitted(tr("Nobody countersigns their own request."))
        if draft.state != "waiting":
            raise InvalidInput(why_not(draft.state))
        if (seat := self.seat(draft)) is None:
            raise NotPermitted(tr("This draft is waiting for someone else's signature."))
        return seat


def _require(reason: str) -> None:
    if not reason.strip():
        raise InvalidInput(tr("Say why, so that the person who asked knows what to do next."))
