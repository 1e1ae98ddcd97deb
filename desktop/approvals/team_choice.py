"""Whose desk this is, as the person chose and the central policy allows: a team's, the sample's, or their own."""

import getpass
import os
import sys
from contextlib import suppress

from connectors import Organisation, Person, Term, tr
from connectors.central_policy import managed
from connectors.sample import ORGANISATION
from desktop.approvals.repository import DraftRepository
from desktop.approvals.systems import SAMPLE
from desktop.approvals.team import Membership
from desktop.store import Store

# The second holds the sign-in to the organisation's store while the first holds another, which must come back.
_OWN, _MANAGED = "team", "managed_team"
_TAKEN_OVER = "drafts_taken_over"


class TeamChoice:
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def joined(self) -> Membership | None:
        stored = self._store.setting(self._key)
        team = Membership(**stored) if stored else None
        return team if team and managed().team_store in (None, team.address) else None

    @property
    def team(self) -> Membership | None:
        """Under a team store that IT has set, nobody signs alone, even before they have signed in to it."""
        address = managed().team_store
        return self.joined or (Membership(address=address, login=account_name()) if address else None)

    def repository(self) -> DraftRepository:
        if team := self.team:
            return DraftRepository(self._store, team.until_told, team.store())
        repository = DraftRepository(self._store, _alone() if managed().hide_sample else ORGANISATION)
        if not self._store.setting(_TAKEN_OVER):
            with self._store.together():
                _take_over(repository, account())
                self._store.set_setting(_TAKEN_OVER, True)
        return repository

    def check_may_join(self, team: Membership) -> None:
        if team.address != managed().team_store:
            self.check_may_leave()

    def check_may_leave(self) -> None:
        if managed().locks("team_store"):
            raise managed().refusal("team_store", tr("The team store is set by your organisation."))

    def keep(self, team: Membership | None) -> None:
        self._store.set_setting(self._key, team and team.model_dump())

    @property
    def _key(self) -> str:
        own = self._store.setting(_OWN)
        return _MANAGED if own and managed().team_store not in (None, own["address"]) else _OWN


def account_name() -> str:
    """From the system, where it knows: `getpass` takes the environment's word first."""
    with suppress(KeyError, OSError):
        if sys.platform == "win32":
            return os.getlogin()
        import pwd

        return pwd.getpwuid(os.getuid()).pw_name
    with suppress(KeyError, OSError):
        return getpass.getuser()
    return "user"


def account() -> Person:
    """Someone who works alone."""
    name = account_name()
    return Person(id=name, name=name, title=Term(label=name), admin=True)


def _take_over(repository: DraftRepository, owner: Person) -> None:
    """An older workspace may hold open drafts for real systems in the names of the sample's people."""
    for draft in [*repository.in_state("draft"), *repository.in_state("waiting"), *repository.in_state("approved")]:
        if SAMPLE not in draft.connections and draft.requester != owner.id:
            note = tr("The sample's people no longer sign for your own data. Sign it as yourself.")
            own = {"requester": owner.id, "requester_title": owner.title, "signers": (), "signatures": ()}
            repository.save(draft.moved_to("draft", note=note, **own), owner.id, "decision", note)


def _alone() -> Organisation:
    me = account()
    return Organisation(name=me.title, connection="", people=(me,))
