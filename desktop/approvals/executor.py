"""The only code that writes to a system: at most once, only what was signed, and "done" only after reading back."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from connectors import (
    Cell,
    Change,
    Connector,
    CountersignError,
    Filter,
    NotPermitted,
    OutcomeUnknown,
    Query,
    RowChange,
    RowOutcome,
    tr,
)
from desktop.approvals.draft import Draft, Receipt, RowReceipt
from desktop.approvals.ledger import Ledger


class Executor:
    def __init__(self, ledger: Ledger, connectors: Mapping[str, Connector], lock: Path) -> None:
        self._ledger, self._connectors = ledger, connectors
        # Held while writing. The system frees it when a process dies, which tells a crash from a slow write.
        self._lock = lock

    def run(self, draft: Draft) -> Draft:
        running = draft.moved_to("running")
        if draft.awaited:
            raise NotPermitted(tr("The signatures do not cover this change as it stands."))
        connector = self._connectors[draft.change.connection]
        with FileLock(self._lock):
            self._ledger.save(running, draft.requester, "intent", draft.change.row_hashes())
            try:
                outcomes = connector.apply(draft.change, draft.id)
            except OutcomeUnknown:
                return self.find_out(running)
            except CountersignError as error:
                return self._close(running, _all(draft, RowReceipt(outcome="not_done", reason=str(error))))
            return self._close(running, self._read_back(draft.change, outcomes))

    def recover(self) -> list[Draft]:
        """Settle the drafts that a crash left running. Nothing is ever sent again."""
        if not self._ledger.in_state("running"):
            return []
        try:
            with FileLock(self._lock, blocking=False):
                return [self.find_out(draft) for draft in self._ledger.in_state("running")]
        except Timeout:
            return []

    def find_out(self, draft: Draft) -> Draft:
        """Ask the system what became of a write whose reply was lost."""
        try:
            outcomes = self._connectors[draft.change.connection].outcome_of(draft.id)
        except CountersignError:
            outcomes = None
        if outcomes is None:
            reason = tr("{source} did not confirm this. Check there before trying again.").format(source=draft.source)
            return self._close(draft, _all(draft, RowReceipt(outcome="unknown", reason=reason)))
        if not outcomes:
            reason = tr("It was interrupted before anything was written.")
            return self._close(draft, _all(draft, RowReceipt(outcome="not_done", reason=reason)))
        return self._close(draft, self._read_back(draft.change, outcomes))

    def _read_back(self, change: Change, outcomes: tuple[RowOutcome, ...]) -> tuple[RowReceipt, ...]:
        keys = [outcome.record for outcome in outcomes if outcome.state == "written" and outcome.record]
        try:
            present = present_records(self._connectors[change.connection], change.dataset, keys)
        except CountersignError:
            present = None
        return tuple(_receipt(row, outcome, present) for row, outcome in zip(change.rows, outcomes, strict=True))

    def _close(self, draft: Draft, rows: tuple[RowReceipt, ...]) -> Draft:
        receipt = Receipt(at=datetime.now(UTC), rows=rows)
        return self._ledger.save(draft.moved_to(receipt.state, receipt=receipt), draft.requester, "receipt", receipt)


def present_records(connector: Connector, dataset_name: str, keys: list[str]) -> dict[str, dict[str, Cell]]:
    if not keys:
        return {}
    dataset = connector.dataset(dataset_name)
    found = connector.query(Query(dataset=dataset.name, filters=(Filter(field=dataset.key, values=tuple(keys)),)))
    return {dataset.key_of(record): record for record in found.records}


def holds(record: dict[str, Cell] | None, values: dict[str, Cell]) -> bool:
    return record is not None and all(record.get(name) == value for name, value in values.items())


def _receipt(row: RowChange, outcome: RowOutcome, present: dict[str, dict[str, Cell]] | None) -> RowReceipt:
    receipt = RowReceipt(outcome="unknown", record=outcome.record, reason=outcome.reason)
    if outcome.state != "written":
        return receipt.but(outcome="not_done" if outcome.state == "refused" else outcome.state)
    if present is None:
        return receipt.but(reason=tr("It was written, but could not be read back."))
    record = present.get(outcome.record or "")
    if record is None if row.op == "delete" else holds(record, row.after):
        return receipt.but(outcome="done")
    return receipt.but(reason=tr("It was written, but reads back differently."))


def _all(draft: Draft, receipt: RowReceipt) -> tuple[RowReceipt, ...]:
    return tuple(receipt.but(record=row.record) for row in draft.change.rows)
