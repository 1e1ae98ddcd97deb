"""Stands between a turn and a hosted model, which is sent nothing that is kept from it."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from connectors import CountersignError, Dataset, Evidence, Field, InvalidInput, NotPermitted, tr
from connectors.inference.vocabulary import IDENTITY, PHONE
from desktop.approvals.policy_names import key
from desktop.assistant.conversation.turn import Result, Turn
from desktop.assistant.mentions.said import Said
from desktop.assistant.model_access.masking import Mask
from desktop.assistant.state.context import RequestContext
from desktop.assistant.statements.table_lines import is_category, is_personal
from desktop.models.base import Message
from desktop.models.sizes import compact
from desktop.models.withheld import WithheldData

# In bytes. A shorter value, such as "No" or 2026, would garble other text.
SHORTEST_HIDDEN = 5
# A refusal offers this many of a field's values when none is near.
MOST_OFFERED = 6
_WITHHELD = compact({"withheld": "The person sees this result. It is kept from you, so do not describe it."})


class Shield:
    def __init__(self, context: RequestContext, kept: WithheldData, conversation: str) -> None:
        self._context, self._kept, self._conversation = context, kept, conversation
        self._datasets = [index.dataset for index in context.dictionary.indexes.values()]
        self._columns = [(d, f) for d in self._datasets for f in d.fields if kept.column(d, f)] if kept.names else []

    @property
    def keeps_something(self) -> bool:
        return bool(self._columns)

    @cached_property
    def said(self) -> Said:
        """The request, against the data that may be told of."""
        said = self._context.said
        return Said(said.text, said.dictionary.without(self._kept), said.calendar) if self._kept.names else said

    @cached_property
    def mask(self) -> Mask:
        """The values of kept columns too, wherever else they may turn up."""
        fields = [field for dataset in self._datasets for field in dataset.own_fields]
        kept = [field for _, field in self._columns]
        told = {value for field in fields if field not in kept for value in field.values}
        personal = {
            value for field in fields if field.label in PHONE or field.label in IDENTITY for value in field.values
        }
        hidden = personal | ({value for field in kept for value in field.values} - told)
        return Mask(self._conversation, [each for each in hidden if len(each.encode()) >= SHORTEST_HIDDEN])

    def may_tell(self, text: str) -> bool:
        """Of a call's arguments."""
        kept = (field for dataset, field in self._columns if _names(text, dataset.name))
        return not any(_names(text, field.name) and not self._is_told_elsewhere(field) for field in kept)

    def refusal(self, error: CountersignError) -> CountersignError:
        """Without its advice, where that lists kept names, or values that the description would not."""
        field, advice = getattr(error, "field", None), error.next_step
        names = any(
            _names(advice, f.name) or (self._kept.whole(d.name) and _names(advice, d.name)) for d, f in self._columns
        )
        if isinstance(field, Field):
            near = getattr(error, "nearest", None) != list(getattr(error, "choices", ())[:MOST_OFFERED])
            told = any(is_category(field, each) for each in self._datasets if field in each.fields)
            names |= is_personal(field) or not (near or told)
        return InvalidInput(error.message) if names else error

    def check(self, arguments: str) -> None:
        if not self.may_tell(arguments):
            raise NotPermitted(tr("That data is kept from hosted models."))

    def earlier(self, turns: Sequence[Turn]) -> list[Turn]:
        """A later turn may quote an earlier one."""
        return list(takewhile(lambda turn: all(self._is_open(each, turn, ()) for each in turn.results), turns))

    def messages(self, turn: Turn) -> tuple[Message, ...]:
        """A later result may be worked out from an earlier one."""
        told = list(takewhile(lambda each: self._is_open(each, turn, each.call.arguments.get("fields")), turn.results))
        if len(told) == len(turn.results):
            return turn.messages
        calls = {each.call.proposal for each in told} - {each.call.proposal for each in turn.results[len(told) :]}
        return tuple(m.but(text=_WITHHELD) if m.role == "tool" and m.answers not in calls else m for m in turn.messages)

    def _is_open(self, result: Result, turn: Turn, asked: Sequence[str] | None) -> bool:
        """A model is told only the `asked` fields of records. The person's answer may show any."""
        if not self._kept.names:
            return True
        if any(self._kept.whole(each.name or each.document) for each in turn.passages):
            return False
        if result.draft:
            index = self._context.dictionary.indexes.get(str(result.call.arguments.get("dataset")))
            named = {each.query.dataset for each in turn.evidence if each.id in result.evidence}
            return not any(
                dataset.name in named or (index and dataset is index.dataset) for dataset, _ in self._columns
            )
        # A calculation reads nothing, and may take any figure of the turn.
        read = [each for each in turn.evidence if each.id in result.evidence] or turn.evidence
        return not any(self._reads_kept(each, bool(asked)) for each in read)

    def _reads_kept(self, evidence: Evidence, narrowed: bool) -> bool:
        own = [(dataset, field) for dataset, field in self._columns if dataset.name == evidence.query.dataset]
        by_statement, used = not (evidence.lines or evidence.records), evidence.query.fields_used()
        return self._kept.whole(evidence.query.dataset) or any(
            field.name in used
            or (by_statement and _names(evidence.statement, field.name))
            or (evidence.records and (not narrowed or field.name in (dataset.key, dataset.name_field)))
            for dataset, field in own
        )

    def _is_told_elsewhere(self, field: Field) -> bool:
        datasets: list[Dataset] = [index.dataset for index in self.said.dictionary.indexes.values()]
        return any(key(other.name) == key(field.name) for each in datasets for other in each.fields)


def _names(text: str, name: str) -> bool:
    words = r"[\s_-]*".join(map(re.escape, re.split(r"[\s_-]+", name)))
    return bool(re.search(rf"(?:(?<=\\n)|(?<![a-z0-9_])){words}(?![a-z0-9_])", text, re.IGNORECASE))
