"""One connection as it is stored, and its secrets, which are stored apart."""

import os
from collections.abc import Iterable, Iterator, MutableMapping

from connectors import InvalidInput, Term, Value, tr
from connectors.contract.description import Offered
from connectors.kinds import Category
from desktop.secrets import delete_secret, is_memory_only, load_secret, save_secret

LONGEST_NAME, LONGEST_WORDING = 60, 80
RESERVED = ("files", "sample", "documents")


class Connection(Value):
    # Names its folder and its secrets, so that a later connection of the same name inherits neither.
    id: str
    name: str
    kind: str
    category: Category
    settings: dict[str, str] = {}
    # With none, those that the connector suggests.
    datasets: tuple[str, ...] = ()
    writing: bool = False
    # What the business calls each dataset, and each field by dataset.
    dataset_words: dict[str, Term] = {}
    field_words: dict[str, dict[str, Term]] = {}
    # For a script on a computer with no keyring: the environment variable that holds each secret.
    secrets_from_environment: dict[str, str] = {}
    # The central policy provides it.
    managed: bool = False

    @property
    def is_subject(self) -> bool:
        """One that only sends messages serves every conversation, and is the subject of none."""
        return self.category != "messages"

    @property
    def has_datasets(self) -> bool:
        return self.category not in ("messages", "tools")

    def reads_as(self, other: "Connection") -> bool:
        return (self.id, self.settings, self.datasets) == (other.id, other.settings, other.datasets)

    def chosen_of(self, offers: Iterable[Offered]) -> list[str]:
        from connectors.remote.connector import MOST_SUGGESTED

        if self.datasets:
            return [each.name for each in offers if each.name in self.datasets]
        return [each.name for each in offers if each.suggested][:MOST_SUGGESTED]

    def words_for(self, dataset: str, field: str | None = None) -> Term | None:
        return self.dataset_words.get(dataset) if field is None else self.field_words.get(dataset, {}).get(field)

    def calling(self, dataset: str, field: str | None, label: str, synonyms: Iterable[str]) -> "Connection":
        """With the business's words for a dataset or a field. With none, it has the system's own again."""
        label, others = " ".join(label.split()), [" ".join(word.split()) for word in synonyms]
        if any(len(word) > LONGEST_WORDING for word in (label, *others)):
            raise InvalidInput(tr("A name can have up to {count} characters.").format(count=LONGEST_WORDING))
        term = Term(label=label, synonyms=tuple(dict.fromkeys(filter(None, others))))

        def amended(words: dict[str, Term], name: str) -> dict[str, Term]:
            return {key: each for key, each in (words | {name: term}).items() if each.label or each.synonyms}

        if field is None:
            return self.but(dataset_words=amended(self.dataset_words, dataset))
        return self.but(field_words=self.field_words | {dataset: amended(self.field_words.get(dataset, {}), field)})


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or "/" in name or not name.isprintable():
        raise InvalidInput(
            tr("A connection needs a name of up to {count} characters, without “/”.").format(count=LONGEST_NAME)
        )
    return name


class Secrets(MutableMapping[str, str]):
    """Read from the keyring each time, since another process may have renewed one."""

    def __init__(self, connection: Connection, keys: tuple[str, ...]) -> None:
        self._connection, self._keys = connection, keys

    @property
    def in_memory_only(self) -> bool:
        """The keyring has not taken one, which lasts only until the program ends."""
        return any(is_memory_only(self._name(key)) for key in self._keys)

    def __getitem__(self, key: str) -> str:
        variable = self._connection.secrets_from_environment.get(key)
        if not (secret := os.environ.get(variable) if variable else load_secret(self._name(key))):
            raise KeyError(key)
        return secret

    def __setitem__(self, key: str, secret: str) -> None:
        save_secret(self._name(key), secret)

    def __delitem__(self, key: str) -> None:
        delete_secret(self._name(key))

    def __iter__(self) -> Iterator[str]:
        return (key for key in self._keys if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def clear(self) -> None:
        for key in self._keys:
            del self[key]

    def _name(self, key: str) -> str:
        return f"connection/{self._connection.id}/{key}"
