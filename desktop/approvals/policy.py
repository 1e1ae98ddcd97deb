"""Who may see which rows, and whose signature a change needs."""

from connectors import Change, Connector, Dataset, InvalidInput, Organisation, Person, SigningRule, tr
from connectors.rules import recipients
from desktop.approvals.access import Access
from desktop.approvals.draft import Signer


class Policy:
    def __init__(self, organisation: Organisation) -> None:
        self.organisation = organisation

    def person(self, person_id: str) -> Person:
        for person in self.organisation.people:
            if person.id == person_id:
                return person
        raise InvalidInput(
            tr("There is nobody called “{name}”.").format(name=person_id),
            tr("Choose one of: {names}.").format(names=", ".join(person.id for person in self.organisation.people)),
        )

    def governs(self, connection: str) -> bool:
        return connection == self.organisation.connection

    def access(self, connector: Connector, person: Person) -> Access:
        return Access(connector, person.scope if self.governs(connector.name) else {})

    def signers(self, change: Change, dataset: Dataset, requester: Person) -> tuple[Signer, ...]:
        """Who must sign besides the requester."""
        if not self.governs(change.connection) or requester.boss in (None, requester.id):
            return ()
        reasons = tuple(rule.reason for rule in self.organisation.rules if _applies(rule, change, dataset))
        boss = self.person(str(requester.boss))
        return (Signer(person=boss.id, title=boss.title, reasons=reasons),) if reasons else ()


def _applies(rule: SigningRule, change: Change, dataset: Dataset) -> bool:
    if rule.dataset not in (None, change.dataset):
        return False
    if rule.more_records_than is not None and len(change.rows) <= rule.more_records_than:
        return False
    if rule.outside_domains:
        addresses = (address for row in change.rows for address in recipients(row.after.get("to")))
        domains = {address.rpartition("@")[2].lower() for address in addresses}
        return dataset.sends_messages and not domains <= set(rule.outside_domains)
    return True
