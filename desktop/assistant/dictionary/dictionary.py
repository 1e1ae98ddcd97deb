"""The datasets that a conversation is about, as one person may see them."""

from collections.abc import Mapping

from rapidfuzz import fuzz, process

from connectors import Dataset, InvalidInput, Person, tr
from desktop.approvals.access import Access
from desktop.assistant.dictionary.concepts import term_key
from desktop.assistant.dictionary.glossary import Glossary
from desktop.assistant.dictionary.index import Index
from desktop.assistant.language.tokens import fold


class Dictionary:
    def __init__(
        self, about: Mapping[str, tuple[str, ...]], access: Mapping[str, Access], person: Person, glossary: Glossary
    ) -> None:
        self.person, self.glossary, self._access = person, glossary, access
        self._described = {connection: access[connection].describe() for connection in about}
        # By the name that calls use. Where two systems have a dataset of one name, the second gets a prefix.
        self.indexes: dict[str, Index] = {}
        for connection, names in about.items():
            for dataset in self._described[connection]:
                if not names or dataset.name in names:
                    name = f"{connection}/{dataset.name}" if dataset.name in self.indexes else dataset.name
                    self.indexes[name] = Index(connection, dataset, self._described[connection], glossary.synonyms)

    def is_current(self, glossary: Glossary) -> bool:
        unchanged = (
            self._access[connection].describe() is datasets for connection, datasets in self._described.items()
        )
        return glossary == self.glossary and all(unchanged)

    def name_of(self, name: str) -> str:
        """A dataset's name in calls, from any of its wordings."""
        if name in self.indexes:
            return name
        for known, index in self.indexes.items():
            if term_key(name) in map(term_key, (known, *index.dataset.wordings)):
                return known
        raise InvalidInput(
            tr("There is no data called “{name}”.").format(name=name),
            tr("Choose one of: {names}.").format(names=", ".join(self.indexes)),
        )

    def index(self, name: str) -> Index:
        return self.indexes[self.name_of(name)]

    def dataset(self, name: str) -> Dataset:
        return self.index(name).dataset

    def access(self, name: str) -> Access:
        return self._access[self.index(name).connection]

    @property
    def outbox(self) -> str | None:
        return next((name for name, index in self.indexes.items() if index.dataset.sends_messages), None)

    def values(self, name: str, field: str) -> tuple[str, ...]:
        return self.access(name).visible_values(self.dataset(name).name, field)

    def nearest(self, name: str, text: str, field: str | None = None, limit: int = 4) -> list[tuple[str, str, float]]:
        """The real values most like a text, as (field, value, likeness out of 100)."""
        index = self.index(name)
        found: dict[tuple[str, str], float] = {}
        for described in [index.fields[field]] if field else index.offered_fields:
            if described.role == "identifier" and not field and not any(map(str.isdigit, text)):
                continue
            spellings = [(value, value.partition("@")[0].replace(".", " ")) for value in described.values]
            spellings += [(value, word) for value, term in described.value_terms.items() for word in term.wordings]
            choices = [spelling for _, spelling in spellings]
            matches = process.extract(
                text, choices, scorer=fuzz.ratio, processor=fold, limit=limit * 5, score_cutoff=40
            )
            visible = set(self.values(name, described.name)) if matches else set()
            for _, score, place in matches:
                if (value := spellings[place][0]) in visible:
                    found.setdefault((described.name, value), score)
        ranked = sorted(found.items(), key=lambda item: -item[1])[:limit]
        return [(field_name, value, score) for (field_name, value), score in ranked]
