"""Which of the policy's systems a connection leads to. A name that a person typed is only the last resort."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from connectors import Organisation
from connectors.sample import ORGANISATION
from desktop.approvals.policy_names import ascii_key, key

SAMPLE = ORGANISATION.connection
# Every desk has these, and no connection can take their names.
BUILT_IN = ("files", SAMPLE, "documents")


def named_in(organisation: Organisation) -> list[str]:
    lines = [each.connection for each in organisation.permissions] + [
        each.connection or "" for each in organisation.rules
    ]
    names = (*organisation.systems, *lines, *organisation.tools, organisation.connection)
    return list({key(name): name for name in reversed(names) if name and key(name) not in BUILT_IN}.values())[::-1]


def unplaced(organisation: Organisation) -> list[str]:
    """The systems that the policy names and has no address for."""
    placed = {key(name) for name, addresses in organisation.systems.items() if addresses}
    return [name for name in named_in(organisation) if key(name) not in placed]


def adopting(organisation: Organisation, address: str, name: str) -> Organisation:
    name = next((each for each in named_in(organisation) if key(each) == key(name)), name)
    addresses = tuple(dict.fromkeys((*organisation.systems.get(name, ()), address)))
    return organisation.but(systems=organisation.systems | {name: addresses})


def placed(organisation: Organisation, addresses: Mapping[str, str]) -> Organisation:
    """An admin who names a connection of their own means the system that it leads to."""
    wanted = set(map(key, unplaced(organisation)))
    for name, address in addresses.items():
        organisation = adopting(organisation, address, name) if key(name) in wanted else organisation
    return organisation


@dataclass(frozen=True)
class Systems:
    organisation: Organisation
    # By address: every name that this desk has had for it.
    aliases: Mapping[str, Collection[str]] = field(default_factory=dict)

    def knows(self, connection: str, address: str) -> bool:
        """The team store decides the same."""
        by_name = ascii_key(connection) in map(ascii_key, (*BUILT_IN, *unplaced(self.organisation)))
        return by_name or any(self._at(address))

    def names(self, connection: str, address: str) -> list[str]:
        """The policy's names for it, the surest first."""
        own = key(connection)
        sure = sorted(self._at(address), key=lambda name: key(name) != own)
        named = {key(name): name for name in named_in(self.organisation)}
        typed = [named[key(each)] for each in (connection, *self.aliases.get(address, ())) if key(each) in named]
        return list(dict.fromkeys([*sure, *typed])) or [connection]

    def _at(self, address: str) -> Iterator[str]:
        return (name for name, addresses in self.organisation.systems.items() if address in addresses)
