"""A draft is an immutable value. Consent covers exact rows, so an edit leaves no signature standing."""

from datetime import UTC, datetime
from typing import Literal, NamedTuple

from pydantic import AwareDatetime, Field

from connectors import Cell, Change, Dataset, InvalidInput, Term, Value, tr
from connectors.rules import is_chat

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
    # One for each row of the change, in order.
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


class Draft(Value):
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
    change: Change
    source: str
    # Of a connected system. Left out when empty, so that a draft which was sent without one stays as it was.
    address: str = Field("", exclude_if=lambda address: not address)
    dataset_label: Term
    is_message: bool = False
    # What the signer should check: a guessed value, or words of the request that were not used.
    cautions: tuple[str, ...] = ()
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
    # For a signer whose desk lacks the data: the fields involved, each record's other telling values, what was read.
    described: Dataset | None = None
    context: dict[str, dict[str, Cell]] = {}
    evidence: tuple[Ground, ...] = ()
    # The positions of the rows that had changed just before writing, and were held back.
    skipped: tuple[int, ...] = ()
    erased: bool = False

    @property
    def is_open(self) -> bool:
        return self.state in ("draft", "waiting", "approved")

    @property
    def is_chat(self) -> bool:
        return self.is_message and self.described is not None and is_chat(self.described)

    @property
    def is_reversible(self) -> bool:
        reverse = {"create": "delete", "update": "update", "delete": "create"}
        allowed = self.described.operations if self.described and not self.is_message else ()
        return all(reverse[row.op] in allowed for row in self.change.rows)

    @property
    def can_be_undone(self) -> bool:
        return self.is_reversible and self.state in ("done", "partly_done")

    @property
    def can_be_repeated(self) -> bool:
        return not self.erased and self.state in ("not_done", "expired")

    @property
    def is_overdue(self) -> bool:
        pending = self.state in ("waiting", "approved")
        return pending and self.expires_at is not None and self.expires_at < datetime.now(UTC)

    def signed_by(self, person: str) -> bool:
        """Whether this person's signature, or their stand-in's, covers every row as it stands now."""
        rows = set(self.change.row_hashes())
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
