"""Keeps drafts and the policy. Reads are always local; with a team store, a signed step is made there first."""

import logging
import secrets
import threading
from collections.abc import Callable, Collection
from contextlib import suppress

from pydantic import ValidationError

from connectors import InvalidInput, Organisation, Unavailable, tr
from desktop.approvals.draft import Draft, Receipt, State
from desktop.approvals.policy import Policy
from desktop.approvals.policy_check import Known, PolicyFault, checked, parsed
from desktop.approvals.policy_names import key
from desktop.approvals.systems import SAMPLE, named_in
from desktop.store import Store
from desktop.store.log import Kind
from desktop.store.register import DraftRow, PolicyRow, Register
from desktop.store.team.server import NotAMember
from desktop.store.team.store import TeamStore


class DraftRepository:
    """`default` is in force until a policy has been stored."""

    def __init__(self, store: Store, default: Organisation, team: TeamStore | None = None) -> None:
        self._store, self.team = store, team
        self.register: Register = team or store
        self._key = f"team/{team.name}/{team.login}" if team else ""
        self.team_name: str = store.setting(f"{self._key}/name", team.name) if team else ""
        self._refreshing = threading.Lock()
        self.desk: str = store.setting("desk") or self._name_desk()
        self.policy = Policy(default)
        self.policy_changed: Callable[[], None] = lambda: None
        self.reload_policy()

    def save(self, draft: Draft, person: str, kind: Kind, detail: object) -> Draft:
        content = _content(draft, detail)
        if not (self.register if draft.sent else self._store).save_draft(person, _row(draft), kind, content):
            if draft.sent:
                self.refresh()
            raise changed_meanwhile()
        if draft.sent:
            with self._store.together():
                self._store.drafts.mirror(_row(draft))
                self._store.log.record(person, kind, draft.id, content)
        return draft

    def get(self, draft_id: str) -> Draft:
        body = self._store.draft(draft_id)
        if body is None:
            raise InvalidInput(tr("There is no draft “{id}”.").format(id=draft_id))
        return Draft.model_validate_json(body)

    def involving(self, person: str, limit: int, containing: str = "") -> list[Draft]:
        return self._drafts(self._store.drafts.involving(person, limit, containing))

    def in_state(self, state: State, people: Collection[str] | None = None) -> list[Draft]:
        return self._drafts(self._store.drafts.in_state(state, people))

    def beside(self, draft: Draft) -> list[Draft]:
        """The other drafts of its request."""
        drafts = self._drafts(self._store.drafts.of_turn(draft.turn)) if draft.turn else []
        return [each for each in drafts if each.id != draft.id and each.requester == draft.requester]

    def hold_receipt(self, draft_id: str, receipt: Receipt | None) -> None:
        """A receipt that the team store could not be told of is kept here until it can."""
        self._store.set_setting(f"receipt/{draft_id}", receipt and receipt.model_dump_json())

    def held_receipt(self, draft_id: str) -> Receipt | None:
        body = self._store.setting(f"receipt/{draft_id}")
        return Receipt.model_validate_json(body) if body else None

    def save_policy(self, person: str, organisation: Organisation, seen: int, known: Known) -> None:
        """`seen` is the version that was edited."""
        self.policy.require_admin(person)
        new = Policy(checked(organisation, known))
        if not self.team or (organisation.systems and all(name in known for name in named_in(organisation))):
            # Every system is at hand, so a new rule for any system must fit one of them.
            old, anywhere = self.policy.organisation.rules, tuple(each for some in known.values() for each in some)
            rules = tuple(r if r.connection or r in old else r.but(connection="*") for r in organisation.rules)
            checked(organisation.but(rules=rules), {"*": anywhere} if anywhere else {})
        for place, rule in enumerate(() if self.team else organisation.rules):
            if key(rule.connection or SAMPLE) != SAMPLE and rule not in self.policy.organisation.rules:
                alone = tr("Without a team, nobody can countersign a change to your own files and systems.")
                raise PolicyFault(alone, "rules", place)
        holders = {each.id: new.holder(each.id) for each in organisation.people if not each.active}
        saved = self.register.save_policy(person, PolicyRow(seen + 1, organisation.model_dump_json()), holders)
        self.refresh()
        if not saved:
            raise InvalidInput(
                tr("Someone else changed the policy meanwhile."), tr("Start again from the one now in force.")
            )

    def leave(self, content: object, *, unlogged: bool) -> None:
        if not self.team:
            return
        try:
            with suppress(NotAMember):  # The team has let them go already.
                self.team.leave(content)
        except Unavailable as error:
            if not unlogged:
                stays = tr("This desk stays in the team until the team store can put its leaving on the record.")
                gone = tr("If the store is gone for good, IT can run “countersign team leave --unlogged”.")
                raise Unavailable(f"{stays} {error.message}", gone) from error
        self._store.log.record(self.team.login, "leaving", self.team.login, content)

    def refresh(self) -> None:
        """Bring this desk up to date with the policy and, if there is one, the team store."""
        with self._refreshing:
            self.reload_policy()
            while self.team and self._take_news(self.team):
                pass

    def start_over(self) -> None:
        """Read everything from the team store again, as after it was restored from a backup."""
        if self.team:
            self.team.news(0, {})  # Nothing is forgotten unless the sign-in works.
            self._store.set_setting(f"{self._key}/read", {})
            self.policy.version = 0
            while self._take_news(self.team):
                pass

    def reload_policy(self) -> None:
        """From this desk's own file, where another process may have put a newer one."""
        if not self.team:
            row = self._store.policy(self.policy.version)
        else:
            stored = self._store.setting(f"{self._key}/policy")
            row = PolicyRow(*stored) if stored and stored[0] != self.policy.version else None
        if row:
            self.policy.adopt(parsed(row.body), row.version)
            self.policy_changed()

    def _take_news(self, team: TeamStore) -> bool:
        read_to = self._store.setting(f"{self._key}/read", {})
        try:
            news = team.news(max(self.policy.version, 0), read_to)
        except NotAMember:
            self._shut_out(team.login)
            raise
        if not (news.policy or news.drafts or news.read_to != read_to):
            return False
        with self._store.together():
            for body in news.drafts:
                try:
                    self._store.drafts.mirror(_row(Draft.model_validate_json(body)))
                except ValidationError:  # One desk's nonsense must not stop another's inbox.
                    logging.getLogger(__name__).warning("The team store holds a draft that cannot be read")
            self._store.set_setting(f"{self._key}/read", news.read_to)
            self._store.set_setting(f"{self._key}/name", news.team)
            with suppress(InvalidInput):  # The last good policy stays in force.
                if news.policy and checked(parsed(news.policy.body), {}):
                    self._store.set_setting(f"{self._key}/policy", news.policy)
        self.team_name = news.team
        self.reload_policy()
        self._store.announce()
        return news.more

    def _shut_out(self, login: str) -> None:
        """A leaver is not sent the policy that disables them, so their desk applies it by itself."""
        if self.policy.version > 0:
            organisation = self.policy.organisation
            others = tuple(each for each in organisation.people if each.id != login)
            alone = tuple(each.but(active=True, boss=None, deputy=None) for each in others)
            self._store.set_setting(f"{self._key}/policy", [-1, organisation.but(people=alone).model_dump_json()])
            self.reload_policy()
            self._store.announce()

    def _drafts(self, bodies: list[str]) -> list[Draft]:
        return [draft for draft in map(Draft.model_validate_json, bodies) if draft.team == self.team_name]

    def _name_desk(self) -> str:
        with self._store.together():
            self._store.set_setting("desk", name := self._store.setting("desk") or secrets.token_hex(8))
        return str(name)


