"""The conditions that have been read from a request so far."""

from dataclasses import dataclass

from connectors import Filter, Threshold
from desktop.assistant.reader.mentions import Mention
from desktop.assistant.reader.phrase import Phrase
from desktop.assistant.slots.conditions import filter_atoms


@dataclass
class Condition:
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


class Conditions:
    def __init__(self, phrase: Phrase) -> None:
        self._phrase = phrase
        self.found: list[Condition] = []
        self.on_a_count: CountThreshold | None = None

    def add(self, item: Filter, *mentions: Mention | None, hint: str = "") -> None:
        self._phrase.claim(filter_atoms(item), *mentions, hint=hint)
        self.found.append(Condition(item, [mention for mention in mentions if mention]))

    def remove(self, condition: Condition) -> str:
        """Returns any doubt that there was about it."""
        self.found.remove(condition)
        return self._phrase.unclaim(filter_atoms(condition.filter))

    def on(self, *fields: str | None, op: str = "is") -> list[Condition]:
        return [each for each in self.found if each.filter.field in fields and each.filter.op == op]

    def continued_by(self, joiner: Mention) -> Condition | None:
        """The condition that a value continues, as "East" continues "West or"."""
        if not (joiner.does("and", "or", "compare") or joiner.kind == "pause"):
            return None
        previous = self._phrase.before(joiner, over=lambda each: each.kind == "pause")
        return next((each for each in self.found if previous in each.mentions), None)
