"""The only code that writes to a system: at most once, only what was signed, and "done" only after reading back."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from connectors import (
    Cell,
    Change,
    Connector,
    CountersignError,
    Filter,
    InvalidInput,
    NotPermitted,
    OutcomeUnknown,
    Query,
    RowChange,
    RowOutcome,
    StopSignal,
    Unavailable,
    tr,
)
from connectors.base.errors import SignInNeeded
from desktop.approvals.draft import Draft, Outcome, Receipt, RowReceipt, why_not
from desktop.approvals.repository import DraftRepository

Records = dict[str, dict[str, Cell]]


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
        connector = self._connector(draft)
        _require_sign_in(connector)
        with FileLock(self._lock):
            if (latest := self._repository.get(draft.id)).receipt:
                return latest
            running = self._repository.save(
                draft.moved_to("running"), draft.requester, "intent", draft.change.row_hashes()
            )
            try:
                if skipped := changed_rows(connector, draft.change):
                    held_back = running.moved_to("running", skipped=tuple(sorted(skipped)))
                    running = self._repository.save(
                        held_back, draft.requester, "intent", {"skipped": held_back.skipped}
                    )
            except CountersignError as error:
                return self._close(running, _all(running, "not_done", str(error)))
            return self._close(running, self._write(connector, running))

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
        rows = self._ask(draft)
        if draft.receipt:  # What was known stays known, whatever has happened to the record since.
            rows = [new if old.outcome == "unknown" else old for old, new in zip(draft.receipt.rows, rows, strict=True)]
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
        return changed_rows(self._connector(draft), draft.change)

    def _interrupted(self) -> list[Draft]:
        login = self._repository.team.login if self._repository.team else None
        running = self._repository.in_state("running")
        return [draft for draft in running if draft.desk == self._repository.desk and login in (None, draft.requester)]

    def _connector(self, draft: Draft) -> Connector:
        if draft.desk != self._repository.desk:
            raise NotPermitted(tr("This draft runs at the desk where it was made."), tr("Open Countersign there."))
        if draft.change.connection not in self._connectors:
            raise Unavailable(tr("{source} is no longer connected.").format(source=draft.source))
        return self._connectors[draft.change.connection]

    def _write(self, connector: Connector, draft: Draft) -> list[RowReceipt]:
        change = _sent(draft)
        try:
            outcomes = connector.apply(change, draft.id) if change.rows else ()
        except OutcomeUnknown:
            return self._ask(draft)
        except CountersignError as error:
            return _all(draft, "not_done", str(error))
        except Exception:
            logging.getLogger(__name__).exception("Unexpected error while writing")
            return self._ask(draft)
        return self._read_back(draft, outcomes)

    def _ask(self, draft: Draft) -> list[RowReceipt]:
        outcomes = None
        with suppress(Unavailable, OutcomeUnknown, InvalidInput):
            outcomes = self._connector(draft).outcome_of(draft.id)
        if outcomes:
            return self._read_back(draft, outcomes)
        # A connection that was removed and made again has no record of what was sent before.
        if outcomes is not None and not draft.receipt:
            return _all(draft, "not_done", tr("It was interrupted before anything was written."))
        # A record that holds the new values is done. One that holds the old ones may yet be written.
        rows = _sent(draft).rows
        present = self._present(draft, [row.record for row in rows if row.op == "update"]) or {}
        reason = tr("{source} did not confirm this. Check there before trying again.").format(source=draft.source)
        return _with_skipped(
            draft,
            [
                RowReceipt(outcome="done", record=row.record)
                if holds(present.get(row.record or ""), row.after)
                else RowReceipt(outcome="unknown", record=row.record, reason=reason)
                for row in rows
            ],
        )

    def _read_back(self, draft: Draft, outcomes: tuple[RowOutcome, ...]) -> list[RowReceipt]:
        present = self._present(draft, [outcome.record for outcome in outcomes if outcome.state == "written"])
        pairs = zip(_sent(draft).rows, outcomes, strict=True)
        return _with_skipped(draft, [_receipt(row, outcome, present) for row, outcome in pairs])

    def _present(self, draft: Draft, keys: list[str | None]) -> Records | None:
        try:
            return present_records(self._connector(draft), draft.change.dataset, [key for key in keys if key])
        except CountersignError:
            return None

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


def present_records(connector: Connector, dataset_name: str, keys: list[str]) -> Records:
    if not keys:
        return {}
    dataset = connector.dataset(dataset_name)
    found = connector.query(Query(dataset=dataset.name, filters=(Filter(field=dataset.key, values=tuple(keys)),)))
    return {dataset.key_of(record): record for record in found.records}


def changed_rows(connector: Connector, change: Change) -> set[int]:
    """The positions of the rows whose records are no longer as the draft found them."""
    present = present_records(connector, change.dataset, [row.record for row in change.rows if row.record])
    return {at for at, row in enumerate(change.rows) if row.record and not holds(present.get(row.record), row.before)}


def holds(record: dict[str, Cell] | None, values: dict[str, Cell]) -> bool:
    return record is not None and all(record.get(name) == value for name, value in values.items())


def _sent(draft: Draft) -> Change:
    return draft.change.but(rows=tuple(row for at, row in enumerate(draft.change.rows) if at not in draft.skipped))


def _with_skipped(draft: Draft, sent: list[RowReceipt]) -> list[RowReceipt]:
    receipts, reason = iter(sent), tr("The record changed after the draft was made.")
    return [
        RowReceipt(outcome="stale", record=row.record, reason=reason) if at in draft.skipped else next(receipts)
        for at, row in enumerate(draft.change.rows)
    ]


def _all(draft: Draft, outcome: Outcome, reason: str) -> list[RowReceipt]:
    return _with_skipped(
        draft, [RowReceipt(outcome=outcome, record=r.record, reason=reason) for r in _sent(draft).rows]
    )


def _receipt(row: RowChange, outcome: RowOutcome, present: Records | None) -> RowReceipt:
    receipt = RowReceipt(outcome="unknown", record=outcome.record, reason=outcome.reason)
    if outcome.state != "written":
        return receipt.but(outcome="not_done" if outcome.state == "refused" else outcome.state)
    if present is None:
        return receipt.but(reason=tr("It was written, but could not be read back."))
    record = present.get(outcome.record or "")
    if record is None if row.op == "delete" else holds(record, row.after):
        return receipt.but(outcome="done")
    return receipt.but(reason=tr("It was written, but reads back differently."))
