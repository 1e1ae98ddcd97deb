"""The policy in force: who may use what, whose signature a change needs, and who may give it."""

from datetime import UTC, datetime

from connectors import InvalidInput, NotPermitted, Organisation, Person, SigningRule, Term, tr
from connectors.central_policy import managed
from connectors.contract.organisation import BOSS, ROLE, SECOND_BOSS, Permission
from desktop.approvals.draft import Draft, Signer
from desktop.approvals.policy_names import key
from desktop.approvals.rules import Case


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
        if person_id.startswith(ROLE):
            return anyone_in(person_id).shown
        return self._people[person_id].shown if person_id in self._people else person_id

    def permissions(self, connection: str, person_id: str) -> tuple[Permission, ...] | None:
        """This person's lines for a system, or None if the policy leaves it open."""
        lines = [line for line in self.organisation.permissions if key(line.connection) == key(connection)]
        if not self.is_active(person_id):
            return () if lines or connection == self.organisation.connection else None
        known_as = {person_id, *self._people[person_id].roles}
        return tuple(line for line in lines if not line.who or known_as & set(line.who)) if lines else None

    def signers(self, case: Case) -> tuple[Signer, ...]:
        """Who must sign besides the requester."""
        rules: dict[str, list[SigningRule]] = {}
        for rule in case.rules_met():
            named = (self._signer(each, case.draft.requester) for each in rule.signers)
            for signer in dict.fromkeys(filter(None, named)):
                rules.setdefault(signer, []).append(rule)
        return tuple(
            Signer(
                person=signer,
                title=anyone_in(signer) if signer.startswith(ROLE) else self.person(signer).title,
                reasons=tuple(rule.reason for rule in met),
                name="" if signer.startswith(ROLE) else self.name_of(signer),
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
        roles = {ROLE + role: True for role in self._people[person_id].roles} if self.is_active(person_id) else {}
        return roles | {each: by_right[holder] for each in self._people if (holder := self.holder(each)) in by_right}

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
        if named.startswith(ROLE):
            holders = (each for each in self._people.values() if each.active and each.id != requester)
            return (
                named
                if any(named.removeprefix(ROLE) in each.roles for each in holders)
                else self._signer(BOSS, requester)
            )
        boss = self.person(requester).boss
        places = {BOSS: boss, SECOND_BOSS: boss and (self.person(boss).boss or boss)}
        signer = places.get(named, named)
        while signer and self.holder(signer) == requester:
            signer = self.person(signer).boss
        return signer and self.holder(signer)


def anyone_in(seat: str) -> Term:
    role = seat.removeprefix(ROLE)
    return Term(label=f"Anyone in {role}", translations={"zh": f"{role}中的任何一人"})
