"""Who would sign a change that is only imagined."""

from datetime import UTC, datetime

from connectors import Cell, Change, Dataset, Operation, RowChange, Term, Value
from connectors.contract.change import MOST_RECORDS
from desktop.approvals.draft import Draft, Signer
from desktop.approvals.policy import Policy
from desktop.approvals.rules import Case
from desktop.approvals.systems import Systems


class Trial(Value):
    requester: str
    # As the policy names it.
    system: str
    dataset: str
    op: Operation = "update"
    records: int = 1
    field: str | None = None
    # In that field, over all the records.
    amount: float | None = None
    recipients: str = ""


def signers_of(trial: Trial, policy: Policy, described: tuple[Dataset, ...]) -> tuple[Signer, ...]:
    values: dict[str, Cell] = {"to": trial.recipients} if trial.recipients else {}
    first = RowChange(op=trial.op, after=values | ({trial.field: trial.amount} if trial.field else {}))
    others = [RowChange(op=trial.op, after=values)] * (min(trial.records, MOST_RECORDS) - 1)
    dataset = next((each for each in described if each.name == trial.dataset), None)
    draft = Draft(
        id="",
        created_at=datetime.now(UTC),
        requester=trial.requester,
        requester_title=policy.person(trial.requester).title,
        change=Change(connection=trial.system, account="", dataset=trial.dataset, rows=(first, *others)),
        source=trial.system,
        address=next(iter(policy.organisation.systems.get(trial.system, ())), ""),
        dataset_label=dataset.term if dataset else Term(label=trial.dataset),
        is_message=bool(trial.recipients),
        described=dataset,
    )
    return policy.signers(Case(draft, Systems(policy.organisation), described={trial.system: described}))
