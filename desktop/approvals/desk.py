"""What one person can do with drafts: make, edit, sign, decide and undo them."""

import secrets
from collections.abc import Collection, Mapping
from datetime import UTC, datetime

from connectors import ROW, Cell, Change, ChangeRequest, Filter, InvalidInput, NotPermitted, Person, RowChange, tr
from connectors.rules import checked_values
from desktop.approvals.access import Access
from desktop.approvals.draft import Draft, Edit, Signature, Signer, why_not
from desktop.approvals.executor import Executor, holds, present_records
from desktop.approvals.ledger import Ledger, changed_meanwhile
from desktop.approvals.policy import Policy


class Desk:
    """`seen` is the revision that the person was shown. If the draft has moved on since, nothing is done."""

    def __init__(
        self, person: Person, ledger: Ledger, policy: Policy, access: Mapping[str, Access], executor: Executor
    ) -> None:
        self._person, self._ledger, self._policy = person, ledger, policy
        self._access, self._executor = access, executor

    def get(self, draft_id: str) -> Draft:
        draft = self._ledger.get(draft_id)
        if self._person.id != draft.requester and not self._countersigns(draft):
            raise NotPermitted(tr("This draft is someone else's, and you are not one of its signers."))
        return draft

    def drafts(self, limit: int = 200) -> list[Draft]:
        """Mine, and those that were sent to me. Newest first."""
        drafts = self._ledger.involving(self._person.id, limit)
        return [draft for draft in drafts if self._person.id == draft.requester or self._countersigns(draft)]

    def waiting_for_me(self) -> list[Draft]:
        return [draft for draft in self._ledger.in_state("waiting") if self._person.id in draft.awaited]

    def propose(
        self,
        change: Change,
        request: str,
        *,
        turn: str | None = None,
        cautions: tuple[str, ...] = (),
        undoes: str | None = None,
    ) -> Draft:
        dataset = self._access[change.connection].dataset(change.dataset)
        draft = Draft(
            id=secrets.token_hex(4),
            created_at=datetime.now(UTC),
            requester=self._person.id,
            requester_title=self._person.title,
            request=request,
            turn=turn,
            change=change,
            source=dataset.source,
            dataset_label=dataset.term,
            is_message=dataset.sends_messages,
            cautions=cautions,
            signers=self._signers(change, self._person.id),
            undoes=undoes,
        )
        return self._ledger.save(draft, self._person.id, "draft", change)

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
        rows, edits = [], list(draft.edits)
        for place, row in enumerate(draft.change.rows):
            if place in leave_out:
                continue
            rows.append(edited := self._edited(draft.change, row, values.get(place, {})))
            edits += [
                Edit(record=row.record, field=name, drafted=value, chosen=edited.after.get(name))
                for name, value in row.after.items()
                if edited.after.get(name) != value
            ]
        change = _with_rows(draft.change, rows)
        if change == draft.change:
            return draft
        note = tr("Edited after signing, so it must be signed again.") if draft.signatures else draft.note
        signers = self._signers(change, draft.requester)
        changed = draft.moved_to("draft", change=change, edits=tuple(edits), signatures=(), signers=signers, note=note)
        return self._ledger.save(changed, self._person.id, "edit", change)

    def submit(self, draft_id: str, *, seen: int | None = None) -> Draft:
        """The requester's signature. The draft runs if it needs no other."""
        draft = self._mine(draft_id, seen)
        if draft.state != "draft":
            raise InvalidInput(why_not(draft.state))
        signed = self._sign(draft.but(signers=self._signers(draft.change, draft.requester), note=""))
        return self._executor.run(signed) if signed.state == "approved" else signed

    def approve(self, draft_id: str, *, leave_out: Collection[int] = (), seen: int | None = None) -> Draft:
        """A countersignature, on the rows that remain."""
        draft = self._awaiting_me(draft_id, seen)
        rows = [row for place, row in enumerate(draft.change.rows) if place not in leave_out]
        signed = self._sign(draft.but(change=_with_rows(draft.change, rows)))
        # The sample's people share one desk, so there is no requester's app to wait for.
        runs_here = signed.state == "approved" and self._policy.governs(draft.change.connection)
        return self._executor.run(signed) if runs_here else signed

    def reject(self, draft_id: str, reason: str, *, seen: int | None = None) -> Draft:
        """Decline a draft: one's own, or one that waits for one's signature."""
        draft = self._current(draft_id, seen)
        if draft.requester != self._person.id:
            draft = self._awaiting_me(draft_id, seen)
            _require(reason)
        return self._ledger.save(draft.moved_to("rejected", note=reason), self._person.id, "decision", reason)

    def send_back(self, draft_id: str, comment: str, *, seen: int | None = None) -> Draft:
        draft = self._awaiting_me(draft_id, seen)
        _require(comment)
        return self._ledger.save(
            draft.moved_to("draft", signatures=(), note=comment), self._person.id, "decision", comment
        )

    def withdraw(self, draft_id: str, *, seen: int | None = None) -> Draft:
        return self._ledger.save(self._mine(draft_id, seen).moved_to("withdrawn"), self._person.id, "decision", "")

    def run(self, draft_id: str) -> Draft:
        """Carry out an approved draft, or look again at one whose outcome is unknown."""
        draft = self._mine(draft_id, None)
        return self._executor.find_out(draft) if draft.state == "unknown" else self._executor.run(draft)

    def undo(self, draft_id: str) -> Draft:
        """Draft the reverse of the rows that were done."""
        draft = self.get(draft_id)
        if not draft.can_be_undone or draft.receipt is None:
            sent = tr("A message cannot be taken back.")
            raise InvalidInput(
                sent if draft.is_message else tr("This draft changed nothing, so there is nothing to undo.")
            )
        access = self._access[draft.change.connection]
        dataset = access.dataset(draft.change.dataset)
        pairs = zip(draft.change.rows, draft.receipt.rows, strict=True)
        done = [row.but(record=receipt.record) for row, receipt in pairs if receipt.outcome == "done"]
        present = present_records(access, dataset.name, [str(row.record) for row in done])
        rows = [_reversed(row, present.get(str(row.record), row.after)) for row in done]
        if any(row.op not in dataset.operations for row in rows):
            raise NotPermitted(tr("That kind of change cannot be made to “{name}”.").format(name=dataset.shown))
        request = tr("Undo: {request}").format(request=draft.request)
        return self.propose(draft.change.but(rows=tuple(rows), unchanged=0), request, undoes=draft.id)

    def changed_since(self, draft: Draft) -> set[int]:
        """The positions of the rows whose records are no longer as the draft found them."""
        rows = draft.change.rows
        keys = [row.record for row in rows if row.record is not None]
        present = present_records(self._access[draft.change.connection], draft.change.dataset, keys)
        return {
            place for place, row in enumerate(rows) if row.record and not holds(present.get(row.record), row.before)
        }

    def _sign(self, draft: Draft) -> Draft:
        person = self._person
        if len(self.changed_since(draft)) == len(draft.change.rows):
            return self._ledger.save(draft.moved_to("stale", note=why_not("stale")), person.id, "decision", "stale")
        signature = Signature(
            person=person.id, title=person.title, at=datetime.now(UTC), rows=draft.change.row_hashes()
        )
        signed = draft.but(signatures=(*draft.signatures, signature))
        return self._ledger.save(
            signed.moved_to("waiting" if signed.awaited else "approved"), person.id, "signature", signature
        )

    def _edited(self, change: Change, row: RowChange, values: dict[str, Cell]) -> RowChange:
        if not values:
            return row
        if row.op != "create" and not values.keys() <= row.after.keys():
            raise InvalidInput(tr("Only the values that this draft changes can be edited."))
        access = self._access[change.connection]
        dataset = access.dataset(change.dataset)
        after = checked_values(dataset, row.op, row.after | values)
        # Previewed again, since a system may have rules of its own, or values that follow from others.
        this_one = (Filter(field=dataset.key, values=(row.record,)),) if row.record else ()
        again = access.preview(ChangeRequest(dataset=dataset.name, op=row.op, filters=this_one, values=after))
        if again.rows:
            row, after = row.but(before=again.rows[0].before | row.before), after | again.rows[0].after
        return row.but(after=after, label=dataset.label_of(after) if row.op == "create" else row.label)

    def _signers(self, change: Change, requester: str) -> tuple[Signer, ...]:
        dataset = self._access[change.connection].dataset(change.dataset)
        return self._policy.signers(change, dataset, self._policy.person(requester))

    def _countersigns(self, draft: Draft) -> bool:
        return any(signer.person == self._person.id for signer in draft.signers)

    def _current(self, draft_id: str, seen: int | None) -> Draft:
        draft = self.get(draft_id)
        if seen not in (None, draft.revision):
            raise changed_meanwhile()
        return draft

    def _mine(self, draft_id: str, seen: int | None) -> Draft:
        draft = self._current(draft_id, seen)
        if draft.requester != self._person.id:
            raise NotPermitted(tr("Only the person who asked for this change can do that."))
        return draft

    def _awaiting_me(self, draft_id: str, seen: int | None) -> Draft:
        draft = self._current(draft_id, seen)
        if draft.requester == self._person.id:
            raise NotPermitted(tr("Nobody countersigns their own request."))
        if draft.state != "waiting":
            raise InvalidInput(why_not(draft.state))
        return draft


def _with_rows(change: Change, rows: list[RowChange]) -> Change:
    if not rows:
        raise InvalidInput(tr("Every record has been left out."), tr("Keep at least one, or discard the draft."))
    return change.but(rows=tuple(rows))


def _reversed(row: RowChange, present: dict[str, Cell]) -> RowChange:
    if row.op == "update":
        return row.but(before=row.after, after=row.before)
    if row.op == "create":
        return row.but(op="delete", before={name: value for name, value in present.items() if name != ROW}, after={})
    after = {name: value for name, value in row.before.items() if value is not None}
    return row.but(op="create", record=None, before={}, after=after)


def _require(reason: str) -> None:
    if not reason.strip():
        raise InvalidInput(tr("Say why, so that the person who asked knows what to do next."))
