"""What signing needs from a store. The workspace's SQLite file and the team's PostgreSQL both provide it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from desktop.store.log import Kind, Log


class DraftRow(NamedTuple):
    id: str
    revision: int
    state: str
    # Whose lists it appears in.
    people: frozenset[str]
    body: str


class PolicyRow(NamedTuple):
    version: int
    body: str


class Register(ABC):
    """A step and its log entry are kept together or not at all. The team store takes the login for `person`."""

    log: Log

    @abstractmethod
    def save_draft(self, person: str, row: DraftRow, kind: Kind, content: object) -> bool:
        """False if someone else saved this revision first: that is what stops a double click from sending twice."""

    @abstractmethod
    def draft(self, draft_id: str) -> str | None: ...

    @abstractmethod
    def policy(self, newer_than: int = 0) -> PolicyRow | None: ...

    @abstractmethod
    def save_policy(self, person: str, row: PolicyRow, holders: Mapping[str, str]) -> bool:
        """False if someone else saved this version first. `holders` says who has taken over from each leaver."""
