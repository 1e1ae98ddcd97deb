"""Which signing rules a draft meets, taken together with all else that its request changes.

The team store's `applies` demands the same, but for what only a desk can see: labels, lost fields and unsigned drafts.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from connectors import Cell, Dataset, RowChange, SigningRule, Term
from desktop.approvals.draft import Draft
from desktop.approvals.policy_names import field_called, key
from desktop.approvals.systems import Systems, unplaced

UNKNOWN_SYSTEM = SigningRule(
    reason=Term(label="the team's policy does not know this system", translations={"zh": "团队的规则尚未收录此系统"})
)
# A draft in one of these states changes nothing.
_VOID = ("rejected", "withdrawn", "expired", "stale", "not_done")
_NUMBER = re.compile(r"-?[0-9]{1,30}(?:,[0-9]{3})*(?:\.[0-9]{1,30})?")


@dataclass(frozen=True)
class Case:
    draft: Draft
    systems: Systems
    # The other drafts of its request.
    others: Sequence[Draft] = ()
    # Its system's datasets, where they are at hand.
    described: Sequence[Dataset] = ()

    def rules_met(self) -> Iterator[SigningRule]:
        yield from filter(self._meets, self.systems.organisation.rules)
        if not self.systems.knows(self.draft.change.connection, self.draft.address):
            yield UNKNOWN_SYSTEM

    def _meets(self, rule: SigningRule) -> bool:
        if not self._covers(rule, self.draft):
            return False
        drafts = [self.draft, *(each for each in self.others if each.state not in _VOID and self._covers(rule, each))]
        rows = [(draft, row) for draft in drafts for row in draft.change.rows]
        count = sum(max(len(_domains(row)) if draft.is_message else 1, 1) for draft, row in rows)
        domains = {domain for _, row in rows for domain in _domains(row)}
        touches = any(
            key(name) in _keys(draft, wanted)
            for wanted in rule.fields
            for draft, row in rows
            for name in row.before | row.after
        )
        # Rounded, since the team store adds in decimal, where 0.1 and 0.2 are not above 0.3.
        amount = round(sum(_amount(draft, row, rule.amount_field or "") for draft, row in rows), 6)
        return (
            (rule.more_records_than is None or count > rule.more_records_than)
            and (not rule.operations or any(row.op in rule.operations for _, row in rows))
            and (not rule.fields or touches or any(self._has_gone(rule, name) for name in rule.fields))
            and (rule.amount_above is None or amount > rule.amount_above or self._has_gone(rule, rule.amount_field))
            and (not rule.outside_domains or not domains <= {domain.lower() for domain in rule.outside_domains})
        )

    def _covers(self, rule: SigningRule, draft: Draft) -> bool:
        if rule.dataset and key(rule.dataset) not in (key(draft.change.dataset), key(draft.dataset_label.label)):
            return False
        if not rule.connection or self._names(rule, draft):
            return True
        # An unknown system may be any of those that have no address yet.
        unknown = not self.systems.knows(draft.change.connection, draft.address)
        return unknown and key(rule.connection) in map(key, unplaced(self.systems.organisation))

    def _names(self, rule: SigningRule, draft: Draft) -> bool:
        names = (draft.change.connection, *self.systems.names(draft.change.connection, draft.address))
        return key(rule.connection or "") in map(key, names)

    def _has_gone(self, rule: SigningRule, name: str | None) -> bool:
        """A rule for all data of every system cannot be expected to find its field."""
        if rule.dataset:
            places = [each for each in self.described if each.name == self.draft.change.dataset]
        else:
            places = list(self.described) if self._names(rule, self.draft) else []
        found = (field_called(each, name or "") for each in places)
        return bool(places) and not any(field and not field.link for field in found)


def _keys(draft: Draft, name: str) -> set[str]:
    field = field_called(draft.described, name) if draft.described else None
    return {key(name), key(field.name if field else name)}


def _amount(draft: Draft, row: RowChange, name: str) -> float:
    sides, keys = (row.before, row.after, draft.context.get(row.record or "", {})), _keys(draft, name)
    return max((_size(cell) for side in sides for field, cell in side.items() if key(field) in keys), default=0)


def _size(cell: Cell) -> float:
    """Some tools take their amounts as text. One that cannot be read surely may be of any size."""
    if isinstance(cell, str):
        text = re.sub(r"[ $¥€£]", "", cell)
        return abs(float(text.replace(",", ""))) if _NUMBER.fullmatch(text) else math.inf if text else 0
    return abs(cell or 0)


def _domains(row: RowChange) -> list[str]:
    """One for each recipient."""
    return re.findall(r"@([^,;\s]*)", ",".join(str(row.after.get(name) or "") for name in ("to", "cc", "bcc")).lower())
