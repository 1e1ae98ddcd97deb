"""What a request found on its way to a draft, as the grounds that a signer is shown."""

import re
from contextlib import suppress

from connectors import InvalidInput
from desktop.approvals.draft import Background, Ground
from desktop.assistant.conversation.history import History
from desktop.assistant.explore.readings import source_name
from desktop.store import Store

# It was put to the requester, and means nothing to a signer.
_CLOSING_QUESTION = re.compile(r"(?<=[.。])[^.。]*[?？]$")


def background_of(store: Store, person: str, turn_id: str) -> Background:
    with suppress(InvalidInput):  # The request has been erased.
        turn, _ = History(store, person).turn(turn_id)
        sources = {each.id: source_name(each.source, each.query.dataset) for each in turn.evidence}
        grounds = [
            Ground(finding=_CLOSING_QUESTION.sub("", result.answer.text), source=sources[result.evidence[0]])
            for result in turn.results
            if result.evidence and result.evidence[0] in sources and not result.draft
        ]
        grounds += [Ground(finding=each.text, source=f"{each.document} · {each.heading}") for each in turn.passages]
        calls = [result.call.arguments for result in turn.results if result.draft]
        chosen_by = [item["field"] for call in calls for item in call.get("filters", ())]
        return Background(tuple(grounds), tuple(chosen_by))
    return Background()
