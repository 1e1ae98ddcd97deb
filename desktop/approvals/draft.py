"""A draft is an immutable value. Consent covers exact rows, so an edit leaves no signature standing."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from itertools import accumulate
from typing import Any, Literal, NamedTuple, Self

from pydantic import AwareDatetime, Field

from connectors import Cell, Change, Dataset, InvalidInput, RowChange, Term, Value, tr
from connectors.rules import is_chat
from desktop.language.placeholders import filled_in

State = Literal[
    "draft", "waiting", "approved", "rejected", "withdrawn", "expired", "stale", "running",
    "done", "accepted", "partly_done", "not_done", "unknown",
]  # fmt: skip
Outcome = Literal["done", "accepted", "not_done", "stale", "unknown"]

NEXT: dict[State, set[State]] = {
    "draft": {"draft", "waiting", "approved", "rejected", "withdrawn", "stale"},
    "waiting": {"draft", "waiting", "approved", "rejected", "withdrawn", "expired", "stale"},
    "approved": {"draft", "running", "withdrawn", "expired"},
    "running": {"running", "done", "accepted", "partly_done", "not_done", "stale", "unknown"},
    "unknown": {"done", "accepted", "partly_done", "not_done", "stale", "unknown"},
}


class Signer(Value):
    """Someone who must sign besides the requester, and why."""

    person: str
    title: Term
    reasons: tuple[Term, ...]
    name: str = ""

    @property
    def shown(self) -> str:
        return tr("{name} ({title})").format(name=self.name, title=self.title.shown) if self.name else self.title.shown


class Signature(Value):
    person: str
    # Whose signature it is needed as: the person's own, an absent colleague's or a leaver's.
    seat: str
    title: Term
    at: datetime
    # The hash of each row that it covers.
    rows: tuple[str, ...]


class RowReceipt(Value):
    outcome: Outcome
    record: str | None = None
    reason: str = ""


class Receipt(Value):
    at: datetime
    # One for each row of the draft, in order.
    rows: tuple[RowReceipt, ...]

    @property
    def state(self) -> State:
        outcomes = {row.outcome for row in self.rows}
        if len(outcomes) == 1:
            return next(iter(outcomes))
        if "unknown" in outcomes:
            return "unknown"
        if outcomes == {"done", "accepted"}:
            return "accepted"
        return "partly_done" if outcomes & {"done", "accepted"} else "not_done"


class Edit(Value):
    """A new value that a person put in place of the drafted one."""

    record: str | None
    field: str
    drafted: Cell
    chosen: Cell


class Ground(Value):
    """Something that was read on the way to a draft, in words that need no access to the data."""

    finding: str
    source: str


class Background(NamedTuple):
    """What a request tells a signer: what was read, and the fields that its records were chosen by."""

    evidence: tuple[Ground, ...] = ()
    chosen_by: tuple[str, ...] = ()


def _unless_empty(default: Any) -> Any:
    """Left out of the JSON, since a team store refuses a step on a signed draft that has gained a key."""
    return Field(default, exclude_if=lambda value: not value)


class HeldBack(Value):
    """A record that the request was about, and that got no row."""

    label: str
    reason: str


class Template(Value):
    """The text that a part's mails were made from."""

    subject: str
    body: str
    # By address: what fills each placeholder.
    fills: dict[str, dict[str, str]] = {}

    def filled(self, fills: Mapping[str, str]) -> dict[str, Cell]:
        def value_of(name: str) -> str:
            if name not in fills:
                raise InvalidInput(tr("There is nothing to fill “{name}” with.").format(name=name))
            return fills[name]

        subject, body = (filled_in(text, value_of) for text in (self.subject, self.body))
        return {"subject": " ".join(subject.split()), "body": body}


class Part(Value):
    """What a draft does to one dataset."""

    change: Change
    source: str
    # Of a connected system.
    address: str = _unless_empty("")
    dataset_label: Term
    is_message: bool = False
    # For a signer whose desk lacks the data: the fields involved, and each record's other telling values.
    described: Dataset | None = None
    context: dict[str, dict[str, Cell]] = {}
    # What is odd about its values, as they now stand.
    oddities: tuple[str, ...] = _unless_empty(())
    held_back: tuple[HeldBack, ...] = _unless_empty(())
    template: Template | None = _unless_empty(None)
    # By field: the sentence of the notes that its value came from.
    quotes: dict[str, str] = _unless_empty({})

    @property
    def is_chat(self) -> bool:
        return self.is_message and self.described is not None and is_chat(self.described)

    @property
    def is_reversible(self) -> bool:
        reverse = {"create": "delete", "update": "update", "delete": "create"}
        allowed = self.described.operations if self.described and not self.is_message else ()
        return all(reverse[row.op] in allowed for row in self.change.rows)

    def with_rows(self, rows: Iterable[RowChange]) -> Self:
        return self.but(change=self.change.but(rows=tuple(rows)))


