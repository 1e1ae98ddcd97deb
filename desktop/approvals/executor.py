"""The only code that writes to a system: at most once, only what was signed, and "done" only after reading back."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from connectors import (
    Connector,
    CountersignError,
    InvalidInput,
    NotPermitted,
    StopSignal,
    Unavailable,
    tr,
)
from connectors.base.errors import SignInNeeded
from desktop.approvals.draft import Draft, Outcome, Receipt, RowReceipt, why_not
from desktop.approvals.part_run import PartRun
from desktop.approvals.records import changed_rows
from desktop.approvals.repository import DraftRepository


class Executor:
    def __init__(self, repository: DraftRepository, connectors: Mapping[str, Connector], lock: Path) -> None:
        self._repository, self._connectors = repository, connectors
        # Held while writing. The system frees it when a process dies, which tells a crash from a slow write.
        self._lock = lock

    def run(self, draft: Draft) -> Draft:
        from filelock import FileLock

        if draft.state != "approved" or draft.is_overdue:
            raise InvalidInput(why_not("expired" if draft.is_overdue else draft.state))
        if draft.awaited:
            raise NotPermitted(tr("The signatures do not cover this change as it stands."))
        for connector in {self._connector(draft, number) for number in range(len(draft.parts))}:
            _require_sign_in(connector)
        with FileLock(self._lock):
            if (latest := self._repository.get(draft.id)).receipt:
                return latest
            running = self._repository.save(draft.moved_to("running"), draft.requester, "intent", draft.row_hashes())
            receipts: list[RowReceipt] = []
            for number in range(len(draft.parts)):
                part = self._part(running, number, receipts)
                try:
                    part.hold_back()
                    running = self._with_skipped(running, part.skipped)
                except CountersignError as error:
                    receipts += part.all("not_done", str(error))
                else:
                    receipts += part.write()
            return self._close(running, receipts)

    def recover(self) -> list[Draft]:
        """Settle the drafts that a crash of this desk left running. Nothing is ever sent again."""
        if self._interrupted():
            from filelock import FileLock, Timeout

            with suppress(Timeout), FileLock(self._lock, blocking=False):
                return [self.find_out(draft) for draft in self._interrupted()]
        return []

    def find_out(self, draft: Draft) -> Draft:
        """Ask the system what became of a write whose reply was lost."""
        if draft.state == "running" and (held := self._repository.held_receipt(draft.id)):
            return self._close(draft, held.rows)
        rows: list[RowReceipt] = []
        for number, (_, places) in enumerate(draft.placed):
            known = [draft.receipt.rows[at] for at in places] if draft.receipt else []
            in_doubt = not draft.receipt or any(each.outcome == "unknown" for each in known)
            found = self._part(draft, number, rows).ask() if in_doubt else known
            # What was known stays known, whatever has happened to the record since.
            rows += [new if old.outcome == "unknown" else old for old, new in zip(known or found, found, strict=True)]
        return self._close(draft, rows)

    def settle(self, draft: Draft, outcome: Outcome, reason: str) -> Draft:
        """A person's word on the rows whose outcome is unknown."""
        if draft.state != "unknown" or draft.receipt is None:
            raise InvalidInput(tr("The outcome of this draft is not in doubt."))
        rows = draft.receipt.rows
        return self._close(
            draft, [r.but(outcome=outcome, reason=reason) if r.outcome == "unknown" else r for r in rows]
        )

    def changed(self, draft: Draft) -> set[int]:
        return {
            places[at]
            for number, (part, places) in enumerate(draft.placed)
            for at in changed_rows(self._connector(draft, number), part.change)
        }

    def _interrupted(self) -> list[Draft]:
        login = self._repository.team.login if self._repository.team else None
        running = self._repository.in_state("running")
        return [draft for draft in running if draft.desk == self._repository.desk and login in (None, draft.requester)]

    def _connector(self, draft: Draft, number: int) -> Connector:
        part = draft.parts[number]
        if draft.desk != self._repository.desk:
            raise NotPermitted(tr("This draft runs at the desk where it was made."), tr("Open Countersign there."))
        if part.change.connection not in self._connectors:
            raise Unavailable(tr("{source} is no longer connected.").format(source=part.source))
        return self._connectors[part.change.connection]

    def _part(self, draft: Draft, number: int, earlier: Sequence[RowReceipt]) -> PartRun:
        return PartRun(draft, number, partial(self._connector, draft, number), earlier)

    def _with_skipped(self, running: Draft, places: Collection[int]) -> Draft:
        """Stored before the write, so that after a crash a system's outcomes can be matched with the rows sent."""
        if not places:
            return running
        held_back = running.moved_to("running", skipped=(*running.skipped, *sorted(places)))
        return self._repository.save(held_back, running.requester, "intent", {"skipped": held_back.skipped})

    def _close(self, draft: Draft, rows: Sequence[RowReceipt]) -> Draft:
        receipt = Receipt(at=datetime.now(UTC), rows=tuple(rows))
        held = draft.sent and draft.state == "running"
        if held:
            self._repository.hold_receipt(draft.id, receipt)
        try:
            closed = self._repository.save(
                draft.moved_to(receipt.state, receipt=receipt), draft.requester, "receipt", receipt
            )
        except Unavailable as error:
            raise Unavailable(
                tr(
                    "The change may have been made, but its receipt could not be stored yet. It will not be sent again."
                ),
                error.message,
            ) from error
        if held:
            self._repository.hold_receipt(draft.id, None)
        return closed


def _require_sign_in(connector: Connector) -> None:
    """Before the draft moves, so that it stays approved, and runs after a new sign-in."""
    try:
        connector.check(StopSignal())
    except SignInNeeded as error:
        waits = tr("Nothing was written. Sign in again under Connections, and the signed draft will run.")
        raise SignInNeeded(error.connection, waits) from None
    except CountersignError:
        return  # The write meets the same fault, and puts it on the receipt.
