"""Keeps drafts, and puts every step of one on the record in the same transaction."""

from connectors import InvalidInput, tr
from desktop.approvals.draft import Draft, State
from desktop.store import Store
from desktop.store.log import Kind


class Ledger:
    def __init__(self, store: Store) -> None:
        self._store = store

    def save(self, draft: Draft, person: str, kind: Kind, detail: object) -> Draft:
        people = {draft.requester, *(signer.person for signer in draft.signers if draft.signatures)}
        with self._store.together():
            if not self._store.drafts.save(draft.id, draft.revision, draft.state, people, draft.model_dump_json()):
                raise changed_meanwhile()
            self._store.log.record(person, kind, draft.id, {"state": draft.state, "detail": detail})
        return draft

    def get(self, draft_id: str) -> Draft:
        body = self._store.drafts.get(draft_id)
        if body is None:
            raise InvalidInput(tr("There is no draft “{id}”.").format(id=draft_id))
        return Draft.model_validate_json(body)

    def involving(self, person: str, limit: int) -> list[Draft]:
        return [Draft.model_validate_json(body) for body in self._store.drafts.involving(person, limit)]

    def in_state(self, state: State) -> list[Draft]:
        return [Draft.model_validate_json(body) for body in self._store.drafts.in_state(state)]


def changed_meanwhile() -> InvalidInput:
    return InvalidInput(tr("This draft changed while you were looking at it."), tr("Read it again before you go on."))
