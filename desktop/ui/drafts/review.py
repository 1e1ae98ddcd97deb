"""A draft together with what its records look like now, read off the window's thread."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from connectors import Cell, CountersignError, Dataset, Field, tr
from desktop.approvals.access import Access
from desktop.approvals.approvals import Approvals
from desktop.approvals.draft import Draft, Outcome, State
from desktop.assistant import formatting
from desktop.ui.kit.tokens import Tone


@dataclass(frozen=True)
class DraftReview:
    draft: Draft
    dataset: Dataset | None
    # Whose awaited signature the reader may give.
    seat: str | None
    # Whether this desk holds the data, and so can tell if the records have changed.
    here: bool
    # The positions of the rows whose records have changed since.
    stale: set[int] = field(default_factory=set)
    problem: str = ""

    @property
    def present(self) -> dict[str, dict[str, Cell]]:
        return self.draft.context

    def total(self, left_out: Collection[int]) -> str:
        """What the records that remain add up to."""
        measure = self.described(str(self.dataset.main_measure)) if self.dataset else None
        rows = [row for place, row in enumerate(self.draft.change.rows) if place not in left_out]
        if measure is None or measure.aggregate != "sum" or len(self.draft.change.rows) < 2:
            return ""
        cells = [(self.present.get(row.record or "", {}) | row.before or row.after).get(measure.name) for row in rows]
        total = round(sum(cell for cell in cells if isinstance(cell, int | float)), 6)
        return tr("{field} of these records, in all: {total}.").format(
            field=measure.shown, total=self.shown(measure.name, total)
        )

    @property
    def names(self) -> list[str]:
        """The fields that the change touches."""
        return list(dict.fromkeys(name for row in self.draft.change.rows for name in (*row.after, *row.before)))

    @property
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


def review_of(draft_id: str, desk: Approvals, access: Mapping[str, Access]) -> DraftReview:
    """Only the requester's own view needs the data. A signer judges from what the draft carries."""
    draft = desk.get(draft_id)
    review = DraftReview(draft, draft.described, seat=desk.seat(draft), here=desk.holds_data(draft))
    if not draft.is_open or not review.here:
        return review
    try:
        if desk.is_mine(draft):
            review = replace(review, dataset=_with_choices(access[draft.change.connection], draft))
        return replace(review, stale=desk.changed_since(draft))
    except CountersignError as error:
        return replace(review, problem=str(error))


def _with_choices(access: Access, draft: Draft) -> Dataset:
    """The editor offers no value that occurs only in other people's rows."""
    dataset, rows = access.dataset(draft.change.dataset), draft.change.rows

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