class Draft(Part):
    """Its first part is stored in line. Rows are numbered through all the parts, and a part may have none left."""

    id: str
    revision: int = 1
    state: State = "draft"
    created_at: datetime
    requester: str
    requester_title: Term
    # The person's own words, and the turn that they were said in.
    request: str = ""
    turn: str | None = None
    reason: str = ""
    more: tuple[Part, ...] = _unless_empty(())
    # What the signer should check: a guessed value, or words of the request that were not used.
    cautions: tuple[str, ...] = ()
    # The sentences of the notes that led to nothing.
    passed_over: tuple[str, ...] = _unless_empty(())
    signers: tuple[Signer, ...] = ()
    signatures: tuple[Signature, ...] = ()
    edits: tuple[Edit, ...] = ()
    # Why it was rejected or sent back, or why its signatures are void.
    note: str = ""
    receipt: Receipt | None = None
    undoes: str | None = None
    expires_at: AwareDatetime | None = None
    # The workspace that holds the data and runs the change, and the team store that it signs through.
    desk: str = ""
    team: str = ""
    # Whether the team store has it.
    sent: bool = False
    evidence: tuple[Ground, ...] = ()
    # The positions of the rows that were not sent: their record had changed, or their prerequisite was not done.
    skipped: tuple[int, ...] = ()
    erased: bool = False

    @property
    def parts(self) -> tuple[Part, ...]:
        return (Part.model_construct(**{name: getattr(self, name) for name in Part.model_fields}), *self.more)

    def with_parts(self, parts: Sequence[Part]) -> "Draft":
        return self.but(**dict(parts[0]), more=tuple(parts[1:]))

    @property
    def placed(self) -> list[tuple[Part, range]]:
        """Each part, with the positions of its rows."""
        ends = list(accumulate(len(part.change.rows) for part in self.parts))
        return [(part, range(end - len(part.change.rows), end)) for part, end in zip(self.parts, ends, strict=True)]

    @property
    def rows(self) -> tuple[RowChange, ...]:
        return tuple(row for part in self.parts for row in part.change.rows)

    @property
    def connections(self) -> set[str]:
        return {part.change.connection for part in self.parts}

    @property
    def sources(self) -> str:
        return tr(" and ").join(dict.fromkeys(part.source for part in self.parts if part.change.rows))

    @property
    def only_sends(self) -> bool:
        return all(part.is_message for part in self.parts if part.change.rows)

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.cautions, *(each for part in self.parts for each in part.oddities))

    def row_hashes(self) -> tuple[str, ...]:
        return tuple(each for part in self.parts for each in part.change.row_hashes())

    def with_dependants(self, places: Collection[int]) -> set[int]:
        """The rows that go when these are left out."""
        found, gone = set(places), set[str]()
        for place, row in enumerate(self.rows):
            if place in found or (row.needs and row.needs.ref in gone):
                found.add(place)
                gone.add(row.ref)
        return found

    @property
    def is_open(self) -> bool:
        return self.state in ("draft", "waiting", "approved")

    @property
    def can_grow(self) -> bool:
        return self.state == "draft" and not self.sent

    @property
    def can_be_undone(self) -> bool:
        """In part, at least."""
        receipts = self.receipt.rows if self.receipt and self.state != "unknown" else ()
        reversible = (at for part, places in self.placed if receipts and part.is_reversible for at in places)
        return any(receipts[at].outcome == "done" for at in reversible)

    @property
    def can_be_repeated(self) -> bool:
        return not self.erased and self.state in ("not_done", "expired")

    @property
    def is_overdue(self) -> bool:
        pending = self.state in ("waiting", "approved")
        return pending and self.expires_at is not None and self.expires_at < datetime.now(UTC)

    def signed_by(self, person: str) -> bool:
        """Whether this person's signature, or their stand-in's, covers every row as it stands now."""
        rows = set(self.row_hashes())
        return any(signature.seat == person and rows <= set(signature.rows) for signature in self.signatures)

    @property
    def awaited(self) -> tuple[str, ...]:
        everyone = (self.requester, *(signer.person for signer in self.signers))
        return tuple(person for person in everyone if not self.signed_by(person))

    def moved_to(self, state: State, **changes: object) -> "Draft":
        if state not in NEXT.get(self.state, ()):
            raise InvalidInput(why_not(self.state))
        return self.but(state=state, revision=self.revision + 1, **changes)


def why_not(state: State) -> str:
    """Why a draft in this state refuses what was asked of it."""
    reasons = {
        "draft": tr("This draft has not been signed by the person who asked for it."),
        "waiting": tr("This draft is still waiting for a signature."),
        "approved": tr("This draft has already been approved."),
        "rejected": tr("This draft was rejected."),
        "withdrawn": tr("This draft was withdrawn."),
        "expired": tr("This draft has expired."),
        "stale": tr("The records changed after this draft was made, so it no longer applies."),
        "running": tr("This draft is being carried out now."),
    }
    return reasons.get(state, tr("This draft has already been run."))
