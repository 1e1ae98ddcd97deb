"""What a person or an admin has added to the dictionary."""

from pydantic import Field

from connectors import Value
from desktop.store import Store


class Synonym(Value):
    """Another word for a field or, with `value`, for one of its values."""

    word: str
    dataset: str
    field: str
    value: str | None = None


class Glossary(Value):
    fiscal_start: int = Field(default=1, ge=1, le=12)
    synonyms: tuple[Synonym, ...] = ()

    @classmethod
    def load(cls, store: Store, person: str) -> "Glossary":
        """The fiscal year is the company's; "our region" means something else to each person."""
        return cls(fiscal_start=store.setting("fiscal_start", 1), synonyms=store.setting(f"synonyms/{person}", ()))

    def save(self, store: Store, person: str) -> None:
        with store.together():
            store.set_setting("fiscal_start", self.fiscal_start)
            store.set_setting(f"synonyms/{person}", [synonym.model_dump() for synonym in self.synonyms])

    def without(self, word: str) -> "Glossary":
        return self.but(synonyms=tuple(known for known in self.synonyms if known.word.casefold() != word.casefold()))

    def with_synonym(self, synonym: Synonym) -> "Glossary":
        return self.but(synonyms=(*self.without(synonym.word).synonyms, synonym))
