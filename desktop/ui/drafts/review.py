"""A draft together with what its records look like now, read off the window's thread."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from connectors import Cell, Connector, CountersignError, Dataset, Field
from desktop.approvals.desk import Desk
from desktop.approvals.draft import Draft, Outcome, State
from desktop.approvals.executor import present_records
from desktop.assistant import words
from desktop.ui.tokens import Tone


@dataclass(frozen=True)
class Review:
    draft: Draft
    # None when the data can no longer be read; `problem` then says why.
    dataset: Dataset | None = None
    present: dict[str, dict[str, Cell]] = field(default_factory=dict)
    # The positions of the rows whose records have changed since.
    stale: set[int] = field(default_factory=set)
    problem: str = ""

    @property
    def names(self) -> list[str]:
        """The fields that the change touches."""
        return list(dict.fromkeys(name for row in self.draft.change.rows for name in (*row.after, *row.before)))

    @property
    def context(self) -> list[str]:
        """Untouched fields that help to judge a record."""
        wanted = (self.dataset.main_measure, self.dataset.date_field) if self.dataset and self.present else ()
        return [name for name in wanted if name and name not in self.names]

    def described(self, name: str) -> Field | None:
        return self.dataset.find(name) if self.dataset else None

    def label(self, name: str) -> str:
        return words.field_name(self.dataset, name) if self.dataset else name

    def shown(self, name: str, value: Cell) -> str:
        """As elsewhere, but never rounded: this is the value that is signed."""
        described = self.described(name)
        if described and described.kind == "number" and isinstance(value, float):
            scaled, digits = (round(value * 100, 10), 1) if described.unit == "%" else (value, 2)
            if round(scaled, digits) != scaled:
                return f"{scaled:,} {described.unit or ''}".strip()
        return words.cell(described, value)


def review_of(draft_id: str, desk: Desk, access: Mapping[str, Connector]) -> Review:
    draft = desk.get(draft_id)
    try:
        connector = access[draft.change.connection]
        dataset = connector.dataset(draft.change.dataset)
        if not draft.is_open:
            return Review(draft, dataset)
        present = present_records(connector, dataset.name, [row.record for row in draft.change.rows if row.record])
        return Review(draft, dataset, present, desk.changed_since(draft))
    except CountersignError as error:
        return Review(draft, problem=str(error) if draft.is_open else "")


def tone_of(state: State | Outcome) -> Tone:
    if state in ("done", "accepted"):
        return "good"
    if state in ("rejected", "not_done"):
        return "bad"
    if state in ("draft", "partly_done", "unknown", "stale"):
        return "warn"
    return "accent" if state in ("waiting", "approved", "running") else "plain"
