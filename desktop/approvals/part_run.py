"""One part of a draft on its way to its system, and what became of each of its rows."""

import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress

from connectors import (
    Connector,
    CountersignError,
    InvalidInput,
    OutcomeUnknown,
    RowChange,
    RowOutcome,
    Unavailable,
    tr,
)
from desktop.approvals.draft import Draft, Outcome, RowReceipt
from desktop.approvals.records import Records, changed_rows, holds, present_records


class PartRun:
    """`earlier` holds the receipts of the parts before it."""

    def __init__(
        self, draft: Draft, number: int, connect: Callable[[], Connector], earlier: Sequence[RowReceipt]
    ) -> None:
        self._part, self._places = draft.placed[number]
        self._connect, self._settled = connect, draft.receipt is not None
        self._token = f"{draft.id}-{number + 1}" if number else draft.id
        done = zip(draft.rows, earlier, strict=False)
        self._keys = {row.ref: each.record for row, each in done if row.ref and each.outcome == "done"}
        self._rows: Mapping[int, RowChange] = dict(zip(self._places, self._part.change.rows, strict=True))
        self.skipped: Collection[int] = set(draft.skipped) & set(self._places)

    def hold_back(self) -> None:
        """The rows whose record has changed, or whose prerequisite was not done."""
        changed = {self._places[at] for at in changed_rows(self._connect(), self._part.change)}
        self.skipped = changed | {at for at, row in self._rows.items() if self._lacks_prerequisite(row)}

    def write(self) -> list[RowReceipt]:
        change = self._part.change.but(rows=self._sent)
        try:
            outcomes = self._connect().apply(change, self._token) if change.rows else ()
        except OutcomeUnknown:
            return self.ask()
        except CountersignError as error:
            return self.all("not_done", str(error))
        except Exception:
            logging.getLogger(__name__).exception("Unexpected error while writing")
            return self.ask()
        return self._read_back(outcomes)

    def ask(self) -> list[RowReceipt]:
        """What became of a write whose reply was lost."""
        outcomes, rows = None, self._sent
        with suppress(Unavailable, OutcomeUnknown, InvalidInput):
            outcomes = self._connect().outcome_of(self._token) if rows else ()
        if outcomes:
            return self._read_back(outcomes)
        # A connection that was removed and made again has no record of what was sent before.
        if outcomes is not None and not self._settled:
            return self.all("not_done", tr("It was interrupted before anything was written."))
        # A record that holds the new values is done. One that holds the old ones may yet be written.
        present = self._present([row.record for row in rows if row.op == "update"]) or {}
        reason = tr("{source} did not confirm this. Check there before trying again.").format(source=self._part.source)
        return self._with_skipped(
            [
                RowReceipt(outcome="done", record=row.record)
                if holds(present.get(row.record or ""), row.after)
                else RowReceipt(outcome="unknown", record=row.record, reason=reason)
                for row in rows
            ]
        )

    def all(self, outcome: Outcome, reason: str) -> list[RowReceipt]:
        return self._with_skipped([RowReceipt(outcome=outcome, record=r.record, reason=reason) for r in self._sent])

    @property
    def _sent(self) -> tuple[RowChange, ...]:
        return tuple(self._with_key(row) for at, row in self._rows.items() if at not in self.skipped)

    def _with_key(self, row: RowChange) -> RowChange:
        if row.needs and row.needs.key_into and (key := self._keys.get(row.needs.ref)):
            return row.but(after=row.after | {row.needs.key_into: key})
        return row

    def _lacks_prerequisite(self, row: RowChange) -> bool:
        return row.needs is not None and row.needs.ref not in self._keys

    def _read_back(self, outcomes: tuple[RowOutcome, ...]) -> list[RowReceipt]:
        present = self._present([outcome.record for outcome in outcomes if outcome.state == "written"])
        pairs = zip(self._sent, outcomes, strict=True)
        return self._with_skipped([_receipt(row, outcome, present) for row, outcome in pairs])

    def _present(self, keys: list[str | None]) -> Records | None:
        try:
            return present_records(self._connect(), self._part.change.dataset, [key for key in keys if key])
        except CountersignError:
            return None

    def _with_skipped(self, sent: list[RowReceipt]) -> list[RowReceipt]:
        receipts = iter(sent)
        return [self._held_back(row) if at in self.skipped else next(receipts) for at, row in self._rows.items()]

    def _held_back(self, row: RowChange) -> RowReceipt:
        if row.record is None or self._lacks_prerequisite(row):
            reason = tr("It depends on a change that was not made, or not confirmed.")
            return RowReceipt(outcome="not_done", record=row.record, reason=reason)
        return RowReceipt(outcome="stale", record=row.record, reason=tr("The record changed after the draft was made."))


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
