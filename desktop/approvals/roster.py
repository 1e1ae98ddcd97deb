"""This desk's connections as the policy's systems, and those of other desks that an admin may adopt."""

from collections.abc import Callable, Mapping

from connectors import InvalidInput, Organisation, tr
from desktop.approvals.policy_names import key
from desktop.approvals.repository import DraftRepository
from desktop.approvals.systems import BUILT_IN, Systems, adopting, placed, unplaced
from desktop.store import Store
from desktop.store.team.store import Sighting

_ALIASES = "system_aliases"


class Roster:
    """`addresses` gives each connection's, by its name."""

    def __init__(self, store: Store, repository: DraftRepository, addresses: Callable[[], Mapping[str, str]]) -> None:
        self._store, self._repository, self._addresses = store, repository, addresses

    @property
    def systems(self) -> Systems:
        return Systems(self._repository.policy.organisation, self._store.setting(_ALIASES, {}))

    def address(self, connection: str) -> str:
        return self._addresses().get(connection, "")

    def name_in_policy(self, connection: str) -> str:
        return self.systems.names(connection, self.address(connection))[0]

    def remember(self) -> None:
        """So that to remove a connection, and add it again under another name, sheds nothing."""
        aliases = self._store.setting(_ALIASES, {})
        new = {(address, name) for name, address in self._addresses().items() if name not in aliases.get(address, ())}
        for address, name in sorted(new):
            aliases[address] = [*aliases.get(address, ()), name]
        if new:
            self._store.set_setting(_ALIASES, aliases)

    def report(self) -> None:
        """Tells the team store of the systems here that its policy has no address for."""
        team, listed = self._repository.team, self._listed()
        names = {address: name for name, address in self._addresses().items() if address not in listed}
        told = f"systems_reported/{self._repository.team_name}"
        if team and names != self._store.setting(told, {}) and team.report_systems(names):
            self._store.set_setting(told, names)

    def to_adopt(self) -> list[Sighting]:
        """It waits for the team store."""
        listed, team = self._listed(), self._repository.team
        self.report()
        return [each for each in team.sightings() if each.address not in listed] if team else []

    def without_address(self) -> list[str]:
        return unplaced(self._repository.policy.organisation)

    def adopted(self, address: str, name: str) -> Organisation:
        if not name.strip() or key(name) in BUILT_IN:
            raise InvalidInput(tr("The name “{name}” is taken.").format(name=name), tr("Choose another name."))
        return adopting(self._repository.policy.organisation, " ".join(address.casefold().split()), name.strip())

    def with_addresses(self, organisation: Organisation) -> Organisation:
        """A policy that is put in force without its `systems` keeps those that it had."""
        if "systems" not in organisation.model_fields_set:
            organisation = organisation.but(systems=self._repository.policy.organisation.systems)
        return placed(organisation, self._addresses())

    def connections_named_in(self, organisation: Organisation) -> dict[str, str]:
        """By the policy's names for them."""
        systems, addresses = organisation.systems.items(), self._addresses().items()
        return {name: own for name, listed in systems for own, address in addresses if address in listed}

    def _listed(self) -> set[str]:
        return {address for each in self._repository.policy.organisation.systems.values() for address in each}
