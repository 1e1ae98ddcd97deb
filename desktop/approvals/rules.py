"""Which signing rules a draft meets, taken together with all else that its request changes.

The team store's `applies` demands the same, but for what only a desk can see: labels, lost fields and unsigned drafts.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from connectors import Cell, Dataset, RowChange, SigningRule, Term
from desktop.approvals.draft import Draft, Part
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
    # By connection: the datasets, where they are at hand.
    described: Mapping[str, Sequence[Dataset]] = field(default_factory=dict)

    def rules_met(self) -> Iterator[SigningRule]:
        yield from filter(self._meets, self.systems.organisation.rules)
        if not all(self.systems.knows(part.change.connection, part.address) for part in _live(self.draft)):
            yield UNKNOWN_SYSTEM

    def _meets(self, rule: SigningRule) -> bool:
        own = [part for part in _live(self.draft) if self._covers(rule, part)]
        if not own:
            return False
        beside = (part for each in self.others if each.state not in _VOID for part in each.parts)
        parts = [*own, *(part for part in beside if self._covers(rule, part))]
        rows = [(part, row) for part in parts for row in part.change.rows]
        count = sum(max(len(_domains(row)) if part.is_message else 1, 1) for part, row in rows)
        domains = {domain for _, row in rows for domain in _domains(row)}
        touches = any(
            key(name) in _keys(part, wanted)
            for wanted in rule.fields
            for part, row in rows
            for name in row.before | row.after
        )
        # Rounded, since the team store adds in decimal, where 0.1 and 0.2 are not above 0.3.
        amount = round(sum(_amount(part, row, rule.amount_field or "") for part, row in rows), 6)
        return (
            (rule.more_records_than is None or count > rule.more_records_than)
            and (not rule.operations or any(row.op in rule.operations for _, row in rows))
            and (not rule.fields or touches or any(self._has_gone(rule, own, name) for name in rule.fields))
            and (
                rule.amount_above is None or amount > rule.amount_above or self._has_gone(rule, own, rule.amount_field)
            )
            and (not rule.outside_domains or not domains <= {domain.lower() for domain in rule.outside_domains})
        )

    def _covers(self, rule: SigningRule, part: Part) -> bool:
        if rule.dataset and key(rule.dataset) not in (key(part.change.dataset), key(part.dataset_label.label)):
            return False
        if not rule.connection or self._names(rule, part):
            return True
        # An unknown system may be any of those that have no address yet.
        unknown = not self.systems.knows(part.change.connection, part.address)
        return unknown and key(rule.connection) in map(key, unplaced(self.systems.organisation))

    def _names(self, rule: SigningRule, part: Part) -> bool:
        names = (part.change.connection, *self.systems.names(part.change.connection, part.address))
        return key(rule.connection or "") in map(key, names)

    def _has_gone(self, rule: SigningRule, parts: Sequence[Part], name: str | None) -> bool:
        """A rule for all data of every system cannot be expected to find its field."""
        for part in parts:
            places = self.described.get(part.change.connection, ())
            if rule.dataset:
                places = [each for each in places if each.name == part.change.dataset]
            found = (field_called(each, name or "") for each in places)
            if places and (rule.dataset or self._names(rule, part)) and not any(f and not f.link for f in found):
                return True
        return False


def _live(draft: Draft) -> list[Part]:
    return [part for part in draft.parts if part.change.rows]


def _keys(part: Part, name: str) -> set[str]:
    found = field_called(part.described, name) if part.described else None
    return {key(name), key(found.name if found else name)}


def _amount(part: Part, row: RowChange, name: str) -> float:
    sides, keys = (row.before, row.after, part.context.get(row.record or "", {})), _keys(part, name)
    return max((_size(cell) for side in sides for held, cell in side.items() if key(held) in keys), default=0)


def _size(cell: Cell) -> float:
    """Some tools take their amounts as text. One that cannot be read surely may be of any size."""
    if isinstance(cell, str):
        text = re.sub(r"[ $¥€£]", "", cell)
        return abs(float(text.replace(",", ""))) if _NUMBER.fullmatch(text) else math.inf if text else 0
    return abs(cell or 0)


def _domains(row: RowChange) -> list[str]:
    """One for each recipient."""
    return re.findall(r"@([^,;\s]*)", ",".join(str(row.after.get(name) or "") for name in ("to", "cc", "bcc")).lower())
