"""The people of a company, and its rules on who signs what."""

from connectors.description import Term
from connectors.query import Filter
from connectors.value import Value


class Person(Value):
    id: str
    name: str
    title: Term
    email: str = ""
    boss: str | None = None
    # By dataset: the only rows that this person may read or change.
    scope: dict[str, tuple[Filter, ...]] = {}


class SigningRule(Value):
    """A change that meets every condition given here needs the signature of the requester's boss too."""

    # Completes "The boss signs too because …".
    reason: Term
    dataset: str | None = None
    more_records_than: int | None = None
    # A message to an address outside these domains.
    outside_domains: tuple[str, ...] = ()


class Organisation(Value):
    """Its scopes and rules hold for one connection's data."""

    name: Term
    connection: str
    # The first is who the app opens as.
    people: tuple[Person, ...]
    rules: tuple[SigningRule, ...] = ()
