"""The conditions that have been read from a request so far."""

from dataclasses import dataclass

from connectors import Filter, Threshold
from desktop.assistant.arguments.conditions import filter_atoms
from desktop.assistant.fast_path.phrase import Phrase
from desktop.assistant.mentions.mention import Mention


@dataclass
class ReadCondition:
    filter: Filter
    mentions: list[Mention]

    @property
    def start(self) -> int:
        return min((mention.start for mention in self.mentions), default=0)


@dataclass(frozen=True)
class CountThreshold:
    """ "More than 10 orders"."""

    having: Threshold
    counted: Mention
    said: tuple[Mention, ...]


class ReadConditions:
    def __init__(self, phrase: Phrase) -> None:
        self._phrase = phrase
        self.found: list[ReadCondition] = []
        self.on_a_count: CountThreshold | None = None

    def add(self, item: Filter, *mentions: Mention | None, hint: str = "") -> None:
        self._phrase.claim(filter_atoms(item), *mentions, hint=hint)
        self.found.append(ReadCondition(item, [mention for mention in mentions if mention]))

    def remove(self, condition: ReadCondition) -> str:
        """Returns any doubt that there was about it."""
        self.found.remove(condition)
        return self._phrase.unclaim(filter_atoms(condition.filter))

    def on(self, *fields: str | None, op: str = "is") -> list[ReadCondition]:
        return [each for each in self.found if each.filter.field in fields and each.filter.op == op]

    def continued_by(self, joiner: Mention) -> ReadCondition | None:
        """The condition that a value continues, as "East" continues "West or"."""
        if not (joiner.has_role("and", "or", "compare") or joiner.kind == "pause"):
            return None
        previous = self._phrase.before(joiner, over=lambda each: each.kind == "pause")
        return next((each for each in self.found if previous in each.mentions), None)
