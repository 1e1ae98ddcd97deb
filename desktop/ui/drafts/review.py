"""A draft together with what its records look like now, read off the window's thread."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from connectors import Cell, CountersignError, Dataset, Field, RowChange, tr
from desktop.approvals.access import Access
from desktop.approvals.approvals import Approvals
from desktop.approvals.draft import Draft, Outcome, Part, RowReceipt, State
from desktop.approvals.wording import state_label
from desktop.assistant import formatting
from desktop.ui.kit.tokens import Tone

# An old value and a new one, in words. A creation has no old one, and a deletion no new one.
Pair = tuple[str | None, str | None]


@dataclass(frozen=True)
class PartReview:
    part: Part
    # The positions of its rows in the draft.
    places: range
    dataset: Dataset | None
    receipts: Sequence[RowReceipt] = ()
    stale: Collection[int] = ()

    @property
    def present(self) -> dict[str, dict[str, Cell]]:
        return self.part.context

    def pair(self, row: RowChange, name: str) -> Pair:
        old, new = (self.shown(name, side[name]) if name in side else None for side in (row.before, row.after))
        return old, new

    def remark(self, at: int) -> str:
        if self.receipts:
            return " · ".join(filter(None, (state_label(self.receipts[at].outcome), self.receipts[at].reason)))
        return tr("Changed since") if self.places[at] in self.stale else ""

    def total(self, left_out: Collection[int]) -> str:
        """What the records that remain add up to."""
        measure = self.described(str(self.dataset.main_measure)) if self.dataset else None
        rows = [row for place, row in zip(self.places, self.part.change.rows, strict=True) if place not in left_out]
        if measure is None or measure.aggregate != "sum" or len(self.part.change.rows) < 2:
            return ""
        cells = [(self.present.get(row.record or "", {}) | row.before or row.after).get(measure.name) for row in rows]
        total = round(sum(cell for cell in cells if isinstance(cell, int | float)), 6)
        return tr("{field} of these records, in all: {total}.").format(
            field=measure.shown, total=self.shown(measure.name, total)
        )

    @cached_property
    def names(self) -> list[str]:
        """The fields that the change touches."""
        return list(dict.fromkeys(name for row in self.part.change.rows for name in (*row.after, *row.before)))

    @cached_property
    def context(self) -> list[str]:
        """Untouched fields that help to judge a record."""
        records = list(self.present.values())
        shown = (*self.names, self.dataset.key, self.dataset.name_field) if self.dataset else self.names
        names = [name for name in next(iter(records), ()) if name not in shown]
        return [name for name in names if len(records) == 1 or len({each.get(name) for each in records}) > 1][:2]

    def described(self, name: str) -> Field | None:
        return self.dataset.find(name) if self.dataset else None

    def label(self, name: str) -> str:
        return formatting.field_name(self.dataset, name) if self.dataset else name

    def shown(self, name: str, value: Cell) -> str:
        """As elsewhere, but never rounded: this is the value that is signed."""
        described = self.described(name)
        if described and described.kind == "number" and isinstance(value, float):
            scaled, digits = (round(value * 100, 10), 1) if described.unit == "%" else (value, 2)
            if round(scaled, digits) != scaled:
                return f"{scaled:,} {described.unit or ''}".strip()
        return formatting.cell(described, value)


@dataclass(frozen=True)
class DraftReview:
    draft: Draft
    # Whose awaited signature the reader may give.
    seat: str | None
    # Whether this desk holds the data, and so can tell if the records have changed.
    here: bool
    # For each part.
    datasets: Sequence[Dataset | None]
    # The positions of the rows whose records have changed since.
    stale: set[int] = field(default_factory=set)
    problem: str = ""

    @cached_property
    def parts(self) -> list[PartReview]:
        receipts = self.draft.receipt.rows if self.draft.receipt else ()
        return [
            PartReview(part, places, dataset, receipts[places.start : places.stop], self.stale)
            for (part, places), dataset in zip(self.draft.placed, self.datasets, strict=True)
        ]


def review_of(draft_id: str, desk: Approvals, access: Mapping[str, Access]) -> DraftReview:
    """Only the requester's own view needs the data. A signer judges from what the draft carries."""
    draft = desk.get(draft_id)
    review = DraftReview(draft, desk.seat(draft), desk.holds_data(draft), [part.described for part in draft.parts])
    if not draft.is_open or not review.here:
        return review
    try:
        if desk.is_mine(draft):
            review = replace(
                review, datasets=[_with_choices(access[each.change.connection], each) for each in draft.parts]
            )
        return replace(review, stale=desk.changed_since(draft))
    except CountersignError as error:
        return replace(review, problem=str(error))


def _with_choices(access: Access, part: Part) -> Dataset:
    """The editor offers no value that occurs only in other people's rows."""
    dataset, rows = access.dataset(part.change.dataset), part.change.rows

    def offered(each: Field) -> Field:
        editable = any(row.op == "create" or each.name in row.after for row in rows)
        listed = each.closed or each.role == "dimension"
        return each.but(values=access.visible_values(dataset.name, each.name)) if editable and listed else each

    return dataset.but(fields=tuple(map(offered, dataset.own_fields)))


def tone_of(state: State | Outcome) -> Tone:
    if state in ("done", "accepted"):
        return "good"
    if state in ("rejected", "not_done"):
        return "bad"
    if state in ("draft", "partly_done", "unknown", "stale"):
        return "warn"
    return "accent" if state in ("waiting", "approved", "running") else "plain"
