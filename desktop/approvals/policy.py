"""The policy in force: who may use what, whose signature a change needs, and who may give it."""

import re
from datetime import UTC, datetime

from connectors import Cell, InvalidInput, NotPermitted, Organisation, Person, SigningRule, tr
from connectors.managed import managed
from connectors.organisation import BOSS, SECOND_BOSS, Permission
from desktop.approvals.draft import Draft, Signer


class Policy:
    def __init__(self, organisation: Organisation, version: int = 0) -> None:
        self.adopt(organisation, version)

    def adopt(self, organisation: Organisation, version: int) -> None:
        """It must have passed `checked`."""
        self._people = {person.id: person for person in organisation.people}
        self.organisation, self.version = organisation, version

    @property
    def keep_days(self) -> int | None:
        """The central policy's wins."""
        return managed().keep_days if managed().locks("keep_days") else self.organisation.keep_days

    def person(self, person_id: str) -> Person:
        if person_id not in self._people:
            raise InvalidInput(
                tr("There is nobody called “{name}”.").format(name=person_id),
                tr("Choose one of: {names}.").format(names=", ".join(list(self._people)[:20])),
            )
        return self._people[person_id]

    def is_active(self, person_id: str) -> bool:
        return person_id in self._people and self._people[person_id].active

    def is_admin(self, person_id: str) -> bool:
        return self.is_active(person_id) and self._people[person_id].admin

    def require_admin(self, person_id: str) -> None:
        if not self.is_admin(person_id):
            raise NotPermitted(tr("Only an admin can do that."))

    def name_of(self, person_id: str) -> str:
        return self._people[person_id].shown if person_id in self._people else person_id

    def permissions(self, connection: str, person_id: str) -> tuple[Permission, ...] | None:
        """This person's lines for a system, or None if the policy leaves it open."""
        lines = [line for line in self.organisation.permissions if line.connection == connection]
        if not self.is_active(person_id):
            return () if lines or connection == self.organisation.connection else None
        known_as = {person_id, *self._people[person_id].roles}
        return tuple(line for line in lines if not line.who or known_as & set(line.who)) if lines else None

    def signers(self, draft: Draft) -> tuple[Signer, ...]:
        """Who must sign besides the requester."""
        rules: dict[str, list[SigningRule]] = {}
        for rule in self.organisation.rules:
            named = rule.signers if applies(rule, draft) else ()
            for signer in dict.fromkeys(filter(None, (self._signer(each, draft.requester) for each in named))):
                rules.setdefault(signer, []).append(rule)
        return tuple(
            Signer(
                person=signer,
                title=self.person(signer).title,
                reasons=tuple(rule.reason for rule in met),
                name=self.name_of(signer),
            )
            for signer, met in rules.items()
        )

    def holder(self, person_id: str) -> str:
        """The person, or whoever has taken over since they left."""
        person = self._people[person_id]
        return person.id if person.active else self.holder(str(person.deputy or person.boss))

    def seats(self, person_id: str) -> dict[str, bool]:
        """Whom this person may sign for today, and whether by right rather than as a deputy."""
        today = datetime.now(UTC).date()
        by_right = {
            each.id: False
            for each in self.organisation.people
            if each.deputy == person_id and each.away_from and each.away_from <= today <= (each.away_until or today)
        } | {person_id: True}
        return {each: by_right[holder] for each in self._people if (holder := self.holder(each)) in by_right}

    def seat_for(self, draft: Draft, person_id: str, seats: dict[str, bool] | None = None) -> str | None:
        """The awaited signature that this person may give. As a deputy, never a second one."""
        if draft.state != "waiting" or draft.requester == person_id:
            return None
        seats = seats or self.seats(person_id)
        held = [seat for seat in draft.awaited if seat in seats and seat != draft.requester]
        has_signed = any(signature.person == person_id for signature in draft.signatures)
        return next(iter([seat for seat in held if seats[seat]] or ([] if has_signed else held)), None)

    def _signer(self, named: str, requester: str) -> str | None:
        """Nobody countersigns their own request: the next boss up does. Someone with no boss signs alone."""
        boss = self.person(requester).boss
        places = {BOSS: boss, SECOND_BOSS: boss and (self.person(boss).boss or boss)}
        signer = places.get(named, named)
        while signer and self.holder(signer) == requester:
            signer = self.person(signer).boss
        return signer and self.holder(signer)


def applies(rule: SigningRule, draft: Draft) -> bool:
    """The team store's function of this name decides the same, so that a desk cannot leave a signer off."""
    change, rows = draft.change, draft.change.rows
    addresses = ",".join(str(row.after.get(name) or "") for row in rows for name in ("to", "cc", "bcc"))
    domains = set(re.findall(r"@([^,;\s]*)", addresses.lower()))
    return (
        rule.connection in (None, change.connection)
        and rule.dataset in (None, change.dataset)
        and (rule.more_records_than is None or len(rows) > rule.more_records_than)
        and (not rule.operations or any(row.op in rule.operations for row in rows))
        and (not rule.fields or any(name in rule.fields for row in rows for name in row.before | row.after))
        and (rule.amount_above is None or _amount(draft, str(rule.amount_field)) > rule.amount_above)
        and (not rule.outside_domains or not domains <= {domain.lower() for domain in rule.outside_domains})
    )


def _amount(draft: Draft, field: str) -> float:
    sizes = (
        max(_size(values.get(field)) for values in (row.before, row.after, draft.context.get(row.record or "", {})))
        for row in draft.change.rows
    )
    # Rounded, since the team store adds in decimal, where 0.1 and 0.2 are not above 0.3.
    return round(sum(sizes), 6)


def _size(cell: Cell) -> float:
    return abs(cell) if isinstance(cell, int | float) else 0