def changed_meanwhile() -> InvalidInput:
    return InvalidInput(tr("This draft changed while you were looking at it."), tr("Read it again before you go on."))


def _row(draft: Draft) -> DraftRow:
    signers = [signer.person for signer in draft.signers if draft.signatures]
    people = frozenset([draft.requester, *signers, *(signature.person for signature in draft.signatures)])
    return DraftRow(draft.id, draft.revision, draft.state, people, draft.model_dump_json())


def _content(draft: Draft, detail: object) -> dict[str, object]:
    """Enough to find and to tell each step without the draft."""
    rows, shown = draft.rows, [part for part in draft.parts if part.change.rows] or [draft]
    labels = [part.dataset_label for part in shown]
    written = [row.record for row in draft.receipt.rows] if draft.receipt else []
    addressed = [row.after.get("to") for part in shown if part.is_message for row in part.change.rows]
    names = [*addressed, *(row.label for row in rows), *(row.record for row in rows), *written]
    return {
        "state": draft.state,
        "system": ", ".join(dict.fromkeys(part.source for part in shown)),
        "data": ", ".join(dict.fromkeys(each.label for each in labels)),
        "data_in": {
            language: "、".join(dict.fromkeys(each.translations.get(language, each.label) for each in labels))
            for language in labels[0].translations
        },
        "count": len(rows),
        "message": draft.only_sends,
        "records": list(dict.fromkeys(filter(None, names))),
        "turn": draft.turn,
        "detail": detail,
    }
