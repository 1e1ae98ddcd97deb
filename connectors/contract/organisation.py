"""The people of a company, what each may read and draft, and who signs what."""

from datetime import date
from typing import Literal

from pydantic import ConfigDict, Field

from connectors.base.value import Value
from connectors.contract.change import Operation
from connectors.contract.description import Term
from connectors.contract.query import Filter

# Signers that are named by their place above the requester.
BOSS, SECOND_BOSS = "boss", "boss of boss"
# Before a role's name: any one person who has it.
ROLE = "role:"


class _Strict(Value):
    """A misspelt key would drop a restriction without a word."""

    model_config = ConfigDict(extra="forbid")


class Person(_Strict):
    # With a team store, the database login.
    id: str
    name: str
    # The name as it is written in other languages, by their codes.
    name_in: dict[str, str] = {}
    title: Term
    email: str = ""
    boss: str | None = None
    roles: tuple[str, ...] = ()
    # Edits the policy and reads the whole log.
    admin: bool = False
    active: bool = True
    # Signs for this person while they are away. Once they have left, takes over from them; else their boss does.
    deputy: str | None = None
    away_from: date | None = None
    away_until: date | None = None
    # By dataset of the organisation's connection: the only rows that this person may read or change.
    scope: dict[str, tuple[Filter, ...]] = {}

    @property
    def shown(self) -> str:
        return Term(label=self.name, translations=self.name_in).shown


class Permission(_Strict):
    """For a person and a dataset, the first line that fits decides. An empty list means all."""

    connection: str
    # Roles or people.
    who: tuple[str, ...] = ()
    # Names, in which * stands for anything. For the connection "documents", file names.
    datasets: tuple[str, ...] = ()
    may: Literal["nothing", "read", "draft"] = "draft"
    rows: tuple[Filter, ...] = ()
    # What may be drafted: the kinds of change, and the fields that get new values.
    operations: tuple[Operation, ...] = ()
    fields: tuple[str, ...] = ()


class SigningRule(_Strict):
    """A change that meets every condition given here needs the signature of each of `signers` too."""

    # Completes "The boss signs too because …".
    reason: Term
    signers: tuple[str, ...] = (BOSS,)
    connection: str | None = None
    dataset: str | None = None
    operations: tuple[Operation, ...] = ()
    # It touches one of these.
    fields: tuple[str, ...] = ()
    # Summed over the records, each at the greater of its old and its new value.
    amount_field: str | None = None
    amount_above: float | None = None
    more_records_than: int | None = None
    # A message to an address outside these domains.
    outside_domains: tuple[str, ...] = ()


class Organisation(_Strict):
    """The policy. A system that no permission names is open to everyone who can connect to it."""

    name: Term
    # The system that people's own scopes are about.
    connection: str
    # Without a team store, the first is who the app opens as.
    people: tuple[Person, ...]
    permissions: tuple[Permission, ...] = ()
    rules: tuple[SigningRule, ...] = ()
    # The addresses of each system that the policy names, whatever a person calls their connection to it.
    systems: dict[str, tuple[str, ...]] = Field({}, exclude_if=lambda systems: not systems)
    # From the requester's signature until the change must have run.
    expiry_days: float = 7
    # How long the content of the log is kept. None is for ever.
    keep_days: int | None = None
    # By connection: what an admin allows each version of a tool, as "name@fingerprint".
    tools: dict[str, dict[str, Literal["off", "write", "read"]]] = {}
